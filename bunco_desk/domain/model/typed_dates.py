"""This is the one reader of dates, for what is typed and for what a file holds.

Every word must be understood, and the day and the month are never swapped on a guess.
`exchange/sheets/dates.py` finds the date among a cell's other words, and then brings it here.
"""

import re
from calendar import monthrange
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import search_key
from bunco_desk.domain.model.night import checked_date

SpanEnd: TypeAlias = Literal["first", "last"]

MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
SHORTEST_NAME = 3  # a month or a weekday may be cut down to this many letters

_DAYS_FROM_TODAY = {"today": 0, "tonight": 0, "yesterday": -1, "tomorrow": 1}
_FILLERS = ("st", "nd", "rd", "th", "of", "the", "on")
_YEARS_AHEAD = 20  # a two-digit year further off than this is last century's
_HALF_A_YEAR = 365 // 2
_ORDER_WORDS = {"mdy": "month, day, year", "dmy": "day, month, year", "ymd": "year, month, day"}


@dataclass(frozen=True, slots=True)
class DateHabits:
    """These say how a region writes dates. English names are understood everywhere."""

    order: str = "mdy"
    months: tuple[tuple[str, ...], ...] = ()  # the names of each, from January
    weekdays: tuple[tuple[str, ...], ...] = ()  # from Monday
    fillers: str = ""  # the other words in its dates, like "de"
    example: str = "9/10/2026"


@dataclass(frozen=True, slots=True)
class WrittenDate:
    """A written date has been split into its parts, which may not make a real day."""

    day: int
    month: int
    year: str  # it has four digits, two, or none
    order: str  # this is like "mdy" for a date in figures, and empty if the month is named
    weekday: int | None = None  # 1 is Monday


def read_typed_date(text: str, today: date, habits: DateHabits, year: int | None = None) -> date:
    """Return the date that the whole of `text` spells, or refuse with the cause.

    A date with no year takes `year`. Without that it takes this year, if it is then near today.
    """
    shown = f"“{' '.join(text.split())[:40]}”"
    advice = f"Type it like {habits.example} or 10 Sep 2026."
    words = _words(text[:100])
    if not words:
        raise Refusal(f"There is no date here. {advice}")
    if len(words) == 1 and words[0] in _DAYS_FROM_TODAY:
        return today + timedelta(_DAYS_FROM_TODAY[words[0]])
    written = None if _month_alone(text, today, habits) else split_date(text, habits)
    if written is None:
        raise Refusal(f"{shown} is not a whole date. {advice}")
    day = _real_day(
        written, _full_year(written.year, today) if written.year else year, today, shown
    )
    if written.weekday and written.weekday != day.isoweekday():
        weekday = WEEKDAY_NAMES[day.weekday()]
        raise Refusal(f"{shown} falls on a {weekday}. Check the date, or leave the weekday out.")
    return day


def read_end_of_span(
    text: str, today: date, habits: DateHabits, end: SpanEnd, year: int | None = None
) -> date:
    """Read the first or the last date of a span, for which a month like `May 2027` will do."""
    first = _month_alone(text, today, habits)
    if first is None:
        return read_typed_date(text, today, habits, year)
    return first if end == "first" else first.replace(day=monthrange(first.year, first.month)[1])


def year_since(text: str, since: date, habits: DateHabits) -> int:
    """Return the year in which a typed day and month first come, from `since` on."""
    written = split_date(text, habits)
    has_passed = written is not None and (written.month, written.day) < (since.month, since.day)
    return since.year + has_passed


def _month_alone(text: str, today: date, habits: DateHabits) -> date | None:
    """Return the first day of the month, if the text is like `May 2027`, `May '27` or `5/2027`."""
    fillers = {*_FILLERS, *_words(habits.fillers)}
    words = [word for word in _words(text[:100]) if word not in fillers]
    short_years = re.findall(r"'(\d\d)$", search_key(text[:100]))
    years = [word for word in words if re.fullmatch(r"\d{4}", word)] or short_years
    if len(words) != 2 or len(years) != 1 or years[0] not in words:
        return None
    words.remove(years[0])
    (name,) = words
    month = int(name) if name.isdecimal() else _number_of(name, MONTH_NAMES, habits.months)
    year = _full_year(years[0], today)
    return checked_date(date(year, month, 1)) if year and month and month <= 12 else None


