"""This module has the main window, which decides which club is open.

The window is on the screen before the club's code is loaded, so all of that is imported where it is
used. So are dialogs: PySide builds each Qt class on import, at some cost.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk import APP_NAME
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.folders import clubs_folder, her_folder
from bunco_desk.starting import meanwhile
from bunco_desk.ui.main_window.frame import Frame

if TYPE_CHECKING:
    from PySide6.QtCore import QLockFile, QMimeData
    from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent

    from bunco_desk.exchange.imports import Loaded
    from bunco_desk.storage.club_file import ClubFile
    from bunco_desk.ui.kit.asking import Query
    from bunco_desk.ui.main_window.welcome import Welcome

CLUB_SUFFIX = ".bunco"
_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".csv")
_RETRY_MILLISECONDS = 250
_UPGRADED = "Your club was upgraded for this version. A backup from before is kept under Club."
Readiness = Callable[[], str | None]


class Window(Frame):
    """The main window opens and closes clubs, and shows either one club or the welcome page."""

    def __init__(self, is_opening: bool = False) -> None:
        """Make the window. One that `is_opening` has nothing in it until `open_in_view`."""
        super().__init__()
        self.club: ClubFile | None = None
        self._welcome: Welcome | None = None
        self._lock: QLockFile | None = None
        self.is_opening = is_opening
        if not is_opening:
            self._equip()

    def _equip(self) -> None:
        from bunco_desk.ui.main_window.key_guard import KeyGuard
        from bunco_desk.ui.main_window.menus import Menus
        from bunco_desk.ui.main_window.screen_readers import tell_screen_readers
        from bunco_desk.ui.main_window.undo_keys import UndoKeys
        from bunco_desk.ui.worker import Worker

        tell_screen_readers()
        self.worker = Worker(self)
        self.worker.failed.connect(self.report)
        self.worker.busy.connect(self._show_busy)
        self.menus = Menus(self)
        UndoKeys(self)
        KeyGuard(self, lambda: self._take_photos(QApplication.clipboard().mimeData()))
        self.setAcceptDrops(True)

    def start(self, path: Path | None = None, ready: Readiness | None = None) -> None:
        """Open this club, or else the last one, or else the welcome page."""
        if path := path or self.settings.last_path:
            self.open_club(path, ready)
        else:
            self._build_content()

    def open_in_view(self, path: Path | None, ready: Readiness | None = None) -> None:
        """Show the window at once, and then do as `start` does. Keys meanwhile are dropped."""
        path = path or self.settings.last_path
        self.show_opening("Opening your club…" if path else "")
        try:
            self._start_behind(path, ready)
        finally:
            self.end_opening()
        self._refresh_title_and_menus()

    def _start_behind(self, path: Path | None, ready: Readiness | None) -> None:
        # SQLite reads and copies the club file on another core while the code loads on this one.
        from bunco_desk.services.club import opening

        job = ready or (lambda: opening.make_ready(path) if path else None)
        with meanwhile(job) as result:
            self._watch_input()
            self._equip()
            self.start(path, result)

    def open_club(self, path: Path, ready: Readiness | None = None) -> bool:
        """Open a club in place of the present one, and return whether that worked.

        If the file is refused, whatever is open stays so. `ready` gives the outcome of
        `make_ready`, if that was begun earlier.
        """
        from bunco_desk.services.club import clubs, opening
        from bunco_desk.storage.failures import Damaged, NotAClub
        from bunco_desk.ui.file_trouble.club_lock import lock_club

        if self.club is not None and self.club.path.resolve() == path.resolve():
            return True
        if not self._may_close_club(lambda: self.open_club(path)):
            return False
        try:
            with ExitStack() as undone_if_refused:
                lock = lock_club(path)
                undone_if_refused.callback(lock.unlock)
                trouble = ready() if ready else opening.make_ready(path)
                club = clubs.open_club(path, examine=False)
                undone_if_refused.pop_all()
        except Exception as error:
            if self.shell is None and self._welcome is None:
                self._build_content()
            self._report_failed_opening(
                path, error, may_restore=isinstance(error, Damaged | NotAClub)
            )
            return False
        self._close_club()
        self.club, self._lock = club, lock
        if self.settings.last_club != str(path.resolve()):
            self.settings.place = {}
        try:
            self._build_content()
        except Exception as error:
            self._close_club(backs_up=False)
            self._build_content()
            self._report_failed_opening(path, error, may_restore=True)
            return False
        if self.settings.last_club != str(path.resolve()):
            self.settings.last_club = str(path.resolve())
            self.settings.save()
        if trouble:
            self.report(Refusal(trouble))
        if club.was_upgraded and self.shell is not None:
            warning = self.shell.toast.text
            self.shell.desk.say(f"{warning} {_UPGRADED}".strip(), "warn" if warning else "info")
        return True

    def _report_failed_opening(self, path: Path, error: Exception, may_restore: bool) -> None:
        from bunco_desk.ui.kit.trouble import trouble_words

        text = trouble_words(error)
        if path.name not in text:
            text = f"{path.name} could not be opened. {text}"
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
        if self._may_close_club(self.show_welcome):
            self._close_club()
            self._build_content()

    def _may_close_club(self, again: Callable[[], object]) -> bool:
        return self.shell is None or self.shell.file_watch.may_close(again)

    def report(self, error: BaseException) -> None:
        """Show an error in the form that is in front, or in the window if there is none."""
        from bunco_desk.ui.kit.trouble import trouble_words

        front = QApplication.activeModalWidget()
        is_ours = front is not None and front in self._forms()
        target = front if is_ours else self
        show_trouble = getattr(target, "show_trouble", self.show_trouble)
        show_trouble(trouble_words(error))

    def show_trouble(self, text: str) -> None:
        if self.shell is not None:
            self.shell.desk.say(text, "warn")
        elif self._welcome is not None:
            self._welcome.problem.say(text)

    def show_question(self, query: Query, again: Callable[[], object]) -> None:
        from bunco_desk.ui.kit.dialog import QuestionForm

        QuestionForm(QApplication.activeModalWidget() or self, query, again)

    def _build_content(self) -> None:
        from bunco_desk.ui.main_window.shell import Shell

        if self.club is not None:
            self._welcome = None
            self.shell = Shell(self.club, self.worker, self.settings)
            self.shell.desk.changed.connect(self._refresh_title_and_menus)
            self.shell.file_watch.wants_reopening.connect(self._reopen)
            self.setCentralWidget(self.shell)
            self.shell.show()
            self.shell.resume(self.settings.place)
        elif self._welcome is None:
            from bunco_desk.ui.main_window.welcome import Welcome

            self._welcome = Welcome(self.worker, self.open_club, self.browse, self._move_in)
            self.setCentralWidget(self._welcome)
            self._welcome.name.setFocus()
        self._refresh_title_and_menus()

    def _refresh_title_and_menus(self) -> None:
        if self.is_opening:
            return
        name = self.shell.desk.details.name if self.shell else "Welcome"
        # Qt takes [*] for the place of an "unsaved" mark, unless it is doubled.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} – {APP_NAME}")
        self.menus.follow(self.shell)

    def _show_busy(self, doing: str) -> None:
        self.menuBar().setEnabled(not doing)
        self.menus.follow(None if doing else self.shell)

    def _forms(self) -> list[QWidget]:
        """Return this window's open forms, menus and lists, from the outermost inwards."""
        forms = [
            widget
            for widget in QApplication.topLevelWidgets()
            if widget.isVisible() and self in _parents(widget)
        ]
        return sorted(forms, key=lambda form: len(_parents(form)))

    def _close_club(self, backs_up: bool = True) -> None:
        """Back up and close the open club. No form, and no job's sequel, outlives it."""
        from bunco_desk.services.club import safekeeping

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
        if self.is_opening:
            QTimer.singleShot(_RETRY_MILLISECONDS, self, self.close)
            event.ignore()
            return
        if not self._may_close_club(self.close):
            event.ignore()
            return
        self.settings.geometry = self.saveGeometry().toBase64().toStdString()
        self._close_club()
        super().closeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        dragged = event.mimeData()
        is_usable = dragged.hasImage() or any(url.isLocalFile() for url in dragged.urls())
        if is_usable and not self.worker.is_busy:
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            self._open_or_import(paths)
        else:
            self._take_photos(event.mimeData())

    def _take_photos(self, offered: QMimeData | None) -> bool:
        """Take any photos in a drop or a paste as score cards. Return whether any were taken."""
        if self.shell is None or offered is None or not (offered.hasImage() or offered.hasUrls()):
            return False
        from bunco_desk.ui.photos.sources import held_by

        front = QApplication.activeModalWidget()
        take = getattr(front, "take_photos", None) if front else self.shell.read_photos
        if take is None or self.worker.is_busy:
            return False
        photos = held_by(offered)
        if not photos:
            return False
        take(photos)
        return True

    def open_when_free(self, path: Path) -> None:
        """Open a file from outside once no form is open and no job runs, to cut neither short."""
        if self.is_opening or self.worker.is_busy or QApplication.activeModalWidget() is not None:
            QTimer.singleShot(_RETRY_MILLISECONDS, self, lambda: self.open_when_free(path))
        else:
            self._open_or_import([path])

    def _move_in(self, loaded: Loaded) -> None:
        from bunco_desk.ui.imports.importing import import_what_is_loaded

        if self.shell is not None:
            import_what_is_loaded(self.shell, self.shell.desk, loaded)

    def _open_or_import(self, paths: list[Path]) -> None:
        if self._welcome is not None and paths[0].suffix.lower() in _SPREADSHEETS:
            self._welcome.start_from(paths)
        elif self.shell is None or paths[0].suffix.lower() == CLUB_SUFFIX:
            self.open_club(paths[0])
        else:
            self.shell.import_files(paths)


def _parents(widget: QWidget) -> list[QWidget]:
    parent = widget.parentWidget()
    return [] if parent is None else [parent, *_parents(parent)]
