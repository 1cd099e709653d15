"""A name that has no room is cut where it can still be told from everyone else's."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from bunco_desk.domain.basics.names import name_forms, plain_name

Fits = Callable[[str], bool]
_GAP = "…"
_WORD_START = re.compile(r"(?<![^\s-])\S")
_WORD_END = re.compile(r"\S(?!\w)")


class NameCutter:
    """A cutter knows a club's names, in full and as they are shortened at the tables."""

    def __init__(self, names: Iterable[str]) -> None:
        self._owners: dict[str, set[str]] = defaultdict(set)
        for name in names:
            for form in name_forms(name):
                self._owners[form].add(name)

    def cut(self, text: str, fits: Fits) -> str:
        """Return the text, or as much as fits. A name in it never comes to read as another's."""
        if fits(text):
            return text
        kept = _most(len(text) - 1, lambda length: fits(_head(text, length)))
        start, name = self._name_across(text, kept)
        if not name and plain_name(text) == text:
            return _head(text, kept)
        name = name or text
        before = text[:start]
        after = _GAP if start + len(name) < len(text) else ""

        def placed(way: str) -> str:
            return before + way + ("" if way.endswith(_GAP) else after)

        way = self._cut_name(name, lambda way: fits(placed(way)))
        if way:
            return placed(way)
        return _head(text, start or kept)

    def _name_across(self, text: str, place: int) -> tuple[int, str]:
        """Return the longest name that a cut at this place would spoil, and where it starts."""
        starts = [found.start() for found in _WORD_START.finditer(text, 0, max(1, place))]
        ends = [found.end() for found in _WORD_END.finditer(text, place)]
        spans = ((start, text[start:end]) for start in starts for end in reversed(ends))
        return next((span for span in spans if span[1] in self._owners), (0, ""))

    def _cut_name(self, name: str, fits: Fits) -> str:
        """Return the first way to cut a name that fits the fewest others. Its "(2)" is kept."""
        plain = plain_name(name)
        number = name.removeprefix(plain)
        own = self._owners.get(name, set())
        others = [
            plain_name(form)
            for form, owners in self._owners.items()
            if form[0] == name[0] and not owners & own
            if form.removeprefix(plain_name(form)) == number
        ]
        best, fewest = "", len(others) + 1
        for way in _ways(plain, lambda way: fits(way + number)):
            pattern = re.compile(".*".join(map(re.escape, way.split(_GAP))))
            mistaken = sum(1 for other in others if pattern.fullmatch(other))
            if mistaken < fewest:
                best, fewest = way + number, mistaken
            if not mistaken:
                break
        return best


def _head(text: str, length: int) -> str:
    return text[:length].rstrip() + _GAP


def _most(limit: int, holds: Callable[[int], bool]) -> int:
    """Return the largest number up to `limit` for which this holds, or else 0."""
    low, high = 0, limit
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if holds(middle) else (low, middle - 1)
    return low


def _ways(name: str, fits: Fits) -> Iterator[str]:
    """Yield the cuts of a name that fit, the easiest to read first.

    They are its start with its last words whole, its start alone, and its start with a later piece.
    """
    words = [found.start() for found in _WORD_START.finditer(name) if found.start() > 1]
    for start in words:
        yield from _with_piece(name, start, len(name), fits)
    if kept := _most(len(name) - 1, lambda length: fits(_head(name, length))):
        yield _head(name, kept)
    for start in (*words, *range(2, len(name))):
        for end in range(len(name), start, -1):
            if ways := _with_piece(name, start, end, fits):
                yield from ways
                break


def _with_piece(name: str, start: int, end: int, fits: Fits) -> list[str]:
    """Return as much of a name's start as fits before this piece of it, if any does."""
    space = " " if name[start - 1] == " " else ""
    piece = space + (name[start:] if end == len(name) else _head(name[start:], end - start))
    kept = _most(start - 1 - len(space), lambda length: fits(_head(name, length) + piece))
    return [_head(name, kept) + piece] if kept else []
