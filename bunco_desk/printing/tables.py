"""Tables of text run over as many pages as they need, and may end in lines to sign."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt

from bunco_desk.printing.canvas import CENTRE, INK, LEFT, LINE, QUIET, RIGHT, Canvas, Face
from bunco_desk.printing.document import Page
from bunco_desk.printing.large_print import in_large_print
from bunco_desk.printing.layout import (
    FOOT,
    body_of,
    heading,
    plain_body,
    plain_heading,
    slim_body,
    slim_heading,
)
from bunco_desk.printing.stationery import Stationery

TICK_BOX, TICKED = "\0", "\1"  # cells that are drawn rather than written
_SIGNATURE, _BETWEEN_TABLES = 40, 18  # heights, in points
_PLAIN_WASH = "#EEEEEE"
_KEPT_WHOLE = 12  # a table of so many rows is not split just above the signatures
_SQUEEZES = (1, 0.96, 0.92, 0.88, 0.84, 0.8)  # of a row's height, to save a page
_LOWEST_ROW, _LOWEST_LARGE_ROW = 18, 22
_FEWEST_CARRIED = 6  # rows of a long table on its last page
_SPARE_LINES = 3


@dataclass(frozen=True, slots=True)
class Column:
    """A column takes its `share` of the table's width, in proportion to the others' shares."""

    title: str
    share: float
    align: Qt.AlignmentFlag = LEFT


def number(title: str, share: float = 1) -> Column:
    """Return a column for figures, which line up on the right."""
    return Column(title, share, RIGHT)


@dataclass(frozen=True, slots=True)
class Row:
    """A row has a cell for each column. A cell of `None` is left empty."""

    cells: Sequence[object]
    strong: bool = False
    quiet: bool = False
    shaded: bool = False
    stays_with_next: bool = False  # no page ends with it
    spans: bool = False  # its one cell runs across the table
    has_rule: bool = True  # a line under it


@dataclass(frozen=True, slots=True)
class Table:
    """A table has a header, and rows that are each `height` points high."""

    columns: Sequence[Column]
    rows: Sequence[Row]
    height: float = 25
    ruled: bool = False  # lines between the columns too, for writing in
    spare_line: Row | None = None  # fills the rest of the last page, and never starts one


@dataclass(frozen=True, slots=True)
class _Part:
    """A part is as much of a table as goes on one page."""

    top: float
    table: Table
    rows: Sequence[Row]


def draw_table(
    canvas: Canvas, box: QRectF, table: Table, rows: Sequence[Row], plain: bool = False
) -> None:
    """Draw the table's header and these of its rows, down from the top of `box`."""
    accent = INK if plain else canvas.accent
    wash = _PLAIN_WASH if plain and canvas.wash else canvas.wash
    size = 11.5 if plain else 12.5
    unit = box.width() / sum(column.share for column in table.columns)
    header = Row([column.title for column in table.columns], strong=True)
    for index, row in enumerate([header, *rows]):
        line = QRectF(box.left(), box.top() + index * table.height, box.width(), table.height)
        if row is header:
            canvas.box(line, wash, None)
            colour, rule_colour = accent, accent
        else:
            if row.shaded:
                canvas.box(line.adjusted(0, 0.4, 0, 0), wash, None)
            colour, rule_colour = QUIET if row.quiet else INK, LINE
        if row.has_rule:
            canvas.line(line.bottomLeft(), line.bottomRight(), rule_colour)
        left = line.left()
        for column, value in zip(table.columns, row.cells, strict=False):
            cell = QRectF(left, line.top(), column.share * unit, table.height)
            align = column.align
            if row.spans:
                cell, align = line, LEFT
            if table.ruled and left > line.left():
                canvas.line(cell.topLeft(), cell.bottomLeft())
            left = cell.right()
            if value in (TICK_BOX, TICKED):
                _draw_tick_box(canvas, cell, is_ticked=value == TICKED)
            elif value is not None:
                inside = cell.adjusted(5, 1, -5, -1)
                face: Face = "bold" if row.strong else "body"
                canvas.text(inside, str(value), size, face, colour, align)


def _draw_tick_box(canvas: Canvas, cell: QRectF, is_ticked: bool) -> None:
    canvas.box(QRectF(cell.center() - QPointF(7, 7), cell.center() + QPointF(7, 7)), radius=2)
    if is_ticked:
        canvas.text(cell, "✓", 12, "bold", align=CENTRE)


