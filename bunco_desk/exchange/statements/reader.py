"""Reading a statement whole, and checking that its rows lead from one balance to the other."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import product

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, plain_amount
from bunco_desk.domain.reconciling.statements import Statement
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.reader import SheetReader
from bunco_desk.exchange.statements import banks
from bunco_desk.exchange.statements.layouts import ANY_BANK, layout_of, plain_titles
from bunco_desk.exchange.statements.lines import Line, Read
from bunco_desk.exchange.tickets.words import is_amount
from bunco_desk.services.imports.contents import RowOutcome

_SIGNS = {"€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR"}
_MONEY_TITLES = re.compile(r"amount|gross|debit|credit|total collected")


class StatementReader(SheetReader):
    @staticmethod
    def date_texts(plan: Plan) -> Iterator[str]:
        titled = (
            n for n, title in enumerate(plain_titles(plan.header)) if title in ("date", "datetime")
        )
        for column in {*plan.columns("date"), *titled}:
            yield from (row[column] for row in plan.sheet.rows[plan.start :])

    def check(self) -> None:
        found = set(self.plan.meanings)
        needs = {
            "date": {"date"},
            "description": {"description"},
            "amount": {"amount", "debit", "credit"},
        }
        lacks = [key for key, meanings in needs.items() if not meanings & found]
        if lacks and layout_of(self.plan.header).read is banks.bank:
            raise Refusal(
                "A statement has a date, a description and amounts. No column was found "
                f"for: {', '.join(lacks)}."
            )

    def read(self) -> None:
        problems = len(self.reading.problems)
        with self.noting():
            self.check()
            reads, currencies = self._read_lines()
            if len(self.reading.problems) == problems and not self.reading.doubt:
                self.reading.statements.append(self._statement(reads, currencies))

    def _read_lines(self) -> tuple[list[Read], Counter[str]]:
        plan, layout = self.plan, layout_of(self.plan.header)
        is_bank = layout.read is banks.bank
        keys = list(plan.meanings) if is_bank else plain_titles(plan.header)
        sample = " ".join(" ".join(row) for row in plan.sheet.rows[:200]).casefold()
        is_american = layout is not ANY_BANK or re.search(r"zelle|venmo| \* ", sample)
        may_assume = is_american and not dates.are_closer_day_first(self.date_texts(plan))
        order = self.order or ("mdy" if may_assume else None)

        def read_day(text: str) -> date:
            return dates.read_date(text, order)

        reads, currencies = self._above(read_day), Counter[str]()
        for number, cells in enumerate(plan.sheet.rows[plan.start :], plan.start + 1):
            if not any(cells) or cells == plan.header:
                continue
            named = {
                key: cell
                for key, cell in reversed([*zip(keys, self._mended(cells), strict=False)])
                if key
            }
            with self.noting(None, RowOutcome(plan.sheet.source, number)):
                money = "".join(cell for key, cell in named.items() if _MONEY_TITLES.match(key))
                code = named.get("currency", "").upper() or next(
                    (c for sign, c in _SIGNS.items() if sign in money), ""
                )
                if read := layout.read(Line(number, named, read_day)):
                    reads.append(read)
                    currencies[code] += bool(read.row and not read.row.left_out)
                    if read.closing is not None and not is_bank:
                        break  # other blocks can follow
        return reads, +currencies

    def _above(self, read_day: Callable[[str], date]) -> list[Read]:
        """A summary above the header."""
        found = []
        for row in self.plan.sheet.rows[: max(0, self.plan.start - 1)]:
            filled = [cell for cell in row if cell]
            if len(filled) == 2 and "balance" in filled[0].casefold() and is_amount(filled[1]):
                cells = {"date": filled[0], "description": filled[0], "amount": filled[1]}
                with self.noting():
                    read = (
                        banks.bank(Line(0, cells, read_day))
                        if banks.BALANCE.match(filled[0])
                        else None
                    )
                    found += [read] if read else []
        return found

    def _mended(self, cells: Sequence[str]) -> Sequence[str]:
        """A description with a quote that is not doubled is cut at its commas."""
        plan = self.plan
        if not (plan.columns("description") and plan.columns("amount")):
            return cells
        at, amount = plan.columns("description")[0], plan.columns("amount")[0]
        width = max((n + 1 for n, title in enumerate(plan.header) if title), default=len(cells))
        over = max((n + 1 for n, cell in enumerate(cells) if cell), default=0) - width
        if over <= 0 or amount < at or '"' not in "".join(cells[at : at + over + 1]):
            return cells
        return [*cells[:at], ", ".join(cells[at : at + over + 1]), *cells[at + over + 1 :]]

    def _statement(self, reads: list[Read], currencies: Counter[str]) -> Statement:
        layout, codes = layout_of(self.plan.header), sorted(set(currencies) - {""})
        if len(codes) > 1:
            raise Refusal(
                f"It has rows in several currencies: {', '.join(codes)}. Download one "
                "currency alone."
            )
        opening = next((read.opening for read in reads if read.opening is not None), None)
        closing = next((read.closing for read in reads if read.closing is not None), None)
        until = next((read.until for read in reads if read.until), None)
        moves = _with_fees_settled([read for read in reads if read.row], opening, closing)
        if not moves and closing is None:
            raise Refusal("The statement has no rows.")
        first, last, warnings = _running(moves)
        if opening is not None and closing is None and last is None:
            warnings.append("It has an opening balance and no closing one, so it may be cut short.")
        opening, closing = (
            (first if opening is None else opening),
            (last if closing is None else closing),
        )
        moved = sum(read.moves for read in moves)
        if (
            opening is not None
            and closing is not None
            and opening + moved != closing
            and not warnings
        ):
            figures = [plain_amount(n) for n in (opening, opening + moved, closing)]
            warnings.append(
                "Its rows lead from {} to {}, but it ends at {}. A row may be missing.".format(
                    *figures
                )
            )
        if opening is None and closing is not None:
            opening = closing - moved
        rows = tuple(read.row for read in moves if read.row)
        facts = layout.account, layout.is_personal, opening, closing, until, tuple(warnings)
        return Statement(self.plan.sheet.source, layout.name, rows, *facts, "".join(codes))


def _with_fees_settled(
    reads: list[Read], opening: Cents | None, closing: Cents | None
) -> list[Read]:
    """Whether a total is before its fee or after it: the balances decide, for money in and out."""

    def tried(after: tuple[bool, ...]) -> list[Read]:
        return [
            replace(
                r, row=replace(r.row, amount=r.row.amount + r.row.fee), moves=r.moves + r.row.fee
            )
            if r.row and r.fee_in_doubt and after[r.row.amount < 0]
            else r
            for r in reads
        ]

    ways = [tried(after) for after in product((False, True), (True, False))]
    moved = None if opening is None or closing is None else closing - opening
    return next((way for way in ways if sum(read.moves for read in way) == moved), ways[0])


def _running(reads: Sequence[Read]) -> tuple[Cents | None, Cents | None, list[str]]:
    """The opening and the closing by a column of balances, oldest first or newest first."""
    if all(read.balance is None for read in reads):
        return None, None, []

    def followed(way: Sequence[Read]) -> tuple[list[int], bool, Cents, Cents]:
        start = next(n for n, read in enumerate(way) if read.balance is not None)
        opening = held = (way[start].balance or 0) - sum(r.moves for r in way[: start + 1])
        breaks = []
        for read in way:
            held += read.moves
            if read.balance not in (None, held) and read.row:
                breaks.append(read.row.row)
                held = read.balance or 0
        days = [read.row.day for read in way if read.row]
        return breaks, days[0] > days[-1], opening, held

    ways = followed(reads), followed(reads[::-1])
    breaks, _, opening, closing = min(ways, key=lambda way: (len(way[0]), way[1]))
    said = [
        f"Its balance does not follow from its rows at row {n}. A row may be missing."
        for n in breaks[:1]
    ]
    return opening, closing, said
