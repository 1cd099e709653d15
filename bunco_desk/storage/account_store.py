"""This store keeps the club's accounts and its cash counts."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from datetime import date

from sqlalchemy import Connection, update

from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.connection import run
from bunco_desk.storage.rows import add, fetch, sync
from bunco_desk.storage.schema import accounts, cash_counts


def load_accounts(club: ClubFile) -> Mapping[str, MoneyAccount]:
    """Return the accounts that the secretary has added or changed, by key."""

    def read(connection: Connection) -> dict[str, MoneyAccount]:
        return {row["key"]: MoneyAccount(**row) for row in fetch(connection, accounts)}

    return club.remembered("accounts", read)


def save_account(club: ClubFile, account: MoneyAccount) -> None:
    old = load_accounts(club).get(account.key)
    sync(club.connection, accounts, [asdict(old)] if old else [], [asdict(account)])
    club.forget("accounts")


def load_counts(club: ClubFile) -> list[Count]:
    """Return every cash count, oldest first."""
    with club.reading() as connection:
        rows = [dict(row) for row in fetch(connection, cash_counts, "date, id")]
    return [
        Count(
            night=row.pop("night_id"),
            pieces=tuple((value, number) for value, number in json.loads(row.pop("pieces"))),
            counters=tuple(json.loads(row.pop("counters"))),
            **row,
        )
        for row in rows
    ]


def has_miscount_since(club: ClubFile, day: date) -> bool:
    """Return whether a count on or after this day found a difference. Every tick asks this."""
    query = "SELECT 1 FROM cash_counts WHERE date >= ? AND counted != expected"
    return bool(run(club.connection, query, [day.isoformat()]))


def add_count(club: ClubFile, count: Count) -> Count:
    row = asdict(count) | {
        "pieces": json.dumps(count.pieces),
        "counters": json.dumps(count.counters),
    }
    row["night_id"] = row.pop("night")
    return replace(count, id=add(club.connection, cash_counts, row))


def detach_counts(club: ClubFile, night: int) -> None:
    """Keep the counts of a night that is being deleted, since the box was still counted."""
    club.connection.execute(
        update(cash_counts).where(cash_counts.c.night_id == night).values(night_id=None)
    )
