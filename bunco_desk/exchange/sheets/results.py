"""Past results are read here, from a grid or from a row for each night, round, set or game."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby, pairwise
from typing import NamedTuple

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_label, name_key
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.model.night import FIGURES, MAX_COUNT, Figure
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.columns import NAME_KEYS
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.findings import Question, Reading
from bunco_desk.exchange.sheets.headers import figure_named
from bunco_desk.exchange.sheets.own_prizes import read_past_prizes
from bunco_desk.exchange.sheets.people_cells import is_label, is_sentence
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.reader import SheetReader
from bunco_desk.exchange.sheets.row import SheetRow
from bunco_desk.services.imports.contents import (
    IN_DOUBT,
    LEFT_OUT,
    THERE,
    Figures,
    Listed,
    RowOutcome,
)

# Each pattern for a result gives its wins and its losses.
_RESULTS = {
    "w(in|on|inner)?|y(es)?|true": (1, 0),
    "l(ose|oss|ost|oser)?|no?|false": (0, 1),
    "t(ied?)?|draw": (0, 0),
}
_A_GAME = re.compile(r"([^\W\d]+\.? ?#?)?\d{1,2}|[A-H]")
_A_JUMP = 120  # days


class _DatedRow(NamedTuple):
    player: str
    date_text: str


class ResultsReader(SheetReader):
    """This reader adds up each player's figures for each night."""

    def __init__(self, plan: Plan, order: DateOrder | None, reading: Reading) -> None:
        super().__init__(plan, order, reading)
        self._year = dates.year_in(t for t in plan.titles if not values.is_note(t))
        self._date_text = ""  # the last date given, which blank dates below it repeat
        self._days: dict[str, date] = {}
        self._grid: dict[int, date] = {}  # the night of each column of a grid
        self._dated_rows: list[_DatedRow] = []
        # By night and player, this has the figures of each round, set or game, and their row.
        self._parts: defaultdict[object, dict[object, tuple[Figures, SheetRow]]] = defaultdict(dict)
        self._totals: dict[tuple[date, str, str], tuple[Listed, Figures, RowOutcome]] = {}

    @staticmethod
    def date_texts(plan: Plan) -> Iterator[str]:
        yield from (plan.header[column] for column in plan.columns("night"))
        for column in plan.columns("date"):
            yield from (row[column] for row in plan.sheet.rows[plan.start :])
        if not plan.columns("date") and not plan.columns("night"):
            yield plan.own_date
            yield from (" ".join(row) for row in plan.sheet.rows if sum(map(bool, row)) == 1)

    def check(self) -> None:
        super().check()
        plan = self.plan
        if plan.needs_day and plan.day is None:
            raise Refusal(
                "This is a score sheet with no date, and no member list. Add a Date column, or put "
                "the date in the sheet's name or title."
            )
        if not {*FIGURES, "record", "result", "night"} & set(plan.meanings):
            raise Refusal("No column of wins, losses, buncos or points was found.")
        self._date_the_grid()
        if not plan.columns("date") and not plan.columns("night") and plan.own_date:
            self._date_text = plan.own_date
            self._day(plan.own_date)
        if not all(self._counted(column) for column in self._grid):
            self.note("Nothing says what the grid counts, so it was read as wins.")
        self._note_unread_figures()

    def _date_the_grid(self) -> None:
        for column in self.plan.columns("night"):
            with self.noting(place=f"column {column + 1}"):
                title = self.plan.header[column]
                day = self._day(title)
                if day < max(self._grid.values(), default=date.min) and dates.lacks_year(title):
                    raise Refusal(f"“{title}” comes after a later date, and has no year. Add it.")
                self._grid[column] = day

    def _note_unread_figures(self) -> None:
        plan = self.plan
        first_row = next((row for row in plan.sheet.rows[plan.start :] if any(row)), ())
        for title, meaning, cell in zip(plan.header, plan.meanings, first_row, strict=False):
            is_dealt_with = meaning or plan.verbatim or plan.answer(plan.header.index(title))
            if title and cell.isdigit() and not is_dealt_with and not values.is_summary(title):
                self.note(f"The column “{title}” was not read.")

    def _counted(self, column: int) -> Figure | None:
        """Return what a column of a grid counts, if anything says."""
        return figure_named([self.plan.header[column]]) or self.plan.figure

    def _day(self, text: str) -> date:
        if text not in self._days:
            self._days[text] = dates.read_date(text, self.order, self._year)
        return self._days[text]

    def read_rows(self) -> None:
        last_named_row = max((line.row for row, line in self.rows if row.has_name), default=0)
        for row, line in self.rows:
            with self.noting(row, line):
                if len(row.filled) == 1 and dates.has_date(row.filled[0]):
                    self._date_text = row.filled[0]
                    line.say(LEFT_OUT, "It heads the next night's rows.")
                elif len(row.filled) == 1 and (
                    is_sentence(row.filled[0]) or row.filled[0][0] == "*"
                ):
                    line.say(LEFT_OUT, "It is a heading or a sentence.")
                elif row.has_name and self._is_nobody(name := row.written_name):
                    line.say(LEFT_OUT, "It is no player's.")
                    self.note(f"Row {line.row}, “{name[:60]}”, is no name, and was left out.")
                elif row.has_name:
                    self._result(row, line)
                elif (
                    row.get("email")
                    or row.get("date")
                    or (row.has_content and line.row < last_named_row)
                ):
                    raise row.missing(*NAME_KEYS)
                else:  # under the last name come totals
                    line.say(LEFT_OUT, "It has no name.")
        for (day, title, _), (person, figures, line) in self._totals.items():
            with self.noting(None, line):
                if max(n or 0 for n in figures.values()) > MAX_COUNT:
                    raise Refusal(f"{person.name}'s rows add up to more than {MAX_COUNT:,}.")
                self.contents.add_result(day, title, person, figures)
        self._check_years()
        if self.plan.prize_list:
            read_past_prizes(self.plan.prize_list, self.order, self.contents)

    def _is_nobody(self, name: str) -> bool:
        return not self.plan.verbatim and bool(is_label(name) or values.read_role(name))

    def _result(self, row: SheetRow, line: RowOutcome) -> None:
        person = self.listed(row, row.role or "member")
        line.name = person.name
        line.person = name_key(person.name)
        nights = list(self._grid_results(row))
        self._date_text = next(iter(row.read("date", str)), self._date_text)
        if figures := self._own_figures(row):
            nights.append((self._day_of(row), figures))
            self._dated_rows.append(_DatedRow(line.person, self._date_text))
        title = clean_label(row.get("title"), "A night's title")
        if not nights:
            line.say(LEFT_OUT, "It has no results.")
        for day, figures in nights:
            line.nights.append((day, title))
            self._add(row, line, (day, title, line.person), person, figures)

    def _grid_results(self, row: SheetRow) -> Iterator[tuple[date, Figures]]:
        for column, day in self._grid.items():
            figure = self._counted(column) or "wins"
            if figures := self._figures(row, {figure: column}, is_grid=True):
                yield day, figures

    def _day_of(self, row: SheetRow) -> date:
        """Return the row's own date, or the last one above it, or the one that the plan gives."""
        if not self._date_text:
            if self.plan.day is None:
                raise row.missing("date")
            return self.plan.day
        row.culprit = self.plan.columns("date")[0] if row.get("date") else None
        day = self._day(self._date_text)
        row.culprit = None
        return day

    def _own_figures(self, row: SheetRow) -> Figures:
        plan = self.plan
        figures = self._figures(row, {f: plan.columns(f)[0] for f in FIGURES if plan.columns(f)})
        for pair in (*row.read("record", read_record), *row.read("result", _won_or_lost)):
            if pair and not (plan.columns("result") and figures.get("wins") is not None):
                figures["wins"], figures["losses"] = pair
        return figures

    def _figures(self, row: SheetRow, columns: dict[Figure, int], is_grid: bool = False) -> Figures:
        """Read a row's figures from these columns. There are none if the player was away."""
        cells = [row.read_cell(column, str) for column in columns.values()]
        if all(values.is_nothing(cell) or values.is_away(cell) for cell in cells):
            return {}
        return {
            figure: row.read_cell(column, values.read_count, "" if is_grid else figure)
            for figure, column in columns.items()
        }

    def _add(
        self,
        row: SheetRow,
        line: RowOutcome,
        key: tuple[date, str, str],
        person: Listed,
        new: Figures,
    ) -> None:
        """Add up rows of different rounds. Any other second row may only repeat or fill in."""
        part = tuple(row.all("round"))
        is_a_game = self.plan.columns("result") and not part
        earlier, earlier_row = self._parts[key].setdefault(
            line.row if is_a_game else part, ({}, row)
        )
        if earlier_row is not row and (column := self._tells_apart(row, earlier_row)) is not None:
            words = (
                f"{person.name} has two rows for one night, which differ in "
                f"“{self.plan.title(column)}”."
            )
            self.ask(Question(self.plan, column, words, {"round": "A round or game: add them up"}))
            line.say(IN_DOUBT, words)
            return
        if any(earlier.get(name) not in (None, n) for name, n in new.items() if n is not None):
            raise Refusal(f"{person.name} already has other results for {day_name(key[0])}.")
        added = {name: n for name, n in new.items() if n is not None and name not in earlier}
        if earlier_row is not row and not added:
            line.say(THERE, "It repeats an earlier row.")
            self.note(f"Row {line.row} repeats {person.name}'s results, and was counted once.")
        earlier.update(added)
        _, totals, _ = self._totals.setdefault(key, (person, dict.fromkeys(new), line))
        totals.update({name: (totals.get(name) or 0) + n for name, n in added.items()})

    def _tells_apart(self, row: SheetRow, other: SheetRow) -> int | None:
        """Return an unread column in which two rows differ as their rounds would."""
        for column, pair in enumerate(zip(row.cells, other.cells, strict=True)):
            is_unread = not (self.plan.meanings[column] or self.plan.answer(column))
            if is_unread and pair[0] != pair[1] and all(map(_A_GAME.fullmatch, pair)):
                return column
        return None

    def _check_years(self) -> None:
        """Refuse a list that runs on past December with only its title's year."""
        yearless = set(filter(dates.lacks_year, self._days))
        rows = [row for row in self._dated_rows if row.date_text in yearless]
        in_sheet_order = [text for text, _ in groupby(row.date_text for row in rows)]
        runs = [in_sheet_order]
        if len(in_sheet_order) > len(set(in_sheet_order)):  # the list is by player, not by night
            by_player: defaultdict[str, list[str]] = defaultdict(list)
            for row in rows:
                by_player[row.player].append(row.date_text)
            runs = [by_player[player] for player in sorted(by_player)]
        for run in runs:
            if pair := _new_year(run, self._days):
                raise Refusal(f"“{pair[1]}” follows “{pair[0]}”, and has no year. Add the years.")


