"""Taking a refund off the sale that it is for."""

from collections import defaultdict
from collections.abc import Sequence

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.services.imports.contents import LEFT_OUT, ListedSale


def withdraw(sale: ListedSale, reason: str) -> None:
    """Nothing of it stands."""
    sale.gone, sale.seats = sale.gone + len(sale.seats), []
    sale.gone_incomes, sale.incomes = sale.gone_incomes | sale.incomes, {}
    sale.price, sale.paid, sale.fee, sale.promised = 0, 0, 0, 0
    sale.on_top *= not sale.failed
    sale.line.say(LEFT_OUT, reason)


def take_off(
    sale: ListedSale, amount: Cents, seats: int = 0, reason: str = "It was refunded."
) -> None:
    """The amount of its gift or of some of its seats takes those. Any other lowers its price."""
    price, beside, number = sale.price or 0, sum(sale.incomes.values()), len(sale.seats)
    if (amount and amount >= price + beside) or (seats >= number and seats and not beside):
        sale.refunded += price + beside
        withdraw(sale, reason)
        return
    each = (price / number, (price + sale.on_top) / number) if number and price else ()
    whole = next((round(amount / one) for one in each if (amount / one).is_integer()), 0)
    category = next((name for name, given in sale.incomes.items() if given == amount), None)
    if category and not seats and (not whole or number == 1):
        sale.gone_incomes[category] = sale.incomes.pop(category)
        sale.refunded += amount
        return
    gone = min(number, seats or whole)
    back = min(price, price * gone // number if gone and (whole or not amount) else amount)
    sale.seats, sale.gone = sale.seats[: number - gone], sale.gone + gone
    if not sale.seats:
        back = price
    sale.refunded += back
    if sale.price is not None:
        sale.price = price - back
    if sale.paid is not None:
        sale.paid = max(0, sale.paid - back) if amount else min(sale.paid, price - back)
    for name in list(sale.incomes) if amount > price else ():  # the rest was of what she gave
        part = min(sale.incomes[name], amount - price)
        sale.gone_incomes[name] = sale.incomes[name]
        sale.incomes[name] -= part
        sale.refunded, amount = sale.refunded + part, amount - part


def without_a_sale(sales: Sequence[ListedSale], refunds: Sequence[ListedSale]) -> list[ListedSale]:
    """Each refund row is taken off its sale. Gives those whose sale is in an earlier list."""

    def whose(sale: ListedSale) -> str:
        return name_key(sale.holder.name) if sale.holder else sale.email

    found: defaultdict[object, list[ListedSale]] = defaultdict(list)
    for sale in sales:
        found[whose(sale)].append(sale)
        found[sale.order, "order"] += [sale] * bool(sale.order)
    left = []
    for refund in refunds:
        things = {*refund.seats, *refund.incomes}
        hers = found[refund.order, "order"] or found[whose(refund)]
        open_sales = [sale for sale in hers if sale.seats or sale.incomes]
        best = max(
            open_sales,
            key=lambda sale: (
                whose(sale) == whose(refund),
                bool(things & {*sale.seats, *sale.incomes}),
                sale.line.amount == refund.refunded,
                sale.line.amount > refund.refunded,
            ),
            default=None,
        )
        if best is None and hers:
            refund.line.say(LEFT_OUT, f"It is the refund of row {hers[0].line.row}.")
        elif best is None:
            refund.order, refund.only_refund = "", True
            withdraw(refund, "It refunds a sale that is not in this list.")
            left.append(refund)
        else:
            take_off(best, refund.refunded, 0, f"Row {refund.line.row} refunds it.")
            refund.line.say(
                LEFT_OUT, f"It is the refund of row {best.line.row}, and was taken off that."
            )
    return left
