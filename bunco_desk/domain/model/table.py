"""A table records who sat at it in one round, and what happened there."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.people import PersonId

# A person's id, a ghost (-1, -2, ...), or EMPTY while nobody has been typed into the seat.
Seat: TypeAlias = int
EMPTY: Seat = 0

Roll: TypeAlias = tuple[int, int, int]
Mark: TypeAlias = Literal["buncos", "babies"]
MARKS: dict[Mark, str] = {"buncos": "bunco", "babies": "baby"}

MAX_POINTS = 100_000


def is_ghost(seat: Seat) -> bool:
    return seat < 0


def people_in(seats: Iterable[Seat]) -> list[PersonId]:
    return [seat for seat in seats if seat > 0]


@dataclass(frozen=True, slots=True)
class Side:
    """A side wins or loses together: two partners, or one player where there are none."""

    seats: tuple[Seat, ...]
    won: bool | None = None
    points: int | None = None


@dataclass(frozen=True, slots=True)
class Table:
    """A table has sides of any size. A person is in `buncos` or `babies` once for each rolled."""

    sides: tuple[Side, ...]
    buncos: tuple[PersonId, ...] = ()
    babies: tuple[PersonId, ...] = ()
    rolls: tuple[Roll, ...] = ()
    roll_off: tuple[Roll, ...] = ()
    rolling: bool = False  # rolls are being recorded, and the bell has not stopped them
    # Worked out once, because a large room asks for them thousands of times a key press.
    seats: tuple[Seat, ...] = field(init=False, repr=False, compare=False)
    complete: bool = field(init=False, repr=False, compare=False)  # fully seated, and decided

    def __post_init__(self) -> None:
        clockwise = zip_longest(*[side.seats for side in self.sides])
        seats = tuple([seat for lap in clockwise for seat in lap if seat is not None])
        object.__setattr__(self, "seats", seats)
        object.__setattr__(self, "complete", self.decided and EMPTY not in seats)

    @staticmethod
    def of(seats: Sequence[Seat], partners: bool = True) -> "Table":
        """Build a table from its seats. They run clockwise, so partners are every other seat."""
        sides = 2 if partners else len(seats)
        return Table(tuple(Side(tuple(seats[first::sides])) for first in range(sides)))

    @property
    def people(self) -> list[PersonId]:
        return people_in(self.seats)

    @property
    def has_partners(self) -> bool:
        return len(self.sides[0].seats) > 1

    @property
    def decided(self) -> bool:
        return self.sides[0].won is not None

    @property
    def has_results(self) -> bool:
        scored = any(side.points is not None for side in self.sides)
        return self.decided or scored or bool(self.buncos or self.babies or self.rolls)

    @property
    def winners(self) -> list[PersonId]:
        return people_in(seat for side in self.sides if side.won for seat in side.seats)

    def side_of(self, seat: Seat) -> int:
        return next(index for index, side in enumerate(self.sides) if seat in side.seats)

    def marks(self, mark: Mark) -> tuple[PersonId, ...]:
        return self.buncos if mark == "buncos" else self.babies

    def with_marks(self, mark: Mark, people: Iterable[PersonId]) -> "Table":
        if mark == "buncos":
            return replace(self, buncos=tuple(people))
        return replace(self, babies=tuple(people))

    def with_winners(self, sides: Collection[int] | None) -> "Table":
        """Mark these sides as winners and the rest as losers. `None` leaves it undecided."""
        return replace(
            self,
            sides=tuple(
                replace(side, won=None if sides is None else index in sides)
                for index, side in enumerate(self.sides)
            ),
        )

    def with_points(self, points: Sequence[int] | None) -> "Table":
        figures = [None] * len(self.sides) if points is None else points
        sides = (replace(s, points=p) for s, p in zip(self.sides, figures, strict=True))
        return replace(self, sides=tuple(sides))

    def with_seats(self, seats: Sequence[Seat]) -> "Table":
        """Return the same sides and results, with these people in the seats."""
        step = len(self.sides)
        sides = (replace(s, seats=tuple(seats[n::step])) for n, s in enumerate(self.sides))
        return replace(self, sides=tuple(sides))

    def without_rolls(self) -> "Table":
        return replace(self, rolls=(), roll_off=(), rolling=False)

    def cleared(self) -> "Table":
        return Table(tuple(Side(side.seats) for side in self.sides))


Round: TypeAlias = tuple[Table, ...]


def winning_sides(tables: Sequence[Table]) -> list[int]:
    """Return how many sides win at each table.

    With partners that is always one. Without, the head table's top two win, and at each later table
    as many as lost at the one above. Somebody always loses.
    """
    counts: list[int] = []
    wanted = 2
    for table in tables:
        counts.append(min(wanted, len(table.sides) - 1))
        wanted = len(table.sides) - counts[-1]
    return counts


def cut(scores: dict[int, int], places: int) -> tuple[list[int], list[int]]:
    """Return the sides that are sure of one of the `places`, and those level for what remains."""
    ranked = sorted(scores.values(), reverse=True)
    line = ranked[places - 1]
    if ranked[places] < line:
        return [side for side, score in scores.items() if score >= line], []
    return (
        [side for side, score in scores.items() if score > line],
        [side for side, score in scores.items() if score == line],
    )
