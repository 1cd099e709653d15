"""People in the club file."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from sqlalchemy import Connection, delete, select, update

from bunco_desk.domain.names import name_key, search_key
from bunco_desk.domain.people import Person, PersonId
from bunco_desk.storage import schema
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.rows import add


def load_people(club: ClubFile) -> Mapping[PersonId, Person]:
    """Everyone, by name."""
    return club.remembered("people", _read)


def _read(connection: Connection) -> dict[PersonId, Person]:
    found = (
        Person(row.id, row.name, row.role, row.email, row.phone, row.couple_with, row.archived)
        for row in connection.execute(select(schema.people))
    )
    return {person.id: person for person in sorted(found, key=lambda p: search_key(p.name))}


def find_person(club: ClubFile, name: str) -> PersonId | None:
    query = select(schema.people.c.id).where(schema.people.c.name_key == name_key(name))
    with club.reading() as connection:
        found: PersonId | None = connection.scalar(query)
    return found


def save_person(club: ClubFile, person: Person) -> Person:
    """An id of 0 adds her."""
    club.forget("people")
    row = asdict(person) | {"name_key": name_key(person.name)}
    del row["id"]
    if not person.id:
        return replace(person, id=add(club.connection, schema.people, row))
    club.connection.execute(update(schema.people).where(schema.people.c.id == person.id), row)
    return person


def is_on_record(club: ClubFile, person: PersonId) -> bool:
    """Whether any night or ledger entry names her."""
    columns = [
        key.parent
        for table in (schema.nights, schema.players, schema.prize_people, schema.ledger)
        for key in table.foreign_keys
        if key.references(schema.people)
    ]
    with club.reading() as connection:
        return any(connection.scalar(select(c).where(c == person).limit(1)) for c in columns)


def delete_person(club: ClubFile, person: PersonId) -> None:
    club.forget("people")
    club.connection.execute(delete(schema.people).where(schema.people.c.id == person))
