"""These services take the money for tickets, and say what a refund would give back, and to whom."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bunco_desk.domain import door
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import clean_label
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.payments import with_payer
from bunco_desk.domain.bookkeeping.refunding import money_in, real_money
from bunco_desk.domain.bookkeeping.settling import Charge, Part
from bunco_desk.domain.fundraiser import fundraising, tickets
from bunco_desk.domain.model.ledger import METHODS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping.books import bounces_owed, settlement_of, standing_at
from bunco_desk.services.club import members
from bunco_desk.services.editing import revise_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.night_store import load_night


def bounces_behind(charge: Charge, bounces: dict[int | None, Charge]) -> list[Charge]:
    """Return what payers still owe for lines of this charge that bounced."""
    owed = (bounces.get(part.entry.id) for part in charge.parts)
    return [bounce for bounce in owed if bounce and bounce.left]


def pay_tickets(
    club: ClubFile,
    night_id: int,
    indexes: Sequence[int],
    method: str,
    reference: str = "",
    payer: PersonId | None = None,
) -> Night:
    """Record payment of what is left to pay of each ticket, or has bounced. Nobody is checked in.

    With a `payer` it is one payment. So it is with a `reference`, by the first ticket's buyer if
    there are several. Otherwise each person pays what that person owes.
    """
    if method not in METHODS:
        raise Refusal(f"“{method}” is not a way of paying.")

    def edit(night: Night) -> Night:
        chosen = [tickets.valid_ticket(night, index) for index in dict.fromkeys(indexes)]
        lines = _lines_owed(club, night, [ticket.holder for ticket in chosen], method)
        who = payer
        if who is None and reference.strip() and len({line.person for line in lines}) > 1:
            who = chosen[0].buyer or chosen[0].holder
        for line in lines:
            line = replace(line, reference=clean_label(reference, "A reference"))
            night = door.with_payment(night, _paid_by(club, line, who) if who else line)
        return night

    return revise_night(club, night_id, f"{count(len(indexes), 'ticket')} paid", edit, acts.TICKETS)


def _lines_owed(club: ClubFile, night: Night, holders: list[PersonId], method: str) -> list[Entry]:
    accounts, bounces, today = standing_at(club, night), bounces_owed(club), date.today()
    lines = []
    for holder in holders:
        charge = accounts.charge(holder)
        lines.append(tickets.payment_for(holder, charge.left, today, method))
        for bounce in bounces_behind(charge, bounces):
            line = tickets.payment_for(bounce.entry.person or 0, bounce.left, today, method)
            lines.append(replace(line, kind="on_account", charge=bounce.entry.id))
    return [line for line in lines if line.amount]


def _paid_by(club: ClubFile, line: Entry, payer: PersonId) -> Entry:
    line = with_payer(line, payer)
    is_named = line.kind == "payment" and line.payer is not None
    return replace(line, party=members.person_of(club, payer).name) if is_named else line


def credit_of(club: ClubFile, person: PersonId) -> Cents:
    """Return what the club holds for a person, which a sale can offer to use."""
    return max(0, -settlement_of(club, person).owed)


def with_buyers_credit(night: Night, buyer: PersonId, shares: dict[PersonId, Cents]) -> Night:
    """Pay so much of each guest's ticket from the buyer's credit, which stays the buyer's money."""
    for guest, amount in shares.items():
        if guest != buyer and amount:  # the buyer's own ticket takes credit by itself
            claim = Entry("credit_out", night.date, amount, buyer, "Credit spent on a guest")
            night = night.with_entries(
                claim, replace(claim, kind="credit_in", person=guest, payer=buyer)
            )
    return night


def money_to_return(club: ClubFile, night: Night, index: int) -> list[Part]:
    """Return the money that was paid for a ticket, by whatever path, and has not bounced.

    Each part's `entry.paid_by` is who would get it back.
    """
    holder = tickets.valid_ticket(night, index).holder
    with club.reading():
        charge = standing_at(club, night).charge(holder)
        return real_money(money_in(charge), bounces_owed(club))


def refundable(club: ClubFile, night: Night, index: int) -> Cents:
    """Return how much money was paid for a ticket, which a refund would give back."""
    return sum(part.amount for part in money_to_return(club, night, index))


def refund_ticket(club: ClubFile, night_id: int, index: int, method: str = "cash") -> Night:
    """Withdraw a ticket, and give all the money that was paid for it back to whoever paid it."""

    def edit(night: Night) -> Night:
        holder = tickets.valid_ticket(night, index).holder
        paid = money_to_return(club, night, index)
        return fundraising.refunded(night, holder, method, date.today(), paid=paid)

    holder = tickets.valid_ticket(load_night(club, night_id), index).holder
    label = f"Refund {members.person_of(club, holder).name}"
    return revise_night(club, night_id, label, edit, acts.TICKETS)
