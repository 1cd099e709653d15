"""The round's clock can be seen and worked from a dialog, which shuts out the page's own keys."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.key_names import BELL, COUNTDOWN, in_native_keys
from bunco_desk.ui.kit.layout import row
from bunco_desk.ui.room.show import Show


class DialogClock(QWidget):
    """This shows the countdown, if the night has one, and gives its dialog the room's keys."""

    def __init__(self, room: Show, dialog: QWidget) -> None:
        super().__init__(dialog)
        self._room = room
        self._time = label(kind="figure")
        self._start = Button("", room.start_or_pause, icon_name="timer")
        self.setLayout(row(self._time, self._start))
        for keys, action in ((COUNTDOWN, room.start_or_pause), (BELL, room.ring)):
            for key in keys:
                QShortcut(QKeySequence(key), dialog, action).setAutoRepeat(False)
        room.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        room = self._room
        self.setVisible(bool(room.clock) and not room.is_over)
        self._time.setText(room.clock if room.seconds_left else "Time's up: press B")
        self._start.set_label(in_native_keys("Pause (F8)" if room.is_running else "Start (F8)"))
