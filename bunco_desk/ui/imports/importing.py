"""The window imports files here, and sends each kind to the form that it needs."""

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
from bunco_desk.services.imports.checkbook_import import CheckbookAlreadyThere
from bunco_desk.services.imports.history import History
from bunco_desk.services.imports.history_import import DuesAlreadyThere
from bunco_desk.services.imports.night_import import AlreadyThere, ImportReport
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.imports.accents import ask_about_accents
from bunco_desk.ui.imports.preview import ImportPreview
from bunco_desk.ui.imports.side_by_side import show_side_by_side
from bunco_desk.ui.kit.controls import label
from bunco_desk.ui.kit.dialog import Form, ask
from bunco_desk.ui.kit.layout import STRETCH, column, panel, scrolled
from bunco_desk.ui.kit.notices import notice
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
    """Import `paths`, or ask for some. A spreadsheet is previewed first. Tickets lead to `step`.

    `shown` is the night that is open, which photos of cards are likely to be of.
    """
    paths = paths or choose_files(parent)
    try:
        if not (tickets_for or kind) and are_photos(paths):
            from bunco_desk.ui.photos.review import review_photos

            review_photos(parent, desk, paths, shown)
            return
    except Refusal as refusal:
        desk.say(str(refusal), "warn")
        return

    if paths:
        kind = "tickets" if tickets_for else kind
        go_on = partial(import_what_is_loaded, parent, desk, tickets_for=tickets_for, step=step)
        desk.work("Reading…", lambda _: load_files(paths, kind), go_on)


def import_what_is_loaded(
    parent: QWidget,
    desk: Desk,
    loaded: Loaded,
    tickets_for: int | None = None,
    step: str = "Ticket list",
) -> None:
    """Go on with files that have been read, asking first about accents that no preview shows."""
    go_on = partial(_show_loaded, parent, desk, loaded, tickets_for, step)
    if loaded.guessed_texts and (_has_a_statement(loaded) or not loaded.plans):
        ask_about_accents(parent, loaded, go_on)
    else:
        go_on()


def choose_files(parent: QWidget) -> list[Path]:
    """Ask which files to import, starting among the downloads."""
    names, _ = QFileDialog.getOpenFileNames(parent, "Import", her_folder(downloads=True), _FILES)
    return [Path(name) for name in names]


def _has_a_statement(loaded: Loaded) -> bool:
    return any(plan.kind == "statement" for plan in loaded.plans)


def _show_loaded(
    parent: QWidget, desk: Desk, loaded: Loaded, tickets_for: int | None, step: str
) -> None:
    """Review a statement, preview a spreadsheet, or import night files at once."""
    if _has_a_statement(loaded) and _review_statement(parent, desk, loaded):
        return
    if loaded.plans:
        go_ahead = partial(_import, parent, desk, loaded, step=step)
        ImportPreview(parent, desk, loaded, go_ahead, tickets_for)
    else:
        _import(parent, desk, loaded, Reading(), {})


def _review_statement(
    parent: QWidget, desk: Desk, loaded: Loaded, reading: Reading | None = None
) -> bool:
    """Open a statement's review, or say why not, and return whether that deals with it.

    It does not if the secretary must first help to read it, in the preview.
    """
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
        QTimer.singleShot(0, window, partial(_review_statement, window, desk, loaded, reading))
        return

    history = reading.contents.history
    if not correct:
        history.dues_ask_first = True
        if history.checkbook:
            history.checkbook.asks_first = True

    def job(club: ClubFile) -> ImportReport | AlreadyThere:
        try:
            return import_loaded(club, loaded, reading, same, correct=correct)
        except AlreadyThere as refusal:
            return refusal

    def then(result: ImportReport | AlreadyThere) -> None:
        if isinstance(result, AlreadyThere):
            again = partial(_import, parent, desk, loaded, reading, same, True)
            _offer_correction(parent, result, loaded.paths, history, again)
            return
        if reading.contents.sales:
            desk.go(NIGHT, NightPlace(result.nights[-1], step))
        else:
            desk.go("Nights" if result.nights else "Members")
        _show_report(window, desk, result, reading, loaded.paths)

    desk.work("Importing…", job, then)


def _offer_correction(
    parent: QWidget,
    found: AlreadyThere,
    paths: Sequence[Path],
    history: History,
    again: Callable[[], object],
) -> None:
    """Ask whether to correct what the club has. A checkbook lists each of its changes."""
    title, text = "Take it as a correction?", _without_folders(str(found), paths)
    if isinstance(found, DuesAlreadyThere):

        def correct_dues() -> None:
            history.dues_ask_first = False
            again()

        ask(parent, title, text, "Correct the dues", correct_dues)
    elif (book := history.checkbook) and isinstance(found, CheckbookAlreadyThere):

        def correct() -> None:
            book.asks_first = False
            again()

        form = Form(parent, title, width=760)
        cause, *lines = text.split("\n")
        form.add("", label(cause, wrap=True))
        changes = (label(line, wrap=True) for line in lines)
        form.add("", scrolled(panel(column(*changes, STRETCH, gap=8))), grows=True)
        form.add("", label("Each old line stays in the ledger, struck out.", "quiet", wrap=True))
        form.run("Correct the checkbook", correct, height=420)
    else:
        ask(parent, title, f"{text} Prizes that were paid will stand.", "Correct the night", again)


def _show_report(
    window: QWidget, desk: Desk, report: ImportReport, reading: Reading, paths: Sequence[Path]
) -> None:
    """Put the import's own warnings first. The notes on reading the file were in the preview."""
    left_out = [f"Left out: {problem}" for problem in reading.problems]
    notes = set(reading.notes)
    news = [warning for warning in report.warnings if warning not in notes]
    if report.refunds_waiting:
        news.append("To record a refund, click the name on the Ticket list.")
    text = _without_folders("\n".join([*report.lines, *left_out, *reading.notes]), paths)
    warnings = _without_folders("\n".join(news), paths)
    if report.comparisons:
        show_side_by_side(window, desk, report.comparisons, text, warnings)
        return
    form = Form(window, "Imported")
    if warnings:
        form.add("", notice(warnings, "warn"))
    form.add("", label(text, wrap=True))
    form.run("Close")


def _without_folders(text: str, paths: Sequence[Path]) -> str:
    for path in paths:
        text = text.replace(str(path), path.name)
    return text
