"""A canvas is a sheet seen upright or on its side, and a table is a place on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bunco_desk.exchange.sheets.drawn.cell_sorts import (
    WHEN,
    Sort,
    sort_of,
    title_of,
)
from bunco_desk.exchange.sheets.drawn.marks import Cell
from bunco_desk.exchange.sheets.people_cells import Section

HEADER_ROWS = 3
SAMPLED = 12  # rows
FIGURE_SORTS: tuple[Sort, ...] = ("number", "mark")


class Canvas:
    """A canvas is a sheet, upright or turned, and the cells that some table has already taken."""

    def __init__(self, rows: Sequence[Sequence[str]], taken: set[Cell], is_turned: bool) -> None:
        self._rows, self._taken, self.is_turned = rows, taken, is_turned
        size = len(rows), len(rows[0])
        self.height, self.width = reversed(size) if is_turned else size

    def _upright(self, row: int, column: int) -> Cell:
        return (column, row) if self.is_turned else (row, column)

    def text(self, row: int, column: int) -> str:
        """Return a cell's text. One that is taken, or off the sheet, is empty."""
        if not (0 <= row < self.height and 0 <= column < self.width) or self.is_taken(row, column):
            return ""
        row, column = self._upright(row, column)
        return self._rows[row][column]

    def sort(self, row: int, column: int) -> Sort:
        return sort_of(self.text(row, column))

    def is_taken(self, row: int, column: int) -> bool:
        return self._upright(row, column) in self._taken

    def take(self, rows: range, columns: range) -> None:
        self._taken.update(self._upright(row, column) for row in rows for column in columns)

    def filled(self, row: int, columns: range) -> list[int]:
        return [column for column in columns if self.sort(row, column) != "empty"]


@dataclass(slots=True)
class Table:
    """A table is a column of names, the rows of headings above it, and the columns beside it."""

    canvas: Canvas
    names: int  # the column
    top: int  # the row of the first name
    headers: list[int] = field(default_factory=list)  # rows, the nearest first
    columns: range = range(0)
    people: dict[int, Section] = field(default_factory=dict)  # by row
    lines: list[int] = field(default_factory=list)  # people's rows, and any that continue them
    sums: list[int] = field(default_factory=list)  # rows
    unclear: dict[int, str] = field(default_factory=dict)  # by row, a heading that is not known

    @property
    def bottom(self) -> int:
        return max(self.lines[-1:] + self.sums[-1:])

    def headings(self, column: int) -> list[str]:
        """Return what stands over a column, the nearest first."""
        return [text for row in self.headers if (text := self.canvas.text(row, column))]

    def cells(self, column: int) -> list[str]:
        """Return the filled cells of a column."""
        texts = (self.canvas.text(row, column) for row in self.lines)
        return [text for text in texts if sort_of(text) != "empty"]

    def sample(self, column: int) -> list[str]:
        """Return a column's filled cells beside the first few names."""
        canvas, texts = self.canvas, []
        for row in range(self.top, self.top + SAMPLED):
            near = range(self.names, self.names + 2)
            if row > self.top and not any(canvas.text(row, other) for other in near):
                break
            texts.append(canvas.text(row, column))
        return [text for text in texts if sort_of(text) != "empty"]


def any_figures(canvas: Canvas, row: int, columns: range) -> bool:
    """Say whether a row has a number or a tick in these columns."""
    return any(
        canvas.sort(row, column) == "number"
        or (canvas.sort(row, column) == "mark" and not title_of(canvas.text(row, column)))
        for column in columns
    )


def heads_names(text: str) -> bool:
    """Say whether a heading, like “Name” or “Subs”, has people under it."""
    return title_of(text) in ("names", "last") or sort_of(text) == "section"


def is_header(canvas: Canvas, row: int, columns: range) -> bool:
    """Say whether a row has titles or dates in these columns, and no figures or contacts."""
    sorts = [canvas.sort(row, column) for column in columns]
    return (
        any(sort in (*WHEN, "title", "part", "summary") for sort in sorts)
        and "contact" not in sorts
        and not any_figures(canvas, row, columns)
    )
