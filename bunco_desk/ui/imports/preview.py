"""The preview shows what an import will do, and asks whatever it leaves in doubt."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.exchange import summary
from bunco_desk.exchange.imports import Loaded, with_answers
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.findings import Flaw, Question, Reading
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
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.imports.accents import accent_cards
from bunco_desk.ui.imports.columns import column_choices, meaning_options
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import ENTER_KEYS, Button, Tabs, check_box, label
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
_MOST_QUESTIONS, _MOST_FLAWS, _MOST_NAMES = 60, 20, 40


def _asking(text: str, *fields: QWidget, is_open: bool = True) -> QWidget:
    """Make a card for a question, which is marked for as long as it `is_open`."""
    answer = row(*fields, STRETCH) if fields else None
    content = column(label(text, wrap=True), answer, gap=6, margin=(12, 8))
    return card(content, "warn" if is_open else "info")


class ImportPreview(Form):
    """This form has the doubts and findings on the left, and the columns or rows on the right.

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
        self._tabs = Tabs(["Columns", "Every row"])
        self._rows = Rows("The rows", height=32)
        self._tabs.chosen.connect(self._show_tab)
        self._area_of_columns = scrolled(panel(column(self._columns, STRETCH)))
        accents = accent_cards(self, loaded, self._show_new_plans)
        left = scrolled(panel(column(*accents, self._findings, STRETCH)))
        top = row(self._tabs, STRETCH, self._sheet)
        right = column(top, (self._area_of_columns, 1), (self._rows, 1))
        self.add("", self._headline)
        self.add("", row((left, 4), (right, 5), gap=20), grows=True)
        self._sheet.setVisible(len(self._plans) > 1)
        self._show_sheet()
        self._show_tab()
        self.run("Import", self._import, height=680)
        self._read()

    def _show_tab(self) -> None:
        self._rows.setVisible(self._tabs.current != "Columns")
        self._area_of_columns.setVisible(self._tabs.current == "Columns")

    def _show_sheet(self) -> None:
        plan = self._plans[self._sheet.value()]
        self._columns.hold(column_choices(plan, partial(self._replan, plan)))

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
        desk = self._desk
        reading = self._reading = read_plans(self._plans, self._order)
        contents = reading.contents
        contents.ticket_night = self._night
        contents.refunds = self._records_refunds
        self._date_doubt = self._date_doubt or reading.doubt or reading.guessed
        self._either_or = next((q for q in reading.questions if q.is_either_or), self._either_or)
        roster = compare_people(desk.club, contents)
        self._near_names = dict(list(roster.near.items())[:_MOST_QUESTIONS])
        self._foresight = foresee(desk.club, contents, self._same())
        self._is_statement = any(plan.kind == "statement" for plan in self._plans)
        headline = summary.headline(reading, self._foresight, roster, desk.details.currency)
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
        return str(line.row), line.name, Cell(outcome, colour=_INKS[line.outcome]), line.reason

    def _doubts(self) -> Iterator[QWidget]:
        reading = self._reading
        if reading.contents.sales:
            yield self._which_night()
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
        return _asking(text, choice, is_open=plan.paid is None)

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
        return _asking(f"Is {name} the same as {other}?", choice, is_open=answer is None)

    def _whether_to_refund(self) -> Iterator[QWidget]:
        changes = self._foresight.tickets
        if not (changes and changes.refunds):
            return
        total = self._desk.money(sum(refund.back for refund in changes.refunds))
        names = listed((refund.who for refund in changes.refunds), most=8)
        offer = f"Record {count(len(changes.refunds), 'refund')}, {total}"
        box = check_box(offer, self._records_refunds, self._set_refunds)
        text = f"Refunded or cancelled since an earlier list: {names}."
        yield _asking(text, box, is_open=not self._records_refunds)

    def _which_comes_first(self) -> QWidget:
        choice = Choice("Which comes first", _ORDERS.items(), self._order, self._set_order)
        text = "Which comes first in its dates?" if self._order else self._brief(self._date_doubt)
        return _asking(text, choice, is_open=bool(self._reading.doubt))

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
        return _asking(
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
        yield _asking(question.words, *buttons, is_open=is_open)

    def _set_same(self, name: str, is_same: bool | None) -> None:
        self._is_same_person[name] = is_same
        self._read()

    def _set_paid(self, plan: Plan, paid: bool | None) -> None:
        self._replan(plan, replace(plan, paid=paid))

    def _flaw(self, problem: str, flaw: Flaw | None) -> QWidget:
        if flaw is None:
            return _asking(self._brief(problem))
        plan = flaw.plan
        name = f"Row {flaw.row + 1}, {flaw.plan.title(flaw.column)}"
        field = _CellField(name, plan.sheet.rows[flaw.row][flaw.column])
        use = Button(
            "Use this",
            lambda: self._replan(plan, plan.with_cell(flaw.row, flaw.column, field.text())),
        )
        field.entered.connect(use.click)
        return _asking(self._brief(problem), field, use)

    def _facts(self, roster: Roster) -> Iterator[QWidget]:
        reading, changes = self._reading, self._foresight.tickets
        if lines := summary.money_lines(reading):
            yield card(column(*(self._money_line(*line) for line in lines), gap=2, margin=(12, 8)))
        notes = [*(changes.warnings if changes else ()), *reading.notes[:_MOST_NAMES]]
        notes += namesake_warnings(self._desk.club, reading.contents)
        yield from (label(self._brief(note), wrap=True) for note in notes)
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

    def _money_line(self, text: str, amount: Cents) -> QLayout:
        style = "strong" if text.startswith("All") else ""
        money = self._desk.money(amount, always_cents=True)
        return row((label(text, style), 1), label(money, style))

    def _brief(self, message: str) -> str:
        """Name each file in a message without its folder."""
        for path in {plan.sheet.path for plan in self._plans}:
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
        reading, contents = self._reading, self._reading.contents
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
        if not (contents.people or contents.sales or reading.statements):
            raise Refusal("There is nothing to import. Check what each column is.")
        if contents.sales and self._night is None:
            raise Refusal(
                "Choose the tickets' night. If it is not listed, make it first under Nights."
            )
        self._go_ahead(reading, self._same())


class _CellField(QLineEdit):
    """In this field, Enter uses what was typed, and does not start the import."""

    entered = Signal()

    def __init__(self, name: str, text: str) -> None:
        super().__init__(text)
        self.setAccessibleName(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.entered.emit()
        else:
            super().keyPressEvent(event)
