"""Spotting two spellings of what may be one name."""

import re
from collections.abc import Iterable

from bunco_desk.domain.names import search_key

_SHORT, _LONG = 4, 12  # from these lengths, one slip and then two are taken for a misspelling


class NearNames:
    def __init__(self, known: Iterable[str]) -> None:
        self._known = list(known)
        self._keys = [_words(name) for name in self._known]
        self._sorted = {
            _in_order(key): name for key, name in zip(self._keys, self._known, strict=True)
        }
        self._by_first: dict[str, list[int]] = {}
        for index, key in enumerate(self._keys):
            self._by_first.setdefault(key.partition(" ")[0], []).append(index)

    def closest(self, name: str) -> str | None:
        """A known name with a slip or two, its words in another order, or only an initial."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        key = _words(name)
        if _in_order(key) in self._sorted:
            return self._sorted[_in_order(key)]
        slips = 2 if len(key) >= _LONG else 1 if len(key) >= _SHORT else 0
        if match := process.extractOne(key, self._keys, scorer=OSA.distance, score_cutoff=slips):
            return self._known[match[2]]
        for index in self._by_first.get(key.partition(" ")[0], ()):
            shorter, longer = sorted((key, self._keys[index]), key=len)
            if _abbreviates(shorter.split(), longer.split()):
                return self._known[index]
        return None


def _words(name: str) -> str:
    key = search_key(name)
    return " ".join(re.findall(r"\w+", key.replace("'", ""))) or key


def _in_order(key: str) -> str:
    return " ".join(sorted(key.split()))


def _abbreviates(shorter: list[str], longer: list[str]) -> bool:
    """`Ana`, `Ana R` and `Ana Reyes` for `Ana M Reyes`."""
    return len(shorter) == 1 or (len(shorter) == 2 and shorter[1] in (longer[-1], longer[-1][0]))
