"""Importing files from the window."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.imports import Loaded, import_loaded, load_files, with_answers
from bunco_desk.exchange.photos.file_type import are_photos
from bunco_desk.exchange.sheets.plan import Kind
from bunco_desk.exchange.sheets.reading import Reading, read_plans
from bunco_desk.folders import her_folder
from bunco_desk.services.imports.night_import import AlreadyThere, ImportReport
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.imports.preview import ImportPreview
from bunco_desk.ui.kit.dialog import ask
from bunco_desk.ui.photos.sources import PATTERNS
from bunco_desk.ui.places import NIGHT, NightPlace

_FILES = (
    "Lists, statements, nights and photos (*.csv *.tsv *.txt *.xlsx *.xls *.ods *.vcf "
    f"*.ofx *.qfx *.json {PATTERNS});;All files (*)"
)


def import_files(
    parent: QWidget,
    desk: Desk,
    paths: Sequence[Path] = (),
    tickets_for: int | None = None,
    step: str = "Ticket list",
    kind: Kind | None = None,
    shown: int | None = None,
) -> None:
    """With no paths, asks for them. A spreadsheet is previewed first. Tickets lead to `step`.

    `shown` is the night that she has open, which photos of cards are likely to be of.
    """
    if not paths:
        names, _ = QFileDialog.getOpenFileNames(
            parent, "Import", her_folder(downloads=True), _FILES
        )
        paths = [Path(name) for name in names]

    try:
        if not (tickets_for or kind) and are_photos(paths):
            from bunco_desk.ui.photos.review import review_photos

            review_photos(parent, desk, paths, shown)
            return
    except Refusal as refusal:
        desk.say(str(refusal), "warn")
        return

    def preview(loaded: Loaded) -> None:
        if any(plan.kind == "statement" for plan in loaded.plans) and _settle(parent, desk, loaded):
            return
        if loaded.plans:
            ImportPreview(
                parent, desk, loaded, partial(_import, parent, desk, loaded, step=step), tickets_for
            )
        else:
            _import(parent, desk, loaded, Reading(), {})

    if paths:
        desk.work(
            "Reading…", lambda _: load_files(paths, "tickets" if tickets_for else kind), preview
        )


def _settle(parent: QWidget, desk: Desk, loaded: Loaded, reading: Reading | None = None) -> bool:
    """Whether it is dealt with. One that she may help to read goes to the preview first."""
    from bunco_desk.ui.statements.review import StatementReview

    plans = [plan for plan in loaded.plans if plan.kind != "skip"]
    try:
        if len(plans) > 1 or loaded.nights:
            raise Refusal("Drop one statement at a time, with no other file.")
        reading = reading or read_plans(with_answers(desk.club, plans, {}))
        if damage := [text for text in reading.problems if ", row " in text][:3]:
            raise Refusal("\n".join([*damage, "The file looks damaged. Download it again."]))
        if not reading.statements:
            return False
        StatementReview(parent, desk, reading.statements[0], plans[0])
    except Refusal as refusal:
        text = str(refusal).replace(str(plans[0].sheet.path), plans[0].sheet.path.name)
        ask(parent, "The statement was not read", text, "Close")
    return True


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
    if reading.statements:
        QTimer.singleShot(0, window, partial(_settle, window, desk, loaded, reading))
        return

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
            hint = ["To record a refund, click her name on the Ticket list."] * bool(
                result.refunds_waiting
            )
            text = "\n".join(result.lines + left + result.warnings + hint)
            for path in loaded.paths:
                text = text.replace(str(path), path.name)
            ask(window, "Imported", text, "Close")

    desk.work("Importing…", job, then)
