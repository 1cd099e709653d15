"""This module reads and writes dates and money the way this computer's region does."""

import re
from datetime import date, datetime
from typing import TYPE_CHECKING

from PySide6.QtCore import QDate, QLocale, QTime

from bunco_desk.domain.basics.money import Cents, read_amount
from bunco_desk.domain.basics.words import respelled

if TYPE_CHECKING:
    from bunco_desk.domain.model.typed_dates import DateHabits, SpanEnd


def to_qdate(day: date) -> QDate:
    return QDate(day.year, day.month, day.day)


def from_qdate(day: QDate) -> date:
    return date(day.year(), day.month(), day.day())


def long_date(day: date) -> str:
    """Return a date like `Thursday, September 10, 2026`."""
    return QLocale().toString(to_qdate(day), QLocale.FormatType.LongFormat)


def short_date(day: date) -> str:
    """Return a date like `Sep 10, 2026`."""
    pattern = re.sub(r"dddd,? ?", "", QLocale().dateFormat(QLocale.FormatType.LongFormat))
    return QLocale().toString(to_qdate(day), pattern.replace("MMMM", "MMM").strip(", "))


def with_local_dates(sentence: str) -> str:
    """Return a service's sentence with its dates as `short_date` writes them."""
    return respelled(sentence, short_date)


def weekday_date(day: date) -> str:
    """Return a date like `Thursday, Sep 10, 2026`."""
    return f"{QLocale().dayName(day.isoweekday())}, {short_date(day)}"


def read_date(text: str, end: "SpanEnd | None" = None, since: date | None = None) -> date:
    """Read a typed date by the habits of the region, or refuse it.

    At an `end` of a span of dates, a month alone stands for its first or its last day.
    With `since`, a date that has no year is the first such day from then on.
    """
    from bunco_desk.domain.model.typed_dates import read_end_of_span, read_typed_date, year_since

    habits = _date_habits(QLocale())
    year = year_since(text, since, habits) if since else None
    if end:
        return read_end_of_span(text, date.today(), habits, end, year)
    return read_typed_date(text, date.today(), habits, year)


def _date_habits(locale: QLocale) -> "DateHabits":
    from bunco_desk.domain.model.typed_dates import DateHabits

    forms = (QLocale.FormatType.LongFormat, QLocale.FormatType.ShortFormat)
    pattern = re.sub("'.*?'", "", typed_date_format()).lower()
    order = "".join(sorted("dmy", key=pattern.find))
    month_namers = (locale.monthName, locale.standaloneMonthName)
    months = tuple(
        tuple(name_of(month, form) for name_of in month_namers for form in forms)
        for month in range(1, 13)
    )
    weekdays = tuple(tuple(locale.dayName(day, form) for form in forms) for day in range(1, 8))
    fillers = (re.sub("'(.*?)'|[dMy]+", r" \1 ", locale.dateFormat(form)) for form in forms)
    return DateHabits(
        order=order if order in ("mdy", "dmy") else "ymd",
        months=months,
        weekdays=weekdays,
        fillers=" ".join(fillers),
        example=locale.toString(QDate(2026, 9, 10), typed_date_format()),
    )


def typed_date_format() -> str:
    """Return the region's short date pattern, with the year in four digits."""
    return re.sub("y+", "yyyy", QLocale().dateFormat(QLocale.FormatType.ShortFormat))


def moment(when: datetime) -> str:
    """Return a date and time of day, in this computer's time zone."""
    when = when.astimezone()
    time = QLocale().toString(QTime(when.hour, when.minute), QLocale.FormatType.ShortFormat)
    return f"{short_date(when.date())}, {time}"


def money(cents: Cents, sign: str, always_cents: bool = False) -> str:
    """Return an amount with its currency sign, and with cents only if needed or asked for."""
    # The float is only for display; every amount the app allows prints exactly at two decimals.
    # The locale is made from its name, because Windows' own always writes the cents.
    text = QLocale(QLocale().name()).toCurrencyString(
        abs(cents) / 100, sign, 2 if cents % 100 or always_cents else 0
    )
    return f"−{text}" if cents < 0 else text


def read_money(text: str, sign: str) -> Cents:
    """Read a typed amount, or refuse it. Whatever `money` prints can be typed back."""
    return read_amount(text, sign, QLocale().groupSeparator())


def typed_money(cents: Cents) -> str:
    """Return an amount as it stands in a field, with no currency sign or grouping."""
    whole, part = divmod(cents, 100)
    return f"{whole}{QLocale().decimalPoint()}{part:02d}" if part else str(whole)


def paper() -> str:
    """Return the region's usual paper size, which is `letter` or `a4`."""
    letter_countries = (
        QLocale.Country.UnitedStates,
        QLocale.Country.Canada,
        QLocale.Country.Mexico,
    )
    return "letter" if QLocale().territory() in letter_countries else "a4"
