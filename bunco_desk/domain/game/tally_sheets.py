"""While tallies are entered table by table, the rotation already fixes some of the seats."""

from bunco_desk.domain.game.rotation import destination
from bunco_desk.domain.game.seating import round_at
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.room import room_for
from bunco_desk.domain.model.table import EMPTY, Round, Seat, is_ghost


def round_so_far(night: Night, index: int) -> Round:
    """Return the round as stored or proposed, or else with every seat empty."""
    known = round_at(night, index) if night.rounds else ()
    return known or room_for(len(night.playing(index)), night.rules).empty_round()


def filled_in(night: Night, index: int, number: int) -> tuple[Seat, ...]:
    """Return the table's seats, with whoever must be there put into the empty ones.

    Who partners whom is the players' choice, so nobody is filled in as someone's new partner unless
    no other player can be.
    """
    tables = round_so_far(night, index)
    seats = list(tables[number].seats)
    if EMPTY not in seats:
        return tuple(seats)
    free = unseated(night, index)
    sides = len(tables[number].sides)
    has_partners = sides < len(seats)
    stay_together = night.rules.partners == "fixed" or index % night.rules.move_every != 0
    for group, goal in _movements(night, index):
        coming = [seat for seat in group if seat in free] if goal == number else []
        others_are_seated = any(seats) and not set(group) & set(seats)
        if has_partners and not stay_together and others_are_seated:
            continue
        for seat in coming:
            groups_sides = {n % sides for n, other in enumerate(seats) if other in group}
            empty = [place for place, other in enumerate(seats) if other == EMPTY]
            if empty:
                seats[min(empty, key=lambda n: (n % sides in groups_sides) != stay_together)] = seat
    rest = [seat for seat in could_sit(night, index, number) if seat not in seats]
    open_sides = {place % sides for place, seat in enumerate(seats) if seat == EMPTY}
    is_settled = len(rest) == seats.count(EMPTY) and (len(open_sides) == 1 or not has_partners)
    if is_settled and not room_for(len(night.playing(index)), night.rules).resting:
        seats = [seat or rest.pop(0) for seat in seats]
    return tuple(seats)


def could_sit(night: Night, index: int, number: int) -> list[Seat]:
    """Return those without a seat whom the rotation does not send elsewhere."""
    goals = {seat: goal for group, goal in _movements(night, index) for seat in group}
    return [seat for seat in unseated(night, index) if goals.get(seat, number) == number]


def unseated(night: Night, index: int) -> list[Seat]:
    """Return the players without a seat in this round, and then the ghosts."""
    seated = {seat for table in round_so_far(night, index) for seat in table.seats}
    people = night.playing(index)
    ghosts = room_for(len(people), night.rules).ghosts - sum(map(is_ghost, seated))
    spare = [ghost for ghost in range(-1, -4, -1) if ghost not in seated][: max(0, ghosts)]
    return [person for person in people if person not in seated] + spare


def _movements(night: Night, index: int) -> list[tuple[tuple[Seat, ...], int]]:
    """Return each side of the round before whose result is in, and the table that it goes to.

    Nothing is settled when people come, go, rest or are pinned, since others then trade places.
    """
    rules = night.rules
    people = night.playing(index)
    if not 0 < index <= len(night.rounds) or people != night.playing(index - 1):
        return []
    if room_for(len(people), rules).resting or any(p.pin_all_night for p in night.here):
        return []
    before = night.rounds[index - 1]
    moves = index % rules.move_every == 0
    return [
        (side.seats, destination(rules, number, bool(side.won), len(before)) if moves else number)
        for number, table in enumerate(before)
        if table.complete
        for side in table.sides
    ]
