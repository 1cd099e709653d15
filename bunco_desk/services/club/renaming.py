"""Payments and a fundraiser's supporters hold a name as text, which follows its person's."""

from dataclasses import replace

from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import Person
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.model.night import Night
from bunco_desk.services.editing import store_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.ledger_store import rewrite
from bunco_desk.storage.night_store import load_night
from bunco_desk.storage.people_store import find_person, nights_naming, remember_spelling
from bunco_desk.storage.schema import ledger


def renaming_doubt(club: ClubFile, person: Person, name: str) -> str:
    """Say where gifts that only a name ties to a person would take a new one, if anywhere."""
    from bunco_desk.domain.fundraiser.supporters import find_support

    if not person.id or name_key(name) == name_key(person.name):
        return ""
    events = [
        night.name
        for night in _fundraisers_with(club, person)
        if (giving := find_support(night, person.name))
        and not find_support(night, name)
        and (giving.pledges or giving.things or any(e.paid_by != person.id for e in giving.money))
    ]
    if not events:
        return ""
    return (
        f"What {person.name} gave or pledged on {listed(events, most=3)} takes the new name too. "
        "If that giver is someone else, first give that supporter a name of their own."
    )


def follow_name(club: ClubFile, was: str, person: Person, is_merge: bool = False) -> None:
    """Put a person's present name on what they paid and gave under the name that it `was`.

    A supporter of that name is taken for the person only at a fundraiser that has the person too.
    Only a merge joins it to another supporter, who has the present name.
    """
    from bunco_desk.domain.fundraiser.supporters import (
        find_support,
        is_gift,
        joined,
        with_supporter,
    )

    nights = nights_naming(club, person.id)
    staying: set[int | None] = set()  # the gifts of a supporter who keeps the old name
    for night in _fundraisers_with(club, person):
        old, other = find_support(night, was), find_support(night, person.name)
        if old and (is_merge or other in (None, old)):
            both = joined(other.supporter, old.supporter) if other else old.supporter
            supporter = replace(both, name=person.name)
            store_night(club, with_supporter(night, supporter, old.supporter.name), acts.MERGE)
        elif old:
            staying.update(gift.id for gift in night.ledger if is_gift(gift))
        if old and find_person(club, was) is None:  # so that a ticket list finds the gift again
            remember_spelling(club, was, person.id)
    c = ledger.c
    is_theirs = (c.person_id == person.id) | (c.payer_id == person.id) | c.night_id.in_(nights)
    lines = [
        line
        for line in read_entries(club.connection, c.party != "", is_theirs)
        if name_key(line.party) == name_key(was)
        and line.id not in staying
        and (line.paid_by == person.id or (line.kind, line.payer) == ("payment", None))
    ]
    rewrite(club, lines, (replace(line, party=person.name) for line in lines), acts.MERGE)


def _fundraisers_with(club: ClubFile, person: Person) -> list[Night]:
    headings = load_headings(club)
    ids = sorted(nights_naming(club, person.id))
    return [load_night(club, night) for night in ids if headings[night].kind == "fundraiser"]