def table_pages(
    stationery: Stationery,
    title: str,
    tables: Sequence[Table],
    subtitle: str = "",
    signers: Sequence[tuple[str, str]] = (),
    plain: bool = False,
    large_print: bool = False,
    squeezes: bool = True,
) -> list[Page]:
    """Lay tables out on pages, with each table's header on every page that it reaches.

    With `signers`, each a role and perhaps a name, the sheet is `plain` and ends in lines to sign.
    If it `squeezes`, rows are set up to a fifth closer where that saves the last page.
    """
    plain = plain or bool(signers)
    draw_heading: Callable[[Canvas, Stationery, str, str], object]
    if large_print:
        body, draw_heading = slim_body(stationery, subtitle, large_print), slim_heading
    elif plain:
        body, draw_heading = plain_body(stationery, subtitle), plain_heading
    else:
        body, draw_heading = body_of(stationery), heading
    body.adjust(0, 0, 0, -FOOT)
    if squeezes:
        lowest = _LOWEST_LARGE_ROW if large_print else _LOWEST_ROW
        tables = _squeezed(tables, body, len(signers), lowest)
    pages, signing_top = _split_into_pages(tables, body, len(signers))
    _fill_with_spare_lines(pages[-1], body)

    def draw(index: int, canvas: Canvas) -> None:
        draw_heading(canvas, stationery, title, subtitle)
        for part in pages[index]:
            box = QRectF(body.left(), part.top, body.width(), 0)
            draw_table(canvas, box, part.table, part.rows, plain)
        if index == len(pages) - 1:
            for line, (role, name) in enumerate(signers):
                box = QRectF(body.left(), signing_top + line * _SIGNATURE, body.width(), 22)
                _draw_line_to_sign(canvas, box, role, name)
        if len(pages) > 1:
            draw_page_number(canvas, body, index, len(pages))

    drawn: list[Page] = [partial(draw, index) for index in range(len(pages))]
    return in_large_print(drawn) if large_print else drawn


def draw_page_number(canvas: Canvas, body: QRectF, index: int, pages: int) -> None:
    foot = QRectF(body.left(), body.bottom() + 4, body.width(), FOOT)
    canvas.text(foot, f"Page {index + 1} of {pages}", 11, colour=QUIET, align=CENTRE)


def _squeezed(tables: Sequence[Table], body: QRectF, signatures: int, lowest: float) -> list[Table]:
    """Return the tables with the roomiest rows that save a page, if any do.

    A table with spare lines is also squeezed to make room for a few of those.
    """

    def page_count(tried: Sequence[Table]) -> int:
        return len(_split_into_pages(tried, body, signatures)[0])

    def with_spare_lines(table: Table) -> Table:
        spare = [table.spare_line] * _SPARE_LINES if table.spare_line else []
        return replace(table, rows=[*table.rows, *spare])

    tries = [
        [replace(t, height=max(t.height * squeeze, min(t.height, lowest))) for t in tables]
        for squeeze in _SQUEEZES
    ]
    goal = max(page_count(tries[0]) - 1, min(map(page_count, tries)))
    fitting = (tried for tried in tries if page_count([*map(with_spare_lines, tried)]) <= goal)
    return next(fitting, tries[-1])


def _fill_with_spare_lines(parts: list[_Part], body: QRectF) -> None:
    if parts and (line := parts[-1].table.spare_line):
        last = parts[-1]
        spare = _rows_below(last.top, body, last.table) - len(last.rows)
        parts[-1] = replace(last, rows=[*last.rows, *[line] * spare])


def _rows_below(top: float, body: QRectF, table: Table) -> int:
    """Return how many of a table's rows fit under its header, if that is at `top`."""
    return int((body.bottom() - top) / table.height + 0.001) - 1


def _split_into_pages(
    tables: Sequence[Table], body: QRectF, signatures: int
) -> tuple[list[list[_Part]], float]:
    """Return the parts on each page, and where the free space on the last page starts."""
    pages: list[list[_Part]] = [[]]
    top = body.top()
    for table in tables:
        rows = table.rows or ([table.spare_line] if table.spare_line else [])
        while rows:
            room = _rows_below(top, body, table)
            if table is tables[-1] and 2 * _FEWEST_CARRIED <= room < len(rows):
                room = min(room, len(rows) - _FEWEST_CARRIED)
            if signatures and table is tables[-1]:
                room = _room_above_signatures(room, table, len(rows), signatures)
            room = _room_before_a_block(room, rows)
            if room >= min(2, len(rows)):
                pages[-1].append(_Part(top, table, rows[:room]))
                top += (len(rows[:room]) + 1) * table.height + _BETWEEN_TABLES
                rows = rows[room:]
            if rows:
                pages.append([])
                top = body.top()
    return pages, top


def _room_before_a_block(room: int, rows: Sequence[Row]) -> int:
    """Return how many rows go on this page, so that those that stay together are not parted."""
    if room >= len(rows):
        return room
    return next((n for n in range(room, 1, -1) if not rows[n - 1].stays_with_next), room)


def _room_above_signatures(room: int, table: Table, rows_left: int, signatures: int) -> int:
    """Return how many rows of the last table go on this page, so that signatures are not alone."""
    rows_for_signing = _SIGNATURE * signatures / table.height
    if rows_left <= room < rows_left + rows_for_signing:
        room = rows_left - 2
    is_unbroken = rows_left == len(table.rows)
    if is_unbroken and room < rows_left <= _KEPT_WHOLE:
        return 0
    return room


def _draw_line_to_sign(canvas: Canvas, box: QRectF, role: str, name: str) -> None:
    part = box.width() / 20
    canvas.blank(box.adjusted(0, 0, -11.3 * part, 0), role, name, 11.5)
    canvas.blank(box.adjusted(9 * part, 0, -4.3 * part, 0), "Signed")
    canvas.blank(box.adjusted(16 * part, 0, 0, 0), "Date")
