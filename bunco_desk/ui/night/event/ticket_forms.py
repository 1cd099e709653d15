"""These forms sell a ticket, and later pass it on or change it."""

import re
from datetime import date

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.fundraiser.tickets import MOST_SEATS
from bunco_desk.domain.model.event import TicketType
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.walk_ups import door_type, is_from_the_door
from bunco_desk.services.club import members
from bunco_desk.services.club.renaming import renaming_doubt
from bunco_desk.services.fundraiser import ticket_money, tickets
from bunco_desk.services.fundraiser.fundraisers import is_unnamed
from bunco_desk.services.fundraiser.tickets import Order, TicketLine
from bunco_desk.services.night import nights
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Line, check_box, literal
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import (
    Choice,
    MoneyField,
    NumberField,
    lines_field,
    person_choice,
    text_field,
)
from bunco_desk.ui.kit.layout import row
from bunco_desk.ui.kit.name_field import NameField
from bunco_desk.ui.night.event.paying import Paying
from bunco_desk.ui.night.event.telling_apart import ask_after

_MOST_TICKETS = 100
_NO_TYPE = "Ticket"
_FOR_WALK_UPS = re.compile(r"\bdoor\b|\bwalk[- ]?(up|in)", re.IGNORECASE)


def known_names(desk: Desk) -> list[str]:
    """Return the name of everyone whom the club knows, leaving out unnamed guests."""
    return [desk.name(person.id) for person in desk.people.values() if not is_unnamed(person)]


def _bought_ahead(desk: Desk, night: Night) -> set[str]:
    """Name those who hold a ticket that is not a walk-up's."""
    return {desk.name(t.holder) for t in night.event.held.values() if not is_from_the_door(t)}


def type_words(desk: Desk, kind: TicketType) -> str:
    seats = f", {kind.seats} seats" if kind.seats > 1 else ""
    return f"{kind.name}: {desk.money(kind.price) if kind.price else 'free'}{seats}"


def type_form(
    parent: QWidget, desk: Desk, night: Night, old: TicketType | None = None, called: str = ""
) -> None:
    """Open the form that changes the ticket type `old`, or adds one, at first named `called`."""
    intro = "Tickets already sold keep their price." if old else ""
    form = Form(parent, f"Change {old.name}" if old else "Add a ticket type", intro)
    name = text_field(
        "Name", old.name if old else called, "Early bird, Table of four, Complimentary"
    )
    price = MoneyField("Price", desk.details.currency, old.price if old else None)
    seats = NumberField("Seats for that price", 1, MOST_SEATS, old.seats if old else 1)
    at_door = check_box("Walk-ups buy this at the door", bool(old and old.is_at_door))
    form.add_named(name, price, seats)
    form.add("", at_door)

    def typed() -> TicketType:
        return TicketType(name.text(), price.cents(), seats.number(), at_door.isChecked())

    def follow_name() -> None:
        if not old and door_type(night) is None and _FOR_WALK_UPS.search(name.text()):
            at_door.setChecked(True)

    name.textChanged.connect(follow_name)

    def keep(kind: TicketType | None) -> None:
        desk.attempt(tickets.set_type, night.id, kind, old.name if old else "")

    def remove() -> None:
        keep(None)
        form.accept()

    if old:
        form.buttons.insertWidget(0, Button("Stop selling it", remove, icon_name="trash-2"))
    form.run("Done", lambda: keep(typed()), name)


