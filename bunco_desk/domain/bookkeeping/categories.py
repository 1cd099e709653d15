"""A category says what a movement was for, as a report groups it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.accounts import BANK, account_of
from bunco_desk.domain.bookkeeping.books import NightHeading, open_nights
from bunco_desk.domain.bookkeeping.settling import Charge, Settlement, settle, settle_all
from bunco_desk.domain.model.ledger import KINDS, RETURNS, Entry

PAY_INS, TICKETS, PRIZES, OTHER = "Pay-ins", "Tickets", "Prizes", "Other"
SPONSORS, DONATIONS, RAFFLE, AUCTION = "Sponsors", "Donations", "Raffle", "Auction"
STANDARD = (
    *(PAY_INS, TICKETS, "Dues", SPONSORS, DONATIONS, RAFFLE, AUCTION),
    *(PRIZES, "Food", "Venue", "Supplies", "Fees", OTHER),
)
PRIZES_PAID_BACK = "Prizes paid back"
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
    **dict.fromkeys(("opening", "paid_ahead"), "Opening balance"),
    "to_cause": "Handed to causes",
    **{key: "Transfer" for key, kind in KINDS.items() if kind.is_transfer},
    **dict.fromkeys(("award", "prize_paid", "prize_owed", "season_award"), PRIZES),
    **dict.fromkeys(("carry_in", "carry_out", "carry_kept"), PRIZES),
}
_MONEY_BACK = {"refund": "Refunds", "bounced": "Bounced payments"}
_CLOSER_KINDS = {
    ("dues", "Fees"): "Fee charged",
    ("dues", DONATIONS): "Credit kept",
    ("income", DONATIONS): "Donation",
    ("income", SPONSORS): "Sponsorship",
}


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


class Use(NamedTuple):
    """A use is a share, with the charge, purchase or other entry that gives it its category."""

    share: Share
    about: Entry


def kind_words(entry: Entry) -> str:
    """Name an entry's kind, as closely as its purpose and its chosen category allow."""
    if entry.kind == "fee" and not entry.what and account_of(entry) == BANK:
        return "Bank fee"
    if entry.kind == "fee" and (entry.what or entry.method == "other"):
        return "Fee"  # it may be no online one
    return _CLOSER_KINDS.get((entry.kind, entry.category), KINDS[entry.kind].label)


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
    if entry.kind in (*CHOSEN_BY_HER, "dues", "fee", "lot", "billed"):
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
    return {
        movement: [use.share for use in own]
        for movement, own in uses(entries, nights, settlements).items()
    }


def uses(
    entries: Iterable[Entry],
    nights: Mapping[int, NightHeading],
    settlements: Mapping[PersonId, Settlement] | None = None,
) -> dict[Entry, list[Use]]:
    """Return each movement's `shares`, each with the entry that it is about."""
    entries = list(entries)
    purposes = _Purposes(entries, nights)
    if settlements is None:
        settlements = settle_all(entries, open_nights(nights))
    settled: defaultdict[Entry, list[Use]] = defaultdict(list)
    for settlement in settlements.values():
        for entry, use in purposes.of_settlement(settlement):
            settled[entry].append(use)
    by_movement = {}
    for entry in entries:
        if entry.is_movement and entry.amount:
            parts = settled.get(entry, [])
            rest = entry.amount - sum(part.share.amount for part in parts)
            by_movement[entry] = [*parts, purposes.use(entry, rest)] if rest else parts
    return by_movement


class _Purposes:
    """This says what settled money was for.

    A line that bounced, its bounce, and whatever makes the bounce good are all for what that line
    had paid.
    """

    def __init__(self, entries: Sequence[Entry], nights: Mapping[int, NightHeading]) -> None:
        self._entries = entries
        self._open_nights = open_nights(nights)
        self._fundraisers = {night.id for night in nights.values() if night.kind == "fundraiser"}
        bounced_ids = {entry.reverses for entry in entries if entry.kind == "bounced"} - {None}
        self._bounced_lines = {entry.id: entry for entry in entries if entry.id in bounced_ids}
        self._had_paid: dict[Entry, list[Use]] = {}

    def use(self, about: Entry, amount: Cents, what: str | None = None) -> Use:
        category = category_of(about, about.night in self._fundraisers)
        return Use(Share(category, purpose_of(about) if what is None else what, amount), about)

    def of_settlement(self, settlement: Settlement) -> Iterator[tuple[Entry, Use]]:
        """Yield each use of one person's money, after the entry whose money it is."""
        for charge in settlement.charges:
            if charge.entry.kind == "bounced" and charge.entry.reverses in self._bounced_lines:
                yield from self._of_bounce(charge)
            else:
                for part in charge.parts:
                    yield from self._of_match(charge.entry, part.entry, part.amount)
        for part in settlement.credits:
            ahead = None if part.entry.kind == "lent" else "Paid ahead"
            yield part.entry, self.use(part.entry, part.amount, ahead)

    def _of_match(self, debt: Entry, credit: Entry, amount: Cents) -> Iterator[tuple[Entry, Use]]:
        if debt.kind in _MONEY_BACK:
            yield debt, self.use(credit, amount, _repayment_purpose(debt, credit))
        if debt.kind in _MONEY_BACK or credit.kind == "lent":
            yield credit, self.use(credit, amount)
        elif debt.kind in ("prize_paid", "prize_owed"):
            yield credit, self.use(debt, amount, PRIZES_PAID_BACK)
        else:
            yield credit, self.use(debt, amount)

    def _of_bounce(self, charge: Charge) -> Iterator[tuple[Entry, Use]]:
        bounce = charge.entry
        paid = self._paid_before(bounce)
        for use in _between(paid, 0, bounce.amount):
            what = _repayment_purpose(bounce, use.about) or use.share.what
            yield bounce, Use(replace(use.share, what=what), use.about)
        start = 0
        for part in charge.parts:
            if part.entry.kind == "lent":
                yield part.entry, self.use(part.entry, part.amount)
            else:
                yield from ((part.entry, use) for use in _between(paid, start, start + part.amount))
            start += part.amount

    def _paid_before(self, bounce: Entry) -> list[Use]:
        """Return what a line would be for, had it not bounced and nothing been paid since."""
        line = self._bounced_lines[bounce.reverses]
        if line not in self._had_paid:
            self._had_paid[line] = []  # in case two bounced lines have made each other good
            own = (
                entry
                for entry in self._entries
                if entry.person == line.person
                and (entry.id in (line.id, line.charge) or (entry.id or 0) < (bounce.id or 0))
            )
            matches = self.of_settlement(settle(own, self._open_nights))
            self._had_paid[line] = [
                self.use(line, use.share.amount) if use.about == line else use
                for entry, use in matches
                if entry == line
            ]
        return self._had_paid[line]


def _between(whole: Iterable[Use], start: Cents, end: Cents) -> Iterator[Use]:
    """Yield what lies between two amounts, when these uses are laid end to end."""
    reached = 0
    for use in whole:
        amount = min(end, reached + use.share.amount) - max(start, reached)
        if amount > 0:
            yield Use(replace(use.share, amount=amount), use.about)
        reached += use.share.amount


def _repayment_purpose(money_back: Entry, credit: Entry) -> str | None:
    """Say what money going back to a person was for. `None` keeps the credit's own purpose."""
    if credit.kind == "bought":
        return None
    return "Loans repaid" if credit.kind == "lent" else _MONEY_BACK[money_back.kind]
