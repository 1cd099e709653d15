"""This step splits a row's money into goods, a gift, tax and fees.

Goods are whatever the row bought: seats, raffle tickets, a shirt. `seats` tells those apart.

The split has four parts. The total loses whatever has a column of its own, such as a donation.
What it then has above the tickets' face value is a fee or a tax that the buyer paid. A tax goes
to the club only where the row shows that. Last, a net has the final word on the seller's fee.
"""

import re
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.money import Cents
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.tickets.row import TicketRow

# A net that falls short by more than this is not explained by a seller's fee.
_MOST_FEE_SHARE, _MOST_FIXED_FEE = 0.25, 200


@dataclass(frozen=True, slots=True)
class Amounts:
    """A row's total is its goods, its gift, its extras, its tax and what was paid on top."""

    goods: Cents | None  # `None` if the row does not say what they cost
    unpaid: Cents = 0  # the part of the goods that the amounts alone show as still to pay
    gift: Cents = 0
    extras: Cents = 0  # add-ons that have a column of their own
    on_top: Cents = 0  # fees and tax that the buyer paid, and that never reach the club
    fee: Cents = 0  # what the seller takes from the club
    tax: Cents = 0  # sales tax that the seller passes on to the club

    @property
    def before_tax(self) -> Cents:
        return (self.goods or 0) + self.gift + self.extras

    @property
    def total(self) -> Cents:
        return self.before_tax + self.tax + self.on_top


def read_amounts(
    plan: Plan, row: TicketRow, *, gift_is_inside: bool, tax_is_added: bool
) -> Amounts:
    """Split the row's money. `whole_list.ListFacts` explains the two flags."""
    amounts = _split_total(plan, row, gift_is_inside)
    if amounts.goods is None:
        return amounts
    if _tax_in_markup(row, amounts):
        amounts = _with_markup_as_fee_and_tax(plan, row, amounts)
    else:
        amounts = _with_tax_of_the_net(plan, row, _with_markup_as_fee(row, amounts), tax_is_added)
    return _with_fee_of_the_net(plan, row, amounts)


def shows_tax_is_added(plan: Plan, row: TicketRow, gift_is_inside: bool) -> bool:
    """Say whether the row's net includes a tax that its amount leaves out, as Square's does."""
    amounts = _split_total(plan, row, gift_is_inside)
    if amounts.goods is None or _tax_in_markup(row, amounts):
        return False
    return _payout_includes_tax(plan, row, _with_markup_as_fee(row, amounts))


# The total, and its plain parts


def _split_total(plan: Plan, row: TicketRow, gift_is_inside: bool) -> Amounts:
    """Take the parts that have their own columns out of the total. The rest is for the goods."""
    gift_inside = row.cents("gift") if gift_is_inside else 0
    gift_beside = row.cents("gift") - gift_inside + row.cents("gift_on_top")
    total, unpaid = _total_and_unpaid(plan, row, gift_inside)
    if total is None:
        gift = gift_inside + gift_beside
        return Amounts(None, gift=gift, extras=row.cents("extras"), fee=row.cents("fee"))
    buyers_fee = min(row.cents("fee_inside"), total)
    gift_inside = min(gift_inside, total - buyers_fee)
    extras = min(row.cents("extras"), total - buyers_fee - gift_inside)
    goods = total - buyers_fee - gift_inside - extras
    return Amounts(
        goods=goods,
        unpaid=min(goods, unpaid),
        gift=gift_inside + gift_beside,
        extras=extras,
        on_top=buyers_fee,
        fee=max(0, row.cents("fee") - buyers_fee - row.cents("fee_on_top")),
    )


def _total_and_unpaid(plan: Plan, row: TicketRow, gift_inside: Cents) -> tuple[Cents | None, Cents]:
    """Return what the buyer is charged in all, if the row says, and how much of that is unpaid."""
    charge, owing = _charge_and_owing(plan, row)
    is_from_subtotal = "subtotal" in row.money and "amount" not in row.money and owing is None
    paid = row.money.get("paid")
    if charge is None:
        charge = _charge_from_other_columns(row, owing, gift_inside)
    if charge is None or paid is None:
        return charge, owing or 0
    if paid and is_from_subtotal:
        return paid, 0  # in a seller's own report, the difference is a discount
    return max(charge, paid), max(0, charge - paid)


def _charge_and_owing(plan: Plan, row: TicketRow) -> tuple[Cents | None, Cents | None]:
    """Read the amount by its title: "Gross" is before a discount, and "Due" may be what is left."""
    amount, owing = row.money.get("amount"), row.money.get("owing")
    if amount is None:
        return None, owing
    title = _titles(plan, "amount")
    if re.search("gross|sub ?total", title) and "subtotal" not in row.money:
        amount = max(0, amount - row.cents("discount"))
    paid = row.money.get("paid")
    is_only_the_rest = paid is None or amount < paid or _face_value(row) is not None
    if "due" in title and is_only_the_rest:
        return None, amount
    return amount, owing


