"""Watching the club file for a sync tool's doings, and saying so above the page."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QApplication

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.services.club import safekeeping
from bunco_desk.storage.backups import WHILE_WORKING, Backup
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button
from bunco_desk.ui.kit.layout import Slot, column
from bunco_desk.ui.kit.notices import announce, notice
from bunco_desk.ui.settings import Settings

if TYPE_CHECKING:
    from bunco_desk.ui.kit.dialog import Form

_MOST_SEEN, _QUIET_MILLISECONDS = 200, 10_000


class FileWatch(Slot):
    """`look` is called twice a second, and when a write is refused."""

    displaced = Signal(bool)
    wants_reopening = Signal()

    def __init__(self, desk: Desk, settings: Settings) -> None:
        super().__init__()
        self._desk, self._settings = desk, settings
        self._is_displaced = False
        self._hers: Backup | None = None
        self._trouble = ""  # why her work could not be backed up
        self._examined = self._asked_about = -1  # each a version of what is at the club's path
        self._other: Backup | None = None
        self._form: Form | None = None
        self._copies: dict[str, bool] = {}  # whether each file nearby is one to point out
        self._lost: list[Path] = []
        self._lost_as_of = -1
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        self._quiet.timeout.connect(self.back_up)
        self._text = ""
        self.hide()
        desk.displaced.connect(self._ask_again)
        desk.saved.connect(lambda: self._quiet.start())
        desk.closing.connect(self._quiet.stop)

    def back_up(self) -> None:
        """Once she pauses, in case the computer stops and the file is replaced before it starts."""
        with suppress(Refusal):
            if not self.isEnabled():  # a job is running
                self._quiet.start()
            elif not self.secure():
                safekeeping.back_up(self._desk.club, WHILE_WORKING)

    def look(self) -> None:
        with suppress(Refusal):  # it is busy, or her next action will say what is wrong
            if self.secure():
                self._deal_with_other()
            else:
                self._carry_on()
                self._point_out_copies()

    def secure(self) -> bool:
        """Whether the club is displaced. If so, her work is backed up before anything else."""
        if not self._desk.club.is_displaced():
            return False
        from bunco_desk.services.club import versions

        if self._hers is None:
            try:
                self._hers, self._trouble = versions.save_hers(self._desk.club), ""
            except Refusal as refusal:
                self._trouble = str(refusal)
        if not self._is_displaced:
            self._is_displaced = True
            self.displaced.emit(True)
        return True

    def _deal_with_other(self, at_once: bool = False) -> None:
        from bunco_desk.services.club import versions

        club = self._desk.club
        version = club.outside_version()
        is_new, self._examined = version != self._examined, version
        if is_new:
            self._other = None
            with suppress(Refusal):  # it is tried again before that version is given up
                self._other = versions.save_other(club)
        # What cannot be read may be a copy that is still under way, so that waits for one look.
        if version != self._asked_about and (self._other or at_once or not is_new):
            self._asked_about = version
            text = "The club file has been replaced, or has gone. Nothing can be saved for now."
            self._show(text, Button("Choose what to do…", self._ask_again, "primary"))
            self._ask()

    def _ask_again(self) -> None:
        with suppress(Refusal):
            if self.secure():
                self._asked_about = -1
                self._deal_with_other(at_once=True)

    def _ask(self) -> None:
        from bunco_desk.ui.file_trouble.version_forms import choose_after_swap

        def go_on_with_other() -> None:
            if self._hers is not None:
                self._note_seen(self._hers.path)
            self.wants_reopening.emit()

        self._close_form()
        front = QApplication.activeModalWidget() or self
        other = self._other.path if self._other else None
        self._form = choose_after_swap(
            front, self._desk, other, self._trouble, self.look, go_on_with_other
        )
        self._form.finished.connect(self._forget_form)

    def _forget_form(self) -> None:
        self._form = None

    def _close_form(self) -> None:
        if self._form is not None:
            self._form.reject()

    def _carry_on(self) -> None:
        if self._is_displaced:
            self._is_displaced, self._hers = False, None
            self._close_form()
            self.displaced.emit(False)

    def _point_out_copies(self) -> None:
        from bunco_desk.services.club import versions

        club = self._desk.club
        if self._lost_as_of != club.known_version:
            self._lost, self._lost_as_of = versions.lost_work(club), club.known_version
        found = list(self._lost)
        for namesake in versions.namesakes(club.path):
            if (mark := _mark(namesake)) not in self._copies:
                self._copies[mark] = versions.is_conflict_copy(club.path, namesake)
            found += [namesake] * self._copies[mark]
        path = next((p for p in found if _mark(p) not in self._settings.seen_copies), None)
        if path is None:
            self._show("")
            return
        text = (
            "The club file lacks work that was done on this computer. A backup has it."
            if path in self._lost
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

        is_backup = path in self._lost
        choose_between_copies(self, self._desk, path, is_backup, lambda: self._note_seen(path))

    def _note_seen(self, path: Path) -> None:
        self._settings.seen_copies = [*self._settings.seen_copies[-_MOST_SEEN:], _mark(path)]
        self._settings.save()
        if not self._is_displaced:
            self._point_out_copies()

    def _show(self, text: str, *buttons: Button) -> None:
        if text != self._text:
            self._text = text
            self.hold(column(notice(text, "warn", *buttons), margin=(24, 6)) if text else None)
            announce(self, text)


def _mark(path: Path) -> str:
    """With its time, so that a later conflict under the same name is pointed out too."""
    with suppress(OSError):
        return f"{path.resolve()} {path.stat().st_mtime_ns}"
    return ""
