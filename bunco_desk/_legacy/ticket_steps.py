"""These are the released parts of the ticket reader, as adapters on its present steps.

The released functions changed their arguments in place. So each one here calls a step, and copies
the result back.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace

from bunco_desk.domain.basics.money import Cents
from bunco_desk.exchange.sheets.findings import Question
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.row import SheetRow
from bunco_desk.exchange.tickets import amounts, doubts, orders, row_status, whole_list
from bunco_desk.exchange.tickets.amounts import Amounts
from bunco_desk.exchange.tickets.reader import TicketsReader
from bunco_desk.exchange.tickets.refunds import REFUNDED, less_refund, match_refund_rows, withdrawn
from bunco_desk.exchange.tickets.row import MONEY as MONEY
from bunco_desk.exchange.tickets.row import TicketRow, read_row
from bunco_desk.exchange.tickets.sources import Source
from bunco_desk.exchange.tickets.words import Goods, Item, Status
from bunco_desk.services.imports.contents import LEFT_OUT, ListedSale, RowOutcome

Sums = Amounts


@dataclass(slots=True)
class Figures:
    """This is a `TicketRow` that can be changed. From `money` on, its fields are in that order."""

    row: SheetRow
    line: RowOutcome
    money: dict[str, Cents] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    quantity: int | None = None
    more: int = 0
    cancelled: int = 0
    says_paid: bool | None = None
    all_refunded: bool = False
    is_minus: bool = False
    order: str = ""
    number: str = ""

    @property
    def count(self) -> int:
        return _frozen(self).count

    @property
    def written_total(self) -> Cents | None:
        return _frozen(self).written_total


_FIELD_PAIRS = [
    (old.name, new.name) for old, new in zip(fields(Figures), fields(TicketRow), strict=False)
][2:]


def _frozen(figures: Figures) -> TicketRow:
    values = {new: getattr(figures, old) for old, new in _FIELD_PAIRS}
    return TicketRow(figures.row, figures.line.row, **values)


def _all_frozen(rows: Iterable[Figures]) -> list[TicketRow]:
    return [_frozen(figures) for figures in rows]


def _update_figures(targets: Sequence[Figures], rows: Sequence[TicketRow]) -> None:
    for figures, row in zip(targets, rows, strict=True):
        for old, new in _FIELD_PAIRS:
            setattr(figures, old, getattr(row, new))
        figures.items = list(row.items)


def read_figures(plan: Plan, row: SheetRow, line: RowOutcome) -> Figures:
    figures = Figures(row, line)
    _update_figures([figures], [read_row(plan, row, line.row)])
    return figures


def tell_apart(rows: Sequence[Figures]) -> None:
    _update_figures(rows, orders.without_false_ticket_ids(_all_frozen(rows)))


def share_orders(plan: Plan, rows: Sequence[Figures]) -> list[str]:
    shared = orders.share_order_totals(plan, _all_frozen(rows))
    _update_figures(rows, shared.rows)
    return list(shared.guessed)


def sums_of(plan: Plan, figures: Figures, gift_inside: bool) -> Amounts:
    """Count any tax in the goods, since released programs know of no field for it."""
    row = _frozen(figures)
    tax_is_added = amounts.shows_tax_is_added(plan, row, gift_inside)
    sums = amounts.read_amounts(plan, row, gift_is_inside=gift_inside, tax_is_added=tax_is_added)
    return replace(sums, goods=(sums.goods or 0) + sums.tax, tax=0) if sums.tax else sums


def is_gift_inside(plan: Plan, rows: Sequence[Figures]) -> bool | None:
    return whole_list.amounts_include_gifts(plan, _all_frozen(rows))


def column_doubts(plan: Plan, source: Source, rows: Sequence[Figures]) -> Iterator[Question]:
    return doubts.questions_about_columns(plan, source, _all_frozen(rows))


class Unanswered(Exception):
    """The row waits for the secretary's answer."""


class Sense:
    """A sense reads the statuses and items of one list, and calls `ask` with each question."""

    def __init__(
        self, plan: Plan, source: Source, rows: Sequence[Figures], ask: Callable[[Question], None]
    ) -> None:
        self._facts = whole_list.read_facts(plan, source, _all_frozen(rows))
        self._ask = ask

    def is_refund_row(self, one: Figures) -> bool:
        return row_status.is_refund_row(_frozen(one), self._facts)

    def is_no_sale(self, one: Figures) -> bool:
        return row_status.is_account_business(_frozen(one))

    def status(self, one: Figures) -> tuple[Status, str]:
        with self._asking():
            strongest = row_status.read_status(_frozen(one), self._facts)
        return strongest.status, strongest.reason

    def goods(self, one: Figures, item: Item, has_money: bool) -> Goods:
        with self._asking():
            return row_status.kind_of_item(_frozen(one), item, has_money, self._facts)

    def read_sale_with(self, reader: TicketsReader, figures: Figures) -> ListedSale | None:
        """Do the work of `TicketsReader.sale_of`, which cannot import this module."""
        with self._asking():
            return reader.read_sale(_frozen(figures), figures.line, self._facts)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except row_status.OpenQuestion as stop:
            self._ask(stop.question)
            raise Unanswered(stop.question.words) from None


def _update_sale(target: ListedSale, sale: ListedSale) -> None:
    if sale.left_out:
        target.line.say(LEFT_OUT, sale.left_out)
    for sale_field in fields(ListedSale):
        setattr(target, sale_field.name, getattr(sale, sale_field.name))


def withdraw(sale: ListedSale, reason: str) -> None:
    _update_sale(sale, withdrawn(sale, reason))


def take_off(sale: ListedSale, amount: Cents, seats: int = 0, reason: str = REFUNDED) -> None:
    _update_sale(sale, less_refund(sale, amount, seats, reason))


def without_a_sale(sales: Sequence[ListedSale], refunds: Sequence[ListedSale]) -> list[ListedSale]:
    """Take each refund row off its sale, and return those whose sale is in an earlier list."""
    result = match_refund_rows(sales, refunds)
    by_line = {id(refund.line): refund for refund in refunds}
    for target, sale in zip(sales, result.sales, strict=True):
        _update_sale(target, sale)
    for refund in (*result.matched, *result.unmatched):
        _update_sale(by_line[id(refund.line)], refund)
    return [by_line[id(refund.line)] for refund in result.unmatched]
