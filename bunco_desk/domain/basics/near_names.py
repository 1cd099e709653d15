"""This module spots two spellings of what may be one name."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from bunco_desk.domain.basics.names import search_key

_SHORT, _LONG = 4, 12  # from these lengths, one slip and then two are taken for a misspelling


class NearNames:
    """This index finds the known names that a new name may be a misspelling of."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = list(known)
        self._keys = [_words(name) for name in self._known]
        self._sorted: dict[str, list[str]] = {}
        self._by_first: dict[str, list[int]] = {}
        for index, key in enumerate(self._keys):
            self._sorted.setdefault(_in_order(key), []).append(self._known[index])
            self._by_first.setdefault(key.partition(" ")[0], []).append(index)

    def closest(self, name: str) -> str | None:
        return next(self.similar(name), None)

    def meant_by(self, typed: str) -> list[str]:
        """Return the `similar` names, and for a single word those that have one much like it."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        names = list(self.similar(typed))
        word = _words(typed)
        if word.isalpha() and (slips := _slips_allowed(word)):
            near = process.extract(
                word, list(self._by_word), scorer=OSA.distance, score_cutoff=slips
            )
            names += (name for other, _, _ in near for name in self._by_word[other])
        return list(dict.fromkeys(names))

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        by_word: dict[str, list[str]] = {}
        for name, key in zip(self._known, self._keys, strict=True):
            for word in key.split():
                by_word.setdefault(word, []).append(name)
        return by_word

    def similar(self, name: str) -> Iterator[str]:
        """Yield known names with these words in another order, a slip or two, or an initial."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        key = _words(name)
        yield from self._sorted.get(_in_order(key), ())
        for other, _, index in process.extract(
            key, self._keys, scorer=OSA.distance, score_cutoff=_slips_allowed(key)
        ):
            if re.findall(r"\d+", other) == re.findall(r"\d+", key):  # Guest 1 is not Guest 2
                yield self._known[index]
        for index in self._by_first.get(key.partition(" ")[0], ()):
            shorter, longer = sorted((key, self._keys[index]), key=len)
            if _abbreviates(shorter.split(), longer.split()):
                yield self._known[index]


def _slips_allowed(key: str) -> int:
    if len(key) >= _LONG:
        return 2
    return 1 if len(key) >= _SHORT else 0


def _words(name: str) -> str:
    key = search_key(name)
    return " ".join(re.findall(r"\w+", key.replace("'", ""))) or key


def _in_order(key: str) -> str:
    return " ".join(sorted(key.split()))


def _abbreviates(shorter: list[str], longer: list[str]) -> bool:
    """Return whether one shortens the other, as `Ana`, `Ana R` and `Ana Reyes` do `Ana M Reyes`."""
    return len(shorter) == 1 or (
        len(shorter) == 2 and shorter[1].isalpha() and shorter[1] in (longer[-1], longer[-1][0])
    )
