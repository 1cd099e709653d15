"""This part of an import's preview shows the secretary's own sheet, and lets her point at it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import count
from bunco_desk.exchange.sheets.drawn.marks import Marked
from bunco_desk.exchange.sheets.drawn.routing import table_selections
from bunco_desk.exchange.sheets.drawn.selections import DETAILS, GROUPS, LABELS, Selection
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.ui.imports.sheet_grid import SheetGrid, tint, words_for
from bunco_desk.ui.kit.controls import Button, Line, MenuItem, label, menu_button, pop_up
from bunco_desk.ui.kit.layout import column, row


class Pointing(QWidget):
    """This has the grid, a line that says what the selected cells were read as, and two buttons."""

    def __init__(
        self, point: Callable[[Sequence[Selection]], object], take_back: Callable[[], object]
    ) -> None:
        super().__init__()
        self._point = point
        self._plan: Plan | None = None
        self.grid = SheetGrid()
        self._status, self._unread = Line(kind="strong"), Line(kind="quiet")
        self._these_are = menu_button("These are…", self._items, icon_name="chevron-down")
        self._take_back = Button("Take back", take_back, icon_name="undo-2")
        self._legend = label(wrap=True)
        self._legend.setTextFormat(Qt.TextFormat.RichText)  # it has only our own words
        self.grid.asked.connect(self._ask_at_the_cells)
        self.grid.moved.connect(self._show_status)
        bar = row((self._status, 1), self._take_back, self._these_are)
        self.setLayout(column(bar, (self.grid, 1), self._legend, self._unread, gap=6))

    def show_plan(self, plan: Plan, can_take_back: bool, is_as_before: bool = False) -> None:
        self._take_back.setVisible(can_take_back)
        if plan is self._plan:
            return
        marked, self._plan = self._marked(plan), plan
        self.grid.show_sheet(marked)
        self._these_are.setEnabled(plan.kind not in ("tickets", "statement"))
        used = marked.meanings_used() - {*DETAILS, "nothing"}
        self._legend.setText(" ".join(_swatch(key) for key in LABELS if key in used))
        unread = marked.count_unread()
        words = f"{count(unread, 'plain cell is', 'plain cells are')} not read." if unread else ""
        is_recalled = plan.is_recalled or is_as_before
        recalled = "Marked as you marked a sheet like it." if is_recalled else ""
        self._unread.setText(f"{words} {recalled}".strip() or "No cell is left plain.")
        self._show_status()

    def _marked(self, plan: Plan) -> Marked:
        """Mark a plan's sheet. If the plan only adds to the one in view, paint just what is new."""
        rows, selections = plan.sheet.rows, _selections(plan)
        shown = _selections(self._plan) if self._plan else ()
        if self.grid.marked.rows is rows and selections[: len(shown)] == shown:
            return self.grid.marked.with_more(selections[len(shown) :])
        return Marked(rows, selections)

    def _show_status(self) -> None:
        if blocks := self.grid.selected():
            meaning = words_for(self.grid.commonest_meaning(blocks[-1]))
            self._status.setText(f"{blocks[-1].address}: {meaning}")
        else:
            self._status.show_longest("Select what is wrong, and say what it is.", "Select cells")

    def _items(self) -> Iterator[MenuItem]:
        for group, labels in GROUPS.items():
            items: list[MenuItem] = [
                (text, partial(self._say, key)) for key, text in labels.items()
            ]
            yield from [(group, items)] if group else [*items, None]

    def _say(self, meaning: str) -> None:
        if not (blocks := self.grid.selected(meaning)):
            raise Refusal("First select some cells: drag over them, or click a column's letter.")
        self._point(blocks)
        self.grid.setFocus()

    def _ask_at_the_cells(self) -> None:
        if self._these_are.isEnabled():
            corner = self.grid.visualRect(self.grid.currentIndex()).bottomRight()
            pop_up(self.window(), self.grid.viewport().mapToGlobal(corner), self._items())


def _selections(plan: Plan) -> tuple[Selection, ...]:
    return (*plan.guessed, *plan.pointed) if plan.kind == "drawn" else (*table_selections(plan),)


def _swatch(meaning: str) -> str:
    colour, words = tint(meaning), f"\u00a0{words_for(meaning)}\u00a0".replace(" ", "\u00a0")
    return f'<span style="background: {colour and colour.name()}">{words}</span>'
