"""Cleaning, comparing and shortening the names that people type."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from bunco_desk.domain.basics.errors import Refusal

MAX_NAME = 100

_APOSTROPHES = dict.fromkeys(map(ord, "\u2018\u2019\u201b\u02bc\u02bb\u2032\u00b4`\uff07"), "'")
_NAMESAKE, _GUEST = re.compile(r" \(\d+\)$"), re.compile(r"( \(\d+\))?'s guest( \d+)?$")
_INVISIBLE = frozenset("\u200b\u2060\ufeff\u00ad\u200e\u200f\ufffe\uffff")


def clean_text(text: str) -> str:
    """One line, single-spaced and composed, without characters that cannot be shown."""
    if not text.isprintable():
        text = "".join(
            char
            for char in text
            if char.isspace()
            or (char not in _INVISIBLE and unicodedata.category(char) not in ("Cc", "Cs"))
        )
    return unicodedata.normalize("NFC", " ".join(text.split()))


def clean_label(text: str, what: str) -> str:
    """Cleaned text that may be empty, refused past the length of a name."""
    label = clean_text(text)
    if len(label) > MAX_NAME:
        raise Refusal(f"{what} can have at most {MAX_NAME} characters; this one has {len(label)}.")
    return label


def clean_name(text: str, what: str = "A name") -> str:
    name = clean_label(text, what)
    if not name:
        raise Refusal(f"{what} cannot be empty.")
    return name


def clean_lines(text: str, what: str, longest: int) -> str:
    """Text that keeps its line breaks."""
    cleaned = "\n".join(map(clean_text, text.splitlines())).strip()
    if len(cleaned) > longest:
        raise Refusal(
            f"{what} can have at most {longest:,} characters; this one has {len(cleaned):,}."
        )
    return cleaned


def name_key(name: str) -> str:
    """Equal for spellings that differ in case, spaces, Unicode form or apostrophe shape."""
    plain = clean_text(name).translate(_APOSTROPHES)
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", plain).casefold())


def search_key(name: str) -> str:
    """The name without its accents: what is sorted by, and what typing is matched against."""
    decomposed = unicodedata.normalize("NFKD", name_key(name))
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def plain_name(name: str) -> str:
    """Without the "(2)" that tells two women of one name apart."""
    return _NAMESAKE.sub("", name)


def surname_key(name: str) -> tuple[str, str]:
    """For a list by last name. An unnamed guest comes right after whoever bought her ticket."""
    key = search_key(name)
    words = _GUEST.sub("", plain_name(key)).replace(",", " ").split() or [key]
    while len(words) > 1 and words[-1].rstrip(".") in ("jr", "sr", "ii", "iii"):
        words.pop()
    return words[-1], key


def short_names(names: Mapping[int, str]) -> dict[int, str]:
    """First names, with an initial or the whole name where two would be confused."""

    def forms(name: str) -> tuple[str, str, str]:
        plain = plain_name(name)
        words, number = plain.split(), name.removeprefix(plain)
        return words[0], f"{words[0]} {words[-1][0]}.{number}" if len(words) > 1 else name, name

    options = {person: forms(name) for person, name in names.items()}
    uses = Counter(form for choice in options.values() for form in {f.casefold() for f in choice})
    return {
        person: next((form for form in choice if uses[form.casefold()] == 1), choice[-1])
        for person, choice in options.items()
    }
