"""What has happened to a day's books since they agreed is either outstanding or a difference."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.accounts import legs
from bunco_desk.domain.bookkeeping.payments import Payment
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.agreeing import Comparison, as_item, may_be_the_same, wholes_of
from bunco_desk.domain.reconciling.statements import Agreement, Outstanding, Tie

_People: TypeAlias = Mapping[PersonId, Person]
_Whole: TypeAlias = list[tuple[Entry, Cents]]
# These find a listed item in today's ledger, the surest first.
_LIKENESSES: tuple[Callable[[Outstanding], Hashable], ...] = (
    lambda item: item,
    lambda item: (item.amount, item.reference, item.day),
    lambda item: (item.amount, item.reference),
    lambda item: (item.amount, item.day),
)


@dataclass(frozen=True, slots=True)
class Difference:
    """This is a line by which the books have left an agreement. Its amount is what it adds."""

    item: Outstanding
    why: str


def since_agreeing(
    agreement: Agreement,
    today: Comparison,
    entries: Sequence[Entry],
    ties: Sequence[Tie],
    people: _People,
    voids: Sequence[Entry],
) -> tuple[list[Outstanding], list[Difference]]:
    """Return what has become outstanding since an agreement, and the lines that differ from it."""
    account, day = agreement.account, agreement.day
    ties = [tie for tie in ties if tie.account == account]
    shown = {tie.entry: tie for tie in ties if tie.day <= day}
    shown_later = {tie.entry for tie in ties} - shown.keys()
    first_known = min([day, *(tie.day for tie in ties)])
    parts = [(e, n) for e in entries if e.kind != "opening" and (n := _added(e, account))]
    unshown = wholes_of([(e, n) for e, n in parts if e.id not in shown and e.date <= day])
    unlisted, gone = _unpaired(unshown, agreement.outstanding or (), people)
    waiting = {entry.id for entry, _ in today.waiting}
    corrected = [w for w in unlisted if any(_is_corrected(old, as_item(w, people)) for old in gone)]
    # Anything else from before the first statement is in that one's opening balance.
    new = [
        w
        for w in unlisted
        if w in corrected or w[0][0].id in waiting or w[0][0].date >= first_known
    ]
    new_ids = {entry.id for whole in new for entry, _ in whole}
    known = wholes_of([(e, n) for e, n in parts if e.id not in new_ids and e.date <= day])
    late = []
    differences = [
        Difference(replace(item, amount=-item.amount), "was outstanding, and is changed or gone")
        for item in gone
    ]
    for whole in new:
        item, first = as_item(whole, people), whole[0][0]
        if whole in corrected:
            differences.append(Difference(item, "as it is now"))
        elif first.id not in shown_later and any(
            may_be_the_same(_payment(whole), _payment(other), account) for other in known
        ):
            differences.append(Difference(item, "may be entered twice"))
        elif first.id in waiting:
            late.append(item)
        else:
            differences.append(Difference(item, "is not on the statement"))
    return late, [*differences, *_changed(shown, entries, voids, people)]


def _added(entry: Entry, account: str) -> Cents:
    return sum(amount for key, amount in legs(entry) if key == account)


def _payment(whole: _Whole) -> Payment:
    return Payment(tuple(entry for entry, _ in whole))


def _unpaired(
    wholes: Sequence[_Whole], listed: Sequence[Outstanding], people: _People
) -> tuple[list[_Whole], list[Outstanding]]:
    """Return the payments that are not on an agreement's list, and its items that have none."""
    left, gone = [(as_item(whole, people), whole) for whole in wholes], list(listed)
    for likeness in _LIKENESSES:
        for item in tuple(gone):
            if pair := next((p for p in left if likeness(p[0]) == likeness(item)), None):
                left.remove(pair)
                gone.remove(item)
    return [whole for _, whole in left], gone


def _is_corrected(old: Outstanding, new: Outstanding) -> bool:
    if old.reference and new.reference:
        return old.reference == new.reference
    return (old.day, old.who) == (new.day, new.who)


def _changed(
    shown: Mapping[int, Tie], entries: Sequence[Entry], voids: Sequence[Entry], people: _People
) -> Iterator[Difference]:
    """Yield the lines that a statement showed, and that have been corrected or deleted."""
    live = {entry.id: entry for entry in entries}
    earlier: dict[int | None, list[Entry]] = {}
    for void in voids:
        earlier.setdefault(void.replaced_by or void.id, []).append(replace(void, void=None))
    for number, tie in shown.items():
        now = live.get(number)
        versions = (*earlier.get(number, ()), *filter(None, [now]))
        was = next((entry for entry in versions if _added(entry, tie.account)), None)
        if was is None:
            continue
        then = tie.amount if _added(was, tie.account) > 0 else -tie.amount
        if change := (_added(now, tie.account) if now else 0) - then:
            why = f"was on a statement, and is {'corrected' if now else 'deleted'}"
            yield Difference(as_item([(now or was, change)], people), why)
