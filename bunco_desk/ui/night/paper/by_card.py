"""Entering one score card at a time, laid out like the paper one."""

import re

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.game.tally import cards, tally
from bunco_desk.domain.model.night import BLANK, LOSS, WIN, Night
from bunco_desk.domain.model.table import MARKS, Mark
from bunco_desk.domain.scorecards.warnings import surprising_buncos
from bunco_desk.services.night import cards as service
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.card_grid import CardGrid
from bunco_desk.ui.kit.cells import Cell, Cells, Column, figure, words
from bunco_desk.ui.kit.controls import Button, Line, label
from bunco_desk.ui.kit.fields import figure_field
from bunco_desk.ui.kit.layout import STRETCH, column, is_short, row, sized
from bunco_desk.ui.kit.look import follow_look
from bunco_desk.ui.kit.paint import CENTRE
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.night.paper.check_notice import CheckNotice
from bunco_desk.ui.night.step import Step

_PLAYER_COLUMNS = (
    words("Card", 150),
    Column("W", 44, spared=1),
    Column("L", 44, spared=2),
    Column("", 40, align=CENTRE),
)


class ByCard(Step):
    def __init__(self, desk: Desk, night: Night, more: QWidget) -> None:
        super().__init__(desk, night)
        self.players = Rows("Cards", height=34)
        self.players.keeps_selection = True
        self.players.find_by_name(desk.name)
        self.players.moved.connect(self._open_card)
        self.players.opened.connect(self.take_focus)
        self.grid = CardGrid(self._mark, self._card_done)
        self.check = CheckNotice(desk, self.refresh, self._go_to_mark)
        self._name, self._totals = Line(kind="heading"), Line(kind="strong")
        self._fields = {mark: self._field(mark) for mark in MARKS}
        self._babies = label("Babies")
        prizes = Button("Prizes", lambda: self.wants_step.emit("Prizes"), "primary", "arrow-right")
        bar = row(
            (self._totals, 1),
            label("Buncos"),
            self._fields["buncos"],
            self._babies,
            self._fields["babies"],
        )
        keys = Line(kind="quiet")
        keys.show_longest(
            "W or 1 is a win, L or 0 a loss, - a round not played. Then her buncos.",
            "Type W or L, or - for a round not played.",
        )
        self.grid.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.players.setSizePolicy(self.grid.sizePolicy())
        right = column(
            row((self._name, 1), prizes, more), (self.grid, 100), bar, keys, STRETCH, gap=8
        )
        self.setLayout(column((row((self.players, 32), (right, 68), gap=16), 1), self.check))
        follow_look(self, ByCard._arrange, now=False)

    def _field(self, mark: Mark) -> QLineEdit:
        field = figure_field(mark.capitalize())
        field.installEventFilter(self)
        sized(field, 64)

        def save() -> bool:
            typed = field.text().strip()
            if typed and not re.fullmatch("[0-9]{1,3}", typed):
                whose = f"{self.desk.name(self._person)}'s {mark}"
                self.desk.say(
                    f"“{typed[:40]}” is not a number, so {whose} were not entered.", "warn"
                )
                return False
            if field.isModified():
                field.setModified(False)
                value = int(typed) if typed else None
                person = self._person
                if self.desk.do(service.set_totals, self.night.id, {(person, mark): value}):
                    self._question(person)
            return True

        def move_on() -> None:
            babies = self._fields["babies"]
            if not save():
                field.selectAll()
            elif mark == "buncos" and babies.isVisible():
                self._start(babies)
            else:
                self._next_card()

        field.editingFinished.connect(save)
        field.returnPressed.connect(move_on)
        return field

    def _question(self, person: PersonId) -> None:
        if number := surprising_buncos(self.night).get(person):
            self.desk.say(
                f"{number} buncos is a lot for {self.desk.name(person)}. Check her card.", "warn"
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Backspace with no buncos typed yet goes back to the card's last mark."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        buncos = self._fields["buncos"]
        if event.key() != Qt.Key.Key_Backspace or watched is not buncos or buncos.text():
            return False
        self.grid.setFocus()
        self.grid.keyPressEvent(event)
        return True

    def refresh(self) -> None:
        self._cards, self._tallies = cards(self.night), tally(self.night)
        self.check.show_night(self.night, BLANK in self._cards.get(self.players.key, ()))
        self._lit = {mark for found in self.check.findings for mark in found.marks or found.doubted}
        self.players.fill(
            _PLAYER_COLUMNS, [p for p in self.desk.people if p in self._cards], self._player_cells
        )
        if self.players.key is None:
            keys = self.players.rows.keys
            self.players.go_to(next((p for p in keys if BLANK in self._cards[p]), keys[0]))
        else:
            self._show_card()

    def take_focus(self) -> None:
        self.grid.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        self.grid.set_line_height(32 if is_short(self) else 52)

    def _go_to_mark(self, person: PersonId, index: int) -> None:
        self.players.go_to(person)
        self.grid.go_to_round(index)
        self.take_focus()

    def _player_cells(self, person: PersonId) -> Cells:
        t, lit = self._tallies[person], any(who == person for who, _ in self._lit)
        state = (
            Cell("!", colour="warn", bold=True)
            if lit
            else Cell("✓" * (BLANK not in self._cards[person]), colour="good")
        )
        return (
            Cell(self.desk.name(person), fill="warn_wash" * lit),
            figure(t.wins),
            figure(t.losses),
            state,
        )

    def _open_card(self) -> None:
        for field in self._fields.values():
            field.setModified(False)  # what was refused on one card must not reach the next
        self._show_card()
        card = self._cards[self._person]
        lit = [index for person, index in sorted(self._lit) if person == self._person]
        self.grid.go_to_round(lit[0] if lit else card.index(BLANK) if BLANK in card else 0)

    def _show_card(self) -> None:
        person = self._person = self.players.key
        rules, card, figures = self.night.rules, self._cards[person], self._tallies[person]
        per_set = self.grid.per_set = len(rules.targets)
        self.grid.card = card

        def mark(index: int) -> Cell:
            if (person, index) in self._lit:
                return Cell(f"{card[index]} ?", colour="warn", fill="warn_wash", bold=True)
            won = card[index] == WIN
            return Cell(
                card[index].strip(BLANK),
                colour="good" if won else "ink",
                fill="good_wash" * won,
                bold=True,
            )

        def cells(number: int) -> Cells:
            rounds = range(number * per_set, (number + 1) * per_set)
            marks = [card[index] for index in rounds]
            running = Cell(f"{marks.count(WIN)}–{marks.count(LOSS)}", colour="quiet")
            return [f"Set {number + 1}", *map(mark, rounds), running]

        targets = (Column(f"{face}s", 48, 1, CENTRE) for face in rules.targets)
        self.grid.fill([words("", 66, 0), *targets, Column("W–L", 64)], range(rules.sets), cells)
        self.grid.fit_height(5, least=2)
        self._name.setText(self.desk.name(person))
        self._totals.setText(
            f"{count(figures.wins or 0, 'win')}, {count(figures.losses or 0, 'loss', 'losses')}"
        )
        for name, field in self._fields.items():
            if not field.isModified():
                field.setText("" if figures.get(name) is None else str(figures.get(name)))
        for part in (self._babies, self._fields["babies"]):
            part.setVisible(rules.has_babies)

    def _mark(self, index: int, marks: str) -> bool:
        return self.desk.do(service.mark_card, self.night.id, self._person, index, marks)

    def _start(self, field: QLineEdit) -> None:
        field.setFocus()
        field.selectAll()

    def _card_done(self) -> None:
        self._start(self._fields["buncos"])

    def _next_card(self) -> None:
        keys = self.players.rows.keys
        at = keys.index(self._person)
        waiting = [p for p in keys[at + 1 :] + keys[:at] if BLANK in self._cards[p]]
        self.grid.setFocus()
        self.players.go_to((waiting or keys[at + 1 :] or [self._person])[0])
