"""These services keep the club's list of people."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count as counting

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import (
    clean_label,
    clean_lines,
    clean_name,
    clean_text,
    name_key,
    plain_name,
)
from bunco_desk.domain.basics.people import (
    MAX_ADDRESS,
    MAX_NOTES,
    ROLES,
    Person,
    PersonId,
    Role,
    birthday_in,
    former_names,
    person_on,
)
from bunco_desk.domain.basics.surnames import with_former_surnames, with_surnames_of
from bunco_desk.domain.basics.words import count, listed, table_name
from bunco_desk.domain.game.pins import with_standing_pin
from bunco_desk.domain.model.night import MAX_PLAYERS
from bunco_desk.domain.model.room import TABLE_SIZE
from bunco_desk.services.editing import store_night
from bunco_desk.storage import people_store
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.night_store import load_night
from bunco_desk.storage.people_store import load_people, save_person
from bunco_desk.storage.season_store import load_seasons, save_season


def everyone(club: ClubFile) -> Mapping[PersonId, Person]:
    """Return everyone by id, in order of name, archived people too."""
    return load_people(club)


def person_of(club: ClubFile, person: PersonId) -> Person:
    """Return the person with this id, or refuse if there no longer is one."""
    record = load_people(club).get(person)
    if record is None:
        raise Refusal("That person is no longer in the club.")
    return record


def find_person(club: ClubFile, name: str) -> PersonId | None:
    """Return the id of the person with just this name, whatever its letter case."""
    return people_store.find_person(club, name)


def recognise(club: ClubFile, name: str) -> PersonId | None:
    """Find a person by name, or by another spelling that the club has remembered for it."""
    return find_person(club, name) or people_store.find_spelling(club, name)


def add_person(
    club: ClubFile, name: str, role: Role = "member", email: str = "", phone: str = ""
) -> Person:
    """Add one person. A name that the club already has is refused."""
    with club.change(f"Add {clean_name(name)}"):
        return save_person(club, _checked(club, Person(0, name, role, email, phone)))


def known_or_guest(club: ClubFile, name: str) -> PersonId:
    """Return the id of the person of this name, adding someone new as a guest."""
    return recognise(club, name) or add_person(club, name, "guest").id


def namesake(club: ClubFile, name: str) -> str:
    """Return a free name for another person who is called the same: "Linda Marsh (2)"."""
    plain = plain_name(clean_name(name))
    names = (f"{plain} ({number})" if number > 1 else plain for number in counting(1))
    return next(name for name in names if recognise(club, name) is None)


def remember_old_name(club: ClubFile, old: Person) -> None:
    """Remember a person's former name, so that a list which still has it finds them."""
    if find_person(club, old.name) is None:
        people_store.remember_spelling(club, old.name, old.id)


def add_people(club: ClubFile, names: Iterable[str], role: Role = "member") -> list[Person]:
    """Add a person for each line, passing over blanks, repeats and names that the club has.

    A line like `Opal Reed (sub) 555-0142` has its own status, and a phone number or email address.
    """
    fresh: dict[str, Person] = {}
    for line in filter(None, map(clean_text, names)):
        person = person_on(line, role)
        if find_person(club, person.name) is None and find_person(club, line) is None:
            fresh.setdefault(name_key(person.name), person)
    label = next(iter(fresh.values())).name if len(fresh) == 1 else count(len(fresh), role)
    with club.change(f"Add {label}"):
        return [
            add_person(club, p.name, p.role, p.email or "", p.phone or "") for p in fresh.values()
        ]


def edit_person(club: ClubFile, person: Person) -> Person:
    """Save a person's details. A couple is kept both ways round, and reaches unfinished nights."""
    from bunco_desk.services.club.renaming import follow_name

    with club.change(f"Edit {clean_name(person.name)}"):
        before = person_of(club, person.id)
        if person.role != before.role:
            fix_status(club, person.id)
        person = _checked(club, person)
        if person.name != before.name and before.role != "guest":
            person = with_surnames_of(person, before)
        person = save_person(club, person)
        _remember_former_names(club, before, person)
        if person.name != before.name:
            follow_name(club, before.name, person)
        if person.couple_with != before.couple_with:
            _couple(club, person)
        if person.stays_at != before.stays_at:
            _keep_at_table(club, person, before.stays_at)
        return person


def _keep_at_table(club: ClubFile, person: Person, was: int | None) -> None:
    """Have the table that a person stays at reach the open nights that they have come to."""
    table = person.stays_at
    if table is not None:
        if not 0 <= table < MAX_PLAYERS // TABLE_SIZE:
            raise Refusal(f"No night has a table {table + 1}.")
        others = (p for p in load_people(club).values() if p.id != person.id and not p.archived)
        there = [other.name for other in others if other.stays_at == table]
        if len(there) >= TABLE_SIZE:
            raise Refusal(f"{table_name(table)} is full: {listed(there)} stay there already.")
    for night_id in people_store.nights_naming(club, person.id):
        if load_headings(club)[night_id].is_open:
            night = load_night(club, night_id)
            if any(player.person == person.id for player in night.here):
                store_night(club, with_standing_pin(night, person, was))


