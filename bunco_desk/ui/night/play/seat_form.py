"""Choosing a table's seats from lists: the way to seat someone who is resting, or far away."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.table import EMPTY, is_ghost
from bunco_desk.services import tables
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.night.play.entry import TableEntry


def change_seats(parent: QWidget, entry: TableEntry) -> None:
    spot, table = entry.spot, entry.table
    partners = " Seats 1 and 3 are partners, and so are 2 and 4." if table.has_partners else ""
    form = Form(parent, spot.name, "Someone who sits elsewhere swaps seats." + partners)
    here = {player.person for player in entry.night.here}
    ghosts = [seat for other in entry.tables for seat in other.seats if is_ghost(seat)]
    seats = [person for person in entry.desk.people if person in here] + ghosts
    options = [(EMPTY, "Nobody yet")] * (EMPTY in table.seats) + [
        (s, entry.full_name(s)) for s in seats
    ]
    choices = [Choice(f"Seat {n}", options, seat) for n, seat in enumerate(table.seats, 1)]
    for choice in choices:
        form.add(choice.accessibleName(), choice)

    def save(club: ClubFile) -> None:
        chosen = [choice.value() for choice in choices]
        for seat in chosen:
            if seat != EMPTY and chosen.count(seat) > 1:
                raise Refusal(f"{entry.full_name(seat)} cannot be in two seats.")
        with club.change(f"Change seats: {spot.name}", Place(spot.night, spot.round, spot.table)):
            for place, seat in enumerate(chosen):
                tables.put_in_seat(club, spot, place, seat)

    form.run("Done", lambda: entry.desk.attempt(save), choices[0])
