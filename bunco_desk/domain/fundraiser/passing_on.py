"""A ticket that is passed on takes along what is paid of it. That money stays its payer's."""

from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person
from bunco_desk.domain.bookkeeping.following import for_new_holder
from bunco_desk.domain.bookkeeping.settling import Charge, settle_named
from bunco_desk.domain.fundraiser.tickets import valid_ticket, with_record
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night, Player
from bunco_desk.domain.model.walk_ups import without_door_ticket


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
    if to.id != giver.id:  # someone who was taken for a walk-up had this ticket all along
        night = without_door_ticket(night, to.id)
        index = night.event.tickets.index(ticket)
    night = _with_new_holder(night, giver, to)
    own = [entry for entry in night.ledger if entry.person == giver.id]
    if charge is None:
        charge = next(c for c in settle_named(own).charges if c.entry.kind == "pay_in")
    # Credit that the first holder chose to spend on it goes along. That of someone who was only
    # passed it does not, so that passing it back leaves everyone as before.
    if charge.entry.id and not ticket.was_passed:
        from_credit += max(0, charge.paid - charge.named)

    ledger = []
    for entry in night.ledger:
        if (entry.kind, entry.person) == ("pay_in", giver.id):
            ledger.append(replace(entry, person=to.id))
        elif entry.person == giver.id and _is_for(entry, charge.entry):
            ledger.append(_for_new_holder(entry, giver, to))
        elif (entry.kind, entry.person) != ("pay_in", to.id):
            ledger.append(entry)
    if from_credit:
        claim = Entry("credit_out", night.date, from_credit, giver.id)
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
        raise Refusal(f"{giver.name} is checked in with this ticket. Undo the check-in first.")
    new = night.find_player(to.id) or Player(to.id, absent=True, couple_with=to.couple_with)
    keeps_own_table = not new.absent and new.table is not None
    new = replace(new, ticket=old.ticket, table=new.table if keeps_own_table else old.table)
    players = (new if p is old else p for p in night.players if p.person != to.id)
    return replace(night, players=tuple(players))


def _is_for(line: Entry, pay_in: Entry) -> bool:
    """Return whether this is money for the pay-in. The store moves any that is not the night's."""
    return line.kind in ("payment", "credit_in") and line.charge == pay_in.id


def _for_new_holder(line: Entry, giver: Person, to: Person) -> Entry:
    """A payment also gets its payer's name, for the ledger."""
    moved = for_new_holder(line, to.id)
    is_named = line.kind == "payment" and moved.payer is not None
    return replace(moved, party=line.party or giver.name) if is_named else moved
