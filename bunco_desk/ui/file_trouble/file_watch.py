"""This module watches the club file for a sync tool's doings, and says so above the page."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QApplication

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.folders import her_folder
from bunco_desk.services.club import safekeeping
from bunco_desk.storage.backups import WHILE_WORKING, Backup
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button
from bunco_desk.ui.kit.layout import Slot, column
from bunco_desk.ui.kit.notices import announce, notice
from bunco_desk.ui.settings import Settings

if TYPE_CHECKING:
    from bunco_desk.ui.kit.dialog import Form

_MOST_SEEN = 200  # how many earlier copies are remembered as dealt with
_QUIET_MILLISECONDS = 10_000  # a pause this long after a save brings a backup


class FileWatch(Slot):
    """This strip warns when the club file is displaced, or another version of it turns up.

    The club is displaced when its file has gone, or lacks the secretary's work. `look` is called
    twice a second, and the file is also looked at when a write is refused.
    """

    displaced = Signal(bool)
    wants_reopening = Signal()

    def __init__(self, desk: Desk, settings: Settings) -> None:
        super().__init__()
        self._desk, self._settings = desk, settings
        self._is_displaced = False
        self._own_backup: Backup | None = None
        self._backup_trouble = ""  # why the secretary's work could not be backed up
        # These two are the last versions of the file at the club's path to be read and asked about.
        self._examined_version = self._asked_version = -1
        self._other: Path | None = None  # its backup or, failing that, the file itself
        self._is_saved_elsewhere = False  # the secretary's work, which has no backup
        self._form: Form | None = None
        self._copies: dict[str, bool] = {}  # whether each file nearby is one to point out
        self._lost_work: list[Path] = []
        self._lost_work_version = -1
        self._quiet_timer = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        self._quiet_timer.timeout.connect(self.back_up)
        self._text = ""
        self.hide()
        desk.displaced.connect(self._ask_again)
        desk.saved.connect(lambda: self._quiet_timer.start())
        desk.closing.connect(self._quiet_timer.stop)

    def back_up(self) -> None:
        """Back the club up once the secretary pauses.

        The computer might stop, and the file be replaced before it starts again.
        """
        with suppress(Refusal):
            if not self.isEnabled():  # a job is running
                self._quiet_timer.start()
            elif not self.secure():
                safekeeping.back_up(self._desk.club, WHILE_WORKING)

    def look(self) -> None:
        """Check the club file, and ask or warn about whatever has happened to it."""
        with suppress(Refusal):  # it is busy, or the next action will say what is wrong
            if self.secure():
                self._deal_with_other()
            else:
                self._carry_on()
                self._point_out_copies()

    def secure(self) -> bool:
        """Return whether the club is displaced. If so, first back up the secretary's work."""
        if not self._desk.club.is_displaced():
            return False
        from bunco_desk.services.club import versions

        if self._own_backup is None:
            try:
                self._own_backup = versions.save_hers(self._desk.club)
                self._backup_trouble = ""
            except Refusal as refusal:
                self._backup_trouble = str(refusal)
        if not self._is_displaced:
            self._is_displaced = True
            self.displaced.emit(True)
        return True

    @property
    def has_unsaved_work(self) -> bool:
        """Return whether the secretary's work is only in memory, as of the last `secure`."""
        return self._is_displaced and self._own_backup is None and not self._is_saved_elsewhere

    def _save_elsewhere(self) -> bool:
        """Ask for a folder and save the secretary's work there. Return whether that was done."""
        from PySide6.QtWidgets import QFileDialog

        from bunco_desk.services.club import versions

        front = QApplication.activeModalWidget() or self
        if folder := QFileDialog.getExistingDirectory(front, "Save your work in", her_folder()):
            path = versions.save_hers_in(self._desk.club, Path(folder))
            self._is_saved_elsewhere = True
            self._desk.say(f"Your work is saved as {path}")
        return bool(folder)

    def may_close(self, close_anyway: Callable[[], object]) -> bool:
        """Return whether the club can close now. If its work would be lost, ask first."""
        with suppress(Refusal):
            self.secure()
        if not self.has_unsaved_work:
            return True
        from bunco_desk.ui.file_trouble.version_forms import ask_before_losing

        def give_it_up() -> None:
            self._is_saved_elsewhere = True
            QTimer.singleShot(0, self.window(), close_anyway)

        self._close_form()
        ask_before_losing(self, self._backup_trouble, self._save_elsewhere, give_it_up)
        return False

    def _deal_with_other(self, at_once: bool = False) -> None:
        """Back up what took the club's place, and ask once about each version of it."""
        from bunco_desk.services.club import versions

        club = self._desk.club
        version = club.outside_version()
        is_new = version != self._examined_version
        self._examined_version = version
        if is_new:
            try:
                backup = versions.save_other(club)
                self._other = backup.path if backup else None
            except Refusal:  # it is tried again before that version is given up
                self._other = club.path if versions.is_readable(club.path) else None
        # What cannot be read may be a copy that is still under way, so that waits for one look.
        if version != self._asked_version and (self._other or at_once or not is_new):
            self._asked_version = version
            text = "The club file has been replaced, or has gone. Nothing can be saved for now."
            self._show(text, Button("Choose what to do…", self._ask_again, "primary"))
            self._ask()

    def _ask_again(self) -> None:
        with suppress(Refusal):
            if self.secure():
                self._asked_version = -1
                self._deal_with_other(at_once=True)

    def _ask(self) -> None:
        from bunco_desk.ui.file_trouble.version_forms import choose_after_swap

        def go_on_with_other() -> None:
            if self._own_backup is not None:
                self._note_seen(self._own_backup.path)
            self.wants_reopening.emit()

        self._close_form()
        front = QApplication.activeModalWidget() or self
        trouble = self._backup_trouble if self.has_unsaved_work else ""
        self._form = choose_after_swap(
            front,
            self._desk,
            self._other,
            trouble,
            self.look,
            go_on_with_other,
            self._save_elsewhere,
        )
        self._form.finished.connect(self._forget_form)

    def _forget_form(self) -> None:
        self._form = None

    def _close_form(self) -> None:
        if self._form is not None:
            self._form.reject()

    def _carry_on(self) -> None:
        """Go back to normal if the club was displaced and is now in place again."""
        if self._is_displaced:
            self._is_displaced = False
            self._own_backup = None
            self._is_saved_elsewhere = False
            self._close_form()
            self.displaced.emit(False)

    def _other_versions(self) -> list[Path]:
        """Return the backups with work that the club lacks, then the conflict copies beside it."""
        from bunco_desk.services.club import versions

        club = self._desk.club
        if self._lost_work_version != club.known_version:
            self._lost_work = versions.lost_work(club)
            self._lost_work_version = club.known_version
        paths = list(self._lost_work)
        for namesake in versions.namesakes(club.path):
            fingerprint = _fingerprint(namesake)
            if fingerprint not in self._copies:
                self._copies[fingerprint] = versions.is_conflict_copy(club.path, namesake)
            if self._copies[fingerprint]:
                paths.append(namesake)
        return paths

    def _point_out_copies(self) -> None:
        """Warn of the first other version that the secretary has not dealt with."""
        seen = self._settings.seen_copies
        unseen = (other for other in self._other_versions() if _fingerprint(other) not in seen)
        path = next(unseen, None)
        if path is None:
            self._show("")
            return
        text = (
            "The club file lacks work that was done on this computer. A backup has it."
            if path in self._lost_work
            else f"Another copy of this club is beside it, as sync tools leave: {path.name}"
        )
        if text != self._text:
            self._show(
                text,
                Button("Compare them…", lambda: self._compare(path)),
                Button("Ignore it", lambda: self._note_seen(path), "flat"),
            )

    def _compare(self, path: Path) -> None:
        from bunco_desk.ui.file_trouble.version_forms import choose_between_copies

        is_backup = path in self._lost_work
        choose_between_copies(self, self._desk, path, is_backup, lambda: self._note_seen(path))

    def _note_seen(self, path: Path) -> None:
        self._settings.seen_copies = [*self._settings.seen_copies[-_MOST_SEEN:], _fingerprint(path)]
        self._settings.save()
        if not self._is_displaced:
            self._point_out_copies()

    def _show(self, text: str, *buttons: Button) -> None:
        if text != self._text:
            self._text = text
            self.hold(column(notice(text, "warn", *buttons), margin=(24, 6)) if text else None)
            announce(self, text)


def _fingerprint(path: Path) -> str:
    """Identify a file by its path and time, so that a later one of the same name counts as new."""
    with suppress(OSError):
        return f"{path.resolve()} {path.stat().st_mtime_ns}"
    return ""
