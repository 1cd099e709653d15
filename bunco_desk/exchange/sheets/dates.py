"""Dates as people spell them. Day and month are never swapped on a guess."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.night import checked_date

DateOrder: TypeAlias = Literal["mdy", "dmy"]

_MONTHS = "january february march april may june july august september october november december"
_MONTH = r"(?P<month>jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?P<rest>[a-z]*)\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:[-/., ]+'?(?P<year>\d{4}|\d\d)(?![\d:]))?"
_SEP = r" ?[-/._ ] ?"
_YEAR_FIRST = re.compile(
    rf"(?<!\d)(?P<year>\d{{4}}){_SEP}(?P<month>\d\d?){_SEP}(?P<day>\d\d?)(?!\d)"
)
_PACKED = re.compile(r"(?<!\d)(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?!\d)")
_YEAR_LAST = re.compile(rf"(?<!\d)(\d\d?){_SEP}(\d\d?){_SEP}(\d{{4}}|\d\d)(?![\d:])")
_NO_YEAR = re.compile(r"(\d\d?)[-/.](\d\d?)\.?()")
_NAMED = (
    re.compile(rf"(?<!\d)(?P<year>\d{{4}})[-/. ]{_MONTH}[-/. ]{_DAY}(?!\d)"),
    re.compile(rf"(?<![\d#]){_DAY}\.?(?: of)?[-/ ]?{_MONTH}{_YEAR}"),
    re.compile(rf"\b{_MONTH}[-/ ]*{_DAY}(?!\d){_YEAR}"),
)
_EXCEL_EPOCH, _SERIALS = date(1899, 12, 30), range(20_000, 80_000)
_LAST_CENTURY_FROM = 70


class DayMonthDoubt(Refusal):
    """A date reads both ways, and nothing says which."""


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:200]).casefold().replace("–", "-")


def _numbers(text: str) -> tuple[int, int, str] | None:
    """The two swappable parts of a date in figures, and its year if it has one."""
    if _YEAR_FIRST.search(text) or any(pattern.search(text) for pattern in _NAMED):
        return None
    match = _YEAR_LAST.search(text) or _NO_YEAR.fullmatch(text)
    return (int(match[1]), int(match[2]), match[3]) if match else None


def _month(match: re.Match[str]) -> int | None:
    if match["month"].isdigit():
        return int(match["month"])
    word = match["month"] + match["rest"]
    return next((n for n, name in enumerate(_MONTHS.split(), 1) if name.startswith(word)), None)


def _spelled(text: str) -> tuple[int, int, str] | None:
    """Month, day and year of a date that cannot be swapped."""
    for pattern in (_YEAR_FIRST, _PACKED, *_NAMED):
        for match in pattern.finditer(text):
            if (month := _month(match)) is not None:
                return month, int(match["day"]), match["year"] or ""
    return None


def _serial(text: str) -> date | None:
    match = re.fullmatch(r"(\d{5})(?:[.,]\d+)?", text)
    return _EXCEL_EPOCH + timedelta(int(match[1])) if match and int(match[1]) in _SERIALS else None


def has_date(text: str) -> bool:
    plain = _plain(text)
    return bool(_spelled(plain) or _numbers(plain) or _serial(plain))


def is_month(text: str) -> bool:
    """`Jan` or `January 2025`: meant as a date, but with no day."""
    match = re.fullmatch(rf"{_MONTH}[-/ ']*(\d{{4}})?", _plain(text))
    return bool(match and _month(match))


def year_in(texts: Iterable[str]) -> int | None:
    """The year of a title, if it names just one."""
    years = {
        year for text in texts for year in re.findall(r"(?<!\d)(?:19|20)\d\d(?:[-/–]\d\d\b)?", text)
    }
    return int(min(years)) if len(years) == 1 and len(min(years)) == 4 else None


def settled_order(texts: Iterable[str]) -> DateOrder | None:
    """The order that these dates prove, if they prove just one."""
    orders: set[DateOrder] = set()
    for text in set(texts):
        if (parts := _numbers(_plain(text))) and (parts[0] > 12) != (parts[1] > 12):
            orders.add("dmy" if parts[0] > 12 else "mdy")
    return orders.pop() if len(orders) == 1 else None


def are_closer_day_first(texts: Iterable[str]) -> bool:
    """As when a spreadsheet in another region has saved a month's download again."""
    parts = [found for text in set(texts) if (found := _numbers(_plain(text)))]
    return len({first for first, _, _ in parts}) > 2 * len({second for _, second, _ in parts})


def read_date(text: str, order: DateOrder | None, year: int | None = None) -> date:
    """The date in `text`, which may have other words in it. `year` stands in for a missing one."""
    plain = _plain(text)
    if serial := _serial(plain):
        return serial
    parts = _spelled(plain)
    if parts is None and (parts := _numbers(plain)):
        first, second, written = parts
        if (
            order is None
            and first != second
            and 1 <= min(first, second) <= max(first, second) <= 12
        ):
            raise DayMonthDoubt(f"“{text[:40]}” could have its month first or its day first.")
        if order == "dmy" or (order is None and first > 12):
            parts = second, first, written
    if parts is None:
        raise Refusal(f"“{text[:40]}” {'has no day' if is_month(text) else 'is not a date'}.")
    month, day, written = parts
    if written:
        year = int(written)
        year += 0 if len(written) > 2 else 1900 if year >= _LAST_CENTURY_FROM else 2000
    if year is None:
        raise Refusal(f"“{text[:40]}” has no year. Add it, or put the year in the sheet's title.")
    with suppress(ValueError):
        return checked_date(date(year, month, day))
    how = {"mdy": " with the month first", "dmy": " with the day first", None: ""}[order]
    raise Refusal(f"“{text[:40]}” is not a real date{how * bool(_numbers(plain))}.")
