"""These functions read what one cell says: a name, a count, an address or a status."""

import re
import unicodedata
from decimal import Decimal

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_name
from bunco_desk.domain.basics.people import Role
from bunco_desk.domain.model.night import MAX_COUNT

EMAIL = re.compile(r"[\w.+'%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
PHONE = re.compile(r"\+?[\d(][\d ().\u2010-\u2015/-]{5,20}\d")
UNKNOWN = "?"

_NOTHING = re.compile(
    r"[-–—.]*|n/?a|#n/a|none|null|nan|nil|\\n|\(blank\)|info requested", re.IGNORECASE
)
_AWAY = re.compile(
    r"abs(ent)?\.?|a|x|out|away|sick|dnp|did not play|no[ -]?show|sub|missed|bye|vac(ation)?|"
    r"cancell?ed|no (game|bun[ck]o)|snowed out|rain(ed)? ?out",
    re.IGNORECASE,
)
_SUMMARY = re.compile(
    r"((grand|sub|season|night|club)[ -]?)?(totals?|sum|averages?|avg|mean|count)\b\W*"
    r"((for|of|players|members|wins|rows|paid|tickets)\b.*|[\d\W].*)?|.*\b(sub)?totals?:?",
    re.IGNORECASE,
)
_NOTE = re.compile(
    r"(#|//|\*{2})\s.*|(exported|generated|printed|created|updated|"
    r"last updated|downloaded|source|notes?|"
    r"report|prepared|page \d|end of)\b.*[\d:].*|\(?\d+ (rows?|records?|members|players)\b.*",
    re.IGNORECASE,
)
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv|md|phd|esq|rn)\.?", re.IGNORECASE)
_LETTERS_AFTER_A_NAME = re.compile(
    r"(([A-Z]{3,5}\d?|[A-Z]{2}\d|Ph\.?D\.?|([A-Z]\.){3,4}|MD|RN|CC|CL)([, ]+|$)){1,5}"
)
_ERROR = re.compile(
    r"#(REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!|N/A|#{2,})|Err:5\d\d"
)
_YES_OR_NO = re.compile(r"y(es)?|no?|true|false|x", re.IGNORECASE)
_SHORTEST_PHONE = 6
_ROLES: dict[Role, str] = {
    "member": r"((active|full|regular) )?(members?|regulars?)",
    "sub": r"(subs?|substitutes?|alt|alternates?)( list| only| for .*)?",
    "guest": r"(guests?|visitors?)( of .*)?",
}
_ASIDE = re.compile(r"\s*[(\[](.{1,40})[)\]]$")
_LAST_PHONE = re.compile(rf"[\s,:–-]+({PHONE.pattern})$")


def is_nothing(text: str) -> bool:
    """Say whether a cell is blank, or a stand-in for a blank like `-` or `n/a`."""
    return bool(_NOTHING.fullmatch(text))


def is_error(text: str) -> bool:
    """Say whether a cell is what a formula that went wrong shows."""
    return text.startswith(("#", "Err:")) and bool(_ERROR.fullmatch(text))


def is_yes_or_no(text: str) -> bool:
    return bool(_YES_OR_NO.fullmatch(text))


def is_away(text: str) -> bool:
    """Say whether a cell marks a player as absent."""
    return bool(_AWAY.fullmatch(text))


def is_summary(text: str) -> bool:
    """Say whether a cell is a label like `Total`, `Grand total:` or `Average`."""
    return bool(_SUMMARY.fullmatch(text[:200]))


def is_note(text: str) -> bool:
    """Say whether this is a line that a program or a person added above or below the list."""
    return bool(_NOTE.fullmatch(text[:200]))


def read_name(text: str) -> str:
    """Read a name, also from `Reyes, Ana`, `3. Ana Reyes` or `Ana Reyes <ana@example.org>`."""
    bare = re.sub(r"^(\d{1,4}[.)]|[-*•·])\s+", "", name_extras(text)[0][:400])
    if EMAIL.search(bare):
        bare = re.sub(rf"[<(]?{EMAIL.pattern}[>)]?", "", bare).strip(' ,-–:"')
    last, comma, first = (part.strip() for part in bare.partition(","))
    is_award = " " in last and not last.isupper() and _LETTERS_AFTER_A_NAME.fullmatch(first)
    if comma and first and not (_SUFFIX.fullmatch(first) or is_award):
        first, _, suffix = first.partition(",")
        bare = f"{first} {last} {suffix}"
    name = clean_name(bare.strip(" ,"))
    if "\ufffd" in name:
        raise Refusal(f"“{name}” has a letter that was lost when the file was saved. Retype it.")
    return name


def read_count(text: str) -> int | None:
    """Read a whole number. A blank, a dash or a question mark gives `None`."""
    plain = unicodedata.normalize("NFKC", text).lstrip("'+").strip()
    plain = re.sub(r"(?<=\d)\*+$", "", plain)  # the mark of a footnote
    if is_nothing(plain) or plain == UNKNOWN:
        return None
    if re.fullmatch(r"[1-9][0-9]?[,. '][0-9]{3}", plain) and not plain.endswith("000"):
        plain = re.sub(r"\D", "", plain)
    if re.fullmatch(r"[0-9]([.,][0-9]{1,9})?[eE]\+?0?[0-4]", plain):
        plain = f"{Decimal(plain.replace(',', '.')):f}"
    match = re.fullmatch(r"([0-9]{1,9})(?:[.,]0*)?", plain)
    if not match or int(match[1]) > MAX_COUNT:
        raise Refusal(f"“{text[:40]}” is not a whole number from 0 to {MAX_COUNT:,}.")
    return int(match[1])


def read_email(text: str) -> str:
    """Return the first email address in a cell, or nothing."""
    match = EMAIL.search(text[:400])
    return match[0] if match else ""


def read_phone(text: str) -> str:
    """Return the first number in a cell that is no stub, like `555-` or `(000) 000-0000`."""
    for part in re.split(r":::|[;,]", text):
        digits = re.sub(r"\D", "", part)
        if len(digits) >= _SHORTEST_PHONE and digits.lstrip("1").strip("0"):
            return part.strip().lstrip("'")
    return ""


def read_role(text: str) -> Role | None:
    """Return the status that a cell, a heading or a sheet's name gives, if it gives one."""
    plain = text[:100].casefold().rstrip(":")
    return next((role for role, words in _ROLES.items() if re.fullmatch(words, plain)), None)


def name_extras(text: str) -> tuple[str, Role | None, str]:
    """Split a cell like `Ana Reyes (sub) 555-0101` into a name, a status and a phone."""
    phone = ""
    if at_the_end := _LAST_PHONE.search(text[:400]):
        phone = at_the_end[1]
        text = text[: at_the_end.start()]
    role = None
    if (aside := _ASIDE.search(text[:400])) and (role := read_role(aside[1])):
        text = text[: aside.start()]
    return text, role, phone
