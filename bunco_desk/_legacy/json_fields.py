"""These released helpers read JSON strictly, with a refusal that says where and why."""

import difflib
from collections.abc import Callable, Collection
from typing import Any, TypeVar, overload

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.names import clean_label
from bunco_desk.domain.basics.words import listed
from bunco_desk.exchange.night_file.json_text import MAX_DEPTH as MAX_DEPTH
from bunco_desk.exchange.night_file.json_text import parse_json as parse_json
from bunco_desk.exchange.night_file.json_text import shown
from bunco_desk.exchange.night_file.value_types import amount as amount

T = TypeVar("T")
D = TypeVar("D")
Reader = Callable[[Any], T]


class Fields:
    """This is a JSON object with only known keys. A `null` is the same as a key left out."""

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
