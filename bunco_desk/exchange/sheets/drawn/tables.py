"""The tables of a drawn sheet are found here: each list of names, with its headers and its extent.

Everything is worked out for names that run down. Names that run across are found in the same way,
on the sheet turned on its side.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bunco_desk.exchange.sheets.drawn.cell_sorts import (
    PRIZE_NAME,
    WHEN,
    Sort,
    could_be_a_name,
    sort_of,
    title_of,
)
from bunco_desk.exchange.sheets.drawn.marks import Cell
from bunco_desk.exchange.sheets.drawn.selections import COUNTED, DETAILS
from bunco_desk.exchange.sheets.people_cells import Section, section_of

_HEADER_ROWS = 3
_LONGEST_GAP = 3  # empty rows within one list
_LONGEST_LOG = 300  # rows of hosts or winners
_SAMPLED = 12  # rows
_FIGURES: tuple[Sort, ...] = ("number", "mark")
_OVER_FIGURES = (*COUNTED, "paid", "statistic")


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


def find_tables(rows: Sequence[Sequence[str]], taken: set[Cell]) -> Iterator[Table]:
    """Yield each table, and add its cells to `taken` once the caller has looked at it."""
    upright, turned = Canvas(rows, taken, False), Canvas(rows, taken, True)
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            if not text or (row, column) in taken or not could_be_a_name(text):
                continue
            if _is_a_host_or_winner(upright, row, column):
                continue
            if _runs_across(upright, row, column):
                table = _grown(turned, column, row)
            elif _starts_a_list(upright, row, column):
                table = _grown(upright, row, column)
            else:
                continue
            yield table
            first = min(table.headers[:1], default=table.top)
            table.canvas.take(range(first, table.bottom + 1), table.columns)


def _is_a_host_or_winner(canvas: Canvas, row: int, column: int) -> bool:
    """Say whether a name is in a column that is headed by Hostess, or by a prize."""
    above = (canvas.text(r, column) for r in range(row - 1, max(-1, row - _LONGEST_LOG), -1))
    heading = next((text for text in above if not could_be_a_name(text)), "")
    return title_of(heading) == "hosts" or bool(PRIZE_NAME.match(heading))


def _next_filled(canvas: Canvas, row: int, column: int, reach: int) -> list[int]:
    """Return the filled columns to the right of a cell, within reach."""
    return canvas.filled(row, range(column + 1, column + 1 + reach))


def _has_figures(canvas: Canvas, row: int, columns: range) -> bool:
    return any(
        canvas.sort(row, column) == "number"
        or (canvas.sort(row, column) == "mark" and not title_of(canvas.text(row, column)))
        for column in columns
    )


def _runs_across(canvas: Canvas, row: int, column: int) -> bool:
    """Say whether this is the first of a row of names that have figures under them."""
    beside = _next_filled(canvas, row, column, 6)
    if not beside or not could_be_a_name(canvas.text(row, beside[0])):
        return False
    texts = [canvas.text(row, c) for c in (column, *beside)]
    if sum(sort_of(text) == "name" for text in texts) <= sum(sort_of(t) in WHEN for t in texts):
        return False
    below = range(row + 1, row + 1 + _SAMPLED)
    under = [r for r in below if canvas.sort(r, column) != "empty"]
    if under and not any(canvas.sort(r, column) in (*_FIGURES, "contact") for r in under[:2]):
        return False  # it is a list of its own, or the corner of a table
    margin = [canvas.sort(r, c) for r in below[:3] for c in range(max(0, column - 2), column)]
    is_labelled = any(sort in (*WHEN, "title") for sort in margin)
    listed = sum(canvas.sort(r, column - 1) == "name" for r in below)
    if len(set(texts)) == 1 or (not is_labelled and listed >= min(len(texts), 3)):
        return False  # these are the unknown titles of a list of names
    return any(_has_figures(canvas, r, range(column, beside[-1] + 1)) for r in below[:4]) or (
        is_labelled and any(canvas.sort(r, column) == "contact" for r in below[:3])
    )


def _heads_names(text: str) -> bool:
    return title_of(text) in ("names", "last") or sort_of(text) == "section"


def _is_header(canvas: Canvas, row: int, columns: range) -> bool:
    """Say whether a row has titles or dates in these columns, and no figures or contacts."""
    sorts = [canvas.sort(row, column) for column in columns]
    return (
        any(sort in (*WHEN, "title", "part", "summary") for sort in sorts)
        and "contact" not in sorts
        and not _has_figures(canvas, row, columns)
    )


def _heading_over(canvas: Canvas, row: int, column: int, beside: range) -> str:
    """Return what stands over a cell, unless a header with an empty corner comes first."""
    for above in range(row - 1, row - 1 - _HEADER_ROWS, -1):
        if canvas.sort(above, column) != "empty" or canvas.filled(above, beside):
            return canvas.text(above, column)
    return ""


def _beside(canvas: Canvas, row: int, column: int) -> range:
    """Return the few columns to the right of a cell, as far as an empty one."""
    stop = column + 2
    while stop < column + 8 and any(canvas.text(r, stop) for r in range(row - 1, row + 2)):
        stop += 1
    return range(column + 1, stop)


def _starts_a_list(canvas: Canvas, row: int, column: int) -> bool:
    """Say whether a cell that reads like a name is a list's first, and no title or host."""
    beside = _beside(canvas, row, column)
    text, heading = canvas.text(row, column), _heading_over(canvas, row, column, beside)
    before = canvas.text(row, column - 1)
    if title_of(before) == "hosts" or PRIZE_NAME.match(before):
        return False
    if heading and not _heads_names(heading) and _is_headed_elsewhere(canvas, row, beside):
        return False
    if canvas.sort(row + 1, column) == "number" or canvas.text(row + 1, column) == text:
        return _heads_names(heading)
    if _heads_names(heading):
        return not _is_title_of_what_follows(canvas, row, column, beside)
    if title_of(heading) or PRIZE_NAME.match(heading) or sort_of(text) != "name":
        return False
    nearest = canvas.filled(row, beside)
    if _is_a_row_of_titles(canvas, row, beside):
        return False
    if nearest and canvas.sort(row, nearest[0]) in (*_FIGURES, "contact"):
        return True
    if _is_title_of_what_follows(canvas, row, column, beside):
        return False
    if _has_figures(canvas, row, beside) or _is_header(canvas, row - 1, beside):
        return True
    if nearest and not _has_figures(canvas, row, beside) and _has_figures(canvas, row + 1, beside):
        return False  # these are titles that are not known
    return could_be_a_name(canvas.text(row + 1, column))


