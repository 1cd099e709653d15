"""Each kind of workbook is put together here from its sheets, and saved."""

import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from openpyxl import Workbook

from bunco_desk import APP_NAME
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import RANK_KEYS, Season
from bunco_desk.domain.reporting.treasurer import Line
from bunco_desk.exchange.files import replacing
from bunco_desk.exchange.workbook.chart import add_bars
from bunco_desk.exchange.workbook.contents import Contents
from bunco_desk.exchange.workbook.event import event_sheets
from bunco_desk.exchange.workbook.money import (
    banking_sheet,
    ledger_key,
    ledger_sheet,
    ledger_totals,
    report_sheets,
    tie_sheet,
)
from bunco_desk.exchange.workbook.sheet import Sheet, add_sheet, empty_book
from bunco_desk.services.bookkeeping.books import club_books
from bunco_desk.services.bookkeeping.ledger import LedgerFilter, LedgerLine, ledger_lines
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.club.members import everyone
from bunco_desk.services.reporting.audit import audited_ledger
from bunco_desk.services.reporting.event_banking import BankingRow
from bunco_desk.services.reporting.reports import report_on
from bunco_desk.services.season import planning, seasons
from bunco_desk.services.season.attendance import season_attendance
from bunco_desk.storage.club_file import ClubFile


def export_season(club: ClubFile, season: Season, path: Path, *, private: bool = False) -> None:
    """Write the season's workbook.

    The file gets passed around, so contact details and debts go in only if it is `private`.
    """
    with club.reading():
        details = club_details(club)
        standings = seasons.season_standings(club, season)
        nights = seasons.season_nights(club, season)
        people = seasons.season_people(club, season)
        contents = Contents(details.name, season.name, nights, people, details.currency)
        usual_time = planning.usual_time(club)
        dates_title = "Schedule" if details.drop_in else "Hosts"
        sheets = [
            contents.leaderboard(season, standings),
            contents.night_list(),
            contents.results(),
            contents.prizes(),
            contents.grid(standings),
            contents.awards(
                seasons.season_awards(club, season), seasons.award_payments(club, season)
            ),
            contents.hosts(planning.schedule(club, season), usual_time, private, dates_title),
            *report_sheets(details.name, report_on(club, season), private),
        ]
        if details.drop_in:
            sheets.insert(1, contents.attendance(*season_attendance(club, season), usual_time))
        if private:
            sheets.append(contents.contacts(club_books(club).owed))
            lines = ledger_lines(club, LedgerFilter(season))
            sheets.append(ledger_sheet(details.name, season.name, lines))
    book = _workbook(sheets, details.currency)
    if ranked := sum(row.rank is not None for row in standings):
        ranked_by = RANK_KEYS[season.ranking.rank_by].capitalize()
        add_bars(book.worksheets[0], sheets[0], ranked_by, ranked)
    _save(book, path)


def export_night(club: ClubFile, night: Night, path: Path) -> None:
    """Write a night's workbook. A fundraiser's also has its own sheets and its ledger."""
    details = club_details(club)
    contents = Contents(details.name, night.name, [night], everyone(club), details.currency)
    report = contents.treasurer(report_on(club, night), private=False)
    sheets = [contents.results(), contents.prizes(), report]
    if night.kind == "fundraiser":
        own = event_sheets(club, night, f"{details.name} · {night.name}")
        ledger = ledger_sheet(
            details.name, night.name, audited_ledger(club, night), marks_parts=True
        )
        sheets = [report, *own, contents.prizes(), contents.results(), ledger]
    _save(_workbook(sheets, details.currency), path)


def export_report(club: ClubFile, period: Season, path: Path) -> None:
    """Write the treasurer's report for any dates, and the ledger that it follows from."""
    with club.reading():
        details = club_details(club)
        sheets = report_sheets(details.name, report_on(club, period), private=True)
        lines = ledger_lines(club, LedgerFilter(period))
    sheets.append(ledger_sheet(details.name, period.name, lines))
    _save(_workbook(sheets, details.currency), path)


def export_ledger(club: ClubFile, lines: Sequence[LedgerLine], period: str, path: Path) -> None:
    """Write these lines of the ledger. `period` says in words which they are."""
    _save(_ledger_book(club, lines, period), path)


def ledger_workbook(
    club: ClubFile,
    lines: Sequence[LedgerLine],
    period: str,
    banking: Sequence[BankingRow] = (),
    tie: Sequence[Line] = (),
) -> bytes:
    """Return the file that `export_ledger` would write, with an event's `banking` and `tie`."""
    return _content(_ledger_book(club, lines, period, banking, tie))


def _ledger_book(
    club: ClubFile,
    lines: Sequence[LedgerLine],
    period: str,
    banking: Sequence[BankingRow] = (),
    tie: Sequence[Line] = (),
) -> Workbook:
    details = club_details(club)
    ledger = ledger_sheet(details.name, period, lines, marks_parts=bool(banking))
    deposits = [banking_sheet(ledger, banking)] if banking else []
    tied = [tie_sheet(ledger, tie)] if tie else []
    sheets = [ledger, *deposits, ledger_totals(ledger, lines), *tied, ledger_key(ledger)]
    return _workbook(sheets, details.currency)


def _workbook(sheets: Iterable[Sheet], currency: str) -> Workbook:
    book = empty_book()
    book.properties.creator = APP_NAME
    for sheet in sheets:
        add_sheet(book, sheet, currency)
    return book


def _save(book: Workbook, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_bytes(_content(book))


def _content(book: Workbook) -> bytes:
    # In memory first: openpyxl leaves its archive open when the disk fails under it.
    content = io.BytesIO()
    try:
        book.save(content)
    except Exception as error:
        # Where lxml is installed, openpyxl writes its sheets with it, and it has its own error.
        if type(error).__name__ == "SerialisationError":
            raise OSError("there is no room for a temporary file") from error
        raise
    return content.getvalue()
