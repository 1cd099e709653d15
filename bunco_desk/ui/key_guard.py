"""Keys that she did not mean as commands: one that is held down, and the digits of an Alt code."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QPlainTextEdit

from bunco_desk.ui.kit.style import application

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_MOVING = {
    *(_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down),
    *(_Key.Key_PageUp, _Key.Key_PageDown, _Key.Key_Tab, _Key.Key_Backtab),
}
_ERASING = (_Key.Key_Backspace, _Key.Key_Delete)
_KEY_EVENTS = (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride)
_CODE_LENGTH = 4


class KeyGuard(QObject):
    """It watches whatever has the keyboard, so that no page has to think of these."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._code = 0  # how many digits of an Alt code she has typed
        application().focusChanged.connect(self._watch)

    def _watch(self) -> None:
        if (focused := application().focusWidget()) is not None:
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _KEY_EVENTS or not isinstance(event, QKeyEvent):
            return False
        is_press = event.type() == QEvent.Type.KeyPress
        if self._is_in_alt_code(event):
            if is_press and (self._code or event.key() == _Key.Key_0):
                self._code = (self._code + 1) % _CODE_LENGTH
            event.accept()  # which keeps it from the shortcuts
            return True
        if is_press and event.key() != _Key.Key_Alt:
            self._code = 0
        return is_press and event.isAutoRepeat() and not _may_repeat(watched, event)

    def _is_in_alt_code(self, event: QKeyEvent) -> bool:
        """Windows types é for Alt+0233 on the number pad, and sends each digit as a key too."""
        held = event.modifiers()
        if not _Key.Key_0 <= event.key() <= _Key.Key_9:
            return False
        if held & ~_Modifier.KeypadModifier != _Modifier.AltModifier:
            return False
        return bool(held & _Modifier.KeypadModifier or self._code or event.key() == _Key.Key_0)


def _may_repeat(watched: QObject, event: QKeyEvent) -> bool:
    is_text = isinstance(watched, QLineEdit | QPlainTextEdit | QAbstractSpinBox)
    return event.key() in _MOVING or (is_text and event.key() in _ERASING)
