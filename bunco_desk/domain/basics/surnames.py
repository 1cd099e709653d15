"""A person who takes a new surname is still known by the old one."""

import re
from dataclasses import replace

from bunco_desk.domain.basics.names import name_key, plain_name
from bunco_desk.domain.basics.near_names import NearNames
from bunco_desk.domain.basics.people import Person, person_on, surnames_in

_REMARK = re.compile(r" [-–—] .*|[(\[].*?[)\]]|\S*[\d@]\S*")


def with_surnames_of(person: Person, other: Person) -> Person:
    """Add the surname that a person had in an `other` record, unless that was only misspelled."""
    dropped = _dropped_surname(other.name, person.name)
    return with_former_surnames(person, dropped) if dropped else person


def with_former_surnames(person: Person, more: str) -> Person:
    """Add these former surnames. Repeats go, and so does one that the person has taken again."""
    present = name_key(plain_name(person.name))
    surnames: dict[str, str] = {}
    for surname in surnames_in(f"{person.former_surnames},{more}"):
        if not present.endswith(f" {name_key(surname)}"):
            surnames.setdefault(name_key(surname), surname)
    return replace(person, former_surnames=", ".join(surnames.values()))


def _without_remarks(name: str) -> str:
    """Return a name without a status, a number or a remark that was typed along with it."""
    return _REMARK.sub("", person_on(name, "member").name)


def _dropped_surname(old_name: str, new_name: str) -> str:
    """Return what follows the first name in the old name, and is missing from the new one."""
    old_first, *old_rest = _without_remarks(old_name).replace(",", " ").split() or [""]
    new_first, *new_rest = plain_name(new_name).replace(",", " ").split() or [""]
    if name_key(old_first) != name_key(new_first) or not new_rest:
        return ""
    kept = NearNames(part for word in new_rest for part in (word, *word.split("-")))
    is_initial = len("".join(old_rest).strip(".")) < 2
    if is_initial or kept.closest(old_rest[-1]):
        return ""
    return " ".join(
        word for word in old_rest if len(word.strip(".")) > 1 and not kept.closest(word)
    )
