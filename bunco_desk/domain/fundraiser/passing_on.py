"""A ticket that is passed on takes along what is paid of it. That money stays its payer's."""

from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person
from bunco_desk.domain.bookkeeping.payments import with_payer
from bunco_desk.domain.bookkeeping.settling import Charge, Part, settle_named
from bunco_desk.domain.fundraiser.tickets import valid_ticket, with_record
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night, Player


def passed(
    night: Night,
    index: int,
    giver: Person,
    to: Person,
    from_credit: Cents = 0,
    charge: Charge | None = None,
) -> Night:
    """Pass a ticket to another person, with its table and what is paid of it.

    `charge` is its price as the club's books settle it. Without that, only the night's own lines
    are seen, and `from_credit` is the part that was not paid at this night.
    """
    ticket = valid_ticket(night, index)
    night = _with_new_holder(night, giver, to)
    own = [entry for entry in night.ledger if entry.person == giver.id]
    if charge is None:
        charge = next(c for c in settle_named(own).charges if c.entry.kind == "pay_in")
    parts = _parts_that_go(charge, ticket.was_passed)
    moving = _lines_that_go(own, charge, parts)
    from_credit += sum(part.amount for part in parts if part.entry.id not in moving)

    ledger = []
    for entry in night.ledger:
        if (entry.kind, entry.person) == ("pay_in", giver.id):
            ledger.append(replace(entry, person=to.id))
        elif entry.person == giver.id and entry.id in moving:
            ledger.append(_for_new_holder(entry, giver, to, charge.entry.id))
        elif (entry.kind, entry.person) != ("pay_in", to.id):
            ledger.append(entry)
    if from_credit:
        claim = Entry("credit_out", night.date, from_credit, giver.id, charge=charge.entry.id)
        ledger += (claim, replace(claim, kind="credit_in", person=to.id, payer=giver.id))
    sits_with = to.id if ticket.sits_with == giver.id else ticket.sits_with
    ticket = replace(ticket, holder=to.id, sits_with=sits_with, was_passed=True)
    return with_record(replace(night, ledger=tuple(ledger)), index, ticket)


def _with_new_holder(night: Night, giver: Person, to: Person) -> Night:
    """Put the new holder in the giver's place on the night's list."""
    old = night.player(giver.id)
    if to.id in night.event.held:
        raise Refusal(f"{to.name} already has a ticket.")
    if not old.absent:
        raise Refusal(f"{giver.name} is checked in with this ticket. Check her out first.")
    new = night.find_player(to.id) or Player(to.id, absent=True, couple_with=to.couple_with)
    keeps_own_table = not new.absent and new.table is not None
    new = replace(new, ticket=old.ticket, table=new.table if keeps_own_table else old.table)
    players = (new if p is old else p for p in night.players if p.person != to.id)
    return replace(night, players=tuple(players))


def _parts_that_go(charge: Charge, was_passed: bool) -> list[Part]:
    """Return what is paid of the ticket.

    Credit that the buyer chose to spend on it goes along. Credit of someone who was only passed it
    does not, so that passing it back leaves everyone as before.
    """
    parts = [part for part in charge.parts if part.entry.kind != "forgiven"]
    if was_passed:
        return [part for part in parts if part.entry.charge == charge.entry.id]
    return parts


def _lines_that_go(own: list[Entry], charge: Charge, parts: list[Part]) -> set[int | None]:
    """Return the ids of the night's lines that can go whole. The rest goes as a pair of claims.

    A check that bounced goes too, so that its payer owes it, and not the new holder.
    """
    lines = [entry for entry in own if entry.kind in ("payment", "credit_in") and entry.id]
    whole = {part.entry.id for part in parts if part.amount == part.entry.amount}
    moving = {line.id for line in lines if line.id in whole}
    moving |= {e.id for e in own if e.is_anothers_money and e.charge == charge.entry.id and e.id}
    bounced = {entry.reverses for entry in own}
    unpaid = charge.left
    for line in lines:
        is_for_it = line.id in bounced and line.charge == charge.entry.id
        if is_for_it and line.id not in moving and line.amount <= unpaid:
            moving.add(line.id)
            unpaid -= line.amount
    return moving


def _for_new_holder(line: Entry, giver: Person, to: Person, charge: int | None) -> Entry:
    """Point a line at the new holder. A payment also has its payer's name, for the ledger."""
    moved = with_payer(replace(line, person=to.id, charge=charge), line.paid_by)
    if line.kind != "payment":
        return moved
    return replace(moved, party=(line.party or giver.name) if moved.payer else "")
