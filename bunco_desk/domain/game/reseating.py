"""The secretary can overrule the seats: swaps, other pairings, latecomers and early leavers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.game.first_round import shuffled
from bunco_desk.domain.game.pairing import pairings
from bunco_desk.domain.game.play import (
    mark_goes_to,
    seated_round,
    table_at,
    with_round,
    with_winners,
)
from bunco_desk.domain.game.rolls import Scoresheet
from bunco_desk.domain.game.seating import refit
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.room import room_for
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import EMPTY, MARKS, Round, Seat, Table, is_ghost


def with_shuffle(night: Night, seed: int) -> Night:
    _require_start(night)
    return replace(night, rounds=(shuffled(night, seed),))


def with_empty_seats(night: Night) -> Night:
    """Start round 1 with nobody in it, to be typed from a room that is already seated."""
    _require_start(night)
    return replace(night, rounds=(room_for(len(night.playing(0)), night.rules).empty_round(),))


def _require_start(night: Night) -> None:
    if night.rounds_begun:
        raise Refusal("Round 1 already has results, so its seats stay. Swap two people instead.")
    if len(night.playing(0)) < 2:
        raise Refusal("Check in at least two players first.")


def with_seat(night: Night, index: int, number: int, place: int, seat: Seat) -> Night:
    """Put someone in a seat. If they sat elsewhere, whoever was here takes their old seat."""
    tables = seated_round(night, index)
    if seat > 0 and night.player(seat).absent:
        raise Refusal("That player has not checked in.")
    seats = [list(table.seats) for table in tables]
    displaced = table_at(night, index, number).seats[place]
    for row in seats:
        if seat != EMPTY and seat in row:
            row[row.index(seat)] = displaced
    seats[number][place] = seat
    if seat == EMPTY or displaced == EMPTY:
        if any(t.has_results and EMPTY in row for t, row in zip(tables, seats, strict=True)):
            raise Refusal("That would leave an empty seat at a table that has a result.")
        _fill_last_ghosts(night, index, seats)
    elif not any(displaced in row for row in seats) and displaced > 0 and seat < 0:
        raise Refusal("To put a ghost in that seat, say that the player left early.")
    night = _present_in(night, seat, index)
    return with_round(night, index, _reseated(night, index, tables, seats, {displaced: seat}))


def with_table_seats(night: Night, index: int, number: int, seats: Sequence[Seat]) -> Night:
    """Set all of one table's seats. Anyone who sat elsewhere swaps, as in `with_seat`."""
    for seat in seats:
        if seat != EMPTY and seats.count(seat) > 1:
            raise Refusal("Nobody can be in two seats.")
    # The empty ones last, so that nobody is unseated who is only moving across.
    for place in sorted(range(len(seats)), key=lambda place: seats[place] == EMPTY):
        now = table_at(night, index, number).seats[place]
        ghost_stays = is_ghost(now) and seats[place] == EMPTY and _all_sit(night, index)
        if now != seats[place] and not ghost_stays:
            night = with_seat(night, index, number, place, seats[place])
    return night


def _all_sit(night: Night, index: int) -> bool:
    seated = {seat for table in seated_round(night, index) for seat in table.seats}
    return seated.issuperset(night.playing(index))


def _present_in(night: Night, seat: Seat, index: int) -> Night:
    """Widen a player's arrival and leaving to take in a round in which they are seated."""
    if seat <= 0:
        return night
    player = night.player(seat)
    if player.plays(index):
        return night
    leaves = None if player.leaves is None else max(player.leaves, index + 1)
    return night.with_player(replace(player, arrives=min(player.arrives, index), leaves=leaves))


def _fill_last_ghosts(night: Night, index: int, seats: list[list[Seat]]) -> None:
    """Give the seats that are still empty to ghosts, once every player has one."""
    taken = {seat for row in seats for seat in row}
    people = night.playing(index)
    if room_for(len(people), night.rules).ghosts and taken.issuperset(people):
        spare = (ghost for ghost in count(-1, -1) if ghost not in taken)
        for row in seats:
            row[:] = [seat or next(spare) for seat in row]


def with_next_pairing(night: Night, index: int, number: int) -> Night:
    """Give a table its next pairing, passing over one that would pair two ghosts."""
    table = table_at(night, index, number)
    if not table.has_partners:
        raise Refusal("There are no partners at this table.")
    options = pairings(table.seats)[1:]
    seats = next((s for s in options if not _ghosts_pair(s)), options[0])
    return _with_order(night, index, number, seats)


def with_winning_pair(night: Night, index: int, number: int, pair: Sequence[Seat]) -> Night:
    """Record that any two of the four won, which also says who partnered whom."""
    table = table_at(night, index, number)
    if not table.has_partners or len(set(pair) & set(table.seats)) != 2:
        raise Refusal("Pick two of the four at this table.")
    seats = next(s for s in pairings(table.seats) if set(pair) in ({s[0], s[2]}, {s[1], s[3]}))
    night = _with_order(night, index, number, seats)
    return with_winners(night, index, number, [seats.index(pair[0]) % 2])


