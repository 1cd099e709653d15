"""These fields keep what was typed when they cannot read it, and say why."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.ui.kit.controls import set_flag
from bunco_desk.ui.kit.trouble import tell

_CLICK_MILLISECONDS = 100


class Questioned:
    """A field inherits this to question what it cannot read.

    A form checks each of its questioned fields before it goes on.
    """

    def check(self) -> object:
        """Refuse what the field holds, if that cannot be read."""
        raise NotImplementedError

    def review(self) -> bool:
        """Return whether the field can be read. If not, mark it and tell the secretary why."""
        assert isinstance(self, QWidget)
        was_doubted = bool(self.property("doubt"))
        try:
            self.check()
        except Refusal as refusal:
            set_flag(self, "doubt", True)
            if QApplication.mouseButtons():  # a message now would move what is being pressed
                QTimer.singleShot(_CLICK_MILLISECONDS, self, self.review)
            else:
                tell(self, str(refusal))
            return False
        if was_doubted:
            set_flag(self, "doubt", False)
            tell(self, "")
        return True


class WholeEdit(QLineEdit):
    """This field holds a short value that is typed whole.

    A click selects the value, so that typing replaces it.
    """

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        select_if_clicked(self, event)


def select_if_clicked(field: QLineEdit | QAbstractSpinBox, event: QFocusEvent) -> None:
    if event.reason() == Qt.FocusReason.MouseFocusReason:
        QTimer.singleShot(0, field, field.selectAll)  # after the click has placed the cursor
