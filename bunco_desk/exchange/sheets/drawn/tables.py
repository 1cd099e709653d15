"""The tables of a drawn sheet are found here: each list of names, with its headers and its extent.

Everything is worked out for names that run down. Names that run across are found in the same way,
on the sheet turned on its side. `list_starts` finds the first name, this module the headers and
the edges, and `table_rows` the last row.
"""

from collections.abc import Iterator, Sequence

from bunco_desk.exchange.sheets.drawn.canvas import (
    HEADER_ROWS,
    Canvas,
    Table,
    any_figures,
    heads_names,
    is_header,
)
from bunco_desk.exchange.sheets.drawn.cell_sorts import (
    WHEN,
    could_be_a_name,
    sort_of,
    title_of,
)
from bunco_desk.exchange.sheets.drawn.list_starts import (
    is_a_surname,
    lists_no_players,
    runs_across,
    starts_a_list,
)
from bunco_desk.exchange.sheets.drawn.marks import Cell
from bunco_desk.exchange.sheets.drawn.selections import COUNTED, DETAILS
from bunco_desk.exchange.sheets.drawn.table_rows import gather_rows

_OVER_FIGURES = (*COUNTED, "paid", "statistic")


def find_tables(rows: Sequence[Sequence[str]], taken: set[Cell]) -> Iterator[Table]:
    """Yield each table, and add its cells to `taken` once the caller has looked at it."""
    upright, turned = Canvas(rows, taken, False), Canvas(rows, taken, True)
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            if not text or (row, column) in taken:
                continue
            if not (could_be_a_name(text) or is_a_surname(upright, row, column, row - 1)):
                continue
            if lists_no_players(upright, row, column):
                continue
            if runs_across(upright, row, column):
                table = _grown(turned, column, row)
            elif starts_a_list(upright, row, column):
                table = _grown(upright, row, column)
            else:
                continue
            yield table
            first = min(table.headers[:1], default=table.top)
            table.canvas.take(range(first, table.bottom + 1), table.columns)


def _grown(canvas: Canvas, top: int, names: int) -> Table:
    """Grow a table from its first name: up to its headers, out to its edges, and then down."""
    table = Table(canvas, names, top)
    table.headers = _header_rows(table)
    table.columns = range(_edge(table, -1), _edge(table, 1) + 1)
    gather_rows(table)
    return table


def _header_rows(table: Table) -> list[int]:
    """Return the rows of headings over the first name, the nearest first."""
    canvas, rows = table.canvas, list[int]()
    near = range(table.names - 1, table.names + 4)
    for row in range(table.top - 1, max(-1, table.top - 3 - HEADER_ROWS), -1):
        if canvas.is_taken(row, table.names) and not rows:
            break
        if not rows and _is_only_figures(canvas, row, near):
            table.sums.insert(0, row)
        elif canvas.filled(row, near):
            rows.append(row)
        elif rows and len(canvas.filled(rows[-1], near)) > 1:
            break
    while len(rows) > 1 and len(canvas.filled(rows[0], near)) == 1:
        is_subheading = canvas.sort(rows[0], table.names) in (*WHEN, "section", "host")
        if not (is_subheading and is_header(canvas, rows[1], near[2:])):
            break
        rows.pop(0)  # a date or “Members” stands between the header and the first name
    return rows[:HEADER_ROWS]


def _is_only_figures(canvas: Canvas, row: int, near: range) -> bool:
    """Say whether a row has figures under a header, and a name that is missing or unreadable."""
    sort = canvas.sort(row, near[1])
    has_names_title = title_of(canvas.text(row - 1, near[1])) == "names"
    is_headed = has_names_title or (sort == "words" and is_header(canvas, row - 1, near[2:]))
    return sort in ("empty", "words") and is_headed and any_figures(canvas, row, near)


def _is_another_list(table: Table, column: int, is_apart: bool) -> bool:
    """Say whether a column has names of its own, as subs beside the members do."""
    cells, headings = table.sample(column), table.headings(column)[:1]
    if 2 * len({text for text in cells if sort_of(text) == "name"}) <= len(cells):
        return is_apart and any(map(heads_names, headings))
    if headings and _is_numbered_alike(headings[0], table.headings(table.names)):
        return True
    if not headings or not (title := title_of(headings[0])):
        return is_apart or table.canvas.is_turned or any(map(heads_names, headings))
    own = [title_of(text) for text in table.headings(table.names)[:1]]
    is_other_half = abs(column - table.names) == 1 and "last" in (title, *own)
    is_beside_results = any(
        title_of(text) in COUNTED
        for other in range(table.names + 1, column + 3)
        for text in table.headings(other)
    )
    if title == "status" and not is_apart and is_beside_results:
        return False  # it says who played in someone's place
    return heads_names(headings[0]) and not is_other_half


def _is_numbered_alike(heading: str, others: Sequence[str]) -> bool:
    """Say whether a heading is to the nearest of some others as “Table 2” is to “Table 1”."""
    return heading[-1].isdigit() and any(heading[:-1] == other[:-1] for other in others[:1])


def _edge(table: Table, step: int) -> int:
    """Return the table's last column in one direction."""
    canvas, edge, column = table.canvas, table.names, table.names + step
    last_filled = edge
    while 0 <= column < canvas.width and abs(column - edge) <= 3:
        if canvas.is_taken(table.top, column):
            break
        cells = table.sample(column)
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
    if any(sort_of(text) in (*WHEN, "title") for text in table.sample(column)):
        return False
    return any(
        sort_of(text) in WHEN or title_of(text) in (*_OVER_FIGURES, *DETAILS) for text in headings
    )


def _leads_the_next_list(table: Table, column: int) -> bool:
    """Say whether a column numbers or dates the list that follows it."""
    titles = [title_of(text) for text in table.headings(column)[:1]]
    is_lead = titles == ["dates"] or table.headings(column)[:1] in (["#"], ["No."], ["Rank"])
    return is_lead and _is_another_list(table, column + 1, is_apart=False)
