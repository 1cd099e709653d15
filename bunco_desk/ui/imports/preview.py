"""The preview shows what an import will do, and asks whatever it leaves in doubt."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import count
from bunco_desk.exchange import summary
from bunco_desk.exchange.imports import Loaded, with_answers
from bunco_desk.exchange.moving_in import as_pointed_before, pointed_at
from bunco_desk.exchange.sheets.drawn.facts import Gap
from bunco_desk.exchange.sheets.drawn.selections import Selection
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.reading import read_plans
from bunco_desk.services.imports.sheet_import import (
    compare_people,
    foresee,
)
from bunco_desk.starting import giving_way
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.imports.accents import accent_cards
from bunco_desk.ui.imports.columns import column_choices
from bunco_desk.ui.imports.doubts import Doubts
from bunco_desk.ui.imports.findings import findings
from bunco_desk.ui.imports.missing_facts import MissingFacts, refuse_gaps
from bunco_desk.ui.imports.pointing import Pointing
from bunco_desk.ui.imports.row_outcomes import show_outcomes
from bunco_desk.ui.kit.asking import acting
from bunco_desk.ui.kit.controls import Tabs, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import (
    STRETCH,
    Slot,
    column,
    panel,
    put_in_tab_order,
    row,
    scrolled,
)
from bunco_desk.ui.kit.rows import Rows

_ROWS_READ_AT_ONCE = 1000  # more are read as a slow job, while the sheet still scrolls
_OWN_SHEET = "Your sheet"


class ImportPreview(Form):
    """This form has the doubts and findings on the left, and the sheet on the right.

    Each answer reads the sheets again. Nothing is saved until it calls `go_ahead`.
    """

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        loaded: Loaded,
        go_ahead: Callable[[Reading, Mapping[str, str]], object],
        night: int | None = None,
    ) -> None:
        super().__init__(parent, "Is this right?", width=1180)
        plans = with_answers(desk.club, loaded.plans, {})
        loaded.plans[:] = [as_pointed_before(plan, desk.last_pointed_at) for plan in plans]
        pairs = zip(loaded.plans, plans, strict=True)
        self._as_before = [plan for plan, other in pairs if plan is not other]
        self._before_pointing: list[list[Plan]] = [plans] if self._as_before else []
        self._desk = desk
        self._plans = loaded.plans
        self._go_ahead = go_ahead
        self._doubts = Doubts(desk, self._plans, night, self._replan, self._read)
        names = ((n, plan.sheet.name or plan.sheet.path.name) for n, plan in enumerate(self._plans))
        first = next((n for n, plan in enumerate(self._plans) if plan.kind != "skip"), 0)
        self._sheet = Choice("Sheet", names, first, lambda _: self._show_sheet())
        self._headline = label(kind="strong", wrap=True)
        self._columns, self._findings = Slot(), Slot()
        self._tabs = Tabs([_OWN_SHEET, "Columns", "Every row"])
        is_drawn = any(plan.kind == "drawn" for plan in self._plans)
        self._tabs.select(_OWN_SHEET if is_drawn else "Columns")
        self._pointing = Pointing(self._point, self._take_back)
        self._missing = MissingFacts(desk, self._answered, self._show_cells, self._point_at_gap)
        self._reading = Reading()
        self._readings_wanted = 0  # since the slow one that is under way began
        self._rows = Rows("The rows", height=32)
        self._tabs.chosen.connect(self._show_tab)
        self._area_of_columns = scrolled(panel(column(self._columns, STRETCH)))
        accents = accent_cards(self, loaded, self._show_new_plans)
        left = scrolled(panel(column(*accents, self._findings, STRETCH)))
        many = label(count(len(self._plans), "tab"), "quiet") if len(self._plans) > 1 else None
        top = row(self._tabs, STRETCH, many, self._sheet)
        right = column(top, (self._pointing, 1), (self._area_of_columns, 1), (self._rows, 1))
        self.add("", self._headline)
        self.add("", row((left, 4), (right, 7 if is_drawn else 5), gap=20), grows=True)
        self._sheet.setVisible(len(self._plans) > 1)
        self._show_tab()
        self.run("Import", self._import, height=680)
        self._read()

    def _show_tab(self) -> None:
        self._pointing.setVisible(self._tabs.current == _OWN_SHEET)
        self._area_of_columns.setVisible(self._tabs.current == "Columns")
        self._rows.setVisible(self._tabs.current == "Every row")
        self._show_sheet()

    def _show_sheet(self) -> None:
        plan = self._plans[self._sheet.value()]
        self._columns.hold(column_choices(plan, partial(self._replan, plan)))
        if self._tabs.current == _OWN_SHEET:
            is_as_before = any(plan is other for other in self._as_before)
            self._pointing.show_plan(plan, bool(self._before_pointing), is_as_before)

    def _point(self, blocks: Sequence[Selection]) -> None:
        self._before_pointing.append(list(self._plans))
        for cells in blocks:
            self._plans[:] = pointed_at(self._plans, self._plans[self._sheet.value()], cells)
        self.note_work()
        self._show_new_plans()

    def _take_back(self) -> None:
        self._plans[:] = self._before_pointing.pop()
        self._pointing.grid.setFocus()
        self._show_new_plans()

    def _show_cells(self, gap: Gap) -> None:
        self._sheet.select([plan.sheet.source for plan in self._plans].index(gap.source))
        self._tabs.select(_OWN_SHEET)
        self._show_tab()
        if gap.cells:
            self._pointing.grid.select(gap.cells)
            self._pointing.grid.setFocus()

    def _point_at_gap(self, gap: Gap, meaning: str) -> None:
        self._show_cells(gap)
        self._point(self._pointing.grid.selected(meaning))

    def _answered(self) -> None:
        self.note_work()
        self._read()

    def _replan(self, old: Plan, new: Plan) -> None:
        self._plans[:] = [new if plan is old else plan for plan in self._plans]
        self._show_new_plans()

    def _show_new_plans(self) -> None:
        self._show_sheet()
        self._read()

    def _read(self) -> None:
        """Read the sheets as they are now planned, and show what importing them would do."""
        read = partial(read_plans, list(self._plans), self._doubts.order, self._missing.facts)
        if sum(len(plan.sheet.rows) for plan in self._plans) <= _ROWS_READ_AT_ONCE:
            self._show_reading(read())
            return
        self._readings_wanted += 1
        self._headline.setText("Reading…")
        if self._readings_wanted == 1:
            self.repaint()  # which is much slower once the job shares the interpreter
            job = giving_way()(lambda _: read())
            with acting({}):  # so that the job is not taken for this form's own action
                self._desk.work("Reading…", job, self._after_slow_reading)

    def _after_slow_reading(self, reading: Reading) -> None:
        """Show a long sheet's reading, or read it again if it has been answered meanwhile."""
        is_stale, self._readings_wanted = self._readings_wanted > 1, 0
        if not isValid(self):
            return
        if is_stale:
            self._read()
        else:
            self._show_reading(reading)

    def _show_reading(self, reading: Reading) -> None:
        desk, doubts, self._reading = self._desk, self._doubts, reading
        roster = compare_people(desk.club, reading.contents)
        doubts.follow(reading, roster)
        same = doubts.same()
        seen = foresee(desk.club, reading.contents, same)
        as_answered = replace(roster, new=[name for name in roster.new if name not in same])
        headline = summary.headline(reading, seen, as_answered, desk.details.currency)
        self._headline.setText("A statement" if doubts.is_statement else headline)
        sure = replace(roster, new=[name for name in roster.new if name not in doubts.near_names])
        cards = doubts.cards(seen, self._missing.cards(reading))
        self._findings.hold(
            column(*cards, *findings(desk, self._plans, reading, seen, sure), gap=8)
        )
        show_outcomes(self._rows, seen.rows)
        if doubts.is_statement:
            self.confirm.set_label("Go on")
        else:
            self.confirm.set_label("Import the rest" if reading.problems else "Import")
        self.problem.say()
        put_in_tab_order(self)

    def _import(self) -> None:
        had_problems = len(self._reading.problems)
        self._missing.use_what_is_typed()
        reading = self._reading
        if self._readings_wanted:
            raise Refusal("The sheet is still being read. Look at the result, and then import it.")
        refuse_gaps(reading)
        if len(reading.problems) > had_problems:
            raise Refusal("Some cells cannot be read. Retype them, or import the rest.")
        self._doubts.refuse_open()
        pointed = [plan for plan in self._plans if plan.pointed and plan.kind == "drawn"]
        if pointed or self._as_before:
            self._desk.last_pointed_at = pointed
        self._go_ahead(reading, self._doubts.same())
