"""A table's seats can be chosen from lists, to seat someone who is resting or far away."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.model.table import EMPTY, is_ghost
from bunco_desk.services.night import tables
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import NameChoice
from bunco_desk.ui.night.play.entry import TableEntry


def change_seats(parent: QWidget, entry: TableEntry) -> None:
    spot = entry.spot
    table = entry.table
    partners = " Seats 1 and 3 are partners, and so are 2 and 4." if table.has_partners else ""
    form = Form(parent, spot.name, "Someone who sits elsewhere swaps seats." + partners)
    here = {player.person for player in entry.night.here}
    ghosts = [seat for other in entry.tables for seat in other.seats if is_ghost(seat)]
    seats = [person for person in entry.desk.people if person in here] + ghosts
    options = [(seat, entry.full_name(seat)) for seat in seats]
    if EMPTY in table.seats:
        options.insert(0, (EMPTY, "Nobody yet"))
    choices = [NameChoice(f"Seat {n}", options, seat) for n, seat in enumerate(table.seats, 1)]
    for choice in choices:
        form.add(choice.accessibleName(), choice)

    def save() -> None:
        entry.desk.attempt(tables.change_seats, spot, [choice.value() for choice in choices])

    form.run("Done", save, choices[0])
