"""pydantic checks a part of the file here, and its first complaint is put into plain words."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import MAX_NAME, clean_text
from bunco_desk.exchange.night_file.json_text import shown

_Model = TypeVar("_Model", bound=BaseModel)

_SHOULD_BE = {
    "bool_type": "true or false",
    "dict_type": "an object in { }",
    "list_type": "a list in [ ]",
    "model_type": "an object in { }",
    "string_type": "text in quotes",
}
# A list's limit is named in these units. Any other list has lines.
_UNITS = {
    **{key: key for key in ("players", "prizes", "ghosts", "rounds", "seats")},
    **dict.fromkeys(("winners", "buncos", "babies", "not_handed_to", "paid_to"), "names"),
}


def checked(model: type[_Model], value: object) -> _Model:
    """Return `value` as the model, or refuse with the place and the cause."""
    try:
        return model.model_validate(value)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    path = error["loc"][:-1] if error["type"] == "missing" else error["loc"]
    raise Refusal(": ".join([*_places(path, value), _cause(error)]))


def _cause(error: ErrorDetails) -> str:
    kind, value, details = error["type"], error["input"], error.get("ctx", {})
    if kind == "value_error":
        return str(details["error"])
    if kind == "missing":
        return f"“{error['loc'][-1]}” is missing."
    if kind == "literal_error":
        allowed = details["expected"].replace("'", "")
        return f"{shown(value)} is not allowed. It can be {allowed}."
    if kind == "too_long":
        key = error["loc"][-1]
        unit = "tables" if isinstance(key, int) else _UNITS.get(key, "lines")
        return f"{len(value):,} passes the limit of {details['max_length']:,} {unit}."
    if kind in _SHOULD_BE:
        return f"This should be {_SHOULD_BE[kind]}, not {shown(value)}."
    return f"{shown(value)} is not allowed here."


def _places(path: tuple[int | str, ...], document: Any) -> list[str]:
    """Put a path like ("rounds", 0, 1, "seats") into words: round 1, table 2, and seats."""
    match path:
        case ("rounds", int(round_index), int(table_index), *rest):
            place = f"round {round_index + 1}, table {table_index + 1}"
        case ("rounds", int(index), *rest):
            place = f"round {index + 1}"
        case ("players", int(index), *rest) if rest and (name := _name(document["players"][index])):
            place = f"player {name}"
        case ("prizes", int(index), *rest):
            place = f"prize {index + 1}"
        case (str(key), int(index), *rest):
            place = f"{key}, number {index + 1}"
        case (str(key), *rest):
            place = clean_text(key[:MAX_NAME])
        case _:
            return []
    return [place, *_places(tuple(rest), None)]


def _name(player: dict[str, object]) -> str:
    name = player.get("name")
    return clean_text(name[:MAX_NAME]) if isinstance(name, str) else ""
