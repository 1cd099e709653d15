"""Every page finds a person the same way: by a few letters of the first or last name."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from bunco_desk.domain.basics.names import clean_text, name_key, plain_name, search_key
from bunco_desk.domain.basics.near_names import NearNames
from bunco_desk.domain.basics.people import Person, former_names
from bunco_desk.domain.basics.words import listed

Key = TypeVar("Key")

_MOST_READINGS = 12
# How well letters find a name, from worst to best.
_WITHIN, _START_OF_WORD, _START_OF_NAME, _WHOLE_WORD, _WHOLE_NAME = range(1, 6)
# Letters whose accent is no separate mark, as they are typed without it.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


class NameWithFormer(str):
    """This is a person's name, which also answers a search for any of the `former` names.

    It is a string, so every list of names that is searched takes it as it is.
    """

    former: tuple[str, ...] = ()


def findable_name(person: Person) -> str:
    """Return a person's name, in a form that a search also finds by a former surname."""
    if not person.former_surnames:
        return person.name
    name = NameWithFormer(person.name)
    name.former = former_names(person)
    return name


@dataclass(frozen=True, slots=True)
class Found(Generic[Key]):
    """A search gives its `matches`, the best first, and is `sure` of one unless that is a guess."""

    matches: tuple[Key, ...] = ()
    sure: Key | None = None

    def question(self, typed: str, names: Mapping[Key, str]) -> str:
        """Return what to ask when nobody is `sure`."""
        if not self.matches:
            return f"Nobody here is called “{typed.strip()[:40]}”."
        who = listed((names[key] for key in self.matches), "or", most=4)
        return f"“{typed.strip()[:40]}” could be {who}."


def find_name(typed: str, names: Mapping[Key, str], unlikely: Container[Key] = ()) -> Found[Key]:
    """Return the names that the typed letters match, and the one that is surely meant.

    `unlikely` are those whom the secretary has no reason to look for, such as anyone already
    seated. A match is sure if the letters are its whole name, or if it beats every other: it is the
    better match and no less likely, or as good a match and likelier.
    """
    parts = _spelling(typed).words
    qualities = {key: _quality(parts, name) for key, name in names.items()} if parts else {}
    scores = {key: quality for key, quality in qualities.items() if quality}

    def order(key: Key) -> tuple[bool, bool, bool, int]:
        score = scores[key]
        return score < _WHOLE_NAME, score == _WITHIN, key in unlikely, -score

    matches = tuple(sorted(scores, key=order))
    if not matches or scores[matches[0]] == _WITHIN:
        return Found(matches)
    # Letters in the middle of a name count only when they start nobody's.
    matches = tuple(key for key in matches if scores[key] > _WITHIN)
    best, *rivals = matches
    if scores[best] == _WHOLE_NAME:
        # Zoe and Zoë are told apart only by typing one exactly.
        whole_names = [key for key in matches if scores[key] == _WHOLE_NAME]
        exact = [key for key in whole_names if name_key(names[key]) == name_key(typed)]
        candidates = exact if len(whole_names) > 1 else whole_names
        if len(candidates) != 1:
            return Found(matches)
        return Found(
            (*candidates, *(key for key in matches if key != candidates[0])), candidates[0]
        )
    is_sure = all(
        scores[key] < scores[best]
        or (scores[key] == scores[best] and key in unlikely and best not in unlikely)
        for key in rivals
    )
    return Found(matches, best if is_sure else None)


@dataclass(frozen=True, slots=True)
class Reading:
    """A reading is one way to take a typed name: as someone known, or as someone new."""

    name: str
    words: str
    is_namesake: bool = False  # someone new, who is called the same as someone known


