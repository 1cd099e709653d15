"""A marked sheet knows what each of its cells is, once the selections are painted in order."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress
from operator import not_
from typing import Literal, TypeAlias

from bunco_desk.exchange.sheets.drawn.cell_sorts import (
    DITTOS,
    WHEN,
    could_be_a_name,
    sort_of,
    title_of,
)
from bunco_desk.exchange.sheets.drawn.month_letters import is_month_letter
from bunco_desk.exchange.sheets.drawn.records import FIGURES_IN_A_CELL
from bunco_desk.exchange.sheets.drawn.selections import HEADING, PEOPLE, Selection

Cell: TypeAlias = tuple[int, int]  # a row and a column
Run: TypeAlias = Literal["down", "across", "alone"]
_HEADINGS = ("title", "summary", "section", "part")
_TAKE_ANY_TEXT = ("nothing", HEADING, "")


class Marked:
    """This holds each cell's meaning, which is empty if the cell is unread.

    A selection passes over the headings within it, so that a whole row or column can be pointed at.
    A selection of one cell is always believed.
    """

    def __init__(self, rows: Sequence[Sequence[str]], selections: Iterable[Selection]) -> None:
        self.rows = rows
        self.width = len(rows[0]) if rows else 0
        self.meanings: list[list[str]] = [[""] * self.width for _ in rows]
        self.runs: dict[Cell, Run] = {}  # the way that each person's list runs, in the order marked
        self.is_turned = False
        for selection in selections:
            self._paint(selection)

    def with_more(self, selections: Iterable[Selection]) -> "Marked":
        """Return a copy with these painted over it, which is quicker than painting it all again."""
        other = Marked(self.rows, ())
        other.meanings, other.runs = list(map(list, self.meanings)), dict(self.runs)
        for selection in selections:
            other._paint(selection)
        return other

    def _paint(self, selection: Selection) -> None:
        meaning = selection.meaning
        height, width = selection.bottom - selection.top, selection.right - selection.left
        takes_all = selection.is_one_cell or meaning in _TAKE_ANY_TEXT
        for row, column in self.cells_of(selection):
            text, before = self.rows[row][column], self.meanings[row][column]
            if text and not takes_all and not _fits(meaning, text, before):
                self.meanings[row][column] = before or HEADING
                continue
            self.meanings[row][column] = meaning
            if meaning not in PEOPLE:
                self.runs.pop((row, column), None)
            elif selection.is_one_cell:
                self.runs.setdefault((row, column), "alone")
            else:
                self.runs[row, column] = "down" if height >= width else "across"

    def cells_of(self, selection: Selection) -> Iterator[Cell]:
        """Yield the selection's cells that are on the sheet, row by row."""
        columns = range(selection.left, min(selection.right + 1, self.width))
        for row in range(selection.top, min(selection.bottom + 1, len(self.rows))):
            yield from ((row, column) for column in columns)

    def text(self, cell: Cell) -> str:
        return self.rows[cell[0]][cell[1]]

    def meaning(self, cell: Cell) -> str:
        return self.meanings[cell[0]][cell[1]]

    def marked(self, *meanings: str) -> list[Cell]:
        """Return the cells that have one of these meanings, row by row, empty ones too."""
        return sorted(cell for meaning in meanings for cell in self._by_meaning.get(meaning, ()))

    def filled(self, *meanings: str) -> list[Cell]:
        return [cell for cell in self.marked(*meanings) if sort_of(self.text(cell)) != "empty"]

    def meanings_used(self) -> set[str]:
        return set(chain.from_iterable(self.meanings))

    def count_unread(self) -> int:
        """Count the filled cells that have no meaning, without sorting out all the others."""
        meanings, texts = chain.from_iterable(self.meanings), chain.from_iterable(self.rows)
        return sum(
            sort_of(text) != "empty" for text in compress(texts, map(not_, meanings)) if text
        )

    @cached_property
    def _by_meaning(self) -> dict[str, list[Cell]]:
        cells: dict[str, list[Cell]] = {}
        for row, (meanings, texts) in enumerate(zip(self.meanings, self.rows, strict=True)):
            for column, meaning in enumerate(meanings):
                if meaning or texts[column]:
                    cells.setdefault(meaning, []).append((row, column))
        return cells

    @cached_property
    def turned(self) -> "Marked":
        """Return the sheet with its rows and columns swapped, so that names across run down."""
        other = Marked(list(zip(*self.rows, strict=True)), ())
        other.meanings = [list(column) for column in zip(*self.meanings, strict=True)]
        swapped: dict[Run, Run] = {"down": "across", "across": "down", "alone": "alone"}
        other.runs = {(column, row): swapped[run] for (row, column), run in self.runs.items()}
        other.is_turned = True
        return other


def _fits(meaning: str, text: str, before: str) -> bool:
    """Say whether a cell can be this, and is not a heading that the selection swept up."""
    sort = sort_of(text)
    if meaning in PEOPLE:
        is_a_month = before == "dates" and is_month_letter(text)
        return (could_be_a_name(text) and not is_a_month) or sort == "empty"
    if meaning == "dates":
        return sort not in ("title", "summary", "section", "host") and text not in DITTOS
    if before == "dates" and is_month_letter(text):
        return False
    if meaning == "record" and FIGURES_IN_A_CELL.fullmatch(text):  # which may pass for a date
        return before != "dates"
    if meaning in ("description", "number"):  # only those beside some money are read
        return True
    if meaning in ("status", "notes", "address", "last", "nickname", "left"):
        return before != HEADING and not (sort == "title" and title_of(text) == meaning)
    if meaning == "prizes" and sort == "title":
        return before != HEADING and title_of(text) != meaning
    if meaning in ("birthday", "hosts", "sub_for", "record", "dues"):  # these may look like dates
        is_heading = before in (HEADING, "dates") or (sort == "month" and meaning == "dues")
        return sort not in _HEADINGS and not is_heading
    return sort not in (*_HEADINGS, *WHEN, "host") and not (before == HEADING and sort != "number")
