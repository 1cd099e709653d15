"""The counts and amounts of a ticket list's rows, as they are written."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.model.night import MAX_PLAYERS
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.row import SheetRow
from bunco_desk.exchange.tickets import words
from bunco_desk.exchange.tickets.words import Item
from bunco_desk.services.imports.contents import RowOutcome

MONEY = ("amount", "paid", "subtotal", "price", "net", "owing")
_OF_AN_ORDER = (
    *("amount", "paid", "subtotal", "net", "owing", "discount", "tax", "fee", "fee_inside"),
    *("fee_on_top", "gift", "gift_on_top", "extras", "refund"),
)
_A_FLAG = re.compile(r"cancel|void|revoke|\?|^is ", re.IGNORECASE)


@dataclass(slots=True)
class Figures:
    row: SheetRow
    line: RowOutcome
    money: dict[str, Cents] = field(default_factory=dict)  # by meaning, without their signs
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
        listed = sum(item.number or 0 for item in self.items) or 1
        return (listed if self.quantity is None else self.quantity) + self.more + self.cancelled

    @property
    def written_total(self) -> Cents | None:
        return next((self.money[key] for key in MONEY[:3] if key in self.money), None)


def read_figures(plan: Plan, row: SheetRow, line: RowOutcome) -> Figures:
    found = Figures(row, line)
    found.quantity = next(iter(row.read("quantity", words.read_number, "Number of tickets")), None)
    found.more = sum(n or 0 for n in row.read("more", words.read_number))
    found.cancelled = sum(n or 0 for n in row.read("cancelled", words.read_number))
    for column in plan.columns("quantity") if found.quantity else ():
        if "valid" not in plan.header[column].casefold():  # it counts the cancelled ones too
            found.quantity = max(0, (found.quantity or 0) - found.cancelled)
    for key in {*_OF_AN_ORDER, "price"}.intersection(plan.meanings) - {"paid", "refund"}:
        if amounts := row.read(key, words.signed_amount):
            found.money[key] = sum(map(abs, amounts))
            found.is_minus |= key in ("amount", "subtotal", "price") and amounts[0] < 0
    for said in row.read("paid", _paid):
        if isinstance(said, bool):
            found.says_paid = said and found.says_paid is not False
        elif said is not None and "paid" not in found.money:
            found.money["paid"], found.is_minus = abs(said), found.is_minus or said < 0
    _read_refunds(plan, found)
    _read_items(found)
    if found.count > MAX_PLAYERS:
        raise Refusal(f"{found.count:,} tickets pass the limit of {MAX_PLAYERS:,} players.")
    orders = sorted(plan.columns("order"), key=lambda n: "order" not in plan.header[n].casefold())
    found.order = _id(row.cells[orders[0]]) if orders else ""
    found.number = _id(row.get("number"))
    return found


def _id(cell: str) -> str:
    """One that a spreadsheet has rounded, like 1.23E+11, tells nothing apart."""
    is_rounded = re.fullmatch(r"\d[.,]\d+[eE]\+\d+|[-–.]+|n/?a", cell, re.IGNORECASE)
    return "" if is_rounded else re.sub(r"^['#]+|\.0$", "", cell)[:100]


def _paid(cell: str) -> Cents | bool | None:
    """An amount, or whether she has paid. `None` for a word that is read as her status."""
    if words.is_amount(cell):
        return words.signed_amount(cell)
    status, said = words.status_of(cell), words.yes_or_no(cell)
    if status in ("refunded", "void"):
        return None
    if status or said is not None:
        return status != "unpaid" and said is not False
    return (
        True
        if re.fullmatch(r"\d\d?/\d\d?(/\d+)?|\d{4}-\d\d-\d\d.*", cell)
        else words.signed_amount(cell)
    )


def _read_refunds(plan: Plan, found: Figures) -> None:
    """A yes or a date refunds it all, unless an amount says how much."""
    for column in plan.columns("refund"):
        cell = found.row.read_cell(column, str)
        is_flag = cell in ("0", "1") and (cell == "0" or _A_FLAG.search(plan.header[column]))
        if words.is_amount(cell) and not is_flag and not re.fullmatch(r"(\d+\.){2}\d+", cell):
            back = 0 if cell == "-" else abs(found.row.read_cell(column, words.signed_amount))
            found.money["refund"] = max(back, found.money.get("refund", 0))
        elif cell in found.row.all("refund") and words.yes_or_no(cell) is not False:
            if words.is_partly_refunded(f"{cell} refund") or re.search("(?i)request|pending", cell):
                if not found.money.get("refund") and len(plan.columns("refund")) == 1:
                    found.row.culprit = column
                    raise Refusal(
                        f"{plan.title(column)}: “{cell[:40]}” does not say how much went back."
                    )
            elif words.status_of(cell) not in ("fine", "paid"):
                found.all_refunded = True
    if found.money.get("refund"):
        found.all_refunded = False


def _read_items(found: Figures) -> None:
    row = found.row
    for items in (
        *row.read("items", words.counted_items),
        *row.read("ticket_type", words.counted_items),
    ):
        found.items = found.items or items
    if not found.items and (name := row.get("ticket_type") or row.get("items")):
        found.items = [Item(name)]
    if found.written_total is None and found.items and found.items[0].price is not None:
        total = words.total_in(row.get("items") or row.get("ticket_type"))
        listed = sum((item.price or 0) * (item.number or 1) for item in found.items)
        found.money["amount"] = listed if total is None else total


def tell_apart(rows: Sequence[Figures]) -> None:
    """A ticket number that different holders share is no id."""
    holders = defaultdict(set)
    for one in rows:
        if one.number and not one.is_minus:
            holders[one.order, one.number].add(one.row.written(("name", "first", "last")))
    if any(len(names) > 1 for names in holders.values()):
        for one in rows:
            one.number = ""


def share_orders(plan: Plan, rows: Sequence[Figures]) -> list[str]:
    """Money that is an order's, and stands on each of its rows or only on one, is shared out.

    Gives the orders whose total was taken to be repeated, where only their size says so.
    """
    groups: defaultdict[object, list[Figures]] = defaultdict(list)
    counted = [n for n, key in enumerate(plan.meanings) if key in (*MONEY[:3], "quantity")]
    merged, tops = plan.sheet.merged, {}
    for one in rows:
        at = one.line.row - 1
        for top in (merged[at, n] for n in counted if (at, n) in merged):
            tops[at] = tops[top] = top
    for one in rows:
        if not one.is_minus:
            groups[tops.get(one.line.row - 1, one.order or one.line.row + 0.5)].append(one)
    singles = Counter(
        g[0].written_total for g in groups.values() if len(g) == 1 and g[0].count == 1
    )
    titles = " ".join(plan.header[n] for key in MONEY[:3] for n in plan.columns(key)).casefold()
    guessed = []
    for key, group in groups.items():
        if len(group) == 1:
            continue
        if isinstance(key, int):
            shared = {
                plan.meanings[n]
                for n in range(len(plan.meanings))
                if (group[1].line.row - 1, n) in merged
            }
            if "quantity" in shared:
                for one in group[1:]:
                    one.quantity, group[0].quantity = 1, max(1, (group[0].quantity or 1) - 1)
            _share(group, [name for name in _OF_AN_ORDER if name in shared])
            continue
        holders = {one.number or one.row.written(("name", "first", "last")) for one in group}
        if len(holders) == len(group) and all(one.quantity == len(group) for one in group):
            for one in group:
                one.quantity = 1
        totals, seats = [one.written_total for one in group], sum(one.count for one in group)
        listed = sum(one.money.get("price", 0) * one.count for one in group)
        if totals[0] and all(total is None for total in totals[1:]):
            _share(group, [n for n in _OF_AN_ORDER if all(n not in one.money for one in group[1:])])
        elif totals[0] and len(set(totals)) == 1:
            looks_it = totals[0] not in singles and totals[0] / seats in singles
            is_sure = totals[0] >= listed if listed else "order" in titles
            if is_sure or (looks_it and not listed):
                _share(
                    group,
                    [n for n in _OF_AN_ORDER if len({one.money.get(n) for one in group}) == 1],
                )
                guessed += [group[0].order] * (not is_sure)
    return guessed


def _share(group: Sequence[Figures], names: Sequence[str]) -> None:
    """By the rows' prices, or else by their seats. Odd cents go to the first."""
    weights = [one.money.get("price", 0) * one.count for one in group]
    weights = weights if any(weights) else [max(1, one.count) for one in group]
    for name in names:
        if (total := group[0].money.get(name)) is not None:
            parts = [total * weight // sum(weights) for weight in weights]
            parts[0] += total - sum(parts)
            for one, part in zip(group, parts, strict=True):
                one.money[name] = part
    for one in group[1:]:
        one.says_paid = group[0].says_paid if one.says_paid is None else one.says_paid
