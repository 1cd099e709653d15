"""The raffle's money is the night's income and spending in the category Raffle."""

from collections import Counter
from dataclasses import dataclass, field

from bunco_desk.domain.bookkeeping.categories import RAFFLE, category_of
from bunco_desk.domain.fundraiser.fifty_fifty import is_fifty_fifty
from bunco_desk.domain.model.ledger import EXPENSES, INCOME
from bunco_desk.domain.model.night import Night


@dataclass(frozen=True, slots=True)
class RaffleMoney:
    """Each part gives amounts by their purpose. What went out is below zero."""

    takings: Counter[str] = field(default_factory=Counter)
    costs: Counter[str] = field(default_factory=Counter)
    fifty_fifty: Counter[str] = field(default_factory=Counter)


def raffle_money(night: Night) -> RaffleMoney:
    """Return what the raffle and any 50/50 took and cost. What bounced comes off the takings."""
    money = RaffleMoney()
    for entry in night.ledger:
        if entry.kind not in (*INCOME, *EXPENSES) or category_of(entry) != RAFFLE:
            continue
        if is_fifty_fifty(entry):
            part = money.fifty_fifty
        else:
            part = money.takings if entry.kind in (*INCOME, "bounced_income") else money.costs
        part[entry.what or RAFFLE] += entry.amount if entry.kind in INCOME else -entry.amount
    return money
