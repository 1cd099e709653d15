"""A bar on the night's page works the room's bell, countdown and big screen."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.model.night import Night
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.key_names import in_native_keys
from bunco_desk.ui.kit.layout import Spread, panel, row
from bunco_desk.ui.room.show import Show

if TYPE_CHECKING:
    from bunco_desk.ui.room.window import RoomWindow


class RoomBar(QWidget):
    """This bar has the buttons for the bell, the countdown and the big screen.

    It is out of sight unless the big screen is on, the night has a timer, or the bell is ringing.
    """

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__()
        self.room = room = Show(desk, night, self)
        self.big_screen: RoomWindow | None = None
        self.clock = label(kind="figure")
        self._bell = Button(in_native_keys("Ring the bell (F9)"), room.ring, icon_name="bell")
        self._bell.setCheckable(True)
        self._start = Button("", room.start_or_pause, icon_name="timer")
        self._reset = Button("Reset", room.reset)
        self._reveal = Button("Show the next prize", room.reveal, icon_name="trophy")
        self._close = Button("Close the big screen", self.close_screen, icon_name="tv")
        timing = panel(row(self._bell, self._start, self._reset, self.clock))
        self._for_screen = panel(row(self._reveal, self._close))
        self.setLayout(Spread(timing, self._for_screen))
        room.changed.connect(self.refresh)
        room.ended.connect(self.close_screen)

    def open_screen(self) -> None:
        from bunco_desk.ui.room.window import RoomWindow

        if self.big_screen is None:
            self.big_screen = RoomWindow(self.room, self.window())
            self.big_screen.destroyed.connect(self._screen_closed)
            self.refresh()

    def close_screen(self) -> None:
        if self.big_screen is not None:
            self.big_screen.close()

    def _screen_closed(self) -> None:
        self.big_screen = None
        self.refresh()

    def refresh(self) -> None:
        room = self.room
        is_screen_on = self.big_screen is not None
        is_timed = bool(room.clock) and not room.is_over
        self.setVisible(is_screen_on or is_timed or room.is_ringing)
        self._bell.setChecked(room.is_ringing)
        if room.is_ringing:
            self.clock.setText("Bell!")
        else:
            self.clock.setText(room.clock if is_timed else "")
        self._start.set_label(in_native_keys("Pause (F8)" if room.is_running else "Start (F8)"))
        for button in (self._start, self._reset):
            button.setVisible(is_timed)
        has_prizes_to_show = room.is_over or room.night.entry != "tables"
        self._reveal.setVisible(is_screen_on and has_prizes_to_show and not room.is_drawing)
        self._for_screen.setVisible(is_screen_on)
