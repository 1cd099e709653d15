"""A reading says what was read from a photo of a score card, and what is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bunco_desk.domain.model.night import BLANK, LOSS, MISSED, WIN, Figure
from bunco_desk.domain.model.room import room_for
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.scorecards.card_check import OTHER_MARK, wins_in_a_round
from bunco_desk.domain.scorecards.photo_card import CardCode

_SAME_CARD = 2  # more clear marks that differ than this, and two readings are of two cards
MANY_DOUBTS = 4  # so many rounds of one card are asked about together

# A way of marking that puts a card as a whole in doubt. "unclear" is any other with many doubts.
Habit = Literal["", "only_wins", "only_losses", "one_column", "unclear"]


@dataclass(frozen=True, slots=True)
class Mark:
    """A mark is one round on a card, and a blank one is a doubt.

    A doubt's ink may lean to W or L, or with no ink to a round not played.
    """

    value: str
    leans: str = ""
    kind: int = 0  # on a card written in one column, marks that look alike have the same kind


@dataclass(frozen=True, slots=True)
class Count:
    """A count is how many buncos or babies a card shows, and whether that is sure."""

    number: int
    is_sure: bool = True

    @property
    def value(self) -> int | None:
        return self.number if self.is_sure else None


@dataclass(frozen=True, slots=True)
class CardReading:
    """A reading has all that was read from one card, and its picture."""

    code: CardCode
    marks: tuple[Mark, ...]
    buncos: Count
    babies: Count | None
    picture: bytes = b""  # straightened, as a JPEG
    habit: Habit = ""

    @property
    def card(self) -> str:
        return "".join(mark.value for mark in self.marks)

    @property
    def counts(self) -> dict[Figure, Count]:
        both: dict[Figure, Count | None] = {"buncos": self.buncos, "babies": self.babies}
        return {figure: count for figure, count in both.items() if count}

    @property
    def doubts(self) -> int:
        return self.card.count(BLANK) + sum(not count.is_sure for count in self.counts.values())

    @property
    def is_asked_whole(self) -> bool:
        """Return whether the rounds in doubt are one question, instead of one each."""
        return bool(self.habit) and self.card.count(BLANK) >= (
            MANY_DOUBTS if self.habit == "unclear" else 1
        )

    @property
    def is_unused(self) -> bool:
        no_marks = all(mark == Mark(BLANK, MISSED) for mark in self.marks)
        return no_marks and not any(count.number for count in self.counts.values())

    def with_count(self, figure: Figure, number: int) -> "CardReading":
        count = Count(number)
        return replace(self, buncos=count) if figure == "buncos" else replace(self, babies=count)

    def with_mark(self, index: int, value: str) -> "CardReading":
        return replace(self, marks=(*self.marks[:index], Mark(value), *self.marks[index + 1 :]))

    def with_marks(self, marks: str) -> "CardReading":
        """Answer for the whole card. A round that is left blank is then a question of its own."""
        answered = (
            old if new == BLANK and old.leans == MISSED else Mark(new)
            for old, new in zip(self.marks, marks, strict=True)
        )
        return replace(self, marks=tuple(answered), habit="")


def is_same_card(one: CardReading, other: CardReading) -> bool:
    """Return whether two readings are of one card.

    The code alone does not say so: a reprint has the same code, and someone else may have used it.
    """
    differ = sum({a, b} == {WIN, LOSS} for a, b in zip(one.card, other.card, strict=False))
    return one.code == other.code and differ <= min(_SAME_CARD, len(one.marks) // 5)


def combined(one: CardReading, other: CardReading) -> CardReading:
    """Let each reading settle the other's doubts. Where both are sure and differ, it is a doubt."""
    if one.is_unused or other.is_unused:
        return other if one.is_unused else one
    better, worse = sorted((other, one), key=lambda reading: reading.doubts)

    def mark(first: Mark, second: Mark) -> Mark:
        if second.value in (BLANK, first.value):
            return first
        return second if first.value == BLANK else Mark(BLANK)

    def count(first: Count, second: Count) -> Count:
        if second.value in (None, first.value):
            return first
        return Count(second.number, not first.is_sure)

    return replace(
        better,
        marks=tuple(map(mark, better.marks, worse.marks)),
        buncos=count(better.buncos, worse.buncos),
        babies=better.babies and worse.babies and count(better.babies, worse.babies),
    )


def each_once(readings: Sequence[CardReading]) -> list[CardReading]:
    """Combine the readings that are of the same card."""
    cards: list[CardReading] = []
    for reading in readings:
        seen = next((n for n, card in enumerate(cards) if is_same_card(card, reading)), None)
        if seen is None:
            cards.append(reading)
        else:
            cards[seen] = combined(cards[seen], reading)
    return cards


def settled_by_sums(cards: Sequence[CardReading], rules: Rules) -> list[CardReading]:
    """Settle the doubts that a round's sum can, given all of a night's cards.

    A sum settles a doubt only the way that its ink leans. Otherwise one player's slip would flip
    another's mark, and hide itself. Ink that is all in one column counts only if every sum agrees.
    """
    read, cards = cards, list(cards)
    resting = room_for(max(2, len(cards)), rules).resting
    for index in range(rules.round_count):
        column = [card.marks[index] for card in cards]
        if _sum_agrees_with_ink(column, resting, rules):
            for place, mark in enumerate(column):
                if mark.value == BLANK:
                    cards[place] = cards[place].with_mark(index, mark.leans)
    return [
        before if before.habit == "one_column" and BLANK in after.card else after
        for before, after in zip(read, cards, strict=True)
    ]


def _sum_agrees_with_ink(column: Sequence[Mark], resting: int, rules: Rules) -> bool:
    """Return whether a round's doubts are just its rests, or lean the only way that adds up."""
    leanings = [mark.leans for mark in column if mark.value == BLANK]
    playing = sum(mark.value != MISSED for mark in column)
    wins = sum(mark.value == WIN for mark in column)
    if leanings == [MISSED] * resting:
        fewest, most = wins_in_a_round(playing - resting, rules)
        return fewest <= wins <= most
    if len(set(leanings)) == 1 and leanings[0] in OTHER_MARK:
        fewest, most = wins_in_a_round(playing, rules)
        fitting = [more for more in range(len(leanings) + 1) if fewest <= wins + more <= most]
        return fitting == [leanings.count(WIN)]
    return False
