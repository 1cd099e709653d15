"""These functions fit a sheet's columns and rows to paper, which may be US Letter or A4.

A width is in digits of the workbook's one font, as Excel counts it. A height is in points.
"""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

FONT, TYPE = "Arial", 12  # every system has this font, or one of the same widths
SIDE_MARGIN, END_MARGIN = 0.4, 0.7  # in inches
PADDING = 2.2  # of a cell, with its indent
BOLD = 1.1  # how much wider bold type is

_DIGIT = 6.75  # in points
_PORTRAIT_WIDE, _PORTRAIT_HIGH, _LANDSCAPE_WIDE, _LANDSCAPE_HIGH = 537, 680, 734, 484
_UPRIGHT_SCALE, _SIDEWAYS_SCALE = 0.82, 0.86  # the least that is wanted in print
_WIDEST, _NARROWEST_UPRIGHT = 46, 24  # of a column that wraps
_LETTERS = {
    **dict.fromkeys("ijl'’|", 0.42),
    **dict.fromkeys(" .,:;!/ftI", 0.52),
    **dict.fromkeys("r()-", 0.62),
    **dict.fromkeys("mwM%", 1.55),
    **dict.fromkeys("W@—", 1.85),
}


class Need(NamedTuple):
    """A column would like its `whole` width, and by wrapping can do with its `least`."""

    whole: float
    least: float


class Fit(NamedTuple):
    """A fit gives the columns' widths, and which way up the paper is."""

    widths: Sequence[float]
    is_portrait: bool

    @property
    def page_high(self) -> float:
        """Return how much of the sheet a page holds, once it is shrunk to the page's width."""
        # The paper that is wider shrinks it less, and so holds less of it.
        wide, high = (554, _PORTRAIT_HIGH) if self.is_portrait else (784, _LANDSCAPE_HIGH)
        return high * max(1, sum(self.widths) * _DIGIT / wide)


@lru_cache(4096)
def width_of(text: str) -> float:
    return sum(_LETTERS.get(letter) or _other_width(letter) for letter in text)


def _other_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 2
    return 1.35 if letter.isupper() else 1


def lines_of(text: str, room: float) -> int:
    """Return how many lines the text wraps to."""
    lines = 0
    for paragraph in text.split("\n"):
        lines, used = lines + 1, 0.0
        for word in paragraph.split(" ") if width_of(paragraph) > room + 0.01 else ():
            wide = width_of(word)
            if used and used + wide > room:
                lines, used = lines + 1, 0
            more, rest = divmod(wide, room + 0.01)
            lines, used = lines + int(more), used + rest + width_of(" ")
    return lines


def fit(needs: Sequence[Need]) -> Fit:
    """Return the fit that prints readably: upright if it can be, and wrapping as little as it can.

    Upright, only long text is wrapped. If nothing is narrow enough, the narrowest fit is returned.
    """
    for is_portrait, page_wide, narrowest in (
        (True, _PORTRAIT_WIDE / _UPRIGHT_SCALE, _NARROWEST_UPRIGHT),
        (False, _LANDSCAPE_WIDE / _SIDEWAYS_SCALE, 0),
    ):
        for cap in range(_WIDEST, narrowest - 1, -1):
            widths = [max(need.least, min(need.whole, cap)) + PADDING for need in needs]
            if sum(widths) * _DIGIT <= page_wide:
                return Fit(widths, is_portrait)
    return Fit(widths, is_portrait=False)


def split_into_pages(heights: Sequence[float], page_high: float, repeated: float) -> list[int]:
    """Return the index of the first row of each page but the first, which repeat a header."""
    starts, used = [], 0.0
    for index, high in enumerate(heights):
        if used + high > page_high:
            starts.append(index)
            used = repeated
        used += high
    return starts
