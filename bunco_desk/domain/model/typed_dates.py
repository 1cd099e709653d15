"""A date as she types it. Every word must be understood, and nothing is swapped on a guess."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import search_key
from bunco_desk.domain.model.night import checked_date

_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_FROM_TODAY = {"today": 0, "tonight": 0, "yesterday": -1, "tomorrow": 1}
_FILLERS = ("st", "nd", "rd", "th", "of", "the", "on")
_YEARS_AHEAD = 20  # a two-digit year further off than this is last century's
_ORDERS = {"mdy": "month, day, year", "dmy": "day, month, year", "ymd": "year, month, day"}


@dataclass(frozen=True, slots=True)
class DateHabits:
    """How her region writes dates. English names are understood everywhere."""

    order: str = "mdy"
    months: tuple[tuple[str, ...], ...] = ()  # the names of each, from January
    weekdays: tuple[tuple[str, ...], ...] = ()  # from Monday
    fillers: str = ""  # the other words in its dates, like "de"
    example: str = "9/10/2026"


def read_typed_date(text: str, today: date, habits: DateHabits) -> date:
    shown = f"“{' '.join(text.split())[:40]}”"
    advice = f"Type it like {habits.example} or 10 Sep 2026."
    words = _words(text[:100])
    if not words:
        raise Refusal(f"There is no date here. {advice}")
    if len(words) == 1 and words[0] in _FROM_TODAY:
        return today + timedelta(_FROM_TODAY[words[0]])
    numbers = [word for word in words if word.isdecimal()]
    fillers = {*_FILLERS, *_words(habits.fillers)}
    names = [word for word in words if not word.isdecimal() and word not in fillers]
    month = None
    if len(numbers) < 3:
        # From the end, since a weekday comes first and may be spelt like a month: mar 3 mar.
        for name in reversed(names):
            if month := _number_of(name, _MONTHS, habits.months):
                names.remove(name)
                break
    weekday = _number_of("".join(names), _WEEKDAYS, habits.weekdays) if names else None
    parts = _with_month(numbers, month) if month else _in_figures(numbers, habits)
    if parts is None or (names and not weekday):
        raise Refusal(f"{shown} is not a whole date. {advice}")
    if not 1 <= int(parts["m"]) <= 12:
        order = "ymd" if len(numbers[0]) == 4 else habits.order
        raise Refusal(f"{shown} has no month {int(parts['m'])}. The order is {_ORDERS[order]}.")
    day = _dated(parts, today, shown)
    if weekday and weekday != day.isoweekday():
        really = _WEEKDAYS.split()[day.weekday()]
        raise Refusal(f"{shown} falls on a {really}. Check the date, or leave the weekday out.")
    return day


def _words(text: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", search_key(text))


def _number_of(word: str, english: str, local: Sequence[Iterable[str]]) -> int | None:
    """From 1, of the month or weekday that `word` names, or is the start of."""
    for spellings in (local, [(name,) for name in english.split()]):
        keys = [["".join(_words(name)) for name in names] for names in spellings]
        exact = [n for n, names in enumerate(keys, 1) if word in names]
        begun = [n for n, names in enumerate(keys, 1) if any(k.startswith(word) for k in names)]
        if len(found := exact or begun * (len(word) >= 3)) == 1:
            return found[0]
    return None


def _with_month(numbers: list[str], month: int) -> dict[str, str] | None:
    if not 1 <= len(numbers) <= 2:
        return None
    year_first = len(numbers) == 2 and len(numbers[0]) == 4
    return _checked(dict(zip("yd" if year_first else "dy", numbers, strict=False), m=str(month)))


def _in_figures(numbers: list[str], habits: DateHabits) -> dict[str, str] | None:
    order = habits.order
    if len(numbers) == 1 and len(packed := numbers[0]) in (6, 8):
        if len(packed) == 8 and re.fullmatch(r"(19|20)\d\d(0\d|1[012])\d\d", packed):
            order = "ymd"
        numbers = []
        for part in order:
            length = 4 if part == "y" and len(packed) + len("".join(numbers)) == 8 else 2
            numbers.append(packed[:length])
            packed = packed[length:]
    if len(numbers) == 3 and len(numbers[0]) == 4:
        order = "ymd"
    elif len(numbers) == 2:
        order = order.replace("y", "")
    return _checked(dict(zip(order, numbers, strict=True))) if len(order) == len(numbers) else None


def _checked(parts: dict[str, str]) -> dict[str, str] | None:
    fits = len(parts["d"]) <= 2 and len(parts["m"]) <= 2 and len(parts.get("y", "00")) in (2, 4)
    return parts if fits else None


def _dated(parts: dict[str, str], today: date, shown: str) -> date:
    written = parts.get("y", str(today.year))
    year = int(written)
    if len(written) == 2:
        year += 2000 if 2000 + year <= today.year + _YEARS_AHEAD else 1900
    with suppress(ValueError):
        day = checked_date(date(year, int(parts["m"]), int(parts["d"])))
        if "y" not in parts and abs(ahead := (day - today).days) > 365 // 2:
            first = year - (ahead > 0)
            raise Refusal(f"{shown} could be in {first} or {first + 1}. Add the year.")
        return day
    raise Refusal(f"{shown} is not a real date: that month has no day {int(parts['d'])}.")
