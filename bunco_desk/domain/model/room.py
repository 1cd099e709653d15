"""A headcount and the house rules fix how many tables, ghosts and resting players a room has."""

from dataclasses import dataclass

from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import EMPTY, Round, Table

TABLE_SIZE = 4


@dataclass(frozen=True, slots=True)
class Room:
    """A room has tables of these `sizes`, the head table first, and any ghosts or rests."""

    sizes: tuple[int, ...] = ()
    partners: bool = False
    ghosts: int = 0
    resting: int = 0

    def empty_round(self) -> Round:
        return tuple(Table.of([EMPTY] * size, self.partners) for size in self.sizes)


def room_for(headcount: int, rules: Rules) -> Room:
    """Return the room for this many players.

    Two play head to head. Without partners there are as few tables as hold everyone, as even as can
    be and the larger nearer the head; five share one table. With partners, ghosts fill the empty
    seats, or the extra players rest.
    """
    if headcount < 2:
        return Room()
    tables = -(-headcount // TABLE_SIZE)
    if headcount == 2 or (rules.partners == "none" and headcount == 5):
        return Room((headcount,))
    if rules.partners == "none":
        size, larger = divmod(headcount, tables)
        return Room((size + 1,) * larger + (size,) * (tables - larger))
    # Three players cannot rest anyone and still fill a table, so they get a ghost.
    if rules.extra_players == "sit_out" and headcount >= TABLE_SIZE:
        tables, resting = divmod(headcount, TABLE_SIZE)
        return Room((TABLE_SIZE,) * tables, partners=True, resting=resting)
    return Room((TABLE_SIZE,) * tables, partners=True, ghosts=-headcount % TABLE_SIZE)
