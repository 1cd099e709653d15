"""Whoever pays a charity more than a seat or a lot is worth is told what part was a gift.

IRS Publication 1771 asks for that statement above $75. Money for a raffle, a 50/50 or wares is
never in one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.names import name_key, search_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.refunding import backing, money_in, real_money
from bunco_desk.domain.bookkeeping.settling import Settlement
from bunco_desk.domain.fundraiser.auction import lot_name
from bunco_desk.domain.fundraiser.supporters import Purchase, Support, is_gift, support
from bunco_desk.domain.model.event import Benefit, Supporter, Worth
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night

STATEMENT_ABOVE = 7500
Valued = tuple[Benefit, str]  # a kind of benefit and its name, as a `Worth` has them


def is_charity(night: Night) -> bool:
    return bool(night.event.letter.charity and night.event.letter.number)


def worth_of(night: Night, valued: Valued, own_value: Cents = 0) -> Cents | None:
    """Return the secretary's estimate of what something is worth, or `None` if there is none."""
    known = (w.amount for w in night.event.worths if (w.benefit, w.name) == valued)
    return own_value or next(known, None)


def worth_in_return(night: Night, supporter: Supporter) -> Cents | None:
    """Return the worth of what a supporter got for a gift, or `None` if that is not known."""
    if not supporter.in_return:
        return supporter.return_value
    return worth_of(night, ("return", supporter.in_return), supporter.return_value)


def with_worths(night: Night, worths: Iterable[Worth]) -> Night:
    """Keep these estimates. That of a lot, or of what a supporter got, becomes its own value."""
    new = {(worth.benefit, worth.name): checked_amount(worth.amount) for worth in worths}
    event = night.event
    lots = (
        replace(lot, value=lot.value or new.get(("lot", lot_name(lot)), 0)) for lot in event.lots
    )
    supporters = (
        replace(s, return_value=s.return_value or new.get(("return", s.in_return), 0))
        for s in event.supporters
    )
    every = {(worth.benefit, worth.name): worth.amount for worth in event.worths} | new
    kept = (Worth(*valued, n) for valued, n in every.items() if valued[0] == "seat" or not n)
    return night.with_event(lots=tuple(lots), supporters=tuple(supporters), worths=tuple(kept))


def unknown_worths(night: Night, givers: Iterable[Support]) -> list[Valued]:
    """Return, each once, what the letters to these givers must value and cannot."""
    unknown: list[Valued] = []
    for giver in givers if is_charity(night) else ():
        unknown += ((p.benefit, p.name) for p in giver.purchases if p.benefit and p.worth is None)
        if giver.has_given and worth_in_return(night, giver.supporter) is None:
            unknown.append(("return", giver.supporter.in_return))
    return list(dict.fromkeys(unknown))


def valued_words(valued: Valued) -> str:
    """Name something whose worth is asked for, as in `one seat (Early bird)`."""
    benefit, name = valued
    if benefit == "seat":
        return f"one seat ({name})" if name else "one seat"
    return name if benefit == "lot" else f"what a supporter got ({name})"


def with_statements(
    night: Night, settlements: Mapping[PersonId, Settlement], people: Mapping[PersonId, Person]
) -> list[Support]:
    """Return the night's supporters, and everyone else who is due a statement, by name.

    While a worth is unknown, a statement is due unless the known worths already rule it out.
    """
    givers = {name_key(giver.supporter.name): giver for giver in support(night)}
    bought: dict[PersonId, list[Purchase]] = {}
    paid_with: dict[PersonId, set[int | None]] = {}
    for payer, purchase, lines in _purchases(night, settlements) if is_charity(night) else ():
        bought.setdefault(payer, []).append(purchase)
        paid_with.setdefault(payer, set()).update(line.payment_id for line in lines)
    for payer, purchases in bought.items():
        name = people[payer].name
        giver = givers.get(name_key(name)) or Support(Supporter(name), (), (), ())
        paid = sum(purchase.paid for purchase in purchases)
        alongside = sum(giver.kept_of(e) for e in giver.money if e.payment_id in paid_with[payer])
        if paid + alongside > STATEMENT_ABOVE and paid > sum(p.worth or 0 for p in purchases):
            givers[name_key(name)] = replace(giver, purchases=tuple(purchases))
    return [givers[who] for who in sorted(givers, key=search_key)]


def _purchases(
    night: Night, settlements: Mapping[PersonId, Settlement]
) -> Iterator[tuple[PersonId, Purchase, list[Entry]]]:
    """Yield each payer with something paid for, and the lines that did. Only real money counts."""
    charges = [charge for settlement in settlements.values() for charge in settlement.charges]
    backers, held = backing(charges), night.event.held
    lots = {lot.key: lot for lot in night.event.lots}
    for charge in sorted(charges, key=lambda charge: charge.entry.kind != "pay_in"):
        debt = charge.entry
        if debt.night != night.id:
            continue
        valued: Valued
        if debt.kind == "pay_in":
            valued, value = ("seat", held[debt.person].type if debt.person in held else ""), 0
        elif debt.kind == "lot" and debt.item in lots:
            valued, value = ("lot", lot_name(lots[debt.item])), lots[debt.item].value
        else:
            continue
        parts = real_money(money_in(charge), backers)
        for payer in dict.fromkeys(part.entry.paid_by or 0 for part in parts):
            own = [part for part in parts if part.entry.paid_by == payer]
            paid, day = sum(part.amount for part in own), max(part.entry.date for part in own)
            purchase = Purchase(valued[0], valued[1], paid, worth_of(night, valued, value), day)
            yield payer, purchase, [part.entry for part in own]
    yield from _gifts_of_guests(night)


def _gifts_of_guests(night: Night) -> Iterator[tuple[PersonId, Purchase, list[Entry]]]:
    """Yield the gifts that name no supporter, such as change that was left at the door."""
    gone_back: Counter[int | None] = Counter()
    for entry in night.ledger:
        if entry.reverses:
            gone_back[entry.reverses] += entry.amount
    wares = {ware.key for ware in night.event.wares}
    for entry in night.ledger:
        kept = entry.amount - gone_back[entry.id]
        is_given = is_gift(entry) and entry.item not in wares
        if is_given and entry.paid_by and not entry.party and kept > 0:
            yield entry.paid_by, Purchase(None, "", kept, 0, entry.date), [entry]
