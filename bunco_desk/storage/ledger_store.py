"""This store keeps the ledger. Every write goes through `rewrite`, which guards movements."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from datetime import date
from operator import attrgetter, itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, select, update

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import as_transfer
from bunco_desk.domain.bookkeeping.acts import Act
from bunco_desk.domain.model.ledger import KINDS, MOVING, Entry
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.connection import run
from bunco_desk.storage.rows import Row, add, fetch, sync
from bunco_desk.storage.schema import ledger

_FIELDS = [field.name for field in fields(Entry)]
_IN_ORDER = [f"{name}_id" if name in ("person", "night", "season") else name for name in _FIELDS]
_values = attrgetter(*_FIELDS)
_cells = itemgetter(*_IN_ORDER)
_BY_NIGHT = ("balances", "histories", "cash")


_RARER = tuple(key for key, kind in KINDS.items() if kind.debt and key not in ("pay_in", "payment"))

# What can bear on someone's debts, apart from one night. It leaves out each night on which the
# person paid just the pay-in and was handed no more than was won, which is nearly all of them.
_UNSETTLED = f"""
SELECT {", ".join(_IN_ORDER)} FROM ledger
WHERE void IS NULL AND person_id IS NOT NULL AND (night_id IS NULL OR (night_id, person_id) IN (
    SELECT night_id, person_id FROM ledger WHERE void IS NULL AND night_id != ? GROUP BY 1, 2
    HAVING sum(CASE kind WHEN 'pay_in' THEN amount WHEN 'payment' THEN -amount ELSE 0 END)
        OR sum(CASE kind WHEN 'prize_paid' THEN amount WHEN 'award' THEN -amount ELSE 0 END) > 0
        OR sum(kind IN {_RARER})
)) ORDER BY id
"""
_CARRIES = tuple(key for key, kind in KINDS.items() if "carried" in (kind.debit, kind.credit))
_SUMMED = f"""
WITH apart AS (
    SELECT id FROM nights WHERE kind = 'fundraiser' OR NOT finished
    UNION SELECT night_id FROM ledger
    WHERE void IS NULL AND night_id IS NOT NULL AND kind IN ('award', 'prize_paid', 'prize_owed')
    GROUP BY night_id, person_id
    HAVING sum(CASE kind WHEN 'prize_paid' THEN -amount ELSE amount END)
)
SELECT kind, sum(amount), person_id, '', NULL, NULL FROM ledger
WHERE void IS NULL AND kind NOT IN {_CARRIES} AND (night_id IS NULL OR night_id NOT IN apart)
GROUP BY kind, person_id
UNION ALL SELECT kind, sum(amount), person_id, CASE WHEN kind IN {_CARRIES} THEN what ELSE '' END,
    night_id, from_night
