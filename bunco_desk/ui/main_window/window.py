"""The main window: which club is open.

Dialogs are imported where they are used: PySide builds each Qt class on import, at some cost.
"""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QMimeData, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk import APP_NAME
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.folders import clubs_folder, her_folder
from bunco_desk.services.club import clubs, safekeeping
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.failures import Damaged, NotAClub
from bunco_desk.ui.file_trouble.club_lock import lock_club
from bunco_desk.ui.kit.trouble import trouble_words
from bunco_desk.ui.main_window.frame import Frame
from bunco_desk.ui.main_window.key_guard import KeyGuard
from bunco_desk.ui.main_window.menus import Menus
from bunco_desk.ui.main_window.shell import Shell
from bunco_desk.ui.main_window.undo_keys import UndoKeys
from bunco_desk.ui.worker import Worker

if TYPE_CHECKING:
    from bunco_desk.ui.main_window.welcome import Welcome

CLUB_SUFFIX = ".bunco"
_LOOK_AGAIN = 250  # ms
Readiness = Callable[[], str | None]


class Window(Frame):
    def __init__(self) -> None:
        super().__init__()
        self.club: ClubFile | None = None
        self._welcome: Welcome | None = None
        self._lock: QLockFile | None = None
        self.worker = Worker(self)
        self.worker.failed.connect(self.report)
        self.worker.busy.connect(self._show_busy)
        self.menus = Menus(self)
        UndoKeys(self)
        KeyGuard(self, lambda: self._take_photos(QApplication.clipboard().mimeData()))
        self.setAcceptDrops(True)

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
        except Exception as error:
            if self.centralWidget() is None:
                self._build()
            self._turn_away(path, error, isinstance(error, Damaged | NotAClub))
            return False
        self._put_away()
        self.club, self._lock = club, lock
        if self.settings.last_club != str(path.resolve()):
            self.settings.place = {}
        try:
            self._build()
        except Exception as error:
            self._put_away(backs_up=False)
            self._build()
            self._turn_away(path, error, True)
            return False
        if self.settings.last_club != str(path.resolve()):
            self.settings.last_club = str(path.resolve())
            self.settings.save()
        if trouble:
            self.report(Refusal(trouble))
        return True

    def _turn_away(self, path: Path, error: Exception, may_restore: bool) -> None:
        text = trouble_words(error)
        text = text if path.name in text else f"{path.name} could not be opened. {text}"
        self.show_trouble(text)
        if may_restore:
            from bunco_desk.ui.file_trouble.recovery import offer_backup

            offer_backup(self, path, text)

    def _reopen(self) -> None:
        if self.club is not None:
            path = self.club.path
            self.show_welcome()
            self.open_club(path)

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

    def report(self, error: BaseException) -> None:
        """In the form that is in front, if there is one."""
        front = QApplication.activeModalWidget()
        is_ours = front is not None and front in self._forms()
        getattr(front if is_ours else self, "show_trouble", self.show_trouble)(trouble_words(error))

    def show_trouble(self, text: str) -> None:
        if self.shell is not None:
            self.shell.desk.say(text, "warn")
        elif self._welcome is not None:
            self._welcome.problem.say(text)

    def _build(self) -> None:
        if self.club is not None:
            self._welcome, self.shell = None, Shell(self.club, self.worker, self.settings)
            self.shell.desk.changed.connect(self._follow)
            self.shell.file_watch.wants_reopening.connect(self._reopen)
            self.setCentralWidget(self.shell)
            self.shell.show()
            self.shell.resume(self.settings.place)
        elif self._welcome is None:
            from bunco_desk.ui.main_window.welcome import Welcome

            self._welcome = Welcome(self.worker, self.open_club, self.browse)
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

    def _forms(self) -> list[QWidget]:
        """With any open menu or list."""
        shown = (other for other in QApplication.topLevelWidgets() if other.isVisible())
        return sorted(
            (one for one in shown if self in _parents(one)), key=lambda w: len(_parents(w))
        )

    def _put_away(self, backs_up: bool = True) -> None:
        """No form, and no job's sequel, outlives its club."""
        self.worker.finish()
        if self.shell is not None:
            for form in reversed(self._forms()):
                form.close()
            self.settings.place = self.shell.leave()
            self.shell = None
        self.settings.save()
        if self.club is not None:
            with suppress(Refusal):  # if it fails, the next opening says so
                if backs_up and not self.club.is_displaced():
                    safekeeping.back_up(self.club, "on closing")
            self.club.close()
            self.club = None
        if self._lock is not None:
            self._lock.unlock()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.settings.geometry = self.saveGeometry().toBase64().toStdString()
        self._put_away()
        super().closeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        is_welcome = data.hasImage() or any(url.isLocalFile() for url in data.urls())
        if is_welcome and not self.worker.is_busy:
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            self._take(paths)
        else:
            self._take_photos(event.mimeData())

    def _take_photos(self, data: QMimeData | None) -> bool:
        """Whether it holds photos, and they were taken for score cards."""
        if self.shell is None or data is None or not (data.hasImage() or data.hasUrls()):
            return False
        from bunco_desk.ui.photos.sources import held_by

        front = QApplication.activeModalWidget()
        take = getattr(front, "take_photos", None) if front else self.shell.read_photos
        if take is None or self.worker.is_busy or not (photos := held_by(data)):
            return False
        take(photos)
        return True

    def open_when_free(self, path: Path) -> None:
        """A form that is open, or a job that runs, is never cut short by a file from outside."""
        if self.worker.is_busy or QApplication.activeModalWidget() is not None:
            QTimer.singleShot(_LOOK_AGAIN, self, lambda: self.open_when_free(path))
        else:
            self._take([path])

    def _take(self, paths: list[Path]) -> None:
        if self.shell is None or paths[0].suffix.lower() == CLUB_SUFFIX:
            self.open_club(paths[0])
        else:
            self.shell.import_files(paths)


def _parents(widget: QWidget) -> list[QWidget]:
    parent = widget.parentWidget()
    return [] if parent is None else [parent, *_parents(parent)]
