"""This module deals in notes and coins: what the envelopes take, and the cash box's count."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.accounts import CASH, account_of, destination_of
from bunco_desk.domain.model.ledger import KINDS, Entry

NOTES: tuple[Cents, ...] = (100_00, 50_00, 20_00, 10_00, 5_00, 1_00)
COINS: tuple[Cents, ...] = (25, 10, 5, 1)
THE_FLOAT = "The float"
_IN_ENVELOPES = NOTES[2:]
_HANDED_IN = (10_00, 20_00, 50_00, 100_00)


@dataclass(frozen=True, slots=True)
class Bills:
    """These notes and this much in coins fill the envelopes."""

    notes: tuple[tuple[Cents, int], ...]  # how many of each, the largest first
    coins: Cents


def bills_for(amounts: Iterable[Cents]) -> Bills:
    """Return the fewest notes, of 20 and under, that fill each envelope exactly."""
    notes: Counter[Cents] = Counter()
    coins = 0
    for amount in amounts:
        for note in _IN_ENVELOPES:
            number, amount = divmod(amount, note)
            notes[note] += number
        coins += amount
    return Bills(tuple((note, notes[note]) for note in _IN_ENVELOPES if notes[note]), coins)


def likely_notes(due: Cents) -> list[Cents]:
    """Return the notes, two at most, that someone without the exact money may hand over."""
    return [note for note in _HANDED_IN if 0 < due < note][:2]


def worth(pieces: Mapping[Cents, int]) -> Cents:
    """Add up notes and coins, given how many there are of each value."""
    return sum(value * number for value, number in pieces.items())


def float_drawn(entries: Iterable[Entry]) -> Cents:
    """Return the float that was moved into the cash box, less the cash that has been moved out."""
    drawn = 0
    for entry in sorted(entries, key=lambda entry: (entry.date, entry.id or 0)):
        destination = destination_of(entry)
        if destination == CASH and entry.what == THE_FLOAT:
            drawn += entry.amount
        elif destination and account_of(entry) == CASH:
            drawn = max(0, drawn - entry.amount)
    return drawn


@dataclass(frozen=True, slots=True)
class Count:
    """A count of the cash box is kept whether or not it was right."""

    date: date
    counted: Cents  # all the cash, the float too
    expected: Cents = 0
    night: int | None = None
    pieces: tuple[tuple[Cents, int], ...] = ()  # empty if it was counted as one total
    kept_as_float: Cents = 0
    checks: Cents | None = None  # `None` if they were not counted
    checks_expected: Cents = 0
    counters: tuple[str, ...] = ()
    id: int | None = None

    @property
    def over(self) -> Cents:
        """Return how much more was counted than expected. Below zero, the box is short."""
        return self.counted - self.expected


def part_explained(count: Count, counts: Iterable[Count], booked: Iterable[Entry]) -> Cents:
    """Return how much of a count's difference is no longer among that day's `booked` ones.

    It is 0 if several counts that day found a difference, since no entry says which is its own.
    """
    if [other for other in counts if other.date == count.date and other.over] != [count]:
        return 0
    left = sum(KINDS[entry.kind].way * entry.amount for entry in booked)
    explained = count.over - left if count.over > 0 else left - count.over
    return max(0, min(explained, abs(count.over)))
