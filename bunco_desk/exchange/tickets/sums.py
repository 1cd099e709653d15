"""From a row's figures to what its tickets cost, what was given, and what the seller kept."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bunco_desk.domain.basics.money import Cents
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.tickets.figures import Figures

_MOST_FEE_SHARE, _MOST_FIXED_FEE = 0.25, 200


@dataclass(frozen=True, slots=True)
class Sums:
    """The row's own total is its goods, its gift, its extras and what was `on_top`."""

    goods: Cents | None  # none if the row does not say
    unpaid: Cents = 0  # of the goods, by the amounts alone
    gift: Cents = 0
    extras: Cents = 0
    on_top: Cents = 0  # fees and tax that the buyer paid, which never reach the club
    fee: Cents = 0  # that the club bears


def sums_of(plan: Plan, figures: Figures, gift_inside: bool) -> Sums:
    money = figures.money
    gift, extras, inside = (money.get(key, 0) for key in ("gift", "extras", "fee_inside"))
    beside, within = money.get("gift_on_top", 0) + gift * (not gift_inside), gift * gift_inside
    fees, discount = money.get("fee", 0), money.get("discount", 0)
    face = money.get("subtotal", money["price"] * figures.count if "price" in money else None)
    cost, paid, owing = money.get("amount"), money.get("paid"), money.get("owing")
    title = " ".join(plan.header[n] for n in plan.columns("amount")).casefold()
    if cost is not None and re.search("gross|sub ?total", title) and "subtotal" not in money:
        cost = max(0, cost - discount)
    if "due" in title and cost is not None and (paid is None or cost < paid or face is not None):
        cost, owing = None, cost  # it is what is left to pay
    if cost is None and face is not None:
        cost = max(0, face - discount) + within + extras + inside
    if cost is None and (paid is not None or owing is not None):
        cost = (paid or 0) + (owing or 0)
    if cost is None and "net" in money:
        cost = money["net"] + fees
    if cost is None:
        return Sums(None, 0, gift + money.get("gift_on_top", 0), extras, 0, fees)
    total = max(cost, paid or 0)
    if "subtotal" in money and paid and "amount" not in money and owing is None:
        total = paid  # a seller's own report: the difference is a discount
    inside = min(inside, total)
    within = min(within, total - inside)
    extras = min(extras, total - inside - within)
    goods = total - inside - within - extras
    if face is not None and 0 < goods - (face - discount) <= fees + money.get("tax", 0) - inside:
        inside, goods = inside + goods - (face - discount), face - discount
    taken = goods + within + extras + beside
    fee = max(0, fees - inside - money.get("fee_on_top", 0))
    lost = taken - money.get("net", 0)
    if (
        money.get("net")
        and not money.get("refund")
        and 0 < lost <= max(fees, _MOST_FEE_SHARE * taken + _MOST_FIXED_FEE)
    ):
        fee = lost
    unpaid = total - paid if paid is not None else owing or 0
    return Sums(goods, min(goods, unpaid), within + beside, extras, inside, fee)


def is_gift_inside(plan: Plan, rows: Sequence[Figures]) -> bool | None:
    """Whether the amount includes the donation beside it. `None` if the list does not show it."""
    usual = {
        (one.written_total or 0) / max(1, one.count) for one in rows if not one.money.get("gift")
    } - {0}
    votes: Counter[bool] = Counter()
    for one in (one for one in rows if one.money.get("gift")):
        gift, seats = one.money["gift"], max(1, one.count)
        total = one.money.get("amount", one.money.get("paid"))
        face = one.money.get("subtotal", one.money.get("price", 0) * seats)
        prices = {face / seats} if face else usual
        if total is None or gift > total:
            votes[False] += 1
        elif ((total - gift) / seats in prices) != (total / seats in prices):
            votes[total / seats not in prices] += 1
        elif total == gift and one.quantity in (None, 0):
            votes[True] += 1
    if not any(one.money.get("gift") for one in rows):
        return True
    titles = " ".join(plan.header[n] for key in ("amount", "paid") for n in plan.columns(key))
    if len(votes) == 1:
        return next(iter(votes))
    return True if "total" in titles.casefold() else None
