"""Of statements, only fingerprints, ties to movements, agreements and payers' names are kept."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from datetime import date

from sqlalchemy import delete, insert, select

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.reconciling.statements import Agreement, Outstanding, Seen, Tie
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.schema import (
    agreements,
    ledger,
    payer_names,
    spellings,
    statement_rows,
    statement_ties,
    tickets,
)


def load_seen(club: ClubFile, account: str) -> list[Seen]:
    query = select(statement_rows).where(statement_rows.c.account == account)
    with club.reading() as connection:
        return [
            Seen(r.by_id, r.by_look, r.pending, r.dismissed, r.entry, r.was_recorded)
            for r in connection.execute(query)
        ]


def recorded_from_statements(club: ClubFile) -> set[int]:
    """Return the first line of each movement that the books lacked until a statement showed it."""
    query = select(statement_rows.c.entry).where(statement_rows.c.was_recorded)
    with club.reading() as connection:
        return set(connection.scalars(query))


def add_seen(club: ClubFile, account: str, seen: Seen) -> None:
    club.connection.execute(insert(statement_rows), asdict(seen) | {"account": account})


def forget_seen(club: ClubFile, account: str, seen: Seen) -> None:
    facts = (asdict(seen) | {"account": account}).items()
    first_match = (
        select(statement_rows.c.id)
        .where(*(statement_rows.c[name] == value for name, value in facts))
        .limit(1)
    )
    club.connection.execute(
        delete(statement_rows).where(statement_rows.c.id == first_match.scalar_subquery())
    )


def load_ties(club: ClubFile) -> list[Tie]:
    with club.reading() as connection:
        return [Tie(*row) for row in connection.execute(select(statement_ties))]


def ties_of(club: ClubFile, entries: Iterable[int | None]) -> list[Tie]:
    """Return the ties of the movements with these ids."""
    query = select(statement_ties).where(statement_ties.c.entry.in_(list(entries)))
    with club.reading() as connection:
        return [Tie(*row) for row in connection.execute(query)]


def ties_to_nothing(club: ClubFile) -> list[Tie]:
    """Return the ties whose movement is not in the ledger at all, even as a void."""
    query = select(statement_ties).where(statement_ties.c.entry.not_in(select(ledger.c.id)))
    with club.reading() as connection:
        return [Tie(*row) for row in connection.execute(query)]


def save_tie(club: ClubFile, tie: Tie) -> None:
    columns = statement_ties.c
    club.connection.execute(
        delete(statement_ties).where(columns.entry == tie.entry, columns.account == tie.account)
    )
    club.connection.execute(insert(statement_ties), asdict(tie))
    club.under_way.confirmed.add(tie.entry)


def drop_broken_ties(club: ClubFile, account: str, broken: Iterable[Tie]) -> None:
    columns = statement_ties.c
    ids = [tie.entry for tie in broken if tie.account == account]
    club.connection.execute(
        delete(statement_ties).where(columns.account == account, columns.entry.in_(ids))
    )


def load_agreements(club: ClubFile) -> list[Agreement]:
    """Return every agreement, oldest first."""
    query = select(agreements).order_by(agreements.c.day, agreements.c.id)
    with club.reading() as connection:
        return [
            Agreement(r.account, r.day, r.balance, _outstanding_in(r.outstanding))
            for r in connection.execute(query)
        ]


def _outstanding_in(text: str | None) -> tuple[Outstanding, ...] | None:
    if text is None:
        return None
    items = json.loads(text)
    return tuple(Outstanding(**item | {"day": date.fromisoformat(item["day"])}) for item in items)


def add_agreement(club: ClubFile, agreement: Agreement) -> None:
    """Keep an agreement, unless it repeats the last for its day, outstanding items and all."""
    same_day = (
        a for a in load_agreements(club) if (a.account, a.day) == (agreement.account, agreement.day)
    )
    kept = [(a.balance, a.outstanding) for a in same_day]
    if kept[-1:] != [(agreement.balance, agreement.outstanding)]:
        facts = asdict(agreement)
        if agreement.outstanding is not None:
            facts["outstanding"] = json.dumps(facts["outstanding"], default=date.isoformat)
        club.connection.execute(insert(agreements), facts)


def load_payers(club: ClubFile) -> dict[str, PersonId]:
    """Return whom each remembered name stands for: payers, and spellings of people's own."""
    with club.reading() as connection:
        rows = (
            row for table in (spellings, payer_names) for row in connection.execute(select(table))
        )
        return {row[0]: row.person_id for row in rows}


def load_guests(club: ClubFile) -> dict[PersonId, list[tuple[int, PersonId]]]:
    """Return the night and holder of each valid ticket that a buyer took for someone else."""
    c = tickets.c
    query = select(c.buyer, c.night_id, c.holder).where(c.buyer != c.holder, c.status == "valid")
    guests: dict[PersonId, list[tuple[int, PersonId]]] = {}
    with club.reading() as connection:
        for buyer, night, holder in connection.execute(query):
            guests.setdefault(buyer, []).append((night, holder))
    return guests


def save_payer(club: ClubFile, name: str, person: PersonId) -> None:
    club.connection.execute(delete(payer_names).where(payer_names.c.name == name))
    club.connection.execute(insert(payer_names), {"name": name, "person_id": person})
