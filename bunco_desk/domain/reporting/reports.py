"""This module works out the figures of a treasurer's report. Each total is the sum of its lines."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from bunco_desk.domain.awarding.payouts import still_due
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping import categories
from bunco_desk.domain.bookkeeping.accounts import legs
from bunco_desk.domain.bookkeeping.attribution import Attribution
from bunco_desk.domain.bookkeeping.books import NightHeading, books, open_nights
from bunco_desk.domain.bookkeeping.categories import (
    PRIZES,
    PRIZES_PAID_BACK,
    STANDARD,
    Share,
    category_of,
    kind_words,
    purpose_of,
)
from bunco_desk.domain.bookkeeping.movements import is_bounce
from bunco_desk.domain.bookkeeping.settling import Part, Settlement, settle_all
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.fundraiser.supporters import is_gift, support
from bunco_desk.domain.fundraiser.tickets import WALK_UPS
from bunco_desk.domain.model.ledger import EXPENSES, INCOME, KINDS, NIGHT_CHARGES, Entry
from bunco_desk.domain.model.night import Night

ACCOUNT_TITLES = ("Opening", "In", "Out", "Closing")


@dataclass(frozen=True, slots=True)
class AccountLine:
    """An account's line shows what it opened with, and what came in and went out."""

    name: str
    opening: Cents
    came_in: Cents
    went_out: Cents

    @property
    def closing(self) -> Cents:
        return self.opening + self.came_in - self.went_out

    @property
    def amounts(self) -> tuple[Cents, Cents, Cents, Cents]:
        """Return the four amounts in the order of `ACCOUNT_TITLES`."""
        return self.opening, self.came_in, self.went_out, self.closing


@dataclass(frozen=True, slots=True)
class Flows:
    """Flows list income and spending by purpose. Amounts are plus in both lists."""

    income: tuple[Share, ...]
    spending: tuple[Share, ...]

    @property
    def result(self) -> Cents:
        return sum(s.amount for s in self.income) - sum(s.amount for s in self.spending)


@dataclass(frozen=True, slots=True)
class NightFigures(Flows):
    """A night's figures count every charge, paid or not, and every expense, whoever paid it.

    Their result is the night's net. `raised` also allows for prizes that are yet to be won.
    """

    raised: Cents
    handovers: tuple[Entry, ...]
    still_due: Cents
    unpaid: Cents
    to_volunteers: Cents
    prizes_waiting: Cents
    pledged: Cents = 0  # this and `in_kind` are not raised
    in_kind: Cents = 0
    overpaid: tuple[tuple[PersonId, Cents], ...] = ()  # for a ticket or a lot, and owed back
    unpaid_wares: Cents = 0  # of `unpaid`
    bounced: tuple[Share, ...] = ()  # that part of the spending which only undoes income
    bounced_charges: Cents = 0  # what bounced of payments for its charges, and was owed again
    volunteers: tuple[PersonId, ...] = ()  # to whom `to_volunteers` is due
    set_off: Cents = 0  # of the purchases, what paid their buyers' debts for something else
    forgiven: Cents = 0  # this and `from_other_credit` settled charges, and brought in no money
    from_other_credit: Cents = 0

    @property
    def less_bounces(self) -> Flows:
        return _less_bounces(self, self.bounced)

    @property
    def handed_too_much(self) -> Cents:
        """Return how much more the cause has had than was raised."""
        return max(0, sum(entry.amount for entry in self.handovers) - max(0, self.raised))


@dataclass(frozen=True, slots=True)
class PeriodFigures(Flows):
    """A period's figures count the movements that are dated in it, and nothing unpaid."""

    accounts: tuple[AccountLine, ...]
    whose: Mapping[str, Cents]  # at its end
    bounced: tuple[Share, ...] = ()  # that part of the spending which only undoes income
    owed: Mapping[PersonId, Cents] = field(default_factory=dict)  # at its end
    used_as_credit: tuple[Share, ...] = ()  # purchases, each under the category that it paid

    @property
    def less_bounces(self) -> Flows:
        return _less_bounces(self, self.bounced)

    @property
    def as_reported(self) -> Flows:
        """Return `less_bounces`, with the prizes that were paid back taken off the prizes."""
        flows = self.less_bounces
        back = [s for s in flows.income if (s.category, s.what) == (PRIZES, PRIZES_PAID_BACK)]
        less = (Share(PRIZES, "Less what was paid back", -share.amount) for share in back)
        income = tuple(share for share in flows.income if share not in back)
        return Flows(income, _grouped([*flows.spending, *less]))

    @property
    def opening(self) -> Cents:
        return sum(account.opening for account in self.accounts)

    @property
    def closing(self) -> Cents:
        return sum(account.closing for account in self.accounts)