def set_phones(club: ClubFile, phones: Mapping[PersonId, str]) -> None:
    """Save several people's phone numbers as one step."""
    with club.change("Add phone numbers"):
        for person, phone in phones.items():
            edit_person(club, replace(person_of(club, person), phone=phone))


def _remember_former_names(club: ClubFile, before: Person, person: Person) -> None:
    """Have imports and statements recognise just the former names that the person now has."""
    for name in set(former_names(before)) - set(former_names(person)):
        people_store.forget_spelling(club, name, person.id)
    for name in former_names(person):
        remember_old_name(club, replace(person, name=name))


def fix_status(club: ClubFile, person: PersonId) -> None:
    """Record a person's present status in each closed season that has them but lacks it.

    Call this before the status changes, so that those seasons' standings stay as they are.
    """
    lacking = [s for s in load_seasons(club) if s.closed and person not in dict(s.roles)]
    if not lacking:
        return
    headings = load_headings(club)
    role = person_of(club, person).role
    days = [headings[night].date for night in people_store.nights_naming(club, person)]
    for season in lacking:
        if any(map(season.includes, days)):
            save_season(club, replace(season, roles=(*season.roles, (person, role))))


def keep_person(club: ClubFile, person: Person) -> Person:
    """Save all of a person's details as one undo step. An id of 0 adds a new person."""
    with club.change(f"{'Edit' if person.id else 'Add'} {clean_name(person.name)}"):
        return edit_person(club, replace(person, id=person.id or add_person(club, person.name).id))


def set_archived(club: ClubFile, person: PersonId, archived: bool) -> None:
    """Archive a person, or bring one back. Results and money stay as they are."""
    with club.change(f"{'Archive' if archived else 'Bring back'} {person_of(club, person).name}"):
        save_person(club, replace(person_of(club, person), archived=archived))


def can_delete(club: ClubFile, person: PersonId) -> bool:
    """Return whether no night and no ledger entry names this person."""
    return not people_store.is_on_record(club, person)


def delete_person(club: ClubFile, person: PersonId) -> None:
    """Delete a person who is in no record. Anyone else can only be archived."""
    before = person_of(club, person)
    with club.change(f"Delete {before.name}"):
        if not can_delete(club, person):
            raise Refusal(f"{before.name} is part of the club's records. Choose Archive instead.")
        edit_person(club, replace(before, couple_with=None))
        people_store.delete_person(club, person)


def _checked(club: ClubFile, person: Person) -> Person:
    name = clean_name(person.name)
    if (other := find_person(club, name)) not in (None, person.id):
        where = " (archived)" if person_of(club, other or 0).archived else ""
        raise Refusal(f"The club already has {name}{where}. Add an initial to tell them apart.")
    if person.role not in ROLES:
        raise Refusal(f"“{person.role}” is not a status. It can be member, sub or guest.")
    if person.couple_with == person.id:
        raise Refusal("A couple is two different people.")
    email = clean_label(person.email or "", "An email address") or None
    phone = clean_label(person.phone or "", "A phone number") or None
    if person.birthday and birthday_in(person.birthday) is None:
        raise Refusal("That birthday is not a day of the year.")
    address = clean_lines(person.address, "An address", MAX_ADDRESS)
    notes = clean_lines(person.notes, "A note", MAX_NOTES)
    person = replace(
        person, address=address, notes=notes, pays_as=clean_label(person.pays_as, "A name")
    )
    former = clean_lines(" ".join(person.former_surnames.split()), "A former surname", MAX_ADDRESS)
    person = replace(person, name=name, email=email, phone=phone, former_surnames="")
    return with_former_surnames(person, former)


def _couple(club: ClubFile, person: Person) -> None:
    """Save a couple both ways round, and part any couple that either of them was in."""
    changed = {person.id: person.couple_with}
    new_couple = {person.id, person.couple_with} - {None}
    for other in list(load_people(club).values()):
        if other.id == person.couple_with:
            changed[other.id] = person.id
        elif other.id != person.id and other.couple_with in new_couple:
            changed[other.id] = None
        if other.id in changed:
            save_person(club, replace(other, couple_with=changed[other.id]))
    for heading in list(load_headings(club).values()):
        if not heading.finished:
            night = load_night(club, heading.id)
            players = (
                replace(player, couple_with=changed.get(player.person, player.couple_with))
                for player in night.players
            )
            store_night(club, replace(night, players=tuple(players)))
