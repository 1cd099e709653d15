"""This step gives each row of an order its own share of the order's money.

A seller may write an order's total on its first row, on every row, or in one merged cell. After
this step every row can be read by itself, and no total is counted twice.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.money import Cents
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.tickets.row import ADJUSTMENTS, MONEY, TOTALS, TicketRow

_MONEY_OF_AN_ORDER = tuple(meaning for meaning in (*MONEY, *ADJUSTMENTS) if meaning != "price")


@dataclass(frozen=True, slots=True)
class SharedOrders:
    """The rows are in the list's order, and each has only its own money."""

    rows: tuple[TicketRow, ...]
    guessed: tuple[str, ...]  # the orders whose total was taken as repeated by its size alone


@dataclass(frozen=True, slots=True)
class _Order:
    rows: Sequence[TicketRow]
    is_merged: bool  # merged cells tie its rows together, and not an id


def without_false_ticket_ids(rows: Sequence[TicketRow]) -> list[TicketRow]:
    """Drop the ticket numbers if different holders share one, since then they are no ids."""
    holders: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for row in rows:
        if row.ticket_id and not row.is_minus:
            holders[row.order_id, row.ticket_id].add(_holder_as_written(row))
    if any(len(names) > 1 for names in holders.values()):
        return [replace(row, ticket_id="") for row in rows]
    return list(rows)


def share_order_totals(plan: Plan, rows: Sequence[TicketRow]) -> SharedOrders:
    """Share out the money of every order that has several rows."""
    orders = _orders(plan, rows)
    lone_rows = [order.rows[0] for order in orders if len(order.rows) == 1]
    seat_prices = {row.written_total for row in lone_rows if row.count == 1}
    by_number = {row.row_number: row for row in rows}
    guessed: list[str] = []
    for order in orders:
        if len(order.rows) == 1:
            continue
        if order.is_merged:
            shared = _share_merged_cells(plan, order.rows)
        else:
            shared = _share_by_id(plan, _without_repeated_count(order.rows), seat_prices)
        by_number.update((row.row_number, row) for row in shared.rows)
        guessed += shared.guessed
    return SharedOrders(tuple(by_number.values()), tuple(guessed))


def _holder_as_written(row: TicketRow) -> str:
    return row.sheet_row.written(("name", "first", "last"))


def _orders(plan: Plan, rows: Sequence[TicketRow]) -> list[_Order]:
    """Group the rows, apart from refunds. A row with no id or merged cell is its own order."""
    top_rows = _top_rows_of_merged_cells(plan, rows)
    groups: defaultdict[tuple[str, int | str], list[TicketRow]] = defaultdict(list)
    for row in rows:
        if row.is_minus:
            continue
        if row.row_number in top_rows:
            groups["merged", top_rows[row.row_number]].append(row)
        elif row.order_id:
            groups["id", row.order_id].append(row)
        else:
            groups["alone", row.row_number].append(row)
    return [_Order(group, is_merged=tie == "merged") for (tie, _), group in groups.items()]


def _top_rows_of_merged_cells(plan: Plan, rows: Sequence[TicketRow]) -> dict[int, int]:
    """Map each row whose total or count is in a merged cell to the row where that cell starts."""
    columns = [n for n, meaning in enumerate(plan.meanings) if meaning in (*TOTALS, "quantity")]
    top_rows = {}
    for row in rows:
        for column in columns:
            top_index = plan.sheet.merged.get((row.row_number - 1, column))
            if top_index is not None:
                top_rows[row.row_number] = top_rows[top_index + 1] = top_index + 1
    return top_rows


def _share_merged_cells(plan: Plan, rows: Sequence[TicketRow]) -> SharedOrders:
    """Share whatever is merged. Of a merged count, the first row keeps what the others leave."""
    first, *others = rows
    merged = [
        meaning
        for column, meaning in enumerate(plan.meanings)
        if (others[0].row_number - 1, column) in plan.sheet.merged
    ]
    if "quantity" in merged:
        first = replace(first, quantity=max(1, (first.quantity or 1) - len(others)))
        others = [replace(row, quantity=1) for row in others]
    return SharedOrders(_share([first, *others], merged), ())


