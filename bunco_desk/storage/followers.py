"""After a write, this finds what follows a changed charge, and brings it into step.

The rules are in `domain/bookkeeping/following.py`. Only a person who has a forgiven debt, or a line
that someone else paid, has anything to follow, so a tick at a club night costs one query.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from sqlalchemy import Connection

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping import following
from bunco_desk.domain.bookkeeping.settling import settle
from bunco_desk.domain.model.ledger import KINDS, Entry
from bunco_desk.storage.connection import run
from bunco_desk.storage.ledger_rows import entry_with_id, read_entries
from bunco_desk.storage.schema import ledger

Written: TypeAlias = Sequence[tuple[Entry | None, Entry | None]]
Turn: TypeAlias = Callable[[Sequence[Entry], Iterable[Entry]], object]
Split: TypeAlias = Callable[[Entry, Sequence[Entry]], object]

_FORGIVEN = "SELECT person_id FROM ledger WHERE kind = 'forgiven' AND void IS NULL"
_PAID_FOR = "SELECT 1 FROM ledger WHERE payer_id IS NOT NULL AND person_id = ? LIMIT 1"
_OPEN_NIGHTS = "SELECT id FROM nights WHERE NOT (finished OR cancelled)"


def follow(connection: Connection, written: Written, turn: Turn, split: Split) -> None:
    """Bring returns and forgiveness into step with what was `written`, by `turn` and `split`."""
    touched = [entry for pair in written for entry in pair if entry]
    people = {entry.person for entry in touched if entry.person}
    if lines := _lines_of_others(connection, written, touched):
        people |= _return_what_is_not_needed(connection, lines, turn)
    forgiven = people & {person for (person,) in run(connection, _FORGIVEN)}
    if not forgiven:
        return
    open_nights = {night for (night,) in run(connection, _OPEN_NIGHTS)}
    for person in forgiven:
        _name_what_is_forgiven(connection, person, written, open_nights, split)
    for old, new in written:
        if old and new and old.kind == "pay_in" and old.person != new.person:  # a ticket passed on
            going = read_entries(connection, ledger.c.kind == "forgiven", ledger.c.charge == old.id)
            turn(going, [replace(entry, person=new.person) for entry in going])
            forgiven.add(new.person or 0)
    for person in forgiven:
        entries = _entries_of(connection, person)
        was = [entry for entry in entries if entry.kind == "forgiven"]
        turn(was, following.still_forgiven(entries, open_nights))


def _entries_of(connection: Connection, person: PersonId | None) -> tuple[Entry, ...]:
    return read_entries(connection, ledger.c.person_id == person)


def _lines_of_others(
    connection: Connection, written: Written, touched: Sequence[Entry]
) -> dict[int | None, Entry]:
    """Return, by id, the lines paid for another that these writes can bear on, even void ones."""
    lines = {entry.id: entry for entry in touched if entry.is_anothers_money and entry.charge}
    charges = {entry.charge for entry in lines.values()}
    for entry in touched:
        if entry.reverses and (bounced := entry_with_id(connection, entry.reverses)):
            charges.add(bounced.charge if bounced.is_anothers_money else None)
        if entry.kind == "refund" and run(connection, _PAID_FOR, [entry.person]):
            charges.add(entry.charge)
    for old, _ in written:
        if old and KINDS[old.kind].debt > 0 and run(connection, _PAID_FOR, [old.person]):
            charges.add(old.id)
    if charges := {charge for charge in charges if charge}:
        naming = read_entries(connection, ledger.c.payer_id.is_not(None))
        lines |= {e.id: e for e in naming if e.charge in charges and e.is_anothers_money}
    return lines


def _return_what_is_not_needed(
    connection: Connection, lines: dict[int | None, Entry], turn: Turn
) -> set[PersonId]:
    """Write the returns that these lines call for, and give the people whom that touches."""
    holders = {line.person for line in lines.values()}
    holders |= {e.person for e in read_entries(connection, ledger.c.id.in_(lines))}
    entries: dict[PersonId | None, list[Entry]] = {}
    for entry in read_entries(connection, ledger.c.person_id.in_(holders)):
        entries.setdefault(entry.person, []).append(entry)
    bounces = {e.reverses: e for e in read_entries(connection, ledger.c.reverses.in_(lines))}
    due = []
    for own in entries.values():
        live = [e for e in own if e.id in lines and e.is_anothers_money and e.charge]
        due += following.returns_due(own, live, bounces) if live else []
    stored = read_entries(connection, ledger.c.follows.in_(lines))
    wanted = Counter(due)
    kept = []
    for entry in stored:
        if wanted[as_new := replace(entry, id=None)]:
            wanted[as_new] -= 1
            kept.append(entry)
    turn(stored, [*kept, *wanted.elements()])
    return {entry.person for entry in (*stored, *due) if entry.person}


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
    settlement = settle(before.values(), open_nights)
    just_written = {new.id for _, new in written if new}
    for entry in unnamed:
        pieces = following.split_by_charge(entry, settlement)
        is_due = has_charge_changed or (entry.id in just_written and len(pieces) == 1)
        if is_due and pieces != [entry]:
            split(entry, pieces)
