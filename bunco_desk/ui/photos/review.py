"""The review shows what was read beside each card. Nothing is saved until it is accepted."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QShortcut,
)
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.night import BLANK, Figure, Night
from bunco_desk.services.night import nights, photo_cards
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import ENTER_KEYS, Button, Line, label
from bunco_desk.ui.kit.dialog import Form, ask
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import STRETCH, Slot, column, panel, put_in_tab_order, row
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.photos import sources
from bunco_desk.ui.photos.card_fields import CardFields
from bunco_desk.ui.photos.card_list import CardList
from bunco_desk.ui.photos.counts import Counts
from bunco_desk.ui.photos.notes import entered_words, headline, notes_on
from bunco_desk.ui.photos.picture import CardPicture, part_of
from bunco_desk.ui.photos.pile import Doubt, Pile
from bunco_desk.ui.photos.question import Question
from bunco_desk.ui.photos.reading import read_in_background
from bunco_desk.ui.photos.sources import Source
from bunco_desk.ui.places import NIGHT, NightPlace

if TYPE_CHECKING:
    from bunco_desk.exchange.photos.reader import Photos

UNPROVEN = (
    "This has been tried on simulated photos only. Check the figures, and click one to change it."
)


def review_photos(
    parent: QWidget, desk: Desk, photos: Sequence[Source] = (), shown: int | None = None
) -> None:
    """Read photos and review their cards. With none, ask for some. `shown` is the open night."""
    window = parent.window()

    def review(read: "Photos | Refusal") -> None:
        try:
            if isinstance(read, Refusal):
                raise read
            likely = photo_cards.likely_nights(desk.club, read.cards, date.today(), shown)
        except Refusal as refusal:
            ask(window, "No cards were read", str(refusal), "Close")
        else:
            PhotoReview(window, desk, read, likely)

    if photos := photos or sources.chosen(window):
        read_in_background(desk, photos, review)


class PhotoReview(Form):
    """The review leads from doubt to doubt, and then to the counts. The pile has the answers."""

    def __init__(self, parent: QWidget, desk: Desk, read: "Photos", likely: list[Night]) -> None:
        super().__init__(parent, "Cards from a photo", width=1240)
        self._desk = desk
        self._pile = Pile(desk.club, read.cards, likely[0])
        self._advice = [*read.refused, *read.advice]
        self.doubt: Doubt | None = None
        self._is_reading = False
        self._make_parts()
        self._arrange_parts(likely)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._take_back)
        self.setAcceptDrops(True)
        desk.progressed.connect(self._show_progress)
        self._start()
        self.run("Enter these cards", self._enter, height=820)
        self._move_on()

    def _make_parts(self) -> None:
        self._headline = Line(kind="strong")
        self._notes = Slot()
        self._list = CardList(self._pile, self._desk.name)
        self._list.moved.connect(self._open_card)
        self._list.opened.connect(self._focus)
        self._list.clicked.connect(lambda: self._show_counts(False))
        self._counts = Counts(self._pile, self._list.title_of, self._count_on)
        self._counts.hide()
        self._turn = Button("All the counts", lambda: self._show_counts(self._counts.isHidden()))
        self._picture = CardPicture("The card", (200, 200))
        self._question = Question()
        for answered in (self._question.marked, self._question.counted, self._question.skipped):
            answered.connect(self._answer)
        self._question.marked_whole.connect(self._answer)
        self._question.refused.connect(self.problem.say)
        names = (person.name for person in self._desk.people.values())
        self._card = CardFields(
            names, marked=self._mark, counted=self._count, left_out=self._leave_out
        )
        self._card.name.field.editingFinished.connect(self._leave_name)
        self._undo = Button("Undo", self._take_back, "flat", "undo-2")

    def _arrange_parts(self, likely: list[Night]) -> None:
        in_order = sorted(likely, key=lambda night: night.date)
        offered = ((n.id, f"{local.short_date(n.date)} {n.title}".strip()) for n in in_order)
        night = Choice("Night", offered, likely[0].id, self._choose_night)
        more = Button(
            "Add a photo…", lambda: self.take_photos(sources.chosen(self)), icon_name="plus"
        )
        top = row(label("Night"), night, (self._headline, 1), self._turn, more)
        right = column(self._question, *self._card.lines(), STRETCH, gap=6)
        self._one_card = panel(row((self._picture, 31), (right, 41), gap=12))
        body = row((self._list, 28), (self._one_card, 72), (self._counts, 72), gap=12)
        self.add("", column(top, self._notes, (body, 1), gap=8), grows=True)
        self.buttons.insertWidget(0, label(UNPROVEN, "quiet", wrap=True), 100)
        self.buttons.insertWidget(1, self._undo)

    def _show_counts(self, is_shown: bool) -> None:
        """Show every card's counts in place of the one card, or the other way round."""
        if is_shown == self._counts.isHidden():
            self._one_card.setVisible(not is_shown)
            if is_shown:
                self._counts.start_over()
            self._counts.setVisible(is_shown)
            self._turn.set_label("One card" if is_shown else "All the counts")
            put_in_tab_order(self)

    def _start(self) -> None:
        self._show_counts(False)
        self._list.start_over()
        self._refresh()

    def _refresh(self) -> None:
        pile, waiting = self._pile, len(self._list.waiting())
        self.problem.say("")
        self._undo.setEnabled(pile.is_answered)
        self._list.show_pile()
        self._headline.setText(headline(pile, waiting))
        if not self._counts.isHidden():
            self._counts.show_pile()
        notes = " ".join([*notes_on(pile, self._desk.name), *self._advice])
        self._notes.hold(notice(notes, "warn") if notes else None)
        if self._list.key is None:
            self._list.go_to(self._list.order[0])
        else:
            self._show_card()

    def _open_card(self) -> None:
        self._show_counts(False)
        self._show_card()
        self._card.marks.go_to_round(0)

    def _show_card(self) -> None:
        pile, rules = self._pile, self._pile.night.rules
        self._place = place = self._list.key
        card, doubts = pile.cards[place], pile.doubts(place)
        self.doubt = next((doubt for doubt in doubts if doubt not in pile.skipped), None)
        reading, title = card.reading, self._list.title_of(place)
        about = [what for _, what in doubts]
        if "marks" in about and reading.habit == "unclear":  # only these rounds need a look
            about.remove("marks")
            about += (index for index, mark in enumerate(reading.card) if mark == BLANK)
        self._picture.show_card(reading, [part_of(reading.code.layout, what) for what in about])
        self._question.setVisible(self.doubt is not None)
        if self.doubt:
            what = self.doubt[1]
            if what == "marks":
                offer = pile.offer(place)
                self._question.ask_whole(reading, title, offer, rules)
                reading = reading.with_marks(offer)
            else:
                self._question.ask(reading, what, rules)
        holder = title if card.holder else ""
        self._card.show_card(reading, holder, rules, is_left_out=place in pile.left_out)

    def _focus(self) -> None:
        self._show_counts(False)
        if self.doubt and self.doubt[1] is None:
            self._card.name.setFocus()
        elif self.doubt:
            self._question.take_focus()

    def _move_on(self) -> None:
        """Go to the next doubt, or with none left to the counts and the button that enters them."""
        waiting = self._list.waiting()
        if not waiting:
            self._show_counts(len(self._pile.wanted) > 1)
            self.confirm.setFocus()
            return
        if self.doubt is None:
            self._list.go_to(waiting[0][0])
        self._focus()

    def _answer(self, answer: str | int | None = None) -> None:
        """Take a mark or a count for the doubt in view. With no answer, it is left blank."""
        if self.doubt is None:
            return
        place, what = self.doubt
        if isinstance(what, int) and isinstance(answer, str):
            self._pile.mark(place, what, answer)
        elif what == "marks" and isinstance(answer, str):
            self._pile.answer_whole(place, answer)
        elif isinstance(what, str) and what != "marks" and isinstance(answer, int):
            self._pile.count(place, what, answer)
        else:
            self._pile.skip(self.doubt)
        self._refresh()
        self._move_on()

    def _mark(self, index: int, marks: str) -> bool:
        self._pile.mark(self._place, index, marks)
        self._refresh()
        return True

    def _count(self, figure: Figure, number: int) -> None:
        self._count_on(self._place, figure, number)

    def _count_on(self, place: int, figure: Figure, number: int) -> None:
        self._pile.count(place, figure, number)
        self._refresh()

    def _leave_out(self, is_out: bool) -> None:
        self._pile.leave_out(self._place, is_out)
        self._refresh()
        if is_out:
            self._move_on()

    def _take_name(self) -> None:
        name = self._card.typed_name()
        if not name:
            return
        known = {person.name: person.id for person in self._desk.people.values()}
        self._pile.name(self._place, known.get(name, name))
        self._refresh()

    def _leave_name(self) -> None:
        if self._card.name.meant and not self._card.name.field.hasFocus():
            self._try(self._take_name)

    def _try(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except Refusal as refusal:
            self.problem.say(str(refusal))
            return False
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Enter answer the field in focus. Only on its button does it enter the cards."""
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
            return
        if self._counts.isAncestorOf(self.focusWidget()):
            if not self._counts.go_to_next_field():
                self._move_on()
            return
        was_asked = bool(self._list.waiting())
        if self._try(self._take_name) and was_asked:
            self._move_on()

    def _take_back(self) -> None:
        if self._pile.is_answered and not self._is_reading:
            self._show_counts(False)
            place = self._pile.take_back()
            self._refresh()
            self._list.go_to(place)
            self._focus()

    def _choose_night(self, night: int) -> None:
        self._pile.take_for(nights.night_of(self._desk.club, night))
        self._start()
        self._show_counts(len(self._pile.wanted) > 1 and not self._list.waiting())

    def take_photos(self, photos: Sequence[Source]) -> None:
        """Add photos of more of the same night's cards, or better pictures of these."""

        def add(read: "Photos | Refusal") -> None:
            if isinstance(read, Refusal):
                self._refresh()
                self.problem.say(str(read))
                self._move_on()
                return
            self._advice = [*read.refused, *read.advice]
            self._pile.add(read.cards)
            self._start()
            self._move_on()

        if photos and not self._is_reading:
            read_in_background(self._desk, photos, add)

    def _show_progress(self, doing: str) -> None:
        self._is_reading = bool(doing)
        for part in (self._body, self.confirm, self.cancel):  # a disabled window loses the keyboard
            part.setEnabled(not doing)
        self._headline.setText(doing)

    def holds_work(self) -> bool:
        return False  # `reject` asks, also for Cancel

    def reject(self) -> None:
        if self._is_reading:
            return
        if self._pile.is_answered and self.isVisible():
            text = "Nothing has been entered yet, and your answers would be lost."
            leave = partial(QTimer.singleShot, 0, self, super().reject)
            ask(self, "Leave these cards?", text, "Leave them", leave).cancel.setFocus()
        else:
            super().reject()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Close without asking when the club is closing. The form's own close button does ask."""
        if not event.spontaneous():
            self.hide()
        super().closeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasImage())

    def dropEvent(self, event: QDropEvent) -> None:
        self.take_photos(sources.held_by(event.mimeData()))

    def _enter(self) -> None:
        self._take_name()
        pile, desk = self._pile, self._desk
        if nameless := [place for place, what in self._list.waiting() if what is None]:
            self._list.go_to(nameless[0])
            self._focus()
            raise Refusal("Say whose this card is, or tick “Leave this card out”.")
        cards = pile.wanted
        if not cards:
            raise Refusal("There is no card to enter.")
        here_before = len(pile.night.here)
        night = desk.attempt(photo_cards.enter_cards, pile.night.id, cards)
        desk.go(NIGHT, NightPlace(night.id, "Play"))
        blanks = sum(card.reading.doubts for card in cards)
        words = entered_words(len(cards), len(night.here) - here_before, blanks)
        desk.say(words, "warn" if blanks else "good")
