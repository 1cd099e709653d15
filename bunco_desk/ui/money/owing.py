"""Who owes, who is in credit, and whose prize is waiting."""

from functools import partial

from PySide6.QtWidgets import QApplication

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.scorecards.warnings import miscount_words
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.night import prizes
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
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.rows = Rows("Who owes")
        self.rows.keeps_selection = True
        self.rows.find_by_name(desk.name)
        self.rows.moved.connect(self._offer)
        self._take = Button("Take a payment", partial(self._record, "on_account"), "primary")
        self._remind = Button("Copy a reminder", self._copy_reminder, icon_name="copy")
        self._forgive = Button("Forgive it", partial(self._record, "forgiven"))
        self._repay = Button("Pay her back", partial(self._record, "refund"))
        self._hand = Button("Hand over her prize", self._hand_over)
        actions = Flow(self._take, self._remind, self._forgive, self._repay, self._hand)
        self._why, self._whose = Explanation(desk), Line(kind="strong")
        self._body = panel(column((self.rows, 3), actions, self._whose, (self._why, 2)))
        self._empty = empty_state(
            "circle-check", "Everyone is square", "Nobody owes, and nobody is owed."
        )
        self.setLayout(column(self._body, self._empty))

    def refresh(self) -> None:
        state = books.club_books(self.desk.club)
        self._owed, self._due = state.owed, books.prizes_waiting(self.desk.club)
        people = [p for p in self.desk.people if p in self._owed or p in self._due]
        self.rows.fill(_COLUMNS, sorted(people, key=lambda p: -self._owed.get(p, 0)), self._cells)
        self.rows.fit_height(len(people), 2)
        self._body.setVisible(bool(people))
        self._empty.setVisible(not people)
        if people and self.rows.key is None:
            self.rows.go_to(self.rows.rows.keys[0])
        self._offer()

    def _reasons(self, person: PersonId) -> str:
        return debt_words(self.desk, person)

    def _cells(self, person: PersonId) -> Cells:
        owed, due, money = self._owed.get(person, 0), self._due.get(person, 0), self.desk.money
        return (
            self.desk.name(person),
            Cell(money(owed) * (owed > 0), colour="warn", bold=True),
            money(-owed) * (owed < 0),
            money(due) * (due > 0),
            Cell(
                self._reasons(person) if owed > 0 else due_words(self.desk, person), colour="quiet"
            ),
        )

    def _offer(self) -> None:
        owed = self._owed.get(self.rows.key, 0)
        for button in (self._take, self._remind, self._forgive):
            button.setEnabled(owed > 0)
        self._repay.setEnabled(owed < 0)
        self._hand.setEnabled(self.rows.key in self._due)
        self._whose.setText(
            f"{self.desk.name(self.rows.key)}, line by line" if self.rows.key else ""
        )
        self._why.show_person(self.rows.key)

    def _hand_over(self) -> None:
        desk, person = self.desk, self.rows.key
        if doubted := checking.miscounted_prizes(desk.club, person):
            text = " ".join(
                f"{local.short_date(n.date)}: {miscount_words(n, desk.names(n.pay_ins))}"
                for n in doubted
            )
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

    def _record(self, kind: str) -> None:
        new_movement(
            self, self.desk, kind, person=self.rows.key, amount=abs(self._owed[self.rows.key])
        )

    def _copy_reminder(self) -> None:
        person, desk = self.rows.key, self.desk
        reasons = self._reasons(person)
        QApplication.clipboard().setText(
            f"Hi {desk.name(person).split()[0]}! A friendly note from "
            f"{desk.details.name}: my book shows "
            f"{desk.money(self._owed[person])} still to pay{f', for {reasons}' * bool(reasons)}. "
            "Next time we play is fine, and do tell me if I have it wrong. Thank you!"
        )
        desk.say("The reminder is copied. Paste it into a text or an email.")
