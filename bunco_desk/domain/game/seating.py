"""The rotation proposes each round's seats from the results of the round before."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from operator import attrgetter

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.game.first_round import first_seed, shuffled
from bunco_desk.domain.game.pairing import Partnerships
from bunco_desk.domain.game.rotation import destination
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.room import Room, room_for
from bunco_desk.domain.model.table import EMPTY, Round, Seat, Table, is_ghost, people_in

# A group is a side, which travels together. With partners, each table is two of them.
Groups = list[list[Seat]]
_latest_proposal: list[tuple[Night, int, Round]] = []
_COMPLETE = attrgetter("complete")


def is_complete(tables: Round) -> bool:
    return all(map(_COMPLETE, tables))


def round_at(night: Night, index: int) -> Round:
    """Return the round as stored, or else as proposed. It is empty while it cannot be known."""
    if index < len(night.rounds):
        return night.rounds[index]
    if index > len(night.rounds) or index >= night.rules.round_count:
        return ()
    if index == 0:
        return shuffled(night, first_seed(night))
    return propose(night, index) if is_complete(night.rounds[-1]) else ()


def current_round(night: Night) -> int:
    """Return the first round that still lacks a result, or one past the last if none does."""
    waiting = (index for index, tables in enumerate(night.rounds) if not is_complete(tables))
    return next(waiting, len(night.rounds))


def next_round(night: Night) -> Round:
    """Return the round to be played now. It is empty once the night is finished or played out."""
    if not night.is_open or night.entry != "tables":
        return ()
    played_through = not night.rounds or is_complete(night.rounds[-1])
    return round_at(night, len(night.rounds) if played_through else current_round(night))


def propose(night: Night, index: int) -> Round:
    """Propose seats for round `index`, from the complete round before it."""
    # One key press asks for the same proposal several times, so the latest is kept.
    for known, known_index, tables in list(_latest_proposal):
        if known is night and known_index == index:
            return tables
    tables = _proposal(night, index)
    _latest_proposal[:] = [(night, index, tables)]
    return tables


def _proposal(night: Night, index: int) -> Round:
    room, groups = _arrivals(night, index)
    splits = room.partners and night.rules.partners == "change" and _moves(night, index)
    if not splits:
        return _tables(groups, room)
    history = Partnerships(night, index)
    return tuple(history.split(*groups[n : n + 2]) for n in range(0, len(groups), 2))


def refit(night: Night, index: int) -> Round:
    """Change a stored round with no results as little as is needed for who is here now."""
    people = night.playing(index)
    room = room_for(len(people), night.rules)
    groups = _staying(night.rounds[index])
    if EMPTY in _flat(groups):
        here = set(people)
        typed = iter(seat if seat in here else EMPTY for seat in _seats(night.rounds[index]))
        return tuple(
            t.with_seats([next(typed, EMPTY) for _ in t.seats]) for t in room.empty_round()
        )
    groups = _fit(groups, _seated(night, index, room, groups, change=False), room)
    if len(room.sizes) < len(night.rounds[index]):
        _keep_pins(groups, night, room, night.rounds[index], index)
    return _tables(groups, room)


def follows(night: Night, index: int) -> bool:
    """Return whether everyone in a stored round is at the table that the round before gave."""
    if index == 0 or not is_complete(night.rounds[index - 1]):
        return True
    played = night.rounds[index]
    room, groups = _arrivals(night, index)
    expected = [set(table.people) for table in _tables(groups, room)]
    return EMPTY in _seats(played) or expected == [set(table.people) for table in played]


def _moves(night: Night, index: int) -> bool:
    """Return whether players change tables before this round."""
    return index % night.rules.move_every == 0


def _arrivals(night: Night, index: int) -> tuple[Room, Groups]:
    """Return the room for a round, and the sides that arrive at its tables, in table order."""
    previous = night.rounds[index - 1]
    room = room_for(len(night.playing(index)), night.rules)
    moves = _moves(night, index)
    groups = _moved(previous, night) if moves else _staying(previous)
    groups = _fit(groups, _seated(night, index, room, groups, change=moves), room)
    if moves or len(room.sizes) < len(previous):
        _keep_pins(groups, night, room, previous, index)
    return room, groups


def _staying(tables: Round) -> Groups:
    return [list(side.seats) for table in tables for side in table.sides]


def _moved(tables: Round, night: Night) -> Groups:
    arriving: list[Groups] = [[] for _ in tables]
    for number, table in enumerate(tables):
        for side in table.sides:
            goal = destination(night.rules, number, bool(side.won), len(tables))
            arriving[goal].append(list(side.seats))
    return [group for groups in arriving for group in groups]


def _seated(night: Night, index: int, room: Room, groups: Groups, change: bool) -> list[PersonId]:
    """Return who plays: all but those whose turn it is to rest. Rounds missed count as rests."""
    people = night.playing(index)
    if not room.resting:
        return people
    played: Counter[PersonId] = Counter()
    last_rest = dict.fromkeys(people, -1)
    for number, tables in enumerate(night.rounds[:index]):
        seats = set(_seats(tables))
        played.update(seats)
        last_rest.update((person, number) for person in people if person not in seats)
    sitting = set() if change else set(_flat(groups))
    pinned = {p.person for p in night.players if p.pin is not None and p.pin_all_night}
    queue = sorted(people, key=lambda p: (p in sitting, p in pinned, -played[p], last_rest[p]))
    resting = queue[: room.resting]
    return [person for person in people if person not in resting]


def _fit(groups: Groups, people: list[PersonId], room: Room) -> Groups:
    """Swap those who go for those who come, and grow or shrink to the size of the room."""
    if not room.sizes:
        return []
    wanted = set(people)
    before = set(_flat(groups))
    coming = [person for person in people if person not in before]
    flat = _flat(groups)
    for place, seat in enumerate(flat):
        if not is_ghost(seat) and seat not in wanted:
            flat[place] = coming.pop(0) if coming else EMPTY
    if not room.partners:
        return [[person] for person in people_in(flat) + coming]
    for place in reversed(range(len(flat))):
        if coming and is_ghost(flat[place]):
            flat[place] = coming.pop(0)
    flat += coming
    flat += [EMPTY] * max(sum(room.sizes) - len(flat), len(flat) % 2)
    pairs = [flat[n : n + 2] for n in range(0, len(flat), 2)]
    while len(pairs) > 2 * len(room.sizes):
        _drop_pair(pairs)
    _part_ghosts(pairs)
    spare = (ghost for ghost in count(-1, -1) if ghost not in _flat(pairs))
    return [[seat or next(spare) for seat in pair] for pair in pairs]


def _drop_pair(pairs: Groups) -> None:
    """Take out the pair with the fewest people, who move to seats of ghosts or of nobody."""
    emptiest = min(reversed(range(len(pairs))), key=lambda n: len(people_in(pairs[n])))
    for person in people_in(pairs.pop(emptiest)):
        pair = next(pair for pair in reversed(pairs) if min(pair) <= EMPTY)
        pair[pair.index(min(pair))] = person


def _part_ghosts(pairs: Groups) -> None:
    """Give each pair that has nobody in it a player from the last pair that has two."""
    for pair in pairs:
        if not people_in(pair):
            whole = next(other for other in reversed(pairs) if min(other) > EMPTY)
            pair[0], whole[1] = whole[1], pair[0]


def _keep_pins(groups: Groups, night: Night, room: Room, previous: Round, index: int) -> None:
    """Have each player who is pinned in this round trade places with one arriving at that table."""
    pins = {
        player.person: min(player.pin, len(room.sizes) - 1)
        for player in night.players
        if player.pin is not None and (player.pin_all_night or index == 0)
    }
    if not pins or not groups:
        return
    table_of = [t for t, size in enumerate(room.sizes) for _ in range(2 if room.partners else size)]
    for person, table in pins.items():
        own_group = next((n for n, group in enumerate(groups) if person in group), None)
        if own_group is None or table_of[own_group] == table:
            continue
        stayed = previous[table].seats if table < len(previous) else ()
        moves_whole = night.rules.partners == "fixed"
        candidates = [
            (seat in stayed, is_ghost(seat), n, seat)
            for n, group in enumerate(groups)
            if table_of[n] == table
            for seat in group
            if all(pins.get(other) != table for other in (group if moves_whole else [seat]))
            and (moves_whole or not is_ghost(seat) or not any(map(is_ghost, groups[own_group])))
        ]
        if not candidates:
            continue
        *_, other_group, seat = min(candidates)
        if moves_whole:
            groups[own_group], groups[other_group] = groups[other_group], groups[own_group]
        else:
            groups[own_group][groups[own_group].index(person)] = seat
            groups[other_group][groups[other_group].index(seat)] = person


def _tables(groups: Groups, room: Room) -> Round:
    if room.partners:
        pairs = zip(groups[::2], groups[1::2], strict=True)
        return tuple(Table.of([a, b, c, d]) for (a, c), (b, d) in pairs)
    seats = iter(_flat(groups))
    return tuple(Table.of(list(islice(seats, size)), partners=False) for size in room.sizes)


def _flat(groups: Sequence[Sequence[Seat]]) -> list[Seat]:
    return [seat for group in groups for seat in group]


def _seats(tables: Round) -> Iterator[Seat]:
    return (seat for table in tables for seat in table.seats)
