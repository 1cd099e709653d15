"""Dates and money the way this computer's region writes them."""

import re
from datetime import date, datetime
from typing import TYPE_CHECKING

from PySide6.QtCore import QDate, QLocale, QTime

from bunco_desk.domain.basics.money import Cents, read_amount

if TYPE_CHECKING:
    from bunco_desk.domain.model.typed_dates import DateHabits


def to_qdate(day: date) -> QDate:
    return QDate(day.year, day.month, day.day)


def from_qdate(day: QDate) -> date:
    return date(day.year(), day.month(), day.day())


def long_date(day: date) -> str:
    """`Thursday, September 10, 2026`."""
    return QLocale().toString(to_qdate(day), QLocale.FormatType.LongFormat)


def short_date(day: date) -> str:
    """`Sep 10, 2026`."""
    pattern = re.sub(r"dddd,? ?", "", QLocale().dateFormat(QLocale.FormatType.LongFormat))
    return QLocale().toString(to_qdate(day), pattern.replace("MMMM", "MMM").strip(", "))


def weekday_date(day: date) -> str:
    """`Thursday, Sep 10, 2026`."""
    return f"{QLocale().dayName(day.isoweekday())}, {short_date(day)}"


def read_date(text: str) -> date:
    from bunco_desk.domain.model.typed_dates import read_typed_date

    return read_typed_date(text, date.today(), _date_habits(QLocale()))


def _date_habits(locale: QLocale) -> "DateHabits":
    from bunco_desk.domain.model.typed_dates import DateHabits

    forms = (QLocale.FormatType.LongFormat, QLocale.FormatType.ShortFormat)
    figures = re.sub("'.*?'", "", typed_date_format()).lower()
    order = "".join(sorted("dmy", key=figures.find))
    months = (locale.monthName, locale.standaloneMonthName)
    return DateHabits(
        order if order in ("mdy", "dmy") else "ymd",
        tuple(tuple(name(n, form) for name in months for form in forms) for n in range(1, 13)),
        tuple(tuple(locale.dayName(n, form) for form in forms) for n in range(1, 8)),
        " ".join(re.sub("'(.*?)'|[dMy]+", r" \1 ", locale.dateFormat(form)) for form in forms),
        locale.toString(QDate(2026, 9, 10), typed_date_format()),
    )


def typed_date_format() -> str:
    return re.sub("y+", "yyyy", QLocale().dateFormat(QLocale.FormatType.ShortFormat))


def moment(when: datetime) -> str:
    when = when.astimezone()
    time = QLocale().toString(QTime(when.hour, when.minute), QLocale.FormatType.ShortFormat)
    return f"{short_date(when.date())}, {time}"


def money(cents: Cents, sign: str, always_cents: bool = False) -> str:
    # The float is only for display; every amount the app allows prints exactly at two decimals.
    # By its name, because Windows' own locale always writes the cents.
    text = QLocale(QLocale().name()).toCurrencyString(
        abs(cents) / 100, sign, 2 if cents % 100 or always_cents else 0
    )
    return f"−{text}" if cents < 0 else text


def read_money(text: str, sign: str) -> Cents:
    """Whatever `money` prints can be typed back."""
    return read_amount(text, sign, QLocale().groupSeparator())


def typed_money(cents: Cents) -> str:
    """As it stands in a field."""
    whole, part = divmod(cents, 100)
    return f"{whole}{QLocale().decimalPoint()}{part:02d}" if part else str(whole)


def paper() -> str:
    lands = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
    return "letter" if QLocale().territory() in lands else "a4"
