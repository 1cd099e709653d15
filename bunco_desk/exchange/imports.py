"""An import starts here: files are loaded, whatever they hold, and then put into the club.

`load_files` only reads. The window then shows a preview and calls `import_loaded`. The command
line calls `import_files`, which does both steps and refuses whatever the window would ask about.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.words import count
from bunco_desk.exchange.files import read_file
from bunco_desk.exchange.moving_in import (
    as_tables_where_named,
    facts_for,
    how_to_fill,
    keep_pointing,
    with_cells,
    with_recalled,
)
from bunco_desk.exchange.night_file import read_night
from bunco_desk.exchange.night_file.common import FORMAT
from bunco_desk.exchange.sheets.columns import MEANINGS
from bunco_desk.exchange.sheets.dates import DateOrder, DayMonthDoubt
from bunco_desk.exchange.sheets.drawn.facts import Facts
from bunco_desk.exchange.sheets.findings import ColumnDoubt, Question
from bunco_desk.exchange.sheets.layout import plan_file, with_new_sheet
from bunco_desk.exchange.sheets.loading import is_text, load_sheets
from bunco_desk.exchange.sheets.plan import DIRECTION_ANSWERS, IGNORE, Kind, Plan, answer_key
from bunco_desk.exchange.sheets.reading import Reading, read_plans
from bunco_desk.exchange.statements import ofx
from bunco_desk.exchange.statements.reader import missing_columns
from bunco_desk.exchange.summary import statement_lines
from bunco_desk.exchange.text_files import TextFile, codec_named, quoted_samples, read_text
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
_COLUMNS_SHOWN, _ROWS_SAMPLED = 16, 50
_LOCK_FILE_PREFIXES = ("~$", ".~lock.")
_START_OF_JSON = re.compile(r'\{|\[\s*([\[{"\]]|[\d.]+\s*[,\]]\s*(\d|$)|$)')


@dataclass(slots=True)
class Loaded:
    """These files have been read, and are not yet imported."""

    paths: Sequence[Path]
    nights: list[IncomingNight] = field(default_factory=list)
    plans: list[Plan] = field(default_factory=list)
    # The encoding of each of these text files was guessed, so its accents may be wrong.
    guessed_texts: dict[Path, TextFile] = field(default_factory=dict)


def load_files(
    paths: Sequence[Path], kind: Kind | None = None, encoding: str | None = None
) -> Loaded:
    """Read night files into nights, and any other file into a plan for each of its sheets."""
    if encoding is not None:
        codec_named(encoding)  # a name that is not known is no fault of any one file
    loaded = Loaded(paths)
    for path in paths:
        with at(str(path)):
            _load_file(loaded, path, kind, encoding)
    return loaded


def _load_file(loaded: Loaded, path: Path, kind: Kind | None, encoding: str | None) -> None:
    if path.name.startswith(_LOCK_FILE_PREFIXES):
        raise Refusal(
            "This is the lock file that Excel or LibreOffice keeps beside an open workbook. "
            "Choose the workbook itself."
        )
    content = read_file(path)
    if not is_text(content):
        loaded.plans += plan_file(load_sheets(path, content), kind)
        return
    declared = None if encoding else _as_declared(content)
    file = declared or read_text(content, encoding)
    if not (encoding or declared) and file.could_be_misread:
        loaded.guessed_texts[path] = file
    if _is_night_file(path, file.text):
        loaded.nights.append(read_night(file.text, str(path)))
    else:
        loaded.plans += plan_file(load_sheets(path, content, file.encoding), kind)


def _as_declared(content: bytes) -> TextFile | None:
    """Read a file in the encoding that it declares, unless its bytes show that to be untrue."""
    if declared := ofx.declared_encoding(content):
        for encoding in ("utf-8", declared):  # many banks write UTF-8 under an old header
            with suppress(Refusal):
                return read_text(content, encoding)
    return None


def _is_night_file(path: Path, text: str) -> bool:
    """Judge by the content, even if that is broken. The name decides only if nothing else does."""
    start = text[:1000].lstrip()
    if _START_OF_JSON.match(start) or FORMAT in start:
        return True
    return path.suffix.lower() == ".json" and not re.search("[,;\t]", start)


def change_encoding(loaded: Loaded, path: Path, encoding: str) -> None:
    """Read one of the guessed files again, and keep what the secretary has said about its sheet."""
    with at(str(path)):
        file = read_text(loaded.guessed_texts[path].content, encoding)
        nights = [
            read_night(file.text, str(path)) if night.source == str(path) else night
            for night in loaded.nights
        ]
        plans = [
            with_new_sheet(plan, load_sheets(path, file.content, encoding)[0])
            if plan.sheet.path == path
            else plan
            for plan in loaded.plans
        ]
    loaded.nights[:] = nights
    loaded.plans[:] = plans
    loaded.guessed_texts[path] = file


def with_answers(club: ClubFile, plans: Sequence[Plan], given: Mapping[str, str]) -> list[Plan]:
    """Apply the answers that the club remembers for these headers, and then those `given` now."""
    plans = [plan.with_remembered(answers_for(club, plan.header_key)) for plan in plans]
    plans = [with_recalled(club, plan) for plan in plans]
    for asked, answer in given.items():  # one at a time, since "Amount" may be named by another
        _check_answer(plans, asked, answer)
        plans = [plan.answered({asked: answer}) for plan in plans]
    return plans


def _check_answer(plans: Sequence[Plan], asked: str, answer: str) -> None:
    concerned = [plan for plan in plans if plan.takes(asked)]
    if not concerned:
        raise Refusal(f"No column is headed “{asked}”.")
    titles = {
        answer_key(title)
        for plan in concerned
        for column in range(len(plan.header))
        for title in plan.names_of(column)
    }
    if answer_key(asked) in titles:
        kinds = {plan.kind for plan in concerned}
        meanings = [meaning.key for meaning in MEANINGS.values() if kinds & set(meaning.kinds)]
        if "statement" in kinds:
            meanings += DIRECTION_ANSWERS
    else:  # the answer is about one value in a column
        meanings = [*STATUS_ANSWERS, *GOODS_ANSWERS]
    allowed = [IGNORE, *meanings]
    if answer not in allowed:
        raise Refusal(f"“{asked}” cannot mean “{answer}”. It can be {', '.join(allowed)}.")


def import_loaded(
    club: ClubFile,
    loaded: Loaded,
    reading: Reading,
    same: Mapping[str, str] | None = None,
    *,
    correct: bool = False,
) -> ImportReport:
    """Back the club up, and import as one undo step. Rows that could not be read are left out."""
    backup_warning = back_up(club, "before an import")
    report = _import(club, loaded, reading, same, correct)
    if backup_warning:
        report.warnings.append(backup_warning)
    return report


def _import(
    club: ClubFile, loaded: Loaded, reading: Reading, same: Mapping[str, str] | None, correct: bool
) -> ImportReport:
    report = ImportReport(warnings=list(reading.notes))
    what = loaded.paths[0].name if len(loaded.paths) == 1 else count(len(loaded.paths), "file")
    with club.change("Settle a statement" if reading.statements else f"Import {what}"):
        if loaded.nights:
            report.add(import_nights(club, loaded.nights, correct=correct))
        for plan in loaded.plans:
            keep_answers(club, plan.header_key, plan.answers)
            keep_pointing(club, plan)
        for statement in reading.statements:
            settled = settle_statement(club, statement, account_named(club, reading.account))
            report.settled.append(settled)
            report.lines += statement_lines(settled, club_details(club).currency)
            report.warnings += (f"{statement.source}: {text}" for text in statement.warnings)
        if reading.contents.has_anything:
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
    encoding: str | None = None,
    facts: Facts | None = None,
    cells: Sequence[tuple[str, str]] = (),
    updates: bool = False,
) -> ImportReport:
    """Import all of the files or none: one row that cannot be read refuses them all.

    `rows` is filled with the outcome of each row, even then. `cells` has addresses like
    “Jan!B2:B9”, each with what those cells are.
    """
    loaded = load_files(paths, kind or ("tickets" if ticket_night else None), encoding)
    plans = loaded.plans
    if columns:
        plans = as_tables_where_named(plans, columns, kind)
    plans = with_cells(with_answers(club, plans, columns or {}), cells)
    loaded.plans = [replace(plan, paid=paid or None) for plan in plans]
    reading = read_plans(loaded.plans, dates, facts_for(club, facts or Facts(account=account)))
    reading.contents.updates = updates
    reading.contents.ticket_night = ticket_night
    reading.contents.refunds = refunds
    if rows is not None:
        rows += foresee(club, reading.contents).rows
    _refuse_doubts(loaded, reading)
    if reading.statements and (not account or loaded.nights or reading.contents.rows):
        raise Refusal(
            f"{reading.statements[0].source}: This is a statement. Import it with no other "
            "kind of file, with --as statement --account NAME. If it is the club's own checkbook, "
            "give --as checkbook."
        )
    reading.account = account
    reading.notes += _assumptions(loaded, reading, paid)
    if not dry_run:
        return import_loaded(club, loaded, reading, correct=correct)
    with suppress(_TakeItBack), club.change("A dry run"):
        report = _import(club, loaded, reading, None, correct)
        raise _TakeItBack
    return report


class _TakeItBack(Exception):
    """Raising this rolls a dry run back."""


def _assumptions(loaded: Loaded, reading: Reading, paid: bool) -> Iterator[str]:
    """Yield a warning for each thing that was assumed, with the option that says otherwise."""
    yield from _encoding_warnings(loaded, "undo it and give")
    for plan in loaded.plans:
        if plan.kind == "skip":
            yield f"{plan.sheet.source}: The sheet was not read."
    if (book := reading.contents.history.checkbook) and not book.account:
        yield (
            "The checkbook was taken for the bank's. "
            "For another account, undo it and give --as workbook --account NAME."
        )
    if reading.are_months:
        yield "Every night is on the 1st. If those dates stand for months, undo it and give --day."
    if reading.guessed:
        yield f"{reading.guessed} If that is wrong, undo it and give --dates."
    if not paid:
        for plan in reading.moneyless:
            yield (
                f"{plan.sheet.source}: The list has no money on it, so its tickets are unpaid. "
                "If they are paid, import it again with --paid."
            )


def _encoding_warnings(loaded: Loaded, remedy: str) -> Iterator[str]:
    for path, file in loaded.guessed_texts.items():
        yield (
            f"{path}: The file was read as {file.label} text, which gives {quoted_samples(file)}. "
            f"If that is wrong, {remedy} --encoding windows, old-mac or utf-8."
        )


def _refuse_doubts(loaded: Loaded, reading: Reading) -> None:
    if reading.doubt:
        raise DayMonthDoubt(reading.doubt)
    lines = reading.problems[:_PROBLEMS_SHOWN]
    if len(reading.problems) > _PROBLEMS_SHOWN:
        lines.append(f"… and {len(reading.problems) - _PROBLEMS_SHOWN} more.")
    lines += map(_how_to_answer, reading.questions[:_PROBLEMS_SHOWN])
    lines += map(how_to_fill, reading.gaps[:_PROBLEMS_SHOWN])
    lines += (_how_to_name_columns(plan) for plan in loaded.plans if missing_columns(plan))
    if lines:
        lines += _encoding_warnings(loaded, "give")  # a misread sign may be the real cause
        message = "\n".join(lines)
        raise ColumnDoubt(message) if reading.questions or reading.gaps else Refusal(message)
    has_content = reading.contents.has_anything or reading.statements
    if loaded.plans and not has_content:
        raise Refusal(f"{loaded.plans[0].sheet.path}: There are no names or results to import.")


def _how_to_name_columns(plan: Plan) -> str:
    """Show a statement's columns by their first cells, and the option that says what each is."""
    rows = plan.sheet.rows[plan.start : plan.start + _ROWS_SAMPLED]
    firsts = (next(filter(None, cells), "") for cells in zip(*rows, strict=True))
    shown = [f"{plan.asked_as(n)} has “{cell[:24]}”" for n, cell in enumerate(firsts) if cell]
    return (
        'Say what each is with --column "COLUMN=MEANING": date, description, amount, debit, '
        f"credit, balance or reference. {'; '.join(shown[:_COLUMNS_SHOWN]) or 'It has no rows'}."
    )


def _how_to_answer(question: Question) -> str:
    if question.is_either_or:
        options = (
            f'--column "{question.asked_as}={answer}" for {label.lower()}'
            for answer, label in question.options.items()
        )
        return f"{question.plan.sheet.source}: {question.words} Give {', or '.join(options)}."
    advice = (
        f"{question.plan.sheet.source}: {question.words} Say what it means with "
        f'--column "{question.asked_as}=MEANING": {", ".join(question.options)} or {IGNORE}.'
    )
    if question.value:
        column = question.plan.asked_as(question.column)
        advice += f' To leave the column unread: --column "{column}=ignore".'
    return advice
