"""A notice explains the "!" on a round whose seats have strayed, and offers ways to clear it."""

from functools import partial

from bunco_desk.domain.basics.words import listed, table_name
from bunco_desk.domain.game.misseated import misplaced
from bunco_desk.services.night import tables
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.layout import Flow, Slot, card, column
from bunco_desk.ui.night.play.entry import TableEntry
from bunco_desk.ui.night.play.strip import STRAY


class StrayNotice(Slot):
    """This notice says who did not sit where the round before sends them, and what to do."""

    def show_round(self, entry: TableEntry) -> None:
        night = entry.night
        index = entry.index
        desk = entry.desk
        people = misplaced(night, index)
        text = STRAY
        table_to_check = None
        if people:
            sent_to = {person: table for person, (_, table) in people.items()}
            first = next(iter(sent_to))
            sent = sent_to[first]
            round_before = enumerate(night.rounds[index - 1])
            table_to_check = next((n for n, table in round_before if first in table.seats), None)
            names = (entry.seat_name(person) for person in sent_to if sent_to[person] == sent)
            going = listed(names, most=3)
            where = table_name(sent) if sent else "the head table"
            text += f" Round {index} sends {going} to {where}."
        buttons = [
            Button(
                "They did sit like this", partial(desk.do, tables.accept_seats, night.id, index)
            ),
            Button(f"Check round {index}", partial(entry.go_to, index - 1, table_to_check)),
        ]
        if index >= night.rounds_begun:
            anew = partial(desk.do, tables.seat_anew, night.id, index)
            buttons.append(Button("Seat them by the rotation", anew))
        self.hold(
            card(column(label(text, wrap=True), Flow(*buttons), gap=6, margin=(12, 7)), "warn")
        )
