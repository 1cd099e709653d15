"""The Subs tab is the call list, in the secretary's own order."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.services.night import nights
from bunco_desk.services.season import planning, subs
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.key_names import in_native_keys
from bunco_desk.ui.kit.layout import Flow, column
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.members.forms import person_form
from bunco_desk.ui.night.messages import copy_message

_COLUMNS = (
    Column("Call", 52),
    words("Sub", 160, 2),
    words("Phone", 140),
    words("Last played", 130, spared=1),
    words("For", 150, 2, spared=2),
)
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class _MovableRows(Rows):
    """A row of this table is moved by dragging it, or by Ctrl with Up or Down."""

    dropped = Signal(object, int)  # a row's key, and the index that it is to have

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.keeps_selection = True
        self._dragged_from: int | None = None

    def move_current(self, by: int) -> None:
        index = self.currentIndex().row() + by
        if self.key is not None and 0 <= index < len(self.rows.keys):
            self.dropped.emit(self.key, index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.end_name()
            self.move_current(_STEPS[event.key()])
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        index = self.rowAt(int(event.position().y()))
        is_grabbed = index >= 0 and event.button() == Qt.MouseButton.LeftButton
        self._dragged_from = index if is_grabbed else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Show the dragged row where the pointer is. Nothing is saved until it is let go."""
        key, index = self.key, self.rowAt(int(event.position().y()))
        if self._dragged_from is not None and index not in (-1, self.currentIndex().row()):
            self.rows.keys = [other for other in self.rows.keys if other != key]
            self.rows.keys.insert(index, key)
            self.rows.refill()
            self.go_to(key)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, self._dragged_from = self._dragged_from, None
        super().mouseReleaseEvent(event)
        if start not in (None, self.currentIndex().row()):
            self.dropped.emit(self.key, self.currentIndex().row())


class Subs(Page):
    """This page lists the subs with their phones, when each last played, and for whom."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._rows = rows = _MovableRows("Subs")
        rows.find_by_name(desk.name)
        rows.dropped.connect(self._move)
        self._call = Button("Copy a call for subs", self._copy_call, icon_name="copy")
        actions = Flow(
            Button("Move up", partial(rows.move_current, -1), icon_name="arrow-up"),
            Button("Move down", partial(rows.move_current, 1), icon_name="arrow-down"),
            Button("Edit", self._edit, icon_name="pencil"),
            self._call,
        )
        hint = in_native_keys(
            "Call from the top. To move a sub, drag the row or press Ctrl+↑ or Ctrl+↓."
        )
        self.setLayout(column(label(hint, "quiet", wrap=True), (rows, 1), actions))

    def refresh(self) -> None:
        call_list = [sub.id for sub in subs.call_list(self.desk.club)]
        self._rows.fill(_COLUMNS, call_list, self._cells)
        if call_list and self._rows.key is None:
            self._rows.go_to(call_list[0])
        self._call.setVisible(self._next_night() is not None)

    def take_focus(self) -> None:
        self._rows.setFocus()

    def _move(self, sub: PersonId, index: int) -> None:
        self.desk.do(subs.move_sub, sub, index)
        self._rows.scrollTo(self._rows.currentIndex())

    def _cells(self, sub: PersonId) -> Cells:
        desk = self.desk
        last = subs.last_played(desk.club, sub)
        return (
            Cell(str(self._rows.rows.keys.index(sub) + 1), colour="quiet"),
            Cell(desk.name(sub), bold=True),
            desk.people[sub].phone or Cell("No phone", colour="quiet"),
            local.short_date(last.day) if last else Cell("Not yet", colour="quiet"),
            desk.name(last.stood_in_for) if last and last.stood_in_for else "",
        )

    def _edit(self) -> None:
        person_form(self, self.desk, self.desk.people[self._rows.key], lambda _: None)

    def _next_night(self) -> int | None:
        ahead = planning.upcoming(self.desk.club)
        return next((night.id for night in ahead if night.kind == "club"), None)

    def _copy_call(self) -> None:
        if night_id := self._next_night():
            copy_message(self, self.desk, nights.night_of(self.desk.club, night_id), "subs")
