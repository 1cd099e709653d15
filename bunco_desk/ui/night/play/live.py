"""Live play is entered a round at a time, with all of the round's tables in view."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.game.misseated import moved_between
from bunco_desk.domain.game.pins import pins_moved_in
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.table import people_in
from bunco_desk.services.night import nights, tables
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import ENTER_KEYS, Button, Line, label
from bunco_desk.ui.kit.dice import Dice
from bunco_desk.ui.kit.layout import Flow, Slot, column, is_short, panel, row
from bunco_desk.ui.kit.look import follow_look, px
from bunco_desk.ui.night.play import keys
from bunco_desk.ui.night.play.board import Board
from bunco_desk.ui.night.play.entry import TableEntry
from bunco_desk.ui.night.play.leaders import Leaders
from bunco_desk.ui.night.play.pin_words import moved_pin_words
from bunco_desk.ui.night.play.strip import RoundStrip
from bunco_desk.ui.night.step import Step

if TYPE_CHECKING:
    from bunco_desk.ui.night.play.stray_notice import StrayNotice

_MOST_TABLES_IN_VIEW = 6
_ROOM_FOR_LEADERS = 780
_ROOM_FOR_NOTICE_AND_KEYS = 520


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
        self._notices = column()
        self._legend = Slot()
        self._legend_shown = [("", "")]
        heading = column(self._target, self.where, gap=0)
        top = row(
            self._dice, (heading, 1), self._shuffle, self._back, self._extra_set, self._prizes, more
        )
        left = column(top, self.strip, (self.board, 1), self._notices, self.hint, gap=6)
        self.setLayout(column((row((left, 1), self.leaders, gap=12), 1), self._legend, gap=8))
        follow_look(self, LivePlay._arrange, now=False)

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
        self.strip.show_round(night, entry.index)
        self.board.show_entry()
        played_out = entry.played_out
        self._shuffle.setVisible(not night.rounds_begun and not night.finished)
        self._back.setVisible(
            entry.index != entry.live_round and not played_out and not night.finished
        )
        self._back.set_label(f"Back to round {entry.live_round + 1}")
        self._extra_set.setVisible(played_out and not night.finished)
        self._prizes.setVisible(played_out and not night.finished)
        self.hint.setText(self._hint(played_out) if entry.tables else "Too few are left to play.")
        self.hint.setVisible(bool(self.hint.text()))
        self._show_stray()
        self._show_legend()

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
            self._notices.addWidget(self._stray_notice)
        return self._stray_notice

    def _show_legend(self) -> None:
        """Show the keys, if there is room. Those that matter most are also on the current card."""
        has_notice = self._stray_notice is not None and not self._stray_notice.isHidden()
        is_crowded = is_short(self) or (
            has_notice and self.height() < px(_ROOM_FOR_NOTICE_AND_KEYS)
        )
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

    def _arrange(self) -> None:
        self.leaders.setVisible(self.width() >= px(_ROOM_FOR_LEADERS))
        self._show_legend()
