"""A fundraiser sells wares, such as raffle tickets, singly or in bundles."""

import re
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.names import clean_name, name_key
from bunco_desk.domain.bookkeeping.categories import RAFFLE
from bunco_desk.domain.model.event import Ware
from bunco_desk.domain.model.night import MAX_COUNT, Night

OTHER_SALES = "Sales"
_A_CHANCE = re.compile(r"raffle|\bdraw(ing)?s?\b|\bchances?\b|50 ?[/-] ?50|tombola|door prize")
_SOLD = ("income", "billed")
_SALES = (*_SOLD, "bounced_income", "on_account", "bounced")


@dataclass(frozen=True, slots=True)
class Sold:
    """This sums up the sales of one ware."""

    number: int  # those that were counted
    amount: Cents
    uncounted: Cents  # of the amount, what was entered as a sum


def usual_category(name: str) -> str:
    """Return Raffle for a ware whose name says that it is a chance in a draw, and else Sales."""
    return RAFFLE if _A_CHANCE.search(name_key(name)) else OTHER_SALES


def offers(ware: Ware) -> list[tuple[int, Cents]]:
    return [(1, ware.price), *ware.bundles]


def price_of(ware: Ware, number: int) -> Cents:
    """Return the least that exactly so many can cost, as singles and bundles."""
    if not 1 <= number <= MAX_COUNT:
        raise Refusal(f"How many? Type a number from 1 to {MAX_COUNT:,}.")
    least = [0]
    for wanted in range(1, number + 1):
        least.append(min(least[wanted - n] + cost for n, cost in offers(ware) if n <= wanted))
    return least[number]


def ware_of(night: Night, key: int) -> Ware:
    for ware in night.event.wares:
        if ware.key == key:
            return ware
    raise Refusal("That is no longer on sale.")


def sold_of(night: Night, ware: Ware) -> Sold:
    bounced = {entry.reverses for entry in night.ledger if entry.reverses}
    lines = [
        e for e in night.ledger if e.item == ware.key and e.kind in _SOLD and e.id not in bounced
    ]
    uncounted = sum(entry.amount for entry in lines if not entry.quantity)
    return Sold(sum(e.quantity for e in lines), sum(e.amount for e in lines), uncounted)


def with_ware(night: Night, ware: Ware) -> Night:
    """Change a ware, or add one whose key is 0.

    What has been sold keeps its price, and follows the ware to another category.
    """
    name = clean_name(ware.name, "Its name")
    if any(w.key != ware.key and name_key(w.name) == name_key(name) for w in night.event.wares):
        raise Refusal(f"{name} is already on sale.")
    if not checked_amount(ware.price):
        raise Refusal("Type the price of one.")
    for number, cost in ware.bundles:
        if not 2 <= number <= MAX_COUNT or not checked_amount(cost):
            raise Refusal("A bundle needs a number, from 2 up, and a price.")
        if cost > number * ware.price:
            raise Refusal(f"The bundle of {number} costs more than {number} single ones.")
    if len(dict(ware.bundles)) < len(ware.bundles):
        raise Refusal("Two bundles are of the same number.")
    category = clean_name(ware.category, "A category")
    new = Ware(ware.key or night.next_item, name, ware.price, category, tuple(sorted(ware.bundles)))
    wares = {other.key: other for other in night.event.wares} | {new.key: new}
    ledger = (
        replace(e, category=category) if e.item == new.key and e.kind in _SALES else e
        for e in night.ledger
    )
    return replace(night.with_event(wares=tuple(wares.values())), ledger=tuple(ledger))


def without_ware(night: Night, key: int) -> Night:
    """Stop selling a ware. What it took stays in the ledger."""
    return night.with_event(wares=tuple(ware for ware in night.event.wares if ware.key != key))
