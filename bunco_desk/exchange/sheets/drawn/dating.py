"""Headings become days here. A missing year or day comes from the rest, or is asked for."""

import calendar
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.model.typed_dates import WEEKDAY_NAMES
from bunco_desk.domain.season.planning import WEEKS, monthly_dates
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.drawn.facts import Facts, Gap
from bunco_desk.exchange.sheets.loading import tab_in

_LEAP_YEAR = 2000
_YEARS = re.compile(r"(?<![\d$/.-])((?:19|20)\d\d)(?: ?[-/–] ?((?:19|20)?\d\d))?(?![\d/])")
_SHORT_YEAR = re.compile(r"(?<=[^\W\d])\.?(?: ?['’]|-)(\d\d)\b")
_NO_SEASONS_YEAR = re.compile(r"(?i)\b(est|established|since|founded|updated|revised|printed)\b")
_WEEK_WORDS = {word.casefold(): week for week, word in WEEKS.items()}
_WEEK_WORDS |= {"1st": 0, "2nd": 1, "3rd": 2, "4th": 3}
Years = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Heading:
    """A heading dates some cells. It is a cell, or a tab's name."""

    text: str
    sheet: str  # the sheet's source
    years: Years = ()  # those that the nearest title names
    is_tab: bool = field(default=False, compare=False)
    place: tuple[int, int] = field(default=(0, 0), compare=False)


def years_in(text: str) -> Years:
    """Return the year that a title names, or the two of a span like 2025-26."""
    if _NO_SEASONS_YEAR.search(text):
        return ()
    years = set()
    for first, second in _YEARS.findall(text[:200]):
        years.add(int(first))
        if second and int(second[-2:]) == (int(first) + 1) % 100:
            years.add(int(first) + 1)
    years |= {2000 + int(short) for short in _SHORT_YEAR.findall(text) if dates.months_in(text)}
    return tuple(sorted(years)) if years and max(years) - min(years) <= 1 else ()


def season_start(year: int) -> date:
    """Return the day on which a season like 2025-26 starts, where nothing shows another."""
    return date(year, 7, 1)


def day_rule(words: str) -> Callable[[int, int], date]:
    """Read a club's day, like “third Thursday” or “15”, as a function of a year and a month."""
    plain = re.sub(r"\b(the|every|each|of|month)\b", " ", words.casefold()).split()
    if len(plain) == 1 and (number := re.fullmatch(r"(\d\d?)(st|nd|rd|th)?", plain[0])):
        day = int(number[1])
        if 1 <= day <= 31:
            return lambda year, month: date(
                year, month, min(day, calendar.monthrange(year, month)[1])
            )
    if len(plain) == 2 and plain[0] in _WEEK_WORDS and len(name := plain[1].rstrip("s.")) >= 3:
        for weekday, whole in enumerate(WEEKDAY_NAMES):
            if whole.casefold().startswith(name):
                week = _WEEK_WORDS[plain[0]]
                return lambda year, month: monthly_dates(
                    date(year, month, 1), date(year + 1, month, 1), week, weekday
                )[0]
    raise Refusal(f"“{words[:40]}” is no day to play. Write it like third Thursday, or 15.")


