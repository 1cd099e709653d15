"""Round 1 is seated by a shuffle, within the limits that hosts, pins and couples set."""

import random
from collections.abc import Sequence
from itertools import count, islice

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.game.pairing import couples_of, pairings
from bunco_desk.domain.game.tables_ahead import are_given_out, closed_tables
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.room import TABLE_SIZE, Room, room_for
from bunco_desk.domain.model.table import Round, Seat, Table, is_ghost


def first_seed(night: Night) -> int:
    """Return the seed that makes round 1 be proposed the same each time it is asked for."""
    return night.date.toordinal()


def shuffled(night: Night, seed: int, round_index: int = 0) -> Round:
    """Shuffle everyone into a round, with the host at the head table and pins in their places.

    Ghosts spread out from the last table. Couples are kept apart, or with fixed partners start as
    pairs. Where tables were given out ahead, only the partners are drawn.
    """
    people = night.playing(round_index)
    room = room_for(len(people), night.rules)
    if not room.sizes:
        return ()
    if not round_index and are_given_out(night):
        return _as_given(night, room, people, random.Random(seed))
    random.Random(seed).shuffle(people)
    last = len(room.sizes) - 1
    pins = {p.person: min(p.pin, last) for p in night.players if p.pin is not None}
    if night.host is not None:
        pins.setdefault(night.host, 0)
    people.sort(key=lambda person: person not in pins)
    del people[len(people) - room.resting :]
    couples = couples_of(night)
    has_fixed_pairs = room.partners and night.rules.partners == "fixed"
    if has_fixed_pairs:
        groups = _fixed_pairs(people, couples, pins, room.ghosts)
    else:
        groups = [[person] for person in people]
    tables = _place(groups, pins, room, room.ghosts if not has_fixed_pairs else 0)
    if not room.partners:
        return tuple(Table.of(seats, partners=False) for seats in tables)
    if has_fixed_pairs:
        return tuple(Table.of([a, c, b, d]) for a, b, c, d in tables)
    return tuple(
        Table.of(min(pairings(seats), key=lambda order: _clashes(order, couples)))
        for seats in tables
    )


def _as_given(night: Night, room: Room, people: list[PersonId], dice: random.Random) -> Round:
    """Seat everyone at the tables that were given out, and draw the partners at each."""
    couples = couples_of(night)
    ghosts = count(-1, -1)
    wants_couples_paired = night.rules.partners == "fixed"

    def trouble(seats: Sequence[Seat]) -> tuple[int, int]:
        paired_ghosts, paired_couples = _clashes(seats, couples)
        return paired_ghosts, -paired_couples if wants_couples_paired else paired_couples

    tables = []

    for seats in closed_tables(night, room, people):
        dice.shuffle(seats)
        if room.partners:
            seats += islice(ghosts, TABLE_SIZE - len(seats))
            tables.append(Table.of(min(pairings(seats), key=trouble)))
        else:
            tables.append(Table.of(seats, partners=False))
    return tuple(tables)


def _fixed_pairs(
    people: list[PersonId],
    couples: dict[PersonId, PersonId],
    pins: dict[PersonId, int],
    ghosts: int,
) -> list[list[Seat]]:
    """Pair couples first. Part one only when two ghosts would otherwise be partners."""
    singles: list[Seat] = []
    pairs: list[list[Seat]] = []
    left = dict.fromkeys(people)
    for person in people:
        if person in left:
            del left[person]
            if couples.get(person) in left:
                del left[couples[person]]
                pairs.append([person, couples[person]])
            else:
                singles.append(person)
    while len(singles) < ghosts:
        singles += pairs.pop()
    with_ghosts = [[singles.pop(), -number] for number in range(1, ghosts + 1)]
    while singles:
        first = singles.pop(0)
        # Two who are pinned to different tables cannot be a pair.
        suitable = [
            single for single in singles if first not in pins or pins.get(single) == pins[first]
        ]
        second = (suitable or [single for single in singles if single not in pins] or singles)[0]
        singles.remove(second)
        pairs.append([first, second])
    return with_ghosts + pairs


def _place(
    groups: list[list[Seat]], pins: dict[PersonId, int], room: Room, ghosts: int
) -> list[list[Seat]]:
    """Fill the tables: pinned groups first, ghosts from the last table, the rest from the head."""
    tables: list[list[Seat]] = [[] for _ in room.sizes]

    def put(group: list[Seat], choices: Sequence[int]) -> None:
        tables[
            next(table for table in choices if len(tables[table]) + len(group) <= room.sizes[table])
        ] += group

    order = range(len(tables))
    loose = [[-number] for number in range(1, ghosts + 1)]
    for group in groups:
        wanted = next((pins[seat] for seat in group if seat in pins), None)
        if wanted is None:
            loose.append(group)
        else:
            put(group, [wanted, *order])
    for group in loose:
        if any(map(is_ghost, group)):
            put(group, sorted(order, key=lambda table: (sum(map(is_ghost, tables[table])), -table)))
        else:
            put(group, order)
    if room.partners and ghosts:
        _spread(tables)
        for seats in tables:
            seats.sort(key=is_ghost)
    return tables


def _spread(tables: list[list[Seat]]) -> None:
    """Move a ghost off a table that pins left with three, so that two ghosts never pair."""
    for seats in tables:
        if sum(map(is_ghost, seats)) > 2:
            other = next(t for t in reversed(tables) if not any(map(is_ghost, t)))
            place = next(n for n, seat in enumerate(seats) if is_ghost(seat))
            seats[place], other[-1] = other[-1], seats[place]


def _clashes(seats: Sequence[Seat], couples: dict[PersonId, PersonId]) -> tuple[int, int]:
    """Count the sides that are two ghosts, and those that are a couple."""
    pairs = [(seats[0], seats[2]), (seats[1], seats[3])]
    return (
        sum(is_ghost(a) and is_ghost(b) for a, b in pairs),
        sum(couples.get(a) == b for a, b in pairs),
    )
