"""A club is of the same people each time, or of whoever turns up. Here it says which."""

from collections.abc import Callable

from PySide6.QtWidgets import QRadioButton, QWidget

from bunco_desk.ui.kit.layout import Flow


class WhoComes(QWidget):
    """This offers the two kinds of club. `chosen` is told whether the user chose a drop-in one."""

    def __init__(self, chosen: Callable[[bool], object] | None = None) -> None:
        super().__init__()
        self._same = QRadioButton("The same people each time")
        self._drop_in = QRadioButton("Whoever turns up")
        for radio in (self._same, self._drop_in):
            radio.setAccessibleName(radio.text())
            if chosen:
                radio.clicked.connect(lambda: chosen(self.is_drop_in))
        self.setLayout(Flow(self._same, self._drop_in, gap=16, line_gap=0))
        self.select(False)

    @property
    def is_drop_in(self) -> bool:
        return self._drop_in.isChecked()

    def select(self, drop_in: bool) -> None:
        (self._drop_in if drop_in else self._same).setChecked(True)
