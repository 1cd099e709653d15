"""This module lays out the score card that a photo can be read from: its codes and its shapes.

Lengths are mm from the top left of the first code. Printed cards outlive a release, so the place
of a shape and the meaning of a code never change.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.model.house_rules import MAX_SETS
from bunco_desk.domain.model.rules import FACES, Rules

Point = tuple[float, float]
Shape = Literal["box", "star", "heart"]

CODE, MODULES = 14.0, 10  # six digits fit the coarsest DataMatrix
HIGH = 130.0
LINE_WIDTH, LINE_GREY = 0.25, 0.5  # of a shape's outline
BUNCOS, BABIES = 8, 20
CLEAR = 1.3  # around the shapes, nothing else is printed
TOTAL_HEAD = 2.8  # of a total's box is taken by its name
MARGIN = 4  # of a straightened picture, beyond the codes
PEOPLE, SPARES = 2000, 600  # as many as six digits leave room for

_BOX, _PAIR, _HEART, _BAND_HEAD = 8.0, 10.0, 6.0, 8.0
_GRID_LEFT, _GRID_TOP, _GRID_FOOT, _COUNTS_LEFT = 10.0, 29.4, 86.4, 17.6
_TOTALS_LEFT = 17.0


class Box(NamedTuple):
    """A box is a rectangle on the card, placed by its top left corner."""

    x: float
    y: float
    wide: float
    high: float

    @property
    def centre(self) -> Point:
        return self.x + self.wide / 2, self.y + self.high / 2

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.wide + 2 * by, self.high + 2 * by)


def around(boxes: list[Box]) -> Box:
    left, top = min(b.x for b in boxes), min(b.y for b in boxes)
    right, foot = max(b.x + b.wide for b in boxes), max(b.y + b.high for b in boxes)
    return Box(left, top, right - left, foot - top)


@dataclass(frozen=True, slots=True)
class CardLayout:
    """A card has a column to a set and a row to a number. Short sets go in two bands of four."""

    sets: int
    per_set: int
    has_babies: bool

    @classmethod
    def of(cls, rules: Rules) -> "CardLayout":
        return cls(rules.sets, len(rules.targets), rules.has_babies)

    @property
    def words(self) -> str:
        babies = "with babies" if self.has_babies else "without babies"
        return f"{count(self.sets, 'set')} of {count(self.per_set, 'round')}, {babies}"

    @property
    def round_count(self) -> int:
        return self.sets * self.per_set

    @property
    def is_wide(self) -> bool:
        """Return whether the card is printed two to a page, and not four."""
        return self.sets > 4 and self.per_set > 2

    @property
    def wide(self) -> float:
        return 190.0 if self.is_wide else 97.0

    @property
    def across(self) -> int:
        return self.sets if self.is_wide else min(self.sets, 4)

    @property
    def codes(self) -> list[Box]:
        """Return where the four codes lie, clockwise from the top left."""
        right, foot = self.wide - CODE, HIGH - CODE
        return [Box(x, y, CODE, CODE) for x, y in ((0, 0), (right, 0), (right, foot), (0, foot))]

    @property
    def rounds(self) -> list[tuple[Box, Box]]:
        """Return each round's W box and L box, in playing order."""
        room = self.wide - 4.5 - _GRID_LEFT
        pair = _PAIR + _BOX
        step = min(30.0, (room - pair) / max(1, self.across - 1))
        left = _GRID_LEFT + (room - pair - step * (self.across - 1)) / 2
        band = (_GRID_FOOT - _GRID_TOP + _BAND_HEAD + 3) / 2
        high = _GRID_FOOT - _GRID_TOP if self.sets <= self.across else band - _BAND_HEAD - 3
        pitch = min(13.0, (high - _BOX) / max(1, self.per_set - 1))
        places = (
            (left + n % self.across * step, _GRID_TOP + n // self.across * band + row * pitch)
            for n in range(self.sets)
            for row in range(self.per_set)
        )
        return [(Box(x, y, _BOX, _BOX), Box(x + _PAIR, y, _BOX, _BOX)) for x, y in places]

    @property
    def buncos(self) -> list[Box]:
        top = 89.4 if self.has_babies else 97.0
        pitch = 12.0 if self.is_wide else 9.55
        return [Box(_COUNTS_LEFT + n * pitch, top, _BOX, _BOX) for n in range(BUNCOS)]

    @property
    def babies(self) -> list[Box]:
        if not self.has_babies:
            return []
        pitch = 10.0 if self.is_wide else 7.65
        places = (divmod(n, BABIES // 2) for n in range(BABIES))
        return [Box(_COUNTS_LEFT + n * pitch, 99.4 + row * 8, _HEART, _HEART) for row, n in places]

    @property
    def totals(self) -> dict[str, Box]:
        """Return the box in which each total may be written, with its heading."""
        names = ["wins", "losses", "buncos", *(["babies"] if self.has_babies else [])]
        wide = (self.wide - 2 * _TOTALS_LEFT) / len(names)
        return {
            name: Box(_TOTALS_LEFT + n * wide, 115.2, wide, 8.6) for n, name in enumerate(names)
        }

    @property
    def shapes(self) -> list[tuple[Shape, Box]]:
        """Return each round's W and L, then the buncos, then the babies."""
        boxes = [box for pair in self.rounds for box in pair]
        kinds: dict[Shape, list[Box]] = {"box": boxes, "star": self.buncos, "heart": self.babies}
        return [(shape, box) for shape, some in kinds.items() for box in some]

    @property
    def clear_areas(self) -> list[Box]:
        """Return the areas in which whatever is dark is a shape's outline or the player's ink."""
        boxes = [box for pair in self.rounds for box in pair]
        band = 2 * self.across * self.per_set
        groups = boxes[:band], boxes[band:], self.buncos, self.babies
        return [around(group).grown(CLEAR) for group in groups if group]


def outline(shape: Shape, box: Box) -> list[Point]:
    """Return the points of a shape's outline in its box, as a closed path."""
    points: list[Point] = []
    if shape == "box":
        for step in range(16):
            corner, along = divmod(step, 4)
            turn = (corner + along / 3) * math.pi / 2
            x, y = _QUARTERS[corner]
            points.append((0.38 * x + 0.12 * math.cos(turn), 0.38 * y + 0.12 * math.sin(turn)))
    elif shape == "star":
        for step in range(10):
            reach = 0.29 if step % 2 else 0.52
            turn = step * math.pi / 5
            points.append((reach * math.sin(turn), 0.04 - reach * math.cos(turn)))
    else:
        for turn in (n * math.pi / 20 for n in range(40)):
            up = sum(k * math.cos(n * turn) for n, k in enumerate((13, -5, -2, -1), 1))
            points.append((math.sin(turn) ** 3 / 2, -(up + 2.5) / 30))
    middle = box.centre
    return [(middle[0] + x * box.wide, middle[1] + y * box.high) for x, y in points]


_QUARTERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


@dataclass(frozen=True, slots=True)
class CardCode:
    """A card's corners give its layout and `holder`: a person's number, or past those a spare's."""

    layout: CardLayout
    holder: int

    @classmethod
    def of_person(cls, layout: CardLayout, person: PersonId) -> "CardCode":
        return cls(layout, person % PEOPLE)

    @classmethod
    def of_spare(cls, layout: CardLayout, number: int) -> "CardCode":
        return cls(layout, PEOPLE + (number - 1) % SPARES)

    @property
    def spare(self) -> int | None:
        return self.holder - PEOPLE + 1 if self.holder >= PEOPLE else None

    def digits(self, corner: int) -> str:
        """Return the six digits that are printed in one corner. `read_code` undoes this."""
        layout = self.layout
        size = (layout.sets - 1) * len(FACES) + layout.per_set - 1
        kind = 2 * size + 1 if layout.has_babies else 2 * size
        return f"{(kind * (PEOPLE + SPARES) + self.holder) * 4 + corner:06d}"


def read_code(digits: str) -> tuple[CardCode, int] | None:
    """Return the card, and which of its corners, if these digits could be one."""
    if not (len(digits) == 6 and digits.isascii() and digits.isdigit()):
        return None
    rest, corner = divmod(int(digits), 4)
    kind, holder = divmod(rest, PEOPLE + SPARES)
    sets, per_set = divmod(kind // 2, len(FACES))
    if sets >= MAX_SETS:
        return None
    return CardCode(CardLayout(sets + 1, per_set + 1, bool(kind % 2)), holder), corner
