"""Each prize has a key, which its money follows through renaming and reordering."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import Prize

if TYPE_CHECKING:
    from bunco_desk.domain.awarding.prizes import Outcome

_OF_A_PRIZE = ("award", "prize_paid", "carry_in", "carry_out")
_LIKENESSES: tuple[Callable[[Prize], object], ...] = (
    lambda prize: prize.key or id(prize),
    lambda prize: (name_key(prize.name), prize.basis),
    lambda prize: name_key(prize.name),
)


def linked(night: Night) -> Night:
    """Give each prize a key, and put it in each entry about that prize.

    Entries from an older file have only the prize's name.
    """
    if not all(prize.key for prize in night.pot.prizes):
        keys = count(max((prize.key for prize in night.pot.prizes), default=0) + 1)
        night = night.with_prizes(replace(p, key=p.key or next(keys)) for p in night.pot.prizes)
    if not any(entry.prize is None and entry.kind in _OF_A_PRIZE for entry in night.ledger):
        return night
    from bunco_desk.domain.awarding.prizes import outcomes

    results = outcomes(night)
    taken: set[tuple[str, int | None, int]] = set()
    ledger = []
    for entry in night.ledger:
        if entry.prize is None and entry.kind in _OF_A_PRIZE:
            entry = replace(entry, prize=_key_for(entry, results, taken))
        ledger.append(entry)
    return replace(night, ledger=tuple(ledger))


def _key_for(
    entry: Entry, results: Sequence["Outcome"], taken: set[tuple[str, int | None, int]]
) -> int:
    """Find an entry's prize by its name, which may be listed twice, for two places."""
    named = [o for o in results if name_key(o.prize.name) == name_key(entry.what)]
    fitting = (
        o.prize.key
        for o in named
        if (o.unwon if entry.kind == "carry_out" else entry.person in dict(o.award))
        and (entry.kind, entry.person, o.prize.key) not in taken
    )
    key = next(fitting, named[0].prize.key if named else 0)
    taken.add((entry.kind, entry.person, key))
    return key


def identified(before: Night, after: Night) -> Night:
    """Give each prize of `after` the key that it had in the linked night `before`, or a new one.

    One without a key is known by its name, or as the only one on either side for the same thing.
    """
    if after.pot is before.pot:
        return after
    old = list(before.pot.prizes)
    new = dict(enumerate(after.pot.prizes))
    keys: dict[int, int] = {}

    def pair(likeness: Callable[[Prize], object]) -> None:
        for place, prize in list(new.items()):
            alike = (n for n, was in enumerate(old) if likeness(was) == likeness(prize))
            if (number := next(alike, None)) is not None:
                keys[place] = old.pop(number).key
                del new[place]

    for likeness in _LIKENESSES:
        pair(likeness)
    bases = [prize.basis for prize in (*old, *new.values())]
    pair(lambda prize: prize.basis if bases.count(prize.basis) == 2 else id(prize))
    used_keys = [*(p.key for p in before.pot.prizes), *(e.prize or 0 for e in before.ledger)]
    fresh_keys = count(max(used_keys, default=0) + 1)
    prizes = [
        replace(p, key=keys.get(n) or next(fresh_keys)) for n, p in enumerate(after.pot.prizes)
    ]
    names = {prize.key: prize.name for prize in prizes}
    ledger = tuple(
        replace(e, what=names[e.prize]) if e.kind == "award" and e.prize and e.prize in names else e
        for e in after.ledger
    )
    return replace(
        after.with_prizes(prizes), ledger=after.ledger if ledger == after.ledger else ledger
    )
