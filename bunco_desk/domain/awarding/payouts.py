"""Which prizes have been handed over, and changing that record one payout at a time."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import TypeAlias

from bunco_desk.domain.awarding.prize_keys import linked
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.accounts import usual_account
from bunco_desk.domain.model.ledger import TICKS, Entry
from bunco_desk.domain.model.night import Night

ByPrize: TypeAlias = Counter[tuple[int, PersonId]]  # cents, by a prize's key and a person
KEPT_BACK = "Kept back from her prize"


def pays_at_once(night: Night) -> bool:
    """Whether a tick on an envelope moves money now. Otherwise Finish will."""
    waits = night.reopened and any(prize.held_for for prize in night.pot.prizes)
    return night.finished or waits or any(entry.kind == "prize_paid" for entry in night.ledger)


def in_ledger(night: Night, kind: str) -> ByPrize:
    sums: ByPrize = Counter()
    for entry in linked(night).ledger:
        if entry.kind == kind and entry.person is not None:
            sums[entry.prize or 0, entry.person] += entry.amount
    return sums


def awarded(night: Night) -> ByPrize:
    """Until it is finished, as the night stands."""
    if night.finished:
        return in_ledger(night, "award")
    return Counter({(o.prize.key, who): n for o in outcomes(linked(night)) for who, n in o.award})


def still_due(night: Night) -> ByPrize:
    """Too much for one prize counts toward another of hers."""
    owing = awarded(night)
    owing.subtract(in_ledger(night, "prize_paid"))
    room: Counter[PersonId] = Counter()
    for (_, person), amount in owing.items():
        room[person] += amount
    due: ByPrize = Counter()
    for (key, person), amount in owing.items():
        if (part := min(amount, room[person])) > 0:
            due[key, person] = part
            room[person] -= part
    return due


def with_holds(night: Night) -> Night:
    """Its prizes say who is waiting, as they do before a night is finished."""
    night, due = linked(night), still_due(night)
    return night.with_prizes(
        replace(p, handed_over=True, held_for=tuple(sorted(who for k, who in due if k == p.key)))
        for p in night.pot.prizes
    )


def method_for(night: Night, person: PersonId) -> str:
    """How her envelope was paid, or is to be."""
    paid = [e.method for e in night.ledger if (e.kind, e.person) == ("prize_paid", person)]
    player = night.find_player(person)
    return paid[-1] if paid else player.prize_method if player else "cash"


def with_payouts(night: Night, amounts: Mapping[tuple[int, PersonId], Cents], day: date) -> Night:
    night = linked(night)
    names = {prize.key: prize.name for prize in night.pot.prizes}
    players = {player.person: player.prize_method for player in night.players}
    return night.with_entries(
        *(
            Entry(
                "prize_paid", day, n, who, names.get(key, ""), players.get(who, "cash"), prize=key
            )
            for (key, who), n in amounts.items()
            if n
        )
    )


def with_paid_out(night: Night, key: int, person: PersonId, amount: Cents) -> Night:
    """Make `amount` all that she was handed for this prize, by correcting her latest payouts."""
    ledger = list(linked(night).ledger)
    hers = [
        n
        for n, e in enumerate(ledger)
        if (e.kind, e.prize, e.person) == ("prize_paid", key, person)
    ]
    if not hers:
        return with_payouts(night, {(key, person): amount}, night.date)
    more = amount - sum(ledger[n].amount for n in hers)
    for n in reversed(hers):
        change = max(more, -ledger[n].amount)
        ledger[n], more = replace(ledger[n], amount=ledger[n].amount + change), more - change
    night = replace(
        night, ledger=tuple(e for n, e in enumerate(ledger) if e.amount or n not in hers)
    )
    is_paid = any((e.kind, e.person) == ("prize_paid", person) for e in night.ledger)
    return night if is_paid else without_kept_back(night, person)


def with_method(night: Night, person: PersonId, method: str) -> Night:
    """Her envelope is paid this way. If she has it already, that is a correction."""
    current = awarded(night)

    def by_method(entry: Entry) -> Entry:
        if entry.person != person or entry.method == method:
            return entry
        if is_kept_back(entry):
            return replace(entry, method=method, account=usual_account(method, received=False))
        is_hers = entry.kind == "prize_paid" and current[entry.prize or 0, person]
        return replace(entry, method=method, account="") if is_hers else entry

    night = linked(night)
    if player := night.find_player(person):
        night = night.with_player(replace(player, prize_method=method))
    return replace(night, ledger=tuple(map(by_method, night.ledger)))


def is_kept_back(entry: Entry) -> bool:
    return entry.kind in TICKS and entry.prize is not None


def kept_back(night: Night, person: PersonId) -> Cents:
    return sum(e.amount for e in night.ledger if e.person == person and is_kept_back(e))


def with_kept_back(night: Night, person: PersonId, tonight: Cents, before: Cents) -> Night:
    """Out of what she was handed, she pays tonight's pay-in and then her older debts."""
    payouts = [e for e in linked(night).ledger if (e.kind, e.person) == ("prize_paid", person)]
    room = sum(entry.amount for entry in payouts) - kept_back(night, person)
    for kind, owed in (("payment", tonight), ("on_account", before)):
        if (amount := min(room, owed)) > 0:
            last, room = payouts[-1], room - amount
            account = last.account or usual_account(last.method, received=False)
            night = night.with_entries(
                Entry(
                    kind,
                    last.date,
                    amount,
                    person,
                    KEPT_BACK,
                    last.method,
                    account=account,
                    prize=last.prize,
                )
            )
    return night


def without_kept_back(night: Night, person: PersonId) -> Night:
    return night.without_entries(lambda entry: entry.person == person and is_kept_back(entry))
