"""These are the window's released ways of saving what a `Job` prints."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from bunco_desk._legacy.printing.job import Job, make_job, stationery_of
from bunco_desk._legacy.printing.output import pdf_of
from bunco_desk.domain.model.night import Night
from bunco_desk.exchange.files import replacing
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui import exporting
from bunco_desk.ui.club.hand_over import save_hand_over_folder
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local


def save_sheet(desk: Desk, sheet: str, name: str, night: Night | None, **facts: Any) -> None:
    """Save a sheet as a PDF beside the club. `facts` take the place of those of the night's job."""
    job = make_job(desk.club, night)
    job = replace(job, paper=local.paper(), money=desk.money, spell=local.short_date)
    job = replace(job, **facts)

    def write(_: ClubFile, target: Path) -> None:
        with replacing(target) as draft:
            draft.write_bytes(pdf_of(sheet, job))

    exporting.save_beside_club(desk, name, ".pdf", write)


def hand_over(club: ClubFile, job: Job, parent: Path) -> Path:
    return save_hand_over_folder(club, job.season, job.report, stationery_of(job), parent)
