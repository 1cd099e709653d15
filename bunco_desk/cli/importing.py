"""This is the `import` command. Where the window would ask, it names the option that answers."""

import json
from argparse import Namespace
from collections.abc import Iterable

from bunco_desk.cli.output import print_warnings
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import plain_amount
from bunco_desk.domain.reconciling.verdicts import Verdict
from bunco_desk.exchange.imports import import_files
from bunco_desk.exchange.photos.file_type import are_photos
from bunco_desk.exchange.sheets.dates import DayMonthDoubt
from bunco_desk.exchange.sheets.drawn.dating import day_rule
from bunco_desk.exchange.sheets.drawn.facts import Facts
from bunco_desk.exchange.summary import comparison_words
from bunco_desk.services.imports.contents import LEFT_OUT, RowOutcome
from bunco_desk.services.imports.night_import import AlreadyThere, ImportReport
from bunco_desk.services.imports.sheet_import import NoNightForTickets
from bunco_desk.services.night import nights
from bunco_desk.storage.club_file import ClubFile


def import_any_files(club: ClubFile, call: Namespace) -> None:
    """Import the files of the call, and print what became of them."""
    if call.kind == "cards" or (not call.kind and are_photos(call.files)):
        from bunco_desk.cli.photos import import_photos

        print_warnings(import_photos(club, call))
        return
    night = nights.find_night(club, call.night, call.title).id if call.night else None
    if getattr(call, "json", False):
        _import_and_print_json(club, call, night)
        return
    report = _import(club, call, night, None)
    print_warnings(_warnings(report))
    lines = [*report.lines, *map(comparison_words, report.comparisons)]
    for row in report.rows:
        if row.outcome == LEFT_OUT and row.amount:
            lines.append(f"Row {row.row} was left out. {row.reason}")
    if getattr(call, "dry_run", False):
        lines.append("Nothing was changed.")
    print("\n".join(lines))


def _import_and_print_json(club: ClubFile, call: Namespace, night: int | None) -> None:
    rows: list[RowOutcome] = []
    report = ImportReport()
    try:
        report = _import(club, call, night, rows)
    finally:  # the rows are printed after a refusal too
        verdicts = (verdict for settled in report.settled for verdict in settled.verdicts)
        _print_rows(verdicts, rows, _warnings(report))
    print_warnings(_warnings(report))


def _import(
    club: ClubFile, call: Namespace, night: int | None, rows: list[RowOutcome] | None
) -> ImportReport:
    try:
        return import_files(
            club,
            call.files,
            correct=call.replace,
            kind="drawn" if call.kind == "workbook" else call.kind,
            dates=call.dates,
            ticket_night=night,
            columns=dict(getattr(call, "column", ())),
            paid=getattr(call, "paid", False),
            refunds=getattr(call, "refunds", False),
            dry_run=getattr(call, "dry_run", False),
            account=getattr(call, "account", ""),
            encoding=getattr(call, "encoding", None),
            rows=rows,
            facts=_facts(call),
            cells=getattr(call, "cells", ()),
            updates=getattr(call, "update", False),
        )
    except NoNightForTickets as refusal:
        raise Refusal(f"{refusal} Say which with --night DATE.") from None
    except DayMonthDoubt as doubt:
        raise Refusal(f"{doubt} Say which with --dates mdy or --dates dmy.") from None
    except AlreadyThere as refusal:
        raise Refusal(f"{refusal} To take it as a correction, add --replace.") from None


def _facts(call: Namespace) -> Facts:
    if day := getattr(call, "day", ""):
        day_rule(day)
    return Facts(
        day,
        dict(getattr(call, "date", ())),
        getattr(call, "year", None),
        getattr(call, "dues", None),
        getattr(call, "account", ""),
        dict(getattr(call, "who", ())),
        getattr(call, "mend_balance", False),
        getattr(call, "trust_lines", False),
    )


def _warnings(report: ImportReport) -> list[str]:
    warnings = [*report.warnings, *(comparison_words(c) for c in report.comparisons if c.differs)]
    if report.refunds_waiting:
        warnings.append("To record the refunds, add --refunds.")
    if report.differences_waiting:
        warnings.append("To take what the list says, add --update.")
    return warnings


def _print_rows(verdicts: Iterable[Verdict], rows: list[RowOutcome], warnings: list[str]) -> None:
    printed: list[dict[str, object]] = [
        {
            "row": verdict.row.row,
            "outcome": verdict.outcome,
            "reason": verdict.reason,
            "date": verdict.row.day.isoformat(),
            "who": verdict.row.who or None,
            "amount": plain_amount(verdict.row.amount),
            "fee": plain_amount(verdict.row.fee),
        }
        for verdict in verdicts
    ]
    printed += (
        {"row": row.row, "outcome": row.outcome, "reason": row.reason, "source": row.source}
        for row in rows
    )
    print(json.dumps({"rows": printed, "warnings": warnings}, indent=2))
