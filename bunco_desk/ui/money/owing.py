"""The "Who owes" tab shows who owes, who is in credit, and whose prize is waiting."""

from collections.abc import Iterable
from datetime import date
from functools import partial

from PySide6.QtWidgets import QApplication

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.movements import donated_credit
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.scorecards.warnings import miscount_words
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.night import nights, prizes
from bunco_desk.services.reporting import checking
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, Line
from bunco_desk.ui.kit.dialog import ask
from bunco_desk.ui.kit.layout import Flow, column, panel
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.money.explanation import Explanation, debt_words, due_words
from bunco_desk.ui.money.forms import new_movement

_COLUMNS = (
    words("Name", 170, 1),
    Column("Owes", 96),
    Column("In credit", 104),
    Column("Prize due", 110),
    words("For", 170, 2),
)


class Owing(Page):
    """This page lists everyone who is not square, and explains and settles the one chosen."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.rows = Rows("Who owes")
        self.rows.keeps_selection = True
        self.rows.find_by_name(desk.name)
        self.rows.moved.connect(self._follow_selection)
        self._take_payment = Button(
            "Take a payment", partial(self._record, "on_account"), "primary"
        )
        self._remind = Button("Copy a reminder", self._copy_reminder, icon_name="copy")
        self._forgive = Button("Forgive it", partial(self._record, "forgiven"))
        self._repay = Button("Pay back", partial(self._record, "refund"))
        self._keep = Button("Keep as a donation", self._keep_credit)
        self._hand_prize = Button("Hand over the prize", self._hand_over)
        actions = Flow(
            self._take_payment,
            self._remind,
            self._forgive,
            self._repay,
            self._keep,
            self._hand_prize,
        )
        self._explanation = Explanation(desk)
        self._explanation_title = Line(kind="strong")
        self._body = panel(
            column((self.rows, 3), actions, self._explanation_title, (self._explanation, 2))
        )
        self._empty = empty_state(
            "circle-check", "Everyone is square", "Nobody owes, and nobody is owed."
        )
        self.setLayout(column(self._body, self._empty))

    def refresh(self) -> None:
        club_books = books.club_books(self.desk.club)
        self._owed = club_books.owed
        self._prizes_due = books.prizes_waiting(self.desk.club)
        people = [
            person
            for person in self.desk.people
            if person in self._owed or person in self._prizes_due
        ]
        self.rows.fill(
            _COLUMNS, sorted(people, key=lambda person: -self._owed.get(person, 0)), self._cells
        )
        self.rows.fit_height(len(people), 2)
        self._body.setVisible(bool(people))
        self._empty.setVisible(not people)
        if people and self.rows.key is None:
            self.rows.go_to(self.rows.rows.keys[0])
        self._follow_selection()

    def choose(self, people: Iterable[PersonId]) -> None:
        """Go to the first of these people who is on the list."""
        self.rows.go_to(next((who for who in people if who in self.rows.rows.keys), None))

    def _cells(self, person: PersonId) -> Cells:
        owed = self._owed.get(person, 0)
        due = self._prizes_due.get(person, 0)
        written = self.desk.money
        reasons = debt_words(self.desk, person) if owed > 0 else due_words(self.desk, person)
        return (
            self.desk.name(person),
            Cell(written(owed) if owed > 0 else "", colour="warn", bold=True),
            written(-owed) if owed < 0 else "",
            written(due) if due > 0 else "",
            Cell(reasons, colour="quiet"),
        )

    def _follow_selection(self) -> None:
        owed = self._owed.get(self.rows.key, 0)
        for button in (self._take_payment, self._remind, self._forgive):
            button.setEnabled(owed > 0)
        self._repay.setEnabled(owed < 0)
        self._keep.setVisible(owed < 0)
        self._hand_prize.setEnabled(self.rows.key in self._prizes_due)
        self._explanation_title.setText(
            f"{self.desk.name(self.rows.key)}, line by line" if self.rows.key else ""
        )
        self._explanation.show_person(self.rows.key)

    def _hand_over(self) -> None:
        """Hand over the chosen player's prizes, asking first if their night does not add up."""
        desk = self.desk
        person = self.rows.key
        if miscounted_nights := checking.miscounted_prizes(desk.club, person):
            text = " ".join(self._miscount_words(night) for night in miscounted_nights)
            title = f"Hand over {desk.name(person)}'s prize?"
            ask(
                self,
                title,
                text,
                "Hand it over",
                partial(desk.attempt, prizes.hand_over_all, person),
            )
        else:
            desk.do(prizes.hand_over_all, person)

    def _miscount_words(self, night: Night) -> str:
        miscount = miscount_words(night, self.desk.names(night.pay_ins))
        return f"{local.short_date(night.date)}: {miscount}"

    def _record(self, kind: str) -> None:
        new_movement(
            self, self.desk, kind, person=self.rows.key, amount=abs(self._owed[self.rows.key])
        )

    def _keep_credit(self) -> None:
        desk = self.desk
        person = self.rows.key
        gift = donated_credit(person, -self._owed[person], date.today())
        text = (
            f"The club will no longer owe {desk.name(person)} {desk.money(gift.amount)}. No money "
            f"moves, and it goes to {kitty_name(desk.club)}."
        )
        if nights.fundraisers(desk.club):
            text += (
                " If it is meant for a fundraiser's cause, pay it back instead, and record it as "
                "that fundraiser's income."
            )
        keep = partial(desk.attempt, money.record, gift)
        ask(self, "Keep this credit as a donation?", text, "Keep it", keep)

    def _copy_reminder(self) -> None:
        person = self.rows.key
        desk = self.desk
        first_name = desk.name(person).split()[0]
        debt = f"{desk.money(self._owed[person])} still to pay"
        if reasons := debt_words(desk, person):
            debt += f", for {reasons}"
        QApplication.clipboard().setText(
            f"Hi {first_name}! A friendly note from {desk.details.name}: my book shows {debt}. "
            "Next time we play is fine, and do tell me if I have it wrong. Thank you!"
        )
        desk.say("The reminder is copied. Paste it into a text or an email.")
