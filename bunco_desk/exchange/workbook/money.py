"""The treasurer's report, its accounts and the ledger each make a sheet."""

from collections.abc import Sequence
from datetime import date

from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.reporting.reports import ACCOUNT_TITLES
from bunco_desk.domain.reporting.treasurer import SIGNERS, Report
from bunco_desk.exchange.ledger_file import COLUMNS, ledger_cells
from bunco_desk.exchange.workbook.sheet import Column, Sheet
from bunco_desk.services.bookkeeping.ledger import LedgerLine


def report_sheet(club: str, report: Report, private: bool) -> Sheet:
    """Return the report's sheet. Only a `private` one has the lines about who owes."""
    lines = [line for line in report.lines if private or not line.private]
    return Sheet(
        "Treasurer",
        "Treasurer's report",
        f"{_subtitle(club, report.period, report.prepared)}. {report.basis}",
        [Column("What", "text"), Column("Amount", "money")],
        [[line.label, line.amount] for line in lines],
        strong=frozenset(n for n, line in enumerate(lines) if line.style in ("heading", "total")),
        aside=frozenset(n for n, line in enumerate(lines) if line.style == "subtotal"),
        signers=SIGNERS,
    )


def report_sheets(club: str, report: Report, private: bool) -> list[Sheet]:
    """Return the report's sheet, and that of its accounts if it lists them."""
    if not report.accounts:
        return [report_sheet(club, report, private)]
    accounts = Sheet(
        "Accounts",
        "Accounts",
        _subtitle(club, report.period, report.prepared),
        [Column("Account", "text"), *(Column(title, "money") for title in ACCOUNT_TITLES)],
        [[account.name, *account.amounts] for account in report.accounts],
        strong=frozenset({len(report.accounts) - 1}),
    )
    return [report_sheet(club, report, private), accounts]


def ledger_sheet(club: str, period: str, lines: Sequence[LedgerLine]) -> Sheet:
    """Return the ledger's sheet, without the columns that are empty or zero all the way down."""
    rows = [ledger_cells(line) for line in lines]
    columns = [Column(title, kind) for title, kind in COLUMNS.items()]
    used = [n for n in range(len(columns)) if not rows or any(row[n] for row in rows)]
    return Sheet(
        "Ledger",
        "Ledger",
        _subtitle(club, period, date.today()),
        [columns[n] for n in used],
        [[row[n] for n in used] for row in rows],
        struck=frozenset(n for n, line in enumerate(lines) if line.entry.void),
    )


def _subtitle(club: str, period: str, prepared: date) -> str:
    return f"{club} · {period} · prepared on {day_name(prepared)}"
