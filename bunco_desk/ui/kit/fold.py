"""This module folds rare choices away behind a link."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLayout, QWidget

from bunco_desk.ui.kit.controls import Button, label, tip
from bunco_desk.ui.kit.layout import STRETCH, column, panel, put_in_tab_order, row
from bunco_desk.ui.kit.look import follow_look, px


class Fold(QWidget):
    """A fold keeps rare choices out of sight until they are asked for or in use."""

    changed = Signal()

    def __init__(self, title: str, content: QLayout) -> None:
        super().__init__()
        self._content = panel(content)
        self._button = Button(title, self._toggle, "link", "chevron-right")
        self.setLayout(column(row(self._button, STRETCH), self._content))
        self.set_open(False)

    def shorten_title(self, title: str) -> None:
        """Show this title. The whole one stays as the tooltip, and for a screen reader."""
        whole = self._button.accessibleName()
        self._button.set_label(title)
        self._button.setAccessibleName(whole)
        self._button.setToolTip(tip(whole))

    def _toggle(self) -> None:
        """Open or close the fold, and take the keyboard so that Tab leads on from here."""
        self.set_open(self._content.isHidden())
        put_in_tab_order(self.window())
        self._button.setFocus()

    def set_open(self, is_open: bool) -> None:
        self._content.setVisible(is_open)
        self._button.set_icon("chevron-down" if is_open else "chevron-right")
        self.changed.emit()


def labelled(*fields: QWidget) -> QFormLayout:
    """Lay out the fields in rows, each beside its accessible name."""
    lines = QFormLayout()
    lines.setContentsMargins(0, 0, 0, 0)
    lines.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    follow_look(lines, lambda owner: owner.setSpacing(px(10)))
    for field in fields:
        lines.addRow(label(field.accessibleName()), field)
    return lines
