"""A category says what a movement was for, as a report groups it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.books import NightHeading, open_nights
from bunco_desk.domain.bookkeeping.settling import Settlement, settle_all
from bunco_desk.domain.model.ledger import KINDS, RETURNS, TICKS, Entry

PAY_INS, TICKETS, PRIZES, OTHER = "Pay-ins", "Tickets", "Prizes", "Other"
SPONSORS, DONATIONS, RAFFLE, AUCTION = "Sponsors", "Donations", "Raffle", "Auction"
STANDARD = (
    *(PAY_INS, TICKETS, "Dues", SPONSORS, DONATIONS, RAFFLE, AUCTION),
    *(PRIZES, "Food", "Venue", "Supplies", "Fees", OTHER),
)
CHOSEN_BY_HER = ("income", "expense", "bought", "bounced_income")

# A purpose that is a category's name, or one that the forms suggest, needs no category.
_OF_PURPOSE = {name_key(name): name for name in STANDARD} | {
    "sponsor": "Sponsors",
    "donation": "Donations",
    "snacks": "Food",
    "hall": "Venue",
    **dict.fromkeys(("dice", "score cards", "decorations"), "Supplies"),
}
_OF_KIND = {
    "dues": "Dues",
    "fee": "Fees",
    "lot": AUCTION,
    **dict.fromkeys(("credit_out", "credit_in", *RETURNS), TICKETS),
    "opening": "Opening balance",
    "to_cause": "Handed to causes",
    **{key: "Transfer" for key, kind in KINDS.items() if kind.is_transfer},
    **dict.fromkeys(("award", "prize_paid", "prize_owed", "season_award"), PRIZES),
    **dict.fromkeys(("carry_in", "carry_out", "carry_kept"), PRIZES),
}
_MONEY_BACK = {"refund": "Refunds", "bounced": "Bounced payments"}


# The category of these kinds says all that a report needs.
_NEED_NO_PURPOSE = (
    "pay_in",
    "payment",
    "on_account",
    "prize_paid",
    "to_cause",
    "credit_out",
    "credit_in",
)


@dataclass(frozen=True, slots=True)
class Share:
    """A share is so much of a movement, with what that part was for."""

    category: str
    what: str
    amount: Cents


def category_for(purpose: str) -> str:
    """Return the category that a typed purpose implies, or Other."""
    key = name_key(purpose)
    return "Raffle" if key.startswith("50/50") else _OF_PURPOSE.get(key, OTHER)


def category_of(entry: Entry, at_fundraiser: bool = False) -> str:
    """Return the category by the entry alone. `shares` also knows what a payment settled."""
    if entry.category:
        return entry.category
    if entry.kind in CHOSEN_BY_HER:
        return category_for(entry.what)
    if entry.kind in ("on_account", "bounced") and entry.item:
        return AUCTION
    if entry.kind in ("pay_in", "payment", "on_account", "refund", "bounced"):
        return TICKETS if at_fundraiser else PAY_INS
    return _OF_KIND.get(entry.kind, OTHER)


def purpose_of(entry: Entry) -> str:
    """Return the purpose as a report's line has it, or "" where the category says it all."""
    if entry.kind == "bounced_income":
        return ": ".join(filter(None, ("Bounced", entry.what)))
    if entry.kind in (*CHOSEN_BY_HER, "dues", "fee", "lot"):
        return entry.what
    if entry.kind in _NEED_NO_PURPOSE:
        return ""
    return _MONEY_BACK.get(entry.kind, KINDS[entry.kind].label)


def all_categories(entries: Iterable[Entry]) -> list[str]:
    """Return the standard categories, then the club's own that these entries use."""
    return [*STANDARD, *sorted({e.category for e in entries} - {"", *STANDARD}, key=name_key)]


def shares(
    entries: Iterable[Entry],
    nights: Mapping[int, NightHeading],
    settlements: Mapping[PersonId, Settlement] | None = None,
) -> dict[Entry, list[Share]]:
    """Split each movement into shares by what it was for.

    A payment is for the charges that it settles, and a repayment is for what the person bought or
    lent. Each movement's shares add up to its amount. `settlements` save working those out again.
    """
    entries = list(entries)
    fundraisers = {night.id for night in nights.values() if night.kind == "fundraiser"}

    def share(entry: Entry, amount: Cents, what: str | None = None) -> Share:
        category = category_of(entry, entry.night in fundraisers)
        return Share(category, purpose_of(entry) if what is None else what, amount)

    settled: defaultdict[Entry, list[Share]] = defaultdict(list)

    def add_match(debt: Entry, credit: Entry, amount: Cents) -> None:
        makes_good = debt.kind == "bounced" and credit.kind in TICKS and credit.id != debt.reverses
        if makes_good and debt.night in fundraisers:
            settled[debt].append(share(debt, amount))
            settled[credit].append(share(debt, amount, ""))
            return
        if debt.kind in _MONEY_BACK:
            settled[debt].append(share(credit, amount, _repayment_purpose(debt, credit)))
        if debt.kind in _MONEY_BACK or credit.kind == "lent":
            settled[credit].append(share(credit, amount))
        elif debt.kind in ("prize_paid", "prize_owed"):
            settled[credit].append(share(debt, amount, "Prizes paid back"))
        else:
            settled[credit].append(share(debt, amount))

    if settlements is None:
        settlements = settle_all(entries, open_nights(nights))
    for settlement in settlements.values():
        for charge in settlement.charges:
            for part in charge.parts:
                add_match(charge.entry, part.entry, part.amount)
        for part in settlement.credits:
            ahead = None if part.entry.kind == "lent" else "Paid ahead"
            settled[part.entry].append(share(part.entry, part.amount, ahead))
    by_movement = {}
    for entry in entries:
        if entry.is_movement and entry.amount:
            parts = settled.get(entry, [])
            rest = entry.amount - sum(part.amount for part in parts)
            by_movement[entry] = [*parts, share(entry, rest)] if rest else parts
    return by_movement


def _repayment_purpose(money_back: Entry, credit: Entry) -> str | None:
    """Say what money going back to a person was for. `None` keeps the credit's own purpose."""
    if credit.kind == "bought":
        return None
    return "Loans repaid" if credit.kind == "lent" else _MONEY_BACK[money_back.kind]
