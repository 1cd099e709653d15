"""Each column of a table that has been found is given its meaning, or else the cause for none."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from bunco_desk.domain.model.night import FIGURES
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.drawn.cell_sorts import (
    PRIZE_NAME,
    RECORD,
    WHEN,
    is_a_year,
    sort_of,
    title_of,
)
from bunco_desk.exchange.sheets.drawn.selections import DETAILS, HEADING, RESULTS, Selection
from bunco_desk.exchange.sheets.drawn.tables import Table
from bunco_desk.exchange.sheets.headers import figure_named
from bunco_desk.exchange.sheets.people_cells import Section, section_of

_DUES = re.compile(r"\b(dues|fees?|paid|payments?|owe[sd]?|collected|pay[ -]?ins?)\b", re.I)
_PRIZES = re.compile(r"\b(prizes?|winnings|payouts?)\b", re.IGNORECASE)
_MONEY = re.compile(r"[$£€]|\b(money|cash|kitty|pot|treasur\w+|donations?|fund)\b", re.IGNORECASE)
_ATTENDANCE = re.compile(r"\b(attend\w*|rsvps?|present|who came|sign[ -]?(in|up)|snacks?)\b", re.I)
_SEASON = re.compile(
    r"\b(totals?|standings|summary|leaderboard|ytd|to date|as of|overall|all[ -]time)\b", re.I
)
_MOST_WINS = 48  # in a night
NAMELESS = "have figures, and their name is missing or could not be read"
UNEXPLAINED = "have figures that nothing explains"
UNEXPLAINED_GRID = "are a grid that nothing explains: it could be dues, wins or something else"
_WORKED_OUT = "worked out from the rest"
_NO_MONEY_TWICE = "past nights move no money"


@dataclass(frozen=True, slots=True)
class Surroundings:
    """These are what stands around a table, and what the secretary has said the file holds."""

    titles: Sequence[str]  # the nearest first, and then the tab's and the file's names
    has_date: bool  # a title or the tab dates the whole table
    kind: str = ""


@dataclass(frozen=True, slots=True)
class _Heading:
    """This is what the rows of headings say of one column, with any that spans it from the left."""

    text: str = ""
    title: str = ""
    when: int | None = None  # the row of its date
    is_total: bool = False


def table_selections(table: Table, around: Surroundings) -> Iterator[Selection]:
    """Yield the guesses about one table, on its own canvas."""
    left, right = table.columns[0], table.columns[-1]
    first = min(table.headers[:1], default=table.top)
    near = (*table.headers, *range(table.top, table.bottom + 4))
    host_rows = [r for r in near if title_of(table.canvas.text(r, table.names)) == "hosts"]
    table.headers = [row for row in table.headers if row not in host_rows]
    headings = _headings(table, around)
    guesser = _Columns(table, headings, around)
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


def _column_selections(
    table: Table, guesser: "_Columns", guesses: dict[int, tuple[str, str]]
) -> Iterator[Selection]:
    for (meaning, why), group in groupby(guesses, key=guesses.__getitem__):
        for start, end in _stretches(list(group)):
            if meaning == "by row":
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


def _nameless_rows(table: Table) -> Iterator[Selection]:
    """Ask about figures among the people's whose name is missing, or does not read like one."""
    for row in table.sums:
        cells = [table.canvas.text(row, column) for column in table.columns]
        is_a_sum = any(sort_of(text) in ("summary", "title") for text in cells)
        if not is_a_sum and row < table.lines[-1] and (row + 1) in table.people:
            yield Selection(row, table.columns[0], row, table.columns[-1], "", NAMELESS)


def _headings(table: Table, around: Surroundings) -> dict[int, _Heading]:
    columns = [column for column in table.columns if column != table.names]
    headings = dict.fromkeys(columns, _Heading())
    for row in table.headers:
        texts = {column: table.canvas.text(row, column) for column in columns}
        whens = [column for column, text in texts.items() if _is_when(text, around)]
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
            headings[column] = _Heading(
                was.text or own,
                was.title or title_of(spanning),
                row
                if is_of_dates and was.when is None and _is_when(spanning, around)
                else was.when,
                was.is_total or title_of(spanning) == "total",
            )
            if not own and re.search(r"(?i)\btotals?\b", was.text):
                headings[column] = replace(was, is_total=True)  # no date spans “Total W”
    return headings


