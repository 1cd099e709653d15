"""These rules say what becomes of a night's money when it is cancelled, moved or deleted."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.accounts import CHECKS, account_of
from bunco_desk.domain.bookkeeping.settling import Settlement
from bunco_desk.domain.model.ledger import KINDS, TICKS, Entry
from bunco_desk.domain.model.night import Night

# These are about a person, the kitty or an account, and only happened to be written on the night.
_OUTLIVE_IT = (
    *("on_account", "lent", "dues", "forgiven", "opening", "season_award", "carry_kept"),
    *(key for key, kind in KINDS.items() if kind.is_transfer),
)


def cancelled(night: Night, refund: Collection[PersonId], today: date) -> Night:
    """Cancel an unfinished night, dropping its pay-ins, prizes and carries.

    Those in `refund` get their money back the way that it came. The rest keep it as credit. Other
    income and spending stay.
    """
    if night.finished:
        raise Refusal(f"The night of {night.name} is finished, so it cannot be cancelled.")
    refunds = _refunds(night, refund, today)
    ledger = (
        replace(entry, amount=0) if entry.kind == "pay_in" else entry
        for entry in night.ledger
        if entry.kind not in ("carry_in", "carry_out", "prize_owed", "credit_out", "credit_in")
    )
    night = replace(night, ledger=(*ledger, *refunds), cancelled=True, reopened=False)
    tickets = (
        replace(t, status="refunded") if t.is_valid and t.holder in refund else t
        for t in night.event.tickets
    )
    return night.with_prizes(()).with_event(tickets=tuple(tickets))


def _refunds(night: Night, people: Collection[PersonId], today: date) -> list[Entry]:
    """Pay back what these people still have paid in, taking their latest payments first."""
    paid = night.payments
    bounced = {entry.reverses for entry in night.ledger if entry.reverses}
    what = "The night was cancelled"
    refunds = []
    for entry in reversed(night.ledger):
        person = entry.person or 0
        is_due = entry.kind == "payment" and person in people and entry.id not in bounced
        if is_due and (amount := min(entry.amount, paid[person])):
            paid[person] -= amount
            account = "" if account_of(entry) == CHECKS else entry.account
            refunds.append(
                Entry("refund", today, amount, person, what, entry.method, account=account)
            )
    return refunds[::-1]


def dated_with_it(night: Night) -> list[Entry]:
    """Return what a mistyped date has wrong too: the door payments and prizes of that day."""
    return [e for e in night.ledger if e.kind in (*TICKS, "prize_paid") and e.date == night.date]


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
    staying = [entry for entry in night.ledger if entry.kind in _OUTLIVE_IT and not entry.item]
    staying_whole = {entry.id for entry in staying}
    staying += (
        replace(entry, amount=paid_elsewhere[entry.id])
        for entry in night.ledger
        if entry.kind == "payment" and paid_elsewhere[entry.id]
    )
    staying += (e for e in night.ledger if e.reverses and e.reverses in staying_whole)
    return [replace(entry, night=None) for entry in staying]


def _paid_toward_other_charges(
    night: Night, settlements: Mapping[PersonId, Settlement]
) -> Counter[int | None]:
    """Return how much of each payment, by its id, settles a charge that outlives the night."""
    amounts: Counter[int | None] = Counter()
    for settlement in settlements.values():
        for charge in settlement.charges:
            if charge.entry.night != night.id or charge.entry.kind in _OUTLIVE_IT:
                for part in charge.parts:
                    amounts[part.entry.id] += part.amount
        if night.cancelled:  # the secretary chose that credit when she cancelled
            for part in settlement.credits:
                amounts[part.entry.id] += part.amount
    return amounts
