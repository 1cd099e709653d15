"""After a write, this finds what follows a changed charge, and brings it into step.

The rules are in `domain/bookkeeping/following.py`. Only a person who has a forgiven debt, or a line
that someone else paid, has anything to follow, so a tick at a club night costs one query.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from sqlalchemy import Connection

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping import following
from bunco_desk.domain.bookkeeping.settling import backed_line, by_owner, settle
from bunco_desk.domain.model.ledger import BACKING, KINDS, Entry
from bunco_desk.storage.connection import run
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.schema import ledger

Written: TypeAlias = Sequence[tuple[Entry | None, Entry | None]]
Turn: TypeAlias = Callable[[Sequence[Entry], Iterable[Entry]], object]
Split: TypeAlias = Callable[[Entry, Sequence[Entry]], object]

# As two queries, since each has an index and one with an OR would read the whole ledger.
_UNUSUAL = f"""
SELECT kind = 'forgiven', person_id, payer_id FROM ledger
WHERE void IS NULL AND payer_id IS NOT NULL
UNION ALL
SELECT kind = 'forgiven', person_id, payer_id FROM ledger
WHERE void IS NULL AND kind IN {("forgiven", *BACKING)}
"""
_OPEN_NIGHTS = "SELECT id FROM nights WHERE NOT (finished OR cancelled)"


def follow(connection: Connection, written: Written, turn: Turn, split: Split) -> None:
    """Bring lines, returns and forgiveness into step with what was `written`."""
    touched = [entry for pair in written for entry in pair if entry]
    people = {entry.person for entry in touched if entry.person}
    unusual = run(connection, _UNUSUAL)
    forgiven = {person for is_forgiveness, person, _ in unusual if is_forgiveness}
    open_nights = {night for (night,) in run(connection, _OPEN_NIGHTS)} if forgiven else set()
    for person in people & forgiven:
        _name_what_is_forgiven(connection, person, written, open_nights, split)
    was_passed = _go_with_their_tickets(connection, written, turn)
    is_tied = any(entry.payer or entry.kind in BACKING for entry in touched)
    if was_passed or is_tied or any(who in people or payer in people for _, who, payer in unusual):
        family = _tied_to(connection, touched)
        _return_what_is_not_needed(connection, family, {entry.id for entry in touched}, turn)
        people |= {entry.person for entry in family if entry.person}
        forgiven |= {entry.person for entry in family if entry.kind == "forgiven"}
    for person in people & forgiven:
        entries = _entries_of(connection, person)
        was = [entry for entry in entries if entry.kind == "forgiven"]
        turn(was, following.still_forgiven(entries, open_nights))


def _entries_of(connection: Connection, person: PersonId | None) -> tuple[Entry, ...]:
    return read_entries(connection, ledger.c.person_id == person)


def _go_with_their_tickets(connection: Connection, written: Written, turn: Turn) -> bool:
    """Move the lines of each pay-in that changed hands, and return whether there was one."""
    passed = [
        (old, new.person)
        for old, new in written
        if old and new and old.kind == "pay_in" and new.person and old.person != new.person
    ]
    for old, holder in passed:
        family = _tied_to(connection, [old])
        for_it = {entry.id for entry in family if entry.charge == old.id}
        givers = [entry for entry in family if entry.person == old.person]
        lines = [entry for entry in givers if entry.id in for_it]
        debts = [entry for entry in givers if backed_line(entry) in for_it]
        turn(lines, following.passed_along(lines, holder, debts))
    return bool(passed)


def _tied_to(connection: Connection, entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Return the charges of these entries, all their lines, the debts behind those, and so on."""
    c = ledger.c
    ids: set[int | None] = set()
    family: tuple[Entry, ...] = ()
    while more := {n for e in entries for n in (e.id, e.charge, backed_line(e)) if n} - ids:
        ids |= more
        is_backer = c.reverses.in_(ids) | ((c.kind == "credit_out") & (c.id + 1).in_(ids))
        entries = family = read_entries(connection, c.id.in_(ids) | c.charge.in_(ids) | is_backer)
    return family


def _return_what_is_not_needed(
    connection: Connection, family: Sequence[Entry], touched: set[int | None], turn: Turn
) -> None:
    """Write the returns that the family's lines call for, and drop any others of `touched` ids."""
    backers = {backed_line(entry): entry for entry in family if entry.kind in BACKING}
    lines: dict[PersonId | None, list[Entry]] = {}
    for line in family:
        if line.charge and line.person and following.owner_of(line, backers) != line.person:
            lines.setdefault(line.person, []).append(line)
    follows_one = ledger.c.follows.in_(touched | {entry.id for entry in family})
    # One return can make a bounce good, and so free what someone else had paid toward that.
    for _ in range(len(backers) + 1):
        owners = by_owner(read_entries(connection, ledger.c.person_id.in_(lines))) if lines else {}
        wanted = [
            claim
            for person, entries in owners.items()
            for claim in following.returns_due(entries, lines[person], backers)
        ]
        stored = read_entries(connection, follows_one)
        ids = {replace(entry, id=None): entry.id for entry in stored}
        if set(wanted) == ids.keys():
            return
        turn(stored, [replace(claim, id=ids.get(claim)) for claim in wanted])


def _name_what_is_forgiven(
    connection: Connection,
    person: PersonId,
    written: Written,
    open_nights: set[int],
    split: Split,
) -> None:
    """Have a person's forgiven debts name their charges, as those stood before these writes.

    An entry that forgives several is left whole, as it was recorded, until a charge changes.
    """
    entries = _entries_of(connection, person)
    unnamed = [entry for entry in entries if entry.kind == "forgiven" and not entry.charge]
    if not unnamed:
        return
    before = {entry.id: entry for entry in entries}
    has_charge_changed = False
    for old, new in reversed(written):
        if any(entry and entry.kind == "forgiven" for entry in (old, new)):
            continue
        before.pop(new.id if new else None, None)
        if old and old.person == person:
            before[old.id] = old
            has_charge_changed |= KINDS[old.kind].debt > 0 or old.kind == "award"
    just_written = {new.id for _, new in written if new}
    for entry in unnamed:
        settlement = settle(following.when_forgiven(entry, before.values()), open_nights)
        pieces = following.split_by_charge(entry, settlement)
        is_due = has_charge_changed or (entry.id in just_written and len(pieces) == 1)
        if is_due and pieces != [entry]:
            split(entry, pieces)
