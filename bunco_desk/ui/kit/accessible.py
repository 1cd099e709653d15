"""What a screen reader is told of tabs, and of the parts of painted widgets."""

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
    if isinstance(widget, Tab):
        return _TabInterface(widget)
    if isinstance(widget, Tabs):
        return QAccessibleWidget(widget, _Role.PageTabList)
    if isinstance(widget, StandIn):
        return _PartInterface(widget)
    if isinstance(widget, HasParts) and isinstance(widget, QWidget):
        return _Parent(widget, getattr(_Role, widget.parts_role))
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
        self._tab.click() if name == _PRESS else super().doAction(name)


class StandIn(QWidget):
    """Never shown. It is a part's object, so that Qt ends the part's interface with its widget."""

    def __init__(self, parent: QWidget, number: int) -> None:
        super().__init__(parent)
        self.number = number
        self.hide()


def _whole_of(widget: QWidget) -> QWidget:
    while isinstance(widget, StandIn):
        widget = widget.parentWidget() or QWidget()
    return widget


def _count(widget: QWidget) -> int:
    return widget.part_count() if isinstance(widget, HasParts) else len(_part(widget).parts)


def _part(widget: QWidget) -> Part:
    parent = widget.parentWidget()
    if not isinstance(widget, StandIn) or parent is None or widget.number >= _count(parent):
        return _GONE
    if isinstance(parent, HasParts):
        return parent.part(widget.number)
    return _part(parent).parts[widget.number]


class _Parent(QAccessibleWidget):
    def __init__(self, widget: QWidget, role: QAccessible.Role) -> None:
        super().__init__(widget, role)
        self._widget = widget
        self._children: dict[int, StandIn] = {}

    def childCount(self) -> int:
        return _count(self._widget)

    # These three give an interface or `None`, which PySide's stubs leave out.
    def child(self, number: int) -> Any:
        if not 0 <= number < self.childCount():
            return None
        if number not in self._children:
            self._children[number] = StandIn(self._widget, number)
        return QAccessible.queryAccessibleInterface(self._children[number])

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        return next((n for n, own in self._children.items() if own is child.object()), -1)

    def childAt(self, x: int, y: int) -> Any:
        children = map(self.child, range(self.childCount()))
        return next((child for child in children if child and child.rect().contains(x, y)), None)

    def focusChild(self) -> Any:
        children = map(self.child, range(self.childCount()))
        return next((child for child in children if child and child.state().focused), None)


class _PartInterface(_Parent):
    def __init__(self, stand_in: StandIn) -> None:
        super().__init__(stand_in, _Role.ListItem)

    def role(self) -> QAccessible.Role:
        role: QAccessible.Role = getattr(_Role, _part(self._widget).role)
        return role

    def text(self, which: QAccessible.Text) -> str:
        return _part(self._widget).name if which == QAccessible.Text.Name else ""

    def rect(self) -> QRect:
        return _part(self._widget).box.translated(_whole_of(self._widget).mapToGlobal(QPoint()))

    def state(self) -> QAccessible.State:
        part, whole, state = _part(self._widget), _whole_of(self._widget), QAccessible.State()
        state.invisible = part is _GONE or not whole.isVisible()
        state.offscreen = not whole.rect().intersects(part.box)
        state.disabled = not whole.isEnabled()
        state.checkable, state.checked = part.checked is not None, bool(part.checked)
        state.focusable = state.selectable = self._widget.parentWidget() is whole
        state.selected, state.focused = part.is_current, part.is_current and whole.hasFocus()
        return state

    def actionNames(self) -> list[str]:
        part = _part(self._widget)
        return [_PRESS, *[_TOGGLE] * (part.checked is not None)] if part.act else []

    def doAction(self, name: str) -> None:
        act = _part(self._widget).act
        if act and name in (_PRESS, _TOGGLE) and _whole_of(self._widget).isEnabled():
            act()
