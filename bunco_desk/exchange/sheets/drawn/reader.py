"""The drawn sheets of one import are read together, since each may explain another."""

from collections.abc import Sequence
from functools import partial

from bunco_desk.domain.basics.words import count, listed
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.drawn.cell_sorts import sort_of
from bunco_desk.exchange.sheets.drawn.checkbook import checkbook_headings, read_checkbooks
from bunco_desk.exchange.sheets.drawn.dating import Dater, years_in
from bunco_desk.exchange.sheets.drawn.dues import placed_dues, read_dues
from bunco_desk.exchange.sheets.drawn.facts import Facts
from bunco_desk.exchange.sheets.drawn.marks import Cell, Marked
from bunco_desk.exchange.sheets.drawn.nights import Nights
from bunco_desk.exchange.sheets.drawn.page import Page, ask
from bunco_desk.exchange.sheets.drawn.people import People
from bunco_desk.exchange.sheets.drawn.result_cells import placed_results
from bunco_desk.exchange.sheets.drawn.selections import HEADING, Selection, cell_name
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.exchange.sheets.plan import Plan

_MOST_LISTED = 6


def read_drawn(
    plans: Sequence[Plan], order: DateOrder | None, facts: Facts, reading: Reading
) -> None:
    """Add the people, nights, dues and checkbook on these sheets to the reading."""
    pages = [Page(plan, reading) for plan in plans]
    for page in pages:
        for warning in page.sheet.warnings:
            page.note(warning)
        _account_for_the_unread(page)
    people = People(pages, order, facts, reading)
    results = [one for page in pages for one in placed_results(page)]
    dues = {page: list(placed_dues(page)) for page in pages}
    headings = []
    for page in pages:
        used = set(map(page.heading, page.marked.filled("dates", "hosts")))
        used.update(checkbook_headings(page))
        used.update(map(page.heading, {p.when for p in (*results, *dues[page]) if p.page is page}))
        headings += sorted(used, key=lambda heading: heading.place)
    order = order or dates.settled_order(heading.text for heading in headings)
    file_years = years_in(plans[0].sheet.path.stem)
    dater = Dater(headings, order, facts, partial(ask, reading), file_years)
    dater.note_nights(one.heading for one in results)
    dater.note_nights(page.heading(cell) for page in pages for cell in _titles_of(page))
    Nights(people, dater, reading.contents).read(pages, results)
    for page in pages:
        read_dues(page, dues[page], people, dater, facts)
    read_checkbooks(pages, dater, facts)
    people.note_short_names()
    if any(len(one.heading.years) > 1 for one in results):
        reading.notes.append(
            "These seasons run over New Year. Set the club's own under Club > Seasons."
        )
    reading.are_months = dater.has_only_firsts


def _titles_of(page: Page) -> list[Cell]:
    """Return a sheet's dates, if they are so few that they can only be its one night's."""
    cells = page.marked.filled("dates")
    return cells if len(cells) == 2 and not page.marked.marked("dues", "balance") else []


def _account_for_the_unread(page: Page) -> None:
    """Ask about each block that could change the result, and give the cause for any other."""
    marked, asked = page.marked, set[Cell]()
    for selection in page.plan.guessed:
        cells = [cell for cell in marked.cells_of(selection) if marked.text(cell)]
        if not (selection.why and any(marked.meaning(cell) == selection.meaning for cell in cells)):
            continue
        if not selection.meaning:
            page.ask_about(selection, selection.why)
            asked.update(cells)
        elif selection.meaning != "nothing":
            page.note(selection.why)
        elif not any(_covers(pointed, selection) for pointed in page.plan.pointed):
            page.note(f"{_column_words(marked, selection)} not read: {selection.why}.")
    unread = [cell for cell in marked.filled("") if cell not in asked]
    has_read_nothing = not any(
        meaning not in ("", HEADING) for row in marked.meanings for meaning in row
    )
    loose = []
    for block in _blocks(unread):
        sorts = [sort_of(marked.text(cell)) for cell in block]
        names = sum(
            " " in marked.text(c) and marked.text(c).istitle()
            for c in block
            if sort_of(marked.text(c)) == "name"
        )
        is_a_list = (
            names >= 2 or (names and "contact" in sorts) or (names and sorts.count("number") > 1)
        )
        if is_a_list or (sorts.count("number") + sorts.count("mark") >= 6 and not has_read_nothing):
            page.ask_about(_around(block), "have names or figures that nothing explains")
        else:
            loose += block
    if has_read_nothing:
        page.note(
            "The sheet was not read. It has no list of names and no checkbook that could be found."
        )
    elif loose:
        places = listed((cell_name(*cell) for cell in sorted(loose)), most=_MOST_LISTED)
        page.note(
            f"{count(len(loose), 'cell was', 'cells were')} in no table, and not read: {places}."
        )


def _covers(outer: Selection, inner: Selection) -> bool:
    return (
        outer.top <= inner.bottom
        and inner.top <= outer.bottom
        and outer.left <= inner.left <= outer.right
    )


def _column_words(marked: Marked, cells: Selection) -> str:
    """Name some columns or rows by their titles, or else by their cells."""
    above = [(cells.top - 1, column) for column in range(cells.left, cells.right + 1)]
    before = [(row, cells.left - 1) for row in range(cells.top, cells.bottom + 1)]
    for places in (above, before):
        if all(
            min(place) >= 0 and marked.meaning(place) == HEADING and marked.text(place)
            for place in places
        ):
            titles = listed((f"“{marked.text(place)[:40]}”" for place in places), most=_MOST_LISTED)
            return f"{titles}, in {cells.address}, {'was' if len(places) == 1 else 'were'}"
    return f"The cells {cells.address} were"


def _blocks(cells: Sequence[Cell]) -> list[list[Cell]]:
    """Group the cells that touch one another."""
    left, blocks = set(cells), []
    for start in cells:
        if start in left:
            left.remove(start)
            block = [start]
            for row, column in block:
                near = {
                    (row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1)
                }
                block += near & left
                left -= near
            blocks.append(block)
    return blocks


def _around(cells: Sequence[Cell]) -> Selection:
    rows, columns = zip(*cells, strict=True)
    return Selection(min(rows), min(columns), max(rows), max(columns))
