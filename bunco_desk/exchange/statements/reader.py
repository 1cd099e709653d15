"""A statement is read here, whole or not at all."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache, partial

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.reconciling.statements import Statement, StatementRow
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.reader import SheetReader
from bunco_desk.exchange.statements import banks
from bunco_desk.exchange.statements.balances import (
    Balances,
    checked_balances,
    with_a_banks_fees,
    with_fees_settled,
)
from bunco_desk.exchange.statements.evidence import gather
from bunco_desk.exchange.statements.layouts import ANY_BANK, layout_of, plain_titles
from bunco_desk.exchange.statements.lines import Line, Read, has_failed
from bunco_desk.exchange.statements.signs import Signs, settle_signs
from bunco_desk.exchange.tickets.words import is_amount
from bunco_desk.services.imports.contents import RowOutcome

_NEEDS = {"date": {"date"}, "description": {"description"}, "amount": {"amount", "debit", "credit"}}
_SIGNS = {"€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "$": "dollars"}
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
        if missing := missing_columns(self.plan):
            raise Refusal(
                "A statement has a date, a description and amounts. No column was found "
                f"for: {', '.join(missing)}."
            )

    def read(self) -> None:
        problems_before = len(self.reading.problems)
        with self.noting():
            self.check()
            read_day = cache(partial(dates.read_date, order=self.order or self._assumed_order()))
            above = self._balances_above_the_header(read_day)
            lines = self._lines(read_day)
            currency = next(filter(None, map(_currency, filter(_has_amount, lines))), "")
            signs = self._signs(
                above, [line for line in lines if _currency(line) in ("", currency)]
            )
            reads = [*above, *self._read_lines(lines, signs, currency)]
            if len(self.reading.problems) > problems_before:
                return
            if signs.question:
                self.ask(signs.question)
            elif not self.reading.doubt:
                warnings = (*signs.warnings, *_currency_warnings(lines, currency))
                reads = [_as_held(read) for read in reads] if signs.balance_is_owed else reads
                self.reading.statements.append(self._statement(reads, currency, warnings))

    def _lines(self, read_day: Callable[[str], date]) -> list[Line]:
        """Return the lines under the header, apart from blank ones and totals."""
        plan = self.plan
        keys = list(plan.meanings) if _is_a_banks(plan) else plain_titles(plan.header)
        currencies = _columns_of_currencies(plan)
        lines = []
        for number, cells in enumerate(plan.sheet.rows[plan.start :], plan.start + 1):
            if not any(cells) or cells == plan.header:
                continue
            by_key: dict[str, str] = {}
            for key, cell in zip(keys, self._mended(cells), strict=False):
                if key:
                    by_key.setdefault(key, cell)
            if code := next((c for c, n in currencies.items() if re.search("[1-9]", cells[n])), ""):
                by_key |= {"amount": cells[currencies[code]], "currency": code}
            line = Line(number, by_key, read_day)
            if dates.has_date(line.text("date", "datetime")) or not _is_a_total(cells):
                lines.append(line)
        return lines

    def _signs(self, above: Sequence[Read], lines: Sequence[Line]) -> Signs:
        """Settle the directions of a bank's rows. An app's are never in doubt."""
        if not _is_a_banks(self.plan):
            return Signs()
        balances = list(above)
        for line in lines:
            with suppress(Refusal):
                if not banks.is_row(line) and (read := banks.bank(line)):
                    balances.append(read)
        return settle_signs(self.plan, gather(lines), _stated(balances))

    def _read_lines(self, lines: Sequence[Line], signs: Signs, currency: str) -> list[Read]:
        layout = layout_of(self.plan.header)
        reads = []
        unposted = []
        for line in lines:
            if _is_a_banks(self.plan) and banks.is_unposted(line) and banks.is_row(line):
                unposted.append(line)
                continue
            with self.noting(None, RowOutcome(self.plan.sheet.source, line.number)):
                read = layout.read(replace(line, direction=signs.directions.get(line.number, 0)))
                if read is None:
                    continue
                if read.row and (code := _currency(line)) not in ("", currency):
                    read = Read(replace(read.row, left_out=f"It is in {code}, not {currency}."))
                elif read.row and line.number in signs.doubts:
                    read = replace(read, row=replace(read.row, doubt=signs.doubts[line.number]))
                reads.append(read)
                if read.closing is not None and layout.read is not banks.bank:
                    break  # other blocks can follow
        last_day = max((read.row.day for read in reads if read.row), default=None)
        for line in unposted:
            with self.noting(None, RowOutcome(self.plan.sheet.source, line.number)):
                reads.append(_left_until_posted(line, last_day))
        return reads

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
        for row in self.plan.sheet.rows[: self.plan.start - any(self.plan.header)]:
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

    def _statement(self, reads: list[Read], currency: str, warnings: tuple[str, ...]) -> Statement:
        stated = _stated(reads)
        with_fees = with_a_banks_fees if _is_a_banks(self.plan) else with_fees_settled
        moves = with_fees([read for read in reads if read.row], stated)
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
            (*balances.warnings, *warnings),
            "" if currency == _SIGNS["$"] else currency,  # which could be any country's
            warnings,
        )


def missing_columns(plan: Plan) -> list[str]:
    """Return what a bank's statement needs and has no column for. Other sheets lack nothing."""
    if plan.kind != "statement" or not _is_a_banks(plan):
        return []
    return [key for key, meanings in _NEEDS.items() if not meanings & set(plan.meanings)]


