"""Score cards are entered one at a time, in a grid that is laid out like the paper card."""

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
from bunco_desk.ui.kit.filling_rows import FillingRows
from bunco_desk.ui.kit.layout import STRETCH, column, row, sized, tightening
from bunco_desk.ui.kit.look import follow_look, look, px
from bunco_desk.ui.kit.paint import CENTRE
from bunco_desk.ui.night.paper.check_notice import CheckNotice
from bunco_desk.ui.night.step import Step

_TALL = 580
_PLAYER_COLUMNS = (
    words("Card", 120),
    Column("W", 44, spared=1),
    Column("L", 44, spared=2),
    Column("", 40, align=CENTRE),
)


class ByCard(Step):
    """This view lists the players, beside the chosen one's card and her buncos and babies."""

    def __init__(self, desk: Desk, night: Night, more: QWidget) -> None:
        super().__init__(desk, night)
        self.players = FillingRows("Cards")
        self.players.keeps_selection = True
        self.players.find_by_name(desk.name)
        self.players.moved.connect(self._open_card)
        self.players.opened.connect(self.take_focus)
        self.grid = CardGrid(self._save_marks, self._card_done)
        self.check = CheckNotice(desk, self.refresh, self._go_to_mark)
        self._name = Line(kind="heading")
        self._totals = Line(kind="strong")
        self._fields = {mark: self._total_field(mark) for mark in MARKS}
        self._person: PersonId = 0  # whose card is open
        self._babies = label("Babies")
        prizes = Button("Prizes", lambda: self.wants_step.emit("Prizes"), "primary", "arrow-right")
        bar = row(
            (self._totals, 1),
            label("Buncos"),
            self._fields["buncos"],
            self._babies,
            self._fields["babies"],
        )
        key_hints = Line(kind="quiet")
        key_hints.show_longest(
            "W or 1 is a win, L or 0 a loss, - a round not played. Then the buncos.",
            "Type W or L, or - for a round not played.",
        )
        self.players.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        top = row((self._name, 1), prizes, more)
        right = tightening(
            column(top, (self.grid, 100), bar, key_hints, STRETCH, self.check, gap=8)
        )
        self.setLayout(row((self.players, 32), (right, 68), gap=16))
        follow_look(self, ByCard._arrange, now=False)

    def _total_field(self, mark: Mark) -> QLineEdit:
        field = figure_field(mark.capitalize())
        field.installEventFilter(self)
        sized(field, 64)

        field.editingFinished.connect(lambda: self._save_total(mark))
        field.returnPressed.connect(lambda: self._move_on_from(mark))
        return field

    def _save_total(self, mark: Mark) -> bool:
        """Save the buncos or babies that were typed. Return false if they are not a number."""
        field = self._fields[mark]
        person = self._person
        typed = field.text().strip()
        if typed and not re.fullmatch("[0-9]{1,3}", typed):
            whose = f"{self.desk.name(person)}'s {mark}"
            self.desk.say(f"“{typed[:40]}” is not a number, so {whose} were not entered.", "warn")
            return False
        if field.isModified():
            field.setModified(False)
            value = int(typed) if typed else None
            self.desk.do_then(
                lambda _: self._question_buncos(person),
                service.set_totals,
                self.night.id,
                {(person, mark): value},
            )
        return True

    def _move_on_from(self, mark: Mark) -> None:
        babies = self._fields["babies"]
        if not self._save_total(mark):
            self._fields[mark].selectAll()
        elif mark == "buncos" and babies.isVisible():
            self._start_typing_in(babies)
        else:
            self._next_card()

    def _question_buncos(self, person: PersonId) -> None:
        if number := surprising_buncos(self.night).get(person):
            self.desk.say(
                f"{number} buncos is a lot for {self.desk.name(person)}. Check the card.", "warn"
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take Backspace, with no buncos typed yet, back to the card's last mark."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        buncos = self._fields["buncos"]
        if event.key() != Qt.Key.Key_Backspace or watched is not buncos or buncos.text():
            return False
        self.grid.setFocus()
        self.grid.keyPressEvent(event)
        return True

    def refresh(self) -> None:
        self._cards = cards(self.night)
        self._tallies = tally(self.night)
        self.check.show_night(self.night, BLANK in self._cards.get(self.players.key, ()))
        self._doubted_marks = {
            mark for finding in self.check.findings for mark in finding.marks or finding.doubted
        }
        self.players.fill(
            _PLAYER_COLUMNS,
            [person for person in self.desk.people if person in self._cards],
            self._player_cells,
        )
        if self.players.key is None:
            keys = self.players.rows.keys
            self.players.go_to(
                next((person for person in keys if BLANK in self._cards[person]), keys[0])
            )
        else:
            self._show_card()

    def take_focus(self) -> None:
        self.grid.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        usual = 68 if self.height() >= px(_TALL) else 52
        self.grid.set_line_height(32 if look.is_short else usual)

    def _go_to_mark(self, person: PersonId, index: int) -> None:
        self.players.go_to(person)
        self.grid.go_to_round(index)
        self.take_focus()

    def _player_cells(self, person: PersonId) -> Cells:
        figures = self._tallies[person]
        is_doubted = any(who == person for who, _ in self._doubted_marks)
        if is_doubted:
            state = Cell("!", colour="warn", bold=True)
        else:
            state = Cell("" if BLANK in self._cards[person] else "✓", colour="good")
        return (
            Cell(self.desk.name(person), fill="warn_wash" if is_doubted else ""),
            figure(figures.wins),
            figure(figures.losses),
            state,
        )

    def _open_card(self) -> None:
        """Show the chosen card, at its first doubted mark or else its first blank."""
        for field in self._fields.values():
            field.setModified(False)  # what was refused on one card must not reach the next
        self._show_card()
        card = self._cards[self._person]
        doubted = [index for person, index in sorted(self._doubted_marks) if person == self._person]
        if doubted:
            self.grid.go_to_round(doubted[0])
        else:
            self.grid.go_to_round(card.index(BLANK) if BLANK in card else 0)

    def _show_card(self) -> None:
        person = self._person = self.players.key
        rules = self.night.rules
        card = self._cards[person]
        figures = self._tallies[person]
        per_set = self.grid.per_set = len(rules.targets)
        self.grid.card = card

        def mark_cell(index: int) -> Cell:
            if (person, index) in self._doubted_marks:
                return Cell(f"{card[index]} ?", colour="warn", fill="warn_wash", bold=True)
            if card[index] == WIN:
                return Cell(WIN, colour="good", fill="good_wash", bold=True)
            return Cell(card[index].strip(BLANK), bold=True)

        def cells(number: int) -> Cells:
            rounds = range(number * per_set, (number + 1) * per_set)
            marks = [card[index] for index in rounds]
            running = Cell(f"{marks.count(WIN)}–{marks.count(LOSS)}", colour="quiet")
            return [f"Set {number + 1}", *map(mark_cell, rounds), running]

        targets = (Column(f"{face}s", 40, 1, CENTRE) for face in rules.targets)
        self.grid.fill(
            [words("", 66, 0), *targets, Column("W–L", 64, spared=1)], range(rules.sets), cells
        )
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

    def _save_marks(self, index: int, marks: str) -> bool:
        return self.desk.do(service.mark_card, self.night.id, self._person, index, marks)

    def _start_typing_in(self, field: QLineEdit) -> None:
        field.setFocus()
        field.selectAll()

    def _card_done(self) -> None:
        self._start_typing_in(self._fields["buncos"])

    def _next_card(self) -> None:
        """Go to the next card that has a blank, or else to the next card, if there is one."""
        people = self.players.rows.keys
        place = people.index(self._person)
        later = people[place + 1 :]
        unfinished = [person for person in later + people[:place] if BLANK in self._cards[person]]
        self.grid.setFocus()
        self.players.go_to((unfinished or later or [self._person])[0])
