"""This module decides whether Ctrl+Z in a text field undoes the typing or the last action."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from bunco_desk.ui.kit.style import application


class UndoKeys(QObject):
    """This filter lets a field keep Undo and Redo only while it holds something half typed.

    Otherwise they would do nothing at the door, where the keyboard rests in a field.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        application().focusChanged.connect(self._watch)

    def _watch(self) -> None:
        if (focused := application().focusWidget()) is not None and _field_of(focused):
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        field = _field_of(watched)
        keys = QKeySequence.StandardKey
        is_typing = field is not None and field.isModified() and bool(field.text())
        return not is_typing and (event.matches(keys.Undo) or event.matches(keys.Redo))


def _field_of(widget: QObject) -> QLineEdit | None:
    if widget.inherits("QAbstractSpinBox"):
        return widget.findChild(QLineEdit)
    return widget if isinstance(widget, QLineEdit) else None
