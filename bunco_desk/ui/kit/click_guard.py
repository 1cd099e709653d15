"""A double-click does one thing: its second click never lands on what the first uncovered."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

_Type = QEvent.Type
_CLICK_EVENTS = (_Type.MouseButtonPress, _Type.MouseButtonDblClick, _Type.MouseButtonRelease)
_SLIP = 8  # pixels that a hand may move between the two clicks
_COUNTS_EACH_CLICK = "counts_each_click"


def _widget_under(press: QMouseEvent, window: QObject) -> QWidget | None:
    """Ask the window itself, since `QApplication.widgetAt` finds nothing beyond the screen."""
    tops = (top for top in QApplication.topLevelWidgets() if top.windowHandle() is window)
    return next((top.childAt(press.position().toPoint()) for top in tops), None)


class _ClickGuard(QObject):
    """The guard sees each click as it reaches a window, before any widget does.

    It drops a quick second click on another widget than the first, or on the same button. Text
    fields and tables get theirs, since a double-click means something there.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._first_time = -(2**63)  # long ago
        self._first_place = QPoint()
        self._first_widget: QWidget | None = None
        self._is_dropping = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _CLICK_EVENTS or not isinstance(event, QMouseEvent):
            return False
        if event.type() == _Type.MouseButtonPress:
            self._is_dropping = self._is_stray(event, _widget_under(event, watched))
        return self._is_dropping

    def _is_stray(self, press: QMouseEvent, widget: QWidget | None) -> bool:
        place = press.globalPosition().toPoint()
        if self._is_soon_and_near(press.timestamp(), place):
            is_plain_button = isinstance(widget, QAbstractButton) and not widget.property(
                _COUNTS_EACH_CLICK
            )
            if widget is not self._first_widget or is_plain_button:
                return True
        self._first_time, self._first_place, self._first_widget = press.timestamp(), place, widget
        return False

    def _is_soon_and_near(self, time: int, place: QPoint) -> bool:
        is_soon = 0 <= time - self._first_time < QApplication.doubleClickInterval()
        return is_soon and (place - self._first_place).manhattanLength() <= _SLIP


@cache
def _guard_of(application: QObject) -> _ClickGuard:
    """Return the one guard. `findChild` would have PySide build all of QStyle's enums."""
    return _ClickGuard(application)


def guard_clicks(window: QWidget) -> None:
    """Watch the clicks in a window, a form or a menu that is being shown."""
    window.winId()  # which gives a menu its window before it is shown
    window.windowHandle().installEventFilter(_guard_of(QApplication.instance()))


def counts_each_click(*buttons: QWidget) -> None:
    """Let these buttons take every click, since they are pressed fast on purpose."""
    for button in buttons:
        button.setProperty(_COUNTS_EACH_CLICK, True)
