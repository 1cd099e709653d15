"""A club knows each person as a member, a sub or a guest."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.names import plain_name

PersonId: TypeAlias = int
Role: TypeAlias = Literal["member", "sub", "guest"]

ROLES: dict[Role, str] = {"member": "Member", "sub": "Sub", "guest": "Guest"}


@dataclass(frozen=True, slots=True)
class Person:
    """A person is anyone whom the club knows. One who is on record is archived, not deleted."""

    id: PersonId
    name: str
    role: Role = "member"
    email: str | None = None
    phone: str | None = None
    couple_with: PersonId | None = None
    archived: bool = False
    address: str = ""
    birthday: str = ""  # its month and day, like 03-14
    pays_as: str = ""  # the name on Venmo or at the bank, if it is a different one
    notes: str = ""
    former_surnames: str = ""  # with commas between them
    call_order: int | None = None  # a sub's place on the call list, once the secretary has set it
    stays_at: int | None = None  # a table's index, for someone who cannot move at any night


MAX_ADDRESS, MAX_NOTES = 300, 2000
DETAILS = ("address", "birthday", "pays_as", "notes")
_STATUS = re.compile(
    (
        r"(.+?)\s*(?:[(\[]|[-–,] )(?:(?P<sub>sub|substitute|alt|alternate)|(?P<guest>guest|"
        r"visitor)|member)[)\]]?"
    ),
    re.IGNORECASE,
)
_EMAIL = re.compile(r"(?:\be-?mail:? )?[<(]?([^\s<>(),;:@]+@[^\s<>(),;@]+\.\w+)[>)]?", re.I)
_PHONE = re.compile(
    r"(?:\b(?:phone|cell|mobile|tel)[.:]? )?(?<!\w)(\+?\(?\d(?:[ .()/–-]{0,2}\d){6,14})\b\)?",
    re.I,
)
_BARE_SUB = re.compile(r"(\S+ .*[^\s,–-]) (sub|substitute)", re.I)
_BETWEEN = " ,;:|/-–—"


def person_on(line: str, usual: Role) -> Person:
    """Read a line like `Tina Quinn - sub 555-0142` as a name, status, phone number and email."""
    rest, email = _taken_out(_EMAIL, line)
    rest, phone = _taken_out(_PHONE, rest)
    if phone and phone.count("(") > phone.count(")"):
        phone = phone.replace("(", "", 1)
    name, role = with_status(rest, usual)
    if name == rest and (match := _BARE_SUB.fullmatch(rest[:200])):
        name, role = match[1], "sub"
    return Person(0, name, role, email, phone)


def _taken_out(pattern: re.Pattern[str], line: str) -> tuple[str, str | None]:
    """Return a line without a detail, and the detail. One that is all of the line stays."""
    if match := pattern.search(line[:300]):
        before, after = line[: match.start()].rstrip(_BETWEEN), line[match.end() :].strip()
        if rest := f"{before} {after}".strip(_BETWEEN):
            return rest, match[1]
    return line, None


def with_status(line: str, usual: Role) -> tuple[str, Role]:
    """Split a line like `Opal Reed (sub)` into name and status. A bare name gets the `usual`."""
    if not (match := _STATUS.fullmatch(line[:200].strip())):
        return line, usual
    if match["sub"]:
        return match[1], "sub"
    return match[1], "guest" if match["guest"] else "member"


def surnames_in(text: str) -> list[str]:
    """Split a list of surnames at its commas."""
    return [surname.strip() for surname in text.split(",") if surname.strip()]


def former_names(person: Person) -> tuple[str, ...]:
    """Return the whole names that a person had before: the first name with each former surname."""
    words = plain_name(person.name).split()
    given = " ".join(words[:-1] or words)
    return tuple(f"{given} {surname}" for surname in surnames_in(person.former_surnames))


def in_calling_order(people: Iterable[Person]) -> list[Person]:
    """Return the subs who are not archived. Any who has no place on the list yet comes last."""
    subs = (person for person in people if person.role == "sub" and not person.archived)
    return sorted(subs, key=lambda sub: (sub.call_order is None, sub.call_order or 0))


def birthday_in(birthday: str, year: int = 2000) -> date | None:
    """Return the birthday's date in that year, if it has one. The year 2000 has every day."""
    try:
        return date.fromisoformat(f"{year}-{birthday}")
    except ValueError:
        return None


def birthday_words(birthday: str) -> str:
    day = birthday_in(birthday)
    return f"{day:%B} {day.day}" if day else ""