FROM ledger WHERE void IS NULL AND (kind IN {_CARRIES} OR night_id IN apart) GROUP BY 1, 3, 4, 5, 6
"""


def read_entries(connection: Connection, *where: ColumnElement[bool]) -> tuple[Entry, ...]:
    """Return the entries that meet these conditions, without the voids."""
    return _read(connection, ledger.c.void.is_(None), *where)


def read_voids(connection: Connection, *where: ColumnElement[bool]) -> tuple[Entry, ...]:
    return _read(connection, ledger.c.void.is_not(None), *where)


def _read(connection: Connection, *where: ColumnElement[bool]) -> tuple[Entry, ...]:
    query = select(*(ledger.c[name] for name in _IN_ORDER)).where(*where).order_by(ledger.c.id)
    return tuple(_entry(*row) for row in connection.execute(query))


def entries_of_night(connection: Connection, night: int) -> tuple[Entry, ...]:
    rows = fetch(connection, ledger, "id", night_id=night)
    return tuple(_entry(*_cells(row)) for row in rows if row["void"] is None)


def summed_entries(connection: Connection) -> list[Entry]:
    """Return far fewer entries that give the same `books`.

    A finished club night whose prizes are all settled needs none of its own.
    """
    return [
        Entry(kind, date.min, amount, person, what, night=night, from_night=from_night)
        for kind, amount, person, what, night, from_night in run(connection, _SUMMED)
    ]


def latest_movements(connection: Connection, most: int) -> list[Entry]:
    is_live = ledger.c.void.is_(None), ledger.c.kind.in_(MOVING)
    latest = select(ledger.c.id).where(*is_live).order_by(ledger.c.id.desc()).limit(most)
    return list(_read(connection, ledger.c.id.in_(latest)))


def unsettled_entries(connection: Connection, apart_from: int) -> list[Entry]:
    """Return the entries that can bear on anyone's debts, apart from one night's."""
    rows = run(connection, _UNSETTLED, (apart_from,))
    return [_entry(kind, date.fromisoformat(day), *rest) for kind, day, *rest in rows]


def remembered_apart(club: ClubFile, what: str) -> dict[int, Any]:
    """Return a cache that holds, for each night, a fact about the rest of the ledger.

    A night's fact is kept until an entry outside that night changes.
    """
    assert what in _BY_NIGHT
    return club.remembered(what, lambda _: {})


def remembered_balances(club: ClubFile) -> dict[int, Mapping[PersonId, Cents]]:
    """Return the cache of what people owe apart from each night."""
    return remembered_apart(club, "balances")


def forget_balances(club: ClubFile, changed_night: int | None = None) -> None:
    """Forget the cached facts, except the `changed_night`'s, which leave that night out."""
    for what in filter(club.remembers, _BY_NIGHT):
        kept = remembered_apart(club, what).items()
        club.remember(what, {night: fact for night, fact in kept if night == changed_night})


def write_entries(
    club: ClubFile,
    old: Sequence[Entry],
    new: Iterable[Entry],
    night: int | None,
    act: Act = acts.BY_HAND,
) -> tuple[Entry, ...]:
    """Turn a night's `old` into `new`, and give them back as stored."""
    return rewrite(
        club, old, (e if e.night == night else replace(e, night=night) for e in new), act
    )


def rewrite(
    club: ClubFile, old: Sequence[Entry], new: Iterable[Entry], act: Act
) -> tuple[Entry, ...]:
    """Turn `old` into `new`, and give them back as stored. An entry without an id is added.

    Only what `act` allows may touch a movement, and one that is altered or removed stays as a void.
    """
    before = {entry.id: entry for entry in old}
    stored = []
    for entry in map(as_transfer, new):
        was = before.pop(entry.id, None) if entry.id else None
        stored.append(entry if entry is was or entry == was else _write(club, was, entry, act))
    for was in before.values():
        _remove(club, was, act)
    return tuple(sorted(stored, key=lambda entry: entry.id or 0))


def _write(club: ClubFile, old: Entry | None, new: Entry, act: Act) -> Entry:
    _note(club, old, new, act)
    if old is None:
        return replace(new, id=add(club.connection, ledger, _row(replace(new, id=None))))
    if acts.leaves_void(act, old, new):
        add(
            club.connection,
            ledger,
            _row(replace(old, id=None, void=date.today(), replaced_by=old.id)),
        )
    sync(club.connection, ledger, [_row(old)], [_row(new)])
    return new


def _remove(club: ClubFile, old: Entry, act: Act) -> None:
    _note(club, old, None, act)
    void = [_row(replace(old, void=date.today()))] if acts.leaves_void(act, old, None) else []
    sync(club.connection, ledger, [_row(old)], void)


def _note(club: ClubFile, old: Entry | None, new: Entry | None, act: Act) -> None:
    """Check that the act allows this write, note it for the vets, and drop stale caches."""
    acts.check(act, old, new)
    if old is None or new is None or acts.differ(old, new, act):
        club.entries_written.append((old, new))
    for night in {entry.night for entry in (old, new) if entry}:
        forget_balances(club, night)
        club.forget(("night", night))


def detach_voids(club: ClubFile, night: int) -> None:
    """Keep the voids of a night that is being deleted, which they then name in `from_night`."""
    voids = update(ledger).where(ledger.c.night_id == night, ledger.c.void.is_not(None))
    club.connection.execute(voids.values(night_id=None, from_night=night))


def _entry(*cells: Any) -> Entry:
    return as_transfer(Entry(*cells))


def _row(entry: Entry) -> Row:
    return dict(zip(_IN_ORDER, _values(entry), strict=True))
