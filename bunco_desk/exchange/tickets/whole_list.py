"""This step finds what only the whole list can show, for the steps that read one row."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.tickets import words
from bunco_desk.exchange.tickets.amounts import Amounts, read_amounts, shows_tax_is_added
from bunco_desk.exchange.tickets.row import TicketRow
from bunco_desk.exchange.tickets.sources import Source


@dataclass(frozen=True, slots=True)
class ListFacts:
    """These facts hold for every row of one list."""

    plan: Plan
    source: Source
    item_prices: Mapping[str, Cents]  # by `name_key`, of each item that some row has alone
    has_money: bool = True  # or at least a Paid column
    gift_is_inside: bool = True  # a row's amount includes the donation beside it
    gift_is_in_doubt: bool = False  # the list does not show whether it does
    tax_is_added: bool = False  # a row's amount leaves out its tax, and the club gets both
    sells_several_things: bool = False  # so an item that is not known may be no seat
    lists_events: bool = False  # each payment and each refund has a row, as in Square's export


def read_facts(plan: Plan, source: Source, rows: Sequence[TicketRow]) -> ListFacts:
    """Look at all the rows together."""
    gift_verdict = _gift_verdict(plan, source, rows)
    gift_is_inside = gift_verdict is not False
    statuses = {cell.casefold() for row in rows for cell in row.sheet_row.all("status")}
    taxed_rows = [row for row in rows if row.cents("tax")]
    facts = ListFacts(
        plan,
        source,
        item_prices={},
        has_money=bool(plan.columns("paid")) or any(row.has_money for row in rows),
        gift_is_inside=gift_is_inside,
        gift_is_in_doubt=gift_verdict is None,
        tax_is_added=any(shows_tax_is_added(plan, row, gift_is_inside) for row in taxed_rows),
        sells_several_things=_sells_several_things(rows),
        lists_events=bool(statuses & {"payment", "charge", "sale"}),
    )
    return replace(facts, item_prices=_item_prices(rows, facts))


def amounts_of(row: TicketRow, facts: ListFacts) -> Amounts:
    """Split a row's money in the way that its list writes it."""
    return read_amounts(
        facts.plan, row, gift_is_inside=facts.gift_is_inside, tax_is_added=facts.tax_is_added
    )


def amounts_include_gifts(plan: Plan, rows: Sequence[TicketRow]) -> bool | None:
    """Say whether each amount includes the donation beside it, or `None` if nothing shows that.

    The rows with a donation vote. Where they disagree or cannot tell, a title with "total" decides.
    """
    gift_rows = [row for row in rows if row.cents("gift")]
    if not gift_rows:
        return True
    usual_prices = {_total_per_seat(row) for row in rows if not row.cents("gift")} - {0}
    votes = {_amount_includes_gift(row, usual_prices) for row in gift_rows} - {None}
    if len(votes) == 1:
        return votes.pop()
    columns = [*plan.columns("amount"), *plan.columns("paid")]
    return True if any("total" in plan.header[column].casefold() for column in columns) else None


def _gift_verdict(plan: Plan, source: Source, rows: Sequence[TicketRow]) -> bool | None:
    """Take the seller's or the secretary's word for it before looking at the amounts."""
    columns = plan.columns("gift")
    if not columns or source.gift_inside or plan.answer(columns[0]):
        return True
    return amounts_include_gifts(plan, rows)


def _amount_includes_gift(row: TicketRow, usual_prices: Collection[float]) -> bool | None:
    """See which gives a known price for a seat: the amount with the gift, or without it."""
    gift, seats = row.cents("gift"), max(1, row.count)
    total = row.money.get("amount", row.money.get("paid"))
    if total is None or gift > total:
        return False
    face_value = row.money.get("subtotal", row.cents("price") * seats)
    prices = {face_value / seats} if face_value else usual_prices
    fits_if_inside = (total - gift) / seats in prices
    fits_if_on_top = total / seats in prices
    if fits_if_inside != fits_if_on_top:
        return fits_if_inside
    is_only_a_gift = total == gift and not row.quantity
    return True if is_only_a_gift else None


def _total_per_seat(row: TicketRow) -> float:
    return (row.written_total or 0) / max(1, row.count)


def _sells_several_things(rows: Sequence[TicketRow]) -> bool:
    """Say whether the items differ by more than their names: in price, or as one is a ticket."""
    names = {item.name for row in rows for item in row.items}
    has_plain_tickets = any(words.goods_of(name) == "ticket" for name in names)
    prices = {_total_per_seat(row) for row in rows if row.items}
    return len(names) > 1 and (has_plain_tickets or len(prices) > 1)


def _item_prices(rows: Sequence[TicketRow], facts: ListFacts) -> dict[str, Cents]:
    prices: dict[str, Cents] = {}
    for row in rows:
        if len(row.items) == 1 and row.count:
            goods = amounts_of(row, facts).goods
            if goods and goods % row.count == 0:
                prices.setdefault(name_key(row.items[0].name), goods // row.count)
    return prices
