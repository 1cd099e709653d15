"""A season is a named range of dates, with its own way of ranking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId, Role
from bunco_desk.domain.basics.words import count, day_name

RANK_KEYS = {"wins": "wins", "win_rate": "win rate", "buncos": "buncos", "winnings": "winnings"}
SHARES = {2: "half", 3: "a third", 4: "a quarter"}


@dataclass(frozen=True, slots=True)
class Ranking:
    """A ranking orders the standings by `rank_by`, then wins, then buncos.

    With `best`, only so many of each player's nights count. With `min_nights`, a member who came to
    fewer has no rank, and with `one_night_in` (a key of `SHARES`) neither has one who came to less
    than that share of the nights. With `from_first_visit`, the nights before a newcomer first came
    do not spoil perfect attendance.
    """

    rank_by: str = "wins"
    best: int | None = None
    min_nights: int | None = None
    one_night_in: int | None = None
    from_first_visit: bool = False

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys([self.rank_by, "wins", "buncos"]))

    def nights_needed(self, played: int) -> int:
        """Return how many nights a rank takes, once the season has had so many."""
        share = -(-played // self.one_night_in) if self.one_night_in else 0
        return max(1, self.min_nights or 0, share)

    def for_kind(self, drop_in: bool) -> "Ranking":
        """Carry it over to this kind of club. Only a ranking of the club's own keeps its order."""
        if drop_in == self.from_first_visit:
            return self
        is_usual = self == usual_ranking(not drop_in)
        return usual_ranking(drop_in) if is_usual else replace(self, from_first_visit=drop_in)

    def describe(self, played: int = 0) -> str:
        """Say how it ranks. Given the nights `played`, a share of them is also put as a number."""
        words = ["Ranked by " + ", then ".join(RANK_KEYS[key] for key in self.keys) + "."]
        if self.best:
            words.append(f"Each player's best {count(self.best, 'night')} counted.")
        needs = [count(self.min_nights, "night")] if self.min_nights else []
        if self.one_night_in:
            needs.append(f"{SHARES[self.one_night_in]} of the nights")
        if needs:
            is_worked_out = played and self.one_night_in
            figure = f" ({self.nights_needed(played)} of {played})" if is_worked_out else ""
            words.append(f"A rank takes at least {' and '.join(needs)}{figure}.")
        return " ".join(words)


def usual_ranking(drop_in: bool) -> Ranking:
    """Return how a season ranks until it is given a way of its own."""
    return Ranking("win_rate", one_night_in=2, from_first_visit=True) if drop_in else Ranking()


@dataclass(frozen=True, slots=True)
class Season:
    """A season gathers the nights between two dates.

    One whose id is 0 is not stored: it is a calendar year as yet untouched, or all time.
    """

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
        """Return the twelve months that start with this one."""
        start, end = date(year, month, 1), date(year + 1, month, 1) - timedelta(1)
        return Season(name_for(start, end), start, end)

    @staticmethod
    def between(start: date, end: date) -> "Season":
        """Return any range of dates as a season, for a report."""
        if end < start:
            raise Refusal("The last date cannot be before the first.")
        return Season(f"{day_name(start)} to {day_name(end)}", start, end)

    @property
    def is_calendar_year(self) -> bool:
        year = self.start.year
        return (self.start, self.end) == (date(year, 1, 1), date(year, 12, 31))

    def includes(self, day: date) -> bool:
        return self.start <= day <= self.end

    def overlaps(self, other: "Season") -> bool:
        return self.start <= other.end and other.start <= self.end

    def shifted(self, years: int) -> "Season":
        """Return a new season with the same dates and ranking, so many years later."""
        start = _shifted(self.start, years)
        end = _shifted(self.end + timedelta(1), years) - timedelta(1)
        return Season(name_for(start, end), start, end, self.ranking)

    def until(self, day: date) -> "Season":
        return replace(self, end=min(day, self.end))


ALL_TIME = Season("All time", date.min, date.max)


def name_for(start: date, end: date) -> str:
    """Name a season by its years: `2026`, or `2026-27`."""
    return str(start.year) if start.year == end.year else f"{start.year}-{end.year % 100:02d}"


def with_calendar_years(
    stored: Sequence[Season], days: Iterable[date], ranking: Ranking = Ranking()
) -> list[Season]:
    """Add a season for each calendar year with a night, until the club sets its own dates."""
    seasons = list(stored)
    if all(season.is_calendar_year for season in stored):
        years = {day.year for day in days} - {season.start.year for season in stored}
        seasons += (replace(Season.of_year(year), ranking=ranking) for year in years)
    return sorted(seasons, key=lambda season: season.start)


def _shifted(day: date, years: int) -> date:
    return date(day.year + years, day.month, 1) + timedelta(day.day - 1)
