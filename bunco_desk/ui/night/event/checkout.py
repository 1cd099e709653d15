"""The Checkout step finds a guest's bill, and lists who has yet to pay."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from bunco_desk.domain.basics.name_search import Found, with_namesakes_asked
from bunco_desk.domain.basics.names import clean_text
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.fundraiser.namesakes import namesakes_in_order, telling_details, with_detail
from bunco_desk.domain.model.night import Night
from bunco_desk.services.fundraiser import checkout
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import ENTER_KEYS, Line
from bunco_desk.ui.kit.fields import search_field
from bunco_desk.ui.kit.layout import column, row
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.night.door_search import DoorSearch
from bunco_desk.ui.night.event.bill_card import BillCard
from bunco_desk.ui.night.step import Step


class CheckoutStep(Step):
    """This step has a search and a list of guests, beside the bill of the one who is chosen.

    A bill stays in view once it is paid, for its receipt, until another name is typed.
    """

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self.search = search_field("Type a guest's name")
        self.search.textEdited.connect(self._follow_typing)
        self.search.installEventFilter(self)
        self._finder = DoorSearch(desk.people)
        self._found: Found[PersonId] = Found()
        self._guest: PersonId | None = None
        self._guests = Rows("Guests", height=34)
        self._guests.moved.connect(self._follow_list)
        self._guests.opened.connect(self._choose)
        self.summary = Line(kind="strong")
        self._card = BillCard(desk)
        self._card.paid.connect(self._wait_for_next)
        text = "Type a name to see all that the guest owes, add to it, and take one payment."
        self._empty = empty_state("wallet", "Who is checking out?", text)
        finding = column(self.search, (self._guests, 1), self.summary, gap=8)
        self.setLayout(row((finding, 2), (self._card, 3), (self._empty, 3), gap=20))

    def take_focus(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def turn_to(self, person: PersonId) -> None:
        self.search.clear()
        self._list_guests()
        self._show_bill(person)

    def refresh(self) -> None:
        if self._finder.people != self.desk.people:
            self._finder = DoorSearch(self.desk.people)
        self._details = telling_details(self.night, self.desk.people)
        self._bills = checkout.bills_of(self.desk.club, self.night)
        self._owing, whole = self._bills.still_to_pay()
        still_to_come = f"{len(self._owing)} to check out · {self.desk.money(whole)} to come"
        self.summary.setText(still_to_come if whole else "Nobody owes anything.")
        self._list_guests()
        self._show_bill(self._guest if self._guest in self.desk.people else None)

    def _list_guests(self) -> None:
        typed = clean_text(self.search.text())
        found = self._finder.find(typed, self._owing) if typed else Found()
        # A namesake who owes nothing may be the one who wants wares or a receipt.
        self._found = with_namesakes_asked(found, typed, self._finder.names, self.night.pay_ins)
        if not typed:
            title, shown = "Yet to check out", [p for p in self.desk.people if p in self._owing]
        elif self._found.matches:
            title, shown = "Found", namesakes_in_order(self._found.matches, self.desk.people)
        else:
            shown = self._finder.near(typed)
            title = "Did you mean" if shown else "Nobody has that name"
        self._guests.fill((words(title, 150), Column("To pay", 90)), shown, self._cells)

    def _cells(self, guest: PersonId) -> Cells:
        left = self._owing.get(guest) or self._bills.of(guest).left
        return self._name(guest), Cell(self.desk.money(left) if left else "", left)

    def _name(self, guest: PersonId) -> str:
        return with_detail(self.desk.name(guest), self._details.get(guest))

    def _show_bill(self, guest: PersonId | None) -> None:
        self._guest = guest
        if guest is not None:
            self._card.show_bill(self.night, self._bills.of(guest), self._name(guest))
        hidden, shown = (self._card, self._empty) if guest is None else (self._empty, self._card)
        hidden.hide()
        shown.show()

    def _follow_typing(self) -> None:
        self._list_guests()
        self._show_bill(self._found.sure)

    def _follow_list(self, guest: PersonId) -> None:
        if self._guests.hasFocus():
            self._show_bill(guest)

    def _choose(self, guest: PersonId) -> None:
        self._show_bill(guest)
        if self._card.take.isEnabled():
            self._card.take.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.take_focus()

    def _wait_for_next(self) -> None:
        self.search.clear()
        self._list_guests()
        self.take_focus()

    def _take_typed_name(self) -> None:
        typed = clean_text(self.search.text())
        if self._found.sure is not None:
            self._choose(self._found.sure)
        elif self._found.matches:
            question = self._found.question(typed, self._finder.names)
            self.desk.say(f"{question} Type more of the name, or click it.", "warn")
        else:
            self.desk.say(f"Nobody is called “{typed}”. Add someone new at the Door.", "warn")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() in ENTER_KEYS and self.search.text().strip():
            self._take_typed_name()
        elif event.key() in ENTER_KEYS and self._guest is not None:
            self._choose(self._guest)
        elif event.key() == Qt.Key.Key_Escape:
            self.search.clear()
            self._follow_typing()
        elif event.key() == Qt.Key.Key_Down and self._guests.rows.keys:
            first = self._guests.rows.keys[0]
            self._guests.setFocus()
            self._guests.go_to(first)
            self._show_bill(first)
        else:
            return False
        return True