def _without_repeated_count(rows: Sequence[TicketRow]) -> Sequence[TicketRow]:
    """Read three holders of one order, each with a count of 3, as one ticket each."""
    holders = {row.ticket_id or _holder_as_written(row) for row in rows}
    if len(holders) == len(rows) and all(row.quantity == len(rows) for row in rows):
        return [replace(row, quantity=1) for row in rows]
    return rows


def _share_by_id(
    plan: Plan, rows: Sequence[TicketRow], seat_prices: Collection[Cents | None]
) -> SharedOrders:
    """Share a total that is only on the first row, or that is repeated on every row."""
    total = rows[0].written_total
    other_totals = {row.written_total for row in rows[1:]}
    if total and other_totals == {None}:
        on_others = {meaning for row in rows[1:] for meaning in row.money}
        return SharedOrders(_share(rows, rows[0].money.keys() - on_others), ())
    if total and other_totals == {total}:
        return _share_equal_totals(plan, rows, total, seat_prices)
    return SharedOrders(tuple(rows), ())


def _share_equal_totals(
    plan: Plan, rows: Sequence[TicketRow], total: Cents, seat_prices: Collection[Cents | None]
) -> SharedOrders:
    """Tell an order's total on each row from tickets that happen to cost the same.

    The rows' own prices decide first, then a title like "Order total", and last the size of the
    total beside what one seat costs in other orders.
    """
    if face_value := sum(map(_face_value, rows)):
        is_certain, is_likely = total >= face_value, False
    else:
        is_certain = _is_titled_order_total(plan)
        seats = max(1, sum(row.count for row in rows))
        is_likely = total not in seat_prices and total / seats in seat_prices
    if is_certain:
        return SharedOrders(_share(rows, _repeated_money(rows)), ())
    if is_likely:
        return SharedOrders(_share(rows, _repeated_money(rows)), (rows[0].order_id,))
    return SharedOrders(tuple(rows), ())


def _is_titled_order_total(plan: Plan) -> bool:
    titles = (plan.header[column] for meaning in TOTALS for column in plan.columns(meaning))
    return any("order" in title.casefold() for title in titles)


def _repeated_money(rows: Sequence[TicketRow]) -> list[str]:
    """Return the meanings under which every row has the same amount."""
    return [
        meaning
        for meaning, amount in rows[0].money.items()
        if all(row.money.get(meaning) == amount for row in rows)
    ]


def _face_value(row: TicketRow) -> Cents:
    return row.cents("price") * row.count


def _share(rows: Sequence[TicketRow], meanings: Collection[str]) -> tuple[TicketRow, ...]:
    """Share the first row's money of these meanings by the rows' prices, or else by their seats.

    A row that does not say whether it is paid takes the first row's word for it.
    """
    first = rows[0]
    weights = [_face_value(row) for row in rows]
    if not any(weights):
        weights = [max(1, row.count) for row in rows]
    shares = {
        meaning: _in_proportion(amount, weights)
        for meaning, amount in first.money.items()
        if meaning in meanings and meaning in _MONEY_OF_AN_ORDER
    }
    return tuple(
        replace(
            row,
            money={**row.money, **{meaning: parts[n] for meaning, parts in shares.items()}},
            says_paid=first.says_paid if row.says_paid is None else row.says_paid,
            total_row=first.row_number if shares.keys() & set(TOTALS) else 0,
        )
        for n, row in enumerate(rows)
    )


def _in_proportion(amount: Cents, weights: Sequence[int]) -> list[Cents]:
    """Split an amount by weight. The odd cents go to the first part."""
    whole = sum(weights)
    others = [amount * weight // whole for weight in weights[1:]]
    return [amount - sum(others), *others]
