"""A question shows the part of a card that is in doubt, and takes the keys that answer it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.night import LOSS, MISSED, WIN, Figure
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.scorecards.card_readings import CardReading
from bunco_desk.ui.kit.controls import ENTER_KEYS, Button, label, typed_text
from bunco_desk.ui.kit.fields import NumberField
from bunco_desk.ui.kit.layout import STRETCH, column, panel, row, sized
from bunco_desk.ui.kit.notices import announce
from bunco_desk.ui.photos.picture import CardPicture, part_of

MOST_COUNTED = 99


class Question(QFrame):
    """A question asks about one mark, one count, or whose a card is, and signals the answer."""

    marked = Signal(str)
    counted = Signal(int)
    skipped = Signal()
    refused = Signal(str)  # why what was typed is no answer

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.setAccessibleName("Question")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._words = label(kind="strong", wrap=True)
        self._crop = sized(CardPicture("The part in doubt", (200, 60)), height=96)
        self._number = NumberField("How many", 0, MOST_COUNTED, 0)
        answers = (("Win (W)", WIN), ("Loss (L)", LOSS), ("Not played (-)", MISSED))
        self._marks = panel(
            row(*(Button(text, partial(self.marked.emit, mark)) for text, mark in answers), gap=6)
        )
        self._counts = panel(row(self._number, Button("That many (Enter)", self._count), gap=6))
        self._skip = Button("Leave blank", self.skipped.emit, "link")
        answering = row(self._marks, self._counts, STRETCH, self._skip, gap=6)
        self.setLayout(column(self._words, self._crop, answering, gap=6, margin=10))

    def ask(self, card: CardReading, what: int | Figure | None, rules: Rules) -> None:
        if what is None:
            words = "Whose card is this? Type her name below, and press Enter."
        elif isinstance(what, int):
            is_empty = card.marks[what].leans == MISSED
            words = f"{rules.round_name(what)}: {'no mark was seen' if is_empty else 'W or L?'}"
        else:
            words = f"How many {what} did she get? Count none that is scribbled out."
            self._number.setValue(card.counts[what].number)
        part = part_of(card.code.layout, what)
        if isinstance(what, int):
            self._crop.show_card(card, [part], part.grown(5))
        else:
            self._crop.show_card(card, [], part.grown(3))
        self._words.setText(words)
        self._marks.setVisible(isinstance(what, int))
        self._counts.setVisible(isinstance(what, str))
        self._skip.setVisible(what is not None)
        self.setAccessibleDescription(words)
        announce(self, words)

    def take_focus(self) -> None:
        if self._counts.isHidden():
            self.setFocus()
        else:
            self._number.setFocus()
            self._number.selectAll()

    def _count(self) -> None:
        try:
            number = self._number.number()
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            self.take_focus()
        else:
            self.counted.emit(number)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take W, L or - as a mark. A digit is refused: it may be the end of the last count."""
        letter = typed_text(event).upper()
        if event.key() in ENTER_KEYS:
            if self._counts.isVisible():
                self._count()
        elif self._marks.isVisible() and letter in (WIN, LOSS, MISSED):
            self.marked.emit(letter)
        elif self._marks.isVisible() and letter.strip():
            self.refused.emit(f"“{letter}” is not a mark. Type W, L or -.")
        else:
            super().keyPressEvent(event)
