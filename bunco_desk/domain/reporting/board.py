"""The board's summary says in a few short lists how a fundraiser did. Each list has its total."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.fundraiser.tickets import WALK_UPS
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reporting.reports import NightFigures
from bunco_desk.domain.reporting.treasurer import handover_words, in_brief

_A_YEAR, _GIVE_OR_TAKE = 365, 125  # days


@dataclass(frozen=True, slots=True)
class Item:
    """An item is one line of a list. Only tickets have a number of `seats`."""

    label: str
    amount: Cents
    seats: int = 0


@dataclass(frozen=True, slots=True)
class EarlierEvent:
    """This is the event that a fundraiser is measured against."""

    title: str
    day: date
    raised: Cents
    came: int
    was_last_year: bool


@dataclass(frozen=True, slots=True)
class BoardSummary:
    """The summary has the same figures as the treasurer's report, gathered for one page."""

    night: Night
    figures: NightFigures
    earlier: EarlierEvent | None
    income: tuple[Item, ...]  # amounts are plus in every list
    spending: tuple[Item, ...]
    tickets: tuple[Item, ...]
    owing: tuple[Item, ...]
    handovers: tuple[Item, ...]

    @property
    def came(self) -> int:
        return len(self.night.here)

    @property
    def seats(self) -> int:
        return sum(item.seats for item in self.tickets)


def board_summary(
    night: Night, figures: NightFigures, owing: Iterable[Item], fundraisers: Iterable[Night]
) -> BoardSummary:
    """Gather a fundraiser's summary. `fundraisers` are the club's, among which is last year's."""
    income, spending = (tuple(map(Item, side, side.values())) for side in in_brief(figures))
    if planned := figures.result - figures.raised:
        spending += (Item("Prizes still to be won", planned),)
    return BoardSummary(
        night=night,
        figures=figures,
        earlier=_earlier_event(night, fundraisers),
        income=income,
        spending=spending,
        tickets=_tickets(night),
        owing=tuple(sorted(owing, key=lambda item: (-item.amount, name_key(item.label)))),
        handovers=tuple(Item(handover_words(entry), entry.amount) for entry in figures.handovers),
    )


def shortened(lists: Mapping[str, Sequence[Item]], most: int) -> dict[str, list[Item]]:
    """Fit lists into `most` lines in all. The longest gather their smallest items in one line."""
    lengths = {name: len(items) for name, items in lists.items()}
    while sum(lengths.values()) > max(most, len(lists)):
        lengths[max(lengths, key=lengths.__getitem__)] -= 1
    return {name: _folded(items, lengths[name]) for name, items in lists.items()}


def _folded(items: Sequence[Item], length: int) -> list[Item]:
    if len(items) <= length:
        return list(items)
    by_size = sorted(range(len(items)), key=lambda place: -abs(items[place].amount))
    kept = [items[place] for place in sorted(by_size[: length - 1])]
    rest = [items[place] for place in by_size[length - 1 :]]
    amount, seats = sum(item.amount for item in rest), sum(item.seats for item in rest)
    return [*kept, Item(f"{len(rest)} others", amount, seats)]


def _tickets(night: Night) -> tuple[Item, ...]:
    """Count everyone who was admitted or charged, so that the amounts make the tickets' income."""
    held = night.event.held
    charged = {person: amount for person, amount in night.pay_ins.items() if amount}
    seats = Counter(dict.fromkeys((kind.name for kind in night.event.types), 0))
    amounts: Counter[str] = Counter()
    for person in dict.fromkeys([*held, *(player.person for player in night.coming), *charged]):
        kind = held[person].type or "Tickets" if person in held else WALK_UPS
        seats[kind] += 1
        amounts[kind] += charged.get(person, 0)
    return tuple(Item(kind, amounts[kind], number) for kind, number in seats.items() if number)


def _earlier_event(night: Night, fundraisers: Iterable[Night]) -> EarlierEvent | None:
    """Return the last event of the same title, or else one of about a year before.

    Of several, that is the one nearest to a year before, with the same cause if there is one.
    """

    def days_off(other: Night) -> int:
        return abs((night.date - other.date).days - _A_YEAR)

    def is_namesake(other: Night) -> bool:
        return bool(night.title) and _without_years(other.title) == _without_years(night.title)

    def distance(other: Night) -> tuple[bool, bool, bool, int]:
        is_other_cause = name_key(other.cause) != name_key(night.cause)
        is_other_year = days_off(other) > _GIVE_OR_TAKE
        return is_other_year, not is_namesake(other), is_other_cause, days_off(other)

    before = (other for other in fundraisers if other.finished and other.date < night.date)
    alike = [other for other in before if is_namesake(other) or days_off(other) <= _GIVE_OR_TAKE]
    if not alike:
        return None
    last = min(alike, key=distance)
    was_last_year = days_off(last) <= _GIVE_OR_TAKE
    return EarlierEvent(last.title, last.date, progress(last).raised, len(last.here), was_last_year)


def _without_years(title: str) -> str:
    return name_key(re.sub(r"\d+(st|nd|rd|th)?", "", title))
