"""A date is found here among a cell's other words, and given to the one reader of dates.

That reader is `domain/model/typed_dates.py`. This module adds only what files need: a time or a
title around the date, Excel's serial numbers, and the question whether the day comes first.
"""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.typed_dates import (
    MONTH_NAMES,
    SHORTEST_NAME,
    WEEKDAY_NAMES,
    DateHabits,
    WrittenDate,
    read_typed_date,
    split_date,
)

DateOrder: TypeAlias = Literal["mdy", "dmy"]


def _any_of(names: Iterable[str]) -> str:
    """Make a pattern for any of these names as a whole word, in full or cut short."""
    forms = (name[:end].lower() for name in names for end in range(SHORTEST_NAME, len(name) + 1))
    return rf"(?<![a-z])(?:{'|'.join(forms)})(?![a-z])\.?"


def _shape(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_MONTH = _any_of(MONTH_NAMES)
_WEEKDAY = _any_of(WEEKDAY_NAMES)
_DAY = r"\d\d?(?!\d)(?:st|nd|rd|th)?"
_YEAR = r"(?:\d{4}|\d\d(?! ?[ap]\.?m\b))(?![\d:])"  # which is not the hour of a time
_GAP = r" ?[-/._ ] ?"
# These are the shapes of a date, and the first tuple with a match wins. Within a tuple, a match
# with a full year comes first: "Week 3 Jan 15 2025" is not the 3rd of January 2015.
_SHAPES = (
    (_shape(rf"(?<!\d)\d{{4}}{_GAP}\d\d?{_GAP}\d\d?(?!\d)"),),
    (_shape(r"(?<!\d)(?:19|20)\d\d(?:0\d|1[012])[0-3]\d(?!\d)"),),
    (_shape(rf"(?<!\d)\d{{4}}[-/. ]{_MONTH}[-/. ]{_DAY}"),),
    (_shape(rf"(?<![\d#])\d\d?{_MONTH}{_YEAR}"),),
    (
        _shape(rf"(?<![\d#]){_DAY}\.?(?: of)?[-/ ]?{_MONTH}(?:[-/., ]+'?{_YEAR})?"),
        _shape(rf"\b{_MONTH}[-/ ]*(?:the )?{_DAY}(?:[-/., ]+'?{_YEAR})?"),
    ),
    (_shape(rf"(?<!\d)\d\d?{_GAP}\d\d?{_GAP}{_YEAR}"),),
    (_shape(rf"^(?:{_WEEKDAY},? )?\d\d?[-/.]\d\d?\.?$"),),  # with no year, it must stand alone
)
_USUAL_MONTHS = "|".join([*MONTH_NAMES, *(name[:SHORTEST_NAME] for name in MONTH_NAMES), "Sept"])
_ANY_MONTH = _shape(rf"(?<![^\W\d])(?:{_USUAL_MONTHS})(?![^\W\d])\.?")
_WEEKDAY_BEFORE = _shape(rf"{_WEEKDAY}[-, ]*(?:the )?$")
_WEEKDAY_AFTER = _shape(rf"[-, ]*(?:\({_WEEKDAY}\)|{_WEEKDAY}$)")
_ONLY_DIGITS = re.compile(r"\d{6}|\d{8}")  # such as 091026, which is a date only where one is due
_EXCEL_EPOCH = date(1899, 12, 30)
_SERIAL_NUMBERS = range(20_000, 80_000)


class DayMonthDoubt(Refusal):
    """A date reads both ways, and nothing says which."""


def read_date(text: str, order: DateOrder | None, year: int | None = None) -> date:
    """Return the date in `text`, which may have other words. `year` stands in for a missing one."""
    if day := _serial_date(text):
        return day
    phrase = _date_phrase(text) or (text if _ONLY_DIGITS.fullmatch(text) else "")
    written = split_date(phrase, DateHabits("mdy"))
    if written is None:
        raise Refusal(f"“{text[:40]}” {'has no day' if is_month(text) else 'is not a date'}.")
    if order is None:
        if _reads_both_ways(written) or re.fullmatch(r"\d{6}", phrase):
            raise DayMonthDoubt(f"“{text[:40]}” could have its month first or its day first.")
        order = _proven_order(written) or "mdy"
    if not written.year and year is None:
        raise Refusal(f"“{text[:40]}” has no year. Add it, or put the year in the sheet's title.")
    return read_typed_date(phrase, date.today(), DateHabits(order), year)


def has_date(text: str) -> bool:
    """Say whether `text` has something shaped like a date, which may be no real day."""
    return bool(_date_phrase(text) or _serial_date(text))


def lacks_year(text: str) -> bool:
    """Say whether `text` has a date with no year of its own."""
    written = split_date(_date_phrase(text), DateHabits())
    return written is not None and not written.year


def is_month(text: str) -> bool:
    """Say whether `text` is like `Jan` or `January 2025`: meant as a date, but with no day."""
    return bool(re.fullmatch(rf"{_MONTH}[-/ ']*(\d{{4}})?", _plain(text), re.IGNORECASE))


def month_of(text: str, order: DateOrder | None) -> int | None:
    """Return the month of the date in `text`, which may have no year."""
    if day := _serial_date(text):
        return day.month
    written = split_date(_date_phrase(text), DateHabits("mdy"))
    if written is None:
        return None
    is_swapped = written.order == "mdy" and (order or _proven_order(written)) == "dmy"
    month = written.day if is_swapped else written.month
    return month if 1 <= month <= 12 else None


def months_in(text: str) -> list[int]:
    """Return the number of each month that `text` names."""
    starts = [name[:SHORTEST_NAME].casefold() for name in MONTH_NAMES]
    names = _ANY_MONTH.findall(_plain(text))
    return [starts.index(name[:SHORTEST_NAME].casefold()) + 1 for name in names]


def without_months(text: str) -> str:
    return _ANY_MONTH.sub("", _plain(text))


def without_date(text: str) -> str:
    phrase = _date_phrase(text)
    return _plain(text).replace(phrase, "") if phrase else text


def year_in(texts: Iterable[str]) -> int | None:
    """Return the year that these titles name, if it is just one. A span like 2025-26 is not."""
    pattern = r"(?<!\d)(?:19|20)\d\d(?:[-/–]\d\d\b)?"
    years = {year for text in texts for year in re.findall(pattern, text)}
    if len(years) != 1:
        return None
    year = years.pop()
    return int(year) if len(year) == 4 else None


def settled_order(texts: Iterable[str]) -> DateOrder | None:
    """Return the order that these dates prove, if they prove just one."""
    orders = {_proven_order(written) for written in _swappable_dates(texts)} - {None}
    return orders.pop() if len(orders) == 1 else None


def are_closer_day_first(texts: Iterable[str]) -> bool:
    """Say whether these dates fall in far fewer months if the day is first.

    They do when a spreadsheet in another region has saved one month's download again.
    """
    month_first = _swappable_dates(texts)
    months = {written.month for written in month_first}
    days = {written.day for written in month_first}
    return len(months) > 2 * len(days)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:200]).replace("–", "-")


