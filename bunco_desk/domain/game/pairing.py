"""These rules choose the partners among the four at a table."""

from collections import Counter
from collections.abc import Sequence

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.table import Seat, Table, is_ghost

_ANY_GHOST = -1


def couples_of(night: Night) -> dict[PersonId, PersonId]:
    """Return the night's couples both ways round, whichever of the two named the other."""
    couples = {}
    for player in night.players:
        if player.couple_with is not None:
            couples[player.person] = player.couple_with
            couples[player.couple_with] = player.person
    return couples


def pairings(seats: Sequence[Seat]) -> list[tuple[Seat, ...]]:
    """Return the three ways to seat four, each a step on from the last. The first is as given."""
    a, b, c, d = seats
    return [(a, b, c, d), (a, c, d, b), (a, d, b, c)]


def _pair(first: Seat, second: Seat) -> tuple[Seat, Seat]:
    first, second = max(first, _ANY_GHOST), max(second, _ANY_GHOST)
    return (first, second) if first < second else (second, first)


class Partnerships:
    """This remembers who has partnered whom before a given round."""

    def __init__(self, night: Night, round_index: int) -> None:
        self._couples = couples_of(night)
        self._previous = round_index - 1
        self._times: Counter[tuple[Seat, Seat]] = Counter()
        self._latest: dict[tuple[Seat, Seat], int] = {}
        for index, tables in enumerate(night.rounds[:round_index]):
            for table in tables:
                for side in table.sides:
                    if len(side.seats) == 2:
                        pair = _pair(*side.seats)
                        self._times[pair] += 1
                        self._latest[pair] = index

    def split(self, one: Sequence[Seat], other: Sequence[Seat]) -> Table:
        """Seat two arriving pairs so that both split, in the better of the two ways.

        Two ghosts are never partners; then a couple are not; then tonight's partnerships repeat as
        little as they can.
        """
        together = (one[0], other[0], one[1], other[1])
        options = pairings(together)
        return Table.of(min(options, key=lambda seats: self._cost(seats, seats == together)))

    def _cost(self, seats: Sequence[Seat], unsplit: bool) -> tuple[int, ...]:
        """Return what counts against a seating, the weightiest first."""
        pairs = [_pair(seats[0], seats[2]), _pair(seats[1], seats[3])]
        real = [pair for pair in pairs if not is_ghost(pair[0])]
        return (
            sum(is_ghost(second) for _, second in pairs),
            # A pin or a latecomer can bring last round's partners back to one table.
            sum(self._latest.get(pair) == self._previous for pair in real),
            unsplit,
            sum(self._couples.get(first) == second for first, second in real),
            sum(self._times[pair] for pair in real),
            sum(self._times[pair] for pair in pairs),
            # The longest unused, so that a table alone plays its three pairings in turn.
            max(self._latest.get(pair, -1) for pair in pairs),
        )
