"""This module describes tabs, and the parts of painted widgets, to a screen reader."""

from typing import Any

from PySide6.QtCore import QObject, QPoint, QRect
from PySide6.QtGui import QAccessible, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QWidget

from bunco_desk.ui.kit.controls import Tab, Tabs
from bunco_desk.ui.kit.parts import HasParts, Part

_Role = QAccessible.Role
_PRESS, _TOGGLE = QAccessibleWidget.pressAction(), QAccessibleWidget.toggleAction()
_GONE = Part("", QRect(), "ListItem")


def interface_for(widget: QObject) -> QAccessibleInterface | None:
    """Return our own description of a widget, or `None` where Qt's will do."""
    if isinstance(widget, Tab):
        return _TabInterface(widget)
    if isinstance(widget, Tabs):
        return QAccessibleWidget(widget, _Role.PageTabList)
    if isinstance(widget, StandIn):
        return _PartInterface(widget)
    if isinstance(widget, HasParts) and isinstance(widget, QWidget):
        return _ParentInterface(widget, getattr(_Role, widget.parts_role))
    return None


class _TabInterface(QAccessibleWidget):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab, _Role.PageTab)
        self._tab = tab

    def state(self) -> QAccessible.State:
        state = super().state()
        state.selectable, state.selected = True, self._tab.isChecked()
        return state

    def actionNames(self) -> list[str]:
        return [_PRESS, *super().actionNames()]

    def doAction(self, name: str) -> None:
        if name == _PRESS:
            self._tab.click()
        else:
            super().doAction(name)


class StandIn(QWidget):
    """A stand-in is a widget that represents one painted part, and is never shown.

    Qt ends an interface with its object, so this ends the part's interface with the real widget.
    """

    def __init__(self, parent: QWidget, number: int) -> None:
        super().__init__(parent)
        self.number = number
        self.hide()


def _painting_widget(widget: QWidget) -> QWidget:
    """Return the real widget that paints what a stand-in represents."""
    while isinstance(widget, StandIn):
        widget = widget.parentWidget() or QWidget()
    return widget


def _part_count(widget: QWidget) -> int:
    return widget.part_count() if isinstance(widget, HasParts) else len(_part(widget).parts)


def _part(widget: QWidget) -> Part:
    """Return the part that a stand-in represents, or `_GONE` if it is no longer there."""
    parent = widget.parentWidget()
    if not isinstance(widget, StandIn) or parent is None or widget.number >= _part_count(parent):
        return _GONE
    if isinstance(parent, HasParts):
        return parent.part(widget.number)
    return _part(parent).parts[widget.number]


class _ParentInterface(QAccessibleWidget):
    """This interface gives a widget one child for each of its painted parts."""

    def __init__(self, widget: QWidget, role: QAccessible.Role) -> None:
        super().__init__(widget, role)
        self._widget = widget
        self._children: dict[int, StandIn] = {}

    def childCount(self) -> int:
        return _part_count(self._widget)

    # These three give an interface or `None`, which PySide's stubs leave out.
    def child(self, number: int) -> Any:
        if not 0 <= number < self.childCount():
            return None
        if number not in self._children:
            self._children[number] = StandIn(self._widget, number)
        return QAccessible.queryAccessibleInterface(self._children[number])

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        for number, stand_in in self._children.items():
            if stand_in is child.object():
                return number
        return -1

    def childAt(self, x: int, y: int) -> Any:
        children = map(self.child, range(self.childCount()))
        return next((child for child in children if child and child.rect().contains(x, y)), None)

    def focusChild(self) -> Any:
        children = map(self.child, range(self.childCount()))
        return next((child for child in children if child and child.state().focused), None)


class _PartInterface(_ParentInterface):
    def __init__(self, stand_in: StandIn) -> None:
        super().__init__(stand_in, _Role.ListItem)

    def role(self) -> QAccessible.Role:
        role: QAccessible.Role = getattr(_Role, _part(self._widget).role)
        return role

    def text(self, which: QAccessible.Text) -> str:
        return _part(self._widget).name if which == QAccessible.Text.Name else ""

    def rect(self) -> QRect:
        return _part(self._widget).box.translated(
            _painting_widget(self._widget).mapToGlobal(QPoint())
        )

    def state(self) -> QAccessible.State:
        part = _part(self._widget)
        owner = _painting_widget(self._widget)
        state = QAccessible.State()
        state.invisible = part is _GONE or not owner.isVisible()
        state.offscreen = not owner.rect().intersects(part.box)
        state.disabled = not owner.isEnabled()
        state.checkable = part.checked is not None
        state.checked = bool(part.checked)
        state.focusable = state.selectable = self._widget.parentWidget() is owner
        state.selected = part.is_current
        state.focused = part.is_current and owner.hasFocus()
        return state

    def actionNames(self) -> list[str]:
        part = _part(self._widget)
        if not part.act:
            return []
        return [_PRESS] if part.checked is None else [_PRESS, _TOGGLE]

    def doAction(self, name: str) -> None:
        act = _part(self._widget).act
        if act and name in (_PRESS, _TOGGLE) and _painting_widget(self._widget).isEnabled():
            act()
