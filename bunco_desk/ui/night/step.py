"""What the Door, Play and Prizes steps have in common."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.night import Night
from bunco_desk.ui.desk import Desk


class Step(QWidget):
    """Made for one night, and shown it again after every change."""

    wants_step = Signal(str)

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__()
        self.desk, self.night = desk, night

    def show_night(self, night: Night) -> None:
        self.night = night
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        self.setFocus()
