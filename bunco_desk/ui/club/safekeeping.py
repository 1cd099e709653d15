"""This module shows the club's backups, and the history of what was done."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import count
from bunco_desk.folders import her_folder
from bunco_desk.services.club import safekeeping
from bunco_desk.storage.backups import Backup, all_backups, backup_folder
from bunco_desk.storage.journal import Action
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, words
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.dialog import ask
from bunco_desk.ui.kit.layout import Flow, column
from bunco_desk.ui.kit.rows import Rows


def describe_backup(path: Path) -> str:
    """Say in a phrase how many people and finished nights a backup holds."""
    return contents_words(safekeeping.contents_of(path))


def contents_words(has: safekeeping.Contents) -> str:
    """Say in a phrase how many people and finished nights these contents have."""
    last = f", the last on {local.short_date(has.last_night)}" if has.last_night else ""
    return (
        f"{count(has.people, 'person', 'people')} and {count(has.nights, 'finished night')}{last}"
    )


class Backups(Page):
    """This tab lists the backups, and can save a new one or restore any."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._rows = Rows("Backups")
        self._rows.opened.connect(
            lambda backup: self._offer_to_restore(backup.path, local.moment(backup.at))
        )
        note = (
            "Backups are made on this computer when you open or close the club, finish a night or "
            "import. Open one to go back to it. Now and then, save one somewhere else too."
        )
        actions = Flow(
            Button("Save a backup to a folder…", self._save, icon_name="download"),
            Button("Restore from a file…", self._browse, icon_name="folder-open"),
            Button(
                "Show the folder",
                partial(exporting.open_outside, desk, backup_folder(desk.club.path)),
            ),
        )
        self.setLayout(column(label(note, "quiet", wrap=True), (self._rows, 1), actions))

    def refresh(self) -> None:
        columns = (words("When", 210, 0), words("Made", 170, 0, spared=1), words("It holds", 470))
        self._rows.fill(columns, all_backups(self.desk.club.path), self._cells)

    def _cells(self, backup: Backup) -> Cells:
        try:
            holds = Cell(describe_backup(backup.path))
        except Refusal:
            holds = Cell("It cannot be read", colour="warn")
        return local.moment(backup.at), backup.reason.capitalize(), holds

    def _save(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Save a backup in", her_folder()):
            copy = partial(safekeeping.save_copy, folder=Path(folder))
            self.desk.work("Saving a backup…", copy, lambda path: self.desk.say(f"Saved {path}"))

    def _browse(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self, "Restore from", her_folder(), "Bunco Desk clubs (*.bunco)"
        )
        if name:
            self._offer_to_restore(Path(name), Path(name).name)

    def _offer_to_restore(self, path: Path, which: str) -> None:
        try:
            holds = f"It is {safekeeping.contents_of(path).club}, with {describe_backup(path)}."
        except Refusal as refusal:
            self.desk.say(str(refusal), "warn")
            return

        def restore() -> None:
            done = "The backup is restored. The club as it was is first in the list."
            self.desk.work(
                "Restoring…",
                lambda club: safekeeping.restore(club.path, path),
                lambda _: self.desk.say(done),
            )

        text = f"{holds} The club as it is now is kept as a backup, so you can come back to it."
        ask(self, f"Go back to {which}?", text, "Restore it", restore)


class History(Page):
    """This tab lists every action, and marks those that were undone."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._rows = Rows("History", height=36)
        self.setLayout(column(self._rows))

    def refresh(self) -> None:
        columns = (words("When", 210, 0), words("What was done", 240), words("", 90, 0))
        self._rows.fill(columns, self.desk.club.history(), self._cells)

    def _cells(self, action: Action) -> Cells:
        undone = action.state in ("undone", "dropped")
        return (
            local.moment(action.at),
            Cell(action.label, colour="quiet" if undone else "ink"),
            "Undone" if undone else "",
        )
