"""Importing files, whatever they turn out to hold."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bunco_desk.domain.errors import Refusal, at
from bunco_desk.domain.words import count
from bunco_desk.exchange.files import decode, read_file
from bunco_desk.exchange.night_file import read_night
from bunco_desk.exchange.night_file.common import FORMAT
from bunco_desk.exchange.sheets.dates import DateOrder, DayMonthDoubt
from bunco_desk.exchange.sheets.loading import load_sheets
from bunco_desk.exchange.sheets.planning import Kind, Plan, plan_file
from bunco_desk.exchange.sheets.reading import Reading, read_plans
from bunco_desk.exchange.sheets.workbook_reader import is_workbook
from bunco_desk.services.importing import ImportReport, IncomingNight, import_nights
from bunco_desk.services.safekeeping import back_up
from bunco_desk.services.sheet_import import import_contents
from bunco_desk.storage.club_file import ClubFile

_PROBLEMS_SHOWN = 10


@dataclass(slots=True)
class Loaded:
    """Files that have been read, and not yet imported."""

    paths: Sequence[Path]
    nights: list[IncomingNight] = field(default_factory=list)
    plans: list[Plan] = field(default_factory=list)


def load_files(paths: Sequence[Path], kind: Kind | None = None) -> Loaded:
    loaded = Loaded(paths)
    for path in paths:
        with at(str(path)):
            content = read_file(path)
            if _is_night_file(path, content):
                loaded.nights.append(read_night(decode(content), str(path)))
            else:
                loaded.plans += plan_file(load_sheets(path, content), kind)
    return loaded


def _is_night_file(path: Path, content: bytes) -> bool:
    """By its content, even if that is broken. A file's name decides only when nothing else does."""
    start = content[:1000].translate(None, b"\0\xef\xbb\xbf\xfe\xff").lstrip()
    if is_workbook(content) or start.startswith(b"{\\rtf"):
        return False
    is_json = start.startswith((b"{", b"[")) or FORMAT.encode() in start
    return is_json or (path.suffix.lower() == ".json" and not re.search(b"[,;\t]", start))


def import_loaded(
    club: ClubFile,
    loaded: Loaded,
    reading: Reading,
    same: Mapping[str, str] | None = None,
    *,
    correct: bool = False,
) -> ImportReport:
    """One undo step. Rows that could not be read are left out."""
    report = ImportReport(warnings=list(reading.notes))
    paths = loaded.paths
    report.warnings += filter(None, [back_up(club, "before an import")])
    with club.change(f"Import {paths[0].name if len(paths) == 1 else count(len(paths), 'file')}"):
        if loaded.nights:
            report.add(import_nights(club, loaded.nights, correct=correct))
        if reading.contents.people:
            with at(", ".join(dict.fromkeys(str(plan.sheet.path) for plan in loaded.plans))):
                report.add(import_contents(club, reading.contents, same, correct=correct))
    return report


def import_files(
    club: ClubFile,
    paths: Sequence[Path],
    *,
    correct: bool = False,
    kind: Kind | None = None,
    dates: DateOrder | None = None,
    ticket_night: int | None = None,
) -> ImportReport:
    """All of the files or none: one row that cannot be read refuses them all."""
    loaded = load_files(paths, kind or ("tickets" if ticket_night else None))
    reading = read_plans(loaded.plans, dates)
    reading.contents.ticket_night = ticket_night
    if reading.doubt:
        raise DayMonthDoubt(reading.doubt)
    if problems := reading.problems:
        more = [f"… and {len(problems) - _PROBLEMS_SHOWN} more."] * (
            len(problems) > _PROBLEMS_SHOWN
        )
        raise Refusal("\n".join(problems[:_PROBLEMS_SHOWN] + more))
    if loaded.plans and not reading.contents.people:
        raise Refusal(f"{loaded.plans[0].sheet.path}: There are no names or results to import.")
    reading.notes += (
        f"{p.sheet.source}: The sheet was not read." for p in loaded.plans if p.kind == "skip"
    )
    return import_loaded(club, loaded, reading, correct=correct)
