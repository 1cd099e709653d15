"""These are the kinds of value in a night file, as types for pydantic."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic_core import PydanticKnownError

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, parse_amount
from bunco_desk.domain.basics.names import clean_label, clean_name, clean_text
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.game.rolls import parse_rolls
from bunco_desk.domain.model.house_rules import rules_from_dict
from bunco_desk.domain.model.night import (
    MAX_COUNT,
    UNNAMED_PRIZE,
    PastPrizes,
    added_up,
    checked_date,
    checked_note,
)
from bunco_desk.domain.model.pot import BASES
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import Roll
from bunco_desk.exchange.night_file.json_text import printable, shown

_LONGEST_TICKET_KEY = 200
_Item = TypeVar("_Item")


def _validator(read: Callable[[Any], object]) -> Callable[[Any], object]:
    """Turn a reader's refusal into the error to which pydantic adds the place."""

    def validate(value: Any) -> object:
        try:
            return read(value)
        except Refusal as refusal:
            raise ValueError(printable(str(refusal))) from None

    return validate


def _from_text(read: Callable[[str], object]) -> PlainValidator:
    def read_text(value: object) -> object:
        if not isinstance(value, str):
            raise Refusal(f"This should be text in quotes, not {shown(value)}.")
        return read(value)

    return PlainValidator(_validator(read_text))


def whole(low: int, high: int) -> WrapValidator:
    """Bound an `int`, with a refusal that gives both bounds whatever is wrong with the value."""

    def validate(value: object, read_int: ValidatorFunctionWrapHandler) -> object:
        with suppress(ValidationError):
            if low <= read_int(value) <= high:
                return value
        raise ValueError(
            f"This should be a whole number from {low} to {high:,}, not {shown(value)}."
        )

    return WrapValidator(validate)


def at_most(most: int) -> BeforeValidator:
    """Limit a list's length. `Field(max_length=…)` would check the items before their count."""

    def validate(value: object) -> object:
        if isinstance(value, list | dict) and len(value) > most:
            details = {"field_type": "List", "max_length": most, "actual_length": len(value)}
            raise PydanticKnownError("too_long", details)
        return value

    return BeforeValidator(validate)


def iso_date(value: object) -> date:
    if isinstance(value, str) and re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", value.strip()):
        with suppress(ValueError):
            return checked_date(date.fromisoformat(value.strip()))
    raise Refusal(f"{shown(value)} is not a date written like 2026-09-10.")


def amount(value: object) -> Cents:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise Refusal(f"This should be an amount like “5.00”, not {shown(value)}.")
    return parse_amount(str(value))


def _won(value: object) -> PastPrizes:
    """Read past prizes, given as one amount or as an amount for each prize's name."""
    named = value if isinstance(value, dict) else {UNNAMED_PRIZE: value}
    if len(named) > MAX_COUNT:
        raise Refusal(f"There can be at most {MAX_COUNT:,} of these.")
    prizes = ((clean_name(name, "A prize's name"), amount(n)) for name, n in named.items())
    return added_up(prizes)


def _set_aside(value: object) -> tuple[Cents, Decimal | None]:
    """Return an amount and no percentage, or no amount and a percentage."""
    if not (isinstance(value, str) and value.strip().endswith("%")):
        return amount(value), None
    digits = value.strip().removesuffix("%").strip()
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,6})?", digits) or Decimal(digits) > 100:
        raise Refusal(f"{shown(value)} is not a percentage from 0 to 100.")
    return 0, Decimal(digits)


def _share(value: object) -> Decimal:
    if not re.fullmatch(r"[0-9]{1,7}(\.[0-9]{1,6})?", str(value)):
        raise Refusal(f"A share is a number like 4 or 12.5, not {shown(value)}.")
    return Decimal(str(value))


def _basis(value: object) -> str:
    if not isinstance(value, str) or value not in BASES:
        raise Refusal(f"{shown(value)} is not allowed. It can be {listed(BASES, 'or')}.")
    return value


def _rules(value: object) -> Rules:
    """Leave the house rules to their own table, which declares each one's values."""
    if not isinstance(value, dict):
        raise Refusal(f"This should be an object in {{ }}, not {shown(value)}.")
    return rules_from_dict(value)


def _card(text: str) -> str:
    card = "".join(text.split()).upper()
    if wrong := re.search(r"[^WL?-]", card):
        raise Refusal(f"Mark {wrong.start() + 1} is “{wrong[0]}”. A card has only W, L and -.")
    return card


def _rolls(text: str) -> tuple[Roll, ...]:
    if len(text) > 6 * MAX_COUNT:
        raise Refusal(f"This passes the limit of {MAX_COUNT:,} rolls at a table.")
    return parse_rolls(text)


Amount = Annotated[Cents, PlainValidator(_validator(amount))]
Basis = Annotated[str, PlainValidator(_validator(_basis))]
Card = Annotated[str, AfterValidator(_validator(_card))]
Count = Annotated[int, whole(0, MAX_COUNT)]
Day = Annotated[date, PlainValidator(_validator(iso_date))]
HouseRules = Annotated[Rules, PlainValidator(_validator(_rules))]
Items = Annotated[list[_Item], Field(fail_fast=True)]  # checking stops at the first bad item
Label = Annotated[str, AfterValidator(_validator(lambda text: clean_label(text, "This text")))]
Names = Annotated[Items[str], at_most(MAX_COUNT)]
Note = Annotated[str, AfterValidator(_validator(checked_note))]
PrizeName = Annotated[
    str, AfterValidator(_validator(lambda text: clean_name(text, "A prize's name")))
]
Rolls = Annotated[tuple[Roll, ...], _from_text(_rolls)]
SetAside = Annotated[tuple[Cents, Decimal | None], PlainValidator(_validator(_set_aside))]
Share = Annotated[Decimal, PlainValidator(_validator(_share))]
TicketKey = Annotated[str, AfterValidator(lambda text: clean_text(text)[:_LONGEST_TICKET_KEY])]
Won = Annotated[PastPrizes, PlainValidator(_validator(_won))]