def _names_figures(texts: Sequence[str]) -> bool:
    return any(title_of(text) in (*RESULTS, "dues", "total") for text in texts)


def _is_when(text: str, around: Surroundings) -> bool:
    sort = sort_of(text)
    is_in_figures = sort == "number" and "." not in text and dates.has_date(text)
    is_of_dues = around.kind == "dues" or any(map(_DUES.search, around.titles))
    return (
        sort in WHEN
        or is_in_figures
        or (is_of_dues and is_a_year(text))
        or (sort == "part" and not around.has_date)
    )


class _Columns:
    """This decides what each column is, from its headings, its cells and the rest of its table."""

    def __init__(self, table: Table, headings: dict[int, _Heading], around: Surroundings) -> None:
        self._table, self._headings, self._around = table, headings, around
        self._cells = {column: table.cells(column) for column in headings}
        self._is_grid = any(heading.when is not None for heading in headings.values())
        self._titles = {heading.title for heading in headings.values()}
        self._labels = next((c for c in headings if self._labels_the_rows(c)), None)
        self._is_dated_by_row = any(self._is_of_dates(column) for column in headings)
        self._has_contacts = any(self._mostly(column, "contact") for column in headings)
        self._grid = self._what_the_grid_counts() if self._is_grid else ("", "")

    def _mostly(self, column: int, *sorts: str) -> bool:
        cells = self._cells[column]
        return 2 * sum(sort_of(text) in sorts for text in cells) > len(cells)

    def _labels_the_rows(self, column: int) -> bool:
        cells = self._cells[column]
        is_prize = any(map(PRIZE_NAME.match, cells))
        return len(cells) > 1 and not is_prize and all(title_of(text) in RESULTS for text in cells)

    def _is_of_dates(self, column: int) -> bool:
        heading = self._headings[column]
        is_untitled = not heading.text and heading.when is None
        return heading.title == "dates" or (is_untitled and self._mostly(column, *WHEN))

    def by_row(self, left: int, right: int) -> Iterator[Selection]:
        """Give each row of these columns the meaning that its label has."""
        for row in self._table.lines:
            title = title_of(self._table.canvas.text(row, self._labels or 0))
            if self._headings[left].is_total:
                title = "total" if title == "wins" else "nothing"
            yield Selection(row, left, row, right, title)

    def meaning(self, column: int) -> tuple[str, str]:
        """Return a column's meaning and its cause. A cause with no meaning is a question."""
        heading = self._headings[column]
        title = heading.title
        if column == self._labels:
            return HEADING, ""
        if self._is_of_dates(column):
            return "dates", ""
        if title == "status" and self._mostly(column, "name") and self._names_people(column):
            return "", "name subs, and do not say whose figures are theirs"
        if title in (*DETAILS, "hosts", "sub_for", "owes"):
            return title, ""
        if title == "names" and "last" in map(title_of, self._table.headings(self._table.names)):
            return "", ""  # these are the first names, which are marked already
        if self._labels is not None and (heading.when is not None or heading.is_total):
            return "by row", ""
        if heading.when is not None:
            return self._dated(heading)
        if heading.is_total or (self._is_grid and title in (*RESULTS, "paid")):
            return self._total(heading)
        return self._undated(column)

    def _names_people(self, column: int) -> bool:
        is_sub = section_of(self._headings[column].text) == Section("sub")
        return is_sub and not any(map(values.read_role, self._cells[column]))

    def _dated(self, heading: _Heading) -> tuple[str, str]:
        if heading.title in (*RESULTS, "dues"):
            return heading.title, ""
        if heading.title == "paid":
            has_results = bool(self._titles & set(RESULTS))
            return ("nothing", _NO_MONEY_TWICE) if has_results else ("dues", "")
        if heading.title:
            return "nothing", ""
        if heading.text and not _is_when(heading.text, self._around):
            return self._unknown_figures(heading.text)
        return self._grid

    def _total(self, heading: _Heading) -> tuple[str, str]:
        counted = heading.title
        if counted == "total":
            counted = next(iter(self._titles & {"wins"}), self._grid[0]) if self._is_grid else ""
        if counted == "wins":
            return "total", ""
        if self._is_grid or self._titles & set(FIGURES):
            return "nothing", ""
        return self._unknown_figures(heading.text)

    def _undated(self, column: int) -> tuple[str, str]:
        heading = self._headings[column]
        title = heading.title
        is_season = not (self._around.has_date or self._is_dated_by_row) and any(
            map(_SEASON.search, self._around.titles[:-1])
        )
        if title in RESULTS and is_season:
            return ("total", "") if title == "wins" else ("nothing", "")
        if title in RESULTS:
            return title, ""
        if title in ("paid", "dues", "amount") and self._around.kind == "dues":
            return "dues", ""
        if title in ("paid", "dues", "amount") and self._titles & set(RESULTS):
            is_prize = title == "amount" and "prizes" in self._titles
            return ("prizes", "") if is_prize else ("nothing", _NO_MONEY_TWICE)
        if title in ("paid", "dues", "amount") and any(map(_DUES.search, self._around.titles)):
            return "", "look like dues, and have no row of months or dates"
        if title == "statistic":
            return "nothing", _WORKED_OUT if self._mostly(column, "number") else ""
        return self._unknown(column)

    def _unknown(self, column: int) -> tuple[str, str]:
        cells, text = self._cells[column], self._headings[column].text
        if not cells:
            return "", ""
        if self._mostly(column, "contact"):
            return "email" if "@" in cells[0] else "phone", ""
        if self._mostly(column, "section"):
            return "status", ""
        if self._mostly(column, "number"):
            is_numbering = cells == [str(n) for n in range(1, len(cells) + 1)]
            if is_numbering and column < self._table.names:
                return "nothing", ""
            return self._unknown_figures(text)
        is_beside_the_names = not text and abs(column - self._table.names) == 1
        if (
            is_beside_the_names
            and self._mostly(column, "name")
            and 2 * len(set(cells)) > len(cells)
        ):
            return "", "could be last names, or more people"
        return "nothing", "not known"

    def _unknown_figures(self, text: str) -> tuple[str, str]:
        """Ask about figures that could change the result. Others are only pointed out."""
        is_a_roster = self._has_contacts and not self._titles & set(RESULTS)
        if is_a_roster or ("wins" in self._titles and not self._is_grid):
            return "nothing", "not known"
        if self._is_grid and self._titles & set(RESULTS) >= {"wins"}:
            return "nothing", "not known"
        return "", UNEXPLAINED

    def _what_the_grid_counts(self) -> tuple[str, str]:
        """Decide what the dated columns that have no title of their own hold."""
        table, around = self._table, self._around
        columns = [c for c, h in self._headings.items() if h.when is not None and not h.title]
        cells = [text for column in columns for text in self._cells[column]]
        if around.kind == "dues":
            return "dues", ""
        if any(map(RECORD.fullmatch, cells)) and all(
            RECORD.fullmatch(text) or values.is_away(text) for text in cells
        ):
            return "record", ""
        sums = [table.canvas.text(row, table.names) for row in table.sums]
        corner = table.headings(table.names)[:1]
        for title in (*corner, *around.titles):
            if said := _said_by(title):
                return said
        beside = [heading.text for heading in self._headings.values() if heading.when is None]
        if any(map(_DUES.search, (*sums, *beside))):
            return "dues", ""
        numbers = [text for text in cells if sort_of(text) == "number"]
        if self._has_contacts and not cells:
            return "nothing", ""
        if around.kind != "results" and (
            any(map(_MONEY.search, (*around.titles, *beside, *cells)))
            or not _could_be_wins(numbers, len(cells))
        ):
            return "", UNEXPLAINED_GRID
        return "wins", "Nothing says what the grid counts, so it was read as wins."


def _said_by(title: str) -> tuple[str, str] | None:
    """Return what a title says that the grid under it counts."""
    figure = figure_named([title])
    if re.search(r"(?i)\b(dues|fees?)\b", title) and not figure:
        return "dues", ""
    if _PRIZES.search(title) and not figure:
        return "prizes", ""
    if figure:
        return figure, ""
    if _DUES.search(title):
        return "dues", ""
    return ("nothing", "neither results nor dues") if _ATTENDANCE.search(title) else None


def _could_be_wins(numbers: Sequence[str], cells: int) -> bool:
    if 2 * len(numbers) < cells or not all(text.isdigit() for text in numbers):
        return False
    counts = [int(text) for text in numbers]
    is_like_money = len(counts) > 3 and all(count % 5 == 0 for count in counts)
    is_like_ticks = len(counts) > 3 and len(set(counts) - {0}) == 1
    return max(counts, default=0) <= _MOST_WINS and not (is_like_money or is_like_ticks)
