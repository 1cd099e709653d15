"""The main window: which club is open, and how it looks.

Dialogs are imported where they are used: PySide builds each Qt class on import, at some cost.
"""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QLockFile, QObject, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow

from bunco_desk import APP_NAME
from bunco_desk.domain.errors import Refusal
from bunco_desk.folders import clubs_folder, her_folder
from bunco_desk.logbook import log_bug
from bunco_desk.services import clubs, safekeeping
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.failures import Damaged, NotAClub
from bunco_desk.ui.club_lock import lock_club
from bunco_desk.ui.kit.look import look
from bunco_desk.ui.kit.style import application, apply_style
from bunco_desk.ui.menus import Menus
from bunco_desk.ui.settings import ZOOMS, Settings
from bunco_desk.ui.shell import Shell
from bunco_desk.ui.undo_keys import UndoKeys
from bunco_desk.ui.worker import Worker

if TYPE_CHECKING:
    from bunco_desk.ui.welcome import Welcome

CLUB_SUFFIX = ".bunco"
_TITLE_BAR = 40
Readiness = Callable[[], str | None]


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings.load()
        apply_style(self.settings.appearance, self.settings.zoom)
        self.club: ClubFile | None = None
        self.shell: Shell | None = None
        self._welcome: Welcome | None = None
        self._lock: QLockFile | None = None
        self.worker = Worker(self)
        self.worker.failed.connect(self.report)
        self.worker.busy.connect(self._show_busy)
        self.menus = Menus(self)
        UndoKeys(self)
        self.setAcceptDrops(True)
        self.setMinimumSize(800, 500)
        self.resize(1280, 720)
        if not self.restoreGeometry(QByteArray.fromBase64(self.settings.geometry.encode())):
            room = self.screen().availableSize()
            if room.height() < self.height() + _TITLE_BAR:  # or Undo would be off the screen
                self.setWindowState(Qt.WindowState.WindowMaximized)
        application().styleHints().colorSchemeChanged.connect(self._restyle)

    def start(self, path: Path | None = None, ready: Readiness | None = None) -> None:
        if path := path or self.settings.last_path:
            self.open_club(path, ready)
        else:
            self._build()

    def open_club(self, path: Path, ready: Readiness | None = None) -> bool:
        """If it cannot be opened, whatever is open stays so.

        `ready` gives the outcome of `make_ready`, if that was begun earlier.
        """
        if self.club is not None and self.club.path.resolve() == path.resolve():
            return True
        try:
            with ExitStack() as undone_if_refused:
                lock = lock_club(path)
                undone_if_refused.callback(lock.unlock)
                trouble = ready() if ready else safekeeping.make_ready(path)
                club = clubs.open_club(path, examine=False)
                undone_if_refused.pop_all()
        except Refusal as refusal:
            if self.centralWidget() is None:
                self._build()
            self.report(refusal)
            if isinstance(refusal, Damaged | NotAClub):
                from bunco_desk.ui.recovery import offer_backup

                offer_backup(self, path, str(refusal))
            return False
        self._put_away()
        self.club, self._lock = club, lock
        if self.settings.last_club != str(path.resolve()):
            self.settings.last_club, self.settings.place = str(path.resolve()), {}
            self.settings.save()
        self._build()
        if trouble:
            self.report(Refusal(trouble))
        return True

    def browse(self) -> None:
        from PySide6.QtWidgets import QFileDialog

        kinds = f"Bunco Desk clubs (*{CLUB_SUFFIX});;All files (*)"
        folder = str(clubs_folder()) if clubs_folder().is_dir() else her_folder()
        chosen, _ = QFileDialog.getOpenFileName(self, "Open a club", folder, kinds)
        if chosen:
            self.open_club(Path(chosen))

    def show_welcome(self) -> None:
        self._put_away()
        self._build()

    def zoom(self, by: int) -> None:
        """0 goes back to the usual size."""
        step = ZOOMS.index(self.settings.zoom) + by if by else 0
        self.settings.zoom = ZOOMS[max(0, min(step, len(ZOOMS) - 1))]
        self._restyle()

    def set_appearance(self, appearance: str) -> None:
        self.settings.appearance = appearance
        self._restyle()

    def report(self, error: BaseException) -> None:
        text = str(error) if isinstance(error, Refusal) else log_bug(error)
        shown = self.centralWidget()
        if isinstance(shown, Shell):
            shown.toast.say(text, "warn")
        elif self._welcome is not None:
            self._welcome.problem.say(text)

    def _restyle(self) -> None:
        self._leave_shell()
        apply_style(self.settings.appearance, self.settings.zoom)
        self._build()

    def _build(self) -> None:
        before, self._welcome = self._welcome, None
        if self.club is not None:
            self.shell = Shell(self.club, self.worker)
            self.shell.desk.changed.connect(self._follow)
            self.setCentralWidget(self.shell)
            self.shell.show()
            self.shell.resume(self.settings.place)
        else:
            from bunco_desk.ui.welcome import Welcome

            self._welcome = Welcome(self.worker, self.open_club, self.browse)
            if before is not None:
                self._welcome.carry_on_from(before)
            self.setCentralWidget(self._welcome)
            self._welcome.name.setFocus()
        self._follow()

    def _follow(self) -> None:
        name = self.shell.desk.details.name if self.shell else "Welcome"
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} – {APP_NAME}")
        self.menus.follow(self.shell)

    def _show_busy(self, doing: str) -> None:
        self.menuBar().setEnabled(not doing)
        self.menus.follow(None if doing else self.shell)

    def _leave_shell(self) -> None:
        if self.shell is not None:
            self.settings.place = self.shell.leave()
            self.shell = None
        self.settings.save()

    def _put_away(self) -> None:
        self.worker.wait()
        self._leave_shell()
        if self.club is not None:
            safekeeping.back_up(self.club, "on closing")  # if it fails, the next opening says so
            self.club.close()
            self.club = None
        if self._lock is not None:
            self._lock.unlock()

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (
            QEvent.Type.KeyRelease,
            QEvent.Type.KeyPress,
            QEvent.Type.MouseButtonPress,
        ):
            look.by_keyboard = event.type() != QEvent.Type.MouseButtonPress
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        self.settings.geometry = self.saveGeometry().toBase64().toStdString()
        self._put_away()
        super().closeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not self.worker.is_busy and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if self.shell is None or paths[0].suffix.lower() == CLUB_SUFFIX:
            self.open_club(paths[0])
        else:
            self.shell.import_files(paths)
