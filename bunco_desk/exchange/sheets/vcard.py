"""A vCard file as a sheet, with a row for each card."""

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
_PICTURE = re.compile(
    r"^(?:\w+\.)?(?:PHOTO|LOGO|SOUND|KEY)[;:].*\n(?:[ \t].*\n|[A-Za-z0-9+/=]*\n)*", re.I | re.M
)


def is_vcard(text: str) -> bool:
    return text.lstrip()[:11].upper() == "BEGIN:VCARD"


def card_rows(text: str) -> list[list[str]]:
    import vobject

    rows = [list(_HEADER)]
    plain = _PICTURE.sub("", re.sub(r"\r+\n?", "\n", text.strip()) + "\n")
    try:
        for card in vobject.readComponents(plain, ignoreUnreadable=False, allowQP=True):
            rows.append(_row(card))
    except (vobject.base.VObjectError, ValueError, LookupError, AttributeError):
        raise Refusal(f"Contact {len(rows)} is damaged or cut short. Export it again.") from None
    return rows


def _row(card: Any) -> list[str]:
    def words(value: Any) -> str:
        return " ".join(value) if isinstance(value, list) else str(value)

    def kinds(line: Any) -> str:
        return " ".join([*line.params.get("TYPE", ()), *line.singletonparams]).casefold()

    def lines(name: str) -> list[Any]:
        found = card.contents.get(name, ())
        return sorted(
            found, key=lambda line: "pref" not in kinds(line) and not line.params.get("PREF")
        )

    def joined(found: list[Any]) -> str:
        return " ::: ".join(words(line.value).removeprefix("tel:") for line in found)

    name = card.n.value if "n" in card.contents else None
    parts = (name.given, name.additional, name.family, name.suffix) if name else ("",) * 4
    phones = [line for line in lines("tel") if "fax" not in kinds(line)]
    mobiles = [line for line in phones if re.search("cell|iphone|mobile", kinds(line))]
    whole = joined(lines("fn")[:1])
    home = min(lines("adr"), key=lambda line: "home" not in kinds(line), default=None)
    keys = ("street", "extended", "city", "region", "code") * bool(home)
    address = ", ".join(filter(None, (words(getattr(home and home.value, key)) for key in keys)))
    contact = joined(lines("email")), joined(mobiles), joined(phones)
    return [
        *map(words, parts),
        whole,
        *contact,
        address,
        joined(lines("bday")[:1]),
        joined(lines("note")),
    ]
