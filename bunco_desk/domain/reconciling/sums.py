"""This answers whether some of a few amounts add up to another."""

from collections.abc import Iterable

from bunco_desk.domain.basics.money import Cents


def some_add_up_to(total: Cents, amounts: Iterable[Cents]) -> bool:
    """Return whether one or more of the amounts that have the total's sign make it exactly."""
    reachable = 1  # bit n is set if n cents can be made
    up_to_total = (2 << abs(total)) - 1
    for amount in amounts:
        if 0 < amount <= total or total <= amount < 0:
            reachable = (reachable | reachable << abs(amount)) & up_to_total
    return total != 0 and bool(reachable >> abs(total))
