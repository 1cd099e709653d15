"""Each sheet is read as one plain table where that loses nothing, and otherwise as a drawn page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bunco_desk.domain.model.night import FIGURES
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.columns import NAME_KEYS
from bunco_desk.exchange.sheets.drawn.cell_sorts import WHEN, sort_of
from bunco_desk.exchange.sheets.drawn.grids import UNEXPLAINED_GRID
from bunco_desk.exchange.sheets.drawn.guessing import guess
from bunco_desk.exchange.sheets.drawn.marks import Marked
from bunco_desk.exchange.sheets.drawn.month_letters import with_months_spelled
from bunco_desk.exchange.sheets.drawn.selections import (
    CHECKBOOK,
    DETAILS,
    HEADING,
    PEOPLE,
    RESULTS,
    Selection,
)
from bunco_desk.exchange.sheets.drawn.table_columns import UNEXPLAINED
from bunco_desk.exchange.sheets.drawn.table_marks import NAMELESS, UNCLEAR_PEOPLE
from bunco_desk.exchange.sheets.headers import figure_named
from bunco_desk.exchange.sheets.loading import RawSheet
from bunco_desk.exchange.sheets.people_cells import names_after_a_heading, remarks_in
from bunco_desk.exchange.sheets.plan import Kind, Plan

_ROWS_JUDGED = 500
_ONLY_IN_A_TABLE = {"round", "result", "title", "middle", "suffix"}
_AS_MARKED = {"name": "names", "first": "names", "date": "dates", "sub": "status"}


def drawn_plan(sheet: RawSheet, kind: Kind | None = None) -> Plan:
    """Plan a sheet as a drawn page, with the first guesses at its cells."""
    blank = ("",) * len(sheet.rows[0])
    return Plan(sheet, "drawn", 0, blank, blank, guessed=guess(sheet, kind or "").selections)


def routed(sheets: Sequence[RawSheet], plans: Sequence[Plan], kind: Kind | None) -> list[Plan]:
    """Replace each plain plan that would misread its sheet, or lose a part of it.

    The kind “drawn” says that the file is the secretary's own, and that all of it is wanted.
    """
    if kind in ("tickets", "statement") or any(plan.verbatim for plan in plans):
        return list(plans)
    takes_all = kind == "drawn" or (len(sheets) > 1 and kind != "members")

    def route(sheet: RawSheet, plan: Plan) -> Plan:
        if kind in ("dues", "checkbook"):
            is_wanted = len(sheets) == 1 or _has_only(sheet, kind)
            return drawn_plan(sheet, kind) if is_wanted else replace(plan, kind="skip")
        return drawn_plan(sheet, kind) if _Sheet(sheet, plan, kind).is_drawn(takes_all) else plan

    return [route(sheet, plan) for sheet, plan in zip(sheets, plans, strict=True)]


def _has_only(sheet: RawSheet, kind: Kind) -> bool:
    """Say whether one tab of a workbook could be the dues, or the checkbook, and is no results."""
    start = replace(sheet, rows=sheet.rows[:_ROWS_JUDGED])
    as_said, unaided = ({s.meaning for s in guess(start, said).selections} for said in (kind, ""))
    return bool(as_said & ({"dues"} if kind == "dues" else {*CHECKBOOK})) and not unaided & {
        *RESULTS
    }


class _Sheet:
    """This sets the guesses about a sheet's first rows beside its plain plan."""

    def __init__(self, sheet: RawSheet, plan: Plan, kind: Kind | None) -> None:
        self._plan, self._kind = plan, kind
        start = with_months_spelled(replace(sheet, rows=sheet.rows[:_ROWS_JUDGED]))
        found = guess(start, kind or "")
        self._tables = found.tables
        self._marked = Marked(start.rows, found.selections)
        self._has = {selection.meaning for selection in found.selections}
        self._doubts = [
            s for s in found.selections if not s.meaning and s.why not in ("", NAMELESS)
        ]
        self._plan_has_names = bool(set(plan.meanings) & set(NAME_KEYS))

    def is_drawn(self, takes_all: bool) -> bool:
        plan, has = self._plan, self._has
        is_only_people = plan.kind == "members" and not has & {*RESULTS, "dues", *CHECKBOOK}
        is_an_export = bool(_ONLY_IN_A_TABLE & set(plan.meanings))
        if is_only_people and not is_an_export and self._says_more_of_people():
            return True
        if self._kind == "members":
            return self._tables > 1 and not has & {*RESULTS, "dues"} and plan.kind != "skip"
        if has & {*CHECKBOOK}:
            return self._kind != "results" and (takes_all or self._tables > 0)
        if plan.kind == "statement" or _ONLY_IN_A_TABLE & set(plan.meanings):
            return False
        if plan.kind == "tickets":
            return {"dues", "dates"} <= has
        if not self._tables:
            return takes_all and bool(has & {"hosts", "prizes"})
        if "across" in self._marked.runs.values():
            return True
        is_a_roster = plan.kind == "members" and has & {"phone", "email"} and self._tables == 1
        if is_a_roster and not takes_all:
            return False  # its reader points out any figures that it leaves
        if not has & {*RESULTS, "dues", "total"}:
            return self._is_more_than_a_roster(takes_all)
        if takes_all or plan.kind != "results" or self._tables > 1 or self._doubts:
            return True
        has_more = has & {"prizes", "dues", "total", "hosts", "sub_for", "subs", "former"}
        return bool(has_more) or not (self._is_dated_alike() and self._is_read_alike())

    def _says_more_of_people(self) -> bool:
        """Say whether a roster has what only a drawn page reads, such as an order of calling."""
        marked = self._marked
        return (
            bool(marked.filled("left", "call_order"))
            or any(cells.why.endswith(UNCLEAR_PEOPLE) for cells in self._doubts)
            or any(names_after_a_heading(marked.text(cell)) for cell in marked.runs)
        )

    def _is_more_than_a_roster(self, takes_all: bool) -> bool:
        plan = self._plan
        figures = [cells for cells in self._doubts if cells.why in (UNEXPLAINED, UNEXPLAINED_GRID)]
        if plan.kind == "results":
            return "night" in plan.meanings or bool(figures and not {*plan.meanings} & {*FIGURES})
        is_dated = "dates" in self._has or sort_of(plan.sheet.name) in WHEN
        is_wide = sum(min(s.right - s.left, s.bottom - s.top) + 1 for s in figures) > 1
        return (
            self._tables > 1
            or is_wide
            or bool(figures and is_dated)
            or (takes_all and bool(self._doubts or "hosts" in self._has))
            or (plan.kind == "skip" and bool(self._has & {"phone", "email"}))
            or not (self._plan_has_names or self._doubts)
        )

    def _is_dated_alike(self) -> bool:
        """Say whether the plain plan finds each date, and lacks no day or year."""
        plan, marked = self._plan, self._marked
        texts = [marked.text(cell) for cell in marked.filled("dates")]
        if any(sort_of(text) in ("month", "label") for text in texts if text not in plan.titles):
            return False
        if plan.needs_day and (texts or sort_of(plan.sheet.name) in ("month", "label")):
            return False
        lacks_years = any(map(dates.lacks_year, texts or [plan.own_date]))
        return not lacks_years or bool(dates.year_in(plan.titles) and "night" not in plan.meanings)

    def _is_read_alike(self) -> bool:
        """Say whether the plain plan has the same names and figures, and loses no remark."""
        plan, marked = self._plan, self._marked
        under_the_header = (text for row in marked.rows[plan.start :][:1] for text in row)
        has_labels = sum(sort_of(text) == "label" for text in under_the_header) > 1
        if len(plan.meanings) != marked.width or has_labels:
            return False
        return all(
            plan.meanings[cell[1]] in NAME_KEYS and not remarks_in(marked.text(cell)).stands_in_for
            for cell in marked.runs
        ) and all(_counted(plan, c[1]) == marked.meaning(c) for c in marked.filled(*RESULTS))


def _counted(plan: Plan, column: int) -> str:
    """Return what a plain plan reads a column as."""
    if plan.meanings[column] != "night":
        return plan.meanings[column]
    return figure_named([plan.header[column]]) or plan.figure or "wins"


def table_selections(plan: Plan) -> Iterator[Selection]:
    """Yield the selections that show how a plain plan reads its sheet."""
    last, width = len(plan.sheet.rows) - 1, len(plan.meanings)
    if plan.start and plan.kind != "skip":
        yield Selection(0, 0, plan.start - 1, width - 1, HEADING)
    for column, key in enumerate(plan.meanings if plan.kind != "skip" else ()):
        meaning = _AS_MARKED.get(key, key)
        if key == "night":
            meaning = _counted(plan, column)
            yield Selection(plan.start - 1, column, plan.start - 1, column, "dates")
        if meaning in (*PEOPLE, *DETAILS, *RESULTS, "dates") or plan.kind in (
            "tickets",
            "statement",
        ):
            yield Selection(plan.start, column, last, column, meaning)
