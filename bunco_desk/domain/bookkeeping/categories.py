"""What a movement was for, as a report groups it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.bookkeeping.books import NightHeading, open_nights
from bunco_desk.domain.bookkeeping.settling import settle_all
from bunco_desk.domain.model.ledger import KINDS, Entry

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
    **dict.fromkeys(("credit_out", "credit_in"), TICKETS),
    "opening": "Opening balance",
    "to_cause": "Handed to causes",
    **{key: "Transfer" for key, kind in KINDS.items() if kind.is_transfer},
    **dict.fromkeys(("award", "prize_paid", "prize_owed", "season_award"), PRIZES),
    **dict.fromkeys(("carry_in", "carry_out", "carry_kept"), PRIZES),
}
_BACK = {"refund": "Refunds", "bounced": "Bounced payments"}


@dataclass(frozen=True, slots=True)
class Share:
    """So much of a movement, and what that was for."""

    category: str
    what: str
    amount: Cents


def category_for(purpose: str) -> str:
    key = name_key(purpose)
    return "Raffle" if key.startswith("50/50") else _OF_PURPOSE.get(key, OTHER)


def category_of(entry: Entry, at_fundraiser: bool = False) -> str:
    """By the entry alone. `shares` also knows what a payment went on to settle."""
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
    """As a line of a report has it. Empty where the category says it all."""
    if entry.kind == "bounced_income":
        return ": ".join(filter(None, ("Bounced", entry.what)))
    if entry.kind in (*CHOSEN_BY_HER, "dues", "fee", "lot"):
        return entry.what
    plain = ("pay_in", "payment", "on_account", "prize_paid", "to_cause", "credit_out", "credit_in")
    is_plain = entry.kind in plain
    return "" if is_plain else _BACK.get(entry.kind, KINDS[entry.kind].label)


def all_categories(entries: Iterable[Entry]) -> list[str]:
    """The standard ones, then the club's own."""
    return [*STANDARD, *sorted({e.category for e in entries} - {"", *STANDARD}, key=name_key)]


def shares(
    entries: Iterable[Entry], nights: Mapping[int, NightHeading]
) -> dict[Entry, list[Share]]:
    """Each movement's. A payment is for what it settles, and a repayment for what she bought."""
    entries = list(entries)
    fundraisers = {night.id for night in nights.values() if night.kind == "fundraiser"}

    def share(entry: Entry, amount: Cents, what: str | None = None) -> Share:
        category = category_of(entry, entry.night in fundraisers)
        return Share(category, purpose_of(entry) if what is None else what, amount)

    found: dict[Entry, list[Share]] = {}
    for settlement in settle_all(entries, open_nights(nights)).values():
        for charge in settlement.charges:
            debt = charge.entry
            for part in charge.parts:
                credit, amount = part.entry, part.amount
                if debt.kind in _BACK:
                    repaid = {"bought": None, "lent": "Loans repaid"}.get(
                        credit.kind, _BACK[debt.kind]
                    )
                    found.setdefault(debt, []).append(share(credit, amount, repaid))
                if debt.kind in _BACK or credit.kind == "lent":
                    found.setdefault(credit, []).append(share(credit, amount))
                else:
                    paid_back = (
                        "Prizes paid back" if debt.kind in ("prize_paid", "prize_owed") else None
                    )
                    found.setdefault(credit, []).append(share(debt, amount, paid_back))
        for part in settlement.credits:
            ahead = None if part.entry.kind == "lent" else "Paid ahead"
            found.setdefault(part.entry, []).append(share(part.entry, part.amount, ahead))
    whole = {}
    for entry in entries:
        if entry.is_movement and entry.amount:
            parts = found.get(entry, [])
            rest = entry.amount - sum(part.amount for part in parts)
            whole[entry] = parts + [share(entry, rest)] * bool(rest)
    return whole
