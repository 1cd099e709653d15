"""A fundraiser's door shows whoever was just checked in, and her table in large type."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import table_name
from bunco_desk.ui.kit.controls import Line, label
from bunco_desk.ui.kit.layout import row
from bunco_desk.ui.kit.notices import announce


class Greeting(QWidget):
    """A greeting shows one player's table, her name, and any amount to pay."""

    def __init__(self) -> None:
        super().__init__()
        self._table = label(kind="huge")
        self._name = Line(kind="heading")
        self._owes = label(kind="warn")
        self.setLayout(row(self._table, (self._name, 1), self._owes, gap=18))
        self.greet("", None, "")

    def greet(self, name: str, table: int | None, owes: str) -> None:
        """Show and announce a player's table. With no name, wait for the next player."""
        where = table_name(table) if name and table is not None else "Table –"
        if (where, name, owes) != (self._table.text(), self._name.text(), self._owes.text()):
            self._table.setText(where)
            self._name.setText(name)
            self._owes.setText(owes)
            if name:
                announce(self, f"{name}, {where}. {owes}")
