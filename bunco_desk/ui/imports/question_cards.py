"""A preview puts each question on a card, with the field that answers it."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from bunco_desk.ui.kit.controls import ENTER_KEYS, label
from bunco_desk.ui.kit.layout import STRETCH, card, column, row


def asking(text: str, *fields: QWidget, is_open: bool = True) -> QWidget:
    """Make a card for a question, which is marked for as long as it `is_open`."""
    answer = row(*fields[:2], STRETCH) if fields else None
    more = row(*fields[2:], STRETCH) if fields[2:] else None
    content = column(label(text, wrap=True), answer, more, gap=6, margin=(12, 8))
    return card(content, "warn" if is_open else "info")


class AnswerField(QLineEdit):
    """In this field, Enter uses what was typed, and does not start the import."""

    entered = Signal()

    def __init__(self, name: str, text: str) -> None:
        super().__init__(text)
        self.setAccessibleName(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.entered.emit()
        else:
            super().keyPressEvent(event)
