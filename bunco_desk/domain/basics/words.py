"""Every part of the app shares these small pieces of English."""

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction


def count(number: int, one: str, many: str = "") -> str:
    """Write a number with its noun: `1 table`, `3 tables`."""
    plural = many or f"{one}s"
    return f"{number} {one if number == 1 else plural}"


def percentage(share: Fraction | Decimal | int, places: int = 0) -> str:
    """Write a share of one with a half rounded up, as a spreadsheet does: 27 of 48 is `56.3%`."""
    steps = (Fraction(share) * 10 ** (places + 2) + Fraction(1, 2)) // 1
    return f"{Decimal(steps).scaleb(-places):f}%"


def listed(items: Iterable[str], joiner: str = "and", most: int | None = None) -> str:
    """Write `Ana, Ben and Cleo`, or past `most` items `Ana, Ben and 4 more`."""
    words = list(items)
    if most is not None and len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def capitalised(words: str) -> str:
    """Start with a capital, and leave the other letters as they are."""
    return words[:1].upper() + words[1:]


def table_name(index: int) -> str:
    return "Head table" if index == 0 else f"Table {index + 1}"


def day_name(day: date) -> str:
    """Write a date so that it cannot be misread in any country: `10 Sep 2026`."""
    return f"{day.day} {day:%b} {day.year}"


def respelled(sentence: str, spell: Callable[[date], str]) -> str:
    """Write each `day_name` in one of the app's sentences as the page around it writes dates."""

    def again(found: re.Match[str]) -> str:
        try:
            return spell(datetime.strptime(found[0], "%d %b %Y").date())
        except ValueError:
            return found[0]

    return re.sub(r"\b[1-9]\d? [A-Z][a-z]{2} \d{4}\b", again, sentence)
