"""Live play is entered a round at a time, with all of the round's tables in view."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.game.misseated import moved_between
from bunco_desk.domain.game.pins import kept_in_place, pins_moved_in
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.table import people_in
from bunco_desk.services.night import nights, tables
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import ENTER_KEYS, Button, Line, label
from bunco_desk.ui.kit.dice import Dice
from bunco_desk.ui.kit.in_view import room_of
from bunco_desk.ui.kit.layout import Flow, Slot, column, giving_way, panel, row, tightening
from bunco_desk.ui.kit.look import follow_look, look, px
from bunco_desk.ui.night.play import keys
from bunco_desk.ui.night.play.board import Board
from bunco_desk.ui.night.play.entry import TableEntry
from bunco_desk.ui.night.play.leaders import Leaders
from bunco_desk.ui.night.play.pin_words import kept_words, moved_pin_words
from bunco_desk.ui.night.play.strip import RoundStrip
from bunco_desk.ui.night.step import Step

if TYPE_CHECKING:
    from bunco_desk.ui.night.play.stray_notice import StrayNotice

_MOST_TABLES_IN_VIEW = 6
_ROOM_FOR_LEADERS = 780
_GAP, _BESIDE = 6, 12
_ABOVE_BOARD = 100  # the round's heading and the strip
_HINT_HEIGHT, _LEGEND_HEIGHT = 26, 32


class LivePlay(Step):
    """This view has the board of tables, with the rounds above it and the leaders beside it."""

    def __init__(self, desk: Desk, night: Night, more: QWidget) -> None:
        super().__init__(desk, night)
        self.entry = entry = TableEntry(desk, night, self._show_place)
        self.board = Board(entry, self.score_rolls)
        self.strip = RoundStrip(night)
        self.strip.chosen.connect(entry.go_to)
        self.leaders = Leaders()
        self._dice = Dice([1, 1, 1], 36)
        self._target = Line(kind="heading")
        self.where = Line(kind="quiet")
        self._shuffle = Button(
            "Shuffle again", partial(desk.do, tables.shuffle, night.id), icon_name="shuffle"
        )
        self._back = Button("", lambda: entry.go_to(entry.live_round))
        self._extra_set = Button("Extra set", self.add_set, icon_name="plus")
        self._prizes = Button(
            "Prizes", lambda: self.wants_step.emit("Prizes"), "primary", "arrow-right"
        )
        self.hint = label(kind="strong", wrap=True)
        self._stray_notice: StrayNotice | None = None
        self._below = column()
        self._side = column(self.leaders)
        self._has_side = True
        self._titles: tuple[str, ...] = ()
        self._legend = Slot()
        self._legend_shown = [("", "")]
        heading = giving_way(panel(row(self._dice, (column(self._target, self.where, gap=0), 1))))
        self._top = row(
            (heading, 1), self._shuffle, self._back, self._extra_set, self._prizes, more
        )
        self._under_top = column(self.strip)
        parts = (self._top, self._under_top, (self.board, 1), self._below, self.hint)
        left = tightening(column(*parts, gap=_GAP))
        self.setLayout(column((row((left, 1), self._side, gap=_BESIDE), 1), self._legend, gap=8))
        self._place_strip()
        follow_look(self, LivePlay._restyle, now=False)

    @property
    def titles(self) -> tuple[str, ...]:
        return self._titles

    def refresh(self) -> None:
        self.entry.show_night(self.night)
        self.leaders.show_night(self.night, self.entry.short)
        if not self.entry.is_deciding:
            self._show_place()

    def take_focus(self) -> None:
        self.board.setFocus()

    def score_rolls(self) -> None:
        from bunco_desk.ui.night.play.scorer import Scorer

        entry = self.entry
        if entry.table.has_results and not entry.table.rolls:
            self.desk.say(
                "This table has a result. Clear it first to score it roll by roll.", "info"
            )
            return
        was_decided = entry.table.decided

        def move_on() -> None:
            if entry.table.decided and not was_decided:
                entry.go_to(entry.live_round)

        Scorer(self, entry, self.host.bar.room).finished.connect(move_on)

    def add_set(self) -> None:
        def go_to_it(_: object) -> None:
            self.entry.go_to(self.entry.live_round)
            self.take_focus()

        self.desk.do_then(go_to_it, nights.add_set, self.night.id)

    def _show_place(self) -> None:
        entry = self.entry
        night = self.night
        rules = night.rules
        target = night.rules.target(entry.index)
        self._dice.show_faces([target] * 3, target)
        self._target.setText(f"Rolling for {target}s")
        self.where.setText(
            f"Set {rules.set_number(entry.index)} · Round {entry.index + 1} of {rules.round_count}"
        )
        rolling, round_name = self._target.text(), f"Round {entry.index + 1}"
        titles = (
            f"{rolling} · {self.where.text()}",
            f"{rolling} · {round_name} of {rules.round_count}",
            f"{rolling} · {round_name}",
            rolling,
        )
        if titles != self._titles:
            self._titles = titles
            self.retitled.emit()
        self.strip.show_round(night, entry.index)
        self.board.show_entry()
        played_out = entry.played_out
        self._shuffle.setVisible(not night.rounds_begun and not night.finished)
        self._back.setVisible(
            entry.index != entry.live_round and not played_out and not night.finished
        )
        self._back.set_label(f"Back to round {entry.live_round + 1}")
        self._extra_set.setVisible(played_out and not night.finished and not look.is_short)
        self._prizes.setVisible(played_out and not night.finished)
        self.hint.setText(self._hint(played_out) if entry.tables else "Too few are left to play.")
        self.hint.setVisible(bool(self.hint.text()))
        self._arrange(has_news=True)

    def _show_stray(self) -> None:
        """Explain the round in view if it has strayed, or else what a correction has led to."""
        entry = self.entry
        strays = self.strip.strays
        corrected = entry.corrected_round
        since_correction = [] if corrected is None else [n for n in strays if n > corrected]
        is_unplayed = bool(entry.seats_before) and entry.index >= self.night.rounds_begun
        if entry.index in strays:
            self._notice().show_round(entry)
        elif since_correction:
            self._notice().show_round(entry, min(since_correction))
        elif is_unplayed and moved_between(entry.seats_before, entry.tables):
            self._notice().show_new_seats(entry)
        elif self._stray_notice is not None and not self._stray_notice.isHidden():
            self._stray_notice.hold(None)

    def _notice(self) -> "StrayNotice":
        if self._stray_notice is None:
            from bunco_desk.ui.night.play.stray_notice import StrayNotice

            self._stray_notice = StrayNotice()
        notice = self._stray_notice
        here, other = (self._side, self._below) if self._has_side else (self._below, self._side)
        if here.indexOf(notice) < 0:
            other.removeWidget(notice)
            here.insertWidget(0, notice)
        notice.fit(self.leaders.width() if self._has_side else None)
        return notice

    def _show_legend(self, is_crowded: bool) -> None:
        """Show the keys, if there is room. Those that matter most are also on the current card."""
        legend = keys.legend(self.entry) if self.entry.tables and not is_crowded else []
        if legend != self._legend_shown:
            self._legend_shown = legend
            parts = (
                panel(row(label(key, "key"), label(does, "quiet"), gap=5)) for key, does in legend
            )
            self._legend.hold(Flow(*parts, gap=14) if legend else None)

    def _hint(self, played_out: bool) -> str:
        """Say what to do next at the current table, or else how the round stands."""
        entry = self.entry
        table = entry.table
        if entry.picked:
            number, place = entry.picked[0]
            name = entry.seat_name(entry.tables[number].seats[place])
            return (
                f"{name} is picked. Pick who else won at that table, or someone elsewhere to swap."
            )
        if entry.seating:
            return self._seating_hint()
        if not table.decided and table.sides[0].points is not None and not table.rolls:
            return "The points are level. Say who won the roll-off."
        return self._round_hint(played_out)

    def _seating_hint(self) -> str:
        entry = self.entry
        if entry.typed.strip():
            search = entry.found()
            if search.sure is None or len(search.matches) > 1:
                names = {seat: entry.full_name(seat) for seat in search.matches}
                question = search.question(entry.typed, names)
                return f"{question} Type more, or press ↓." if search.matches else question
        return f"Still to seat: {listed(map(entry.seat_name, entry.unseated()), most=14)}"

    def _round_hint(self, played_out: bool) -> str:
        entry = self.entry
        lines = []
        if played_out and not self.night.finished:
            rounds = count(self.night.rules.round_count, "round")
            lines.append(f"All {rounds} are in. Press Enter for the prizes.")
        tables_before = len(self.night.rounds[entry.index - 1]) if entry.index else 0
        if tables_before > len(entry.tables) and (
            moved := pins_moved_in(self.night, entry.index, tables_before)
        ):
            lines.append(moved_pin_words(self.desk, moved))
        elif not played_out and (kept := kept_in_place(self.night, entry.tables)):
            lines.append(kept_words(entry.short, kept))
        if len(entry.table.sides) > 2 and not entry.table.decided:
            lines.append(f"Pick this table's {count(entry.winners_wanted, 'winner')}.")
        if resting := [entry.seat_name(seat) for seat in people_in(entry.unseated())]:
            lines.append(f"Sitting out: {listed(resting, most=6)}.")
        missing = [str(number) for number, table in enumerate(entry.tables, 1) if not table.decided]
        if len(entry.tables) > _MOST_TABLES_IN_VIEW and missing:
            lines.append(f"Still missing: {listed(missing, most=9)}.")
            if not self.night.keeps_points:
                lines.append("Type a table's number to go there.")
        return " ".join(lines)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self._prizes.isVisible():
            self._prizes.click()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)

    def _restyle(self) -> None:
        self._place_strip()
        self._show_place()

    def _place_strip(self) -> None:
        """Put the strip under the round's heading or, in a short window, in its place."""
        self._top.removeWidget(self.strip)
        self._under_top.removeWidget(self.strip)
        if look.is_short:
            self._top.insertWidget(0, self.strip, 1)
        else:
            self._under_top.addWidget(self.strip)

    def _arrange(self, has_news: bool = False) -> None:
        """Let the leaders and the keys give way where that brings every table into view.

        A notice takes the leaders' place if they have one, so that it hides no table.
        """
        holds_all = self.board.holds_all
        room = room_of(self)
        width, height = room.width(), room.height() - px(_ABOVE_BOARD)
        beside = width - self.leaders.width() - px(_BESIDE)
        had_side = self._has_side
        self._has_side = width >= px(_ROOM_FOR_LEADERS) and (
            holds_all(beside, height) or not holds_all(width, height)
        )
        if has_news or had_side != self._has_side:
            self._show_stray()
        if self._has_side:
            width = beside
        if self.hint.text():
            height -= px(_HINT_HEIGHT)
        has_notice = self._stray_notice is not None and not self._stray_notice.isHidden()
        self.leaders.setVisible(self._has_side and not has_notice)
        hides_a_table = holds_all(width, height) and not holds_all(
            width, height - px(_LEGEND_HEIGHT)
        )
        self._show_legend(look.is_short or hides_a_table or (has_notice and not self._has_side))
