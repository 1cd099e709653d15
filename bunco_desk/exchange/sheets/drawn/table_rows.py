"""The rows under a table's first name are sorted here into people, sums and headings."""

from bunco_desk.exchange.sheets.drawn.canvas import (
    FIGURE_SORTS,
    Table,
    any_figures,
    is_header,
)
from bunco_desk.exchange.sheets.drawn.cell_sorts import (
    PRIZE_NAME,
    WHEN,
    could_be_a_name,
    sort_of,
    title_of,
)
from bunco_desk.exchange.sheets.drawn.list_starts import (
    is_a_surname,
    is_title_of_what_follows,
    runs_across,
)
from bunco_desk.exchange.sheets.people_cells import Section, is_unclear_heading, section_of

_LONGEST_GAP = 3  # empty rows within one list


def _first_section(table: Table) -> Section:
    canvas = table.canvas
    rows = range(table.top - 1, min(table.headers, default=table.top) - 1, -1)
    texts = (canvas.text(row, c) for row in rows for c in (table.names, table.columns[0]))
    return next(filter(None, map(section_of, texts)), Section())


def gather_rows(table: Table) -> None:
    """Go down the names until the next header, or a long gap."""
    canvas, section, gap = table.canvas, _first_section(table), 0
    beside = range(table.names + 1, table.columns.stop)
    has_data = any(table.sample(column) for column in beside)
    unclear = next(filter(is_unclear_heading, table.headings(table.names)[:2]), "")
    for row in range(table.top, canvas.height):
        text, filled = canvas.text(row, table.names), canvas.filled(row, table.columns)
        has_figures = any_figures(canvas, row, beside)
        if row > table.top and _ends_before(table, row, gap, has_data):
            return
        if row > table.top and _is_an_unclear_heading(table, row):
            unclear = text
        elif _is_a_person(table, row, has_data):
            table.people[row] = section
            table.lines.append(row)
            if unclear:
                table.unclear[row] = unclear
        elif filled and not has_figures and (found := section_of(canvas.text(row, filled[0]))):
            section, unclear = found, ""
        elif _continues_a_name(table, row):
            table.lines.append(row)  # one person has a row for wins and another for buncos
        elif has_figures:
            table.sums.append(row)
        gap = 0 if filled else gap + 1
    if not table.lines:
        table.lines.append(table.top)


def _is_a_person(table: Table, row: int, has_data: bool) -> bool:
    """Say whether a row has a name. “June” is one if it has what the others have beside them."""
    canvas, text = table.canvas, table.canvas.text(row, table.names)
    if sort_of(text) == "name" or not could_be_a_name(text):
        header = table.top - 1
        return sort_of(text) == "name" or is_a_surname(canvas, row, table.names, header)
    beside = {canvas.sort(row, column) for column in table.columns if column != table.names}
    return not has_data or bool(beside & {*FIGURE_SORTS, "contact", "name", "section"})


def _is_an_unclear_heading(table: Table, row: int) -> bool:
    """Say whether a cell stands alone over more names, and is written unlike them."""
    canvas = table.canvas
    text, first, below = (canvas.text(r, table.names) for r in (row, table.top, row + 1))
    if len(canvas.filled(row, table.columns)) > 1 or not could_be_a_name(below):
        return False
    is_unlike = sort_of(text) == "name" and all(
        (text.isupper() and not name.isupper()) or (" " not in text and " " in name)
        for name in (first, below)
    )
    is_after_a_gap = not canvas.filled(row - 1, table.columns)
    return is_unclear_heading(text) or (is_unlike and is_after_a_gap)


def _ends_before(table: Table, row: int, gap: int, has_data: bool) -> bool:
    """Say whether a row starts something else. `gap` counts the empty rows just above it."""
    canvas, text = table.canvas, table.canvas.text(row, table.names)
    beside = range(table.names + 1, max(table.columns.stop, table.names + 3))
    if not table.lines:
        table.lines.append(table.top)
    if gap > _LONGEST_GAP or canvas.is_taken(row, table.names) or PRIZE_NAME.match(text):
        return True
    if title_of(text) in ("names", "last", "prizes", "hosts") and sort_of(text) != "section":
        return True
    if _continues_a_name(table, row) or is_a_surname(canvas, row, table.names, table.top - 1):
        return False
    if _heads_more_figures(table, row):
        return True
    if sort_of(text) == "name":
        is_bare = not canvas.filled(row, beside)
        is_after_a_break = bool(gap or table.sums[-1:] == [row - 1])
        if is_bare and is_after_a_break and has_data:
            is_alone = not could_be_a_name(canvas.text(row + 1, table.names))
            return is_alone or is_title_of_what_follows(canvas, row, table.names, beside)
        if not is_after_a_break:
            return False
    own = range(table.names + 1, table.columns.stop)
    if gap and sort_of(text) != "name" and runs_across(canvas, row, table.names + 1):
        return True
    if sort_of(text) in (*WHEN, "host") and len(canvas.filled(row, own)) < 2:
        return False
    return is_header(canvas, row, own or beside[:1]) and sort_of(text) != "summary"


def _heads_more_figures(table: Table, row: int) -> bool:
    """Say whether a row has a title or a date where the table has had figures, and no figures."""
    canvas, own = table.canvas, range(table.names + 1, table.columns.stop)
    headed = [c for c in own if canvas.sort(row, c) in ("title", "part", *WHEN)]
    if not headed or any_figures(canvas, row, own):
        return False
    is_a_subheading = len(canvas.filled(row, table.columns)) == 1
    sorts = ({sort_of(text) for text in table.sample(column)[:2]} for column in headed)
    return not is_a_subheading and any(found and found <= set(FIGURE_SORTS) for found in sorts)


def _continues_a_name(table: Table, row: int) -> bool:
    """Say whether a row has no name, and a label or a date where the first row has one too."""
    canvas = table.canvas
    filled = canvas.filled(row, range(table.names, table.columns.stop))
    if not filled or filled[0] == table.names:
        return False
    sort = canvas.sort(row, filled[0])
    return sort in ("title", *WHEN) and canvas.sort(table.top, filled[0]) in (sort, "name")
