"""Importing files, whatever they turn out to hold."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.words import count
from bunco_desk.exchange.files import decode, read_file
from bunco_desk.exchange.night_file import read_night
from bunco_desk.exchange.night_file.common import FORMAT
from bunco_desk.exchange.sheets.columns import MEANINGS
from bunco_desk.exchange.sheets.dates import DateOrder, DayMonthDoubt
from bunco_desk.exchange.sheets.findings import ColumnDoubt
from bunco_desk.exchange.sheets.layout import plan_file
from bunco_desk.exchange.sheets.loading import load_sheets
from bunco_desk.exchange.sheets.plan import IGNORE, Kind, Plan, answer_key
from bunco_desk.exchange.sheets.reading import Reading, read_plans
from bunco_desk.exchange.sheets.workbook_reader import is_workbook
from bunco_desk.exchange.summary import statement_lines
from bunco_desk.exchange.tickets.row_status import GOODS_ANSWERS, STATUS_ANSWERS
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.club.safekeeping import back_up
from bunco_desk.services.imports.answers import answers_for, keep_answers
from bunco_desk.services.imports.contents import RowOutcome
from bunco_desk.services.imports.night_import import ImportReport, IncomingNight, import_nights
from bunco_desk.services.imports.sheet_import import foresee, import_contents
from bunco_desk.services.imports.statements import account_named, settle_statement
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
            if path.name.startswith(("~$", ".~lock.")):
                raise Refusal(
                    "This is the lock file that Excel or LibreOffice keeps beside an open "
                    "workbook. "
                    "Choose the workbook itself."
                )
            content = read_file(path)
            if _is_night_file(path, content):
                loaded.nights.append(read_night(decode(content), str(path)))
            else:
                loaded.plans += plan_file(load_sheets(path, content), kind)
    return loaded


def with_answers(club: ClubFile, plans: Sequence[Plan], given: Mapping[str, str]) -> list[Plan]:
    """With what she said before of files with their headers, and then with what she says now."""
    for asked, said in given.items():
        if not (theirs := [plan for plan in plans if plan.takes(asked)]):
            raise Refusal(f"No column is headed “{asked}”.")
        is_a_value = all(
            answer_key(asked) != answer_key(title)
            for p in theirs
            for title in (*p.header, *(f"Column {n + 1}" for n in range(len(p.header))))
        )
        kinds = {plan.kind for plan in theirs}
        keys = [m.key for m in MEANINGS.values() if kinds & set(m.kinds)]
        known = [IGNORE, *([*STATUS_ANSWERS, *GOODS_ANSWERS] if is_a_value else keys)]
        if said not in known:
            raise Refusal(f"“{asked}” cannot mean “{said}”. It can be {', '.join(known)}.")
    return [plan.answered(answers_for(club, plan.header_key)).answered(given) for plan in plans]


def _is_night_file(path: Path, content: bytes) -> bool:
    """By its content, even if that is broken. A file's name decides only when nothing else does."""
    start = content[:1000].translate(None, b"\0\xef\xbb\xbf\xfe\xff").lstrip()
    if is_workbook(content) or start.startswith(b"{\\rtf"):
        return False
    is_json = (
        re.match(rb'\{|\[\s*([\[{"\]]|[\d.]+\s*[,\]]\s*(\d|$)|$)', start)
        or FORMAT.encode() in start
    )
    return bool(is_json) or (path.suffix.lower() == ".json" and not re.search(b"[,;\t]", start))


def import_loaded(
    club: ClubFile,
    loaded: Loaded,
    reading: Reading,
    same: Mapping[str, str] | None = None,
    *,
    correct: bool = False,
) -> ImportReport:
    """One undo step. Rows that could not be read are left out."""
    warning = back_up(club, "before an import")
    report = _import(club, loaded, reading, same, correct)
    report.warnings += filter(None, [warning])
    return report


def _import(
    club: ClubFile, loaded: Loaded, reading: Reading, same: Mapping[str, str] | None, correct: bool
) -> ImportReport:
    report, paths = ImportReport(warnings=list(reading.notes)), loaded.paths
    what = paths[0].name if len(paths) == 1 else count(len(paths), "file")
    with club.change("Settle a statement" if reading.statements else f"Import {what}"):
        if loaded.nights:
            report.add(import_nights(club, loaded.nights, correct=correct))
        for plan in loaded.plans:
            keep_answers(club, plan.header_key, plan.answers)
        for statement in reading.statements:
            settled = settle_statement(club, statement, account_named(club, reading.account))
            report.settled.append(settled)
            report.lines += statement_lines(settled, club_details(club).currency)
            report.warnings += (f"{statement.source}: {text}" for text in statement.warnings)
        if reading.contents.people or reading.contents.sales:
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
    columns: Mapping[str, str] | None = None,
    paid: bool = False,
    refunds: bool = False,
    dry_run: bool = False,
    rows: list[RowOutcome] | None = None,
    account: str = "",
) -> ImportReport:
    """All of the files or none: one row that cannot be read refuses them all.

    `rows` is filled with the outcome of each row, even then.
    """
    loaded = load_files(paths, kind or ("tickets" if ticket_night else None))
    plans = with_answers(club, loaded.plans, columns or {})
    loaded.plans = [replace(plan, paid=paid or None) for plan in plans]
    reading = read_plans(loaded.plans, dates)
    reading.contents.ticket_night, reading.contents.refunds = ticket_night, refunds
    if rows is not None:
        rows += foresee(club, reading.contents).rows
    _refuse_doubts(loaded, reading)
    if reading.statements and (not account or loaded.nights or reading.contents.rows):
        raise Refusal(
            f"{reading.statements[0].source}: This is a statement. Import it with no other "
            "kind of file, with --as statement --account NAME."
        )
    reading.account = account
    reading.notes += (
        f"{p.sheet.source}: The sheet was not read." for p in loaded.plans if p.kind == "skip"
    )
    reading.notes += [f"{reading.guessed} If that is wrong, undo it and give --dates."] * bool(
        reading.guessed
    )
    reading.notes += (
        f"{plan.sheet.source}: The list has no money on it, so its tickets are unpaid. "
        "If they are paid, import it again with --paid."
        for plan in reading.moneyless * (not paid)
    )
    if not dry_run:
        return import_loaded(club, loaded, reading, correct=correct)
    with suppress(_TakeItBack), club.change("A dry run"):
        report = _import(club, loaded, reading, None, correct)
        raise _TakeItBack
    return report


class _TakeItBack(Exception):
    pass


def _refuse_doubts(loaded: Loaded, reading: Reading) -> None:
    if reading.doubt:
        raise DayMonthDoubt(reading.doubt)
    problems, left = reading.problems, len(reading.problems) - _PROBLEMS_SHOWN
    lines = problems[:_PROBLEMS_SHOWN] + [f"… and {left} more."] * (left > 0)
    for question in reading.questions[:_PROBLEMS_SHOWN]:
        meanings = ", ".join(question.options)
        ignoring = (
            " To leave the column unread: --column "
            f'"{question.plan.asked_as(question.column)}=ignore".'
        )
        lines.append(
            f"{question.plan.sheet.source}: {question.words} Say what it means with "
            f'--column "{question.asked_as}=MEANING": {meanings} or {IGNORE}.'
            + ignoring
            * bool(question.value)
        )
    if lines:
        raise (ColumnDoubt if reading.questions else Refusal)("\n".join(lines))
    if loaded.plans and not (
        reading.contents.people or reading.contents.sales or reading.statements
    ):
        raise Refusal(f"{loaded.plans[0].sheet.path}: There are no names or results to import.")
