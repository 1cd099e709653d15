"""What was read from photos of score cards, and what is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.model.night import BLANK, LOSS, MISSED, WIN, Figure
from bunco_desk.domain.model.room import room_for
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.scorecards.card_check import OTHER_MARK, wins_in_a_round
from bunco_desk.domain.scorecards.photo_card import CardCode

_SAME_CARD = 2  # more clear marks that differ than this, and two readings are of two cards


@dataclass(frozen=True, slots=True)
class Mark:
    """A blank is a doubt. Its ink may lean to W or L, or with no ink to a round not played."""

    value: str
    leans: str = ""


@dataclass(frozen=True, slots=True)
class Count:
    number: int
    is_sure: bool = True

    @property
    def value(self) -> int | None:
        return self.number if self.is_sure else None


@dataclass(frozen=True, slots=True)
class CardReading:
    code: CardCode
    marks: tuple[Mark, ...]
    buncos: Count
    babies: Count | None
    picture: bytes = b""  # straightened, as a JPEG

    @property
    def card(self) -> str:
        return "".join(mark.value for mark in self.marks)

    @property
    def counts(self) -> dict[Figure, Count]:
        both: dict[Figure, Count | None] = {"buncos": self.buncos, "babies": self.babies}
        return {figure: one for figure, one in both.items() if one}

    @property
    def doubts(self) -> int:
        return self.card.count(BLANK) + sum(not one.is_sure for one in self.counts.values())

    @property
    def is_unused(self) -> bool:
        no_marks = all(mark == Mark(BLANK, MISSED) for mark in self.marks)
        return no_marks and not any(one.number for one in self.counts.values())

    def with_count(self, figure: Figure, number: int) -> "CardReading":
        one = Count(number)
        return replace(self, buncos=one) if figure == "buncos" else replace(self, babies=one)

    def with_mark(self, index: int, value: str) -> "CardReading":
        return replace(self, marks=(*self.marks[:index], Mark(value), *self.marks[index + 1 :]))


def is_same_card(one: CardReading, other: CardReading) -> bool:
    """A reprint has the same code, and someone else may have used it."""
    differ = sum({a, b} == {WIN, LOSS} for a, b in zip(one.card, other.card, strict=False))
    return one.code == other.code and differ <= min(_SAME_CARD, len(one.marks) // 5)


def combined(one: CardReading, other: CardReading) -> CardReading:
    """Each reading settles the other's doubts. Where both are sure and differ, it is a doubt."""
    if one.is_unused or other.is_unused:
        return other if one.is_unused else one
    better, worse = sorted((other, one), key=lambda reading: reading.doubts)

    def mark(a: Mark, b: Mark) -> Mark:
        return a if b.value in (BLANK, a.value) else b if a.value == BLANK else Mark(BLANK)

    def count(a: Count, b: Count) -> Count:
        return a if b.value in (None, a.value) else Count(b.number, not a.is_sure)

    return replace(
        better,
        marks=tuple(map(mark, better.marks, worse.marks)),
        buncos=count(better.buncos, worse.buncos),
        babies=better.babies and worse.babies and count(better.babies, worse.babies),
    )


def each_once(readings: Sequence[CardReading]) -> list[CardReading]:
    cards: list[CardReading] = []
    for reading in readings:
        seen = next((n for n, card in enumerate(cards) if is_same_card(card, reading)), None)
        if seen is None:
            cards.append(reading)
        else:
            cards[seen] = combined(cards[seen], reading)
    return cards


def settled_by_sums(cards: Sequence[CardReading], rules: Rules) -> list[CardReading]:
    """For all of a night's cards. A sum settles a doubt only the way that its ink leans.

    Otherwise one player's slip would flip another's mark, and hide itself.
    """
    cards, resting = list(cards), room_for(max(2, len(cards)), rules).resting
    for index in range(rules.round_count):
        doubts = {n: c.marks[index].leans for n, c in enumerate(cards) if c.card[index] == BLANK}
        column = [card.card[index] for card in cards]
        playing, wins = len(cards) - column.count(MISSED), column.count(WIN)
        if list(doubts.values()) == [MISSED] * resting:
            fewest, most = wins_in_a_round(playing - resting, rules)
            is_settled = fewest <= wins <= most
        elif len(doubts) == 1 and (leans := next(iter(doubts.values()))) in OTHER_MARK:
            fewest, most = wins_in_a_round(playing, rules)
            fits = [way for way in OTHER_MARK if fewest <= wins + (way == WIN) <= most]
            is_settled = fits == [leans]
        else:
            continue
        for n, leans in doubts.items() if is_settled else ():
            cards[n] = cards[n].with_mark(index, leans)
    return cards
