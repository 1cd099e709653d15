"""Dates and money the way this computer's region writes them."""

import re
from datetime import date, datetime

from PySide6.QtCore import QDate, QLocale, QTime

from bunco_desk.domain.money import Cents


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


def typed_date_format() -> str:
    return re.sub("y+", "yyyy", QLocale().dateFormat(QLocale.FormatType.ShortFormat))


def moment(when: datetime) -> str:
    when = when.astimezone()
    time = QLocale().toString(QTime(when.hour, when.minute), QLocale.FormatType.ShortFormat)
    return f"{short_date(when.date())}, {time}"


def money(cents: Cents, sign: str, always_cents: bool = False) -> str:
    # The float is only for display; every amount the app allows prints exactly at two decimals.
    text = QLocale().toCurrencyString(
        abs(cents) / 100, sign, 2 if cents % 100 or always_cents else 0
    )
    return f"−{text}" if cents < 0 else text


def typed_money(cents: Cents) -> str:
    """As it stands in a field."""
    whole, part = divmod(cents, 100)
    return f"{whole}{QLocale().decimalPoint()}{part:02d}" if part else str(whole)
