"""A statement is reviewed as its sure rows together, and each unsure one with a likely answer."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import count
from bunco_desk.domain.bookkeeping.accounts import CASH, CHECKS
from bunco_desk.domain.reconciling.matching import Review
from bunco_desk.domain.reconciling.statements import Statement, StatementRow, check_currency
from bunco_desk.domain.reconciling.suggestions import Guesses
from bunco_desk.domain.reconciling.verdicts import NOT_THE_CLUBS, Answer
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.summary import statement_counts
from bunco_desk.services.bookkeeping import accounts
from bunco_desk.services.imports import statements
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import ENTER_KEYS, Button, Line, MenuItem, check_box, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import STRETCH, Flow, column, panel, row
from bunco_desk.ui.kit.notices import Offer, announce, notice
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.statements import forms
from bunco_desk.ui.statements.agreeing import against_the_books, ask_for_balance

_COLUMNS = (
    words("Date", 116, 0),
    words("Who", 150, 2),
    Column("Amount", 104),
)
_NOTE = words("Note", 130, spared=1)


class _Questions(Rows):
    """These rows are the unsure ones, which are answered from the keyboard.

    Enter takes the likely answer, N says that it is not the club's, and Space has the others.
    """

    accepted = Signal()
    dismissed = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.accepted.emit()
        elif event.key() in (Qt.Key.Key_N, Qt.Key.Key_Delete):
            self.dismissed.emit()
        elif event.key() == Qt.Key.Key_Space and self.key is not None:
            self.opened.emit(self.key)
        else:
            super().keyPressEvent(event)


class StatementReview(Form):
    """This form takes the secretary's answers about a statement, then records them all at once.

    A row is known by its `place`, which is its index in the statement.
    """

    def __init__(self, parent: QWidget, desk: Desk, statement: Statement, plan: Plan) -> None:
        check_currency(statement, desk.details.currency)
        days = " to ".join(dict.fromkeys(map(local.short_date, (statement.first, statement.last))))
        super().__init__(parent, f"{statement.layout} statement, {days}", width=1180)
        self._desk = desk
        self._statement = statement
        self._plan = plan
        self._was_sure: set[int] = set()
        self._by_date = sorted(range(len(statement.rows)), key=lambda n: statement.rows[n].day)
        self._accounts = {
            key: account
            for key, account in accounts.club_accounts(desk.club).items()
            if key not in (CASH, CHECKS)
        }
        names = ((key, account.name) for key, account in self._accounts.items())
        usual = statements.likely_account(desk.club, statement)
        self._account = Choice("Account", names, usual, lambda _: self._choose_account())
        self._is_own = check_box("My own money is in it too", False, lambda _: self._reload())
        self._headline = Line(kind="strong")
        self._ask_again_button = Button(
            "Ask again about those that were not the club's", self._ask_again, "link"
        )
        self._sure = Rows("Sure", height=32)
        self._unsure = _Questions("Needs you", height=32)
        for rows in (self._sure, self._unsure):
            rows.opens_menu(self._menu)
        self._unsure.keeps_selection = True
        self._unsure.accepted.connect(self._accept)
        self._unsure.dismissed.connect(self._dismiss)
        self._unsure.moved.connect(self._show_reason)
        self._reason = Line(kind="quiet")
        self._pass_on_button = Button("The check's payer owes this fee", self._pass_on)
        buttons = Flow(
            Button("Yes, that is it (Enter)", self._accept, icon_name="check"),
            Button("Not the club's (N)", self._dismiss),
            Button("Something else… (Space)", lambda: self._unsure.opened.emit(self._unsure.key)),
            self._pass_on_button,
            Button("None of the rest is the club's", self._dismiss_the_rest, "link"),
        )
        self._asking = panel(column((self._unsure, 1), self._reason, buttons, gap=6))
        self.add(
            "", row(label("Account"), self._account, self._is_own, STRETCH, self._ask_again_button)
        )
        for warning in statement.warnings:
            self.add("", notice(warning, "warn"))
        self.add("", column(self._headline, (self._sure, 2), (self._asking, 3)), grows=True)
        self._choose_account()
        self.run(self._verb, self._record, self._unsure if self._unsure.rows.keys else None, 700)

    def _choose_account(self) -> None:
        account = self._accounts[self._account.value()]
        self._is_own.setChecked(
            statements.is_among_her_own(self._desk.club, self._statement, account)
        )
        self._load({})

    def holds_work(self) -> bool:
        return bool(self._review.answers)

    def _reload(self) -> None:
        self._load(self._review.answers)

    def _load(self, answers: Mapping[int, Answer]) -> None:
        account = replace(self._accounts[self._account.value()], own=self._is_own.isChecked())
        self._state = statements.state_for(self._desk.club, account)
        self._review = Review(self._statement.rows, self._state, answers)
        self._guesses = Guesses(self._review)
        self._has_notes = any(map(self._note_of, self._review.rows))
        self._ask_again_button.setVisible(any(v.was_dismissed for v in self._review.verdicts))
        other = statements.settled_elsewhere(self._desk.club, self._statement, account)
        self.problem.say(f"This statement was settled under {other.name}." if other else "")
        self._refresh()

    def _refresh(self) -> None:
        verdicts = self._review.verdicts
        # A sure row that the secretary has answered differently stays in the list where it was.
        overruled = self._was_sure & self._review.answers.keys()
        sure, unsure = [], []
        for place in self._by_date:
            outcome = verdicts[place].outcome
            if outcome in ("new", "matched") or place in overruled:
                sure.append(place)
            elif outcome == "unsure":
                unsure.append(place)
        self._was_sure = set(sure)
        columns = (*_COLUMNS, _NOTE) if self._has_notes else _COLUMNS
        self._sure.fill(
            (*columns, words("Sure: these are recorded together", 300, 2)), sure, self._cells
        )
        self._unsure.fill((*columns, words("Unsure: is it this?", 300, 2)), unsure, self._cells)
        self._sure.setVisible(bool(sure) or not unsure)
        can_compare = self._statement.closing is not None and not self._state.account.own
        self._verb = (
            "Compare with the books" if can_compare and not (sure or unsure) else "Record it all"
        )
        self.confirm.set_label(self._verb)
        self._asking.setVisible(bool(unsure))
        if unsure:
            self._sure.fit_height(6, 2)
        if unsure and self._unsure.key is None:
            self._unsure.go_to(unsure[0])
        self._headline.setText(statement_counts(verdicts, self._desk.details.currency))
        self._show_reason()

    def _unanswered(self) -> list[int]:
        return [place for place in self._unsure.rows.keys if place not in self._review.answers]

    def _note_of(self, line: StatementRow) -> str:
        notes = [f"fee {self._desk.money(line.fee, True)}"] if line.fee else []
        if line.who and line.note and line.note != line.who:
            notes.append(line.note)
        return " · ".join(notes)

    def _cells(self, place: int) -> Cells:
        verdict = self._review.verdicts[place]
        line = verdict.row
        if verdict.answer is not None:
            colour = "quiet" if verdict.answer is NOT_THE_CLUBS else "good"
            answer = Cell(f"✓ {local.with_local_dates(verdict.answer.words)}", colour=colour)
        elif likely := self._guesses.likely(line):
            answer = Cell(f"{local.with_local_dates(likely.words)}?", colour="warn")
        else:
            answer = Cell("Choose what it is…", colour="warn", bold=True)
        who = line.who or line.note
        note = [Cell(self._note_of(line), colour="quiet")] if self._has_notes else []
        amount = self._desk.money(line.amount, True)
        return [local.short_date(line.day), Cell(who, tip=who), amount, *note, answer]

    def _show_reason(self) -> None:
        place = self._unsure.key
        is_open = place is not None and place not in self._review.answers
        reason = self._guesses.why_unsure(self._review.verdicts[place]) if is_open else ""
        self._reason.setText(local.with_local_dates(reason))
        self._pass_on_button.setVisible(self._passing_on() is not None)

    def _passing_on(self) -> Answer | None:
        place = self._unsure.key
        if place is None or place in self._review.answers:
            return None
        return self._guesses.passing_on(self._review.rows[place])

    def _pass_on(self) -> None:
        if answer := self._passing_on():
            self._answer(self._unsure.key, answer)

    def _answer(self, place: int, answer: Answer | None) -> None:
        """Keep an answer, or with `None` take it back, and go on to the next unanswered row."""
        self._review.answer(place, answer)
        if answer is not None:
            announce(self, answer.words)
        unsure_places = self._unsure.rows.keys
        self._refresh()
        if answer is not None and place in unsure_places:
            onward = unsure_places[unsure_places.index(place) :] + unsure_places
            verdicts = self._review.verdicts
            next_place = next((other for other in onward if not verdicts[other].answer), None)
            if next_place is None:
                self.confirm.setFocus()
            else:
                self._unsure.go_to(next_place)
                self._unsure.setFocus()

    def _accept(self) -> None:
        """Take the likely answer. Where there is none, offer the others, with none picked."""
        place = self._unsure.key
        if place is None:
            return
        given = self._review.answers.get(place)
        if answer := given or self._guesses.likely(self._review.rows[place]):
            self._answer(place, answer)
        else:
            self._unsure.opened.emit(place)

    def _dismiss(self) -> None:
        if self._unsure.key is not None:
            self._answer(self._unsure.key, NOT_THE_CLUBS)

    def _dismiss_the_rest(self) -> None:
        for place in self._unanswered():
            self._review.answer(place, NOT_THE_CLUBS)
        self._refresh()
        self.confirm.setFocus()

    def _menu(self, place: int) -> list[MenuItem]:
        line = self._review.rows[place]
        review = self._review.setting_aside(place)
        guesses = Guesses(review)
        answer = partial(self._answer, place)
        form_arguments = self, self._desk, review, line, answer
        is_money_in = line.amount > 0
        for_people = (
            "A payment for someone, or for several…" if is_money_in else "Paid back to someone…"
        )
        what_for = "Income: say what for…" if is_money_in else "Spending: say what for…"
        items: list[MenuItem] = [
            *(
                (local.with_local_dates(guess.words), partial(answer, guess))
                for guess in guesses.of(line)
            ),
            None,
            (for_people, partial(forms.for_people, *form_arguments)),
            (what_for, partial(forms.what_for, *form_arguments)),
            ("Moved between accounts…", partial(forms.moved, *form_arguments)),
            ("Something that is in the books…", partial(forms.in_the_books, *form_arguments)),
        ]
        if place in self._review.answers:
            items += [None, ("Take my answer back", partial(answer, None))]
        return items

    def _ask_again(self) -> None:
        self._desk.attempt(statements.ask_again, self._statement, self._state.account)
        self._reload()
        self._unsure.go_to(next(iter(self._unanswered()), None))
        self._unsure.setFocus()

    def _record(self) -> None:
        desk = self._desk
        parent = self.parentWidget()
        unanswered = len(self._unanswered())
        settled = desk.attempt(
            statements.settle_statement,
            self._statement,
            self._state.account,
            self._review.answers,
            (self._plan.header_key, self._plan.answers),
        )
        text = (
            f"{settled.account.name}: {statement_counts(settled.verdicts, desk.details.currency)}."
        )
        if unanswered:
            text += f" {count(unanswered, 'unsure row')} will be asked again next time."
        offers: list[Offer] = []
        if parent and self._statement.closing is None and not settled.account.own:
            ask = partial(ask_for_balance, parent, desk, self._statement, settled.account)
            offers.append(("Check the balance…", ask))
        desk.say(text, "good", offers)
        if settled.comparison and parent:
            compare = partial(
                against_the_books,
                parent,
                desk,
                self._statement,
                settled.account,
                settled.comparison,
            )
            QTimer.singleShot(0, parent, compare)  # once this form has closed
