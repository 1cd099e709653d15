"""When a charge changes or goes, what was paid or forgiven of it follows, whatever changed it.

The lines that name a ticket go with it when it is passed on. Forgiveness shrinks with its charge,
so that it never becomes credit. Money that someone paid for another's charge goes back to the payer
as credit, by a pair of claims, once the charge no longer needs it. The ledger's store applies these
rules after every write.
"""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.payments import with_payer
from bunco_desk.domain.bookkeeping.settling import Settlement, charge_id, settle_named
from bunco_desk.domain.model.ledger import KINDS, Entry


def when_forgiven(forgiven: Entry, entries: Collection[Entry]) -> list[Entry]:
    """Return one person's entries without the debts and the credit that came after a forgiving.

    It was not for a debt that the books did not have yet. A later line for an earlier debt stays.
    """
    later = {
        entry.id
        for entry in entries
        if KINDS[entry.kind].debt and (entry.id or 0) > (forgiven.id or 0)
    }
    return [e for e in entries if e.id not in later or (e.charge and e.charge not in later)]


def split_by_charge(forgiven: Entry, settlement: Settlement) -> list[Entry]:
    """Return an entry for each charge that this one forgives. The first keeps its id.

    Whatever it forgives beyond them stays as an entry that names no charge.
    """
    pieces = [
        replace(forgiven, amount=part.amount, charge=charge_id(charge.entry), id=None)
        for charge in settlement.charges
        for part in charge.parts
        if part.entry == forgiven
    ]
    if rest := forgiven.amount - sum(piece.amount for piece in pieces):
        pieces.append(replace(forgiven, amount=rest, id=None))
    return [replace(pieces[0], id=forgiven.id), *pieces[1:]]


def still_forgiven(entries: Sequence[Entry], open_nights: Container[int | None]) -> list[Entry]:
    """Return one person's forgiven debts, less whatever the charges that they name do not need."""
    unneeded = {part.entry.id: part.amount for part in settle_named(entries, open_nights).credits}
    trimmed = (
        replace(entry, amount=entry.amount - unneeded.get(entry.id, 0)) if entry.charge else entry
        for entry in entries
        if entry.kind == "forgiven"
    )
    return [entry for entry in trimmed if entry.amount]


def for_new_holder(line: Entry, holder: PersonId) -> Entry:
    """Point a line at the new holder of its ticket. The money stays its payer's."""
    return with_payer(replace(line, person=holder), line.paid_by)


def passed_along(
    lines: Iterable[Entry], holder: PersonId, givers_debts: Iterable[Entry]
) -> list[Entry]:
    """Return the giver's lines for a ticket as they stand once `holder` has it.

    Forgiveness goes too. But where the giver still owes for the ticket, as after a bounce, it
    forgives those debts first.
    """
    owing = Counter({debt.id: debt.amount for debt in givers_debts})
    passed = []
    for line in lines:
        if line.kind != "forgiven":
            passed.append(for_new_holder(line, holder))
            continue
        pieces, left = [], line.amount
        for debt in owing:
            amount = min(left, owing[debt])
            pieces.append(replace(line, amount=amount, charge=debt, id=None))
            owing[debt] -= amount
            left -= amount
        pieces.append(replace(line, amount=left, person=holder, id=None))
        first, *others = (piece for piece in pieces if piece.amount)
        passed += (replace(first, id=line.id), *others)
    return passed


def owner_of(line: Entry, backers: Mapping[int | None, Entry]) -> PersonId | None:
    """Return whom a line goes back to. `backers` has the debt behind each line with no money."""
    backer = backers.get(line.id)
    return backer.person if backer else line.paid_by


def returns_due(
    entries: Iterable[Entry], lines: Collection[Entry], backers: Mapping[int | None, Entry]
) -> list[Entry]:
    """Return the claims that give back what these `lines` of one person's are not needed for.

    `entries` are all of that person's. A line that holds no money is the first not to be needed,
    and then makes the debt behind it good. A refund that gave a payer more than the payer paid
    comes back the other way.
    """
    by_id = {line.id: line for line in lines}
    named = settle_named(
        replace(entry, date=date.max) if entry.id in backers else entry
        for entry in entries
        if entry.follows not in by_id
    )
    returns = []
    for part in named.credits:
        if line := by_id.get(part.entry.id):
            backer = backers.get(line.id)
            returned = _claim("returned_in", line, part.amount, owner_of(line, backers))
            returns.append(_claim("returned_out", line, part.amount, line.person))
            returns.append(replace(returned, charge=backer.id if backer else None))
    for charge in named.unpaid:
        if refund := by_id.get(charge.entry.id):
            returns.append(_claim("returned_out", refund, charge.left, refund.payer))
            returns.append(_claim("returned_in", refund, charge.left, refund.person))
    return returns


def _claim(kind: str, line: Entry, amount: Cents, person: int | None) -> Entry:
    return Entry(kind, line.date, amount, person, line.what, follows=line.id)
