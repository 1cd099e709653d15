"""A fundraiser's supporters are its sponsors and donors, who give or pledge money and things."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.names import (
    clean_label,
    clean_lines,
    clean_name,
    name_key,
    search_key,
)
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.categories import DONATIONS, SPONSORS, category_of
from bunco_desk.domain.bookkeeping.movements import has_all_gone_back
from bunco_desk.domain.model.event import Benefit, Gift, Supporter
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night, checked_date

_LONGEST_ADDRESS = 300


@dataclass(frozen=True, slots=True)
class Thing:
    """A thing is a gift in kind, or a lot or a basket that was donated."""

    what: str
    day: date | None  # a lot or a basket has none
    value: Cents
    is_basket: bool = False


@dataclass(frozen=True, slots=True)
class Purchase:
    """A purchase is what someone paid for one seat or lot, or gave on top with no benefit."""

    benefit: Benefit | None
    name: str  # as its `Worth` has it
    paid: Cents
    worth: Cents | None  # `None` until the secretary says
    day: date  # of the last payment


@dataclass(frozen=True, slots=True)
class Support:
    """This gathers all that one supporter has given or pledged.

    Raffle money and what bounced are never in it.
    """

    supporter: Supporter
    money: tuple[Entry, ...]
    pledges: tuple[Gift, ...]
    things: tuple[Thing, ...]
    refunds: tuple[Entry, ...] = ()  # each gives back part of one line of `money`
    purchases: tuple[Purchase, ...] = ()  # only if a statement of them is due

    def kept_of(self, gift: Entry) -> Cents:
        return gift.amount - sum(back.amount for back in self.refunds if back.reverses == gift.id)

    @property
    def given(self) -> Cents:
        return sum(map(self.kept_of, self.money))

    @property
    def pledged(self) -> Cents:
        """Return how much of the pledges is still to come."""
        keys = {pledge.key for pledge in self.pledges}
        paid = sum(entry.amount for entry in self.money if entry.item in keys)
        return max(0, sum(pledge.amount for pledge in self.pledges) - paid)

    @property
    def has_given(self) -> bool:
        return bool(self.money or self.things)

    @property
    def gets_letter(self) -> bool:
        return self.has_given or bool(self.purchases)

    @property
    def paid_for_purchases(self) -> Cents:
        return sum(purchase.paid for purchase in self.purchases)

    @property
    def needs_thanks(self) -> bool:
        """Return whether no letter was sent, or its statement of what was paid no longer holds."""
        is_outdated = self.paid_for_purchases not in (0, self.supporter.thanked_for)
        return self.gets_letter and (self.supporter.thanked is None or is_outdated)

    def in_words(self, money: Callable[[Cents], str]) -> str:
        amount = [money(self.given)] if self.given else []
        return listed([*amount, *(thing.what for thing in self.things)])


def is_gift(entry: Entry) -> bool:
    return entry.kind == "income" and category_of(entry) in (SPONSORS, DONATIONS)


def support(night: Night) -> list[Support]:
    """Return each supporter's support, by name.

    Whoever a gift, a lot or a basket names is a supporter, entered as one or not.
    """
    event = night.event
    reversals = [entry for entry in night.ledger if entry.reverses]
    known = {name_key(supporter.name): supporter for supporter in event.supporters}
    money: dict[str, list[Entry]] = {}
    pledges: dict[str, list[Gift]] = {}
    things: dict[str, list[Thing]] = {}

    def register(name: str, sponsor: bool = False) -> str:
        known.setdefault(name_key(name), Supporter(name, sponsor, on_screen=sponsor))
        return name_key(name)

    for entry in night.ledger:
        if entry.party and is_gift(entry):
            given = money.setdefault(register(entry.party, category_of(entry) == SPONSORS), [])
            if not has_all_gone_back(entry, reversals):
                given.append(entry)
    for gift in event.gifts:
        if gift.is_pledge:
            pledges.setdefault(register(gift.supporter), []).append(gift)
        else:
            thing = Thing(gift.what, gift.day, gift.amount)
            things.setdefault(register(gift.supporter), []).append(thing)
    for lot in event.lots:
        if lot.donor:
            things.setdefault(register(lot.donor), []).append(Thing(lot.title, None, lot.value))
    for basket in event.baskets:
        if basket.donor:
            thing = Thing(basket.title, None, basket.value, is_basket=True)
            things.setdefault(register(basket.donor), []).append(thing)
    return [
        Support(
            known[who],
            tuple(sorted(money.get(who, ()), key=lambda entry: entry.date)),
            tuple(pledges.get(who, ())),
            tuple(things.get(who, ())),
            tuple(e for e in reversals if any(e.reverses == m.id for m in money.get(who, ()))),
        )
        for who in sorted(known, key=search_key)
    ]


def find_support(night: Night, name: str) -> Support | None:
    return next((s for s in support(night) if name_key(s.supporter.name) == name_key(name)), None)


def supporter_named(night: Night, name: str) -> Supporter:
    """Return the supporter of that name, or a new donor if there is none."""
    known = find_support(night, clean_name(name))
    return known.supporter if known else Supporter(clean_name(name))


def thanked_on_screen(night: Night) -> list[str]:
    backing = (s for s in support(night) if s.has_given or s.pledged)
    return [backer.supporter.name for backer in backing if backer.supporter.on_screen]


def with_supporter(night: Night, supporter: Supporter, was: str = "") -> Night:
    """Add or change a supporter. All that it gave follows one that `was` named otherwise."""
    new = replace(
        supporter,
        name=clean_name(supporter.name),
        contact=clean_label(supporter.contact, "A contact's name"),
        address=clean_lines(supporter.address, "An address", _LONGEST_ADDRESS),
        email=clean_label(supporter.email, "An email address"),
        phone=clean_label(supporter.phone, "A phone number"),
        in_return=clean_label(supporter.in_return, "What was given in return"),
        return_value=checked_amount(supporter.return_value),
    )
    old_key = name_key(was or new.name)
    keys = {old_key, name_key(new.name)}
    others = [other for other in night.event.supporters if name_key(other.name) not in keys]
    night = night.with_event(supporters=(*others, new))
    if not was or was == new.name:
        return night
    gifts = (
        replace(gift, supporter=new.name) if name_key(gift.supporter) == old_key else gift
        for gift in night.event.gifts
    )
    lots = (
        replace(lot, donor=new.name) if name_key(lot.donor) == old_key else lot
        for lot in night.event.lots
    )
    baskets = (
        replace(basket, donor=new.name) if name_key(basket.donor) == old_key else basket
        for basket in night.event.baskets
    )
    ledger = (
        replace(e, party=new.name)
        if name_key(e.party) == old_key and (is_gift(e) or not e.person)
        else e
        for e in night.ledger
    )
    night = night.with_event(gifts=tuple(gifts), lots=tuple(lots), baskets=tuple(baskets))
    return replace(night, ledger=tuple(ledger))


def joined(one: Supporter, other: Supporter) -> Supporter:
    """Join two spellings of one supporter. What `one` lacks comes from the other."""
    details = ("sponsor", "contact", "address", "email", "phone", "in_return", "return_value")
    both = {name: getattr(one, name) or getattr(other, name) for name in (*details, "last_time")}
    return replace(one, thanked=one.thanked and other.thanked, **both)


def without_supporter(night: Night, name: str) -> Night:
    known = find_support(night, name)
    if known and (known.has_given or known.pledges):
        raise Refusal(f"{known.supporter.name} has given or pledged. Delete that first.")
    others = (other for other in night.event.supporters if name_key(other.name) != name_key(name))
    return night.with_event(supporters=tuple(others))


def introduced(night: Night, name: str, sponsor: bool) -> Night:
    """Add someone new as a sponsor, if asked. A known supporter stays as it is."""
    if not sponsor or find_support(night, name):
        return night
    return with_supporter(night, Supporter(name, sponsor=True, on_screen=True))


def giving_again(night: Night, name: str) -> Night:
    """Put a supporter on the list as not yet thanked: an earlier letter misses the new gift."""
    return with_supporter(night, replace(supporter_named(night, name), thanked=None))


def with_gift(night: Night, gift: Gift) -> Night:
    """Change a pledge or a gift in kind, or add one whose key is 0."""
    if gift.is_pledge and not gift.amount:
        raise Refusal("Type the amount that was pledged.")
    what = (
        clean_label(gift.what, "A note") if gift.is_pledge else clean_name(gift.what, "The thing")
    )
    supporter = supporter_named(night, gift.supporter)
    is_new_thing = not (gift.key or gift.is_pledge)
    night = (
        giving_again(night, supporter.name) if is_new_thing else with_supporter(night, supporter)
    )
    day = checked_date(gift.day)
    amount = checked_amount(gift.amount)
    new = Gift(gift.key or night.next_item, supporter.name, day, gift.is_pledge, amount, what)
    gifts = {other.key: other for other in night.event.gifts} | {new.key: new}
    return night.with_event(gifts=tuple(gifts.values()))


def without_gift(night: Night, key: int) -> Night:
    """Remove a pledge or a gift in kind. What was paid of a pledge stays as a gift."""
    return night.with_event(gifts=tuple(gift for gift in night.event.gifts if gift.key != key))


def as_gift(night: Night, entry: Entry, pays_pledge: bool) -> Entry:
    """Make an entry a gift of money from the supporter that it has as its party."""
    supporter = supporter_named(night, entry.party)
    known = find_support(night, entry.party)
    pledge = known.pledges[0].key if known and known.pledged and pays_pledge else None
    category = SPONSORS if supporter.sponsor else DONATIONS
    gift = replace(entry, kind="income", night=night.id, party=supporter.name)
    return replace(gift, category=category, item=pledge)
