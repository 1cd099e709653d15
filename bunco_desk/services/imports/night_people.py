"""This decides which of the club's people each name in a night file means, and adds the rest."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.near_names import NearNames
from bunco_desk.domain.basics.people import Person, PersonId, Role
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.portable import named_in, renumbered
from bunco_desk.services.club.members import add_person, edit_person, everyone, person_of, recognise
from bunco_desk.services.fundraiser.fundraisers import is_unnamed
from bunco_desk.services.imports.correcting.past import NightPast
from bunco_desk.services.imports.correcting.players import took_part
from bunco_desk.storage.club_file import ClubFile

_NOT_YET_ADDED = 10**12  # above any id of the club's


@dataclass(frozen=True, slots=True)
class Identified:
    """This is a file's night with the club's ids. A newcomer's id holds only until it is added."""

    night: Night
    newcomers: Mapping[PersonId, str]


def identify_people(
    club: ClubFile,
    file: Night,
    names: Mapping[PersonId, str],
    past: NightPast | None,
    warnings: list[str],
) -> Identified:
    """Find each of the file's people. `past` is that of the same night, if the club has it."""
    known = {local: person for local, name in names.items() if (person := recognise(club, name))}
    if past is not None:
        known |= _renamed_since(file, names, known, past, warnings)
    by_person: dict[PersonId, list[PersonId]] = {}
    for local, person in known.items():
        by_person.setdefault(person, []).append(local)
    for person, records in by_person.items():
        if len(records) > 1:
            file = _with_one_record(file, names, person, records, past, warnings)
    new = {local: _NOT_YET_ADDED + local for local in names if local not in known}
    return Identified(renumbered(file, known | new), {new[local]: names[local] for local in new})


def _renamed_since(
    file: Night,
    names: Mapping[PersonId, str],
    known: Mapping[PersonId, PersonId],
    past: NightPast,
    warnings: list[str],
) -> dict[PersonId, PersonId]:
    """Find those whom the file has under an earlier name, and the guests who have been named."""
    people = everyone(past.club)
    of_the_night = named_in(past.night) | past.pay_ins.keys()
    holders = {ticket.listed: ticket.holder for ticket in past.night.event.tickets}
    guests = {
        player.person: holders[player.ticket]
        for player in file.players
        if player.ticket in holders and is_unnamed(Person(0, names[player.person], "guest"))
    }
    taken = {person for local, person in known.items() if local not in guests}
    renamed = {}
    for local, name in names.items():
        if local not in guests and known.get(local) in of_the_night:
            continue
        person = guests.get(local) or past.former_names.get(name_key(name), 0)
        is_meant = person in of_the_night or local not in known
        if person in people and person not in taken and is_meant:
            renamed[local] = person
            taken.add(person)
            if name_key(people[person].name) != name_key(name):
                warnings.append(f"{name} is now called {people[person].name}.")
    return renamed


def _with_one_record(
    file: Night,
    names: Mapping[PersonId, str],
    person: PersonId,
    records: list[PersonId],
    past: NightPast | None,
    warnings: list[str],
) -> Night:
    """Leave out the spare places of a person whose records were merged after the file was made."""
    are_one = f"{listed(names[local] for local in records)} are one person in this club"
    players = [player for player in file.players if player.person in records]
    if past is None or sum(took_part(file, player.person) for player in players) > 1:
        raise Refusal(f"{are_one}, who is listed twice.")
    warnings.append(f"{are_one}.")
    in_club = past.night.find_player(person)
    ticket = in_club.ticket if in_club else ""
    players.sort(key=lambda p: (not took_part(file, p.person), p.ticket != ticket, p.absent))
    spare = {player.person for player in players[1:]}
    file = replace(file, players=tuple(p for p in file.players if p.person not in spare))
    file = file.with_event(tickets=tuple(t for t in file.event.tickets if t.holder not in spare))
    return file.without_entries(lambda entry: entry.person in spare)


def add_newcomers(
    club: ClubFile,
    file: Identified,
    needed: Collection[PersonId],
    roles: Mapping[str, Role],
    warnings: list[str],
) -> dict[PersonId, PersonId]:
    """Add the file's newcomers who are `needed`, and return the id that each now has."""
    newcomers = {person: name for person, name in file.newcomers.items() if person in needed}
    if not newcomers:
        return {}
    in_file = named_in(file.night)
    near = NearNames(p.name for p in everyone(club).values() if p.id not in in_file)
    ids = {}
    for person, name in newcomers.items():
        if close := near.closest(name):
            warnings.append(f"{name} was added as a new person; the club also has {close}.")
        ids[person] = add_person(club, name, roles.get(name_key(name), "member")).id
    for player in file.night.players:
        couple = {player.person, player.couple_with or player.person}
        if len(couple) == 2 and couple & ids.keys() and all(who in needed for who in couple):
            first, second = (person_of(club, ids.get(who, who)) for who in couple)
            if first.couple_with is None and second.couple_with is None:
                edit_person(club, replace(first, couple_with=second.id))
    return ids
