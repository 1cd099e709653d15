"""The rows of headings over a table are joined here into one heading for each column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.drawn.canvas import Table
from bunco_desk.exchange.sheets.drawn.cell_sorts import UNIT, WHEN, sort_of, title_of
from bunco_desk.exchange.sheets.drawn.selections import RESULTS

_PERIOD = re.compile(
    r"(19|20)\d\d( ?[-/–] ?\d{2,4})?|((q|qtr|quarter) ?[1-4]|[1-4]\w\w (qtr|quarter|half)|"
    r"spring|summer|fall|autumn|winter)( '?\d{2,4})?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Surroundings:
    """These are what stands around a table, and what the secretary has said the file holds."""

    titles: Sequence[str]  # the nearest first, and then the tab's and the file's names
    has_date: bool  # a title or the tab dates the whole table
    kind: str = ""

    @property
    def is_of_dues(self) -> bool:
        return self.kind == "dues" or any(
            re.search(r"(?i)\b(dues|fees?|paid|payments?)\b", text) for text in self.titles
        )


@dataclass(frozen=True, slots=True)
class ColumnHeading:
    """This is what the rows of headings say of one column, with any that spans it from the left."""

    text: str = ""
    title: str = ""
    when: int | None = None  # the row of its date
    is_total: bool = False


def column_headings(table: Table, around: Surroundings) -> dict[int, ColumnHeading]:
    columns = [column for column in table.columns if column != table.names]
    headings = dict.fromkeys(columns, ColumnHeading())
    for row in table.headers:
        texts = {column: _heading_at(table, row, column) for column in columns}
        whens = [column for column, text in texts.items() if is_when(text, around)]
        has_total = any(title_of(text) == "total" for text in texts.values())
        is_nearest = row == table.headers[0]
        is_of_dates = bool(whens) and (
            len(whens) > 1 or has_total or (is_nearest and bool(table.cells(whens[0])))
        )
        if not (is_nearest or is_of_dates or _names_figures(list(texts.values()))):
            continue
        spanning = ""
        for column in columns:
            own = texts[column]
            was = headings[column]
            if own or is_nearest or column < table.names or not was.text:
                spanning = own
            # A date over “Week 1” dates the column better than that label does.
            is_undated = was.when is None or (
                sort_of(was.text) in ("label", "month") and sort_of(own) == "date"
            )
            headings[column] = ColumnHeading(
                was.text or own,
                was.title or title_of(spanning),
                row if is_of_dates and is_undated and is_when(spanning, around) else was.when,
                was.is_total or title_of(spanning) == "total",
            )
            if not own and re.search(r"(?i)\btotals?\b", was.text):
                headings[column] = replace(was, is_total=True)  # no date spans “Total W”
    return headings


def _heading_at(table: Table, row: int, column: int) -> str:
    """Return a heading's text. A unit, like “$” under “Prize”, stands for the title over it."""
    text = table.canvas.text(row, column)
    over = table.canvas.text(row - 1, column) if row - 1 in table.headers else ""
    return over if UNIT.fullmatch(text) and title_of(over) in RESULTS else text


def _names_figures(texts: Sequence[str]) -> bool:
    return any(title_of(text) in (*RESULTS, "dues", "total") for text in texts)


def is_when(text: str, around: Surroundings) -> bool:
    sort = sort_of(text)
    is_in_figures = sort == "number" and "." not in text and dates.has_date(text)
    is_a_period = bool(_PERIOD.fullmatch(text)) and around.is_of_dues
    return sort in WHEN or is_in_figures or is_a_period or (sort == "part" and not around.has_date)
