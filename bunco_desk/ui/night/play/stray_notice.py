"""What the "!" on a round means, and the ways to be rid of it."""

from functools import partial

from bunco_desk.domain.basics.words import listed, table_name
from bunco_desk.domain.game.misseated import misplaced
from bunco_desk.services.night import tables
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.layout import Flow, Slot, card, column
from bunco_desk.ui.night.play.entry import TableEntry
from bunco_desk.ui.night.play.strip import STRAY


class StrayNotice(Slot):
    def show_round(self, entry: TableEntry) -> None:
        night, index, desk = entry.night, entry.index, entry.desk
        people = misplaced(night, index)
        text = STRAY
        wrong_table = None
        if people:
            first, (_, sent) = next(iter(people.items()))
            wrong_table = next(
                (n for n, t in enumerate(night.rounds[index - 1]) if first in t.seats), None
            )
            going = listed(
                (entry.seat_name(p) for p, (_, to) in people.items() if to == sent), most=3
            )
            where = table_name(sent) if sent else "the head table"
            text += f" Round {index} sends {going} to {where}."
        buttons = [
            Button(
                "They did sit like this", partial(desk.do, tables.accept_seats, night.id, index)
            ),
            Button(f"Check round {index}", partial(entry.go_to, index - 1, wrong_table)),
        ]
        if index >= night.rounds_begun:
            anew = partial(desk.do, tables.seat_anew, night.id, index)
            buttons.append(Button("Seat them by the rotation", anew))
        self.hold(
            card(column(label(text, wrap=True), Flow(*buttons), gap=6, margin=(12, 7)), "warn")
        )
