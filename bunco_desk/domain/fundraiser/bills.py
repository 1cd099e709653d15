"""A guest's bill gathers all that a fundraiser has charged, so that one payment can settle it."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import MAX_NAME
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.payments import with_payer
from bunco_desk.domain.bookkeeping.settling import Charge
from bunco_desk.domain.door_balances import PlayerBalances
from bunco_desk.domain.fundraiser.supporters import is_gift
from bunco_desk.domain.fundraiser.tickets import TICKET, payment_for
from bunco_desk.domain.fundraiser.wares import price_of, ware_of
from bunco_desk.domain.model.ledger import BACKING, NIGHT_CHARGES, Entry
from bunco_desk.domain.model.night import Night

DONATION = "Donation"
_ORDER = (*NIGHT_CHARGES, *BACKING)


@dataclass(frozen=True, slots=True)
class BillItem:
    """An item is one charge on a bill, with words that name it."""

    words: str
    charge: Charge


@dataclass(frozen=True, slots=True)
class Bill:
    """A bill has a guest's own charges, and then the tickets that the guest bought for others.

    A part payment settles them in that order.
    """

    guest: Person
    items: tuple[BillItem, ...]
    other_debts: Cents = 0  # what the guest owes the club apart from this fundraiser
    credit: Cents = 0  # what the club holds for the guest, and no charge has used
    donations: tuple[Entry, ...] = ()  # given on top; one that bounced is dropped

    @property
    def usable_credit(self) -> Cents:
        """Return how much of the guest's wares the credit could pay."""
        wares = (item.charge for item in self.items if item.charge.entry.kind == "billed")
        return min(self.credit, sum(charge.left for charge in wares))

    @property
    def left(self) -> Cents:
        return sum(item.charge.left for item in self.items)


@dataclass(frozen=True, slots=True)
class Tender:
    """A tender is money that is handed over in one way, such as one check."""

    amount: Cents
    method: str = "cash"
    reference: str = ""


class Bills:
    """This works out the bills of one fundraiser as it stands.

    `bounced_for` has, by its id, each bounce of a line that paid one of the night's charges, with
    the person who had been charged. `bounce_payers` are those who owe for such bounces, and
    `fees` are the ids of the charges that pass the bank's fees for them on.
    """

    def __init__(
        self,
        night: Night,
        balances: PlayerBalances,
        people: Mapping[PersonId, Person],
        bounced_for: Mapping[int | None, PersonId | None],
        bounce_payers: Iterable[PersonId],
        fees: Container[int | None] = (),
    ) -> None:
        self._night = night
        self._balances = balances
        self._people = people
        self._bounced_for = bounced_for
        self._fees = fees
        self._buyers = {
            holder: ticket.buyer
            for holder, ticket in night.event.held.items()
            if ticket.buyer and ticket.buyer != holder
        }
        charged = (e.person for e in night.ledger if e.kind in _ORDER and e.kind != "pay_in")
        self._with_more_than_a_ticket = {*filter(None, charged), *bounce_payers}

    def of(self, guest: PersonId) -> Bill:
        """Return one guest's bill, with what is already paid of it."""
        own, others = self._charges_of(guest)
        party = (holder for holder, buyer in self._buyers.items() if buyer == guest)
        tickets = (c for c in map(self._balances.charge, party) if c.left or self._paid(guest, c))
        items = (BillItem(self.words(c.entry, guest), c) for c in (*own, *tickets))
        settlement = self._balances.settlement(guest)
        credit = sum(part.amount for part in settlement.credits)
        credit += sum(c.paid for c in settlement.charges if c.entry.id is None)  # only supposed
        return Bill(self._people[guest], tuple(items), others, credit, self._donations(guest))

    def _donations(self, guest: PersonId) -> tuple[Entry, ...]:
        ledger = self._night.ledger
        gifts = (entry for entry in ledger if entry.person == guest and is_gift(entry))
        return tuple(gift for gift in gifts if not any(e.reverses == gift.id for e in ledger))

    def still_to_pay(self) -> tuple[dict[PersonId, Cents], Cents]:
        """Return what is left of the bill of each guest who has yet to check out, and the whole.

        Someone who owes only for a ticket that another bought is left to that buyer's bill. The
        whole counts each charge once.
        """
        tickets, own = {}, {}
        for guest in self._with_more_than_a_ticket:
            charges = self._charges_of(guest)[0]
            tickets[guest] = sum(c.left for c in charges if c.entry.kind == "pay_in")
            own[guest] = sum(charge.left for charge in charges)
        for guest, price in self._night.pay_ins.items():
            if price and guest not in own:
                tickets[guest] = own[guest] = self._balances.of(guest).unpaid
        bills = dict(own)
        for holder, buyer in self._buyers.items():
            bills[buyer] = bills.get(buyer, 0) + tickets.get(holder, 0)
        for holder in self._buyers:
            if bills.get(holder) == tickets.get(holder):
                bills.pop(holder, None)
        return {guest: left for guest, left in bills.items() if left}, sum(own.values())

    def words(self, debt: Entry, guest: PersonId) -> str:
        """Name a charge as this guest's bill or receipt does."""
        if debt.kind == "pay_in":
            is_own = debt.person == guest
            return TICKET if is_own else f"Ticket for {self._people[debt.person or 0].name}"
        if debt.kind == "bounced":
            whose = self._people[self._bounced_for.get(debt.id) or guest].name
            return f"Bounced payment for {whose}"
        if debt.kind == "credit_out":
            return "Ticket for someone else"
        return with_quantity(debt)

    def _paid(self, guest: PersonId, charge: Charge) -> bool:
        """Return whether money of this guest's, which has not bounced, paid another's charge."""
        lines = {part.entry.id for part in charge.parts if part.entry.payer == guest}
        return bool(lines) and not any(entry.reverses in lines for entry in self._night.ledger)

    def _charges_of(self, guest: PersonId) -> tuple[list[Charge], Cents]:
        """Return a guest's own charges in the bill's order, and what else the guest owes."""
        own, fees, others = [], [], 0
        for charge in self._balances.settlement(guest).charges:
            debt = charge.entry
            if debt.id is None:  # the door supposes a pay-in for whoever has not come
                continue
            is_tonights = debt.night == self._night.id and debt.kind in _ORDER
            if debt.id in self._fees:
                fees.append(charge)
            elif not (debt.id in self._bounced_for if debt.kind == "bounced" else is_tonights):
                others += charge.left
            elif charge.left if debt.kind in BACKING else debt.amount:
                own.append(charge)
        return sorted(own, key=lambda charge: _ORDER.index(charge.entry.kind)) + fees, others


