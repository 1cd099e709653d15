"""Ledger entries in the club file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter

from sqlalchemy import ColumnElement, Connection, select

from bunco_desk.domain.ledger import Entry
from bunco_desk.domain.money import Cents
from bunco_desk.domain.people import PersonId
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.rows import Row, add, fetch, sync
from bunco_desk.storage.schema import ledger

_IN_ORDER = (
    *("kind", "date", "amount", "person_id", "what", "method"),
    *("night_id", "from_night", "season_id", "id"),
)


def read_entries(connection: Connection, *where: ColumnElement[bool]) -> tuple[Entry, ...]:
    query = select(*(ledger.c[name] for name in _IN_ORDER)).where(*where).order_by(ledger.c.id)
    return tuple(Entry(*row) for row in connection.execute(query))


def entries_of_night(connection: Connection, night: int) -> tuple[Entry, ...]:
    cells = itemgetter(*_IN_ORDER)
    return tuple(Entry(*cells(row)) for row in fetch(connection, ledger, "id", night_id=night))


def remembered_balances(club: ClubFile) -> dict[int, Mapping[PersonId, Cents]]:
    """By night, what people owe apart from it. Kept until an entry outside that night changes."""
    return club.remembered("balances", lambda _: {})


def forget_balances(club: ClubFile, changed_night: int | None = None) -> None:
    kept = remembered_balances(club).items()
    club.remember("balances", {night: owed for night, owed in kept if night == changed_night})


def write_entries(
    club: ClubFile, old: Sequence[Entry], new: Iterable[Entry], night: int | None
) -> tuple[Entry, ...]:
    """Turn `old` into `new`, and give them back as stored. An entry without an id is added."""
    connection = club.connection
    forget_balances(club, night)
    entries = [entry if entry.night == night else replace(entry, night=night) for entry in new]
    sync(connection, ledger, map(_row, old), (_row(entry) for entry in entries if entry.id))
    stored = (e if e.id else replace(e, id=add(connection, ledger, _row(e))) for e in entries)
    return tuple(sorted(stored, key=lambda entry: entry.id or 0))


def _row(entry: Entry) -> Row:
    return {
        "id": entry.id,
        "kind": entry.kind,
        "date": entry.date,
        "amount": entry.amount,
        "person_id": entry.person,
        "what": entry.what,
        "method": entry.method,
        "night_id": entry.night,
        "from_night": entry.from_night,
        "season_id": entry.season,
    }
