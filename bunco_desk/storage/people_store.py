"""This store keeps the club's people, and the other spellings of their names."""

from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from operator import itemgetter
from typing import Any

from sqlalchemy import Column, Connection, Table, delete, insert, select, update

from bunco_desk.domain.basics.names import name_key, search_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.storage import schema
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.rows import add, fetch

_spellings = schema.spellings


def load_people(club: ClubFile) -> Mapping[PersonId, Person]:
    """Return everyone by id, in order of name."""
    return club.remembered("people", _read)


def _read(connection: Connection) -> dict[PersonId, Person]:
    cells = itemgetter(*(field.name for field in fields(Person)))
    people = (Person(*cells(row)) for row in fetch(connection, schema.people))
    return {person.id: person for person in sorted(people, key=lambda p: search_key(p.name))}


def find_person(club: ClubFile, name: str) -> PersonId | None:
    query = select(schema.people.c.id).where(schema.people.c.name_key == name_key(name))
    with club.reading() as connection:
        person: PersonId | None = connection.scalar(query)
    return person


def save_person(club: ClubFile, person: Person) -> Person:
    """Save a person, and return the stored record. An id of 0 adds a new one."""
    club.forget("people")
    row = asdict(person) | {"name_key": name_key(person.name)}
    del row["id"]
    club.connection.execute(delete(_spellings).where(_spellings.c.name_key == row["name_key"]))
    if not person.id:
        return replace(person, id=add(club.connection, schema.people, row))
    club.connection.execute(update(schema.people).where(schema.people.c.id == person.id), row)
    return person


def find_spelling(club: ClubFile, name: str) -> PersonId | None:
    query = select(_spellings.c.person_id).where(_spellings.c.name_key == name_key(name))
    with club.reading() as connection:
        person: PersonId | None = connection.scalar(query)
    return person


def remember_spelling(club: ClubFile, name: str, person: PersonId) -> None:
    if find_spelling(club, name) is None:
        club.connection.execute(
            insert(_spellings), {"name_key": name_key(name), "person_id": person}
        )


def forget_spelling(club: ClubFile, name: str, person: PersonId) -> None:
    is_theirs = (_spellings.c.name_key == name_key(name)) & (_spellings.c.person_id == person)
    club.connection.execute(delete(_spellings).where(is_theirs))


def _naming(*tables: Table) -> list[Column[Any]]:
    """Return the columns of these tables that hold a person."""
    return [key.parent for t in tables for key in t.foreign_keys if key.references(schema.people)]


def nights_naming(club: ClubFile, person: PersonId) -> set[int]:
    """Return the ids of the nights that name this person in any way."""
    night_ids: set[int | None] = set()
    with club.reading() as connection:
        for column in _naming(
            schema.nights,
            schema.players,
            schema.prize_people,
            schema.replies,
            schema.ledger,
            schema.tickets,
            schema.draws,
        ):
            night = column.table.c["id" if column.table is schema.nights else "night_id"]
            night_ids.update(connection.scalars(select(night).where(column == person)))
    return set(filter(None, night_ids))


def is_on_record(club: ClubFile, person: PersonId) -> bool:
    """Return whether any night or ledger entry names this person."""
    in_ledger = select(schema.ledger.c.id).where(schema.ledger.c.person_id == person).limit(1)
    with club.reading() as connection:
        return bool(connection.scalar(in_ledger) or nights_naming(club, person))


def move_records(club: ClubFile, old: PersonId, new: PersonId) -> None:
    """Give the `new` person all that the `old` one has outside any night, and the voids."""
    from bunco_desk.storage.ledger_store import forget_balances

    forget_balances(club)
    for column in _naming(
        _spellings, schema.payer_names, schema.ledger, schema.season_roles, schema.season_picks
    ):
        # Where a season has a row for each of them, the old one's is left, to be deleted.
        moved = update(column.table).prefix_with("OR IGNORE").where(column == old)
        club.connection.execute(moved.values({column: new}))


def delete_person(club: ClubFile, person: PersonId) -> None:
    club.forget("people")
    club.forget("seasons")
    for column in _naming(_spellings, schema.payer_names, schema.season_roles, schema.season_picks):
        club.connection.execute(delete(column.table).where(column == person))
    club.connection.execute(delete(schema.people).where(schema.people.c.id == person))
