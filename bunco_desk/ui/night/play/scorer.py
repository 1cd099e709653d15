"""One table can be scored roll by roll, in a dialog of its own."""

import random
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.game.play import scoresheet
from bunco_desk.domain.game.rolls import Rolled, Scoresheet
from bunco_desk.domain.game.simulation import throw
from bunco_desk.domain.model.rules import FACES
from bunco_desk.domain.model.table import is_ghost
from bunco_desk.services.night import tables
from bunco_desk.ui.kit.asking import run_action
from bunco_desk.ui.kit.cells import Cell, Cells, words
from bunco_desk.ui.kit.click_guard import counts_each_click, guard_clicks
from bunco_desk.ui.kit.controls import ENTER_KEYS, Button, Line, label
from bunco_desk.ui.kit.dice import Dice, DieButton
from bunco_desk.ui.kit.layout import STRETCH, Slot, card, column, put_in_tab_order, row
from bunco_desk.ui.kit.look import px
from bunco_desk.ui.kit.notices import Problem, announce
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.night.play.entry import TableEntry
from bunco_desk.ui.room.clock import DialogClock
from bunco_desk.ui.room.show import Show

_COLUMNS = (words("Roller", 84), words("Dice", 68, 0), words("Scored", 130, 2))


def explain(rolled: Rolled, target: int) -> str:
    """Say what a roll scored, and why."""
    score = rolled.score
    points = count(abs(score.points), "point")
    by_hits = ("", f"One {target}", f"Two {target}s", f"Three {target}s")
    hits = by_hits[rolled.roll.count(target)]
    return {
        "bunco": f"Bunco! Three {target}s: {points}",
        "baby": f"Baby bunco, three {rolled.roll[0]}s: {points}",
        "points": f"{hits}: {points}",
        "nothing": f"No {target}s",
        "wipe": "Snake eyes: back to 0",
        "snake_eyes": f"Snake eyes: lose {points}",
    }[score.kind]


