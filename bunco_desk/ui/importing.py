"""Importing files from the window."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from bunco_desk.exchange.imports import Loaded, import_loaded, load_files
from bunco_desk.exchange.sheets.reading import Reading
from bunco_desk.folders import her_folder
from bunco_desk.services.importing import AlreadyThere, ImportReport
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.import_preview import ImportPreview
from bunco_desk.ui.kit.dialog import ask
from bunco_desk.ui.places import NIGHT, NightPlace

_FILES = (
    "Spreadsheets and night files (*.csv *.tsv *.txt *.xlsx *.xls *.ods *.vcf "
    "*.json);;All files (*)"
)


def import_files(
    parent: QWidget,
    desk: Desk,
    paths: Sequence[Path] = (),
    tickets_for: int | None = None,
    step: str = "Ticket list",
) -> None:
    """With no paths, asks for them. A spreadsheet is previewed first. Tickets lead to `step`."""
    if not paths:
        names, _ = QFileDialog.getOpenFileNames(
            parent, "Import", her_folder(downloads=True), _FILES
        )
        paths = [Path(name) for name in names]

    def preview(loaded: Loaded) -> None:
        if loaded.plans:
            ImportPreview(
                parent, desk, loaded, partial(_import, parent, desk, loaded, step=step), tickets_for
            )
        else:
            _import(parent, desk, loaded, Reading(), {})

    if paths:
        desk.work(
            "Reading…", lambda _: load_files(paths, "tickets" if tickets_for else None), preview
        )


def _import(
    parent: QWidget,
    desk: Desk,
    loaded: Loaded,
    reading: Reading,
    same: Mapping[str, str],
    correct: bool = False,
    step: str = "Ticket list",
) -> None:
    window = parent.window()

    def job(club: ClubFile) -> ImportReport | AlreadyThere:
        try:
            return import_loaded(club, loaded, reading, same, correct=correct)
        except AlreadyThere as refusal:
            return refusal

    def then(result: ImportReport | AlreadyThere) -> None:
        if isinstance(result, AlreadyThere):
            text = f"{result} Prizes that were paid will stand."
            again: Callable[[], None] = partial(_import, parent, desk, loaded, reading, same, True)
            ask(parent, "Take it as a correction?", text, "Correct the night", again)
        else:
            if reading.contents.sales:
                desk.go(NIGHT, NightPlace(result.nights[-1], step))
            else:
                desk.go("Nights" if result.nights else "Members")
            left = [f"Left out: {problem}" for problem in reading.problems]
            text = "\n".join(result.lines + left + result.warnings)
            for path in loaded.paths:
                text = text.replace(str(path), path.name)
            ask(window, "Imported", text, "Close")

    desk.work("Importing…", job, then)
