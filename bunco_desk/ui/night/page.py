"""A night's page shows its heading, and whichever of its steps the secretary is on."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut

from bunco_desk.domain.game.pins import pins_moved_by
from bunco_desk.domain.model.ledger import is_extra
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.walk_ups import door_price
from bunco_desk.services.night import nights
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, Line, MenuItem, menu_button
from bunco_desk.ui.kit.key_names import BELL, COUNTDOWN
from bunco_desk.ui.kit.layout import (
    STRETCH,
    column,
    giving_way,
    panel,
    put_in_tab_order,
    row,
    tightening,
)
from bunco_desk.ui.kit.look import follow_look, look
from bunco_desk.ui.night.correction import CorrectionNotice
from bunco_desk.ui.night.play.pin_words import moved_pin_words
from bunco_desk.ui.night.play.step import PlayStep
from bunco_desk.ui.night.step import Step, StepHost, terms_line
from bunco_desk.ui.night.step_tabs import STEP_TABS, StepTabs, step_for_today
from bunco_desk.ui.places import NightPlace

if TYPE_CHECKING:
    from bunco_desk.ui.room.bar import RoomBar


class NightPage(StepHost):
    """This page holds one night's steps under tabs, and makes each step when it is first shown."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._steps: dict[str, Step] = {}
        self._was_finished = False  # when the night was last shown on this visit
        self._title = Line(kind="heading")
        self._facts = Line(kind="quiet")
        self._change = Button("Change", self.change_terms, "link")
        self._tabs = StepTabs("club")
        self._tabs.chosen.connect(self.show_step)
        for tab in STEP_TABS:
            QShortcut(QKeySequence(tab.shortcut), self, partial(self.show_step, tab.name))
        self._correction = CorrectionNotice(desk, lambda: self.show_step("Prizes"))
        terms = giving_way(panel(row(self._facts, self._change, STRETCH, gap=2)))
        heading = column(self._title, terms, gap=0)
        self._beside_heading = row(self._tabs)
        self._below_heading = column()
        top = row(
            (heading, 1),
            self._beside_heading,
            menu_button("More for this night", self._menu, "square"),
        )
        self._stack = column()
        self._bar_holder = column()
        self._bar: RoomBar | None = None
        for bell, countdown in zip(BELL, COUNTDOWN, strict=True):
            QShortcut(QKeySequence(countdown), self, self._start_or_pause).setAutoRepeat(False)
            QShortcut(QKeySequence(bell), self, lambda: self.bar.room.ring()).setAutoRepeat(False)
        parts = (top, self._below_heading, self._bar_holder, self._correction, (self._stack, 1))
        self.setLayout(tightening(column(*parts, gap=8, margin=(24, 12))))
        follow_look(self, NightPage._show_title, now=False)

    @property
    def step(self) -> Step:
        return self._steps[self._tabs.current]

    @property
    def bar(self) -> "RoomBar":
        """Give the room's bar, made when first needed.

        A big screen that was left on for another night closes with that night's bar.
        """
        if self._bar is None or self._bar.room.night.id != self.night.id:
            if self._bar is not None:
                self._bar.hide()
                self._bar.deleteLater()
            from bunco_desk.ui.room.bar import RoomBar

            self._bar = RoomBar(self.desk, self.night)
            self._bar_holder.addWidget(self._bar)
            self._bar.refresh()
        return self._bar

    @property
    def place(self) -> NightPlace:
        if isinstance(self.step, PlayStep):
            return NightPlace(self.night.id, self._tabs.current, *self.step.position)
        return NightPlace(self.night.id, self._tabs.current, None, None)

    def enter(self, showing: object = None) -> None:
        assert isinstance(showing, NightPlace)
        is_same_night = bool(self._steps) and self.night.id == showing.night
        self.night = nights.night_of(self.desk.club, showing.night)
        if not (is_same_night and self.isVisible()):
            self._was_finished = False
            self.desk.night_being_read = None
            self._correction.start(self.night)
            for step in self._steps.values():
                step.hide()
                step.deleteLater()
            self._steps = {}
        self._make_tabs()
        is_known = any(tab.name == showing.step for tab in STEP_TABS)
        self.show_step(showing.step if showing.step and is_known else step_for_today(self.night))
        if isinstance(self.step, PlayStep) and showing.round is not None:
            self.step.go_to(showing.round, showing.table)
        if showing.person is not None:
            self.step.turn_to(showing.person)

    def show_step(self, name: str) -> None:
        if name not in self._tabs.steps:
            name = self._tabs.current
        if self.night.cancelled:
            name = "Money"
        if name not in self._steps:
            self._steps[name] = self._tabs.steps[name].step_class()(self.desk, self.night)
            self._steps[name].wants_step.connect(self.show_step)
            self._steps[name].retitled.connect(self._show_title)
            self._stack.addWidget(self._steps[name])
        self._tabs.select(name)
        for step in self._steps.values():
            if step is not self.step:
                step.hide()
        self.step.show()
        self.refresh()
        put_in_tab_order(self.window())
        self.take_focus()

    def refresh(self) -> None:
        if all(heading.id != self.night.id for heading in nights.all_nights(self.desk.club)):
            self.desk.go("Nights")
            return
        before = self.night
        night = self.night = nights.night_of(self.desk.club, before.id)
        if before.players is not night.players and (moved := pins_moved_by(before, night)):
            self.desk.say(moved_pin_words(self.desk, moved), "warn")
        if night.kind != self._tabs.kind:
            step = self._tabs.current
            self._make_tabs()
            self.show_step(step)
            return
        if night.cancelled and self._tabs.current != "Money":
            self.show_step("Money")
            return
        if night.finished != self._was_finished:
            self._was_finished = night.finished
            self.desk.night_being_read = night.id if night.finished else None
        self._show_heading(night)
        self._show_tabs(night)
        self._correction.show_night(night)
        if self._bar is not None and self._bar.room.night.id != night.id:
            self._bar.hide()
        if night.rules.round_seconds or (self._bar and self._bar.room.night.id == night.id):
            self.bar.refresh()
        self.step.show_night(night)
        self._show_title()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden():  # for another page, and not with the whole window
            self.desk.night_being_read = None

    def _make_tabs(self) -> None:
        """Have the tabs for the night's kind. A fundraiser's have a row of their own."""
        if self._tabs.kind == self.night.kind:
            return
        self._tabs.hide()
        self._tabs.deleteLater()
        self._tabs = StepTabs(self.night.kind)
        self._tabs.chosen.connect(self.show_step)
        is_fundraiser = self.night.kind == "fundraiser"
        (self._below_heading if is_fundraiser else self._beside_heading).addWidget(self._tabs)

    def _show_tabs(self, night: Night) -> None:
        """Show the tabs that the night has use for."""
        self._tabs.setVisible(not night.cancelled)
        uses_money = night.kind == "fundraiser" or any(map(is_extra, night.ledger))
        self._tabs.buttons["Money"].setVisible(uses_money or self._tabs.current == "Money")

    def _show_title(self) -> None:
        """Name the night. In a short window this one line is all the heading that there is."""
        if not (step := self._steps.get(self._tabs.current)):
            return
        night = self.night
        state = night.state.capitalize() if look.is_short and not night.is_open else ""
        days = (local.long_date(night.date), local.short_date(night.date))
        titles = [" · ".join(filter(None, (day, state, night.title))) for day in days]
        if look.is_short:
            titles = [*step.titles] or [*titles, " · ".join(filter(None, (days[-1], state)))]
        self._title.show_longest(*titles)

    def _show_heading(self, night: Night) -> None:
        at_the_door = door_price(night) if night.kind == "fundraiser" else None
        facts = [
            self._prizes_and_cause(night) if night.kind == "fundraiser" else "",
            "" if night.is_open else night.state.capitalize(),
            "Locked" if night.locked else "",
            f"At {self.desk.name(night.host)}'s" if night.host else "",
            *terms_line(self.desk, night.rules, night.pot, at_the_door).split(" · "),
        ]
        facts = list(filter(None, facts))
        fewer = (" · ".join(facts[:kept]) for kept in reversed(range(1, len(facts))))
        before_change_link = "" if night.cancelled else " ·"
        self._facts.show_longest(" · ".join(facts) + before_change_link, *fewer)
        self._change.setVisible(not night.cancelled)

    def take_focus(self) -> None:
        self.step.take_focus()

    def _start_or_pause(self) -> None:
        if self.night.rules.round_seconds:
            self.bar.room.start_or_pause()
        else:
            self.desk.say(
                "This night has no timer. Set one under Change, then Rarer rules.", "info"
            )

    def _prizes_and_cause(self, night: Night) -> str:
        from bunco_desk.domain.fundraiser.fundraising import progress

        proceeds = progress(night)
        prizes = "Prizes" if night.finished else "Prize budget"
        cause = (
            f"cause {self.desk.money(proceeds.raised)}" if proceeds.raised >= 0 else "not covered"
        )
        return f"{prizes} {self.desk.money(proceeds.prizes)}, {cause}"

    def _menu(self) -> list[MenuItem]:
        from bunco_desk.ui.night.menu import night_menu

        return night_menu(self)

    def change_terms(self) -> None:
        from bunco_desk.ui.night.forms import change_terms

        change_terms(self, self.desk, self.night)