class Scorer(QDialog):
    """This dialog takes a table's dice as they are rolled, and shows the score and the turn."""

    def __init__(self, parent: QWidget, entry: TableEntry, room: Show | None = None) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._entry = entry
        self._spot = entry.spot
        self._random = random.SystemRandom()
        self._typed_faces: list[int] = []
        target = entry.night.rules.target(entry.index)
        self.setWindowTitle(f"{self._spot.name}: rolling for {target}s")
        self._sides = Slot()
        self.problem = Problem()
        self.turn = label(kind="heading", wrap=True)
        self.last = label(kind="quiet", wrap=True)
        self._dice_shown = Dice([None] * 3, 60)
        self._die_buttons = [
            DieButton(face, f"Die {face}", partial(self._add_die, face)) for face in FACES
        ]
        self._roll_button = Button("Roll for them", self._roll, icon_name="dices")
        self._bell = Button("", partial(self._do, tables.ring_bell), icon_name="bell")
        self._take_back = Button("Take back", self._take_back_chosen, icon_name="undo-2")
        self._done = Button("Done", self.accept, "primary")
        counts_each_click(*self._die_buttons, self._roll_button, self._take_back)
        guard_clicks(self)
        self.rolls = Rows("Rolls, newest first", height=32)
        self.rolls.keeps_selection = True
        key_hints = label(
            "Type the three dice. Space rolls, B rings, Backspace takes back.", "quiet", True
        )
        play = column(
            self.turn,
            self._dice_shown,
            self.last,
            STRETCH,
            row(*self._die_buttons, STRETCH, gap=6),
            row(self._roll_button, self._bell, STRETCH),
            key_hints,
        )
        history = column((self.rolls, 1), row(self._take_back, STRETCH, self._done))
        clock = DialogClock(room, self) if room else None
        title = row((Line(self.windowTitle(), "heading"), 1), clock)
        body = row((play, 2), (history, 3), gap=20)
        self.setLayout(column(title, self._sides, self.problem, (body, 1), gap=12, margin=20))
        self.resize(min(px(980), parent.window().width()), min(px(560), parent.window().height()))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._refresh()
        put_in_tab_order(self)
        self.open()
        self.setFocus()

    @property
    def sheet(self) -> Scoresheet:
        return scoresheet(self._entry.night, self._spot.round, self._spot.table)

    def show_trouble(self, text: str) -> None:
        self.problem.say(text)

    def _refresh(self) -> None:
        sheet = self.sheet
        name = self._entry.seat_name
        seats = sheet.table.seats
        history = sheet.history
        self._sides.hold(row(*((self._side_card(sheet, n), 1) for n in range(len(sheet.points)))))
        self.turn.setText(self._whose_turn(sheet))
        self.last.setText(
            f"{name(seats[history[-1].seat])} rolled. {explain(history[-1], sheet.target)}."
            if history
            else ""
        )
        faces = self._typed_faces or (history[-1].roll if history else ())
        self._dice_shown.show_faces([*faces, None, None, None][:3], sheet.target)

        def cells(position: int) -> Cells:
            rolled = history[position]
            text = explain(rolled, sheet.target)
            if rolled.in_roll_off:
                text = f"Roll-off: {text}"
            if rolled.rang_bell:
                text += " · Bell!"
            colour = "ink" if rolled.score.points else "quiet"
            scored = Cell(text, colour=colour, bold=rolled.rang_bell)
            return name(seats[rolled.seat]), " ".join(map(str, rolled.roll)), scored

        self.rolls.fill(_COLUMNS, range(len(history))[::-1], cells)
        self.rolls.go_to(len(history) - 1)
        for button in (*self._die_buttons, self._roll_button):
            button.setEnabled(not sheet.decided)
        self._bell.set_label("Time's up" if sheet.rules.round_seconds else "The bell rang")
        self._bell.setEnabled(bool(history) and not sheet.stopped)
        self._take_back.setEnabled(bool(history))
        announce(self, f"{self.last.text()} {self.turn.text()}")

    def _side_card(self, sheet: Scoresheet, number: int) -> QWidget:
        names = listed(map(self._entry.seat_name, sheet.table.sides[number].seats))
        if number in sheet.winners:
            note = Line("✓ Won", "good")
            kind = "good"
        else:
            roll_off = f"Roll-off: {sheet.level[number]}" if number in sheet.level else ""
            note = Line(roll_off, "quiet")
            is_rolling = sheet.turn is not None and sheet.side_at(sheet.turn) == number
            kind = "asking" if is_rolling else "card"
        score = row(label(str(sheet.points[number]), "title"), (note, 1))
        return card(column(Line(names, "strong"), score, gap=0, margin=(14, 8)), kind)

    def _whose_turn(self, sheet: Scoresheet) -> str:
        name = self._entry.seat_name
        table = sheet.table
        if sheet.turn is None:
            winners = [name(seat) for n in sorted(sheet.winners) for seat in table.sides[n].seats]
            result = f"{listed(winners)} won."
            return f"Bell! {result}" if sheet.bell else result
        seat = table.seats[sheet.turn]
        roller = name(seat)
        if is_ghost(seat):
            partner = max(table.sides[table.side_of(seat)].seats)  # a ghost's seat is below zero
            roller = f"{name(partner)}, for {roller},"
        if sheet.level:
            return f"Level, so it's a roll-off. {roller} rolls."
        if sheet.bell:
            return f"Bell! {roller} finishes this turn."
        return f"{roller} rolls again." if sheet.mid_turn else f"{roller} rolls."

    def _do(self, service: Callable[..., object], *args: object) -> None:
        def save() -> None:
            self._typed_faces = []
            try:
                self._entry.desk.attempt(service, self._spot, *args)
                self.problem.say()
            finally:
                self._refresh()
                self.setFocus()

        run_action(self, save)

    def _add_die(self, face: int) -> None:
        self._typed_faces.append(face)
        if len(self._typed_faces) == 3:
            self._do(tables.record_roll, tuple(self._typed_faces))
        else:
            self._refresh()

    def _roll(self) -> None:
        self._do(tables.record_roll, throw(self._random))

    def _take_back_chosen(self) -> None:
        self._do(tables.take_back_roll, -1 if self.rolls.key is None else self.rolls.key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if event.text() in map(str, FACES):
            self._add_die(int(event.text()))
        elif key == Qt.Key.Key_Backspace and self._typed_faces:
            self._typed_faces.pop()
            self._refresh()
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._take_back.click()
        elif key == Qt.Key.Key_Space and not self._typed_faces:
            self._roll_button.click()
        elif key == Qt.Key.Key_B:
            self._bell.click()
        elif key in ENTER_KEYS and self.sheet.decided:
            self.accept()
        else:
            super().keyPressEvent(event)