@lru_cache(maxsize=4096)  # a file has the same few dates on many rows
def _date_phrase(text: str) -> str:
    """Return the part of `text` that is a date, with any weekday beside it, or else nothing."""
    plain = _plain(text)
    if not re.search(r"\d", plain):
        return ""
    for patterns in _SHAPES:
        matches = filter(None, (pattern.search(plain) for pattern in patterns))
        if best := max(matches, key=lambda match: match[0][-4:].isdigit(), default=None):
            start, end = best.span()
            if weekday := _WEEKDAY_BEFORE.search(plain, 0, start):
                start = weekday.start()
            elif weekday := _WEEKDAY_AFTER.match(plain, end):
                end = weekday.end()
            return plain[start:end]
    return ""


def _serial_date(text: str) -> date | None:
    """Read Excel's count of days, which may have a time of day after the point."""
    match = re.fullmatch(r"(\d{5})(?:[.,]\d+)?", _plain(text))
    if match and int(match[1]) in _SERIAL_NUMBERS:
        return _EXCEL_EPOCH + timedelta(int(match[1]))
    return None


def _swappable_dates(texts: Iterable[str]) -> list[WrittenDate]:
    """Split, as if the month were first, each date whose day and month could be either way."""
    dates = (split_date(_date_phrase(text), DateHabits("mdy")) for text in set(texts))
    return [written for written in dates if written and written.order == "mdy"]


def _reads_both_ways(month_first: WrittenDate) -> bool:
    day, month = month_first.day, month_first.month
    return month_first.order == "mdy" and day != month and 1 <= day <= 12 and 1 <= month <= 12


def _proven_order(month_first: WrittenDate) -> DateOrder | None:
    """Return the order that a figure over 12 proves, if just one of the two is."""
    if month_first.month > 12 >= month_first.day:
        return "dmy"
    if month_first.day > 12 >= month_first.month:
        return "mdy"
    return None
