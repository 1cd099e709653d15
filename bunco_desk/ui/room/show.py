"""The show is what the room sees and hears of a night. The desk and the big screen work it."""

import math
import time
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from bunco_desk.domain.awarding.prizes import Outcome, outcomes
from bunco_desk.domain.game.seating import current_round
from bunco_desk.domain.model.night import Night
from bunco_desk.services.night import nights, prizes
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.room.bell import load_bell

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QSoundEffect

_TICK_MILLISECONDS = 200
_FLASH_MILLISECONDS = 1600


class Show(QObject):
    """A show keeps a night's bell, its countdown, its draw, and how many prizes are revealed."""

    changed = Signal()
    ended = Signal()  # its night is gone, or the club is closing

    def __init__(self, desk: Desk, night: Night, parent: QObject) -> None:
        super().__init__(parent)
        self.desk = desk
        self.night = night
        self.revealed = 0  # how many prizes have been shown
        self.is_drawing = False
        self.basket: int | None = None  # the key of the one being drawn; `None` shows the winners
        self._seconds_at_start = float(night.rules.round_seconds or 0)
        self._started_at: float | None = None
        self._timed_round = current_round(night)  # whose time is on the clock
        self._rung_round: int | None = None  # the round in play when the bell last rang
        self._ticks = QTimer(self, interval=_TICK_MILLISECONDS)
        self._ticks.timeout.connect(self._tick)
        self._flash = QTimer(self, singleShot=True, interval=_FLASH_MILLISECONDS)
        self._flash.timeout.connect(self.changed)
        desk.changed.connect(self._follow_night)
        desk.closing.connect(self.ended)

    @cached_property
    def sound(self) -> "QSoundEffect | None":
        return load_bell(self)

    @property
    def is_ringing(self) -> bool:
        return self._flash.isActive()

    @property
    def is_running(self) -> bool:
        return self._started_at is not None

    @property
    def seconds_left(self) -> float:
        elapsed = time.monotonic() - self._started_at if self._started_at else 0
        return max(0.0, self._seconds_at_start - elapsed)

    @property
    def clock(self) -> str:
        """Give the time left, as in `1:45`, or nothing in a night without a timer."""
        minutes, seconds = divmod(math.ceil(self.seconds_left), 60)
        return f"{minutes}:{seconds:02d}" if self.night.rules.round_seconds else ""

    @property
    def is_over(self) -> bool:
        return (
            self.night.finished
            or self.revealed > 0
            or current_round(self.night) >= self.night.rules.round_count
        )

    def winners(self) -> list[Outcome]:
        """Return the prizes that are decided, with the first on the night's list last."""
        finished = prizes.as_if_finished(self.desk.club, self.night)
        return [outcome for outcome in reversed(outcomes(finished)) if outcome.award]

    def ring(self) -> None:
        if self.sound is not None:
            self.sound.play()
        self._rung_round = current_round(self.night)
        self._flash.start()
        self.changed.emit()

    def start_or_pause(self) -> None:
        if self.is_running:
            self._stop(self.seconds_left)
        elif self.night.rules.round_seconds:
            if self._seconds_at_start in (0, self.night.rules.round_seconds):
                self._seconds_at_start = self.night.rules.round_seconds
                # After the bell, the room may play on before the last round's results are in.
                in_play = current_round(self.night)
                self._timed_round = in_play + 1 if in_play == self._rung_round else in_play
            self._started_at = time.monotonic()
            self._ticks.start()
            self.changed.emit()

    def reset(self) -> None:
        self._stop(self.night.rules.round_seconds or 0)

    def reveal(self, by: int = 1) -> None:
        """Show the next prize, or step back. One step past the last prize shows them all."""
        self.revealed = max(0, min(self.revealed + by, len(self.winners()) + 1))
        self.changed.emit()

    def show_draw(self, basket: int | None) -> None:
        """Give the room the raffle, in place of the game."""
        self.is_drawing, self.basket = True, basket
        self.changed.emit()

    def end_draw(self) -> None:
        self.is_drawing = False
        self.changed.emit()

    @property
    def is_revealing(self) -> bool:
        """Return whether a click or a key in the room goes on to the next prize."""
        return self.is_over and not self.is_drawing

    def _stop(self, seconds_left: float) -> None:
        self._ticks.stop()
        self._seconds_at_start = seconds_left
        self._started_at = None
        self.changed.emit()

    def _tick(self) -> None:
        if self.seconds_left <= 0:
            self._stop(0)
            self.ring()
        self.changed.emit()

    def _follow_night(self) -> None:
        if all(night.id != self.night.id for night in nights.all_nights(self.desk.club)):
            self.ended.emit()
            return
        before = self.night
        self.night = nights.night_of(self.desk.club, before.id)
        in_play = current_round(self.night)
        is_left_over = in_play > self._timed_round
        if is_left_over:
            self._timed_round = in_play
        if is_left_over or before.rules.round_seconds != self.night.rules.round_seconds:
            self.reset()
        self.changed.emit()