def _is_headed_elsewhere(canvas: Canvas, row: int, beside: range) -> bool:
    """Say whether the header over this row puts the names in a later column."""
    return any(title_of(canvas.text(row - 1, column)) in ("names", "last") for column in beside)


def _is_a_row_of_titles(canvas: Canvas, row: int, beside: range) -> bool:
    """Say whether a row has no figures, and a title or a date over a column that has some."""
    return (
        not _has_figures(canvas, row, beside)
        and any(
            (canvas.sort(row, column) in (*WHEN, "part") or title_of(canvas.text(row, column)))
            and any(
                canvas.sort(r, column) in (*_FIGURES, "contact") for r in range(row + 1, row + 4)
            )
            and canvas.sort(row - 1, column) not in WHEN
            and title_of(canvas.text(row - 1, column)) not in ("birthday", "hosts", "status")
            for column in beside
        )
    ) or _has_several_titles(canvas, row, beside)


def _has_several_titles(canvas: Canvas, row: int, beside: range) -> bool:
    return sum(canvas.sort(row, column) == "title" for column in beside) > 1


def _is_title_of_what_follows(canvas: Canvas, row: int, column: int, beside: range) -> bool:
    """Say whether a cell stands alone, with a header coming before any other name."""
    if canvas.filled(row, range(column + 1, column + 3)):
        return False
    for below in range(row + 1, row + 2 + _HEADER_ROWS):
        text = canvas.text(below, column)
        if sort_of(text) == "section" or (could_be_a_name(text) and below > row + 1):
            return False
        if title_of(text) == "names" or _is_header(canvas, below, beside[:3]):
            return not _continues_a_list(canvas, row, column)
        if canvas.filled(below, beside[:3]):
            return canvas.sort(below, beside[0]) == "name" and _has_figures(
                canvas, below + 1, beside
            )
    return False


