"""A question shows the part of a card that is in doubt, and takes the keys that answer it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.night import BLANK, LOSS, MISSED, WIN, Figure
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.scorecards.card_offers import LEFT_UNMARKED, habit_words, typed_marks
from bunco_desk.domain.scorecards.card_readings import CardReading
from bunco_desk.domain.scorecards.photo_card import around
from bunco_desk.ui.kit.controls import ENTER_KEYS, Button, label, typed_text
from bunco_desk.ui.kit.fields import NumberField, text_field
from bunco_desk.ui.kit.layout import STRETCH, column, panel, row, sized
from bunco_desk.ui.kit.notices import announce
from bunco_desk.ui.photos.picture import CardPicture, part_of
from bunco_desk.ui.photos.pile import About

MOST_COUNTED = 99


class Question(QFrame):
    """A question asks about a mark, a habit, a count or a name, and signals the answer."""

    marked = Signal(str)
    counted = Signal(int)
    marked_whole = Signal(str)
    skipped = Signal()
    refused = Signal(str)  # why what was typed is no answer

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.setAccessibleName("Question")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._words = label(kind="strong", wrap=True)
        self._crop = sized(CardPicture("The part in doubt", (200, 60)), height=120)
        self._number = NumberField("How many", 0, MOST_COUNTED, 0)
        answers = (("Win (W)", WIN), ("Loss (L)", LOSS), ("Not played (-)", MISSED))
        self._marks = panel(
            row(*(Button(text, partial(self.marked.emit, mark)) for text, mark in answers), gap=6)
        )
        self._counts = panel(row(self._number, Button("That many (Enter)", self._count), gap=6))
        self._skip = Button("Leave blank", self.skipped.emit, "link")
        self._rules, self._as_read = Rules(), ""
        self._offer = text_field("All the rounds")
        self._whole = panel(
            row(
                Button("Yes (Enter)", self._take_offer),
                Button("Ask each round", lambda: self.marked_whole.emit(self._as_read)),
                gap=6,
            )
        )
        answering = row(self._marks, self._counts, self._whole, STRETCH, self._skip, gap=6)
        self.setLayout(column(self._words, self._crop, self._offer, answering, gap=6, margin=10))

    def ask(self, card: CardReading, what: int | Figure | None, rules: Rules) -> None:
        if what is None:
            words = "Whose card is this? Type the name below, and press Enter."
        elif isinstance(what, int):
            is_empty = card.marks[what].leans == MISSED
            words = f"{rules.round_name(what)}: {'no mark was seen' if is_empty else 'W or L?'}"
        else:
            words = f"How many {what}? Count none that is scribbled out."
            self._number.setValue(card.counts[what].number)
        layout = card.code.layout
        part = part_of(layout, what)
        if isinstance(what, int):
            self._crop.show_card(card, [part], part.grown(5))
        else:
            shown = around([part, layout.totals[what]]) if what else part
            self._crop.show_card(card, [], shown.grown(3))
        self._show(words, what)

    def ask_whole(self, card: CardReading, name: str, offer: str, rules: Rules) -> None:
        """Ask about all of a card's rounds at once, with an offer that can be typed over."""
        self._rules, self._as_read = rules, card.card
        per_set = len(rules.targets)
        self._offer.setText(" ".join(offer[n : n + per_set] for n in range(0, len(offer), per_set)))
        if card.habit in LEFT_UNMARKED:
            asking = f"Are the blanks {'losses' if card.habit == 'only_wins' else 'wins'}?"
        elif offer == card.card:
            asking = "Type the card's rounds, as W, L or -."
        else:
            asking = "Does the card say this? If not, type over it."
        if BLANK in offer and offer != card.card:
            asking += " Each ? is asked next."
        self._show(f"{habit_words(card, name)} {asking}", "marks")

    def _show(self, words: str, what: About) -> None:
        self._words.setText(words)
        self._crop.setVisible(what != "marks")
        for part in (self._offer, self._whole):
            part.setVisible(what == "marks")
        self._marks.setVisible(isinstance(what, int))
        self._counts.setVisible(what in ("buncos", "babies"))
        self._skip.setVisible(what is not None)
        self.setAccessibleDescription(words)
        announce(self, words)

    def take_focus(self) -> None:
        for field, part in ((self._offer, self._whole), (self._number, self._counts)):
            if not part.isHidden():
                field.setFocus()
                field.selectAll()
                return
        self.setFocus()

    def _take_offer(self) -> None:
        try:
            marks = typed_marks(self._offer.text(), self._rules)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            self._offer.setFocus()
        else:
            self.marked_whole.emit(marks)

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
            elif self._whole.isVisible():
                self._take_offer()
        elif self._marks.isVisible() and letter in (WIN, LOSS, MISSED):
            self.marked.emit(letter)
        elif self._marks.isVisible() and letter.strip():
            self.refused.emit(f"“{letter}” is not a mark. Type W, L or -.")
        else:
            super().keyPressEvent(event)
