"""The window saves workbooks, PDFs and night files through these functions."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.folders import file_name, unused_path
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local

if TYPE_CHECKING:
    from bunco_desk.printing.document import Document
    from bunco_desk.printing.stationery import Stationery
    from bunco_desk.services.bookkeeping.ledger import LedgerLine


def beside_club(desk: Desk, what: str, suffix: str) -> Path:
    """Return a path in the club file's folder, named for the club and for `what`."""
    return desk.club.path.resolve().parent / (file_name(f"{desk.details.name} {what}") + suffix)


def choose_target(parent: QWidget, title: str, suggested: Path) -> Path | None:
    """Ask where to save, and see that the name ends as `suggested` does."""
    kind = f"{suggested.suffix[1:].upper()} files (*{suggested.suffix})"
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(suggested), kind)
    if not chosen:
        return None
    if chosen.lower().endswith(suggested.suffix):
        return Path(chosen)
    from bunco_desk.exchange.own_exports import safe_target

    return safe_target(Path(chosen + suggested.suffix))  # the dialog did not ask about this name


def open_outside(desk: Desk, path: Path) -> None:
    """Open a file or a folder in the computer's own program for it."""
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(str(path))):
        desk.say(f"No program on this computer opened it. It is saved as {path}", "warn")


def save(
    desk: Desk, path: Path, write: Callable[[ClubFile], object], spares_first: bool = False
) -> None:
    """Write a file off the window's thread, then offer to open it.

    Say if it replaced one, or took another name to spare the first of its kind.
    """
    offers = [
        ("Open it", partial(open_outside, desk, path)),
        ("Show the folder", partial(open_outside, desk, path.parent)),
    ]
    saved = f"Saved {path.name}{', in place of the earlier one' if os.path.lexists(path) else ''}"
    if spares_first:
        saved = f"Saved {path.name}. The first one is kept, in case you edited it."
    desk.work(f"Saving {path.name}…", write, lambda _: desk.say(saved, "good", offers))


def save_beside_club(
    desk: Desk, what: str, suffix: str, write: Callable[[ClubFile, Path], object]
) -> None:
    """Save a file under a name of the app's choosing, and never over one that was edited."""
    from bunco_desk.exchange.own_exports import remember_export, safe_target

    usual = beside_club(desk, what, suffix)
    target = safe_target(usual)

    def write_and_remember(club: ClubFile) -> None:
        write(club, target)
        remember_export(target)

    save(desk, target, write_and_remember, spares_first=target != usual)


def export_season(
    desk: Desk, season: Season, path: Path | None = None, private: bool = False
) -> None:
    """Save the season's workbook. A `private` one has contact details and who owes, and says so."""
    name = f"{season.name} (private)" if private else season.name

    def write(club: ClubFile, target: Path) -> None:
        from bunco_desk.exchange import workbook

        workbook.export_season(club, season, target, private=private)

    if path:
        save(desk, path, lambda club: write(club, path))
    else:
        save_beside_club(desk, name, ".xlsx", write)


def export_night(desk: Desk, night: Night) -> None:
    def write(club: ClubFile, target: Path) -> None:
        from bunco_desk.exchange import workbook

        workbook.export_night(club, night, target)

    save_beside_club(desk, f"{night.date} {night.title}", ".xlsx", write)


def export_report(desk: Desk, period: Season) -> None:
    def write(club: ClubFile, target: Path) -> None:
        from bunco_desk.exchange import workbook

        workbook.export_report(club, period, target)

    save_beside_club(desk, f"report {period.name}", ".xlsx", write)


def export_ledger(desk: Desk, lines: "list[LedgerLine]", which: str, suffix: str) -> None:
    def write(club: ClubFile, target: Path) -> None:
        if suffix == ".csv":
            from bunco_desk.exchange.ledger_file import export_ledger_csv

            export_ledger_csv(lines, target)
        else:
            from bunco_desk.exchange import workbook

            workbook.export_ledger(club, lines, which, target)

    save_beside_club(desk, f"ledger, {which}".replace(" · ", ", "), suffix, write)


def export_audit_packet(desk: Desk, subject: Season | Night) -> None:
    """Save the auditor's papers for a night or a period as one ZIP beside the club.

    An earlier packet is kept, since it shows what the auditor was given then.
    """
    usual = beside_club(desk, f"audit {subject.name}", ".zip")
    target = unused_path(usual.parent, usual.stem, ".zip")
    stationery = local_stationery(desk, subject if isinstance(subject, Night) else None)

    def write(club: ClubFile) -> None:
        from bunco_desk.packets import audit

        audit.export_audit_packet(club, subject, target, stationery)

    save(desk, target, write)


def local_stationery(desk: Desk, night: Night | None) -> "Stationery":
    """Return the club's stationery, with the paper, money and dates of this computer's region."""
    from bunco_desk.printing.stationery import stationery_for

    stationery = stationery_for(desk.details, night)
    return replace(stationery, paper=local.paper(), money=desk.money, spell=local.short_date)


def save_pdf(
    desk: Desk, document: "Document", name: str, stationery: "Stationery", copies: int = 1
) -> None:
    """Save a document as a PDF beside the club."""
    from bunco_desk.exchange.files import replacing
    from bunco_desk.printing.output import document_pdf

    def write(_: ClubFile, target: Path) -> None:
        with replacing(target) as draft:
            draft.write_bytes(document_pdf(document, stationery, copies))

    save_beside_club(desk, name, ".pdf", write)


def save_night_file(parent: QWidget, desk: Desk, night: Night) -> None:
    from bunco_desk.exchange.night_file import write_night
    from bunco_desk.services.imports.night_export import paid_for_file, unpaid_for_file

    suggested = beside_club(desk, f"{night.date} {night.title}", ".json")
    if target := choose_target(parent, "Save as a night file", suggested):
        people = desk.people
        paid, unpaid = paid_for_file(desk.club, night), unpaid_for_file(desk.club, night)
        save(desk, target, lambda _: write_night(night, people, target, paid, unpaid))
