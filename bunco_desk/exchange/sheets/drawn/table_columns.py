"""Each column of a table that has been found is given its meaning, or else the cause for none."""

import re
from collections.abc import Iterator

from bunco_desk.domain.model.night import FIGURES
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.drawn.canvas import Table
from bunco_desk.exchange.sheets.drawn.cell_sorts import NO_TICK, PRIZE_NAME, WHEN, sort_of, title_of
from bunco_desk.exchange.sheets.drawn.grids import (
    DUES_WORDS,
    MONEY_WORDS,
    Verdict,
    what_the_grid_counts,
)
from bunco_desk.exchange.sheets.drawn.selections import DETAILS, HEADING, RESULTS, Selection
from bunco_desk.exchange.sheets.drawn.table_headings import (
    ColumnHeading,
    Surroundings,
    is_when,
)
from bunco_desk.exchange.sheets.people_cells import Section, section_of

_SEASON = re.compile(
    r"\b(totals?|standings|summary|leaderboard|ytd|to date|as of|overall|all[ -]time)\b", re.I
)
UNEXPLAINED = "have figures that nothing explains"
_AMOUNTS = "have amounts, which could be prizes, dues or something else"
BY_ROW = "by row"  # each row's label says what its figures are
_WORKED_OUT = "worked out from the rest"
_NO_MONEY_TWICE = "past nights move no money"


