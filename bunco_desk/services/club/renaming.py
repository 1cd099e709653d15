"""Payments and a fundraiser's supporters hold a name as text, which follows its person's."""

from dataclasses import replace

from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import Person
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.services.editing import store_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.ledger_store import rewrite
from bunco_desk.storage.night_store import load_night
from bunco_desk.storage.people_store import find_person, nights_naming, remember_spelling
from bunco_desk.storage.schema import ledger


def follow_name(club: ClubFile, was: str, person: Person) -> None:
    """Put a person's present name on what they paid and gave under the name that it `was`.

    A supporter of that name is taken for the person only at a fundraiser that has the person too.
    """
    from bunco_desk.domain.fundraiser.supporters import find_support, joined, with_supporter

    nights = nights_naming(club, person.id)
    for night_id in sorted(n for n in nights if load_headings(club)[n].kind == "fundraiser"):
        night = load_night(club, night_id)
        if old := find_support(night, was):
            supporter = replace(old.supporter, name=person.name)
            if other := find_support(night, person.name):
                supporter = joined(supporter, other.supporter)
            store_night(club, with_supporter(night, supporter, old.supporter.name), acts.MERGE)
            if find_person(club, was) is None:  # so that a ticket list finds the gift again
                remember_spelling(club, was, person.id)
    c = ledger.c
    is_theirs = (c.person_id == person.id) | (c.payer_id == person.id) | c.night_id.in_(nights)
    lines = [
        line
        for line in read_entries(club.connection, c.party != "", is_theirs)
        if name_key(line.party) == name_key(was)
        and (line.paid_by == person.id or (line.kind, line.payer) == ("payment", None))
    ]
    rewrite(club, lines, (replace(line, party=person.name) for line in lines), acts.MERGE)
