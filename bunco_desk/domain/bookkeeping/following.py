"""When a charge changes or goes, what was paid or forgiven of it follows, whatever changed it.

Forgiveness shrinks with its charge, so that it never becomes credit. Money that someone paid for
another's charge goes back to the payer as credit, by a pair of claims, once the charge no longer
needs it. The ledger's store applies these rules after every write.
"""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import replace

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.settling import Settlement, charge_id, settle_named
from bunco_desk.domain.model.ledger import Entry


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


def returns_due(
    entries: Iterable[Entry], lines: Collection[Entry], bounces: Mapping[int | None, Entry]
) -> list[Entry]:
    """Return the claims that give back what these `lines` of one person's are not needed for.

    `entries` are all of that person's, and `bounces` has the bounce of each line that bounced. A
    refund that gave a payer more than the payer paid comes back the other way.
    """
    line_ids = {line.id for line in lines}
    named = settle_named(entry for entry in entries if entry.follows not in line_ids)
    returns = []
    for part in named.credits:
        line = part.entry
        if line.id in line_ids:
            bounce = bounces.get(line.id)
            # The money of a line that bounced makes its bounce good, whoever was to bear that.
            to = bounce.person if bounce else line.payer
            returns.append(_claim("returned_out", line, part.amount, line.person))
            returned = _claim("returned_in", line, part.amount, to)
            returns.append(replace(returned, charge=bounce.id if bounce else None))
    for charge in named.unpaid:
        refund = charge.entry
        if refund.id in line_ids:
            returns.append(_claim("returned_out", refund, charge.left, refund.payer))
            returns.append(_claim("returned_in", refund, charge.left, refund.person))
    return returns


def _claim(kind: str, line: Entry, amount: Cents, person: int | None) -> Entry:
    return Entry(kind, line.date, amount, person, line.what, follows=line.id)
