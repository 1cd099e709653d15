"""A grid of names by dates may not say what it counts. Its titles and its figures decide."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.drawn.canvas import Table
from bunco_desk.exchange.sheets.drawn.cell_sorts import RECORD, sort_of
from bunco_desk.exchange.sheets.drawn.records import FIGURES_IN_A_CELL, order_in
from bunco_desk.exchange.sheets.drawn.table_headings import (
    ColumnHeading,
    Surroundings,
)
from bunco_desk.exchange.sheets.headers import figure_named

DUES_WORDS = re.compile(r"\b(dues|fees?|paid|payments?|owe[sd]?|collected|pay[ -]?ins?)\b", re.I)
_PRIZES = re.compile(r"\b(prizes?|winnings|payouts?)\b", re.IGNORECASE)
MONEY_WORDS = re.compile(
    r"[$£€]|\b(money|cash|kitty|pot|treasur\w+|donations?|fund)\b", re.IGNORECASE
)
_ATTENDANCE = re.compile(r"\b(attend\w*|rsvps?|present|who came|sign[ -]?(in|up)|snacks?)\b", re.I)
_NO_WINS = re.compile(
    r"\b(running|cumulative|finish\w*|places|placings?|ranks|positions?|assignments?|seating|"
    r"seats|golf|strokes|putts|handicaps?|guests)\b",
    re.IGNORECASE,
)
_OWING = re.compile(r"^(?!.*\bpaid\b).*\b(owe[sd]?|owing|unpaid|outstanding|arrears)\b", re.I)
_MOST_WINS = 48  # in a night
UNEXPLAINED_GRID = "are a grid that nothing explains: it could be dues, wins or something else"


class Verdict(NamedTuple):
    """A verdict is what a column is, and why. A cause with no meaning is a question."""

    meaning: str = ""
    why: str = ""


def what_the_grid_counts(
    table: Table, headings: dict[int, ColumnHeading], around: Surroundings, has_contacts: bool
) -> Verdict:
    """Decide what the dated columns that have no title of their own hold."""
    columns = [c for c, h in headings.items() if h.when is not None and not h.title]
    cells = [text for column in columns for text in table.cells(column)]
    numbers = [text for text in cells if sort_of(text) == "number"]
    if numbers and any(map(_OWING.search, around.titles)):
        return Verdict(why="could be what each has paid, which is dues, or what each still owes")
    if around.kind == "dues":
        return Verdict("dues")
    corner = table.headings(table.names)[:1]
    has_an_order = any(map(order_in, (*corner, *around.titles)))
    record = FIGURES_IN_A_CELL if has_an_order else RECORD
    if any(map(record.fullmatch, cells)) and all(
        record.fullmatch(text) or values.is_away(text) for text in cells
    ):
        return Verdict("record")
    if any(map(FIGURES_IN_A_CELL.fullmatch, numbers)) and not any(map(str.isdigit, numbers)):
        return Verdict(why="have several figures each, which could be wins, losses and buncos")
    sums = [table.canvas.text(row, table.names) for row in table.sums]
    for title in (*corner, *around.titles):
        if numbers and _NO_WINS.search(title) and not DUES_WORDS.search(title):
            return Verdict(why=f"stand under “{title[:40]}”, and may be no night's wins")
        if said := _said_by(title):
            return said
    beside = [heading.text for heading in headings.values() if heading.when is None]
    if any(map(DUES_WORDS.search, (*sums, *beside))):
        return Verdict("dues")
    if has_contacts and not cells:
        return Verdict("nothing")
    if around.kind != "results" and (
        any(map(MONEY_WORDS.search, (*around.titles, *beside, *cells)))
        or not _could_be_wins(numbers, len(cells))
    ):
        return Verdict(why=UNEXPLAINED_GRID)
    return Verdict("wins", "Nothing says what the grid counts, so it was read as wins.")


def _said_by(title: str) -> Verdict | None:
    """Return what a title says that the grid under it counts."""
    figure = figure_named([title])
    if re.search(r"(?i)\b(dues|fees?)\b", title) and not figure:
        return Verdict("dues")
    if _PRIZES.search(title) and not figure:
        return Verdict("prizes")
    if figure:
        return Verdict(figure)
    if DUES_WORDS.search(title):
        return Verdict("dues")
    return Verdict("nothing", "neither results nor dues") if _ATTENDANCE.search(title) else None


def _could_be_wins(numbers: Sequence[str], cells: int) -> bool:
    if 2 * len(numbers) < cells or not all(text.isdigit() for text in numbers):
        return False
    counts = [int(text) for text in numbers]
    is_like_money = len(counts) > 3 and all(count % 5 == 0 for count in counts)
    is_like_ticks = len(counts) > 3 and len(set(counts) - {0}) == 1
    is_like_money |= len(counts) > 7 and 4 * max(Counter(counts).values()) >= 3 * len(counts)
    return max(counts, default=0) <= _MOST_WINS and not (is_like_money or is_like_ticks)
