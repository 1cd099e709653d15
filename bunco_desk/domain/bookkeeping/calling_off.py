"""These rules say what becomes of a night's money when it is cancelled, moved or deleted."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.categories import PRIZES
from bunco_desk.domain.bookkeeping.refunding import backing, real_money, refunds_of
from bunco_desk.domain.bookkeeping.settling import Part, Settlement, settle_all
from bunco_desk.domain.model.ledger import KINDS, TICKS, Entry
from bunco_desk.domain.model.night import Night

# These are about a person, the kitty or an account, and only happened to be written on the night.
_OUTLIVE_IT = (
    *("on_account", "lent", "dues", "forgiven", "opening", "season_award", "carry_kept"),
    "paid_ahead",
    *(key for key, kind in KINDS.items() if kind.is_transfer),
)


def cancelled(
    night: Night,
    refund: Collection[PersonId],
    today: date,
    settlements: Mapping[PersonId, Settlement] | None = None,
) -> Night:
    """Cancel an unfinished night, dropping its pay-ins, prizes and carries.

    What was paid for the players in `refund` goes back the way that it came, to whoever paid it.
    The rest becomes its payers' credit. Other income and spending stay. Without the club's
    `settlements`, only the night's own payments are seen.
    """
    if night.finished:
        raise Refusal(f"The night of {night.name} is finished, so it cannot be cancelled.")
    paid = paid_for(night, settle_all(night.ledger) if settlements is None else settlements)
    parts = (part for person, own in paid.items() if person in refund for part in own)
    refunds = refunds_of(parts, today, "The night was cancelled", None)
    ledger = (
        _called_off(entry)
        for entry in night.ledger
        if entry.kind not in ("carry_in", "carry_out", "prize_owed")
    )
    night = replace(night, ledger=(*ledger, *refunds), cancelled=True, reopened=False)
    tickets = (
        replace(t, status="refunded") if t.is_valid and t.holder in refund else t
        for t in night.event.tickets
    )
    return night.with_prizes(()).with_event(tickets=tuple(tickets))


def _called_off(entry: Entry) -> Entry:
    """Drop a pay-in. With no Checkout left to offer it, credit pays for wares as for any debt."""
    if entry.kind == "billed":
        return replace(entry, uses_any_credit=True)
    return replace(entry, amount=0) if entry.kind == "pay_in" else entry


def paid_for(
    night: Night, settlements: Mapping[PersonId, Settlement]
) -> dict[PersonId, list[Part]]:
    """Return the money that was handed over for each player's pay-in, by whatever path."""
    backers = backing(charge for own in settlements.values() for charge in own.charges)
    paid = {}
    for person, settlement in settlements.items():
        parts: list[Part] = []
        if charge := settlement.of_night(night.id) or settlement.of_night(None):
            parts += (*charge.payments, *charge.surplus)
        elif not night.find_player(person):  # checked out again, after paying
            parts += (
                part
                for part in settlement.credits
                if (part.entry.kind, part.entry.night) == ("payment", night.id)
            )
        if money := real_money(parts, backers):
            paid[person] = money
    return paid


def dated_with_it(night: Night) -> list[Entry]:
    """Return what a mistyped date has wrong too: that day's door payments and prizes, whole."""

    def is_for_gifts(entry: Entry) -> bool:
        return night.kind == "club" and (entry.kind, entry.category) == ("expense", PRIZES)

    of_the_day = [entry for entry in night.ledger if entry.date == night.date]
    kinds = (*TICKS, "prize_paid")
    payments = {e.payment_id for e in of_the_day if e.id and (e.kind in kinds or is_for_gifts(e))}
    return [e for e in of_the_day if e.kind in kinds or e.payment_id in payments]


def redated(night: Night, day: date, with_money: bool) -> Night:
    """Move a night and its own claims to another day.

    `with_money` also moves the movements `dated_with_it`, for a mistyped date. A night that is
    postponed leaves them where they are.
    """
    moving = {id(entry) for entry in dated_with_it(night)} if with_money else set()
    ledger = (
        replace(e, date=day)
        if id(e) in moving or (KINDS[e.kind].automatic and not e.is_movement)
        else e
        for e in night.ledger
    )
    return replace(night, date=day, ledger=tuple(ledger))


def outliving(night: Night, settlements: Mapping[PersonId, Settlement]) -> list[Entry]:
    """Return the entries that stay when the night is deleted, no longer tied to it.

    They are those that only happened to be written on it, and whatever its door took toward other
    charges.
    """
    paid_elsewhere = _paid_toward_other_charges(night, settlements)
    bounced = {entry.reverses for entry in night.ledger}
    staying = [entry for entry in night.ledger if entry.kind in _OUTLIVE_IT and not entry.item]
    staying_whole = {entry.id for entry in staying}
    staying += (
        replace(entry, amount=paid_elsewhere[entry.id])
        for entry in night.ledger
        if entry.kind in ("payment", "refund")
        and paid_elsewhere[entry.id]
        and entry.id not in bounced
    )
    staying += (e for e in night.ledger if e.reverses and e.reverses in staying_whole)
    return [replace(entry, night=None) for entry in staying]


def _paid_toward_other_charges(
    night: Night, settlements: Mapping[PersonId, Settlement]
) -> Counter[int | None]:
    """Return how much of each line, by its id, is matched with something that outlives the night.

    That is a payment toward another charge, or a refund of what was paid somewhere else.
    """

    def outlives(entry: Entry) -> bool:
        is_kept_kind = entry.kind in _OUTLIVE_IT and not entry.item
        return entry.night != night.id or is_kept_kind

    def line_behind(part: Part) -> int | None:
        return part.entry.follows or part.entry.id  # what went back to a payer is still that line

    amounts: Counter[int | None] = Counter()
    for settlement in settlements.values():
        for charge in settlement.charges:
            debt = charge.entry
            for part in charge.parts:
                if outlives(debt) and not debt.follows:
                    amounts[line_behind(part)] += part.amount
                elif debt.kind == "refund" and outlives(part.entry) and part.entry.is_movement:
                    amounts[debt.id] += part.amount
        if night.cancelled:  # the secretary chose that credit when she cancelled
            for part in settlement.credits:
                amounts[line_behind(part)] += part.amount
    return amounts