class SaleForm(Form):
    """This form sells one buyer some tickets, for herself and her guests."""

    def __init__(
        self, parent: QWidget, desk: Desk, night: Night, name: str = "", method: str = "cash"
    ) -> None:
        super().__init__(parent, "Sell tickets", width=680)
        self._desk = desk
        self._night = night
        holders = _bought_ahead(desk, night)
        self._buyer = NameField("Name", known_names(desk), name, True, holders)
        plain = TicketType("", night.pot.pay_in)
        door_last = sorted(night.event.types, key=lambda kind: kind.is_at_door)
        kinds = [(kind, type_words(desk, kind)) for kind in door_last]
        self._type = Choice("Type", [*kinds, (plain, f"{_NO_TYPE}: {desk.money(plain.price)}")])
        self._number = NumberField("How many", 1, _MOST_TICKETS, 1)
        self._price = MoneyField("Price of each", desk.details.currency)
        self._total = Line(kind="strong")
        self._paying = Paying(method, "Not paid yet")
        self._credit = 0  # the buyer's
        self._uses_credit = check_box("", toggled=lambda _: self._show_total())
        self._guests = lines_field("Guests", hint="One on each line, or name them later", height=92)
        self._is_coming = check_box("One of the seats is the buyer's", checked=True)
        self._day = DateField("Sold on", min(date.today(), night.date))
        self.add_named(self._buyer)
        if kinds:
            self.add_named(self._type)
        self.add_named(self._number)
        self.add("Price of each", row(self._price, (self._total, 1)))
        self.add("", self._uses_credit)
        self.add_named(self._paying, self._guests, self._day)
        self.add("", self._is_coming)
        self._type.currentIndexChanged.connect(self._follow_type)
        for field in (self._price, self._number.lineEdit()):
            field.textChanged.connect(self._show_total)
        for changed in (self._paying.method.currentIndexChanged, self._is_coming.toggled):
            changed.connect(lambda _: self._show_total())
        self._buyer.changed.connect(self._follow_buyer)
        self._buyer.field.textChanged.connect(self._follow_buyer)
        self._follow_buyer()
        self._follow_type()
        ask_after(self, desk, night.id, self._buyer)
        self.run("Sell", self._sell, self._buyer)

    def _follow_type(self) -> None:
        self._price.set_cents(self._type.value().price)
        self._show_total()

    def _follow_buyer(self) -> None:
        club = self._desk.club
        buyer = members.recognise(club, self._buyer.known) if self._buyer.known else None
        credit = ticket_money.credit_of(club, buyer) if buyer else 0
        if credit != self._credit:
            self._uses_credit.setChecked(False)
        self._credit = credit
        self._show_total()

    def _credit_used(self, total: Cents) -> Cents:
        return min(self._credit, total) if self._uses_credit.isChecked() else 0

    def _seats_and_total(self) -> tuple[int, int]:
        self._number.check()
        number = self._number.valueFromText(self._number.text())
        return number * self._type.value().seats, number * self._price.cents()

    def _show_total(self) -> None:
        try:
            seats, total = self._seats_and_total()
        except Refusal:
            self._total.setText("")
            return
        money = self._desk.money
        text = f"{money(total)} for {count(seats, 'seat')}"
        if used := self._credit_used(total):
            text += f": {money(total - used)} to hand over"
        elif (
            self._credit and seats and self._is_coming.isChecked() and not self._paying.values()[0]
        ):
            text += f": unpaid, it takes {money(min(self._credit, -(-total // seats)))} of credit"
        self._total.setText(text)
        usable = min(self._credit, total)
        part = f"{money(usable)} of " if usable < self._credit else ""
        offer = f"Use {part}the buyer's {money(self._credit)} credit"
        self._uses_credit.setText(literal(offer))
        self._uses_credit.setAccessibleName(offer)
        self.show_field(self._uses_credit, bool(usable))

    def _sell(self) -> None:
        buyer = self._buyer.reading()
        seats, total = self._seats_and_total()
        method, reference = self._paying.values()
        guests = self._guests.toPlainText().replace(";", "\n").splitlines()
        credit = self._credit_used(total)
        order = Order(
            buyer=buyer.name,
            seats=seats,
            total=total,
            paid=total - credit if method else 0,
            type=self._type.value().name,
            method=method or "cash",
            reference=reference,
            day=self._day.day(),
            guests=guests,
            is_coming=self._is_coming.isChecked(),
            is_namesake=buyer.is_namesake,
            credit=credit,
        )
        doubts = (
            f"“{guest.strip()}” has a comma. Put each guest on a separate line."
            for guest in guests
            if "," in guest
        )
        with self._desk.doubting(*doubts, verb="It is one name: sell"):
            who = self._desk.attempt(tickets.sell, self._night.id, order)
        self._desk.say(f"{self._desk.name(who)}: {count(seats, 'ticket')}, {self._cost(order)}.")

    def _cost(self, order: Order) -> str:
        """Say how the sale was paid for. A buyer's own unpaid ticket takes credit by itself."""
        desk = self._desk
        lines = tickets.ticket_lines(desk.club, nights.night_of(desk.club, self._night.id))
        to_pay = sum(line.to_pay for line in lines[-order.seats :])
        amounts = {
            f"paid by {METHODS[order.method]}": order.paid,
            "from credit": order.total - order.paid - to_pay,
            "to pay": to_pay,
        }
        return listed(f"{desk.money(n)} {how}" for how, n in amounts.items() if n) or "free"


def pass_form(parent: QWidget, desk: Desk, night: Night, line: TicketLine) -> None:
    """Open the form that passes a ticket to someone else, or names its unnamed holder."""
    has_no_name = is_unnamed(desk.people[line.ticket.holder])
    title = f"Who is {line.holder}?" if has_no_name else f"Pass on {line.holder}'s ticket"
    form = Form(parent, title, "Its table goes with it, and it stays as paid.", 680)
    holders = _bought_ahead(desk, night)
    name = NameField("Name", known_names(desk), "", True, holders)
    form.add_named(name)

    def pass_on() -> None:
        holder = name.reading()
        desk.attempt(tickets.pass_ticket, night.id, line.index, holder.name, holder.is_namesake)

    ask_after(form, desk, night.id, name)
    form.run("Done", pass_on, name)


def rename_form(parent: QWidget, desk: Desk, night: Night, line: TicketLine) -> None:
    intro = "It changes everywhere in the club. For someone else, pass the ticket on."
    form = Form(parent, "Correct the name", intro)
    name = text_field("Name", line.holder)
    form.add_named(name)
    name.selectAll()

    def rename() -> None:
        doubt = renaming_doubt(desk.club, desk.people[line.ticket.holder], name.text())
        with desk.doubting(doubt, verb="Change the name"):
            desk.attempt(tickets.rename_holder, night.id, line.index, name.text())

    form.run("Done", rename, name)


def change_form(parent: QWidget, desk: Desk, night: Night, line: TicketLine) -> None:
    """Open the form that changes a ticket's type, its price, and whom its holder sits with."""
    ticket = line.ticket
    types = {kind.name: kind for kind in night.event.types}
    form = Form(parent, f"{line.holder}'s ticket", f"{desk.money(line.paid)} of it is paid.")
    names = dict.fromkeys([*types, ticket.type, ""])
    kind = Choice("Type", ((name, name or _NO_TYPE) for name in names), ticket.type)
    price = MoneyField("Price of this seat", desk.details.currency, ticket.price)
    others = night.event.held.keys() - {ticket.holder}
    company = person_choice(
        "Wants to sit with",
        (
            person
            for person in desk.people.values()
            if person.id in others or person.id == ticket.sits_with
        ),
        ticket.sits_with,
        "Whoever bought it",
    )

    def follow_type() -> None:
        if chosen := types.get(kind.value()):
            price.set_cents(chosen.price // chosen.seats)

    def change() -> None:
        values = kind.value(), price.cents(), company.value()
        desk.attempt(tickets.change_ticket, night.id, line.index, *values)

    kind.activated.connect(follow_type)
    form.add_named(kind, price, company)
    form.run("Done", change, kind)
