"""Saving workbooks and night files from the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from bunco_desk.domain.night import Night
from bunco_desk.domain.seasons import Season
from bunco_desk.folders import file_name
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk


def beside_club(desk: Desk, what: str, suffix: str) -> Path:
    return desk.club.path.resolve().parent / (file_name(f"{desk.details.name} {what}") + suffix)


def choose_target(parent: QWidget, title: str, suggested: Path) -> Path | None:
    kind = f"{suggested.suffix[1:].upper()} files (*{suggested.suffix})"
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(suggested), kind)
    if not chosen:
        return None
    return Path(chosen if chosen.lower().endswith(suggested.suffix) else chosen + suggested.suffix)


def open_outside(desk: Desk, path: Path) -> None:
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(str(path))):
        desk.say(f"No program on this computer opened it. It is saved as {path}", "warn")


def save(desk: Desk, path: Path, write: Callable[[ClubFile], object]) -> None:
    """Write a file off the window's thread, then offer to open it."""
    offers = [
        ("Open it", partial(open_outside, desk, path)),
        ("Show the folder", partial(open_outside, desk, path.parent)),
    ]
    desk.work(
        f"Saving {path.name}…", write, lambda _: desk.say(f"Saved {path.name}", "good", offers)
    )


def export_season(
    desk: Desk, season: Season, path: Path | None = None, private: bool = False
) -> None:
    """A `private` workbook has contact details and who owes, and a name that says so."""
    target = path or beside_club(desk, season.name + " (private)" * private, ".xlsx")

    def write(club: ClubFile) -> None:
        from bunco_desk.exchange import workbook

        workbook.export_season(club, season, target, private=private)

    save(desk, target, write)


def export_night(desk: Desk, night: Night) -> None:
    target = beside_club(desk, f"{night.date} {night.title}", ".xlsx")

    def write(club: ClubFile) -> None:
        from bunco_desk.exchange import workbook

        workbook.export_night(club, night, target)

    save(desk, target, write)


def save_night_file(parent: QWidget, desk: Desk, night: Night) -> None:
    from bunco_desk.exchange.night_file import write_night

    suggested = beside_club(desk, f"{night.date} {night.title}", ".json")
    if target := choose_target(parent, "Save as a night file", suggested):
        people = desk.people
        save(desk, target, lambda _: write_night(night, people, target))
