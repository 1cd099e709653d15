"""These cards of a preview ask whatever an import leaves in doubt, and keep the answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.drawn.selections import cell_name
from bunco_desk.exchange.sheets.findings import Flaw, Question, Reading
from bunco_desk.exchange.sheets.plan import IGNORE, Plan
from bunco_desk.exchange.statements.reader import missing_columns
from bunco_desk.services.imports.sheet_import import (
    Foresight,
    Roster,
)
from bunco_desk.services.imports.ticket_changes import ListNews
from bunco_desk.services.night import nights
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.imports.columns import meaning_options
from bunco_desk.ui.imports.findings import MOST_NAMES, brief
from bunco_desk.ui.imports.question_cards import AnswerField, asking
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, check_box, label
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import (
    STRETCH,
    panel,
    row,
)

_ORDERS: dict[DateOrder | None, str] = {None: "Choose…", "mdy": "Month first", "dmy": "Day first"}
_SAME_PERSON: dict[bool | None, str] = {None: "Choose…", True: "One person", False: "Two people"}
_PAID: dict[bool | None, str] = {None: "Choose…", True: "They have paid", False: "Not paid yet"}
_HOW_TO_NAME_COLUMNS = (
    "Under Columns, choose what each one is: the date, the description, and either the amount, "
    "or money out and money in."
)
_MOST_QUESTIONS, _MOST_FLAWS = 60, 20


class Doubts:
    """An answer about one sheet goes to `replan`, with its old plan and its new one.

    Any other answer is kept here, and is followed by a call to `read`.
    """

    def __init__(
        self,
        desk: Desk,
        plans: Sequence[Plan],
        night: int | None,
        replan: Callable[[Plan, Plan], object],
        read: Callable[[], object],
    ) -> None:
        self._desk, self._plans, self._replan, self._read = desk, plans, replan, read
        self.order: DateOrder | None = None
        self._date_doubt = ""  # this is kept once answered, so that the answer can be changed
        self._either_or: Question | None = None  # and so is this
        self._records_refunds = False
        self._nights = [n for n in nights.all_nights(desk.club) if n.is_open or n.id == night]
        fundraisers = [n.id for n in self._nights if n.kind == "fundraiser"]
        self._night = night or (fundraisers[0] if len(fundraisers) == 1 else None)
        self._is_same_person: dict[str, bool | None] = {}
        self.near_names: dict[str, str] = {}
        self._takes_updates = False
        self._reading = Reading()

    @property
    def is_statement(self) -> bool:
        return any(plan.kind == "statement" for plan in self._plans)

    def follow(self, reading: Reading, roster: Roster) -> None:
        """Take up a new reading, and give it the answers so far."""
        self._reading, contents = reading, reading.contents
        contents.ticket_night = self._night
        contents.refunds = self._records_refunds
        contents.updates = self._takes_updates
        self._date_doubt = self._date_doubt or reading.doubt or reading.guessed
        self._either_or = next((q for q in reading.questions if q.is_either_or), self._either_or)
        self.near_names = dict(list(roster.near.items())[:_MOST_QUESTIONS])

    def same(self) -> dict[str, str]:
        """Return each new name that is said to be someone in the club, and who that is."""
        return {
            name: other for name, other in self.near_names.items() if self._is_same_person.get(name)
        }

    def cards(self, seen: Foresight, missing: Iterable[QWidget]) -> Iterator[QWidget]:
        reading = self._reading
        if reading.contents.sales:
            yield self._which_night()
        yield from missing
        if self._either_or:
            yield from self._two_buttons(self._either_or)
        questions = [question for question in reading.questions if not question.is_either_or]
        yield from map(self._question, questions[:_MOST_QUESTIONS])
        yield from map(self._whether_paid, reading.moneyless)
        if reading.problems:
            yield from self._problems()
        for name, other in self.near_names.items():
            yield self._whether_same(name, other)
        yield from self._whether_to_refund(seen.tickets)
        if differences := seen.differences:
            lines = [difference.words for difference in differences[:MOST_NAMES]]
            offer = f"Take {count(len(differences), 'change')} from the list"
            yield asking("\n".join(lines), check_box(offer, self._takes_updates, self._set_updates))
        if self._date_doubt:
            yield self._which_comes_first()

    def refuse_open(self) -> None:
        """Refuse to go on while any of them still needs an answer."""
        reading, contents = self._reading, self._reading.contents
        if reading.doubt:
            raise Refusal("Say whether these dates have the month or the day first.")
        if any(question.is_either_or for question in reading.questions):
            raise Refusal("Say whether that money was spent or received.")
        if reading.questions:
            raise Refusal(f"Say what “{reading.questions[0].asked_as}” means.")
        if any(plan.paid is None for plan in reading.moneyless):
            raise Refusal("Say whether they have paid.")
        for name, other in self.near_names.items():
            if self._is_same_person.get(name) is None:
                raise Refusal(f"Say whether {name} and {other} are one person.")
        if reading.problems and self.is_statement:
            raise Refusal("A statement is read whole, or not at all. Nothing was changed.")
        if not (contents.has_anything or reading.statements):
            raise Refusal("There is nothing to import. Check what each column is.")
        if contents.sales and self._night is None:
            raise Refusal(
                "Choose the tickets' night. If it is not listed, make it first under Nights."
            )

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
        advice = "" if self.is_statement else " Retype it, or it will be left out."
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

    def _whether_to_refund(self, changes: ListNews | None) -> Iterator[QWidget]:
        if not (changes and changes.refunds):
            return
        total = self._desk.money(sum(refund.back for refund in changes.refunds))
        names = listed((refund.who for refund in changes.refunds), most=8)
        offer = f"Record {count(len(changes.refunds), 'refund')}, {total}"
        box = check_box(offer, self._records_refunds, self._set_refunds)
        text = f"Refunded or cancelled since an earlier list: {names}."
        yield asking(text, box, is_open=not self._records_refunds)

    def _which_comes_first(self) -> QWidget:
        choice = Choice("Which comes first", _ORDERS.items(), self.order, self._set_order)
        text = "Which comes first in its dates?" if self.order else self._brief(self._date_doubt)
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

    def _set_updates(self, takes_updates: bool) -> None:
        self._takes_updates = self._reading.contents.updates = takes_updates

    def _set_night(self, night: int | None) -> None:
        self._night = night
        self._read()

    def _set_order(self, order: DateOrder | None) -> None:
        self.order = order
        self._read()

    def _set_refunds(self, records_refunds: bool) -> None:
        self._records_refunds = records_refunds
        self._read()

    def _brief(self, message: str) -> str:
        return brief(message, self._plans)
