"""These services take results from paper: score cards, totals and the tables' tally sheets."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.game import paper, reseating
from bunco_desk.domain.model.night import FIGURES, EntryMode, Figure, Night
from bunco_desk.domain.model.table import Seat
from bunco_desk.services.club.members import person_of
from bunco_desk.services.editing import revise_night
from bunco_desk.services.night.tables import Spot, put_in_seat, record_points, record_winners
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.journal import Place
from bunco_desk.storage.night_store import load_night


def set_totals(
    club: ClubFile, night_id: int, totals: Mapping[tuple[PersonId, Figure], int | None]
) -> Night:
    """Set totals that stand in place of players' marks. `None` goes back to counting those."""

    def edit(night: Night) -> Night:
        for (person, figure), value in totals.items():
            night = paper.with_total(night, person, figure, value)
        return night

    label = "Type totals"
    if len(totals) == 1:
        ((person, figure),) = totals
        label = f"{person_of(club, person).name}'s {figure}"
    return revise_night(club, night_id, label, edit)


def set_entry(club: ClubFile, night_id: int, entry: EntryMode) -> Night:
    """Change how results are entered. Everything entered so far still counts."""
    return revise_night(
        club, night_id, f"Enter by {entry}", lambda night: replace(night, entry=entry)
    )


def likely_entry(club: ClubFile, night: Night) -> EntryMode:
    """Return how a night's results will likely be entered.

    A past night with nothing entered yet goes the way of the latest finished night of its kind.
    """
    has_totals = any(player.typed(name) is not None for player in night.here for name in FIGURES)
    is_begun = night.entry != "tables" or bool(night.rounds) or has_totals
    if is_begun or not night.is_open or night.date >= date.today():
        return night.entry
    finished = [n.id for n in load_headings(club).values() if n.finished and n.kind == night.kind]
    return load_night(club, finished[-1]).entry if finished else night.entry


def mark_card(club: ClubFile, night_id: int, person: PersonId, index: int, marks: str) -> Night:
    """Write marks on a player's card, from round `index` on."""
    where = load_night(club, night_id).rules.round_name(index)
    label = f"{person_of(club, person).name}'s card: {where}"
    return revise_night(
        club, night_id, label, lambda n: paper.with_card_marks(n, person, index, marks)
    )


def drop_overrides(club: ClubFile, night_id: int) -> Night:
    """Drop the wins and losses that were typed over the record now being entered."""
    return revise_night(
        club, night_id, "Count the marks instead of the totals", paper.without_overrides
    )


def seat_from_tally(club: ClubFile, at: Spot, place: int, seat: Seat) -> Night:
    """Seat someone in a round that may be ahead of the other tables."""
    with club.change(f"Seat {at.name.lower()}", Place(at.night)):
        revise_night(club, at.night, "", lambda night: paper.with_rounds_through(night, at.round))
        return put_in_seat(club, at, place, seat)


def seat_table_from_tally(club: ClubFile, at: Spot, seats: Sequence[Seat]) -> Night:
    """Set all of one table's seats, in a round that may be ahead of the other tables."""

    def edit(night: Night) -> Night:
        night = paper.with_rounds_through(night, at.round)
        return reseating.with_table_seats(night, at.round, at.table, seats)

    return revise_night(club, at.night, f"Seat {at.name.lower()}", edit)


def result_from_tally(
    club: ClubFile,
    at: Spot,
    seats: Sequence[Seat],
    winners: Collection[int] = (),
    points: Sequence[int] = (),
) -> Night:
    """Record a table's winners or points, and any seats that had only been suggested."""
    with club.change(at.name, Place(at.night)):
        seat_table_from_tally(club, at, seats)
        return record_points(club, at, points) if points else record_winners(club, at, winners)
