"""A notice explains seats that have strayed, or that a correction moved, and offers ways on."""

from functools import partial

from bunco_desk.domain.basics.words import listed, table_name
from bunco_desk.domain.game.misseated import is_under_way, misplaced, moved_between
from bunco_desk.services.night import tables
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.layout import Flow, Slot, card, column
from bunco_desk.ui.night.play.entry import TableEntry
from bunco_desk.ui.night.play.seat_form import say_who_sat
from bunco_desk.ui.night.play.strip import STRAY


class StrayNotice(Slot):
    """This notice says who did not sit where the round before sends them, and what to do."""

    def show_round(self, entry: TableEntry, index: int | None = None) -> None:
        """Explain a round that has strayed, which unless told is the one in view."""
        night = entry.night
        index = entry.index if index is None else index
        desk = entry.desk
        is_in_view = index == entry.index
        is_just_corrected = entry.corrected_round == index - 1
        text = f"Round {index + 1} stays as played."
        if is_in_view and not is_just_corrected:
            text = STRAY
        table_to_check = None
        buttons = [
            Button(
                "They did sit like this" if is_in_view else "They did sit as entered",
                partial(desk.do, tables.accept_seats, night.id, index),
            )
        ]
        if people := misplaced(night, index):
            round_before = enumerate(night.rounds[index - 1])
            first = next(iter(people))
            table_to_check = next((n for n, table in round_before if first in table.seats), None)
            text += f" Round {index} sends {_going(entry, people)}."
        anew = partial(desk.do, tables.seat_anew, night.id, index)
        if index >= night.rounds_begun:
            buttons.append(Button("Seat them by the rotation", anew))
        elif people:
            buttons.append(Button("Say who sat where", partial(say_who_sat, self, entry, index)))
        if is_under_way(night, index):
            buttons.append(Button("Clear it and seat anew", partial(anew, clears=True)))
        if is_just_corrected:
            text = f"Round {index} is corrected. {text}"
        elif entry.corrected_round is None:
            check = partial(entry.go_to, index - 1, table_to_check)
            buttons.append(Button(f"Check round {index}", check))
        self._show(text, "warn", buttons)

    def show_new_seats(self, entry: TableEntry) -> None:
        """Say that a correction has seated the round in view anew, and offer its old seats."""
        index = entry.index
        people = moved_between(entry.seats_before, entry.tables)
        text = (
            f"Round {index} is corrected, and round {index + 1} is seated anew. "
            f"That sends {_going(entry, people)}."
        )
        keep = partial(entry.desk.do, tables.keep_seats, entry.night.id, index, entry.seats_before)
        buttons = [
            Button("Use the new seats", entry.forget_correction),
            Button("They stay where they sat", keep),
        ]
        self._show(text, "info", buttons)

    def _show(self, text: str, tone: str, buttons: list[Button]) -> None:
        self.hold(card(column(label(text, wrap=True), Flow(*buttons), gap=6, margin=(12, 7)), tone))


def _going(entry: TableEntry, people: dict[int, tuple[int, int]]) -> str:
    """Name those who are sent to one table, as in `Ana and Cleo to Table 2`."""
    _, sent = next(iter(people.values()))
    names = (entry.seat_name(person) for person, (_, table) in people.items() if table == sent)
    return f"{listed(names, most=3)} to {table_name(sent) if sent else 'the head table'}"
