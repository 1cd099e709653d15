"""Each guest who has paid anything at a fundraiser gets a receipt, on a page of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bunco_desk.domain.fundraiser.receipts import Receipt
from bunco_desk.domain.model.night import Night
from bunco_desk.printing.catalogue import NoOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import Column, Row, Table, number, table_pages
from bunco_desk.services.fundraiser.checkout import receipts_of
from bunco_desk.storage.club_file import ClubFile

_LINE = 24  # a row's height, in points
_BLANK_LINES = 8


@dataclass(frozen=True, slots=True)
class Receipts(Document):
    """A receipt has each payment with its lines. With no payments, there is one to fill in."""

    receipts: Sequence[Receipt]

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: NoOptions) -> Self:
        return cls(receipts_of(club, night) if night and night.kind == "fundraiser" else ())

    def pages(self, stationery: Stationery) -> list[Page]:
        if not self.receipts:
            rows = [Row([None, None])] * _BLANK_LINES + [Row(["Paid in all", None], strong=True)]
            return _pages(stationery, "Received from", rows)
        return [
            page
            for receipt in self.receipts
            for page in _pages(
                stationery, f"Received from {receipt.name}", _rows(receipt, stationery)
            )
        ]


def _rows(receipt: Receipt, stationery: Stationery) -> list[Row]:
    money = stationery.exact
    rows = []
    for payment in receipt.payments:
        heading = f"{payment.how}, {stationery.spell(payment.day)}: {money(payment.total)}"
        rows.append(Row([heading, None], shaded=True))
        rows += (Row([words, money(amount)]) for words, amount in payment.lines)
    rows.append(Row(["Paid in all", money(receipt.paid)], strong=True))
    if receipt.left:
        rows.append(Row(["Still to pay", money(receipt.left)], strong=True))
    return rows


def _pages(stationery: Stationery, payer: str, rows: Sequence[Row]) -> list[Page]:
    table = Table([Column(payer, 4), number("Amount")], rows, _LINE)
    return table_pages(stationery, "Receipt", [table], stationery.occasion, plain=True)