def _ghosts_pair(seats: Sequence[Seat]) -> bool:
    return all(map(is_ghost, seats[::2])) or all(map(is_ghost, seats[1::2]))


def _with_order(night: Night, index: int, number: int, order: Sequence[Seat]) -> Night:
    tables = seated_round(night, index)
    seats = [list(order if n == number else table.seats) for n, table in enumerate(tables)]
    return with_round(night, index, _reseated(night, index, tables, seats, {}))


def _reseated(
    night: Night, index: int, tables: Round, seats: list[list[Seat]], heirs: Mapping[Seat, Seat]
) -> Round:
    """Return the round with these seats.

    Results stay with the seats. A mark follows its roller, or if the roller has left the round,
    goes to the one that `heirs` names.
    """
    changed = [number for number, table in enumerate(tables) if list(table.seats) != seats[number]]
    result = list(tables)
    for number in changed:
        result[number] = replace(tables[number].with_seats(seats[number]), buncos=(), babies=())
    for mark in MARKS:
        for person in (p for number in changed for p in tables[number].marks(mark)):
            seat = person if any(person in seats[number] for number in changed) else heirs[person]
            home = next(number for number in changed if seat in seats[number])
            if owner := mark_goes_to(night, result[home], seat):
                result[home] = result[home].with_marks(mark, [*result[home].marks(mark), owner])
    for number in changed:
        if tables[number].rolls and _turns(tables[number], night.rules) == _turns(
            result[number], night.rules
        ):
            result[number] = Scoresheet(tuple(result), number, index, night.rules).result()
        else:
            result[number] = result[number].without_rolls()
    return tuple(result)


def _turns(table: Table, rules: Rules) -> list[bool]:
    """Return which seats roll. Recorded rolls mean the same only while this stays the same."""
    return [rules.ghost != "never_rolls" or not is_ghost(seat) for seat in table.seats]


def with_arrival(night: Night, person: PersonId, index: int) -> Night:
    """Seat a latecomer from round `index`: for a ghost, or else from the first round not begun."""
    seated = [
        round_index
        for round_index, tables in enumerate(night.rounds)
        if _table_of(tables, person) is not None
    ]
    for early in (
        round_index for round_index in seated if round_index < min(index, night.rounds_begun)
    ):
        night = _as_ghost(night, early, person)
    first: int | None = None
    ghost: Seat | None = None
    for round_index in range(index, night.rounds_begun):
        seats = [seat for table in night.rounds[round_index] for seat in table.seats]
        if person not in seats:
            if (
                ghost not in seats
            ):  # the latecomer keeps to one ghost's path for as long as it lasts
                ghost = min(seats) if is_ghost(min(seats)) else None
            if ghost is None:
                continue
            night = _replaced(night, round_index, ghost, person)
        first = round_index if first is None else first
    if first is None:
        first = max(index, night.rounds_begun) if night.entry == "tables" else index
    return refitted(night.with_player(replace(night.player(person), arrives=first, leaves=None)))


def with_departure(night: Night, person: PersonId, index: int) -> Night:
    """Let a player leave before round `index`, keeping the results from before it."""
    for round_index in range(index, night.rounds_begun):
        if _table_of(night.rounds[round_index], person) is not None:
            night = _as_ghost(night, round_index, person)
    return refitted(night.with_player(replace(night.player(person), leaves=index)))


def refitted(night: Night) -> Night:
    """Return the night with its unplayed rounds made to fit who is here now."""
    rounds = list(night.rounds[: night.rounds_begun])
    for index in range(len(rounds), len(night.rounds)):
        tables = refit(night, index)
        if not tables:
            break
        rounds.append(tables)
    return replace(night, rounds=tuple(rounds))


def _table_of(tables: Round, seat: Seat) -> int | None:
    return next((n for n, table in enumerate(tables) if seat in table.seats), None)


def _as_ghost(night: Night, index: int, person: PersonId) -> Night:
    tables = night.rounds[index]
    if not tables[0].has_partners:
        raise Refusal(
            f"That player is at a table in round {index + 1}, which has begun, and without "
            "partners no ghost can take the seat. Choose a later round, or clear that one."
        )
    taken = {seat for table in tables for seat in table.seats}
    return _replaced(night, index, person, next(g for g in count(-1, -1) if g not in taken))


def _replaced(night: Night, index: int, old: Seat, new: Seat) -> Night:
    tables = night.rounds[index]
    seats = [[new if seat == old else seat for seat in table.seats] for table in tables]
    changed = _reseated(night, index, tables, seats, {old: new})
    return replace(night, rounds=(*night.rounds[:index], changed, *night.rounds[index + 1 :]))
