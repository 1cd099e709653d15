"""A list can differ from the club about a person. Nothing changes unless that is taken."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.services.club import members
from bunco_desk.services.imports.contents import Listed, details_agree
from bunco_desk.services.imports.identities import has_new_surname
from bunco_desk.storage.club_file import ClubFile


@dataclass(frozen=True, slots=True)
class Difference:
    """A difference is one field of one person, as the club has it and as the list does."""

    person: PersonId
    field: str
    new: str | bool
    words: str


def differences(
    people: Mapping[PersonId, Person],
    listed: Mapping[str, Listed],
    identities: Mapping[str, PersonId | str],
) -> list[Difference]:
    """Return where the list disagrees with the club, of the details that both have."""
    known = ((listed[key], people[who]) for key, who in identities.items() if isinstance(who, int))
    return [found for theirs, person in known for found in _between(theirs, person)]


def _between(listed: Listed, person: Person) -> Iterator[Difference]:
    def differs(field: str, label: str, new: str) -> Difference:
        words = f"{person.name}'s {label} is {new} in this list, and {getattr(person, field)} here."
        return Difference(person.id, field, new, words)

    if has_new_surname(listed, person):
        words = f"{person.name} is {listed.name} in this list, with the same email."
        yield Difference(person.id, "name", listed.name, words)
    if details_agree(replace(listed, email=""), person) == {False}:
        yield differs("phone", "phone", listed.phone)
    if details_agree(replace(listed, phone=""), person) == {False}:
        yield differs("email", "email", listed.email)
    address = dict(reversed(listed.details)).get("address", "")
    if address and person.address and name_key(address) != name_key(person.address):
        yield differs("address", "address", address)
    if listed.is_former and not person.archived:
        yield Difference(
            person.id, "archived", True, f"{person.name} is a former member in this list."
        )


def take(club: ClubFile, difference: Difference) -> None:
    """Change the club's record to what the list has."""
    change: dict[str, Any] = {difference.field: difference.new}
    members.edit_person(club, replace(members.person_of(club, difference.person), **change))