class Dater:
    """A dater dates the headings of one import together, since each may tell another's year.

    `headings` are in the order of the tabs and of their cells. `ask` is given each gap.
    """

    def __init__(
        self,
        headings: Sequence[Heading],
        order: DateOrder | None,
        facts: Facts,
        ask: Callable[[Gap], None],
        file_years: Years = (),
    ) -> None:
        self._order, self._facts, self._ask = order, facts, ask
        self._given = {name_key(text): day for text, day in facts.dates.items()}
        self._headings = list(dict.fromkeys(headings))
        self._file_years = file_years
        self._years: dict[Heading, int] = {}
        self._nights: set[date] = set()
        self._find_years()

    def _given_for(self, heading: Heading) -> date | None:
        """Find the secretary's date by the whole heading, by its month or label, or by its tab."""
        if not self._given:
            return None
        tab = tab_in(heading.sheet)
        if name_key(heading.text) in self._given:
            return self._given[name_key(heading.text)]
        if dates.has_date(heading.text):
            return None
        is_its_only_one = len({h.text for h in self._headings if h.sheet == heading.sheet}) == 1
        for text, day in self._given.items():
            is_within = re.search(rf"(?<!\w){re.escape(text)}(?!\w)", name_key(heading.text))
            is_that_month = dates.is_month(text) and dates.months_in(text) == dates.months_in(
                heading.text
            )
            if is_within or is_that_month or (is_its_only_one and text == name_key(tab)):
                return day
        return None

    def is_given(self, heading: Heading) -> bool:
        return self._given_for(heading) is not None

    def _month(self, heading: Heading) -> int | None:
        if given := self._given_for(heading):
            return given.month
        if not dates.has_date(heading.text):
            months = dates.months_in(heading.text)
            return months[0] if len(months) == 1 else None
        return dates.month_of(heading.text, self._order)

    def _own_year(self, heading: Heading) -> int | None:
        if given := self._given_for(heading):
            return given.year
        if dates.has_date(heading.text) and not dates.lacks_year(heading.text):
            try:
                return dates.read_date(heading.text, self._order or "mdy").year
            except Refusal:
                return None
        years = years_in(heading.text)
        return years[0] if len(years) == 1 else None

    def _find_years(self) -> None:
        months = {h: month for h in self._headings if (month := self._month(h))}
        self._years = {h: year for h in months if (year := self._own_year(h))}
        # The headings of one sheet are a series, and so are the tabs that have one heading each.
        by_sheet: dict[str, list[Heading]] = {}
        for heading in months:
            by_sheet.setdefault(heading.sheet, []).append(heading)
        series = [headings for headings in by_sheet.values() if len(headings) > 1]
        series.append([headings[0] for headings in by_sheet.values() if len(headings) == 1])
        everywhere = {year for h in months for year in h.years} | set(self._years.values())
        for headings in series:
            self._from_titles(headings, months)
            self._from_neighbours(headings, months)
            rest = [heading for heading in headings if heading not in self._years]
            years = self._file_years or tuple(sorted(everywhere))
            if rest and self._facts.year:
                self._spread(rest, months, ())
            elif rest and years and years[-1] - years[0] <= 1:
                self._spread(rest, months, years)

    def _from_titles(self, series: Sequence[Heading], months: dict[Heading, int]) -> None:
        groups: dict[Years, list[Heading]] = {}
        for heading in series:
            if heading not in self._years and (years := years_in(heading.text) or heading.years):
                groups.setdefault(years, []).append(heading)
        everywhere = {year for years in groups for year in years}
        if len(everywhere) < 3 and _start_if_past_december(months[heading] for heading in series):
            # A tab that was copied in January may still have last year's title.
            everywhere |= {self._years[heading] for heading in series if heading in self._years}
            undated = [heading for heading in series if heading not in self._years]
            self._spread(undated, months, tuple(sorted(everywhere)), series)
            return
        for years, headings in groups.items():
            self._spread(headings, months, years)

    def _spread(
        self,
        headings: Sequence[Heading],
        months: dict[Heading, int],
        years: Years,
        run: Sequence[Heading] = (),
    ) -> None:
        """Give years to some of a run of months. One year cannot date a run past December."""
        start = _start_if_past_december(months[heading] for heading in run or headings)
        if len(years) == 2:
            first, start = years[0], start or season_start(years[0]).month
        elif years and not start:
            first = years[0]
        elif self._facts.year and not any(heading in self._years for heading in run):
            first = self._facts.year
        else:
            return
        for heading in headings:
            self._years[heading] = first + (months[heading] < start)

    def _from_neighbours(self, series: Sequence[Heading], months: dict[Heading, int]) -> None:
        """Give a heading the year that puts it nearest to the one beside it."""
        for run in (series, series[::-1]):
            for known, other in pairwise(run):
                if known in self._years and other not in self._years:
                    jump = round((months[known] - months[other]) / 12)
                    self._years[other] = self._years[known] + jump

    def year_of(self, heading: Heading) -> int | None:
        """Return a heading's year, or ask for it."""
        if heading not in self._years:
            words = f"“{heading.text[:60]}” has no year. In which year does the sheet start?"
            self._ask(Gap("year", words, source=heading.sheet))
        return self._years.get(heading)

    def note_nights(self, headings: Iterable[Heading]) -> None:
        """Remember the nights that are dated in full, so that a bare month can mean one."""
        for heading in set(headings):
            is_whole = self.is_given(heading) or dates.has_date(heading.text)
            if is_whole and heading in self._years:
                with suppress(Refusal):  # it is refused when its own cells are read
                    self._nights.add(self._whole_date(heading))

    def _whole_date(self, heading: Heading) -> date:
        year = self._years.get(heading, _LEAP_YEAR)
        return self._given_for(heading) or dates.read_date(heading.text, self._order, year)

    def start_of(self, heading: Heading) -> date | None:
        """Return a heading's date, or the first of its month. With neither, ask."""
        is_whole = self.is_given(heading) or dates.has_date(heading.text)
        month = self._month(heading)
        if month is None and not is_whole:
            what = "tab" if heading.is_tab else "heading"
            words = f"The {what} “{heading.text[:60]}” has no date. When was it?"
            self._ask(Gap("date", words, heading.text, source=heading.sheet))
            return None
        if month is None:
            return self._whole_date(heading)  # which refuses it, with the cause
        year = self.year_of(heading)
        if year is None:
            return None
        return self._whole_date(heading) if is_whole else date(year, month, 1)

    def among(self, heading: Heading, nights: Sequence[date]) -> date | None:
        """Return which of these nights a heading means, if that is plain. It asks nothing."""
        month, year = self._month(heading), self._years.get(heading)
        same = [night for night in nights if night.month == month and year in (None, night.year)]
        if not self.is_only_a_month(heading):
            with suppress(Refusal):
                same = [night for night in same if night.day == self._whole_date(heading).day]
        return same[0] if len(same) == 1 else None

    @property
    def has_only_firsts(self) -> bool:
        """Say whether every night is on a 1st, which is how Excel keeps a month that is typed."""
        return len(self._nights) > 1 and all(night.day == 1 for night in self._nights)

    def is_only_a_month(self, heading: Heading) -> bool:
        return not (self.is_given(heading) or dates.has_date(heading.text))

    def night_of(self, heading: Heading) -> date | None:
        """Return the night that a heading means, or ask for what is missing."""
        start = self.start_of(heading)
        if start is None and self.is_only_a_month(heading) and self._month(heading):
            self._ask_the_day(heading)  # along with its year
        if start is None or self.is_given(heading):
            return start
        is_excels_month = start.day == 1 and self._facts.day and self.has_only_firsts
        if not (self.is_only_a_month(heading) or is_excels_month):
            return start
        same_month = [night for night in self._nights if night.replace(day=1) == start]
        if len(same_month) == 1 and not is_excels_month:
            return same_month[0]
        self._ask_the_day(heading)
        return day_rule(self._facts.day)(start.year, start.month) if self._facts.day else None

    def _ask_the_day(self, heading: Heading) -> None:
        if not self._facts.day:
            words = f"“{heading.text[:60]}” has no day. Which day do you play?"
            self._ask(Gap("day", words, source=heading.sheet))


def _start_if_past_december(months: Iterable[int]) -> int:
    """Return the first month of a run like September to May, in either direction, or else 0."""
    distinct = list(dict.fromkeys(months))
    for run in (distinct, distinct[::-1]):
        steps = [(later - earlier) % 12 for earlier, later in pairwise(run)]
        if steps and max(steps) <= 5 and sum(steps) < 12:
            return run[0] if run[-1] < run[0] else 0
    return 0
