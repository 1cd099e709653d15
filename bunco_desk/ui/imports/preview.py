"""The preview shows what an import will do, and asks whatever it leaves in doubt."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget
from shiboken6 import isValid

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.exchange import summary
from bunco_desk.exchange.imports import Loaded, with_answers
from bunco_desk.exchange.moving_in import pointed_at
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.drawn.facts import Gap
from bunco_desk.exchange.sheets.drawn.selections import Selection, cell_name
from bunco_desk.exchange.sheets.findings import Flaw, Question, Reading
from bunco_desk.exchange.sheets.loading import tab_in
from bunco_desk.exchange.sheets.plan import IGNORE, Plan
from bunco_desk.exchange.sheets.reading import read_plans
from bunco_desk.exchange.statements.reader import missing_columns
from bunco_desk.services.imports.contents import IN_DOUBT, LEFT_OUT, TAKEN, THERE
from bunco_desk.services.imports.sheet_import import (
    Roster,
    compare_people,
    foresee,
    namesake_warnings,
)
from bunco_desk.services.night import nights
from bunco_desk.starting import giving_way
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.imports.accents import accent_cards
from bunco_desk.ui.imports.columns import column_choices, meaning_options
from bunco_desk.ui.imports.missing_facts import MissingFacts, refuse_gaps
from bunco_desk.ui.imports.pointing import Pointing
from bunco_desk.ui.imports.question_cards import AnswerField, asking
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.asking import acting
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, Tabs, check_box, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import (
    STRETCH,
    Slot,
    card,
    column,
    panel,
    put_in_tab_order,
    row,
    scrolled,
)
from bunco_desk.ui.kit.rows import Rows

_ORDERS: dict[DateOrder | None, str] = {None: "Choose…", "mdy": "Month first", "dmy": "Day first"}
_SAME_PERSON: dict[bool | None, str] = {None: "Choose…", True: "One person", False: "Two people"}
_PAID: dict[bool | None, str] = {None: "Choose…", True: "They have paid", False: "Not paid yet"}
_INKS = {IN_DOUBT: "warn", LEFT_OUT: "quiet", TAKEN: "good", THERE: "quiet"}  # in this order
_HOW_TO_NAME_COLUMNS = (
    "Under Columns, choose what each one is: the date, the description, and either the amount, "
    "or money out and money in."
)
_ROWS_READ_AT_ONCE = 1000  # more are read as a slow job, while the sheet still scrolls
_OWN_SHEET = "Your sheet"
_MOST_QUESTIONS, _MOST_FLAWS, _MOST_NAMES = 60, 20, 40


class ImportPreview(Form):
    """This form has the doubts and findings on the left, and the sheet on the right.

    Each answer reads the sheets again. Nothing is saved until it calls `go_ahead`.
    """

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        loaded: Loaded,
        go_ahead: Callable[[Reading, Mapping[str, str]], object],
        night: int | None = None,
    ) -> None:
        super().__init__(parent, "Is this right?", width=1180)
        loaded.plans[:] = with_answers(desk.club, loaded.plans, {})
        self._desk = desk
        self._plans = loaded.plans
        self._go_ahead = go_ahead
        self._order: DateOrder | None = None
        self._date_doubt = ""  # this is kept once answered, so that the answer can be changed
        self._either_or: Question | None = None  # and so is this
        self._records_refunds = False
        self._nights = [n for n in nights.all_nights(desk.club) if n.is_open or n.id == night]
        fundraisers = [n.id for n in self._nights if n.kind == "fundraiser"]
        self._night = night or (fundraisers[0] if len(fundraisers) == 1 else None)
        self._is_same_person: dict[str, bool | None] = {}
        names = ((n, plan.sheet.name or plan.sheet.path.name) for n, plan in enumerate(self._plans))
        first = next((n for n, plan in enumerate(self._plans) if plan.kind != "skip"), 0)
        self._sheet = Choice("Sheet", names, first, lambda _: self._show_sheet())
        self._headline = label(kind="strong", wrap=True)
        self._columns, self._findings = Slot(), Slot()
        self._tabs = Tabs([_OWN_SHEET, "Columns", "Every row"])
        is_drawn = any(plan.kind == "drawn" for plan in self._plans)
        self._tabs.select(_OWN_SHEET if is_drawn else "Columns")
        self._pointing = Pointing(self._point, self._take_back)
        self._before_pointing: list[list[Plan]] = []
        self._missing = MissingFacts(desk, self._answered, self._show_cells, self._point_at_gap)
        self._takes_updates = False
        self._reading = Reading()
        self._readings_wanted = 0  # since the slow one that is under way began
        self._rows = Rows("The rows", height=32)
        self._tabs.chosen.connect(self._show_tab)
        self._area_of_columns = scrolled(panel(column(self._columns, STRETCH)))
        accents = accent_cards(self, loaded, self._show_new_plans)
        left = scrolled(panel(column(*accents, self._findings, STRETCH)))
        many = label(count(len(self._plans), "tab"), "quiet") if len(self._plans) > 1 else None
        top = row(self._tabs, STRETCH, many, self._sheet)
        right = column(top, (self._pointing, 1), (self._area_of_columns, 1), (self._rows, 1))
        self.add("", self._headline)
        self.add("", row((left, 4), (right, 7 if is_drawn else 5), gap=20), grows=True)
        self._sheet.setVisible(len(self._plans) > 1)
        self._show_tab()
        self.run("Import", self._import, height=680)
        self._read()

    def _show_tab(self) -> None:
        self._pointing.setVisible(self._tabs.current == _OWN_SHEET)
        self._area_of_columns.setVisible(self._tabs.current == "Columns")
        self._rows.setVisible(self._tabs.current == "Every row")
        self._show_sheet()

    def _show_sheet(self) -> None:
        plan = self._plans[self._sheet.value()]
        self._columns.hold(column_choices(plan, partial(self._replan, plan)))
        if self._tabs.current == _OWN_SHEET:
            self._pointing.show_plan(plan, can_take_back=bool(self._before_pointing))

    def _point(self, blocks: Sequence[Selection]) -> None:
        self._before_pointing.append(list(self._plans))
        for cells in blocks:
            self._plans[:] = pointed_at(self._plans, self._plans[self._sheet.value()], cells)
        self.note_work()
        self._show_new_plans()

    def _take_back(self) -> None:
        self._plans[:] = self._before_pointing.pop()
        self._pointing.grid.setFocus()
        self._show_new_plans()

    def _show_cells(self, gap: Gap) -> None:
        self._sheet.select([plan.sheet.source for plan in self._plans].index(gap.source))
        self._tabs.select(_OWN_SHEET)
        self._show_tab()
        if gap.cells:
            self._pointing.grid.select(gap.cells)
            self._pointing.grid.setFocus()

    def _point_at_gap(self, gap: Gap, meaning: str) -> None:
        self._show_cells(gap)
        self._point(self._pointing.grid.selected(meaning))

    def _answered(self) -> None:
        self.note_work()
        self._read()

    def _set_updates(self, takes_updates: bool) -> None:
        self._takes_updates = self._reading.contents.updates = takes_updates

    def _replan(self, old: Plan, new: Plan) -> None:
        self._plans[:] = [new if plan is old else plan for plan in self._plans]
        self._show_new_plans()

    def _show_new_plans(self) -> None:
        self._show_sheet()
        self._read()

    def _set_night(self, night: int | None) -> None:
        self._night = night
        self._read()

    def _set_order(self, order: DateOrder | None) -> None:
        self._order = order
        self._read()

    def _set_refunds(self, records_refunds: bool) -> None:
        self._records_refunds = records_refunds
        self._read()

    def _read(self) -> None:
        """Read the sheets as they are now planned, and show what importing them would do."""
        read = partial(read_plans, list(self._plans), self._order, self._missing.facts)
        if sum(len(plan.sheet.rows) for plan in self._plans) <= _ROWS_READ_AT_ONCE:
            self._show_reading(read())
            return
        self._readings_wanted += 1
        self._headline.setText("Reading…")
        if self._readings_wanted == 1:
            self.repaint()  # which is much slower once the job shares the interpreter
            job = giving_way()(lambda _: read())
            with acting({}):  # so that the job is not taken for this form's own action
                self._desk.work("Reading…", job, self._after_slow_reading)

    def _after_slow_reading(self, reading: Reading) -> None:
        """Show a long sheet's reading, or read it again if it has been answered meanwhile."""
        is_stale, self._readings_wanted = self._readings_wanted > 1, 0
        if not isValid(self):
            return
        if is_stale:
            self._read()
        else:
            self._show_reading(reading)

    def _show_reading(self, reading: Reading) -> None:
        desk, self._reading = self._desk, reading
        contents = reading.contents
        contents.ticket_night = self._night
        contents.refunds = self._records_refunds
        contents.updates = self._takes_updates
        self._date_doubt = self._date_doubt or reading.doubt or reading.guessed
        self._either_or = next((q for q in reading.questions if q.is_either_or), self._either_or)
        roster = compare_people(desk.club, contents)
        self._near_names = dict(list(roster.near.items())[:_MOST_QUESTIONS])
        self._foresight = foresee(desk.club, contents, self._same())
        self._is_statement = any(plan.kind == "statement" for plan in self._plans)
        same = self._same()
        as_answered = replace(roster, new=[name for name in roster.new if name not in same])
        headline = summary.headline(reading, self._foresight, as_answered, desk.details.currency)
        self._headline.setText("A statement" if self._is_statement else headline)
        self._findings.hold(column(*self._doubts(), *self._facts(roster), gap=8))
        self._show_rows()
        if self._is_statement:
            self.confirm.set_label("Go on")
        else:
            self.confirm.set_label("Import the rest" if reading.problems else "Import")
        self.problem.say()
        put_in_tab_order(self)

    def _show_rows(self) -> None:
        rows, order = self._foresight.rows, list(_INKS)
        numbers = sorted(range(len(rows)), key=lambda n: order.index(rows[n].outcome))
        columns = Column("Row", 56), words("Name", 130), words("Is", 110, 0), words("Why", 200, 3)
        self._rows.fill(columns, numbers, self._cells)

    def _cells(self, number: int) -> Cells:
        line = self._foresight.rows[number]
        outcome = "Needs you" if line.outcome == IN_DOUBT else line.outcome.capitalize()
        return (
            str(line.row),
            line.name or tab_in(line.source),
            Cell(outcome, colour=_INKS[line.outcome]),
            line.reason,
        )

    def _doubts(self) -> Iterator[QWidget]:
        reading = self._reading
        if reading.contents.sales:
            yield self._which_night()
        yield from self._missing.cards(reading)
        if self._either_or:
            yield from self._two_buttons(self._either_or)
        questions = [question for question in reading.questions if not question.is_either_or]
        yield from map(self._question, questions[:_MOST_QUESTIONS])
        yield from map(self._whether_paid, reading.moneyless)
        if reading.problems:
            yield from self._problems()
        for name, other in self._near_names.items():
            yield self._whether_same(name, other)
        yield from self._whether_to_refund()
        if differences := self._foresight.differences:
            lines = [difference.words for difference in differences[:_MOST_NAMES]]
            offer = f"Take {count(len(differences), 'change')} from the list"
            yield asking("\n".join(lines), check_box(offer, self._takes_updates, self._set_updates))
        if self._date_doubt:
            yield self._which_comes_first()

    def _which_night(self) -> QWidget:
        options: list[tuple[int | None, str]] = [(None, "Choose…")]
        options += ((n.id, f"{local.short_date(n.date)} {n.title}") for n in self._nights)
        choice = Choice("Tickets for", options, self._night, self._set_night)
        return panel(
            row(label("Tickets for", "strong" if self._night else "warn"), choice, STRETCH)
        )

    def _whether_paid(self, plan: Plan) -> QWidget:
        choice = Choice("Have they paid?", _PAID.items(), plan.paid, partial(self._set_paid, plan))
        text = "The list has no money on it. Have they paid for their tickets?"
        return asking(text, choice, is_open=plan.paid is None)

    def _problems(self) -> Iterator[QWidget]:
        problems = self._reading.problems
        advice = "" if self._is_statement else " Retype it, or it will be left out."
        yield label(f"Cannot be read.{advice}", "warn", wrap=True)
        for problem in problems[:_MOST_FLAWS]:
            yield self._flaw(problem, self._reading.flaws.get(problem))
        if any(map(missing_columns, self._plans)):
            yield label(_HOW_TO_NAME_COLUMNS, wrap=True)
        if rest := problems[_MOST_FLAWS:]:
            yield label("\n".join(map(self._brief, rest)), wrap=True)

    def _whether_same(self, name: str, other: str) -> QWidget:
        answer = self._is_same_person.get(name)
        chosen = partial(self._set_same, name)
        choice = Choice(f"{name} and {other}", _SAME_PERSON.items(), answer, chosen)
        return asking(f"Is {name} the same as {other}?", choice, is_open=answer is None)

    def _whether_to_refund(self) -> Iterator[QWidget]:
        changes = self._foresight.tickets
        if not (changes and changes.refunds):
            return
        total = self._desk.money(sum(refund.back for refund in changes.refunds))
        names = listed((refund.who for refund in changes.refunds), most=8)
        offer = f"Record {count(len(changes.refunds), 'refund')}, {total}"
        box = check_box(offer, self._records_refunds, self._set_refunds)
        text = f"Refunded or cancelled since an earlier list: {names}."
        yield asking(text, box, is_open=not self._records_refunds)

    def _which_comes_first(self) -> QWidget:
        choice = Choice("Which comes first", _ORDERS.items(), self._order, self._set_order)
        text = "Which comes first in its dates?" if self._order else self._brief(self._date_doubt)
        return asking(text, choice, is_open=bool(self._reading.doubt))

    def _question(self, question: Question) -> QWidget:
        def answer(meaning: str) -> None:
            if meaning:
                self._replan(plan, plan.answered({question.asked_as: meaning}))

        plan = question.plan
        options = {"": "Choose…"} | question.options
        options[IGNORE] = "It changes nothing"
        if not question.value:  # the likely meanings come first, and then all the others
            for key, text in meaning_options(plan).items():
                options.setdefault(key, text)
        return asking(
            question.words, Choice(f"What “{question.asked_as}” means", options.items(), "", answer)
        )

    def _two_buttons(self, question: Question) -> Iterator[QWidget]:
        """Show a question that has two answers, for as long as it is open or its answer stands."""
        plan = next(plan for plan in self._plans if plan.sheet.source == question.plan.sheet.source)
        is_open = any(asked is question for asked in self._reading.questions)
        given = "" if is_open else plan.answer(question.column)
        if not (is_open or given in question.options):
            return
        buttons = (
            Button(
                f"✓ {text}" if answer == given else text,
                partial(self._replan, plan, plan.answered({question.asked_as: answer})),
            )
            for answer, text in question.options.items()
        )
        yield asking(question.words, *buttons, is_open=is_open)

    def _set_same(self, name: str, is_same: bool | None) -> None:
        self._is_same_person[name] = is_same
        self._read()

    def _set_paid(self, plan: Plan, paid: bool | None) -> None:
        self._replan(plan, replace(plan, paid=paid))

    def _flaw(self, problem: str, flaw: Flaw | None) -> QWidget:
        if flaw is None:
            return asking(self._brief(problem))
        plan = flaw.plan
        name = f"Row {flaw.row + 1}, {flaw.plan.title(flaw.column)}"
        if plan.kind == "drawn":
            name = f"Cell {cell_name(flaw.row, flaw.column)}"
        field = AnswerField(name, plan.sheet.rows[flaw.row][flaw.column])
        use = Button(
            "Use this",
            lambda: self._replan(plan, plan.with_cell(flaw.row, flaw.column, field.text())),
        )
        field.entered.connect(use.click)
        return asking(self._brief(problem), field, use)

    def _facts(self, roster: Roster) -> Iterator[QWidget]:
        reading, changes = self._reading, self._foresight.tickets
        if lines := summary.money_lines(reading):
            yield card(column(*(self._money_line(*line) for line in lines), gap=2, margin=(12, 8)))
        notes = [*(changes.warnings if changes else ()), *reading.notes[:_MOST_NAMES]]
        notes += namesake_warnings(self._desk.club, reading.contents)
        warnings = [label(self._brief(note), wrap=True) for note in notes]
        is_drawn = any(plan.kind == "drawn" for plan in self._plans)
        yield from () if is_drawn else warnings  # a drawn sheet has many, and its people come first
        new = [name for name in roster.new if name not in self._near_names]
        days = [local.short_date(day) for day, _ in sorted(reading.contents.nights)]
        for title, items in (
            (count(len(days), "night"), days),
            (count(len(new), "new person", "new people"), new),
            (f"{len(roster.known)} already in the club", roster.known),
        ):
            if items:
                yield label(title, "strong")
                yield label(listed(items, most=_MOST_NAMES), "quiet", wrap=True)
        yield from warnings if is_drawn else ()

    def _money_line(self, text: str, amount: Cents) -> QLayout:
        style = "strong" if text.startswith("All") else ""
        money = self._desk.money(amount, always_cents=True)
        return row((label(text, style), 1), label(money, style))

    def _brief(self, message: str) -> str:
        """Name each file in a message without its folder."""
        paths = {plan.sheet.path for plan in self._plans}
        for path in paths:
            if len(paths) == 1 and len(self._plans) > 1:
                message = message.replace(f"{path}, sheet ", "")
            message = message.replace(str(path), path.name)
        return message

    def _same(self) -> dict[str, str]:
        """Return each new name that is said to be someone in the club, and who that is."""
        return {
            name: other
            for name, other in self._near_names.items()
            if self._is_same_person.get(name)
        }

    def _import(self) -> None:
        had_problems = len(self._reading.problems)
        self._missing.use_what_is_typed()
        reading, contents = self._reading, self._reading.contents
        if self._readings_wanted:
            raise Refusal("The sheet is still being read. Look at the result, and then import it.")
        refuse_gaps(reading)
        if len(reading.problems) > had_problems:
            raise Refusal("Some cells cannot be read. Retype them, or import the rest.")
        if reading.doubt:
            raise Refusal("Say whether these dates have the month or the day first.")
        if any(question.is_either_or for question in reading.questions):
            raise Refusal("Say whether that money was spent or received.")
        if reading.questions:
            raise Refusal(f"Say what “{reading.questions[0].asked_as}” means.")
        if any(plan.paid is None for plan in reading.moneyless):
            raise Refusal("Say whether they have paid.")
        for name, other in self._near_names.items():
            if self._is_same_person.get(name) is None:
                raise Refusal(f"Say whether {name} and {other} are one person.")
        if reading.problems and self._is_statement:
            raise Refusal("A statement is read whole, or not at all. Nothing was changed.")
        if not (contents.has_anything or reading.statements):
            raise Refusal("There is nothing to import. Check what each column is.")
        if contents.sales and self._night is None:
            raise Refusal(
                "Choose the tickets' night. If it is not listed, make it first under Nights."
            )
        self._go_ahead(reading, self._same())
