"""The reader runs the steps over a ticket list, and records what they find.

The package's docstring has the contract and the steps.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.words import listed
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.reader import SheetReader
from bunco_desk.exchange.tickets import order_dates
from bunco_desk.exchange.tickets.doubts import questions_about_list
from bunco_desk.exchange.tickets.orders import share_order_totals, without_false_ticket_ids
from bunco_desk.exchange.tickets.payment import read_payment
from bunco_desk.exchange.tickets.refunds import match_refund_rows
from bunco_desk.exchange.tickets.row import TicketRow, is_total_of, read_row
from bunco_desk.exchange.tickets.row_status import (
    OpenQuestion,
    is_refund_row,
    read_status,
    why_no_sale,
)
from bunco_desk.exchange.tickets.sale import (
    less_own_refund,
    make_sale,
    notes_on_sale,
    read_people,
    with_refund_details,
)
from bunco_desk.exchange.tickets.seats import read_seats
from bunco_desk.exchange.tickets.sources import source_of
from bunco_desk.exchange.tickets.whole_list import ListFacts, amounts_of, read_facts
from bunco_desk.services.imports.contents import IN_DOUBT, LEFT_OUT, THERE, ListedSale, RowOutcome


class TicketsReader(SheetReader):
    """A tickets reader adds one list's sales, outcomes, notes and questions to a `Reading`."""

    def __init__(self, plan: Plan, order: DateOrder | None, reading: Reading) -> None:
        super().__init__(plan, order, reading)
        self.facts = ListFacts(plan, source_of(plan.header), item_prices={})
        self._lines: dict[int, RowOutcome] = {}  # by row number

    @staticmethod
    def date_texts(plan: Plan) -> Iterator[str]:
        for column in plan.columns("ordered"):
            yield from (row[column] for row in plan.sheet.rows[plan.start :])

    def check(self) -> None:
        if not self.facts.source.nameless:
            super().check()

    def read_rows(self) -> None:
        """Take the whole list through the steps."""
        self._lines = {line.row: line for _, line in self.rows}
        rows = self._with_orders_shared(self._ticket_rows())
        self.facts = read_facts(self.plan, self.facts.source, rows)
        for question in questions_about_list(rows, self.facts):
            self.ask(question)
        self._settle_date_order()
        sales, refund_rows = self._sales_and_refund_rows(rows)
        self._add_sales(self._less_refund_rows(sales, refund_rows))
        self._doubt_rows_under_questioned_columns(rows)

    def read_sale(self, row: TicketRow, line: RowOutcome, facts: ListFacts) -> ListedSale | None:
        """Take one row through the steps. Return `None` if it is no sale."""
        amounts = amounts_of(row, facts)
        line.amount = -amounts.total if is_refund_row(row, facts) else amounts.total
        if reason := why_no_sale(row, amounts, facts):
            line.say(LEFT_OUT, reason)
            return None
        status = read_status(row, facts)

        seats = read_seats(row, amounts, facts)
        self._note_all(seats.notes)

        holder = self.told_apart(row.sheet_row, "guest") if row.sheet_row.has_name else None
        people = read_people(row, holder)
        day = order_dates.read_order_date(row.sheet_row.get("ordered"), self.order)

        payment = read_payment(row, amounts, seats, status.status, facts)
        if payment.is_assumed and seats.types and status.status not in ("void", "refunded"):
            self._mark_list_as_moneyless()

        as_sold = make_sale(line, row, day, people, amounts, seats, payment)
        self._note_promise(as_sold)
        sale = less_own_refund(as_sold, row, amounts, status, facts)
        if sale is None:
            line.say(LEFT_OUT, "It is for no seat, and has no money on it.")
            return None
        sale = with_refund_details(sale, row, amounts, facts, self.order)
        self._note_all(notes_on_sale(sale, row, facts))
        _say_if_left_out(sale)
        return sale

    def sale_of(self, one: Any, sense: Any) -> ListedSale | None:
        """Call `read_sale` for a released program, with its `Figures` and `Sense` of `_legacy`."""
        sale: ListedSale | None = sense.read_sale_with(self, one)
        return sale

    def _ticket_rows(self) -> list[TicketRow]:
        """Read each row's cells. A row that cannot be read is in doubt, and goes no further."""
        currencies = Counter(sheet_row.get("currency").casefold() for sheet_row, _ in self.rows)
        usual_currency = next((code for code, _ in currencies.most_common() if code), "")
        rows = []
        for sheet_row, line in self.rows:
            with suppress(Refusal):
                line.name = sheet_row.name
            with self.noting(sheet_row, line):
                _check_currency(sheet_row.get("currency"), usual_currency)
                rows.append(read_row(self.plan, sheet_row, line.row))
        if rows and is_total_of(rows[-1], rows[:-1]):
            total_row = rows.pop()
            self._lines[total_row.row_number].say(LEFT_OUT, "It is the total of the rows above it.")
        return rows

    def _with_orders_shared(self, rows: Sequence[TicketRow]) -> Sequence[TicketRow]:
        shared = share_order_totals(self.plan, without_false_ticket_ids(rows))
        if shared.guessed:
            self.note(
                f"Each row of order {listed(shared.guessed, most=4)} has its whole total, which "
                "was counted once."
            )
        return shared.rows

    def _settle_date_order(self) -> None:
        """Choose whether the day or the month is first, if nothing has, and tell the secretary."""
        if self.order is not None:
            return
        texts = [sheet_row.get("ordered") for sheet_row, _ in self.rows if sheet_row.get("ordered")]
        if example := order_dates.first_that_reads_both_ways(texts):
            self.order = order_dates.likeliest_date_order(texts)
            first = "month" if self.order == "mdy" else "day"
            self.reading.guessed = f"Dates like “{example[:40]}” were read with the {first} first."

    def _sales_and_refund_rows(
        self, rows: Sequence[TicketRow]
    ) -> tuple[list[ListedSale], list[ListedSale]]:
        sales: list[ListedSale] = []
        refund_rows: list[ListedSale] = []
        for row in rows:
            sale = self._read_sale_or_doubt(row)
            if sale and is_refund_row(row, self.facts):
                refund_rows.append(sale)
            elif sale:
                sales.append(sale)
        return sales, refund_rows

    def _read_sale_or_doubt(self, row: TicketRow) -> ListedSale | None:
        """Read a sale, or put its row in doubt if it is refused or needs an answer."""
        line = self._lines[row.row_number]
        try:
            with self.noting(row.sheet_row, line):
                return self.read_sale(row, line, self.facts)
        except OpenQuestion as stop:
            self.ask(stop.question)
            line.say(IN_DOUBT, stop.question.words)
        self._count("doubt", row.written_total or 0)
        return None

    def _less_refund_rows(
        self, sales: Sequence[ListedSale], refund_rows: Sequence[ListedSale]
    ) -> list[ListedSale]:
        """Return the sales less their refunds, and then the refunds of sales in other lists."""
        result = match_refund_rows(sales, refund_rows)
        for sale in (*result.sales, *result.matched, *result.unmatched):
            _say_if_left_out(sale)
        return [*result.sales, *result.unmatched]

    def _add_sales(self, sales: Sequence[ListedSale]) -> None:
        self._drop_older_copies(sales)
        for sale in self._without_repeats(sales):
            with self.noting(None, sale.line):
                self.contents.add_sale(sale)
            self._count_sale(sale)

    def _drop_older_copies(self, sales: Sequence[ListedSale]) -> None:
        """Drop the sales that an earlier file of this import has under the same ids."""
        ids = {(sale.order, sale.number) for sale in sales if sale.order or sale.number}
        for older in [sale for sale in self.contents.sales if (sale.order, sale.number) in ids]:
            self.contents.drop_sale(older)
            self._count_sale(older, sign=-1)
            older.line.say(THERE, "A later file has the same order.")

    def _without_repeats(self, sales: Sequence[ListedSale]) -> list[ListedSale]:
        """Leave out a row that has an earlier row's ticket number, and is the same in all else."""
        first_by_id: dict[tuple[str, str, bool], ListedSale] = {}
        kept = []
        for sale in sales:
            first = first_by_id.setdefault((sale.order, sale.number, bool(sale.seats)), sale)
            if sale.number and first is not sale and replace(sale, line=first.line) == first:
                sale.line.say(THERE, f"It repeats row {first.line.row}.")
                self._count("repeated", sale.line.amount)
            else:
                kept.append(sale)
        return kept

    def _doubt_rows_under_questioned_columns(self, rows: Sequence[TicketRow]) -> None:
        for question in self.reading.questions:
            if question.plan is not self.plan or question.value:
                continue
            for row in rows:
                line = self._lines[row.row_number]
                if row.sheet_row.cells[question.column] and line.outcome != LEFT_OUT:
                    line.say(IN_DOUBT, question.words)

    def _mark_list_as_moneyless(self) -> None:
        if all(plan is not self.plan for plan in self.reading.moneyless):
            self.reading.moneyless.append(self.plan)

    def _note_all(self, notes: Iterable[str]) -> None:
        for note in notes:
            self.note(note)

    def _note_promise(self, sale: ListedSale) -> None:
        if sale.promised:
            self.note(
                f"Row {sale.line.row}: {format_amount(sale.promised)} beside any tickets is "
                "not paid yet, and was left out."
            )

    def _count(self, part: str, amount: Cents) -> None:
        """Add an amount to one part of the file's money, and to its total."""
        self.reading.sums.update({part: amount, "total": amount})

    def _count_sale(self, sale: ListedSale, sign: int = 1) -> None:
        if sale.line.amount > 0:  # a refund row is counted in the sale that it is for
            for part, amount in sale.parts().items():
                self._count(part, sign * amount)


def _check_currency(currency: str, usual_currency: str) -> None:
    if currency.casefold() not in ("", usual_currency):
        raise Refusal(f"It is in {currency}, and the others in {usual_currency.upper()}.")


def _say_if_left_out(sale: ListedSale) -> None:
    if sale.left_out:
        sale.line.say(LEFT_OUT, sale.left_out)