def _continues_a_list(canvas: Canvas, row: int, column: int) -> bool:
    above = canvas.text(row - 1, column)
    return _heads_names(above) and title_of(above) == "names" and sort_of(above) != "section"


def _grown(canvas: Canvas, top: int, names: int) -> Table:
    table = Table(canvas, names, top)
    table.headers = _header_rows(table)
    table.columns = range(_edge(table, -1), _edge(table, 1) + 1)
    _gather_rows(table)
    return table


def _header_rows(table: Table) -> list[int]:
    canvas, rows = table.canvas, list[int]()
    near = range(table.names - 1, table.names + 4)
    for row in range(table.top - 1, max(-1, table.top - 3 - _HEADER_ROWS), -1):
        if canvas.is_taken(row, table.names) and not rows:
            break
        if not rows and not canvas.text(row, table.names) and _is_only_figures(canvas, row, near):
            table.sums.insert(0, row)
        elif canvas.filled(row, near):
            rows.append(row)
        elif rows and len(canvas.filled(rows[-1], near)) > 1:
            break
    while len(rows) > 1 and len(canvas.filled(rows[0], near)) == 1:
        is_subheading = canvas.sort(rows[0], table.names) in (*WHEN, "section", "host")
        if not (is_subheading and _is_header(canvas, rows[1], near[2:])):
            break
        rows.pop(0)  # a date or “Members” stands between the header and the first name
    return rows[:_HEADER_ROWS]


def _is_only_figures(canvas: Canvas, row: int, near: range) -> bool:
    """Say whether a row has figures under a header, as one does whose name was left out."""
    has_names_title = title_of(canvas.text(row - 1, near[1])) == "names"
    return has_names_title and _has_figures(canvas, row, near)


def _sample(table: Table, column: int) -> list[str]:
    """Return a column's filled cells beside the first few names."""
    canvas, texts = table.canvas, []
    for row in range(table.top, table.top + _SAMPLED):
        near = range(table.names, table.names + 2)
        if row > table.top and not any(canvas.text(row, other) for other in near):
            break
        texts.append(canvas.text(row, column))
    return [text for text in texts if sort_of(text) != "empty"]


def _is_another_list(table: Table, column: int, is_apart: bool) -> bool:
    """Say whether a column has names of its own, as subs beside the members do."""
    cells, headings = _sample(table, column), table.headings(column)[:1]
    if 2 * len({text for text in cells if sort_of(text) == "name"}) <= len(cells):
        return is_apart and any(map(_heads_names, headings))
    if not headings or not (title := title_of(headings[0])):
        return is_apart or table.canvas.is_turned or any(map(_heads_names, headings))
    own = [title_of(text) for text in table.headings(table.names)[:1]]
    is_other_half = abs(column - table.names) == 1 and "last" in (title, *own)
    is_beside_results = any(
        title_of(text) in COUNTED
        for other in range(table.names + 1, column + 3)
        for text in table.headings(other)
    )
    if title == "status" and not is_apart and is_beside_results:
        return False  # it says who played in someone's place
    return _heads_names(headings[0]) and not is_other_half


def _edge(table: Table, step: int) -> int:
    """Return the table's last column in one direction."""
    canvas, edge, column = table.canvas, table.names, table.names + step
    last_filled = edge
    while 0 <= column < canvas.width and abs(column - edge) <= 3:
        if canvas.is_taken(table.top, column):
            break
        cells = _sample(table, column)
        is_headed = step > 0 and any(canvas.text(row, column) for row in table.headers[:1])
        if cells or is_headed:
            is_apart = abs(column - edge) > 1
            if _is_another_list(table, column, is_apart):
                return last_filled if canvas.is_turned else edge
            if is_apart and not (step > 0 and cells and _goes_on_after_a_gap(table, column)):
                break
            if step > 0 and _leads_the_next_list(table, column):
                break
            if not cells and sort_of(table.headings(column)[0]) in ("words", "host"):
                break
            edge = column
            last_filled = column if cells else last_filled
        column += step
    return edge


def _goes_on_after_a_gap(table: Table, column: int) -> bool:
    """Say whether the columns after an empty one are more of the same people's figures."""
    headings = table.headings(column)
    if any(sort_of(text) in (*WHEN, "title") for text in _sample(table, column)):
        return False
    return any(
        sort_of(text) in WHEN or title_of(text) in (*_OVER_FIGURES, *DETAILS) for text in headings
    )


