"""A table that has been found, and whose columns are decided, becomes selections here."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.drawn.canvas import Table
from bunco_desk.exchange.sheets.drawn.cell_sorts import sort_of, title_of
from bunco_desk.exchange.sheets.drawn.grids import (
    Verdict,
)
from bunco_desk.exchange.sheets.drawn.selections import HEADING, Selection
from bunco_desk.exchange.sheets.drawn.table_columns import BY_ROW, Columns
from bunco_desk.exchange.sheets.drawn.table_headings import (
    Surroundings,
    column_headings,
)
from bunco_desk.exchange.sheets.people_cells import Section

NAMELESS = "have figures, and their name is missing or could not be read"
UNCLEAR_PEOPLE = "which could mean members, subs or former members"


def table_selections(table: Table, around: Surroundings) -> Iterator[Selection]:
    """Yield the guesses about one table, on its own canvas."""
    left, right = table.columns[0], table.columns[-1]
    first = min(table.headers[:1], default=table.top)
    near = (*table.headers, *range(table.top, table.bottom + 4))
    host_rows = [r for r in near if title_of(table.canvas.text(r, table.names)) == "hosts"]
    table.headers = [row for row in table.headers if row not in host_rows]
    headings = column_headings(table, around)
    guesser = Columns(table, headings, around)
    guesses = {column: guesser.meaning(column) for column in headings}
    yield from _column_selections(table, guesser, guesses)
    yield from _names(table)
    sums = set(table.sums)
    for row in sorted(set(range(first, table.bottom + 1)) - set(table.lines)):
        yield Selection(row, left, row, right, "nothing" if row in sums else HEADING)
    for column, heading in headings.items():
        if heading.when is not None and table.canvas.text(heading.when, column):
            yield Selection(heading.when, column, heading.when, column, "dates")
    for row in host_rows if any(h.when is not None for h in headings.values()) else ():
        for column in table.canvas.filled(row, range(table.names + 1, right + 1)):
            yield Selection(row, column, row, column, "hosts")
        table.canvas.take(range(row, row + 1), table.columns)
        yield Selection(row, table.names, row, table.names, HEADING)
    yield from _nameless_rows(table)
    yield from _under_unclear_headings(table)


def _column_selections(
    table: Table, guesser: Columns, guesses: dict[int, Verdict]
) -> Iterator[Selection]:
    for (meaning, why), group in groupby(guesses, key=guesses.__getitem__):
        for start, end in _stretches(list(group)):
            if meaning == BY_ROW:
                yield from guesser.by_row(start, end)
            elif meaning or why:
                yield Selection(table.lines[0], start, table.lines[-1], end, meaning, why)


def _ends(numbers: Sequence[int]) -> tuple[int, int]:
    return numbers[0], numbers[-1]


def _stretches(numbers: Sequence[int]) -> list[tuple[int, int]]:
    """Return the first and last of each run of consecutive numbers."""
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    return [_ends([number for _, number in run]) for _, run in runs]


def _names(table: Table) -> Iterator[Selection]:
    column = table.names
    if title_of(next(iter(table.headings(column)), "")) == "last":
        halves = (c for c in (column + 1, column - 1) if c in table.columns)
        column = next((c for c in halves if "names" in map(title_of, table.headings(c))), column)
    if column != table.names:
        yield Selection(table.top, table.names, table.lines[-1], table.names, "last")
    for section, rows in groupby(table.people, key=table.people.__getitem__):
        top, bottom = _ends(list(rows))
        yield Selection(top, column, bottom, column, people_meaning(section))


def people_meaning(section: Section) -> str:
    if section.is_former:
        return "former"
    return "names" if section.role == "member" else "subs"


def _under_unclear_headings(table: Table) -> Iterator[Selection]:
    for heading, rows in groupby(table.unclear, key=table.unclear.__getitem__):
        top, bottom = _ends(list(rows))
        why = f"stand under “{heading[:40]}”, {UNCLEAR_PEOPLE}"
        yield Selection(top, table.names, bottom, table.names, "", why)


def _nameless_rows(table: Table) -> Iterator[Selection]:
    """Ask about figures among the people's whose name is missing, or does not read like one."""
    left, right = table.columns[0], table.columns[-1]
    for row in table.sums:
        cells = [table.canvas.text(row, column) for column in table.columns]
        label = table.canvas.text(row, table.names)
        is_a_sum = any(sort_of(text) in ("summary", "title") for text in cells)
        if not is_a_sum and row < table.lines[-1] and (row + 1) in table.people:
            yield Selection(row, left, row, right, "", NAMELESS)
        elif label and not values.is_summary(label) and not title_of(label):
            yield Selection(row, left, row, right, "nothing", f"“{label[:40]}” is no player")
