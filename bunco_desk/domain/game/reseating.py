"""Overruling the seats: swaps, other pairings, latecomers and early leavers."""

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
    """Round 1 with nobody in it, for a room that is already seated."""
    _require_start(night)
    return replace(night, rounds=(room_for(len(night.playing(0)), night.rules).empty_round(),))


def _require_start(night: Night) -> None:
    if night.rounds_begun:
        raise Refusal("Round 1 already has results, so its seats stay. Swap two people instead.")
    if len(night.playing(0)) < 2:
        raise Refusal("Check in at least two players first.")


def with_seat(night: Night, index: int, number: int, place: int, seat: Seat) -> Night:
    """Put someone in a seat. If she sat elsewhere, whoever was here takes her old seat."""
    tables = seated_round(night, index)
    if seat > 0 and night.player(seat).absent:
        raise Refusal("She has not checked in.")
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
        raise Refusal("To put a ghost in her seat, say that she left early.")
    night = _present_in(night, seat, index)
    return with_round(night, index, _reseated(night, index, tables, seats, {displaced: seat}))


def with_table_seats(night: Night, index: int, number: int, seats: Sequence[Seat]) -> Night:
    """One table's seats at once. Anyone who sat elsewhere swaps, as in `with_seat`."""
    for seat in seats:
        if seat != EMPTY and seats.count(seat) > 1:
            raise Refusal("Nobody can be in two seats.")
    # The empty ones last, so that nobody is unseated who is only moving across.
    for place in sorted(range(len(seats)), key=lambda place: seats[place] == EMPTY):
        now = table_at(night, index, number).seats[place]
        if now != seats[place] and not (
            is_ghost(now) and seats[place] == EMPTY and _all_sit(night, index)
        ):
            night = with_seat(night, index, number, place, seats[place])
    return night


def _all_sit(night: Night, index: int) -> bool:
    seated = {seat for table in seated_round(night, index) for seat in table.seats}
    return seated.issuperset(night.playing(index))


def _present_in(night: Night, seat: Seat, index: int) -> Night:
    """Seating someone says that she was there, whatever was said of her coming and going."""
    if seat <= 0 or (player := night.player(seat)).plays(index):
        return night
    leaves = None if player.leaves is None else max(player.leaves, index + 1)
    return night.with_player(replace(player, arrives=min(player.arrives, index), leaves=leaves))


def _fill_last_ghosts(night: Night, index: int, seats: list[list[Seat]]) -> None:
    """Once everyone has a seat, the seats still empty are the ghosts'."""
    taken = {seat for row in seats for seat in row}
    people = night.playing(index)
    if room_for(len(people), night.rules).ghosts and taken.issuperset(people):
        spare = (ghost for ghost in count(-1, -1) if ghost not in taken)
        for row in seats:
            row[:] = [seat or next(spare) for seat in row]


def with_next_pairing(night: Night, index: int, number: int) -> Night:
    table = table_at(night, index, number)
    if not table.has_partners:
        raise Refusal("There are no partners at this table.")
    options = pairings(table.seats)[1:]
    seats = next((s for s in options if not _ghosts_pair(s)), options[0])
    return _with_order(night, index, number, seats)


def with_winning_pair(night: Night, index: int, number: int, pair: Sequence[Seat]) -> Night:
    """Any two of the four won: that says who partnered whom, too."""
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
    """Results stay with the seats. Marks follow their roller, or go to who takes her seat."""
    changed = [n for n, table in enumerate(tables) if list(table.seats) != seats[n]]
    result = list(tables)
    for n in changed:
        result[n] = replace(tables[n].with_seats(seats[n]), buncos=(), babies=())
    for mark in MARKS:
        for person in (p for n in changed for p in tables[n].marks(mark)):
            seat = person if any(person in seats[n] for n in changed) else heirs[person]
            home = next(n for n in changed if seat in seats[n])
            if owner := mark_goes_to(night, result[home], seat):
                result[home] = result[home].with_marks(mark, [*result[home].marks(mark), owner])
    for n in changed:
        if tables[n].rolls and _turns(tables[n], night.rules) == _turns(result[n], night.rules):
            result[n] = Scoresheet(tuple(result), n, index, night.rules).result()
        else:
            result[n] = result[n].without_rolls()
    return tuple(result)


def _turns(table: Table, rules: Rules) -> list[bool]:
    """Which seats roll. Recorded rolls mean the same only while this stays the same."""
    return [rules.ghost != "never_rolls" or not is_ghost(seat) for seat in table.seats]


def with_arrival(night: Night, person: PersonId, index: int) -> Night:
    """She plays from round `index`: in a ghost's seat, or from the first round not begun."""
    seated = [n for n, tables in enumerate(night.rounds) if _table_of(tables, person) is not None]
    for early in (n for n in seated if n < min(index, night.rounds_begun)):
        night = _as_ghost(night, early, person)
    first, ghost = None, None
    for n in range(index, night.rounds_begun):
        seats = [seat for table in night.rounds[n] for seat in table.seats]
        if person not in seats:
            ghost = ghost if ghost in seats else min(seats) if min(seats) < 0 else None
            if ghost is None:
                continue
            night = _replaced(night, n, ghost, person)
        first = n if first is None else first
    if first is None:
        first = max(index, night.rounds_begun) if night.entry == "tables" else index
    return refitted(night.with_player(replace(night.player(person), arrives=first, leaves=None)))


def with_departure(night: Night, person: PersonId, index: int) -> Night:
    """She is gone from round `index` on, and keeps her results from before it."""
    for n in range(index, night.rounds_begun):
        if _table_of(night.rounds[n], person) is not None:
            night = _as_ghost(night, n, person)
    return refitted(night.with_player(replace(night.player(person), leaves=index)))


def refitted(night: Night) -> Night:
    """The night with its unplayed rounds made to fit who is here now."""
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
            f"She is at a table in round {index + 1}, which has begun, and without partners "
            "no ghost can take her seat. Choose a later round, or clear that one."
        )
    taken = {seat for table in tables for seat in table.seats}
    return _replaced(night, index, person, next(g for g in count(-1, -1) if g not in taken))


def _replaced(night: Night, index: int, old: Seat, new: Seat) -> Night:
    tables = night.rounds[index]
    seats = [[new if seat == old else seat for seat in table.seats] for table in tables]
    changed = _reseated(night, index, tables, seats, {old: new})
    return replace(night, rounds=(*night.rounds[:index], changed, *night.rounds[index + 1 :]))