def _leads_the_next_list(table: Table, column: int) -> bool:
    """Say whether a column numbers or dates the list that follows it."""
    titles = [title_of(text) for text in table.headings(column)[:1]]
    is_lead = titles == ["dates"] or table.headings(column)[:1] in (["#"], ["No."], ["Rank"])
    return is_lead and _is_another_list(table, column + 1, is_apart=False)


def _first_section(table: Table) -> Section:
    canvas = table.canvas
    rows = range(table.top - 1, min(table.headers, default=table.top) - 1, -1)
    texts = (canvas.text(row, c) for row in rows for c in (table.names, table.columns[0]))
    return next(filter(None, map(section_of, texts)), Section())


def _gather_rows(table: Table) -> None:
    """Go down the names until the next header, or a long gap."""
    canvas, section, gap = table.canvas, _first_section(table), 0
    beside = range(table.names + 1, table.columns.stop)
    has_data = any(_sample(table, column) for column in beside)
    for row in range(table.top, canvas.height):
        text, filled = canvas.text(row, table.names), canvas.filled(row, table.columns)
        has_figures = _has_figures(canvas, row, beside)
        if row > table.top and _ends_before(table, row, gap, has_data):
            return
        if could_be_a_name(text) and (sort_of(text) == "name" or has_figures or not has_data):
            table.people[row] = section
            table.lines.append(row)
        elif filled and not has_figures and (found := section_of(canvas.text(row, filled[0]))):
            section = found
        elif _continues_a_name(table, row):
            table.lines.append(row)  # one person has a row for wins and another for buncos
        elif has_figures:
            table.sums.append(row)
        gap = 0 if filled else gap + 1
    if not table.lines:
        table.lines.append(table.top)


def _ends_before(table: Table, row: int, gap: int, has_data: bool) -> bool:
    canvas, text = table.canvas, table.canvas.text(row, table.names)
    beside = range(table.names + 1, max(table.columns.stop, table.names + 3))
    if not table.lines:
        table.lines.append(table.top)
    if gap > _LONGEST_GAP or canvas.is_taken(row, table.names) or PRIZE_NAME.match(text):
        return True
    if title_of(text) in ("names", "last", "prizes", "hosts") and sort_of(text) != "section":
        return True
    if _continues_a_name(table, row):
        return False
    if _heads_more_figures(table, row):
        return True
    if sort_of(text) == "name":
        is_bare = not canvas.filled(row, beside)
        is_after_a_break = bool(gap or table.sums[-1:] == [row - 1])
        if is_bare and is_after_a_break and has_data:
            is_alone = not could_be_a_name(canvas.text(row + 1, table.names))
            return is_alone or _is_title_of_what_follows(canvas, row, table.names, beside)
        if not is_after_a_break:
            return False
    own = range(table.names + 1, table.columns.stop)
    if gap and sort_of(text) != "name" and _runs_across(canvas, row, table.names + 1):
        return True
    if sort_of(text) in (*WHEN, "host") and len(canvas.filled(row, own)) < 2:
        return False
    return _is_header(canvas, row, own or beside[:1]) and sort_of(text) != "summary"


def _heads_more_figures(table: Table, row: int) -> bool:
    """Say whether a row has a title or a date where the table has had figures, and no figures."""
    canvas, own = table.canvas, range(table.names + 1, table.columns.stop)
    headed = [c for c in own if canvas.sort(row, c) in ("title", "part", *WHEN)]
    if not headed or _has_figures(canvas, row, own):
        return False
    is_a_subheading = len(canvas.filled(row, table.columns)) == 1
    sorts = ({sort_of(text) for text in _sample(table, column)[:2]} for column in headed)
    return not is_a_subheading and any(found and found <= set(_FIGURES) for found in sorts)


def _continues_a_name(table: Table, row: int) -> bool:
    """Say whether a row has no name, and a label or a date where the first row has one too."""
    canvas = table.canvas
    filled = canvas.filled(row, range(table.names, table.columns.stop))
    if not filled or filled[0] == table.names:
        return False
    sort = canvas.sort(row, filled[0])
    return sort in ("title", *WHEN) and canvas.sort(table.top, filled[0]) in (sort, "name")