def _new_year(run: Sequence[str], days: dict[str, date]) -> tuple[str, str] | None:
    """Find two neighbours with a long jump between them, against the way that the list runs."""
    steps = {(a, b): (days[b] - days[a]).days for a, b in pairwise(run) if days[a] != days[b]}
    short_steps = [step for step in steps.values() if abs(step) <= _A_JUMP]
    direction = -1 if short_steps and max(short_steps) < 0 else 1
    return next((pair for pair, step in steps.items() if step * direction < -_A_JUMP), None)


def read_record(text: str) -> tuple[int | None, int | None] | None:
    """Read wins and losses that are written like 14-10. Someone who was away has none."""
    if values.is_away(text):
        return None
    if not (parts := re.fullmatch(r"(\d+) ?[-–/] ?(\d+)", text)):
        raise Refusal(f"“{text[:40]}” is not wins and losses, written like 14-10.")
    return values.read_count(parts[1]), values.read_count(parts[2])


def _won_or_lost(text: str) -> tuple[int | None, int | None] | None:
    for words, pair in _RESULTS.items():
        if re.fullmatch(words, text.casefold()):
            return pair
    if values.is_away(text) or text.casefold() == "bye":
        return None
    raise Refusal(f"“{text[:40]}” is neither Win nor Lose.")
