"""A night that is cancelled, moved or deleted, and what becomes of its money."""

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
    """Those in `refund` get their money back the way that it came. The rest have it as credit."""
    if night.finished:
        raise Refusal(f"The night of {night.name} is finished, so it cannot be cancelled.")
    paid, bounced = night.payments, {entry.reverses for entry in night.ledger if entry.reverses}
    refunds = []
    for entry in reversed(night.ledger):
        person = entry.person or 0
        is_due = entry.kind == "payment" and person in refund and entry.id not in bounced
        if is_due and (amount := min(entry.amount, paid[person])):
            paid[person] -= amount
            account = "" if account_of(entry) == CHECKS else entry.account
            what = "The night was cancelled"
            refunds.append(
                Entry("refund", today, amount, person, what, entry.method, account=account)
            )
    ledger = (
        replace(entry, amount=0) if entry.kind == "pay_in" else entry
        for entry in night.ledger
        if entry.kind not in ("carry_in", "carry_out", "prize_owed", "credit_out", "credit_in")
    )
    night = replace(night, ledger=(*ledger, *reversed(refunds)), cancelled=True, reopened=False)
    tickets = (
        replace(t, status="refunded") if t.is_valid and t.holder in refund else t
        for t in night.event.tickets
    )
    return night.with_prizes(()).with_event(tickets=tuple(tickets))


def dated_with_it(night: Night) -> list[Entry]:
    """The movements that a mistyped date has wrong too: door payments and prizes of that day."""
    return [e for e in night.ledger if e.kind in (*TICKS, "prize_paid") and e.date == night.date]


def redated(night: Night, day: date, with_money: bool) -> Night:
    """Its own claims always go with it. A night that is postponed leaves the money where it is."""
    moving = {id(entry) for entry in dated_with_it(night)} if with_money else set()
    ledger = (
        replace(e, date=day)
        if id(e) in moving or (KINDS[e.kind].automatic and not e.is_movement)
        else e
        for e in night.ledger
    )
    return replace(night, date=day, ledger=tuple(ledger))


def outliving(night: Night, settlements: Mapping[PersonId, Settlement]) -> list[Entry]:
    """What stays when the night is deleted: all that was paid at its door toward other charges."""
    elsewhere: Counter[int | None] = Counter()
    for settlement in settlements.values():
        for charge in settlement.charges:
            for part in (
                charge.parts
                if charge.entry.night != night.id or charge.entry.kind in _OUTLIVE_IT
                else ()
            ):
                elsewhere[part.entry.id] += part.amount
        for part in settlement.credits if night.cancelled else ():  # she chose that credit
            elsewhere[part.entry.id] += part.amount
    stay = [entry for entry in night.ledger if entry.kind in _OUTLIVE_IT and not entry.item]
    stay += (
        replace(e, amount=elsewhere[e.id])
        for e in night.ledger
        if e.kind == "payment" and elsewhere[e.id]
    )
    whole = {entry.id for entry in stay if entry.kind != "payment"}
    stay += (entry for entry in night.ledger if entry.reverses and entry.reverses in whole)
    return [replace(entry, night=None) for entry in stay]
