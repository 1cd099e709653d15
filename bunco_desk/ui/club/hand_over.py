"""This module makes one folder with all that the next secretary needs."""

import shutil
from datetime import date
from pathlib import Path

from bunco_desk import APP_NAME, __version__
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.reporting.treasurer import Report
from bunco_desk.exchange.files import replacing
from bunco_desk.exchange.workbook import export_season
from bunco_desk.folders import file_name, make_folder, unused_path
from bunco_desk.printing.output import document_pdf
from bunco_desk.printing.sheets.money import TreasurersReport
from bunco_desk.printing.stationery import Stationery
from bunco_desk.services.club.safekeeping import save_copy
from bunco_desk.storage.club_file import ClubFile

_NOTE = """{club}: handed over on {day}

{club_file}
    The whole club: members, every night, and the books.
    1. Install {app}, version {version} or later.
    2. Copy this file to your Documents folder.
    3. Start {app}, choose "Open an existing club", and pick your copy.
    Press F1 there for a short guide. From now on, only one of you should make changes.

{workbook}
    The season so far, for Excel. It has contact details and who owes, so keep it to yourself.

Treasurer's report.pdf
    Its closing balance is the money that should come to you with this folder.
"""


def save_hand_over_folder(
    club: ClubFile, season: Season, report: Report, stationery: Stationery, parent: Path
) -> Path:
    """Make the hand-over folder in `parent`. If any part fails, none of it is left."""
    folder = make_folder(unused_path(parent, f"{stationery.club} hand-over {date.today()}"))
    workbook = file_name(f"{stationery.club} {season.name}") + ".xlsx"
    try:
        copy = save_copy(club, folder, stationery.club)
        export_season(club, season, folder / workbook, private=True)
        with replacing(folder / "Treasurer's report.pdf") as draft:
            draft.write_bytes(document_pdf(TreasurersReport(report), stationery))
        facts = {
            "club": stationery.club,
            "day": day_name(date.today()),
            "club_file": copy.name,
            "workbook": workbook,
        }
        with replacing(folder / "Read me first.txt") as draft:
            draft.write_text(
                _NOTE.format(app=APP_NAME, version=__version__, **facts), encoding="utf-8-sig"
            )
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder
