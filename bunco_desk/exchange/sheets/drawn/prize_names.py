"""A past prize takes its name from its own cell, from its line, or from the heading over it."""

import re
from bisect import bisect_left
from collections import defaultdict

from bunco_desk.domain.basics.names import MAX_NAME
from bunco_desk.domain.model.night import UNNAMED_PRIZE
from bunco_desk.exchange.sheets.drawn.cell_sorts import PRIZE_NAME, UNIT, sort_of, title_of
from bunco_desk.exchange.sheets.drawn.marks import Cell, Marked
from bunco_desk.exchange.sheets.drawn.result_cells import Placed, label_of, name_and_winner
from bunco_desk.exchange.sheets.drawn.selections import HEADING
from bunco_desk.exchange.tickets.words import is_amount

# A bare figure is an amount unless it is a part of a name, like “50/50”, “1st” or “Door prize 2”.
_MONEY = re.compile(r"[$£€] ?\d[\d,]*(\.\d\d?)?|(?<![\w/.])\d+\.\d\d\b")
_FIGURE = re.compile(r"(?<![\w/.])\d+(?![\w/.])")
_ROUGHLY = re.compile(r"(?i)about|around|approx(imately|\.)?|roughly|maybe")


class PrizeNames:
    """This names the prizes of one sheet."""

    def __init__(self, marked: Marked) -> None:
        self._marked = marked
        self._headings: defaultdict[tuple[bool, int], list[Cell]] = defaultdict(list)
        for row, column in marked.filled(HEADING, "dates"):
            self._headings[False, column].append((row, column))
            self._headings[True, row].append((row, column))

    def name_of(self, one: Placed) -> str:
        text = self._marked.text(one.cell)
        if one.owner is None:
            label = name_and_winner(text)[0] or label_of(one.page, one.cell)
            return _without_amounts(label) or UNNAMED_PRIZE
        own = _without_amounts(text if _MONEY.search(text) else _FIGURE.sub("", text))
        if is_amount(text):  # even one with letters, like 2.05E+01
            own = ""
        is_across = one.owner.is_across
        name = own or self._over(one.cell, is_across) or self._beside(one.cell, is_across)
        return name or UNNAMED_PRIZE

    def _over(self, cell: Cell, is_across: bool) -> str:
        """Return the heading of a cell's column, if that is one prize's name."""
        headings = self._headings[is_across, cell[0 if is_across else 1]]
        place = bisect_left(headings, cell)
        text = self._marked.text(headings[place - 1]) if place else ""
        is_a_name = PRIZE_NAME.match(text) or (sort_of(text) == "name" and not title_of(text))
        return _without_amounts(text) if is_a_name and not UNIT.fullmatch(text) else ""

    def _beside(self, cell: Cell, is_across: bool) -> str:
        """Return the nearest prize's name in a cell's line: before it, or else after it."""
        marked = self._marked.turned if is_across else self._marked
        row, column = cell[::-1] if is_across else cell
        for columns in (range(column - 1, -1, -1), range(column + 1, marked.width)):
            for other in columns:
                text, meaning = marked.rows[row][other], marked.meanings[row][other]
                if meaning == "prizes" and sort_of(text) != "empty":
                    if sort_of(text) in ("number", "mark") or _MONEY.search(text):
                        break  # it is another prize
                    return _without_amounts(text)
                if PRIZE_NAME.match(text):
                    return _without_amounts(text)
                if not (text or meaning):
                    break
        return ""


def _without_amounts(text: str) -> str:
    words = re.sub(r"\( *\)", "", _MONEY.sub("", text))
    name = " ".join(words.split()).strip(" -–—:,;=+&")[:MAX_NAME].strip()
    return name if re.search(r"[^\W\d]|\d/\d", name) and not _ROUGHLY.fullmatch(name) else ""
