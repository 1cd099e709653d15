"""The Play step offers ways to start the night, then shows the way its results are entered."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.game.paper import overridden
from bunco_desk.domain.game.tables_ahead import are_given_out
from bunco_desk.domain.model.night import EntryMode, Night
from bunco_desk.services.night import cards, tables
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, MenuItem, menu_button
from bunco_desk.ui.kit.layout import Slot, column
from bunco_desk.ui.kit.notices import empty_state, notice
from bunco_desk.ui.night.play.live import LivePlay
from bunco_desk.ui.night.step import Step


class Start(Step):
    """This view offers the ways to begin, until round 1 has seats."""

    def __init__(self, desk: Desk, night: Night, from_paper: QWidget) -> None:
        super().__init__(desk, night)
        if len(night.here) < 2:
            self._first_button = Button(
                "Go to the door", lambda: self.wants_step.emit("Door"), "primary"
            )
            state = empty_state(
                "users", "Who's here?", "Check people in first.", self._first_button
            )
        elif are_given_out(night):
            self._first_button = Button(
                "Seat them at their tables", self._seat, "primary", "armchair"
            )
            text = (
                "Everyone keeps the table given out. Gaps are closed with as few moves as can be."
            )
            state = empty_state("armchair", "Ready to play?", text, self._first_button, from_paper)
        else:
            self._first_button = Button(
                "Shuffle", partial(desk.do, tables.shuffle, night.id), "primary", "shuffle"
            )
            seated = partial(desk.do, tables.start_already_seated, night.id)
            state = empty_state(
                "armchair",
                "Where does everyone sit?",
                "Let Bunco Desk draw the seats, say where people already are, or "
                "enter a night that is over.",
                self._first_button,
                Button("We're already seated", seated, icon_name="armchair"),
                from_paper,
            )
        self.setLayout(column(state))

    def _seat(self) -> None:
        from bunco_desk.ui.night.event.table_forms import seat_them

        seat_them(self, self.desk, self.night)

    def refresh(self) -> None:
        """Do nothing, since `PlayStep` makes a new view when the ways to begin change."""

    def take_focus(self) -> None:
        self._first_button.setFocus()


_WAYS: dict[str, tuple[EntryMode, str]] = {
    "live": ("tables", "Enter round by round"),
    "tallies": ("tables", "Enter from table tallies"),
    "cards": ("cards", "Enter from score cards"),
    "totals": ("totals", "Enter totals only"),
}


def _view_class(name: str) -> Callable[[Desk, Night, QWidget], Step]:
    """Return the class of a view. Those for paper are imported only when they are wanted."""
    if name == "live":
        return LivePlay
    if name in ("start", "given", "nobody"):
        return Start
    from bunco_desk.ui.night.paper import by_card, by_tally, by_totals

    if name == "tallies":
        return by_tally.ByTally
    return by_card.ByCard if name == "cards" else by_totals.ByTotals


class PlayStep(Step):
    """This step holds one view at a time: the start, live play, or a way to enter from paper."""

    view: Step

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self._slot = Slot()
        self._overrides = Slot()
        self._view_name = ""
        self._overridden: list[int] | None = None
        self._by_tally = False
        self.setLayout(column(self._overrides, (self._slot, 1), gap=8))

    @property
    def position(self) -> tuple[int | None, int | None]:
        """Give the round and the table that the secretary is on in live play."""
        if isinstance(self.view, LivePlay):
            return self.view.entry.index, self.view.entry.number
        return None, None

    @property
    def titles(self) -> tuple[str, ...]:
        return self.view.titles if self._view_name else ()

    def go_to(self, index: int, number: int | None) -> None:
        if isinstance(self.view, LivePlay):
            self.view.entry.go_to(index, number)

    def _wanted_view(self) -> str:
        """Name the view that suits the night: one of `_WAYS`, or one of three kinds of start."""
        night = self.night
        if night.here and night.entry != "tables":
            return night.entry
        if self._by_tally and len(night.here) >= 2:
            return "tallies"
        if night.rounds:
            return "live"
        if len(night.here) < 2:
            return "nobody"
        return "given" if are_given_out(night) else "start"

    def refresh(self) -> None:
        wanted = self._wanted_view()
        changed = wanted != self._view_name
        if changed:
            self._view_name = wanted
            if wanted not in _WAYS:
                more = menu_button("From paper", self._way_items, icon_name="clipboard-list")
            else:
                more = menu_button("More", self._menu)
            self.view = _view_class(wanted)(self.desk, self.night, more)
            self.view.wants_step.connect(self.wants_step)
            self.view.retitled.connect(self.retitled)
        self.view.show_night(self.night)
        self._show_overrides()
        if changed:
            # Only once filled, or buttons that it hides would widen the page for a frame.
            self._slot.hold(self.view)
            self.take_focus()

    def take_focus(self) -> None:
        self.view.take_focus()

    def _show_overrides(self) -> None:
        people = overridden(self.night)
        if people != self._overridden:
            self._overridden = people
            text = (
                "What was typed for "
                f"{listed(map(self.desk.name, people), most=3)} counts instead of this."
            )
            drop = Button(
                "Count only this", partial(self.desk.do, cards.drop_overrides, self.night.id)
            )
            self._overrides.hold(notice(text, "info", drop) if people else None)

    def _switch(self, way: str) -> None:
        self._by_tally = way == "tallies"
        self.desk.do(cards.set_entry, self.night.id, _WAYS[way][0])

    def _way_items(self) -> list[MenuItem]:
        current = self._view_name if self._view_name in _WAYS else "live"
        ways: list[MenuItem] = [
            (name, partial(self._switch, way)) for way, (_, name) in _WAYS.items() if way != current
        ]
        return [*ways, ("Read cards from a photo…", self._read_photos)]

    def _read_photos(self) -> None:
        from bunco_desk.ui.photos.review import review_photos

        review_photos(self, self.desk, shown=self.night.id)

    def _menu(self) -> list[MenuItem]:
        from bunco_desk.ui.night import player_forms

        desk = self.desk
        night = self.night
        view = self.view
        toggle_points = partial(desk.do, tables.keep_points, night.id, not night.keeps_points)
        items: list[MenuItem] = [
            ("Someone came late…", partial(player_forms.came_late, self, desk, night)),
            ("Someone left early…", partial(player_forms.left_early, self, desk, night)),
            ("Stop keeping points" if night.keeps_points else "Keep points", toggle_points),
        ]
        if isinstance(view, LivePlay):
            items += [
                ("Score this table roll by roll…", view.score_rolls if view.entry.tables else None),
                ("Name the ghosts…", partial(player_forms.name_ghosts, self, desk, night)),
                ("Play an extra set", view.add_set),
                ("End here, and go to the prizes", lambda: self.wants_step.emit("Prizes")),
            ]
        return [*items, None, *self._way_items()]
