"""Importing files from the window."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from bunco_desk.exchange import imports
from bunco_desk.services.importing import AlreadyThere, ImportReport
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.dialog import ask


def import_files(parent: QWidget, desk: Desk, paths: Sequence[Path], correct: bool = False) -> None:
    """With no paths, asks for them."""
    if not paths:
        kinds = "Night files (*.json);;All files (*)"
        paths = [
            Path(name) for name in QFileDialog.getOpenFileNames(parent, "Import", "", kinds)[0]
        ]

    def job(club: ClubFile) -> ImportReport | AlreadyThere:
        try:
            return imports.import_files(club, paths, correct=correct)
        except AlreadyThere as refusal:
            return refusal

    def then(result: ImportReport | AlreadyThere) -> None:
        if isinstance(result, AlreadyThere):
            text = f"{result} Prizes that were paid will stand."
            again = lambda: import_files(parent, desk, paths, correct=True)  # noqa: E731
            ask(parent, "Take it as a correction?", text, "Correct the night", again)
        else:
            desk.go("Nights")
            ask(parent, "Imported", "\n".join(result.lines + result.warnings), "Close")

    if paths:
        desk.work("Importing…", job, then)
