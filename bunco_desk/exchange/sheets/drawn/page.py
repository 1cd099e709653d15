"""A page is one drawn sheet while it is being read: its marks, and what is said about its cells."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.dates import DayMonthDoubt
from bunco_desk.exchange.sheets.drawn.cell_sorts import sort_of
from bunco_desk.exchange.sheets.drawn.dating import Heading, Years, years_in
from bunco_desk.exchange.sheets.drawn.facts import Gap
from bunco_desk.exchange.sheets.drawn.marks import Cell, Marked
from bunco_desk.exchange.sheets.drawn.month_letters import is_month_letter, months_of
from bunco_desk.exchange.sheets.drawn.placing import Placer, Undated
from bunco_desk.exchange.sheets.drawn.records import order_in
from bunco_desk.exchange.sheets.drawn.selections import HEADING, Selection, cell_name
from bunco_desk.exchange.sheets.findings import Flaw, Reading
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.reader import MOST_PROBLEMS, TooManyProblems
from bunco_desk.services.imports.contents import IN_DOUBT, LEFT_OUT, TAKEN, RowOutcome

ONLY_HEADINGS = "It has only headings, totals or notes."
_MOST_GAPS = 400


class Page:
    """Every row of a page has an outcome, and is left out until something is taken from it."""

    def __init__(self, plan: Plan, reading: Reading) -> None:
        self.plan, self.sheet, self.reading = plan, plan.sheet, reading
        self.marked = Marked(plan.sheet.rows, (*plan.guessed, *plan.pointed))
        self.placer = Placer(self.marked)
        self.lines = {
            row: RowOutcome(plan.sheet.source, row + 1, LEFT_OUT, ONLY_HEADINGS)
            for row, cells in enumerate(plan.sheet.rows)
            if any(cells)
        }
        reading.contents.rows += self.lines.values()
        titles = (cell for cell in self.marked.filled("", HEADING, "dates") if self._is_title(cell))
        self._years = [(cell, years) for cell in titles if (years := years_in(self.text(cell)))]
        self._headings: dict[Cell | Undated, Heading] = {}
        self._first_like: dict[Heading, Heading] = {}

    def _is_title(self, cell: Cell) -> bool:
        """Say whether a cell may give its year to the headings under it."""
        text = self.text(cell)
        is_a_date = self.marked.meaning(cell) == "dates" and sort_of(text) != "number"
        return not (is_a_date or values.is_note(text))

    def text(self, cell: Cell) -> str:
        return self.marked.text(cell)

    def checked(self, cell: Cell) -> str:
        """Return what a cell says, or refuse one that has a formula's error."""
        text = self.text(cell)
        if values.is_error(text):
            raise Refusal(f"There is a spreadsheet error, {text}. Mend that cell.")
        return text

    def place_of(self, cell: Cell) -> str:
        """Name a cell for the secretary, with its tab if it has one."""
        return f"{self.sheet.name}!{cell_name(*cell)}" if self.sheet.name else cell_name(*cell)

    def heading(self, cell: Cell | Undated) -> Heading:
        """Return the heading in a date cell, or else the tab's or the file's name as one."""
        if cell not in self._headings:
            sheet = self.sheet
            if isinstance(cell, Undated):
                is_dated = dates.has_date(sheet.path.stem) and sort_of(sheet.name) not in (
                    "date",
                    "month",
                )
                text = sheet.path.stem if is_dated else sheet.name or sheet.path.stem
                years = self._years_over((len(sheet.rows), 0))
                self._headings[cell] = Heading(text, sheet.source, years, is_tab=True)
            else:
                years = self._years_over(cell)
                text = self._months.get(cell) or self.text(cell)
                heading = Heading(text, sheet.source, years, place=cell)
                self._headings[cell] = self._first_like.setdefault(heading, heading)
        return self._headings[cell]

    @cached_property
    def orders(self) -> set[tuple[str, ...]]:
        """Return each order of figures, like W/L/B, that the sheet's titles or its name give."""
        return set(filter(None, map(order_in, self._titles)))

    @cached_property
    def speaks_of_buncos(self) -> bool:
        """Say whether a title names buncos, which 14-2 may then count instead of losses."""
        return any(re.search(r"(?i)\bbun[ck]oe?s\b", title) for title in self._titles)

    @cached_property
    def _titles(self) -> set[str]:
        return {*map(self.text, self.marked.filled("", HEADING, "dates")), self.sheet.name}

    @cached_property
    def _months(self) -> dict[Cell, str]:
        """Spell out the dates that are only letters. One that is in doubt is known by its cell."""
        cells = [cell for cell in self.marked.filled("dates") if is_month_letter(self.text(cell))]
        months = {cell: f"{self.text(cell)} in {cell_name(*cell)}" for cell in cells}
        for along in (1, 0):
            lines: defaultdict[int, list[Cell]] = defaultdict(list)
            for cell in cells:
                lines[cell[along]].append(cell)
            for line in lines.values():
                months.update(zip(line, months_of([*map(self.text, line)]), strict=False))
        return months

    def _years_over(self, cell: Cell) -> Years:
        """Return the years of the nearest title above or to the left, or else of the tab."""
        above = [(at, years) for at, years in self._years if at[0] <= cell[0]]
        if not above:
            return years_in(self.sheet.name)
        in_that_row = [(at, years) for at, years in above if at[0] == above[-1][0][0]]
        return next((y for at, y in reversed(in_that_row) if at[1] <= cell[1]), in_that_row[0][1])

    def take(self, cell: Cell, reason: str, name: str = "") -> None:
        """Record that something was taken from a cell's row."""
        line = self.lines[cell[0]]
        if line.outcome == LEFT_OUT:
            line.say(TAKEN, reason)
            line.name = name

    @contextmanager
    def noting(self, cell: Cell) -> Iterator[None]:
        """Record any refusal raised inside as a problem of this cell, and go on."""
        try:
            yield
        except Refusal as refusal:
            reading = self.reading
            problem = f"{self.sheet.source}, cell {cell_name(*cell)}: {refusal}"
            if cell[0] in self.lines:
                self.lines[cell[0]].say(IN_DOUBT, str(refusal))
            if isinstance(refusal, DayMonthDoubt):
                reading.doubt = reading.doubt or problem
            elif problem not in reading.flaws:
                reading.problems.append(problem)
                reading.flaws[problem] = Flaw(self.plan, *cell)
            if len(reading.problems) >= MOST_PROBLEMS:
                raise TooManyProblems from None

    def note(self, text: str) -> None:
        note = f"{self.sheet.source}: {text}"
        if note not in self.reading.notes[-50:]:
            self.reading.notes.append(note)

    def ask_about(self, cells: Selection, why: str) -> None:
        """Ask what some cells are. `why` goes on from “The cells B2:D9”."""
        words = f"The cells {cells.address} {why}."
        ask(self.reading, Gap("cells", words, source=self.sheet.source, cells=cells))


def ask(reading: Reading, gap: Gap) -> None:
    """Add a question, unless the same answer is already being asked for."""
    if len(reading.gaps) < _MOST_GAPS and all(gap.key != other.key for other in reading.gaps):
        reading.gaps.append(gap)
