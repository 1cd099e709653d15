"""A notice explains seats that have strayed, or that a correction moved, and offers ways on."""

from functools import partial

from bunco_desk.domain.basics.words import listed, table_name
from bunco_desk.domain.game.misseated import is_under_way, misplaced, moved_between
from bunco_desk.services.night import tables
from bunco_desk.ui.kit.controls import Button, label, menu_button
from bunco_desk.ui.kit.layout import STRETCH, Slot, card, column, row
from bunco_desk.ui.kit.notices import Offer
from bunco_desk.ui.night.play.entry import TableEntry
from bunco_desk.ui.night.play.seat_form import say_who_sat
from bunco_desk.ui.night.play.strip import STRAY

_ANY_WIDTH = 16_777_215  # Qt's limit


class StrayNotice(Slot):
    """This notice says who did not sit where the round before sends them, and what to do."""

    _is_brief = False
    _shown: object = None

    def fit(self, width: int | None) -> None:
        """Be a side panel of this width or, with `None`, two lines with the ways on in a menu."""
        self._is_brief = width is None
        self.setMinimumWidth(width or 0)
        self.setMaximumWidth(width or _ANY_WIDTH)

    def show_round(self, entry: TableEntry, index: int | None = None) -> None:
        """Explain a round that has strayed, which unless told is the one in view."""
        night = entry.night
        index = entry.index if index is None else index
        desk = entry.desk
        is_in_view = index == entry.index
        is_just_corrected = entry.corrected_round == index - 1
        text = f"Round {index + 1} stays as played."
        if is_in_view and not is_just_corrected and not self._is_brief:
            text = STRAY
        table_to_check = None
        ways: list[Offer] = [
            (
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
            ways.append(("Seat them by the rotation", anew))
        elif people:
            ways.append(("Say who sat where", partial(say_who_sat, self, entry, index)))
        if is_under_way(night, index):
            ways.append(("Clear it and seat anew", partial(anew, clears=True)))
        if is_just_corrected:
            text = text if self._is_brief else f"Round {index} is corrected. {text}"
        elif entry.corrected_round is None:
            check = partial(entry.go_to, index - 1, table_to_check)
            ways.append((f"Check round {index}", check))
        self._show(text, "warn", ways)

    def show_new_seats(self, entry: TableEntry) -> None:
        """Say that a correction has seated the round in view anew, and offer its old seats."""
        index = entry.index
        people = moved_between(entry.seats_before, entry.tables)
        text = (
            f"Round {index} is corrected, and round {index + 1} is seated anew. "
            f"That sends {_going(entry, people)}."
        )
        keep = partial(entry.desk.do, tables.keep_seats, entry.night.id, index, entry.seats_before)
        ways: list[Offer] = [
            ("Use the new seats", entry.forget_correction),
            ("They stay where they sat", keep),
        ]
        self._show(text, "info", ways)

    def _show(self, text: str, tone: str, ways: list[Offer]) -> None:
        self._ways = dict(ways)
        shown = (text, tone, list(self._ways), self._is_brief)
        if shown == self._shown and not self.isHidden():  # or the tables would jump at each key
            return
        self._shown = shown
        words = label(text, wrap=True)
        if self._is_brief:
            menu = menu_button("What now?", lambda: self._ways.items())
            self.hold(card(row((words, 1), menu, margin=(10, 1)), tone))
        else:
            buttons = (Button(name, partial(self._take, name)) for name in self._ways)
            self.hold(card(column(words, *buttons, STRETCH, gap=8, margin=12), tone))

    def _take(self, way: str) -> None:
        self._ways[way]()


def _going(entry: TableEntry, people: dict[int, tuple[int, int]]) -> str:
    """Name those who are sent to one table, as in `Ana and Cleo to Table 2`."""
    _, sent = next(iter(people.values()))
    names = (entry.seat_name(person) for person, (_, table) in people.items() if table == sent)
    return f"{listed(names, most=3)} to {table_name(sent) if sent else 'the head table'}"
