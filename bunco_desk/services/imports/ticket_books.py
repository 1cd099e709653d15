"""This module says what the books already have of a ticket list's money.

A list gives running totals. What was booked once counts toward them for good, even if it has since
bounced, gone back or been deleted, so that no later download books it again.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.refunding import money_in, real_money
from bunco_desk.domain.bookkeeping.settling import Part
from bunco_desk.domain.fundraiser.tickets import TICKET
from bunco_desk.domain.model.event import TicketRecord
from bunco_desk.domain.model.ledger import TICKS, Entry, by_person
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping.books import bounces_owed, settlement_of, standing_at
from bunco_desk.services.bookkeeping.ledger import night_voids
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.schema import ledger


class TicketBooks:
    """This answers for one night's tickets, as they stand when it is made."""

    def __init__(self, club: ClubFile, night: Night) -> None:
        self._club, self._night = club, night
        self._withdrawn = night.event.withdrawn
        self._pay_ins = {e.person: e.id for e in night.ledger if e.kind == "pay_in"}
        self._prices, self._refunded = night.pay_ins, by_person(night.ledger, "refund")
        with club.reading() as connection:
            self._balances = standing_at(club, night)
            self._bounces = bounces_owed(club)
            self.voids = night_voids(club, night.id)
            naming = read_entries(connection, ledger.c.charge.in_(list(self._pay_ins.values())))
        elsewhere = (e for e in naming if e.kind in TICKS and e.night != night.id)
        here = (e for e in night.ledger if e.kind == "payment")
        self._lines = self._by_holder((*here, *elsewhere))
        self._struck = self._by_holder(
            e for e in self.voids if (e.kind, e.what) == ("payment", TICKET)
        )

    def _by_holder(self, lines: Iterable[Entry]) -> dict[PersonId | None, list[Entry]]:
        """Sort lines under whoever has their charge now, or else under their own person."""
        holders = {charge: person for person, charge in self._pay_ins.items()}
        by_holder: defaultdict[PersonId | None, list[Entry]] = defaultdict(list)
        for line in lines:
            by_holder[holders.get(line.charge, line.person)].append(line)
        return by_holder

    def _money_in(self, holder: PersonId) -> list[Part]:
        charge = self._balances.settlement(holder).of_night(self._night.id)
        return money_in(charge) if charge else []

    def refundable(self, holder: PersonId) -> list[Part]:
        """Return the money that the club still has for a holder's ticket."""
        return real_money(self._money_in(holder), self._bounces)

    def paid(self, holder: PersonId) -> Cents:
        return sum(part.amount for part in self.refundable(holder))

    def booked(self, ticket: TicketRecord) -> Cents:
        """Return how much of a list's total for this ticket must not be booked again."""
        if not ticket.is_valid:
            return max(ticket.price, _ever(self._for_withdrawn(ticket)))
        in_the_ledger = self._in_the_ledger(ticket.holder)
        struck = self._for_present_charge(self._struck, ticket.holder)
        if not struck:
            return in_the_ledger
        # A list's other instalments add to a deleted one. A line entered by hand may replace it.
        lines = self._for_present_charge(self._lines, ticket.holder)
        instalments = _ever([*struck, *(line for line in lines if line.what == TICKET)])
        return max(in_the_ledger, _ever(struck), min(ticket.price, instalments))

    def _for_withdrawn(self, ticket: TicketRecord) -> list[Entry]:
        lines = self._lines.get(ticket.holder, [])
        if ticket.holder in self._withdrawn:
            return lines
        new_charge = self._pay_ins.get(ticket.holder)
        return [line for line in lines if line.charge != new_charge]

    def ever_paid(self, withdrawn: TicketRecord) -> Cents:
        """Return all that was recorded for a void or refunded ticket, even if it was struck out."""
        return _ever([*self._for_withdrawn(withdrawn), *self._struck.get(withdrawn.holder, ())])

    def is_kept_as_credit(self, ticket: TicketRecord) -> bool:
        """Return whether a payer has credit from this ticket, once void, cancelled or cheaper."""
        if ticket.is_valid:
            lines = self._for_present_charge(self._lines, ticket.holder)
            needed = self._prices.get(ticket.holder, 0)
        else:
            lines, needed = self._for_withdrawn(ticket), 0
        lines = [line for line in lines if line.id not in self._bounces]
        if _ever(lines) <= needed + self._refunded.get(ticket.holder, 0):
            return False
        return any(settlement_of(self._club, line.paid_by or 0).owed < 0 for line in lines)

    def was_made_good(self, holder: PersonId, method: str) -> bool:
        """Return whether a payment by this method bounced, and the ticket was paid another way."""
        lines = self._for_present_charge(self._lines, holder)
        has_bounced = any(line.id in self._bounces and line.method == method for line in lines)
        methods = {part.entry.method for part in self.refundable(holder)}
        return has_bounced and bool(methods) and method not in methods

    def struck_out(self, ticket: TicketRecord) -> Cents:
        """Return how much of what is `booked` the secretary has deleted or corrected away."""
        return self.booked(ticket) - self._in_the_ledger(ticket.holder) if ticket.is_valid else 0

    def _in_the_ledger(self, holder: PersonId) -> Cents:
        paid = sum(part.amount for part in self._money_in(holder))
        return max(paid, _ever(self._for_present_charge(self._lines, holder)))

    def _for_present_charge(
        self, lines: dict[PersonId | None, list[Entry]], holder: PersonId
    ) -> list[Entry]:
        charge = self._pay_ins.get(holder)
        return [line for line in lines.get(holder, ()) if line.charge in (None, charge)]

    def booked_without_a_ticket(self, person: PersonId) -> Cents:
        """Return what someone who has had no ticket has paid for the night, as at its door."""
        if person in self._withdrawn or person in self._night.event.held:
            return 0
        lines = self._lines.get(person, ())
        if not lines and person not in self._pay_ins:
            return 0
        return max(self._balances.of(person).received, _ever(lines))


def _ever(lines: Sequence[Entry]) -> Cents:
    """Add up lines. One that has several versions counts once, at its largest."""
    largest: Counter[int | None] = Counter()
    for line in lines:
        number = line.replaced_by or line.id
        largest[number] = max(largest[number], line.amount)
    return largest.total()
