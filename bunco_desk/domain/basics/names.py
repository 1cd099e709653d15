"""This module cleans, compares and shortens the names that people type."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from bunco_desk.domain.basics.errors import Refusal

MAX_NAME = 100

_APOSTROPHES = dict.fromkeys(map(ord, "\u2018\u2019\u201b\u02bc\u02bb\u2032\u00b4`\uff07"), "'")
_NAMESAKE = re.compile(r" \(\d+\)$")
_GUEST = re.compile(r"( \(\d+\))?'s guest( \d+)?$")
_INVISIBLE = frozenset("\u200b\u2060\ufeff\u00ad\u200e\u200f\ufffe\uffff")


def clean_text(text: str) -> str:
    """Return the text as one single-spaced, composed line, without what cannot be shown."""
    if not text.isprintable():
        text = "".join(
            char
            for char in text
            if char.isspace()
            or (char not in _INVISIBLE and unicodedata.category(char) not in ("Cc", "Cs"))
        )
    return unicodedata.normalize("NFC", " ".join(text.split()))


def clean_label(text: str, what: str) -> str:
    """Return cleaned text, which may be empty. Refuse it if it is longer than a name may be."""
    label = clean_text(text)
    if len(label) > MAX_NAME:
        raise Refusal(f"{what} can have at most {MAX_NAME} characters; this one has {len(label)}.")
    return label


def clean_name(text: str, what: str = "A name") -> str:
    """Return a cleaned name, or refuse one that is empty or too long. `what` starts the refusal."""
    name = clean_label(text, what)
    if not name:
        raise Refusal(f"{what} cannot be empty.")
    return name


def clean_lines(text: str, what: str, longest: int) -> str:
    """Clean each line and keep the line breaks. Refuse more than `longest` characters."""
    cleaned = "\n".join(map(clean_text, text.splitlines())).strip()
    if len(cleaned) > longest:
        raise Refusal(
            f"{what} can have at most {longest:,} characters; this one has {len(cleaned):,}."
        )
    return cleaned


def name_key(name: str) -> str:
    """Return a key that ignores letter case, spacing, Unicode form and the apostrophe's shape."""
    plain = clean_text(name).translate(_APOSTROPHES)
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", plain).casefold())


def search_key(name: str) -> str:
    """Return the name's key without accents. Lists sort by it, and typing is matched to it."""
    decomposed = unicodedata.normalize("NFKD", name_key(name))
    if decomposed.isascii():
        return decomposed
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def plain_name(name: str) -> str:
    """Return the name without the "(2)" that tells two people of one name apart."""
    return _NAMESAKE.sub("", name)


def surname_key(name: str) -> tuple[str, str]:
    """Return a key that sorts by last name, with an unnamed guest right after the buyer."""
    key = search_key(name)
    words = _GUEST.sub("", plain_name(key)).replace(",", " ").split() or [key]
    while len(words) > 1 and words[-1].rstrip(".") in ("jr", "sr", "ii", "iii"):
        words.pop()
    return words[-1], key


def name_forms(name: str) -> tuple[str, str, str]:
    """Return the first name, that with an initial, and the whole name."""
    plain = plain_name(name)
    words = plain.split()
    number = name.removeprefix(plain)
    with_initial = f"{words[0]} {words[-1][0]}.{number}" if len(words) > 1 else name
    return words[0], with_initial, name


def short_names(names: Mapping[int, str]) -> dict[int, str]:
    """Return first names, with an initial or the whole name where two would be confused."""
    options = {person: name_forms(name) for person, name in names.items()}
    uses = Counter(form for choice in options.values() for form in {f.casefold() for f in choice})
    return {
        person: next((form for form in choice if uses[form.casefold()] == 1), choice[-1])
        for person, choice in options.items()
    }
