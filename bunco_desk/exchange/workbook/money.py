"""The treasurer's report, its accounts and the ledger each make a sheet."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.reporting.reports import ACCOUNT_TITLES
from bunco_desk.domain.reporting.treasurer import SIGNERS, Line, Report
from bunco_desk.exchange.ledger_file import COLUMNS, ledger_cells
from bunco_desk.exchange.workbook.sheet import Column, Sheet
from bunco_desk.services.bookkeeping.ledger import LedgerLine, as_rows
from bunco_desk.services.reporting.event_banking import BankingRow

_WHOLE = "Whole payment"
_MEANINGS = {
    "No.": "The line's number. A void has the number of the line that corrected it.",
    "Amount": "Money that came in, or with a minus went out.",
    "Transferred": "Money moved between two of the club's own accounts.",
    "Claimed": "No money moved. It was charged, forgiven, awarded, or bought for the club.",
    "Void amount": "What a corrected or deleted line said. It is in no total.",
    "On a statement": "A statement of the account has shown this line.",
    "Payment": "Lines with the same number here were one payment, such as one check.",
    "For": "Whose charge it paid, if that is not the payer's.",
    _WHOLE: "The total of a payment of which only a part is the event's.",
}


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


def ledger_sheet(
    club: str, period: str, lines: Sequence[LedgerLine], marks_parts: bool = False
) -> Sheet:
    """Return the ledger's sheet, without the columns that are empty or zero all the way down."""
    rows = [ledger_cells(line) for line in lines]
    columns = [Column(title, kind) for title, kind in COLUMNS.items()]
    if marks_parts:
        parts = {line.entry for row in as_rows(lines) if row.is_part for line in row.lines}
        wholes = (line.whole if line.entry in parts else None for line in lines)
        rows = [[*row, whole] for row, whole in zip(rows, wholes, strict=True)]
        columns.append(Column(_WHOLE, "money"))
    used = [n for n in range(len(columns)) if not rows or any(row[n] for row in rows)]
    return Sheet(
        "Ledger",
        "Ledger",
        _subtitle(club, period, date.today()),
        [columns[n] for n in used],
        [[row[n] for n in used] for row in rows],
        struck=frozenset(n for n, line in enumerate(lines) if line.entry.void),
    )


def ledger_totals(ledger: Sheet, lines: Sequence[LedgerLine]) -> Sheet:
    """Return each account's totals. They have their own sheet, so that the ledger can be sorted."""
    came_in, went_out, moved = Counter[str](), Counter[str](), Counter[str]()
    for line in lines:
        if line.entry.void or not line.account:
            continue
        if line.to_account:
            moved[line.account] -= line.amount
            moved[line.to_account] += line.amount
        else:
            (came_in if line.amount > 0 else went_out)[line.account] += line.amount
    figures = {n: (came_in[n], went_out[n], moved[n]) for n in (*came_in, *went_out, *moved)}
    in_all = came_in.total(), went_out.total(), moved.total()
    titles = "In", "Out", "Transferred", "Change"
    return Sheet(
        "Totals",
        "Totals of the ledger's lines",
        ledger.subtitle,
        [Column("Account", "text"), *(Column(title, "money") for title in titles)],
        [[name, *own, sum(own)] for name, own in (*figures.items(), ("All accounts", in_all))],
        strong=frozenset({len(figures)}),
    )


def tie_sheet(ledger: Sheet, lines: Sequence[Line]) -> Sheet:
    """Return the sheet that leads from a fundraiser's report to its ledger's total."""
    return Sheet(
        "Report to ledger",
        "From the report to the ledger's total",
        ledger.subtitle,
        [Column("What", "text"), Column("Amount", "money")],
        [[line.label, line.amount] for line in lines],
        strong=frozenset(n for n, line in enumerate(lines) if line.style == "total"),
    )


def banking_sheet(ledger: Sheet, rows: Sequence[BankingRow]) -> Sheet:
    """Return the sheet that ties an event's ledger to its floats and deposit slips."""
    columns = [Column("Slip"), Column("No."), Column("Date", "date"), Column("What", "text")]
    columns += (Column(title, "money") for title in ("Amount", "The event's", "Other money"))
    return Sheet(
        "Deposits",
        "Deposits, transfers, floats and shared payments",
        f"{ledger.subtitle}. Deposits, transfers and floats are the club's, and are not in Totals.",
        [*columns, Column("The other money was for", "text")],
        [
            [row.slip, row.number, row.day, row.what, row.amount, row.own, other or None, row.rest]
            for row in rows
            for other in [0 if row.own is None else row.amount - row.own]
        ],
        strong=frozenset(n for n, row in enumerate(rows) if row.is_total),
    )


def ledger_key(ledger: Sheet) -> Sheet:
    """Return the sheet that explains those of the ledger's columns whose titles may not."""
    titles = (column.title for column in ledger.columns)
    return Sheet(
        "Columns",
        "What the ledger's columns mean",
        ledger.subtitle,
        [Column("Column", "text"), Column("Meaning", "text")],
        [[title, _MEANINGS[title]] for title in titles if title in _MEANINGS],
    )


def _subtitle(club: str, period: str, prepared: date) -> str:
    return f"{club} · {period} · prepared on {day_name(prepared)}"
