"""The first selections on a drawn sheet are guessed here, just as the secretary could make them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.drawn.canvas import Table
from bunco_desk.exchange.sheets.drawn.cell_sorts import (
    PRIZE_NAME,
    WHEN,
    could_be_a_name,
    sort_of,
    title_of,
)
from bunco_desk.exchange.sheets.drawn.marks import Cell, Marked
from bunco_desk.exchange.sheets.drawn.month_letters import with_months_spelled
from bunco_desk.exchange.sheets.drawn.registers import find_registers
from bunco_desk.exchange.sheets.drawn.selections import HEADING, Selection
from bunco_desk.exchange.sheets.drawn.table_headings import Surroundings
from bunco_desk.exchange.sheets.drawn.table_marks import people_meaning, table_selections
from bunco_desk.exchange.sheets.drawn.tables import find_tables
from bunco_desk.exchange.sheets.loading import RawSheet
from bunco_desk.exchange.sheets.people_cells import Section, names_after_a_heading, section_of

_TITLE_ROWS = 6  # above a table's first name
_PRIZE_IN_A_CELL = re.compile(r"[^\W\d].*[$£€] ?\d|[$£€] ?\d.*[^\W\d]")


@dataclass(frozen=True, slots=True)
class Guess:
    """A guess has the selections, and how many separate tables of people they came from."""

    selections: tuple[Selection, ...]
    tables: int


def guess(sheet: RawSheet, kind: str = "") -> Guess:
    """Guess what each cell is. `kind` is what the secretary has said that the file holds."""
    sheet = with_months_spelled(sheet)
    taken: set[Cell] = set()
    selections = list(find_registers(sheet.rows, taken, is_sure=kind == "checkbook"))
    tables = 0
    for table in () if kind == "checkbook" else find_tables(sheet.rows, taken):
        tables += 1
        found = table_selections(table, _surroundings(sheet, table, taken, kind))
        selections += (s.turned() if table.canvas.is_turned else s for s in found)
    if (section := section_of(sheet.name)) and tables == 1:
        meaning = people_meaning(section)
        selections = [
            replace(s, meaning=meaning) if s.meaning == "names" else s for s in selections
        ]
    selections += _beside_the_tables(sheet, Marked(sheet.rows, selections), taken, tables)
    return Guess(tuple(selections), tables)


def _surroundings(sheet: RawSheet, table: Table, taken: set[Cell], kind: str) -> Surroundings:
    """Gather the titles over a table, and then those at the top of its sheet."""
    if table.canvas.is_turned:
        top, columns = table.names, range(min(table.headers, default=0), table.bottom + 1)
    else:
        top, columns = min(table.headers[:1], default=table.top), table.columns
    near = [(r, c) for r in range(top - 1, max(-1, top - _TITLE_ROWS), -1) for c in columns]
    if not table.canvas.is_turned:
        near = [(r, table.names) for r in range(top, table.top)] + near
    at_the_top = [(r, c) for r in range(min(top, 2)) for c in range(columns.stop)]
    texts = (sheet.rows[r][c] for r, c in dict.fromkeys(near + at_the_top) if (r, c) not in taken)
    titles = [text for text in texts if text and sort_of(text) != "number"]
    has_date = any(sort_of(text) in WHEN for text in (*titles, sheet.name))
    return Surroundings([*titles, sheet.name, sheet.path.stem], has_date, kind)


def _beside_the_tables(
    sheet: RawSheet, marked: Marked, taken: set[Cell], tables: int
) -> Iterator[Selection]:
    """Mark the dates, hosts, prizes and titles that stand outside any table's columns."""
    loose = marked.filled("", HEADING)
    whens = [cell for cell in loose if sort_of(marked.text(cell)) in WHEN]
    is_dated_by_its_tab = tables == 1 and len(whens) == 1 and dates.has_date(sheet.name)
    claimed: dict[Cell, str] = {}
    for cell in loose:
        text = marked.text(cell)
        sort = sort_of(text)
        is_in_a_column = cell in taken and not marked.meaning(cell)
        if cell in claimed or is_in_a_column:
            continue
        if names_after_a_heading(text):
            claimed[cell] = people_meaning(section_of(text.partition(":")[0]) or Section())
        elif sort in WHEN:
            is_under_its_date = cell[0] and marked.meanings[cell[0] - 1][cell[1]] == "dates"
            is_only_a_label = is_dated_by_its_tab or (is_under_its_date and sort != "date")
            claimed[cell] = HEADING if is_only_a_label else "dates"
        elif sort == "host":
            claimed[cell] = "hosts"
        elif title_of(text) == "hosts":
            claimed |= dict.fromkeys(_names_after(marked, cell), "hosts") | {cell: HEADING}
        elif PRIZE_NAME.match(text):
            claimed |= _prize_at(marked, cell)
        elif sort not in ("number", "name", "mark", "contact") or _is_a_title(marked, cell):
            claimed[cell] = HEADING
    yield from (Selection(r, c, r, c, meaning) for (r, c), meaning in claimed.items())


def _is_a_title(marked: Marked, cell: Cell) -> bool:
    """Say whether a name or a year stands at the top of the sheet, or alone among headings."""
    row, column = cell
    text = marked.text(cell)
    if sort_of(text) == "number":
        return dates.year_in([text]) is not None and text.isdigit()
    is_first = not any(map(any, marked.rows[:row]))
    return sort_of(text) == "name" and (is_first or marked.meanings[row][column] == HEADING)


def _names_after(marked: Marked, cell: Cell) -> Sequence[Cell]:
    """Return the names to the right of a label, or else those under it."""
    row, column = cell
    across = [(row, c) for c in range(column + 1, marked.width)]
    down = [(r, column) for r in range(row + 1, len(marked.rows))]
    for cells in (across, down):
        names: list[Cell] = []
        for place in cells:
            text = marked.text(place)
            is_free = marked.meaning(place) in ("", HEADING)
            if is_free and _is_a_winner_or_host(text):
                names.append(place)
            elif text or not is_free or (cells is down and not any(marked.rows[place[0]])):
                break
        if names:
            return names
    return ()


def _is_a_winner_or_host(text: str) -> bool:
    is_with_amount = _PRIZE_IN_A_CELL.match(text) and not PRIZE_NAME.match(text)
    return could_be_a_name(text) or bool(is_with_amount)


def _prize_at(marked: Marked, cell: Cell) -> dict[Cell, str]:
    """Mark “Most wins: Mae $20”, in one cell or in several, or a column of winners."""
    if re.search(r"[:–-] *[^\W\d]", marked.text(cell)):
        return {cell: "prizes"}
    row, column = cell
    beside = [(row, c) for c in range(column + 1, min(column + 3, marked.width))]
    texts = {place: marked.text(place) for place in beside}
    by_sort = {"name" if could_be_a_name(t) else sort_of(t): place for place, t in texts.items()}
    if {"name", "number"} <= by_sort.keys():
        return {cell: HEADING, by_sort["name"]: "names", by_sort["number"]: "prizes"}
    return dict.fromkeys(_names_after(marked, cell), "prizes") | {cell: HEADING}
