"""This module decides which of the club's people each name on a list means."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import count

from bunco_desk.domain.basics.names import name_key, plain_name
from bunco_desk.domain.basics.people import Person, PersonId, former_names
from bunco_desk.services.club import members
from bunco_desk.services.imports.contents import Listed, details_agree
from bunco_desk.storage.club_file import ClubFile

_SUFFIXES = ("jr", "sr", "ii", "iii", "iv")


def identify(club: ClubFile, listed: Mapping[str, Listed]) -> dict[str, PersonId | str]:
    """Return, for each key, the club's person or else the name to add a new one under.

    Among people of one name an email or a phone decides, so the order of the rows does not.
    """
    with club.reading():
        people = members.everyone(club)
        by_details = _by_details(people.values(), listed)
        identities: dict[str, PersonId | str] = dict(by_details)
        taken = set(by_details.values())
        # The name that the list gives to someone is free again once they turn out to be known.
        names_in_use = listed.keys() - by_details.keys()
        by_email: defaultdict[str, list[Person]] = defaultdict(list)
        for other in people.values():
            if other.email and name_key(other.name) not in listed:
                by_email[other.email.casefold()].append(other)
        for key, person in listed.items():
            if key in by_details:
                continue
            by_full_name = members.recognise(club, person.full) if person.full else None
            known = by_full_name or members.recognise(club, person.name)
            full_name_is_new = bool(person.full and not by_full_name)
            if known is None:
                renamed = (
                    p.id for p in by_email[person.email.casefold()] if has_new_surname(person, p)
                )
                identities[key] = next((who for who in renamed if who not in taken), person.name)
            elif known in taken or (full_name_is_new and _details_clash(person, people[known])):
                identities[key] = name = _free_name(club, person, full_name_is_new, names_in_use)
                names_in_use.add(name_key(name))
            else:
                identities[key] = known
    return {key: identities[key] for key in listed}


def has_new_surname(listed: Listed, person: Person) -> bool:
    """Say whether a listed person has this one's first name and email, and another surname."""
    new, old = (name_key(plain_name(name)).split() for name in (listed.name, person.name))
    is_former = name_key(listed.name) in map(name_key, former_names(person))
    has_same_email = (
        bool(listed.email) and listed.email.casefold() == (person.email or "").casefold()
    )
    is_other_surname = (
        len(new) > 1
        and new[0] == old[0]
        and new[-1] not in old
        and new[-1].strip(".") not in _SUFFIXES
    )
    return has_same_email and is_other_surname and not is_former and not listed.full


def _details_clash(listed: Listed, person: Person) -> bool:
    return details_agree(listed, person) == {False}


def _free_name(
    club: ClubFile, person: Listed, full_name_is_new: bool, names_in_use: Collection[str]
) -> str:
    """Name a namesake by a middle name or suffix if there is one, and else by a number."""
    stem = person.full if full_name_is_new else plain_name(person.name)
    names = (stem if n == 1 else f"{stem} ({n})" for n in count(1))
    return next(
        n for n in names if not members.recognise(club, n) and name_key(n) not in names_in_use
    )


def _by_details(people: Collection[Person], listed: Mapping[str, Listed]) -> dict[str, PersonId]:
    """Find the listed people who share both a name and an email or phone with one of the club's."""
    namesakes: defaultdict[str, list[Person]] = defaultdict(list)
    for person in people:
        namesakes[name_key(plain_name(person.name))].append(person)
    identities: dict[str, PersonId] = {}
    taken: set[PersonId] = set()
    for key, name in _names_to_try(listed, namesakes.keys()):
        if key in identities:
            continue
        candidates = [p for p in namesakes.get(name_key(name), ()) if p.id not in taken]
        if who := _with_same_details(key, listed[key], candidates):
            identities[key] = who
            taken.add(who)
    return identities


def _names_to_try(listed: Mapping[str, Listed], known: Collection[str]) -> list[tuple[str, str]]:
    """Try everyone's fullest name first, and then a shorter one where the club lacks that."""
    fullest = [(key, person.full or plain_name(person.name)) for key, person in listed.items()]
    shorter = [
        (key, person.short)
        for key, person in listed.items()
        if person.short and name_key(person.full) not in known
    ]
    return fullest + shorter


def _with_same_details(key: str, listed: Listed, candidates: Sequence[Person]) -> PersonId | None:
    """Choose a candidate with the same email or phone, and among those with the very same name."""
    matches = [person for person in candidates if True in details_agree(listed, person)]
    return max(matches, key=lambda person: name_key(person.name) == key).id if matches else None