def _is_a_banks(plan: Plan) -> bool:
    return layout_of(plan.header).read is banks.bank


def _columns_of_currencies(plan: Plan) -> dict[str, int]:
    """Return the column of each currency, the plan's first, where a bank has one for each."""
    titled = [
        (title.upper(), column)
        for column, title in enumerate(plain_titles(plan.header))
        if re.fullmatch(banks.CURRENCY_TITLE, title) and plan.meanings[column] in ("", "amount")
    ]
    titled.sort(key=lambda pair: not plan.meanings[pair[1]])
    return dict(titled) if len(titled) > 1 and plan.meanings[titled[0][1]] else {}


def _left_until_posted(line: Line, last_day: date | None) -> Read:
    """Leave out a row that has no date yet. It stands at the statement's last day."""
    if last_day is None:
        raise Refusal(
            "It has no date yet, and nor has any other row. Download the file again later."
        )
    status = line.text("status")
    reason = "It is still pending, and has no date. A later download will have it."
    reason = f"Its status is “{status}”." if has_failed(status) else reason
    amount, words = banks.written_amount(line), line.text("description")
    return Read(StatementRow(line.number, last_day, amount, note=words, left_out=reason))


def _is_a_total(cells: Sequence[str]) -> bool:
    return any(map(values.is_summary, cells)) and not any(map(banks.BALANCE.match, cells))


def _stated(reads: Sequence[Read]) -> Balances:
    """Return the balances that the statement gives in lines of their own."""
    return Balances(
        opening=next((read.opening for read in reads if read.opening is not None), None),
        closing=next((read.closing for read in reads if read.closing is not None), None),
    )


def _as_held(read: Read) -> Read:
    """Turn a card's balances, which are what is owed, into what the account holds."""
    balance, opening, closing = (
        None if owed is None else -owed for owed in (read.balance, read.opening, read.closing)
    )
    return replace(read, balance=balance, opening=opening, closing=closing)


def _amounts(line: Line) -> str:
    return "".join(cell for key, cell in line.cells.items() if _MONEY_TITLES.match(key))


def _has_amount(line: Line) -> bool:
    return bool(_amounts(line)) and not has_failed(line.text("status"))


def _currency(line: Line) -> str:
    """Return a line's currency, from its own column or from a sign on its amounts."""
    if code := line.cells.get("currency"):
        return code.upper()
    amounts = _amounts(line).replace("$", "") if "currency" in line.cells else _amounts(line)
    return next((code for sign, code in _SIGNS.items() if sign in amounts), "")


def _currency_warnings(lines: Sequence[Line], currency: str) -> Iterator[str]:
    if others := sorted(set(map(_currency, filter(_has_amount, lines))) - {"", currency}):
        yield (
            f"It has rows in several currencies. The account's was taken to be {currency}, as in "
            f"its first row, and the rows in {listed(others)} were left out."
        )
