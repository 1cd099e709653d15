"""These services keep the subs in the order in which the secretary calls them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import Person, PersonId, in_calling_order
from bunco_desk.services.club.members import everyone, person_of
from bunco_desk.services.night.nights import night_of
from bunco_desk.services.season.seasons import nights_played
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.people_store import save_person


@dataclass(frozen=True, slots=True)
class LastPlayed:
    """This says when a sub last played, and for whom if that is known."""

    day: date
    stood_in_for: PersonId | None


def call_list(club: ClubFile) -> list[Person]:
    """Return the subs who are not archived, the first to be called first."""
    return in_calling_order(everyone(club).values())


def last_played(club: ClubFile, sub: PersonId) -> LastPlayed | None:
    """Return the sub's latest club night. Being checked in ahead for one is not playing."""
    for night_id in nights_played(club, sub):
        night = night_of(club, night_id)
        if night.kind == "club" and (night.finished or night.date <= date.today()):
            return LastPlayed(night.date, night.player(sub).stands_in_for)
    return None


def set_call_order(club: ClubFile, first: Sequence[PersonId]) -> None:
    """Put these subs at the top of the call list, in this order. The rest follow as they were."""
    with club.change("Change the subs' calling order"):
        subs = {sub.id: sub for sub in call_list(club)}
        for place, person in enumerate(dict.fromkeys([*first, *subs]), 1):
            if person not in subs:
                raise Refusal(f"{person_of(club, person).name} is not on the list of subs.")
            if subs[person].call_order != place:
                save_person(club, replace(subs[person], call_order=place))


def move_sub(club: ClubFile, sub: PersonId, index: int) -> None:
    """Move one sub to this place on the call list, where 0 is the top."""
    with club.change(f"Move {person_of(club, sub).name} on the call list"):
        order = [other.id for other in call_list(club) if other.id != sub]
        order.insert(max(0, index), sub)
        set_call_order(club, order)