def _charge_from_other_columns(
    row: TicketRow, owing: Cents | None, gift_inside: Cents
) -> Cents | None:
    """Work the charge out from the price, else from what is paid and owed, else from the net."""
    if (face_value := _face_value(row)) is not None:
        return max(0, face_value) + gift_inside + row.cents("extras") + row.cents("fee_inside")
    if "paid" in row.money or owing is not None:
        return row.cents("paid") + (owing or 0)
    if "net" in row.money:
        return row.cents("net") + row.cents("fee")
    return None


def _face_value(row: TicketRow) -> Cents | None:
    """Return what the tickets alone cost after any discount, if a subtotal or a price says."""
    if "subtotal" in row.money:
        return row.cents("subtotal") - row.cents("discount")
    if "price" in row.money:
        return row.cents("price") * row.count - row.cents("discount")
    return None


def _titles(plan: Plan, meaning: str) -> str:
    return " ".join(plan.header[column] for column in plan.columns(meaning)).casefold()


# The markup: what a total has above the face value of its tickets


def _markup(row: TicketRow, amounts: Amounts) -> Cents:
    """Return the markup if the row's fees and tax can explain it, and otherwise 0."""
    face_value = _face_value(row)
    if face_value is None:
        return 0
    markup = (amounts.goods or 0) - face_value
    explained = row.cents("fee") + row.cents("tax") - amounts.on_top
    return markup if 0 < markup <= explained else 0


def _tax_in_markup(row: TicketRow, amounts: Amounts) -> Cents:
    """Return the row's tax if the markup has room for it, and is not exactly the fee."""
    tax = row.cents("tax")
    if not tax:
        return 0
    markup = _markup(row, amounts)
    return tax if markup >= tax and markup != amounts.fee else 0


def _with_markup_as_fee(row: TicketRow, amounts: Amounts, tax: Cents = 0) -> Amounts:
    """Move the markup out of the goods. All of it but `tax` is a fee that the buyer bore."""
    markup = _markup(row, amounts)
    goods = (amounts.goods or 0) - markup
    return replace(
        amounts,
        goods=goods,
        unpaid=min(goods, amounts.unpaid),
        on_top=amounts.on_top + markup,
        fee=max(0, amounts.fee - (markup - tax)),
    )


def _with_markup_as_fee_and_tax(plan: Plan, row: TicketRow, amounts: Amounts) -> Amounts:
    """Move the markup out of the goods, and give its tax to the club if the row shows that.

    A payout shows it by its size. Without one, a club that bears the fee gets the total less that.
    """
    tax = row.cents("tax")
    amounts = _with_markup_as_fee(row, amounts, tax)
    if _payout(plan, row):
        reaches_club = _payout_includes_tax(plan, row, amounts)
    else:
        reaches_club = amounts.fee > 0
    if reaches_club and not amounts.unpaid:
        return replace(amounts, tax=tax, on_top=amounts.on_top - tax)
    return amounts


# The net: what the club gets


def _payout(plan: Plan, row: TicketRow) -> Cents:
    """Return the net if it is what the club was paid for the whole row, and otherwise 0."""
    if not row.cents("net") or row.cents("refund") or "sales" in _titles(plan, "net"):
        return 0
    return row.cents("net")


def _payout_includes_tax(plan: Plan, row: TicketRow, amounts: Amounts) -> bool:
    """Say whether the payout is too large to be without the tax. A written fee makes that exact."""
    payout, tax = _payout(plan, row), row.cents("tax")
    if not payout or not tax:
        return False
    surplus = payout + amounts.fee - amounts.before_tax
    return surplus == tax if "fee" in row.money else 0 < surplus <= tax


def _with_tax_of_the_net(
    plan: Plan, row: TicketRow, amounts: Amounts, tax_is_added: bool
) -> Amounts:
    """Keep apart a tax that the payout gained or lost, so that it is not taken for a fee."""
    tax, goods = row.cents("tax"), amounts.goods or 0
    if not tax or amounts.unpaid:
        return amounts
    if tax_is_added:
        return replace(amounts, tax=tax)
    payout = _payout(plan, row)
    seller_kept_tax = payout and amounts.fee and payout + amounts.fee + tax == amounts.before_tax
    if seller_kept_tax and tax <= goods:
        return replace(amounts, goods=goods - tax, on_top=amounts.on_top + tax)
    return amounts


def _with_fee_of_the_net(plan: Plan, row: TicketRow, amounts: Amounts) -> Amounts:
    """Take what the net lacks as the fee, since a seller may have fees that it does not list."""
    if not row.cents("net") or row.cents("refund"):
        return amounts
    received = amounts.before_tax
    if _payout(plan, row):
        received += amounts.tax
    shortfall = received - row.cents("net")
    likely_at_most = max(row.cents("fee"), _MOST_FEE_SHARE * received + _MOST_FIXED_FEE)
    return replace(amounts, fee=shortfall) if 0 < shortfall <= likely_at_most else amounts