def _less_bounces(flows: Flows, bounced: Iterable[Share]) -> Flows:
    """Return the flows with what bounced taken off its income, and not counted as spending."""
    off = [replace(share, amount=-share.amount) for share in bounced]
    less = (replace(share, what="Less what bounced") for share in off)
    return Flows(_grouped([*flows.income, *less]), _grouped([*flows.spending, *off]))


def night_figures(
    night: Night, entries: Iterable[Entry], still_open: Iterable[int | None] = ()
) -> NightFigures:
    """Work out one night's figures.

    `entries` are the whole club's. They say only what is unpaid, and who has been repaid.
    """
    for_cause = night.kind == "fundraiser"
    made = progress(night)
    held = night.event.held
    backers = support(night)
    has_types = any(ticket.type for ticket in held.values())

    def purpose(entry: Entry) -> str:
        if entry.kind == "pay_in" and has_types:
            return held[entry.person or 0].type if entry.person in held else WALK_UPS
        if is_gift(entry) and entry.party:
            category = category_of(entry)
            said = map(name_key, ("", category, category.removesuffix("s"), kind_words(entry)))
            return entry.party if name_key(entry.what) in said else f"{entry.party}, {entry.what}"
        return _purpose(entry)

    def share(entry: Entry) -> Share:
        return Share(category_of(entry, for_cause), purpose(entry), entry.amount)

    def lines(*kinds: str) -> list[Share]:
        return [share(entry) for entry in night.ledger if entry.kind in kinds]

    prizes = [Share(PRIZES, o.prize.name, o.paid_out) for o in outcomes(night)]
    people = {who for entry in night.ledger for who in (entry.person, entry.payer)} - {None}
    entries = list(entries)
    people |= {entry.person for entry in entries if entry.kind == "bounced"}
    their_entries = (entry for entry in entries if entry.person in people)
    unfinished = {*still_open, night.id} if night.is_open else set(still_open)
    settlements = settle_all(their_entries, unfinished)
    attribution = Attribution(settlements)
    charges = attribution.owed_for(night.id)
    credits = (part for settlement in settlements.values() for part in settlement.credits)
    to_repay = _bought_for(night, credits)
    own = {charge.entry.id for charge in charges}
    for_other_debts = (
        part
        for settlement in settlements.values()
        for charge in settlement.charges
        if charge.entry.id not in own and charge.entry.kind != "refund"
        for part in charge.parts
    )
    claims = [part for charge in charges for part in charge.parts if not part.entry.is_movement]
    handovers = (entry for entry in night.ledger if entry.kind == "to_cause")
    return NightFigures(
        income=_grouped(lines("pay_in", *INCOME, "carry_in")),
        spending=_grouped([*prizes, *lines("carry_out", *EXPENSES)]),
        raised=made.raised,
        handovers=tuple(sorted(handovers, key=lambda entry: entry.date)),
        still_due=made.due if for_cause else 0,
        unpaid=sum(charge.left for charge in charges),
        to_volunteers=sum(part.amount for part in to_repay),
        prizes_waiting=sum(still_due(night).values()) if night.finished else 0,
        pledged=sum(backer.pledged for backer in backers),
        in_kind=sum(thing.value for backer in backers for thing in backer.things),
        overpaid=tuple(_overpaid(night, entries, settlements).items()),
        unpaid_wares=sum(charge.left for charge in charges if charge.entry.kind == "billed"),
        bounced=_grouped(share(e) for e in night.ledger if e.kind in EXPENSES and is_bounce(e)),
        bounced_charges=sum(charge.entry.amount for charge in charges if is_bounce(charge.entry)),
        volunteers=tuple(dict.fromkeys(part.entry.person or 0 for part in to_repay)),
        set_off=sum(part.amount for part in _bought_for(night, for_other_debts)),
        forgiven=sum(part.amount for part in claims if part.entry.kind == "forgiven"),
        from_other_credit=sum(
            part.amount
            for part in claims
            if part.entry.kind != "forgiven" and attribution.night_of(part.entry) != night.id
        ),
    )


