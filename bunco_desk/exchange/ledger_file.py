"""The ledger is laid out here as a table, for a workbook or a CSV file."""

import csv
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Literal

from bunco_desk.domain.basics.money import plain_amount
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.exchange.files import replacing
from bunco_desk.services.bookkeeping.ledger import LedgerLine

# Each title has the kind of its cells. Amount has only live money in or out, so it can be summed.
COLUMNS: dict[str, Literal["number", "date", "text", "money"]] = {
    "No.": "number",
    "Date": "date",
    "What": "text",
    "Who": "text",
    "Category": "text",
    "Amount": "money",
    "Transferred": "money",
    "Claimed": "money",
    "Account": "text",
    "To account": "text",
    "Method": "text",
    "Reference": "text",
    "Night": "date",
    "Void": "text",
    "Void amount": "money",
    "On a statement": "text",
    "Payment": "number",
    "For": "text",
}
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def ledger_cells(line: LedgerLine) -> list[str | int | date | None]:
    """Return one line's cells, in the order of `COLUMNS`."""
    entry = line.entry
    fate = "corrected" if entry.replaced_by else "deleted"
    is_live = entry.void is None
    return [
        entry.replaced_by or entry.id,
        entry.date,
        line.marked_what,
        line.who,
        ", ".join(line.categories),
        line.amount if is_live and line.account and not line.to_account else None,
        line.amount if is_live and line.to_account else None,
        line.amount if is_live and not line.account else None,
        line.account,
        line.to_account,
        METHODS[entry.method] if line.account else "",
        entry.reference,
        line.night,
        "" if is_live else f"Void on {entry.void}: {fate}",
        None if is_live else line.amount,
        "Yes" if line.confirmed else "",
        entry.payment_id if line.account else None,
        line.for_whom,
    ]


def export_ledger_csv(lines: Iterable[LedgerLine], path: Path) -> None:
    """Write the ledger. Text that a spreadsheet would take for a formula gets an apostrophe."""

    def written(value: str | int | date | None, kind: str) -> object:
        if isinstance(value, str):
            return f"'{value}" if value.startswith(_STARTS_A_FORMULA) else value
        return plain_amount(value) if kind == "money" and isinstance(value, int) else value

    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(COLUMNS)
        rows.writerows(map(written, ledger_cells(line), COLUMNS.values()) for line in lines)
