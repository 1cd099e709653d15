"""This package writes Excel workbooks. It loads openpyxl, so import it only when one is wanted."""

from bunco_desk.exchange.workbook.books import (
    export_ledger,
    export_night,
    export_report,
    export_season,
)

__all__ = ["export_ledger", "export_night", "export_report", "export_season"]