def _bought_for(night: Night, parts: Iterable[Part]) -> list[Part]:
    return [part for part in parts if (part.entry.kind, part.entry.night) == ("bought", night.id)]


def _overpaid(
    night: Night, entries: Iterable[Entry], settlements: Mapping[PersonId, Settlement]
) -> Counter[PersonId]:
    """Return the credit that each payer has left from paying more than a charge now comes to."""
    charges = {e.id for e in night.ledger if e.kind in NIGHT_CHARGES and e.amount and e.id}
    lines = {entry.id for entry in entries if entry.is_movement and entry.charge in charges}
    overpaid: Counter[PersonId] = Counter()
    for person, settlement in settlements.items():
        for part in settlement.credits:
            if (part.entry.follows or part.entry.id) in lines:
                overpaid[person] += part.amount
    return overpaid


def period_figures(
    start: date,
    end: date,
    entries: Sequence[Entry],
    nights: Mapping[int, NightHeading],
    names: Mapping[str, str],
    kitty: str = "the kitty",
) -> PeriodFigures:
    """Work out the figures of the movements dated from `start` to `end`.

    An opening balance counts in its account's opening, and a transfer is neither income nor
    spending. `names` are the accounts', by key and in order.
    """
    so_far = [entry for entry in entries if entry.date <= end]
    income: list[Share] = []
    spending: list[Share] = []
    bounced: list[Share] = []
    opening, came_in, went_out = Counter[str](), Counter[str](), Counter[str]()
    settlements = settle_all(so_far, open_nights(nights))
    for entry, parts in categories.shares(so_far, nights, settlements).items():
        if entry.date < start or entry.kind == "opening":
            for key, amount in legs(entry):
                opening[key] += amount
            continue
        if KINDS[entry.kind].way > 0:
            income += parts
        elif KINDS[entry.kind].way < 0:
            spending += parts
            if is_bounce(entry):  # a prize that was paid back was no income
                bounced += (p for p in parts if (entry.kind, p.category) != ("bounced", PRIZES))
        for key, amount in legs(entry):
            if amount > 0:
                came_in[key] += amount
            else:
                went_out[key] -= amount
    keys = dict.fromkeys([*names, *opening, *came_in, *went_out])
    accounts = (
        AccountLine(names.get(key, key), opening[key], came_in[key], went_out[key])
        for key in keys
        if opening[key] or came_in[key] or went_out[key]
    )
    at_end = books(so_far, nights)
    whose = {label: n for label, n in at_end.claims_naming(kitty).items() if n}
    return PeriodFigures(
        _grouped(income),
        _grouped(spending),
        tuple(accounts),
        whose,
        _grouped(bounced),
        at_end.owed,
        _grouped(_used_as_credit(settlements.values(), start, nights)),
    )


def _used_as_credit(
    settlements: Iterable[Settlement], start: date, nights: Mapping[int, NightHeading]
) -> Iterator[Share]:
    """Yield what was bought for the club and, from `start` on, paid its buyer's own charges."""
    fundraisers = {night.id for night in nights.values() if night.kind == "fundraiser"}
    for charge in (charge for settlement in settlements for charge in settlement.charges):
        debt = charge.entry
        if debt.kind == "refund":  # that is money paid back, and so is in the spending
            continue
        for part in charge.parts:
            bought = part.entry
            if bought.kind == "bought" and max(debt.date, bought.date) >= start:
                paid = category_of(debt, debt.night in fundraisers)
                yield Share(paid, bought.what or category_of(bought), part.amount)


def _purpose(entry: Entry) -> str:
    carried = {"carry_in": "carried in", "carry_out": "carried over"}.get(entry.kind)
    return f"{entry.what}, {carried}" if carried else purpose_of(entry)


def _grouped(shares: Iterable[Share]) -> tuple[Share, ...]:
    """Return a line for each purpose, whatever its letter case, in the categories' order."""
    lines: dict[tuple[str, str], Share] = {}
    for share in shares:
        what = share.what or share.category
        key = (share.category, name_key(what))
        line = lines.get(key, Share(share.category, what, 0))
        lines[key] = replace(line, amount=line.amount + share.amount)
    standard = {name: place for place, name in enumerate(STANDARD[:-1])}

    def order(line: Share) -> tuple[int, bool, str]:
        """Put the standard categories first, then the club's own, and Other last."""
        category = line.category
        return standard.get(category, len(standard)), category == categories.OTHER, category

    return tuple(sorted((line for line in lines.values() if line.amount), key=order))
