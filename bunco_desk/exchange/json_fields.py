"""Reading JSON strictly, with a refusal that says where and why."""

import difflib
import json
import re
from collections import Counter
from collections.abc import Callable, Collection
from decimal import Decimal
from typing import Any, TypeVar, overload

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.money import Cents, parse_amount
from bunco_desk.domain.basics.names import clean_label
from bunco_desk.domain.basics.words import listed

MAX_DEPTH = 20
_LONGEST_NUMBER = 30

T = TypeVar("T")
D = TypeVar("D")
Reader = Callable[[Any], T]


def parse_json(text: str) -> object:
    _check_depth(text)
    try:
        return json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=lambda digits: int(_short(digits)),
            parse_float=_decimal,
            parse_constant=str,
        )
    except json.JSONDecodeError as error:
        raise Refusal(
            f"line {error.lineno}, column {error.colno}: This is not valid JSON ({error.msg})."
        ) from None


def _check_depth(text: str) -> None:
    # Escapes go first, so that splitting at quotes leaves what is outside strings at even places.
    outside = "".join(re.sub(r"\\.", "", text).split('"')[::2])
    depth = 0
    for bracket in re.sub(r"[^][{}]+", "", outside):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_DEPTH:
            raise Refusal(f"The file passes the limit of {MAX_DEPTH} levels of nesting.")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values = dict(pairs)
    if len(values) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise Refusal(f"The key “{key[:40]}” is given twice in one place.")
    return values


def _short(digits: str) -> str:
    if len(digits) > _LONGEST_NUMBER:
        raise Refusal(f"The number {digits[:12]}… is far past the limit of 1,000,000.")
    return digits


def _decimal(digits: str) -> Decimal | int:
    if re.search(r"[eE][-+]?[0-9]{3}", digits):
        raise Refusal(f"The number {digits[:20]} is outside the limits of 0 to 1,000,000.")
    # Some programs write every number with a point.
    return int(_short(digits)[:-2]) if digits.endswith(".0") else Decimal(_short(digits))


def shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    return f"“{value[:40]}”" if isinstance(value, str) else str(value)


class Fields:
    """A JSON object with only known keys. A `null` is the same as a key left out."""

    def __init__(self, value: object, known: Collection[str]) -> None:
        self.values = mapping(value)
        for key in self.values:
            if key not in known:
                close = difflib.get_close_matches(key[:40], known, n=1)
                hint = (
                    f"Did you mean “{close[0]}”?" if close else f"It can be {listed(known, 'or')}."
                )
                raise Refusal(f"“{key[:40]}” is an unknown key. {hint}")

    def has(self, key: str) -> bool:
        return self.values.get(key) is not None

    def is_null(self, key: str) -> bool:
        return key in self.values and self.values[key] is None

    def required(self, key: str, read: Reader[T]) -> T:
        if not self.has(key):
            raise Refusal(f"“{key}” is missing.")
        with at(key):
            return read(self.values[key])

    @overload
    def get(self, key: str, read: Reader[T]) -> T | None: ...
    @overload
    def get(self, key: str, read: Reader[T], default: D) -> T | D: ...
    def get(self, key: str, read: Reader[T], default: object = None) -> object:
        return self.required(key, read) if self.has(key) else default


def mapping(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal(f"This should be an object in {{ }}, not {shown(value)}.")
    return value


def items(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise Refusal(f"This should be a list in [ ], not {shown(value)}.")
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise Refusal(f"This should be text in quotes, not {shown(value)}.")
    return value


def label(value: object) -> str:
    return clean_label(text(value), "This text")


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise Refusal(f"This should be true or false, not {shown(value)}.")
    return value


def amount(value: object) -> Cents:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise Refusal(f"This should be an amount like “5.00”, not {shown(value)}.")
    return parse_amount(str(value))


def whole(low: int, high: int) -> Reader[int]:
    def read(value: object) -> int:
        if type(value) is not int or not low <= value <= high:
            raise Refusal(
                f"This should be a whole number from {low} to {high:,}, not {shown(value)}."
            )
        return value

    return read


def one_of(*allowed: str) -> Reader[Any]:
    def read(value: object) -> str:
        if not isinstance(value, str) or value not in allowed:
            raise Refusal(f"{shown(value)} is not allowed. It can be {listed(allowed, 'or')}.")
        return value

    return read
