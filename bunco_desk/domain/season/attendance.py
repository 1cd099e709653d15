"""Attendance counts who came, month by month, as a centre reports it."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from datetime import date

from bunco_desk.domain.basics.people import PersonId


@dataclass(frozen=True, slots=True)
class Attendance:
    """This is the attendance of one month, or with no `month` of a whole season."""

    month: date | None  # its first day
    nights: int
    visits: int
    people: int  # each counted once
    newcomers: int  # those whose first visit ever is in it
    founders: int = 0  # of those, the ones who came to the first night on record

    @property
    def figures(self) -> tuple[int, int, int, int]:
        return self.nights, self.visits, self.people, self.newcomers

    @property
    def caveat(self) -> str:
        """Return the sentence that keeps a group's regulars from being reported as new, if any."""
        if not self.founders:
            return ""
        return f"The newcomers include the {self.founders} who came on the first day on record."


def attendance(
    nights: Iterable[tuple[date, Set[PersonId]]],
    first_visits: Mapping[PersonId, date],
    month: date | None = None,
) -> Attendance:
    """Add up some nights, each a date and those who came."""
    played = list(nights)
    visits = [(day, person) for day, people in played for person in people]
    newcomers = {person for day, person in visits if first_visits[person] == day}
    people = {person for _, person in visits}
    first_day = min(first_visits.values(), default=None)
    founders = {person for day, person in visits if day == first_day}
    return Attendance(month, len(played), len(visits), len(people), len(newcomers), len(founders))


def by_month(
    nights: Iterable[tuple[date, Set[PersonId]]], first_visits: Mapping[PersonId, date]
) -> list[Attendance]:
    """Return the attendance of each month that has one of these nights, the earliest first."""
    months: dict[date, list[tuple[date, Set[PersonId]]]] = {}
    for day, people in nights:
        months.setdefault(day.replace(day=1), []).append((day, people))
    return [attendance(months[month], first_visits, month) for month in sorted(months)]


def figure_titles(starts: str) -> tuple[str, str, str, str]:
    """Name the `figures`, for a club whose usual time is like 13:00, or "" if it has none."""
    meetings = "Nights"
    if starts and starts < "17":
        meetings = "Mornings" if starts < "12" else "Afternoons"
    return meetings, "Visits", "Different people", "Newcomers"
