"""This module keeps the main window's size, zoom and colours."""

from time import monotonic, sleep
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLabel

from bunco_desk import APP_NAME
from bunco_desk.ui.club_opener import ClubOpener
from bunco_desk.ui.kit.look import is_short, look, restyle_followers
from bunco_desk.ui.kit.style import application, apply_style
from bunco_desk.ui.settings import ZOOMS, Settings

if TYPE_CHECKING:
    from PySide6.QtCore import QEvent, QObject
    from PySide6.QtGui import QPaintEvent

    from bunco_desk.ui.main_window.shell import Shell

_TITLE_BAR = 40
# A window of at least this width and height grows everything by so much, on top of the chosen zoom.
_GROWTH = ((2400, 1260, 1.6), (1800, 940, 1.25), (1560, 830, 1.1))
_LONGEST_WAIT_TO_SHOW = 0.5  # seconds; a window that starts minimised is never painted


class _Notice(QLabel):
    """The notice is all that an opening window holds, and tells when it has reached the screen."""

    is_painted = False

    def paintEvent(self, event: "QPaintEvent") -> None:
        super().paintEvent(event)
        self.is_painted = True


class Frame(ClubOpener):
    """The frame is the main window's size, zoom and colours.

    A change to any of them restyles what is there. Nothing is built again.
    """

    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings.load()
        self.shell: Shell | None = None
        self.is_opening = False
        self.setMinimumSize(800, 500)
        self.resize(1280, 720)
        if not self.restoreGeometry(QByteArray.fromBase64(self.settings.geometry.encode())):
            room = self.screen().availableSize()
            if room.height() < self.height() + _TITLE_BAR:  # or Undo would be off the screen
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self._restyle()
        application().styleHints().colorSchemeChanged.connect(self._restyle)

    def show_opening(self, words: str) -> None:
        """Put the window on the screen with only these words in it, and wait for it."""
        notice = _Notice(words, alignment=Qt.AlignmentFlag.AlignCenter)
        notice.setProperty("kind", "heading")
        self.setCentralWidget(notice)
        self.setWindowTitle(APP_NAME)
        self.show()
        give_up_at = monotonic() + _LONGEST_WAIT_TO_SHOW
        application().processEvents()
        while not notice.is_painted and monotonic() < give_up_at:
            sleep(0.002)
            application().processEvents()

    def end_opening(self) -> None:
        """Paint what is now in the window, drop the keys that have queued up, and take new ones."""
        application().processEvents()
        self.is_opening = False

    def announce(self, text: str) -> None:
        if self.shell is not None:
            self.shell.desk.say(text)

    def zoom(self, by: int) -> None:
        """Make the text `by` steps larger or smaller. 0 goes back to the usual size."""
        step = ZOOMS.index(self.settings.zoom) + by if by else 0
        self.settings.zoom = ZOOMS[max(0, min(step, len(ZOOMS) - 1))]
        self.settings.save()
        self._restyle()

    def set_appearance(self, appearance: str) -> None:
        self.settings.appearance = appearance
        self.settings.save()
        self._restyle()

    def _growth(self) -> float:
        size = self.size()
        if self.isMaximized():  # it may not have been given its size yet
            size = size.expandedTo(self.screen().availableSize())
        for width, height, growth in _GROWTH:
            if size.width() >= width and size.height() >= height:
                return growth
        return 1.0

    def _restyle(self) -> None:
        self._grown = self._growth()
        apply_style(self.settings.appearance, round(self.settings.zoom + self._grown - 1, 2))
        self._follow_height()

    def _follow_height(self) -> None:
        if look.is_short != is_short(self):
            look.is_short = is_short(self)
            restyle_followers()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._growth() != self._grown:
            self._restyle()
        self._follow_height()
        super().resizeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.is_opening:  # which has nothing to click yet, and no time to spare
            self._watch_input()

    def _watch_input(self) -> None:
        from bunco_desk.ui.kit.click_guard import guard_clicks

        self.windowHandle().installEventFilter(self)
        guard_clicks(self)

    def eventFilter(self, watched: "QObject", event: "QEvent") -> bool:
        kind, kinds = event.type(), event.Type
        is_a_key = kind in (kinds.KeyPress, kinds.KeyRelease)
        if self.is_opening and (event.isInputEvent() or kind == kinds.ShortcutOverride):
            event.accept()  # which keeps a shortcut from firing too
            return True
        if is_a_key or kind == kinds.MouseButtonPress:
            look.by_keyboard = is_a_key
        return False