class Columns:
    """This decides what each column is, from its headings, its cells and the rest of its table."""

    def __init__(
        self, table: Table, headings: dict[int, ColumnHeading], around: Surroundings
    ) -> None:
        self._table, self._headings, self._around = table, headings, around
        self._cells = {column: table.cells(column) for column in headings}
        self._is_grid = any(heading.when is not None for heading in headings.values())
        self._titles = {heading.title for heading in headings.values()}
        self._labels = next((c for c in headings if self._labels_the_rows(c)), None)
        self._is_dated_by_row = any(self._is_of_dates(column) for column in headings)
        self._has_contacts = any(self._mostly(column, "contact") for column in headings)
        self._grid = (
            what_the_grid_counts(table, headings, around, self._has_contacts)
            if self._is_grid
            else Verdict()
        )
        self._only_dues = self._column_of_a_dues_list()

    def _column_of_a_dues_list(self) -> int | None:
        """Find the one column that says who has paid, in a list that has each person once.

        With dates and nobody unpaid it is a list of payments, which does not show who owes.
        """
        table, around = self._table, self._around
        is_of_dues = around.kind == "dues" or any("dues" in t.casefold() for t in around.titles)
        paying = [c for c, h in self._headings.items() if h.title in ("paid", "dues", "amount")]
        names = table.cells(table.names)
        if self._is_grid or self._titles & {*RESULTS} or len(set(names)) < len(names):
            return None
        if not (is_of_dues and paying):
            return None

        def payers(column: int) -> int:
            return sum(not NO_TICK.fullmatch(text) for text in self._cells[column])

        best = max(paying, key=lambda column: (payers(column), self._mostly(column, "number")))
        is_a_log = self._is_dated_by_row and payers(best) == len(names)
        are_rivals = sum(self._mostly(column, "number") for column in paying) > 1
        return None if is_a_log or are_rivals else best

    def _mostly(self, column: int, *sorts: str) -> bool:
        cells = self._cells[column]
        return 2 * sum(sort_of(text) in sorts for text in cells) > len(cells)

    def _labels_the_rows(self, column: int) -> bool:
        cells = self._cells[column]
        is_prize = any(map(PRIZE_NAME.match, cells))
        are_labels = len(cells) > 1 and all(title_of(text) in RESULTS for text in cells)
        return are_labels and not is_prize and self._headings[column].when is None

    def _is_of_dates(self, column: int) -> bool:
        heading = self._headings[column]
        is_untitled = not heading.text and self._mostly(column, *WHEN)
        return heading.when is None and (heading.title == "dates" or is_untitled)

    def by_row(self, left: int, right: int) -> Iterator[Selection]:
        """Give each row of these columns the meaning that its label has."""
        for row in self._table.lines:
            title = title_of(self._table.canvas.text(row, self._labels or 0))
            if self._headings[left].is_total:
                title = "total" if title == "wins" else "nothing"
            yield Selection(row, left, row, right, title)

    def meaning(self, column: int) -> Verdict:
        """Decide by a column's title, then by any date over it, and last by its cells."""
        heading = self._headings[column]
        title = heading.title
        if column == self._labels:
            return Verdict(HEADING)
        if self._only_dues is not None and title in ("paid", "dues", "amount", "dates"):
            return Verdict("dues" if column == self._only_dues else "nothing")
        if self._is_of_dates(column):
            return Verdict("dates")
        if title == "status" and self._mostly(column, "name") and self._names_people(column):
            return Verdict(why="name subs, and do not say whose figures are theirs")
        if title in (*DETAILS, "hosts", "sub_for", "owes"):
            return Verdict(title)
        if title == "names" and "last" in map(title_of, self._table.headings(self._table.names)):
            return Verdict()  # these are the first names, which are marked already
        if title == "wins" and (other := self._other_than_wins(column)):
            return other
        if self._labels is not None and (heading.when is not None or heading.is_total):
            return Verdict(BY_ROW)
        if heading.when is not None:
            return self._dated(heading)
        if heading.is_total or (self._is_grid and title in (*RESULTS, "paid")):
            return self._total(heading)
        return self._undated(column)

    def _other_than_wins(self, column: int) -> Verdict | None:
        """Tell “Won” in dollars, and a running “Total wins”, from the night's own wins."""
        if any(map(MONEY_WORDS.match, self._cells[column])):
            return Verdict("prizes")
        nightly = [
            c for c, h in self._headings.items() if h.title == "wins" and not _SEASON.search(h.text)
        ]
        is_running = nightly and column not in nightly and not self._is_grid
        return Verdict("nothing", _WORKED_OUT) if is_running else None

    def _names_people(self, column: int) -> bool:
        is_sub = section_of(self._headings[column].text) == Section("sub")
        return is_sub and not any(map(values.read_role, self._cells[column]))

    def _dated(self, heading: ColumnHeading) -> Verdict:
        """Decide a column that has a date over it."""
        if heading.title in (*RESULTS, "dues"):
            return Verdict(heading.title)
        has_results = bool(self._titles & set(RESULTS))
        if heading.title == "paid":
            return Verdict("nothing", _NO_MONEY_TWICE) if has_results else Verdict("dues")
        if heading.title == "amount":
            return (
                Verdict("dues")
                if self._around.is_of_dues and not has_results
                else Verdict(why=_AMOUNTS)
            )
        if heading.title:
            return Verdict("nothing")
        if heading.text and not is_when(heading.text, self._around):
            return self._unknown_figures(heading.text)
        return self._grid

    def _total(self, heading: ColumnHeading) -> Verdict:
        """Decide a column of totals. Only total wins are kept, to be compared."""
        counted = heading.title
        if counted == "total":
            counted = (
                next(iter(self._titles & {"wins"}), self._grid.meaning) if self._is_grid else ""
            )
        if counted == "wins":
            return Verdict("total")
        if self._is_grid or self._titles & set(FIGURES):
            return Verdict("nothing")
        return self._unknown_figures(heading.text)

    def _undated(self, column: int) -> Verdict:
        """Decide a column that has no date over it, by its title."""
        heading = self._headings[column]
        title = heading.title
        is_season = not (self._around.has_date or self._is_dated_by_row) and any(
            map(_SEASON.search, self._around.titles[:-1])
        )
        if title in RESULTS and is_season:
            return Verdict("total") if title == "wins" else Verdict("nothing")
        if title in RESULTS:
            return Verdict(title)
        if title in ("paid", "dues", "amount") and self._around.kind == "dues":
            return Verdict("dues")
        if title in ("paid", "dues", "amount") and self._titles & set(RESULTS):
            is_prize = title == "amount" and "prizes" in self._titles
            return Verdict("prizes") if is_prize else Verdict("nothing", _NO_MONEY_TWICE)
        if title in ("paid", "dues", "amount") and any(map(DUES_WORDS.search, self._around.titles)):
            return Verdict(why="look like dues, and have no row of months or dates")
        if title == "aside" and not self._mostly(column, "contact"):
            return Verdict("nothing", "not known" if self._cells[column] else "")
        if title == "statistic":
            return Verdict("nothing", _WORKED_OUT if self._mostly(column, "number") else "")
        return self._unknown(column)

    def _unknown(self, column: int) -> Verdict:
        """Decide a column whose title says nothing, by its cells."""
        cells, text = self._cells[column], self._headings[column].text
        if not cells:
            return Verdict()
        if self._mostly(column, "contact"):
            return Verdict("email" if "@" in cells[0] else "phone")
        if self._around.is_of_dues and self._mostly(column, "mark") and not self._has_contacts:
            return Verdict(why="look like dues, and have no month or date over them")
        if self._mostly(column, "section"):
            return Verdict("status")
        if self._mostly(column, "number"):
            is_numbering = cells == [str(n) for n in range(1, len(cells) + 1)]
            if is_numbering and column < self._table.names:
                return Verdict("nothing")
            return self._unknown_figures(text)
        is_beside_the_names = not text and abs(column - self._table.names) == 1
        if (
            is_beside_the_names
            and self._mostly(column, "name")
            and 2 * len(set(cells)) > len(cells)
        ):
            return Verdict(why="could be last names, or more people")
        return Verdict("nothing", "not known")

    def _unknown_figures(self, text: str) -> Verdict:
        """Ask about figures that could change the result. Others are only pointed out."""
        is_a_roster = self._has_contacts and not self._titles & set(RESULTS)
        if is_a_roster or ("wins" in self._titles and not self._is_grid):
            return Verdict("nothing", "not known")
        if self._is_grid and self._titles & set(RESULTS) >= {"wins"}:
            return Verdict("nothing", "not known")
        return Verdict(why=UNEXPLAINED)