def readings(
    typed: str, known: Iterable[str], namesakes: bool = False, doubtful: Container[str] = ()
) -> tuple[list[Reading], Reading | None]:
    """Return the ways to take a name that may also be new, and the way that is no guess."""
    typed = clean_text(typed)
    names = {name: name for name in known}
    search = find_name(typed, names)
    ways = [Reading(name, name) for name in search.matches[:_MOST_READINGS]]
    same_names = [name for name in search.matches if name_key(plain_name(name)) == name_key(typed)]
    exact = next((name for name in search.matches if name_key(name) == name_key(typed)), None)
    if exact is None:
        ways.append(Reading(typed, f"New: {typed}"))
    elif namesakes:
        ways.append(Reading(exact, f"Another {plain_name(exact)}", is_namesake=True))
    parts = _spelling(typed).words
    if typed and not search.matches and (near_names := NearNames(names).meant_by(typed)):
        return [*(Reading(name, name) for name in near_names[:_MOST_READINGS]), *ways], None
    if not search.matches or all(_quality(parts, name) == _WITHIN for name in search.matches):
        return ways, ways[-1]
    if search.sure is None or search.sure in doubtful or len(same_names) > 1:
        return ways, None
    is_clear = _quality(parts, search.sure) >= _WHOLE_WORD or len(parts) == 1  # Smith, Smithson
    return ways, ways[0] if is_clear else None


def with_namesakes_asked(
    found: Found[Key], typed: str, names: Mapping[Key, str], waiting: Container[Key]
) -> Found[Key]:
    """Make a search unsure while another person of just that name is `waiting` to be found."""
    if found.sure is None or any(map(str.isdigit, typed)):
        return found
    sure_name = name_key(plain_name(names[found.sure]))
    others = (key for key in found.matches if key != found.sure and key in waiting)
    is_shared = any(name_key(plain_name(names[key])) == sure_name for key in others)
    return Found(found.matches) if is_shared else found


@dataclass(frozen=True, slots=True)
class _Spelling:
    words: tuple[str, ...]
    inner: tuple[str, ...]  # what follows an apostrophe, as in O'Hara
    joined: str


@lru_cache(maxsize=8192)
def _spelling(name: str) -> _Spelling:
    key = search_key(name).translate(_PLAIN)
    words = tuple(re.findall(r"[^\s\-,.()\"]+", key.replace("'", "")))
    return _Spelling(words, tuple(re.findall(r"'(\w{2,})", key)), "".join(words))


def _quality(parts: tuple[str, ...], name: str) -> int:
    """Return how well the typed words find this name, or 0 if they do not.

    A former name never beats somebody whose whole name that is now.
    """
    quality = _quality_of_spelling(parts, name)
    if isinstance(name, NameWithFormer):
        for former in name.former:
            quality = max(quality, min(_quality_of_spelling(parts, former), _WHOLE_WORD))
    return quality


def _quality_of_spelling(parts: tuple[str, ...], name: str) -> int:
    spelling = _spelling(name)
    joined = "".join(parts)
    if parts[0] not in spelling.joined:
        return 0
    if joined == spelling.joined:
        return _WHOLE_NAME
    if _each_starts_a_word(parts, spelling.words) or _each_starts_a_word(parts, spelling.inner):
        if len(joined) > 1 and all(part in spelling.words + spelling.inner for part in parts):
            return _WHOLE_WORD
        return _START_OF_NAME if spelling.words[0].startswith(parts[0]) else _START_OF_WORD
    # The spaces may be elsewhere: Maryann for Mary Ann, De Luca for DeLuca.
    for start in range(len(spelling.words)):
        if "".join(spelling.words[start:]).startswith(joined) and not _ends_in_an_initial(parts):
            return _START_OF_WORD
    return _WITHIN if len(parts) == 1 and joined in spelling.joined else 0


def _each_starts_a_word(parts: tuple[str, ...], words: tuple[str, ...]) -> bool:
    """Return whether each typed part starts a different word of the name, in any order."""
    free = list(words)
    for part in sorted(parts, key=len, reverse=True):
        word = next((word for word in free if word.startswith(part)), None)
        if word is None:
            return False
        free.remove(word)
    return True


def _ends_in_an_initial(parts: tuple[str, ...]) -> bool:
    """Return whether the last word is one letter, so that `Ann A` does not find Anna."""
    return len(parts) > 1 and len(parts[-1]) == 1
