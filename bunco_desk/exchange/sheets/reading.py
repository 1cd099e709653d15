"""Reading planned sheets into people, results and tickets, with each row that cannot be read."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date

from bunco_desk.domain.errors import Refusal, at
from bunco_desk.domain.names import clean_label
from bunco_desk.domain.night import FIGURES, Figure
from bunco_desk.domain.people import Role
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.columns import NAME_KEYS
from bunco_desk.exchange.sheets.dates import DateOrder, DayMonthDoubt
from bunco_desk.exchange.sheets.planning import Plan, figure_named
from bunco_desk.exchange.sheets.row import SheetRow
from bunco_desk.exchange.sheets.tickets import read_tickets
from bunco_desk.services.sheet_import import Listed, SheetContents

_MOST_PROBLEMS = 200


@dataclass(slots=True)
class Reading:
    contents: SheetContents = field(default_factory=SheetContents)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # a date that waits for her to say which comes first


class _TooManyProblems(Exception):
    pass


def read_plans(plans: Sequence[Plan], order: DateOrder | None = None) -> Reading:
    """`order` settles dates in figures. Without it each file must settle its own."""
    reading = Reading()
    plans = [plan for plan in plans if plan.kind != "skip"]
    try:
        for plan in plans:
            same_file = (other for other in plans if other.sheet.path == plan.sheet.path)
            proven = order or dates.settled_order(t for p in same_file for t in _date_texts(p))
            _SheetReader(plan, proven, reading).read()
    except _TooManyProblems:
        reading.contents = SheetContents()
        reading.problems.append("Too many rows cannot be read. Check what each column means.")
    return reading


def _date_texts(plan: Plan) -> Iterator[str]:
    if plan.kind == "results":
        yield from (plan.header[column] for column in plan.columns("night"))
        for column in plan.columns("date"):
            yield from (row[column] for row in plan.sheet.rows[plan.start :])
        if not plan.columns("date") and not plan.columns("night"):
            yield plan.own_date
            yield from (" ".join(row) for row in plan.sheet.rows if sum(map(bool, row)) == 1)


class _SheetReader:
    def __init__(self, plan: Plan, order: DateOrder | None, reading: Reading) -> None:
        self._plan, self._order, self._reading = plan, order, reading
        self._contents = reading.contents
        self._year = dates.year_in(t for t in plan.titles if not values.is_note(t))
        self._date_text = ""  # the last date given, which blank dates below it repeat
        # A sheet's name or a heading, like “Subs”, gives its status to the rows that have none.
        headings = [*plan.header[:1], *plan.titles] if plan.kind == "members" else []
        self._role: Role = next(filter(None, map(values.read_role, headings)), "member")
        self._days: dict[str, date] = {}
        self._grid: dict[int, date] = {}

    @contextmanager
    def _noting(self, place: str) -> Iterator[None]:
        where = ", ".join(filter(None, (self._plan.sheet.source, place)))
        try:
            yield
        except DayMonthDoubt as doubt:
            self._reading.doubt = self._reading.doubt or f"{where}: {doubt}"
        except Refusal as refusal:
            self._reading.problems.append(f"{where}: {refusal}")
            if len(self._reading.problems) >= _MOST_PROBLEMS:
                raise _TooManyProblems from None

    def read(self) -> None:
        plan = self._plan
        with self._noting(""):
            if not set(plan.meanings) & set(NAME_KEYS):
                raise Refusal(
                    "No column of names was found. Add a header row, like Name, Email, Phone."
                )
            if plan.kind == "results":
                self._prepare_results()
            for title in filter(
                None, (plan.header[n] for key in NAME_KEYS for n in plan.columns(key))
            ):
                if any(
                    t == title and not key
                    for t, key in zip(plan.header, plan.meanings, strict=True)
                ):
                    raise Refusal(
                        f"Two columns are headed “{title}”. Put the lists one below the other."
                    )
            rows = [SheetRow(plan, cells) for cells in plan.sheet.rows]
            last = max((n for n, row in enumerate(rows) if row.has_name), default=0)
            for number in range(plan.start, len(rows)):
                with self._noting(f"row {number + 1}"):
                    self._row(rows[number], past_the_end=number > last)

    def _prepare_results(self) -> None:
        plan = self._plan
        if not {*FIGURES, "record", "night"} & set(plan.meanings):
            raise Refusal("No column of wins, losses, buncos or points was found.")
        if plan.needs_day and plan.day is None:
            raise Refusal(
                "The results have no date. Add a Date column, or put the date in the sheet's "
                "name or title."
            )
        for column in plan.columns("night"):
            with self._noting(f"column {column + 1}"):
                title, before = plan.header[column], max(self._grid.values(), default=date.min)
                day = self._day(title)
                if day < before and day != dates.read_date(title, self._order, day.year + 4):
                    raise Refusal(f"“{title}” comes after a later date, and has no year. Add it.")
                self._grid[column] = day
        if not plan.columns("date") and not plan.columns("night") and plan.own_date:
            self._date_text = plan.own_date
            self._day(plan.own_date)
        if not all(self._counted(column) for column in self._grid):
            self._note("Nothing says what the grid counts, so it was read as wins.")
        first = next((row for row in plan.sheet.rows[plan.start :] if any(row)), ())
        for title, meaning, cell in zip(plan.header, plan.meanings, first, strict=False):
            if (
                title
                and cell.isdigit()
                and not (meaning or plan.verbatim)
                and not values.is_summary(title)
            ):
                self._note(f"The column “{title}” was not read.")

    def _counted(self, column: int) -> Figure | None:
        """What a column of a grid counts, if anything says."""
        return figure_named([self._plan.header[column]]) or self._plan.figure

    def _note(self, text: str) -> None:
        self._reading.notes.append(f"{self._plan.sheet.source}: {text}")

    def _day(self, text: str) -> date:
        if text not in self._days:
            self._days[text] = dates.read_date(text, self._order, self._year)
        return self._days[text]

    def _row(self, row: SheetRow, past_the_end: bool) -> None:
        kind = self._plan.kind
        if row.is_filler:
            return
        if kind == "results" and len(row.filled) == 1 and dates.has_date(row.filled[0]):
            self._date_text = row.filled[0]  # a line that heads the next night's rows
        elif (
            kind == "members" and len(row.filled) == 1 and (role := values.read_role(row.filled[0]))
        ):
            self._role = role
        elif not row.has_name:
            is_someone = (
                row.get("email") or row.get("date") or (row.get("paid") and not past_the_end)
            )
            # Under the last name come totals, and a sign-up sheet has slots that nobody took.
            if is_someone or (row.has_content and not past_the_end and kind != "tickets"):
                raise Refusal("The name is missing.")
        elif kind == "members":
            person = self._listed(row)
            first = self._contents.people[self._contents.add_person(person)]
            if person.email and first.email.casefold() != person.email.casefold():
                self._note(f"{person.name} is listed with two emails, and was taken as one person.")
        elif "donation" in row.get("ticket_type").casefold():
            self._note(f"{row.name}'s donation is no ticket. Record it as other income.")
        elif kind == "tickets":
            self._contents.add_tickets(
                self._listed(row), read_tickets(row, bool(self._plan.columns("paid")))
            )
        else:
            self._result(row)

    def _listed(self, row: SheetRow) -> Listed:
        email = values.read_email(row.get("email") or row.get("name"))
        phone = clean_label(row.phone, "A phone number")
        return Listed(row.name, row.role or self._role, clean_label(email, "An email"), phone)

    def _result(self, row: SheetRow) -> None:
        plan = self._plan
        found: list[tuple[date, dict[Figure, int | None]]] = []
        for column, day in self._grid.items():
            if figures := self._figures(
                {self._counted(column) or "wins": row.cells[column]}, plan.header[column]
            ):
                found.append((day, figures))
        self._date_text = row.get("date") or self._date_text
        cells = {f: row.get(f) for f in FIGURES if plan.columns(f)}
        if (record := row.get("record")) and not values.is_away(record):
            if not (parts := re.fullmatch(r"(\d+) ?[-–/] ?(\d+)", record)):
                raise Refusal(f"“{record[:40]}” is not wins and losses, written like 14-10.")
            cells["wins"], cells["losses"] = parts[1], parts[2]
        if figures := self._figures(cells, ""):
            if not self._date_text and plan.day is None:
                raise Refusal("The date is missing.")
            found.append(
                (self._day(self._date_text) if self._date_text else plan.day or date.min, figures)
            )
        title = clean_label(row.get("title"), "A night's title")
        for day, figures in found:
            self._contents.add_result(day, title, self._listed(row), figures)

    @staticmethod
    def _figures(cells: dict[Figure, str], heading: str) -> dict[Figure, int | None]:
        """Empty if she did not play."""
        if all(values.is_nothing(cell) or values.is_away(cell) for cell in cells.values()):
            return {}
        figures = {}
        for figure, cell in cells.items():
            with at(heading or figure):
                figures[figure] = values.read_count(cell)
        return figures
