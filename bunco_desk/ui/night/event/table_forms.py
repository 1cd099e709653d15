"""These forms give out a fundraiser's tables ahead, move someone, and close the tables up."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, table_name
from bunco_desk.domain.game import tables_ahead
from bunco_desk.domain.game.tables_ahead import Move
from bunco_desk.domain.model.night import Night
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.night import tables
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import words
from bunco_desk.ui.kit.controls import MenuItem
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.night.event.move_form import MoveForm


def table_items(parent: QWidget, desk: Desk, night: Night) -> list[MenuItem]:
    """Return the Tables menu's items, which depend on how far the seating has got."""
    if night.rounds:
        return [("Round 1 is seated: change its seats on Play", None)]
    if not tables_ahead.are_given_out(night):
        return [("Give out the tables", partial(give_out, desk, night))]
    items: list[MenuItem] = []
    if any(player.table is None for player in night.coming):
        items.append(("Give the rest their tables", partial(give_out, desk, night)))
    return [
        *items,
        ("Give them out afresh", partial(give_out, desk, night, afresh=True)),
        ("Close up for those who came…", partial(close_up, parent, desk, night)),
        ("Take the tables back", partial(desk.do, tickets.take_back_tables, night.id)),
    ]


def give_out(desk: Desk, night: Night, afresh: bool = False) -> None:
    def tell(given: Night) -> None:
        number = tables_ahead.tables_needed(given)
        desk.say(f"Everyone has a place, at {count(number, 'table')}. Click a name to move it.")

    desk.do_then(tell, tickets.give_out_tables, night.id, afresh)


def move_rows(desk: Desk, moves: Sequence[Move]) -> Rows:
    """List who has to move, and from which table to which."""

    def cells(move: Move) -> list[str]:
        places = ("Sits out" if n is None else table_name(n) for n in (move.old, move.new))
        return [desk.name(move.person), *places]

    rows = Rows("Who moves", height=34)
    rows.fill((words("Who moves", 180, 2), words("From", 110), words("To", 110)), moves, cells)
    rows.fit_height(8)
    return rows


def _add_moves(form: Form, desk: Desk, night: Night, moves: Sequence[Move]) -> None:
    """Add the moves to a form, with a warning for each player who is pinned to her table."""
    form.add("", move_rows(desk, moves))
    for move in moves:
        if night.player(move.person).pin is not None and None not in (move.old, move.new):
            old = table_name(move.old or 0)
            new = table_name(move.new or 0)
            text = (
                f"{desk.name(move.person)} cannot move, and the room no longer has a {old}. "
                f"Put the sign for {new} on that table, and have its players come there."
            )
            form.add("", notice(text, "warn"))


def close_up(parent: QWidget, desk: Desk, night: Night) -> None:
    """Open the form that closes the gaps at the tables, and shows who has to move for it."""
    moves = tables_ahead.moves(night)
    missing = len(night.coming) - len(night.here)
    intro = f"{len(night.here)} are here and {missing} are not. Whoever comes later takes a gap."
    if not moves:
        intro += " Nobody has to move."
    form = Form(parent, "Close up the tables", intro)
    if moves:
        _add_moves(form, desk, night, moves)
    form.run("Close them up", lambda: desk.attempt(tickets.close_up_tables, night.id))


def seat_them(parent: QWidget, desk: Desk, night: Night) -> None:
    """Start round 1, after showing who has to move."""
    if not (moves := tables_ahead.moves(night)):
        desk.do(tables.shuffle, night.id)
        return
    form = Form(parent, f"Ask {count(len(moves), 'player')} to move", "Everyone else stays put.")
    _add_moves(form, desk, night, moves)
    form.run("Start round 1", lambda: desk.attempt(tables.shuffle, night.id))


def move_form(parent: QWidget, desk: Desk, night: Night, person: PersonId) -> None:
    """Open the form that moves a player, with any of the party, to another table."""
    MoveForm(parent, desk, night, person)
