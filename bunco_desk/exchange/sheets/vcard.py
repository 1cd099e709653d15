"""A vCard file of contacts is read as a sheet, with a row for each card."""

import io
import re
from typing import Any

from bunco_desk.domain.basics.errors import Refusal

_HEADER = (
    "First name",
    "Middle name",
    "Last name",
    "Suffix",
    "Name",
    "Email",
    "Mobile",
    "Phone",
    "Address",
    "Birthday",
    "Notes",
)
_FIELDS_READ = {
    "N": "name",
    "FN": "name",
    "EMAIL": "email",
    "TEL": "phone number",
    "ADR": "address",
    "BDAY": "birthday",
    "NOTE": "note",
}
_KINDS = ("KIND", "X-ADDRESSBOOKSERVER-KIND")  # these say if a card is a group, and no person
_FIELD_NAME = re.compile(r"(?:[\w-]+\.)?([\w-]+)[;:]")
_PICTURE = re.compile(
    r"^(?:\w+\.)?(?:PHOTO|LOGO|SOUND|KEY)[;:].*\n(?:[ \t].*\n|[A-Za-z0-9+/=]*\n)*", re.I | re.M
)


def is_vcard(text: str) -> bool:
    return text.lstrip()[:11].upper() == "BEGIN:VCARD"


def card_rows(text: str, warnings: list[str] | None = None) -> list[list[str]]:
    """Return a header and a row for each card.

    A damaged field costs only itself. If it is one that we read, `warnings` is told of it.
    """
    import vobject

    without_pictures = _PICTURE.sub("", re.sub(r"\r+\n?", "\n", text.strip()) + "\n")
    sound_text = _without_damaged_fields(without_pictures, [] if warnings is None else warnings)
    rows = [list(_HEADER)]
    try:
        for card in vobject.readComponents(sound_text, ignoreUnreadable=False, allowQP=True):
            is_a_group = any(
                _cell(_lines(card, kind.lower())).lower() == "group" for kind in _KINDS
            )
            rows.append([""] * len(_HEADER) if is_a_group else _row(card))
    except (vobject.base.VObjectError, ValueError, LookupError, AttributeError):
        raise Refusal(f"Contact {len(rows)} is damaged or cut short. Export it again.") from None
    return rows


def _without_damaged_fields(text: str, warnings: list[str]) -> str:
    from vobject.base import VObjectError, getLogicalLines, textLineToContentLine

    sound_lines = []
    contact = 0
    for line, _ in getLogicalLines(io.StringIO(text), allowQP=True):
        start = _FIELD_NAME.match(line)
        field = start[1].upper() if start else ""
        if field == "BEGIN":
            contact += 1
        elif field not in ("", "END", "VERSION", *_KINDS, *_FIELDS_READ):
            continue
        try:
            textLineToContentLine(line)
        except (VObjectError, ValueError, LookupError):
            what = _FIELDS_READ.get(field, "line")
            warning = f"Contact {contact} has a damaged {what}, which was left out."
            if warning not in warnings[-1:]:
                warnings.append(warning)
        else:
            sound_lines.append(line)
    return "\n".join(sound_lines) + "\n"


def _row(card: Any) -> list[str]:
    phones = [line for line in _lines(card, "tel") if "fax" not in _types(line)]
    mobiles = [line for line in phones if re.search("cell|iphone|mobile", _types(line))]
    return [
        *_name_parts(card),
        _cell(_lines(card, "fn")[:1]),
        _cell(_lines(card, "email")),
        _cell(mobiles),
        _cell(phones),
        _address(card),
        _cell(_lines(card, "bday")[:1]),
        _cell(_lines(card, "note")),
    ]


def _name_parts(card: Any) -> list[str]:
    if "n" not in card.contents:
        return ["", "", "", ""]
    name = card.n.value
    return [_words(part) for part in (name.given, name.additional, name.family, name.suffix)]


def _address(card: Any) -> str:
    """Return the home address, or else the first, on one line."""
    lines = _lines(card, "adr")
    if not lines:
        return ""
    address = min(lines, key=lambda line: "home" not in _types(line)).value
    parts = (address.street, address.extended, address.city, address.region, address.code)
    return ", ".join(filter(None, map(_words, parts)))


def _lines(card: Any, field: str) -> list[Any]:
    """Return the card's lines of one field, with the preferred ones first."""

    def is_preferred(line: Any) -> bool:
        return "pref" in _types(line) or bool(line.params.get("PREF"))

    return sorted(card.contents.get(field, ()), key=lambda line: not is_preferred(line))


def _types(line: Any) -> str:
    return " ".join([*line.params.get("TYPE", ()), *line.singletonparams]).casefold()


def _cell(lines: list[Any]) -> str:
    """Put several values in one cell, the way that Google's export of contacts does."""
    return " ::: ".join(_words(line.value).removeprefix("tel:") for line in lines)


def _words(value: Any) -> str:
    return " ".join(value) if isinstance(value, list) else str(value)
