"""The Play step: how the night starts, and the way that its results are being entered."""

from functools import partial

from bunco_desk.domain.night import Night
from bunco_desk.services import tables
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, MenuItem, menu_button
from bunco_desk.ui.kit.layout import Slot, column
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.night import player_forms
from bunco_desk.ui.night.play.live import LivePlay
from bunco_desk.ui.night.step import Step


class Start(Step):
    """Before round 1 has seats."""

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        if len(night.here) < 2:
            self._first = Button("Go to the door", lambda: self.wants_step.emit("Door"), "primary")
            state = empty_state("users", "Who's here?", "Check people in first.", self._first)
        else:
            self._first = Button(
                "Shuffle", partial(desk.do, tables.shuffle, night.id), "primary", "shuffle"
            )
            seated = partial(desk.do, tables.start_already_seated, night.id)
            state = empty_state(
                "armchair",
                "Where does everyone sit?",
                "Let Bunco Desk draw the seats, or say where people already are.",
                self._first,
                Button("We're already seated", seated, icon_name="armchair"),
            )
        self.setLayout(column(state))

    def refresh(self) -> None:
        """Nothing here follows the night."""

    def take_focus(self) -> None:
        self._first.setFocus()


class PlayStep(Step):
    view: Step

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self._slot, self._showing = Slot(), ""
        self.setLayout(column(self._slot))

    @property
    def position(self) -> tuple[int | None, int | None]:
        """The round and table that she is on."""
        if isinstance(self.view, LivePlay):
            return self.view.entry.index, self.view.entry.number
        return None, None

    def go_to(self, index: int, number: int | None) -> None:
        if isinstance(self.view, LivePlay):
            self.view.entry.go_to(index, number)

    def refresh(self) -> None:
        wanted = "live" if self.night.rounds else "start" if len(self.night.here) >= 2 else "door"
        changed = wanted != self._showing
        if changed:
            self._showing = wanted
            more = menu_button("More", self._menu)
            self.view = (
                LivePlay(self.desk, self.night, more)
                if wanted == "live"
                else Start(self.desk, self.night)
            )
            self.view.wants_step.connect(self.wants_step)
            self._slot.hold(self.view)
        self.view.show_night(self.night)
        if changed:
            self.take_focus()

    def take_focus(self) -> None:
        self.view.take_focus()

    def _menu(self) -> list[MenuItem]:
        desk, night, view = self.desk, self.night, self.view
        assert isinstance(view, LivePlay)
        points = partial(desk.do, tables.keep_points, night.id, not night.keeps_points)
        return [
            ("Someone came late…", partial(player_forms.came_late, self, desk, night)),
            ("Someone left early…", partial(player_forms.left_early, self, desk, night)),
            ("Name the ghosts…", partial(player_forms.name_ghosts, self, desk, night)),
            None,
            ("Stop keeping points" if night.keeps_points else "Keep points", points),
            ("Score this table roll by roll…", view.score_rolls if view.entry.tables else None),
            None,
            ("Play an extra set", view.add_set),
            ("End here, and go to the prizes", lambda: self.wants_step.emit("Prizes")),
        ]
