"""A form lists payments briefly here: one row each, which opens to its lines."""

from collections.abc import Callable, Sequence

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.check_numbers import check_number
from bunco_desk.services.bookkeeping.ledger import LedgerLine, LedgerRow
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cells, Column, words
from bunco_desk.ui.kit.opening_rows import OpeningRows, RowKey

_ROWS_IN_VIEW = 6


def whom_words(line: LedgerLine) -> str:
    """Say whom one line of a payment was for."""
    name = line.for_whom or (line.who if line.entry.person else "")
    return f"for {name}" if name else ""


class PaymentList(OpeningRows):
    """These rows show payments that are only to be read. `amount_of` gives a line's amount.

    A list `with_dates` is held against the bank's papers, so it has each check's number too.
    """

    def __init__(
        self,
        desk: Desk,
        name: str,
        rows: Sequence[LedgerRow],
        with_dates: bool = False,
        amount_of: Callable[[LedgerLine], Cents] = lambda line: line.amount,
    ) -> None:
        super().__init__(name, 30, arrow_column=1 if with_dates else 0)

        def cells(key: RowKey) -> Cells:
            row = rows[key.row]
            if key.line is None:
                day = local.short_date(row.first.entry.date)
                number = check_number(row.first.entry) if with_dates else ""
                what = f"Check {number} · {row.what}" if number else row.what
                texts = [what, row.first.who, desk.money(sum(map(amount_of, row.lines)), True)]
            else:
                line, day = row.lines[key.line], ""
                texts = [line.what, whom_words(line), desk.money(amount_of(line), True)]
            return [day, *texts] if with_dates else texts

        columns = [words(name, 190, 2), words("Who", 130), Column("Amount", 104)]
        if with_dates:
            columns.insert(0, words("Date", 116, 0))
        self.fill_rows(columns, {n: len(row.lines) for n, row in enumerate(rows)}, cells)
        self.fit_height(_ROWS_IN_VIEW, 3)
        self.opened.connect(self.toggle)
