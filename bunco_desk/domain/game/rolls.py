"""These rules score a table roll by roll."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import (
    Roll,
    Round,
    Table,
    cut,
    is_ghost,
    people_in,
    winning_sides,
)

SNAKE_EYES_COST = 5


@dataclass(frozen=True, slots=True)
class Score:
    """A score says what one roll was, and what it adds to its side's points."""

    kind: Literal["bunco", "baby", "points", "nothing", "wipe", "snake_eyes"]
    points: int = 0

    @property
    def rolls_again(self) -> bool:
        return self.points > 0


def score_roll(roll: Roll, target: int, rules: Rules) -> Score:
    """Score one roll of three dice.

    Three of the target is a bunco, and three of another face a baby bunco, if the club plays them.
    Otherwise each die on the target is a point. Snake eyes, where played, come first, but never
    when rolling for 1s.
    """
    if target != 1:
        if rules.snake_eyes == "wipe" and roll.count(1) == 3:
            return Score("wipe")
        if rules.snake_eyes == "gentle" and roll.count(1) == 2:
            return Score("snake_eyes", -SNAKE_EYES_COST)
    hits = roll.count(target)
    if hits == 3:
        return Score("bunco", rules.bunco_points)
    if len(set(roll)) == 1 and rules.has_babies:
        return Score("baby", rules.baby_points)
    return Score("points", hits) if hits else Score("nothing")


def parse_rolls(text: str) -> tuple[Roll, ...]:
    """Read rolls written like `351 336 246`. Slashes and commas are only for the eye."""
    rolls = []
    for number, word in enumerate(re.findall(r"[^\s/,]+", text), 1):
        if not re.fullmatch("[1-6]{3}", word):
            raise Refusal(f"roll {number}, “{word[:20]}”, is not three dice from 1 to 6.")
        rolls.append((int(word[0]), int(word[1]), int(word[2])))
    return tuple(rolls)


def format_rolls(rolls: Iterable[Roll]) -> str:
    return " ".join(f"{a}{b}{c}" for a, b, c in rolls)


@dataclass(frozen=True, slots=True)
class Rolled:
    """This is one roll in a scoresheet's history, with who rolled it and what it scored."""

    roll: Roll
    seat: int  # the seat's place at the table, from 0
    score: Score
    credit: PersonId | None  # who marks it, if it is a bunco or a baby
    in_roll_off: bool = False
    rang_bell: bool = False


class Scoresheet:
    """A scoresheet plays a table's rolls through: the points, whose turn it is, and who won."""

    def __init__(self, tables: Round, index: int, round_index: int, rules: Rules) -> None:
        self.table = tables[index]
        self.rules = rules
        self.target = rules.target(round_index)
        self.places = winning_sides(tables[: index + 1])[-1]
        self.rings_bell = index == 0 and rules.round_seconds is None
        self.history: list[Rolled] = []
        self.points = [0] * len(self.table.sides)
        self.bell = False
        self.stopped = False
        self.mid_turn = False
        self.winners: list[int] = []
        self.level: dict[int, int] = {}  # the sides in a roll-off, and what they have in it
        self._seats = self.table.seats
        self._rollers = [
            place
            for place, seat in enumerate(self._seats)
            if not (is_ghost(seat) and rules.ghost == "never_rolls")
        ] or list(range(len(self._seats)))
        self._queue = list(self._rollers)
        for roll in self.table.rolls:
            self.play(roll)
        if self.table.rolls and not self.table.rolling:
            self.stopped = True
        if self.stopped:
            self._rank(dict(enumerate(self.points)))
        for roll in self.table.roll_off:
            self._roll_off(roll)

    @property
    def decided(self) -> bool:
        return self.stopped and not self.level

    @property
    def turn(self) -> int | None:
        """Return the place of the seat that rolls next, or `None` once the table is decided."""
        return None if self.decided else self._queue[0]

    def side_at(self, place: int) -> int:
        return place % len(self.table.sides)

    def result(self) -> Table:
        """Return the table with its points, marks and winners filled in from the rolls."""
        if not self.table.rolls:
            return self.table.cleared()
        marked = [r for r in self.history if not r.in_roll_off]
        table = replace(
            self.table,
            buncos=tuple(r.credit for r in marked if r.credit and r.score.kind == "bunco"),
            babies=tuple(r.credit for r in marked if r.credit and r.score.kind == "baby"),
            rolling=not self.stopped,
        )
        return table.with_points(self.points).with_winners(self.winners if self.decided else None)

    def play(self, roll: Roll) -> None:
        """Score the next roll.

        A roll that scores keeps the dice; any other passes them on. Once the head table's bell has
        rung, play stops at the end of the turn, or at once after a bunco or under the rule `stop`.
        """
        if self.stopped:
            raise Refusal(
                f"roll {len(self.history) + 1} ({format_rolls([roll])}) "
                "comes after the round has ended with the bell."
            )
        place = self._queue[0]
        side = self.side_at(place)
        score = score_roll(roll, self.target, self.rules)
        self.points[side] = 0 if score.kind == "wipe" else max(0, self.points[side] + score.points)
        rang = self.rings_bell and not self.bell and self.points[side] >= self.rules.bell_points
        self.bell |= rang
        self.history.append(Rolled(roll, place, score, self._credit(place), rang_bell=rang))
        self.mid_turn = score.rolls_again
        if not score.rolls_again:
            self._queue.append(self._queue.pop(0))
        if self.bell:
            at_once = self.rules.bell == "stop" or score.kind == "bunco"
            self.stopped = at_once or not score.rolls_again

    def _credit(self, place: int) -> PersonId | None:
        """Return who marks a bunco or a baby that is rolled from this place."""
        seat = self._seats[place]
        if not is_ghost(seat):
            return seat or None
        partners = people_in(self.table.sides[self.side_at(place)].seats)
        return partners[0] if partners and self.rules.ghost_buncos == "partner" else None

    def _rank(self, scores: dict[int, int]) -> None:
        """Add the sides that are sure to win, and line up a roll-off for those that are level."""
        sure, level = cut(scores, self.places - len(self.winners))
        self.winners += sure
        self.level = dict.fromkeys(level, 0)
        self._queue = [place for place in self._rollers if self.side_at(place) in level]
        if self.rules.tie == "roll_each":
            firsts = {self.side_at(place): place for place in reversed(self._queue)}
            self._queue = [firsts[side] for side in sorted(firsts)]

    def _roll_off(self, roll: Roll) -> None:
        """Play one roll of a roll-off, which adds no points or marks and has no snake eyes."""
        if not self.level:
            raise Refusal(
                f"the roll-off roll {format_rolls([roll])} comes after the round has ended: "
                "the sides are not level."
            )
        place = self._queue[0]
        whole_turn = self.rules.tie == "turn_each"
        if whole_turn:
            score = score_roll(roll, self.target, replace(self.rules, snake_eyes="off"))
        else:
            hits = roll.count(self.target)
            score = Score("points", hits) if hits else Score("nothing")
        self.level[self.side_at(place)] += score.points
        self.history.append(Rolled(roll, place, score, None, in_roll_off=True))
        if not (whole_turn and score.rolls_again):
            self._queue.pop(0)
        if not self._queue:
            self._rank(self.level)