def with_quantity(entry: Entry) -> str:
    """Return an entry's purpose, with how many there were if that was counted."""
    return f"{entry.what} × {entry.quantity}" if entry.quantity else entry.what


def with_wares(night: Night, guest: PersonId, key: int, number: int) -> Night:
    """Put so many of a ware on a guest's bill, at their best price."""
    ware = ware_of(night, key)
    charge = Entry("billed", night.date, price_of(ware, number), guest, ware.name, item=key)
    return night.with_entries(replace(charge, category=ware.category, quantity=number))


def without_wares(night: Night, charge_id: int) -> Night:
    """Take wares off a bill. Refuse if a payment that has not bounced was made for them."""
    if not any((entry.kind, entry.id) == ("billed", charge_id) for entry in night.ledger):
        raise Refusal("That is no longer on the bill.")
    bounced = {entry.reverses for entry in night.ledger}
    if any(e.charge == charge_id and e.is_movement and e.id not in bounced for e in night.ledger):
        raise Refusal("That has been paid for. Delete the payment first, on Money.")
    return night.without_entries(lambda entry: entry.id == charge_id)


def with_credit_used(night: Night, guest: PersonId, uses_it: bool) -> Night:
    """Say whether a guest's credit may pay for the wares that are now on the bill."""
    ledger = (
        replace(e, uses_any_credit=uses_it) if (e.kind, e.person) == ("billed", guest) else e
        for e in night.ledger
    )
    return replace(night, ledger=tuple(ledger))


def lines_paying(
    bill: Bill, tenders: Sequence[Tender], gift: Entry, day: date
) -> Iterator[list[Entry]]:
    """Yield each tender's lines. They pay the bill's items in order, and then the `gift`."""
    wanted = [*(_line_for(item.charge, bill.guest, day) for item in bill.items), gift]
    for tender in tenders:
        lines, left = [], tender.amount
        for place, line in enumerate(wanted):
            if amount := min(left, line.amount):
                lines.append(
                    replace(line, amount=amount, method=tender.method, reference=tender.reference)
                )
                wanted[place] = replace(line, amount=line.amount - amount)
                left -= amount
        yield lines


def _line_for(charge: Charge, payer: Person, day: date) -> Entry:
    debt = charge.entry
    line = replace(payment_for(debt.person or 0, charge.left, day, "cash"), charge=debt.id)
    if debt.kind == "pay_in":
        line = with_payer(line, payer.id)
        return replace(line, party=payer.name) if line.payer else line
    line = replace(line, kind="on_account")
    if debt.kind in BACKING:
        return replace(line, what=debt.what or TICKET)
    what = with_quantity(debt)[:MAX_NAME].rstrip()
    return replace(line, what=what, item=debt.item, category=debt.category)
