"""This module drops keys not meant as commands: one held down, and the digits of an Alt code."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QPlainTextEdit

from bunco_desk.ui.kit.controls import ENTER_KEYS
from bunco_desk.ui.kit.style import application

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_MOVING_KEYS = {
    *(_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down),
    *(_Key.Key_PageUp, _Key.Key_PageDown, _Key.Key_Tab, _Key.Key_Backtab),
}
_KEY_EVENTS = (QEvent.Type.KeyPress, QEvent.Type.KeyRelease, QEvent.Type.ShortcutOverride)
_CODE_LENGTH = 4


class KeyGuard(QObject):
    """The guard watches whatever has the keyboard, so that no page has to think of stray keys.

    It also offers each paste to `takes_paste`, which may have a better use for it than the widget.
    """

    def __init__(self, parent: QObject, takes_paste: Callable[[], bool] = bool) -> None:
        super().__init__(parent)
        self._takes_paste = takes_paste
        self._code_digits = 0  # how many digits of an Alt code have been typed
        self._last_release = (0, 0)  # the last key to come up, and when
        self._pressed_in = 0  # the id of the widget in which the last key went down
        application().focusChanged.connect(self._watch)

    def _watch(self) -> None:
        if (focused := application().focusWidget()) is not None:
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _KEY_EVENTS or not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyRelease:
            self._last_release = (event.key(), event.timestamp())
            return False
        is_press = event.type() == QEvent.Type.KeyPress
        if self._is_in_alt_code(event):
            if is_press and (self._code_digits or event.key() == _Key.Key_0):
                self._code_digits = (self._code_digits + 1) % _CODE_LENGTH
            event.accept()  # which keeps it from the shortcuts
            return True
        if is_press and event.key() != _Key.Key_Alt:
            self._code_digits = 0
        if is_press and event.matches(QKeySequence.StandardKey.Paste) and self._takes_paste():
            return True
        return is_press and self._is_unwanted_repeat(watched, event)

    def _is_unwanted_repeat(self, watched: QObject, event: QKeyEvent) -> bool:
        # On X11 a repeat is a release and a press at one instant, which Qt misses when it is busy.
        is_unmarked = event.timestamp() and self._last_release == (event.key(), event.timestamp())
        if not (event.isAutoRepeat() or is_unmarked):
            self._pressed_in = id(application().focusWidget())
            return False
        if event.key() in _MOVING_KEYS:
            return not event.isAutoRepeat()  # the Play step deals with marked repeats itself
        is_text = isinstance(watched, QLineEdit | QPlainTextEdit | QAbstractSpinBox)
        return not is_text or event.key() in ENTER_KEYS or self._pressed_in != id(watched)

    def _is_in_alt_code(self, event: QKeyEvent) -> bool:
        """Return whether the key is a digit of an Alt code.

        Windows types é for Alt+0233 on the number pad, and sends each digit as a key too.
        """
        held = event.modifiers()
        # With Num Lock off the pad's digits come as arrows. On a Mac all arrows are the pad's.
        is_pad = held & _Modifier.KeypadModifier and sys.platform != "darwin"
        if not (is_pad or _Key.Key_0 <= event.key() <= _Key.Key_9):
            return False
        if held & ~_Modifier.KeypadModifier != _Modifier.AltModifier:
            return False
        return bool(
            held & _Modifier.KeypadModifier or self._code_digits or event.key() == _Key.Key_0
        )
