"""These services count who came: month by month, and lately."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.season.attendance import Attendance, attendance, by_month
from bunco_desk.storage import visits
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings

_RECENT = 3  # nights


def season_attendance(club: ClubFile, season: Season) -> tuple[list[Attendance], Attendance]:
    """Return the attendance of each month with a finished club night, and of the whole season."""
    with club.reading():
        days = {
            night.id: night.date
            for night in load_headings(club).values()
            if night.finished and night.kind == "club" and season.includes(night.date)
        }
        visitors = visits.load_visitors(club, list(days))
        first_visits = visits.load_first_visits(club)
    nights = [(day, visitors[night]) for night, day in days.items()]
    return by_month(nights, first_visits), attendance(nights, first_visits)


@dataclass(frozen=True, slots=True)
class Lately:
    """This says who came to the last few club nights before a day, and how many."""

    faces: frozenset[PersonId]
    headcounts: Sequence[int]
    away_since: Mapping[PersonId, date]  # the last visit of each who came only before those


def lately(club: ClubFile, before: date) -> Lately:
    """Return who has come lately. A night that was cancelled or had nobody is passed over."""
    with club.reading():
        recent = visits.load_headcounts(club, before, _RECENT)
        last_visits = visits.load_last_visits(club, before)
    since = min((day for day, _ in recent), default=before)
    return Lately(
        frozenset(person for person, day in last_visits.items() if day >= since),
        [headcount for _, headcount in recent],
        {person: day for person, day in last_visits.items() if day < since},
    )
