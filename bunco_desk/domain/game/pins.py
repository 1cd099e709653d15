"""When the room loses a table, whoever is pinned to it has to move, and should be told so."""

from dataclasses import dataclass

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.room import room_for


@dataclass(frozen=True, slots=True)
class MovedPin:
    """From round `index`, a player who is pinned to the table `closed` is kept at `table`."""

    person: PersonId
    index: int
    closed: int
    table: int


def pins_moved_by(before: Night, after: Night) -> list[MovedPin]:
    """Return those whose table a change to a seated night closes, from the round that it does."""
    if not after.rounds or all(player.pin is None for player in after.players):
        return []
    for index in range(after.rounds_begun, after.rules.round_count):
        if moved := pins_moved_in(after, index, _table_count(before, index)):
            return moved
    return []


def pins_moved_in(night: Night, index: int, tables_before: int) -> list[MovedPin]:
    """Return those in a round who are pinned to a table that was there before, and is no longer."""
    tables = _table_count(night, index)
    return [
        MovedPin(player.person, index, player.pin, tables - 1)
        for player in night.players
        if player.pin is not None
        and 0 < tables <= player.pin < tables_before
        and player.plays(index)
        and (player.pin_all_night or index == 0)
    ]


def _table_count(night: Night, index: int) -> int:
    return len(room_for(len(night.playing(index)), night.rules).sizes)
