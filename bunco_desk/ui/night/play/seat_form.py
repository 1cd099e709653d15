"""A table's seats can be chosen from lists, to seat someone who is resting or far away."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import table_name
from bunco_desk.domain.game.misseated import seats_to_check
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


def say_who_sat(parent: QWidget, entry: TableEntry, index: int) -> None:
    """Ask who really had each seat of a played round that does not follow from the one before."""
    night = entry.night
    form = Form(
        parent,
        f"Who really sat where in round {index + 1}?",
        f"The names are those that round {index} sends to each table: check who had which seat. "
        "Wins stay with the seats, and rounds not yet played are seated anew.",
    )
    suggested = seats_to_check(night, index)
    seated = [seat for table in night.rounds[index] for seat in table.seats]
    everyone = dict.fromkeys([*suggested.values(), *seated])
    options = [(seat, entry.full_name(seat)) for seat in everyone]
    choices = {}
    for (number, place), seat in suggested.items():
        table = night.rounds[index][number]
        entered = table.seats[place]
        won = table.sides[table.side_of(entered)].won
        result = {True: ", who won", False: ", who lost", None: ""}[won]
        title = f"{table_name(number)}: in place of {entry.seat_name(entered)}{result}"
        choices[number, place] = NameChoice(title, options, seat)
        form.add(title, choices[number, place])

    def save() -> None:
        seats = {spot: choice.value() for spot, choice in choices.items()}
        entry.desk.attempt(tables.say_who_sat, night.id, index, seats)

    form.run("They sat like this", save)
