"""The standard library parses a night file's JSON here, within our limits."""

import json
import re
from collections import Counter
from decimal import Decimal

from bunco_desk.domain.basics.errors import Refusal

MAX_DEPTH = 20
_LONGEST_NUMBER = 30


def parse_json(text: str) -> object:
    """Parse JSON, with exact decimals. A key that is given twice is refused."""
    _check_depth(text)
    try:
        return json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=lambda digits: int(_within_length(digits)),
            parse_float=_decimal,
            parse_constant=str,
        )
    except json.JSONDecodeError as error:
        raise Refusal(
            f"line {error.lineno}, column {error.colno}: This is not valid JSON ({error.msg})."
        ) from None


def shown(value: object) -> str:
    """Name a JSON value briefly, for a message."""
    if isinstance(value, list):
        return "a list"
    if isinstance(value, dict):
        return "an object"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str):
        return f"“{printable(value[:40])}”"
    return str(value)


def printable(text: str) -> str:
    """Replace any half of a character, which JSON can spell and no message can hold."""
    return text.encode(errors="replace").decode()


def _check_depth(text: str) -> None:
    # Escapes go first, so that splitting at quotes leaves what is outside strings at even places.
    outside_strings = "".join(re.sub(r"\\.", "", text).split('"')[::2])
    depth = 0
    for bracket in re.sub(r"[^][{}]+", "", outside_strings):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_DEPTH:
            raise Refusal(f"The file passes the limit of {MAX_DEPTH} levels of nesting.")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values = dict(pairs)
    if len(values) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise Refusal(f"The key “{key[:40]}” is given twice in one place.")
    return values


def _within_length(digits: str) -> str:
    if len(digits) > _LONGEST_NUMBER:
        raise Refusal(f"The number {digits[:12]}… is far past the limit of 1,000,000.")
    return digits


def _decimal(digits: str) -> Decimal | int:
    if re.search(r"[eE][-+]?[0-9]{3}", digits):
        raise Refusal(f"The number {digits[:20]} is outside the limits of 0 to 1,000,000.")
    if digits.endswith(".0"):  # some programs write every number with a point
        return int(_within_length(digits).removesuffix(".0"))
    return Decimal(_within_length(digits))
