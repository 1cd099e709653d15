"""A statement is read here, whole or not at all."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.reconciling.statements import Statement
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.reader import SheetReader
from bunco_desk.exchange.statements import banks
from bunco_desk.exchange.statements.balances import Balances, checked_balances, with_fees_settled
from bunco_desk.exchange.statements.layouts import ANY_BANK, layout_of, plain_titles
from bunco_desk.exchange.statements.lines import Line, Read
from bunco_desk.exchange.tickets.words import is_amount
from bunco_desk.services.imports.contents import RowOutcome

_SIGNS = {"€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR"}
_MONEY_TITLES = re.compile(r"amount|gross|debit|credit|total collected")


class StatementReader(SheetReader):
    """This reader has the sheet's layout read each line, and makes a statement of them."""

    @staticmethod
    def date_texts(plan: Plan) -> Iterator[str]:
        titled = (
            n for n, title in enumerate(plain_titles(plan.header)) if title in ("date", "datetime")
        )
        for column in {*plan.columns("date"), *titled}:
            yield from (row[column] for row in plan.sheet.rows[plan.start :])

    def check(self) -> None:
        present = set(self.plan.meanings)
        needs = {
            "date": {"date"},
            "description": {"description"},
            "amount": {"amount", "debit", "credit"},
        }
        missing = [key for key, meanings in needs.items() if not meanings & present]
        if missing and layout_of(self.plan.header).read is banks.bank:
            raise Refusal(
                "A statement has a date, a description and amounts. No column was found "
                f"for: {', '.join(missing)}."
            )

    def read(self) -> None:
        problems_before = len(self.reading.problems)
        with self.noting():
            self.check()
            reads, currencies = self._read_lines()
            if len(self.reading.problems) == problems_before and not self.reading.doubt:
                self.reading.statements.append(self._statement(reads, currencies))

    def _read_lines(self) -> tuple[list[Read], Counter[str]]:
        """Return what each line gives, and how many rows are in each currency."""
        plan = self.plan
        layout = layout_of(plan.header)
        is_bank = layout.read is banks.bank
        keys = list(plan.meanings) if is_bank else plain_titles(plan.header)
        read_day = partial(dates.read_date, order=self.order or self._assumed_order())
        reads = self._balances_above_the_header(read_day)
        currencies = Counter[str]()
        for number, cells in enumerate(plan.sheet.rows[plan.start :], plan.start + 1):
            if not any(cells) or cells == plan.header:
                continue
            by_key: dict[str, str] = {}
            for key, cell in zip(keys, self._mended(cells), strict=False):
                if key:
                    by_key.setdefault(key, cell)
            with self.noting(None, RowOutcome(plan.sheet.source, number)):
                if read := layout.read(Line(number, by_key, read_day)):
                    reads.append(read)
                    if read.row and not read.row.left_out:
                        currencies[_currency(by_key)] += 1
                    if read.closing is not None and not is_bank:
                        break  # other blocks can follow
        return reads, currencies

    def _assumed_order(self) -> dates.DateOrder | None:
        """Assume that an American statement has the month first, unless its dates argue back."""
        plan = self.plan
        sample = " ".join(" ".join(row) for row in plan.sheet.rows[:200]).casefold()
        is_known_layout = layout_of(plan.header) is not ANY_BANK
        is_american = is_known_layout or re.search(r"zelle|venmo| \* ", sample)
        if is_american and not dates.are_closer_day_first(self.date_texts(plan)):
            return "mdy"
        return None

    def _balances_above_the_header(self, read_day: Callable[[str], date]) -> list[Read]:
        reads = []
        for row in self.plan.sheet.rows[: max(0, self.plan.start - 1)]:
            filled = [cell for cell in row if cell]
            if len(filled) == 2 and banks.BALANCE.match(filled[0]) and is_amount(filled[1]):
                words, amount = filled
                cells = {"date": words, "description": words, "amount": amount}
                with self.noting():
                    if read := banks.bank(Line(0, cells, read_day)):
                        reads.append(read)
        return reads

    def _mended(self, cells: Sequence[str]) -> Sequence[str]:
        """Join a description that was cut at its commas because a quote in it was not doubled."""
        plan = self.plan
        if not (plan.columns("description") and plan.columns("amount")):
            return cells
        description, amount = plan.columns("description")[0], plan.columns("amount")[0]
        width = max((n + 1 for n, title in enumerate(plan.header) if title), default=len(cells))
        extra_cells = max((n + 1 for n, cell in enumerate(cells) if cell), default=0) - width
        if (
            extra_cells <= 0
            or amount < description
            or '"' not in "".join(cells[description : description + extra_cells + 1])
        ):
            return cells
        return [
            *cells[:description],
            ", ".join(cells[description : description + extra_cells + 1]),
            *cells[description + extra_cells + 1 :],
        ]

    def _statement(self, reads: list[Read], currencies: Counter[str]) -> Statement:
        codes = sorted(set(currencies) - {""})
        if len(codes) > 1:
            raise Refusal(
                f"It has rows in several currencies: {', '.join(codes)}. Download one "
                "currency alone."
            )
        stated = Balances(
            opening=next((read.opening for read in reads if read.opening is not None), None),
            closing=next((read.closing for read in reads if read.closing is not None), None),
        )
        moves = with_fees_settled([read for read in reads if read.row], stated)
        if not moves and stated.closing is None:
            raise Refusal("The statement has no rows.")
        balances = checked_balances(moves, stated)
        layout = layout_of(self.plan.header)
        return Statement(
            self.plan.sheet.source,
            layout.name,
            tuple(read.row for read in moves if read.row),
            layout.account,
            layout.is_personal,
            balances.opening,
            balances.closing,
            next((read.until for read in reads if read.until), None),
            balances.warnings,
            codes[0] if codes else "",
        )


def _currency(cells: dict[str, str]) -> str:
    """Return a line's currency, from its own column or from a sign on its amounts."""
    if code := cells.get("currency"):
        return code.upper()
    amounts = "".join(cell for key, cell in cells.items() if _MONEY_TITLES.match(key))
    return next((code for sign, code in _SIGNS.items() if sign in amounts), "")
