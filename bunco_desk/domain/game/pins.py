"""A pin keeps a player at a table. When the room loses that table, the player should be told."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.room import room_for
from bunco_desk.domain.model.table import Table


@dataclass(frozen=True, slots=True)
class MovedPin:
    """From round `index`, a player who is pinned to the table `closed` is kept at `table`."""

    person: PersonId
    index: int
    closed: int
    table: int


def with_standing_pin(night: Night, person: Person, was: int | None = None) -> Night:
    """Keep a player all night at the table that they always stay at, which until now `was` another.

    A pin for this night alone stands. So does a table that was given out, where they then stay.
    """
    player = night.player(person.id)
    if player.pin not in (None, was, player.table) or person.stays_at == was:
        return night
    stays = person.stays_at is not None
    table = player.table if stays and player.table is not None else person.stays_at
    return night.with_player(replace(player, pin=table, pin_all_night=stays))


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


def kept_in_place(night: Night, tables: Sequence[Table]) -> dict[PersonId, int]:
    """Return the table of each player who sits in this round where they are kept all night."""
    pins = {
        player.person: min(player.pin, len(tables) - 1)
        for player in night.players
        if player.pin is not None and player.pin_all_night and tables
    }
    return {person: table for person, table in pins.items() if person in tables[table].seats}


def _table_count(night: Night, index: int) -> int:
    return len(room_for(len(night.playing(index)), night.rules).sizes)