def split_date(text: str, habits: DateHabits) -> WrittenDate | None:
    """Split a date into its parts. Return None if one is missing, or a word is not understood."""
    words = _words(text[:100])
    fillers = {*_FILLERS, *_words(habits.fillers)}
    numbers = [word for word in words if word.isdecimal()]
    names = [word for word in words if not word.isdecimal() and word not in fillers]
    month = None
    if len(numbers) < 3:
        # Look from the end, since a weekday comes first and may be spelled like a month: mar 3 mar.
        for name in reversed(names):
            if month := _number_of(name, MONTH_NAMES, habits.months):
                names.remove(name)
                break
    written = _with_named_month(numbers, month) if month else _in_figures(numbers, habits.order)
    if written is None or not names:
        return written
    weekday = _number_of("".join(names), WEEKDAY_NAMES, habits.weekdays)
    return replace(written, weekday=weekday) if weekday else None


def _words(text: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", search_key(text))


@lru_cache(maxsize=256)
def _letters(name: str) -> str:
    return "".join(_words(name))


def _number_of(word: str, english: Sequence[str], local: Sequence[Sequence[str]]) -> int | None:
    """Return the number, from 1, of the one month or weekday that `word` names or begins."""
    for language in (local, [(name,) for name in english]):
        spellings = [(n, _letters(name)) for n, names in enumerate(language, 1) for name in names]
        matches = {number for number, spelling in spellings if spelling == word}
        if not matches and len(word) >= SHORTEST_NAME:
            matches = {number for number, spelling in spellings if spelling.startswith(word)}
        if len(matches) == 1:
            return matches.pop()
    return None


def _with_named_month(numbers: list[str], month: int) -> WrittenDate | None:
    if len(numbers) == 1:
        return _from_digits(numbers[0], str(month), "", "")
    if len(numbers) != 2:
        return None
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _from_digits(day, str(month), year, "")


def _in_figures(numbers: list[str], order: str) -> WrittenDate | None:
    if len(numbers) == 1 and len(numbers[0]) in (6, 8):
        if re.fullmatch(r"(19|20)\d\d(0\d|1[012])\d\d", numbers[0]):
            order = "ymd"
        numbers = _unpacked(numbers[0], order)
    if len(numbers) == 3 and len(numbers[0]) == 4:
        order = "ymd"
    places = order.replace("y", "") if len(numbers) == 2 else order
    if len(places) != len(numbers):
        return None
    digits = dict(zip(places, numbers, strict=True))
    return _from_digits(digits["d"], digits["m"], digits.get("y", ""), order)


def _unpacked(packed: str, order: str) -> list[str]:
    """Cut six or eight digits, like 091026, into three numbers."""
    year_length = len(packed) - 4
    numbers = []
    for part in order:
        length = year_length if part == "y" else 2
        numbers.append(packed[:length])
        packed = packed[length:]
    return numbers


def _from_digits(day: str, month: str, year: str, order: str) -> WrittenDate | None:
    if len(day) > 2 or len(month) > 2 or len(year) not in (0, 2, 4):
        return None
    return WrittenDate(int(day), int(month), year, order)


def _full_year(digits: str, today: date) -> int:
    if len(digits) == 4:
        return int(digits)
    this_century = 2000 + int(digits)
    return this_century if this_century <= today.year + _YEARS_AHEAD else this_century - 100


def _real_day(written: WrittenDate, year: int | None, today: date, shown: str) -> date:
    if not 1 <= written.month <= 12:
        order = _ORDER_WORDS[written.order]
        raise Refusal(f"{shown} has no month {written.month}. The order is {order}.")
    try:
        day = checked_date(date(today.year if year is None else year, written.month, written.day))
    except ValueError:
        raise Refusal(f"{shown} is not a real date: that month has no day {written.day}.") from None
    if year is None and abs((day - today).days) > _HALF_A_YEAR:
        earlier = day.year - 1 if day > today else day.year
        raise Refusal(f"{shown} could be in {earlier} or {earlier + 1}. Add the year.")
    return day
