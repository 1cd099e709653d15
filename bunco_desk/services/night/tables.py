"""These services seat the tables and record what happens there. Rounds and tables count from 0."""

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import table_name
from bunco_desk.domain.game import misseated, play, reseating
from bunco_desk.domain.game.first_round import first_seed
from bunco_desk.domain.game.rolls import format_rolls
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.table import MARKS, Mark, Roll, Round, Seat
from bunco_desk.services.club.members import person_of
from bunco_desk.services.editing import revise_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place


@dataclass(frozen=True, slots=True)
class Spot:
    """A spot is one table in one round of one night."""

    night: int
    round: int
    table: int

    @property
    def name(self) -> str:
        return f"{table_name(self.table)}, round {self.round + 1}"


def _edit(club: ClubFile, at: Spot, what: str, edit: Callable[..., Night], *args: object) -> Night:
    return revise_night(
        club,
        Place(at.night, at.round, at.table),
        f"{what}: {at.name}" if what else at.name,
        lambda night: edit(night, at.round, at.table, *args),
    )


def shuffle(club: ClubFile, night_id: int, seed: int | None = None) -> Night:
    """Shuffle round 1. The first shuffle gives the proposed seats, which may be on paper."""

    def edit(night: Night) -> Night:
        fresh = random.getrandbits(64) if night.rounds else first_seed(night)
        return reseating.with_shuffle(night, fresh if seed is None else seed)

    return revise_night(club, Place(night_id, 0, 0), "Shuffle", edit)


def start_already_seated(club: ClubFile, night_id: int) -> Night:
    """Start round 1 with empty seats, to be typed in from where people already sit."""
    return revise_night(club, Place(night_id, 0, 0), "Seat round 1", reseating.with_empty_seats)


def put_in_seat(club: ClubFile, at: Spot, place: int, seat: Seat) -> Night:
    """Put someone in a seat. If they sit elsewhere in the round, or are resting, the two swap."""
    who = "a ghost" if seat else "nobody"
    if seat > 0:
        who = person_of(club, seat).name
    return _edit(club, at, f"Seat {who}", reseating.with_seat, place, seat)


def next_pairing(club: ClubFile, at: Spot) -> Night:
    """Give the four at a table the next of their three ways to pair up."""
    return _edit(club, at, "Other partners", reseating.with_next_pairing)


def record_winners(club: ClubFile, at: Spot, sides: Collection[int]) -> Night:
    """Record which sides won at a table, by their places at it."""
    return _edit(club, at, "", play.with_winners, sides)


def record_winning_pair(club: ClubFile, at: Spot, pair: Sequence[Seat]) -> Night:
    """Record which two of the four won, which also says that they were partners."""
    return _edit(club, at, "", reseating.with_winning_pair, pair)


def record_points(club: ClubFile, at: Spot, points: Sequence[int]) -> Night:
    """Record each side's points. The most win, and a tie leaves the table undecided."""
    return _edit(club, at, "Points", play.with_points, points)


def keep_points(club: ClubFile, night_id: int, keeps: bool) -> Night:
    """Set whether this night's results are entered with points, or by winners alone."""
    label = "Keep points" if keeps else "Stop keeping points"
    return revise_night(club, night_id, label, lambda night: replace(night, keeps_points=keeps))


def add_mark(club: ClubFile, at: Spot, seat: Seat, mark: Mark) -> Night:
    """Add a bunco or a baby for whoever is in this seat. A ghost's goes as the rules say."""
    who = person_of(club, seat).name if seat > 0 else "a ghost"
    return _edit(club, at, f"A {MARKS[mark]} for {who}", play.with_mark, seat, mark)


def remove_mark(club: ClubFile, at: Spot, person: PersonId, mark: Mark) -> Night:
    """Take back a player's latest bunco or baby at this table."""
    what = f"Take back {person_of(club, person).name}'s {MARKS[mark]}"
    return _edit(club, at, what, play.without_mark, person, mark)


def take_back_result(club: ClubFile, at: Spot) -> Night:
    """Remove a table's winners and points. Its buncos and babies stay."""
    return _edit(club, at, "Take back the result", play.without_result)


def clear_table(club: ClubFile, at: Spot) -> Night:
    """Remove a table's result, points, marks and rolls. Its seats stay."""

    def clear(night: Night, index: int, number: int) -> Night:
        return play.with_table(night, index, number, play.table_at(night, index, number).cleared())

    return _edit(club, at, "Clear", clear)


def record_roll(club: ClubFile, at: Spot, roll: Roll) -> Night:
    """Score one roll of three dice for whoever's turn it is."""
    return _edit(club, at, f"Roll {format_rolls([roll])}", play.with_roll, roll)


def take_back_roll(club: ClubFile, at: Spot, position: int = -1) -> Night:
    """Take back one roll, by default the last, and score the later ones again."""
    return _edit(club, at, "Take back a roll", play.without_roll, position)


def ring_bell(club: ClubFile, at: Spot) -> Night:
    """Stop a table that is being scored roll by roll, since the round is over."""
    return _edit(club, at, "The bell", play.with_bell)


def change_seats(club: ClubFile, at: Spot, seats: Sequence[Seat]) -> Night:
    """Set all of one table's seats. Someone who sits elsewhere swaps."""
    for seat in seats:
        if seat > 0 and seats.count(seat) > 1:
            raise Refusal(f"{person_of(club, seat).name} cannot be in two seats.")
    return _edit(club, at, "Change seats", reseating.with_table_seats, seats)


def accept_seats(club: ClubFile, night_id: int, index: int) -> Night:
    """Record that a round was seated so, though that does not follow from the one before."""
    label = f"Accept the seats of round {index + 1}"
    return revise_night(
        club, Place(night_id, index, 0), label, lambda n: misseated.accepted(n, index)
    )


def seat_anew(club: ClubFile, night_id: int, index: int, clears: bool = False) -> Night:
    """Put a round with no results, and any after it, back to what the rotation proposes.

    With `clears`, a round that is still under way loses its results for it.
    """
    label = f"Seat round {index + 1} by the rotation"
    return revise_night(
        club, Place(night_id, index, 0), label, lambda n: misseated.seated_anew(n, index, clears)
    )


def keep_seats(club: ClubFile, night_id: int, index: int, seats: Round) -> Night:
    """Give a round with no results the seats that it had before a correction moved them."""
    label = f"Keep the seats of round {index + 1}"
    return revise_night(
        club, Place(night_id, index, 0), label, lambda n: misseated.kept_as(n, index, seats)
    )


def say_who_sat(
    club: ClubFile, night_id: int, index: int, seats: Mapping[tuple[int, int], Seat]
) -> Night:
    """Record who really had some seats of a round, by table and place. Results stay with seats."""
    named = list(seats.values())
    for seat in named:
        if seat > 0 and named.count(seat) > 1:
            raise Refusal(f"{person_of(club, seat).name} cannot be in two seats.")

    def edit(night: Night) -> Night:
        for (number, place), seat in seats.items():
            night = reseating.with_seat(night, index, number, place, seat)
        return night

    return revise_night(
        club, Place(night_id, index, 0), f"Who sat where in round {index + 1}", edit
    )
