"""A person's address, birthday and notes are checked here. A bad one costs only itself."""

import re
from collections.abc import Callable, Mapping

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import MAX_NAME
from bunco_desk.domain.basics.people import MAX_ADDRESS, MAX_NOTES
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.columns import MEANINGS
from bunco_desk.exchange.sheets.dates import DateOrder, DayMonthDoubt
from bunco_desk.exchange.sheets.findings import Reading

_LEAP_YEAR = 2000  # this stands in for a birthday's year, so that 29 February is a day
_NO_YEAR_IN_A_CONTACT = re.compile(r"^(--|1604-|0000-)(\d\d)-?(\d\d)")
_LONGEST = {"address": MAX_ADDRESS, "pays_as": MAX_NAME, "notes": MAX_NOTES}


def checked_details(
    name: str,
    texts: Mapping[str, str],
    order: DateOrder | None,
    reading: Reading,
    note: Callable[[str], None],
) -> tuple[tuple[str, str], ...]:
    """Return the details that can be kept, by `Person` field, and `note` each that cannot."""
    details = {key: texts.get(key, "") for key in _LONGEST}
    for key, longest in _LONGEST.items():
        if len(details[key]) > longest:
            what = MEANINGS[key].label.lower()
            note(f"{name}'s {what} passed {longest:,} characters, and was left out.")
            details[key] = ""
    birthday = texts.get("birthday", "")
    try:
        details["birthday"] = _birthday(birthday, order, reading)
    except Refusal:
        note(f"{name}'s birthday, “{birthday[:40]}”, is no date, and was left out.")
    return tuple((key, text) for key, text in details.items() if text)


def _birthday(text: str, order: DateOrder | None, reading: Reading) -> str:
    if not re.search("[1-9]", text):  # Outlook writes 0/0/00 for none
        return ""
    dated = _NO_YEAR_IN_A_CONTACT.sub(rf"{_LEAP_YEAR}-\2-\3", text)
    try:
        day = dates.read_date(dated, order, _LEAP_YEAR)
    except DayMonthDoubt:
        day = dates.read_date(dated, "mdy", _LEAP_YEAR)
        reading.guessed = f"Birthdays like “{text}” were read with the month first."
    return f"{day:%m-%d}"
