"""Each cell of results or prizes is placed here with its person and its date."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import listed
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.drawn.cell_sorts import PRIZE_NAME, sort_of, title_of
from bunco_desk.exchange.sheets.drawn.dating import Heading
from bunco_desk.exchange.sheets.drawn.marks import Cell
from bunco_desk.exchange.sheets.drawn.page import Page
from bunco_desk.exchange.sheets.drawn.placing import Owner, Undated
from bunco_desk.exchange.sheets.drawn.prize_amounts import FIGURE
from bunco_desk.exchange.sheets.drawn.records import TIES, USUAL_ORDER, figures_in
from bunco_desk.exchange.sheets.drawn.selections import HEADING, RESULTS, Selection

_SUB_FOR = re.compile(r"(?i)sub(?:bed|bing)?\b.*")
_LEAST_YEAR = 15  # of two digits; nobody rolls so many buncos in a night


@dataclass(frozen=True, slots=True)
class Placed:
    """This is a filled cell of results, with its person's cell and its heading."""

    page: Page
    cell: Cell
    owner: Owner | None
    when: Cell | Undated

    @property
    def meaning(self) -> str:
        return self.page.marked.meaning(self.cell)

    @property
    def heading(self) -> Heading:
        return self.page.heading(self.when)


def placed_results(page: Page) -> Iterator[Placed]:
    """Yield each cell that has a result, a prize or a total."""
    for cell in page.marked.filled(*RESULTS, "total"):
        text, owner = page.text(cell), page.placer.owner(cell)
        if page.marked.meaning(cell) == "prizes" and _has_its_own_winner(page, cell):
            owner = None
        if not (values.is_away(text) or _SUB_FOR.fullmatch(text)):
            yield Placed(page, cell, owner, page.placer.when(cell, owner))


def _has_its_own_winner(page: Page, cell: Cell) -> bool:
    """Say whether a prize's cell names its winner, whoever else's row it is in."""
    text = page.text(cell)
    if PRIZE_NAME.match(text):
        return bool(re.search(r": *[^\W\d]", text))
    return sort_of(text) != "number" and bool(label_of(page, cell))


def line_of(one: Placed) -> Selection:
    """Return the run of like cells that a cell is in, along its list of names."""
    marked, (row, column) = one.page.marked, one.cell
    is_across = bool(one.owner and one.owner.is_across)
    line = marked.meanings[row] if is_across else [cells[column] for cells in marked.meanings]
    first = last = column if is_across else row
    while first and line[first - 1] == one.meaning:
        first -= 1
    while line[last + 1 : last + 2] == [one.meaning]:
        last += 1
    return Selection(row, first, row, last) if is_across else Selection(first, column, last, column)


def record_in(one: Placed) -> dict[str, int | None]:
    """Read a cell like 14/10/2, in the order that a title gives or else in the usual one."""
    page, numbers = one.page, figures_in(one.page.text(one.cell))
    orders = [order for order in page.orders if len(order) == len(numbers)] or [
        order for order in page.orders if len(order) > len(numbers)
    ]
    if len(orders) > 1:
        raise Refusal("The sheet's titles give these figures in different orders. Make them alike.")
    order = orders[0] if orders else USUAL_ORDER
    if order[2:3] == ("buncos",) and len(numbers) == 3 and (numbers[2] or 0) >= _LEAST_YEAR:
        raise Refusal(f"“{page.text(one.cell)}” looks like a date, and has too many buncos.")
    if not orders and (len(numbers) > 2 or page.speaks_of_buncos):
        page.note(
            f"Cells with {len(numbers)} figures were read as {listed(order[: len(numbers)])}."
        )
    figures = dict(zip(order, numbers, strict=False))
    if figures.pop(TIES, None):
        page.note("Ties were left out.")
    return figures


def name_and_winner(text: str) -> tuple[str, str]:
    """Split a cell like “Most wins: Mae $20”. One like “Mae $20” has no prize's name."""
    *label, winner = re.split(r"(?:[:–]| - ) *(?=[^\W\d])", text)
    return " ".join(label), FIGURE.sub("", winner).strip(" ()-–,:")


def label_of(page: Page, cell: Cell) -> str:
    """Return the prize's name that stands before or over a winner's, like “Most wins ($20)”."""
    row, column = cell
    around = [(row, c) for c in range(column - 1, -1, -1)] + [
        (r, column) for r in range(row - 1, -1, -1)
    ]
    labels = (page.text(place) for place in around if page.marked.meaning(place) == HEADING)
    return next(filter(PRIZE_NAME.match, labels), "")


def account_for_nameless(page: Page, cell: Cell) -> None:
    """Pass over a heading or a sum. A figure between two people's must have a name."""
    if sort_of(page.text(cell)) != "number":
        return
    marked, (row, column) = page.marked, cell
    beside = (*marked.rows[row], *(cells[column] for cells in marked.rows[max(0, row - 12) : row]))
    if any(sort_of(text) == "summary" or title_of(text) == "total" for text in beside):
        return
    after = [(row + 1, column), (row, column + 1)]
    if (
        any(
            r < len(marked.rows)
            and c < marked.width
            and marked.meaning((r, c)) == marked.meaning(cell)
            and page.placer.owner((r, c))
            for r, c in after
        )
        or not marked.runs
    ):
        raise Refusal("This figure has no name beside it.")
    page.note("Figures with no name beside them were taken for totals, and left out.")
