"""The shape of the room: how many tables, ghosts and resting players a headcount gives."""

from dataclasses import dataclass

from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import EMPTY, Round, Table

TABLE_SIZE = 4


@dataclass(frozen=True, slots=True)
class Room:
    sizes: tuple[int, ...] = ()
    partners: bool = False
    ghosts: int = 0
    resting: int = 0

    def empty_round(self) -> Round:
        return tuple(Table.of([EMPTY] * size, self.partners) for size in self.sizes)


def room_for(headcount: int, rules: Rules) -> Room:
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


def destination(rules: Rules, table: int, won: bool, tables: int) -> int:
    """The table that a side goes to next."""
    last = tables - 1
    rotation = "ladder" if rules.partners == "none" else rules.rotation
    around = table - 1 if table else last
    if rotation == "losers_move":
        return table if won else around
    if rotation == "winners_move":
        return around if won else table
    if won:
        return max(table - 1, 0)
    return min(table + 1, last) if rotation == "ladder" else table or last
