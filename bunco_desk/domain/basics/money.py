"""Money is whole cents. This module reads amounts from text and writes them back."""

import re
import unicodedata
from typing import TypeAlias

from bunco_desk.domain.basics.errors import Refusal

Cents: TypeAlias = int

MAX_AMOUNT: Cents = 1_000_000_00

_MARKS = str.maketrans("\u2019\u066b\u066c\uff0c\uff0e", "'.,,.")  # as other scripts write them
_PLAIN = re.compile(r"([0-9]{1,20})(?:\.([0-9]{1,2}))?")
_TYPED = re.compile(
    r"(?P<whole>[0-9]{0,20}"
    r"|[0-9]{1,3}(?P<group>[,. '])(?:(?:[0-9]{3}(?P=group)){0,5}|[0-9]{2}(?P=group))[0-9]{3})"
    r"(?:(?P<point>[.,])(?P<part>[0-9]{0,2}))?"
)


def plain_amount(cents: Cents) -> str:
    """Write an amount as files and JSON have it: `12.50`."""
    return f"{'-' if cents < 0 else ''}{abs(cents) // 100}.{abs(cents) % 100:02d}"


def format_amount(cents: Cents, sign: str = "$", always_cents: bool = False) -> str:
    """Write `$1,250` or `$7.50`, for messages that do not follow the computer's region."""
    whole, part = divmod(abs(cents), 100)
    minus = "-" if cents < 0 else ""
    decimals = f".{part:02d}" if part or always_cents else ""
    return f"{minus}{sign}{whole:,}{decimals}"


def parse_amount(text: str) -> Cents:
    """Read an amount as a file must write it: digits with at most two decimals."""
    match = _PLAIN.fullmatch(text.strip())
    if not match:
        raise Refusal(
            f"“{text[:40]}” is not an amount. An amount is digits with at most two decimals, "
            "from 0 to 1,000,000, like 5.00."
        )
    return _cents(match[1], match[2] or "")


def read_amount(text: str, sign: str = "$", thousands: str = "") -> Cents:
    """Read an amount as a person types it, and refuse one that could be read two ways.

    `thousands` is the mark that the secretary's region puts between thousands. Where that is not
    known, it is a comma after a leading $ or £.
    """
    if not thousands and text.lstrip().startswith(("$", "£")):
        thousands = ","
    if re.search(rf"\d[\s.,]*(?:{re.escape(sign or '$')}|[$£€])[\s.,]*\d", text):
        raise Refusal(f"“{text.strip()[:40]}” looks like two amounts. Type just one.")
    bare = _without_currency(text, sign)
    if bare.startswith(("-", "\u2212", "(")):
        raise Refusal(f"“{text.strip()}” is below zero. Type the amount without a minus sign.")
    match = _TYPED.fullmatch(bare)
    if (
        not match
        or not (match["whole"] or match["part"])
        or (match["group"] and match["group"] == match["point"])
    ):
        raise Refusal(f"“{text.strip()[:40]}” is not an amount. Type it like 5 or 5.50.")
    digits = re.sub(r"[^0-9]", "", match["whole"])
    is_usual = match["group"] == thousands.translate(_MARKS) and not digits.startswith("0")
    if (
        match["group"] in (",", ".")
        and bare.count(match["group"]) == 1
        and not (match["point"] or is_usual)
    ):
        raise Refusal(
            f"“{text.strip()}” could be read two ways. "
            f"Type {int(digits)} if you mean that much, or use two decimals."
        )
    return _cents(digits or "0", match["part"] or "")


def checked_amount(cents: Cents) -> Cents:
    """Return the amount, or refuse it if it is below zero or over 1,000,000."""
    if not 0 <= cents <= MAX_AMOUNT:
        raise Refusal(f"An amount must be from 0 to 1,000,000; this is {plain_amount(cents)}.")
    return cents


def _without_currency(text: str, sign: str) -> str:
    """Drop currency signs and invisible marks, and write the digits and separators in ASCII."""
    bare = "".join(
        str(unicodedata.decimal(char, char))
        for char in text.replace(sign, "")
        if unicodedata.category(char) not in ("Sc", "Cf")
    )
    return " ".join(bare.translate(_MARKS).split())


def _cents(whole: str, part: str) -> Cents:
    return checked_amount(int(whole) * 100 + int(part.ljust(2, "0")))
