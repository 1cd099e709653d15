"""Reading past results: a row for a night, a round, a set or a game, or a grid."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby, pairwise

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_label, name_key
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.model.night import FIGURES, MAX_COUNT, Figure
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.columns import NAME_KEYS
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.findings import Question, Reading
from bunco_desk.exchange.sheets.headers import figure_named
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

_RESULTS = {
    "w(in|on|inner)?|y(es)?|true": (1, 0),
    "l(ose|oss|ost|oser)?|no?|false": (0, 1),
    "t(ied?)?|draw": (0, 0),
}
_A_GAME = re.compile(r"([^\W\d]+\.? ?#?)?\d{1,2}|[A-H]")
_A_JUMP = 120  # days


class ResultsReader(SheetReader):
    def __init__(self, plan: Plan, order: DateOrder | None, reading: Reading) -> None:
        super().__init__(plan, order, reading)
        self._year = dates.year_in(t for t in plan.titles if not values.is_note(t))
        self._date_text = ""  # the last date given, which blank dates below it repeat
        self._days: dict[str, date] = {}
        self._grid: dict[int, date] = {}
        self._yearless: list[tuple[str, date, str]] = []  # whose row, its day, and as it is written
        # By night and player: her figures in each round, set or game, and the row that they are in.
        self._parts: defaultdict[object, dict[object, tuple[Figures, SheetRow]]] = defaultdict(dict)
        self._sums: dict[tuple[date, str, str], tuple[Listed, Figures, RowOutcome]] = {}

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
        for column in plan.columns("night"):
            with self.noting(place=f"column {column + 1}"):
                title, before = plan.header[column], max(self._grid.values(), default=date.min)
                day = self._day(title)
                if day < before and dates.lacks_year(title):
                    raise Refusal(f"“{title}” comes after a later date, and has no year. Add it.")
                self._grid[column] = day
        if not plan.columns("date") and not plan.columns("night") and plan.own_date:
            self._date_text = plan.own_date
            self._day(plan.own_date)
        if not all(self._counted(column) for column in self._grid):
            self.note("Nothing says what the grid counts, so it was read as wins.")
        first = next((row for row in plan.sheet.rows[plan.start :] if any(row)), ())
        for title, meaning, cell in zip(plan.header, plan.meanings, first, strict=False):
            if (
                title
                and cell.isdigit()
                and not (meaning or plan.verbatim or plan.answer(plan.header.index(title)))
                and not values.is_summary(title)
            ):
                self.note(f"The column “{title}” was not read.")

    def _counted(self, column: int) -> Figure | None:
        """What a column of a grid counts, if anything says."""
        return figure_named([self.plan.header[column]]) or self.plan.figure

    def _day(self, text: str) -> date:
        if text not in self._days:
            self._days[text] = dates.read_date(text, self.order, self._year)
        return self._days[text]

    def read_rows(self) -> None:
        last = max((line.row for row, line in self.rows if row.has_name), default=0)
        for row, line in self.rows:
            with self.noting(row, line):
                if len(row.filled) == 1 and dates.has_date(row.filled[0]):
                    self._date_text = row.filled[0]
                    line.say(LEFT_OUT, "It heads the next night's rows.")
                elif row.has_name:
                    self._result(row, line)
                elif row.get("email") or row.get("date") or (row.has_content and line.row < last):
                    raise row.missing(*NAME_KEYS)
                else:  # under the last name come totals
                    line.say(LEFT_OUT, "It has no name.")
        for (day, title, _), (person, figures, line) in self._sums.items():
            with self.noting(None, line):
                if max(n or 0 for n in figures.values()) > MAX_COUNT:
                    raise Refusal(f"{person.name}'s rows add up to more than {MAX_COUNT:,}.")
                self.contents.add_result(day, title, person, figures)
        self._check_years()

    def _result(self, row: SheetRow, line: RowOutcome) -> None:
        plan, person = self.plan, self.listed(row, row.role or "member")
        line.name, line.person = person.name, name_key(person.name)
        found = [
            (day, figures)
            for column, day in self._grid.items()
            if (figures := self._figures(row, {self._counted(column) or "wins": column}, True))
        ]
        self._date_text = next(iter(row.read("date", str)), self._date_text)
        if figures := self._own_figures(row):
            if not self._date_text and plan.day is None:
                raise row.missing("date")
            row.culprit = next(iter(plan.columns("date")), None) if row.get("date") else None
            day = self._day(self._date_text) if self._date_text else plan.day or date.min
            row.culprit = None
            found.append((day, figures))
            self._yearless.append((line.person, day, self._date_text))
        title = clean_label(row.get("title"), "A night's title")
        if not found:
            line.say(LEFT_OUT, "She has no results in it.")
        for day, figures in found:
            line.nights.append((day, title))
            self._add(row, line, (day, title, line.person), person, figures)

    def _own_figures(self, row: SheetRow) -> Figures:
        plan = self.plan
        figures = self._figures(row, {f: plan.columns(f)[0] for f in FIGURES if plan.columns(f)})
        for pair in (*row.read("record", _record), *row.read("result", _won_or_lost)):
            if pair and not (plan.columns("result") and figures.get("wins") is not None):
                figures["wins"], figures["losses"] = pair
        return figures

    def _figures(self, row: SheetRow, columns: dict[Figure, int], is_grid: bool = False) -> Figures:
        """Empty if she did not play."""
        cells = [row.read_cell(column, str) for column in columns.values()]
        if all(values.is_nothing(cell) or values.is_away(cell) for cell in cells):
            return {}
        return {
            figure: row.read_cell(column, values.read_count, "" if is_grid else figure)
            for figure, column in columns.items()
        }

    def _add(
        self, row: SheetRow, line: RowOutcome, key: tuple[date, str, str], who: Listed, new: Figures
    ) -> None:
        """Rows of different rounds add up. Any other second row may only repeat or fill in."""
        parts, part = self._parts[key], tuple(row.all("round"))
        is_a_game = self.plan.columns("result") and not part
        earlier, other = parts.setdefault(line.row if is_a_game else part, ({}, row))
        if other is not row and (column := self._tells_apart(row, other)) is not None:
            words = (
                f"{who.name} has two rows for one night, which differ in "
                f"“{self.plan.title(column)}”."
            )
            self.ask(Question(self.plan, column, words, {"round": "A round or game: add them up"}))
            line.say(IN_DOUBT, words)
            return
        if any(earlier.get(name) not in (None, n) for name, n in new.items() if n is not None):
            raise Refusal(f"{who.name} already has other results for {day_name(key[0])}.")
        more = {name: n for name, n in new.items() if n is not None and name not in earlier}
        if other is not row and not more:
            line.say(THERE, "It repeats an earlier row.")
            self.note(f"Row {line.row} repeats {who.name}'s results, and was counted once.")
        earlier.update(more)
        _, sums, _ = self._sums.setdefault(key, (who, dict.fromkeys(new), line))
        sums.update({name: (sums.get(name) or 0) + n for name, n in more.items()})

    def _tells_apart(self, row: SheetRow, other: SheetRow) -> int | None:
        for column, pair in enumerate(zip(row.cells, other.cells, strict=True)):
            is_unread = not (self.plan.meanings[column] or self.plan.answer(column))
            if is_unread and pair[0] != pair[1] and all(map(_A_GAME.fullmatch, pair)):
                return column
        return None

    def _check_years(self) -> None:
        """The title's year is not believed for a list that runs on past December."""
        written = {text: day for _, day, text in self._yearless if text}
        loose = set(filter(dates.lacks_year, written))
        rows = [one for one in self._yearless if one[2] in loose]
        runs = [[text for text, _ in groupby(one[2] for one in rows)]]
        if len(runs[0]) > len(loose):  # it is by player, and not by night
            by_player = groupby(sorted(rows, key=lambda one: one[0]), lambda one: one[0])
            runs = [[one[2] for one in hers] for _, hers in by_player]
        for run in runs:
            if pair := _new_year(run, written):
                raise Refusal(f"“{pair[1]}” follows “{pair[0]}”, and has no year. Add the years.")


def _new_year(run: Sequence[str], days: dict[str, date]) -> tuple[str, str] | None:
    """Two neighbours with a long jump between them, against the way that the list runs."""
    steps = {(a, b): (days[b] - days[a]).days for a, b in pairwise(run) if days[a] != days[b]}
    short = [step for step in steps.values() if abs(step) <= _A_JUMP]
    way = -1 if short and max(short) < 0 else 1
    return next((pair for pair, step in steps.items() if step * way < -_A_JUMP), None)


def _record(text: str) -> tuple[int | None, int | None] | None:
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
