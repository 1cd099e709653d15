"""A month may be cut to a letter or two, as in J F M A. Its neighbours say which one it is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bunco_desk.domain.model.typed_dates import MONTH_NAMES
from bunco_desk.exchange.sheets.loading import RawSheet

_LETTERS = re.compile(r"(?i)[adfjmnos][a-z]?\.?")
_LONGEST_STEP = 4  # in months, as over a summer
_MOST_MONTHS = 60
# A guess needs this many. Down a column, a few initials could spell some months by chance.
_FEWEST_ACROSS, _FEWEST_DOWN = 3, 5
_LINES_SEARCHED = 200


def is_month_letter(text: str) -> bool:
    return bool(_LETTERS.fullmatch(text) and _months_like(text))


def _months_like(text: str) -> list[int]:
    first, rest = text[0].casefold(), text[1:].rstrip(".").casefold()
    names = (name.casefold() for name in MONTH_NAMES)
    return [n for n, name in enumerate(names) if name[0] == first and rest in name[1:]]


def months_of(letters: Sequence[str], longest_step: int = _LONGEST_STEP) -> list[str]:
    """Return the months that a run of letters stands for, or none if that is not plain.

    The reading that skips the fewest months is taken, if no other is as good.
    """
    readings: list[tuple[int, list[int]]] = []
    for first in _months_like(letters[0]) if len(letters) <= _MOST_MONTHS else ():
        months, span = [first], 0
        for text in letters[1:]:
            step = min((month - months[-1] - 1) % 12 + 1 for month in _months_like(text))
            if step > longest_step:
                break
            months.append((months[-1] + step) % 12)
            span += step
        else:
            readings.append((span, months))
    readings.sort()
    if not readings or (readings[1:] and readings[0][0] == readings[1][0]):
        return []
    return [MONTH_NAMES[month] for month in readings[0][1]]


def with_months_spelled(sheet: RawSheet) -> RawSheet:
    """Return a copy to make guesses on, in which each plain run of letters is its months."""
    rows = list(sheet.rows)
    across = (row[:_LINES_SEARCHED] for row in rows[:_LINES_SEARCHED])
    spelled = {
        (row, column): month
        for row, texts in enumerate(across)
        for column, month in _spelled(texts, _FEWEST_ACROSS)
    }
    for column, texts in enumerate(zip(*rows[:_LINES_SEARCHED], strict=True)):
        spelled |= {(row, column): month for row, month in _spelled(texts, _FEWEST_DOWN)}
    for (row, column), month in spelled.items():
        rows[row] = [*rows[row][:column], month, *rows[row][column + 1 :]]
    return replace(sheet, rows=rows) if spelled else sheet


def _spelled(texts: Sequence[str], fewest: int) -> Iterator[tuple[int, str]]:
    """Yield the places of the letters that are months in a row. Empty cells may part them."""
    filled = [place for place, text in enumerate(texts) if text]
    for is_short, run in groupby(filled, key=lambda place: len(texts[place].rstrip(".")) < 3):
        places = list(run)
        letters = [texts[place] for place in places]
        if is_short and len(places) >= fewest and all(map(is_month_letter, letters)):
            # A long run is surely months, even if it leaves some out.
            step = _LONGEST_STEP if len(places) >= 2 * _FEWEST_ACROSS + 2 else 1
            yield from zip(places, months_of(letters, step), strict=False)
