"""Importing files, whatever they turn out to hold."""

from collections.abc import Sequence
from pathlib import Path

from bunco_desk.domain.errors import at
from bunco_desk.exchange.files import decode, read_file
from bunco_desk.exchange.night_file import read_night
from bunco_desk.services.importing import ImportReport, import_nights
from bunco_desk.storage.club_file import ClubFile


def import_files(club: ClubFile, paths: Sequence[Path], *, correct: bool = False) -> ImportReport:
    """All of the files or none."""
    nights = []
    for path in paths:
        with at(str(path)):
            nights.append(read_night(decode(read_file(path)), str(path)))
    return import_nights(club, nights, correct=correct)
