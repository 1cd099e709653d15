"""Seasons: named ranges of dates, each with its own way of ranking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId, Role
from bunco_desk.domain.basics.words import count, day_name

RANK_KEYS = {"wins": "wins", "win_rate": "win rate", "buncos": "buncos", "winnings": "winnings"}


@dataclass(frozen=True, slots=True)
class Ranking:
    rank_by: str = "wins"
    best: int | None = None
    min_nights: int | None = None

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys([self.rank_by, "wins", "buncos"]))

    def describe(self) -> str:
        words = ["Ranked by " + ", then ".join(RANK_KEYS[key] for key in self.keys) + "."]
        if self.best:
            words.append(f"Each player's best {count(self.best, 'night')} counted.")
        if self.min_nights:
            words.append(f"A rank takes at least {count(self.min_nights, 'night')}.")
        return " ".join(words)


@dataclass(frozen=True, slots=True)
class Season:
    """An id of 0 is a season that is not stored: a calendar year as yet untouched, or all time."""

    name: str
    start: date
    end: date
    ranking: Ranking = Ranking()
    id: int = 0
    closed: bool = False
    roles: tuple[tuple[PersonId, Role], ...] = ()  # everyone's status when it was closed
    picks: tuple[tuple[str, PersonId], ...] = ()  # the awards whose ties were settled

    @staticmethod
    def of_year(year: int) -> "Season":
        return Season(str(year), date(year, 1, 1), date(year, 12, 31))

    @staticmethod
    def from_month(year: int, month: int) -> "Season":
        """A whole year."""
        start, end = date(year, month, 1), date(year + 1, month, 1) - timedelta(1)
        return Season(name_for(start, end), start, end)

    @staticmethod
    def between(start: date, end: date) -> "Season":
        """Any dates, for a report."""
        if end < start:
            raise Refusal("The last date cannot be before the first.")
        return Season(f"{day_name(start)} to {day_name(end)}", start, end)

    @property
    def is_calendar_year(self) -> bool:
        return (self.start, self.end) == (
            date(self.start.year, 1, 1),
            date(self.start.year, 12, 31),
        )

    def includes(self, day: date) -> bool:
        return self.start <= day <= self.end

    def overlaps(self, other: "Season") -> bool:
        return self.start <= other.end and other.start <= self.end

    def shifted(self, years: int) -> "Season":
        """A new season with the same dates and ranking, in other years."""
        start = _shifted(self.start, years)
        end = _shifted(self.end + timedelta(1), years) - timedelta(1)
        return Season(name_for(start, end), start, end, self.ranking)

    def until(self, day: date) -> "Season":
        return replace(self, end=min(day, self.end))


ALL_TIME = Season("All time", date.min, date.max)


def name_for(start: date, end: date) -> str:
    """`2026`, or `2026-27`."""
    return str(start.year) if start.year == end.year else f"{start.year}-{end.year % 100:02d}"


def with_calendar_years(stored: Sequence[Season], days: Iterable[date]) -> list[Season]:
    """Until the club sets dates of its own, each calendar year with a night is a season."""
    seasons = list(stored)
    if all(season.is_calendar_year for season in stored):
        years = {day.year for day in days} - {season.start.year for season in stored}
        seasons += map(Season.of_year, years)
    return sorted(seasons, key=lambda season: season.start)


def _shifted(day: date, years: int) -> date:
    return date(day.year + years, day.month, 1) + timedelta(day.day - 1)
