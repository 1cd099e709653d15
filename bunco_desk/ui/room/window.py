"""A full-screen window puts the show on a TV or a projector."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from bunco_desk.printing.canvas import Canvas
from bunco_desk.printing.themes import theme_of
from bunco_desk.ui.room.scenes import STAGE, Scene
from bunco_desk.ui.room.show import Show

_PAGE_MILLISECONDS = 6000


class RoomWindow(QWidget):
    """This window draws the show, on a second screen if there is one, and takes its keys."""

    def __init__(self, show: Show, desk_window: QWidget) -> None:
        super().__init__()
        self._show = show
        self.page = 0
        self.setWindowTitle("The room – Esc closes, F11 makes it a window")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(STAGE.size().toSize())
        page_timer = QTimer(self, interval=_PAGE_MILLISECONDS)
        page_timer.timeout.connect(self.turn_page)
        page_timer.start()
        show.changed.connect(self._follow)
        show.destroyed.connect(self.close)
        other_screen = next(
            (screen for screen in QGuiApplication.screens() if screen is not desk_window.screen()),
            None,
        )
        if other_screen is not None:
            self.setScreen(other_screen)
            self.move(other_screen.geometry().topLeft())
        self.showFullScreen()
        if other_screen is not None:
            desk_window.activateWindow()

    def _follow(self) -> None:
        self.update()

    def turn_page(self) -> None:
        self.page += 1
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = theme_of(self._show.night)
        scale = min(self.width() / STAGE.width(), self.height() / STAGE.height())
        with QPainter(self) as painter:
            painter.fillRect(
                self.rect(), QColor(theme.accent if self._show.is_ringing else theme.wash)
            )
            painter.translate(
                (self.width() - STAGE.width() * scale) / 2,
                (self.height() - STAGE.height() * scale) / 2,
            )
            Scene(Canvas(painter, scale, theme), self._show, self.page).draw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._show.is_revealing:
            self._show.reveal()
        else:
            self.turn_page()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        show = self._show
        onward = show.reveal if show.is_revealing else self.turn_page
        resize = self.showNormal if self.isFullScreen() else self.showFullScreen
        actions: dict[int, Callable[[], object]] = {
            key.Key_Escape: self.close,
            key.Key_F11: resize,
            key.Key_F: resize,
            key.Key_T: show.start_or_pause,
            key.Key_B: show.ring,
            key.Key_F9: show.ring,
            key.Key_F8: show.start_or_pause,
            key.Key_Space: show.start_or_pause if show.clock and not show.is_over else onward,
            key.Key_Right: onward,
            key.Key_Left: lambda: show.reveal(-1),
        }
        if event.key() in actions and not event.isAutoRepeat():
            actions[event.key()]()
