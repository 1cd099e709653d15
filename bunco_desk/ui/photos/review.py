"""What was read from photos of the cards, beside each card. Nothing is saved until she accepts."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QShortcut,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.model.night import BLANK, LOSS, WIN, Figure, Night
from bunco_desk.services.night import nights, photo_cards
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.card_grid import CardGrid
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import ENTER_KEYS, Button, Line, check_box, label
from bunco_desk.ui.kit.dialog import Form, ask
from bunco_desk.ui.kit.fields import Choice, NumberField
from bunco_desk.ui.kit.layout import STRETCH, Slot, column, row, sized
from bunco_desk.ui.kit.name_field import NameField
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.kit.paint import CENTRE
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.photos import sources
from bunco_desk.ui.photos.notes import notes_on
from bunco_desk.ui.photos.picture import CardPicture, part_of
from bunco_desk.ui.photos.pile import Doubt, Pile
from bunco_desk.ui.photos.question import MOST_COUNTED, Question
from bunco_desk.ui.photos.sources import Source
from bunco_desk.ui.places import NIGHT, NightPlace

if TYPE_CHECKING:
    from bunco_desk.exchange.photos.reader import Photos

UNPROVEN = (
    "This has been tried on simulated photos only. Check the figures, and click one to change it."
)
_COLUMNS = (
    words("Card", 110),
    Column("W", 44, spared=1),
    Column("Buncos", 78),
    Column("Babies", 72),
)


def _read(desk: Desk, photos: Sequence[Source], _: ClubFile) -> "Photos | Refusal":
    from bunco_desk.exchange.photos.reader import read_photos

    try:
        return read_photos(photos, desk.tell_progress)
    except Refusal as refusal:
        return refusal


def review_photos(
    parent: QWidget, desk: Desk, photos: Sequence[Source] = (), shown: int | None = None
) -> None:
    """With no photos, asks for them. `shown` is the night that she has open."""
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
        desk.work("Reading the cards…", partial(_read, desk, photos), review)


class PhotoReview(Form):
    def __init__(self, parent: QWidget, desk: Desk, read: "Photos", likely: list[Night]) -> None:
        super().__init__(parent, "Cards from a photo", width=1240)
        self._desk, self._pile = desk, Pile(desk.club, read.cards, likely[0])
        self._advice = [*read.refused, *read.advice]
        self.doubt: Doubt | None = None
        self._is_reading = False
        offered = ((n.id, f"{local.short_date(n.date)} {n.title}".strip()) for n in likely)
        night = Choice("Night", offered, likely[0].id, self._choose_night)
        self._headline, self._notes = Line(kind="strong"), Slot()
        self._list = Rows("Cards", height=30)
        self._list.keeps_selection = True
        self._list.moved.connect(self._open_card)
        self._list.opened.connect(self._focus)
        self._picture, self._question = CardPicture("The card", (200, 200)), Question()
        self._question.marked.connect(self._answer)
        self._question.counted.connect(self._answer)
        self._question.skipped.connect(self._answer)
        self._question.refused.connect(self.problem.say)
        self._name = NameField("Whose card", (person.name for person in desk.people.values()))
        self._name.field.editingFinished.connect(self._leave_name)
        self._name.changed.connect(lambda: self._name.field.setModified(True))
        self._marks = CardGrid(self._mark, lambda: None)
        self._marks.set_line_height(26)
        self._marks.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._counts: dict[Figure, NumberField] = {
            "buncos": NumberField("Buncos", 0, MOST_COUNTED, 0),
            "babies": NumberField("Babies", 0, MOST_COUNTED, 0),
        }
        for figure, field in self._counts.items():
            field.valueChanged.connect(partial(self._count, figure))
        self._babies = label("Babies")
        self._out = check_box("Leave this card out", toggled=self._leave_out)
        counts = row(
            label("Buncos"),
            self._counts["buncos"],
            self._babies,
            self._counts["babies"],
            STRETCH,
            self._out,
        )
        right = column(
            self._question,
            row(label("Whose card"), (self._name, 1)),
            (self._marks, 100),
            counts,
            STRETCH,
            gap=6,
        )
        more = Button(
            "Add a photo…", lambda: self.take_photos(sources.chosen(self)), icon_name="plus"
        )
        top = row(label("Night"), night, (self._headline, 1), more)
        sized(self._list, least=(250, 0))
        body = row((self._list, 30), (self._picture, 29), (right, 41), gap=12)
        self.add("", column(top, self._notes, (body, 1), gap=8), grows=True)
        self.buttons.insertWidget(0, label(UNPROVEN, "quiet", wrap=True), 100)
        self._back = Button("Undo", self._take_back, "flat", "undo-2")
        self.buttons.insertWidget(1, self._back)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._take_back)
        self.setAcceptDrops(True)
        desk.progressed.connect(self._show_progress)
        self._start()
        self.run("Enter these cards", self._enter, height=820)
        self._move_on()

    def _start(self) -> None:
        """Doubts come first. The order then stands while she answers."""
        pile = self._pile
        self._order = sorted(
            pile.cards, key=lambda n: (not pile.doubts(n), not pile.is_wanted(n), self._title(n))
        )
        self._list.fill(_COLUMNS, [], self._cells)
        self._refresh()

    def _title(self, place: int) -> str:
        card = self._pile.cards[place]
        who = card.holder or card.printed_for
        spare = f"Spare {card.reading.code.spare}" if card.reading.code.spare else "Whose?"
        return self._desk.name(who) if isinstance(who, int) else who or spare

    def _cells(self, place: int) -> Cells:
        reading, title = self._pile.cards[place].reading, self._title(place)
        if not self._pile.is_wanted(place):
            why = "left out" if place in self._pile.left_out else "unused"
            return Cell(title, colour="quiet", struck=True), "", Cell(why, colour="quiet"), ""
        counts = (reading.buncos, reading.babies)
        return (
            Cell(title, fill="warn_wash" * bool(self._pile.doubts(place))),
            f"{reading.card.count(WIN)}{'?' * (BLANK in reading.card)}",
            *(f"{one.number}{'?' * (not one.is_sure)}" if one else "" for one in counts),
        )

    def _waiting(self) -> list[Doubt]:
        doubts = (doubt for place in self._order for doubt in self._pile.doubts(place))
        return [doubt for doubt in doubts if doubt not in self._pile.skipped]

    def _refresh(self) -> None:
        pile, waiting = self._pile, len(self._waiting())
        self.problem.say("")
        self._back.setEnabled(pile.is_answered)
        self._list.fill(_COLUMNS[: 3 + pile.night.rules.has_babies], self._order, self._cells)
        asked = count(waiting, "question") if waiting else "No questions"
        self._headline.setText(f"{count(len(pile.wanted), 'card')}. {asked}.")
        notes = " ".join([*notes_on(pile, self._desk.name), *self._advice])
        self._notes.hold(notice(notes, "warn") if notes else None)
        if self._list.key is None:
            self._list.go_to(self._order[0])
        else:
            self._show_card()

    def _open_card(self) -> None:
        self._show_card()
        self._marks.go_to_round(0)

    def _show_card(self) -> None:
        place, rules = self._list.key, self._pile.night.rules
        card, doubts = self._pile.cards[place], self._pile.doubts(place)
        self._place, reading, per_set = place, card.reading, len(rules.targets)
        self.doubt = next((one for one in doubts if one not in self._pile.skipped), None)
        self._picture.show_card(reading, [part_of(reading.code.layout, w) for _, w in doubts])
        self._question.setVisible(self.doubt is not None)
        if self.doubt:
            self._question.ask(reading, self.doubt[1], rules)
        self._name.field.setText(self._title(place) if card.holder else "")
        self._name.field.setModified(False)
        self._marks.card, self._marks.per_set = list(reading.card), per_set

        def cells(number: int) -> Cells:
            marks = reading.card[number * per_set : (number + 1) * per_set]
            washes = {WIN: "good_wash", BLANK: "warn_wash"}
            shown = (Cell(mark, fill=washes.get(mark, ""), bold=True) for mark in marks)
            return [
                f"Set {number + 1}",
                *shown,
                Cell(f"{marks.count(WIN)}–{marks.count(LOSS)}", colour="quiet"),
            ]

        targets = (Column(f"{face}s", 36, 1, CENTRE) for face in rules.targets)
        self._marks.fill([words("", 60, 0), *targets, Column("W–L", 56)], range(rules.sets), cells)
        self._marks.fit_height(8, least=2)
        for figure, field in self._counts.items():
            with QSignalBlocker(field):
                field.setValue(reading.counts[figure].number if figure in reading.counts else 0)
        for part in (self._babies, self._counts["babies"]):
            part.setVisible(rules.has_babies)
        with QSignalBlocker(self._out):
            self._out.setChecked(place in self._pile.left_out)

    def _focus(self) -> None:
        if self.doubt and self.doubt[1] is None:
            self._name.setFocus()
        elif self.doubt:
            self._question.take_focus()

    def _move_on(self) -> None:
        if not (waiting := self._waiting()):
            self.confirm.setFocus()
            return
        if self.doubt is None:
            self._list.go_to(waiting[0][0])
        self._focus()

    def _answer(self, answer: str | int | None = None) -> None:
        if self.doubt is None:
            return
        place, what = self.doubt
        if isinstance(what, int) and isinstance(answer, str):
            self._pile.mark(place, what, answer)
        elif isinstance(what, str) and isinstance(answer, int):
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
        self._pile.count(self._place, figure, number)
        self._refresh()

    def _leave_out(self, is_out: bool) -> None:
        self._pile.leave_out(self._place, is_out)
        self._refresh()
        if is_out:
            self._move_on()

    def _take_name(self) -> None:
        if not (self._name.field.isModified() and (name := self._name.text())):
            return
        known = {person.name: person.id for person in self._desk.people.values()}
        self._pile.name(self._place, known.get(name, name))
        self._refresh()

    def _leave_name(self) -> None:
        if self._name.meant and not self._name.field.hasFocus():
            self._try(self._take_name)

    def _try(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except Refusal as refusal:
            self.problem.say(str(refusal))
            return False
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter answers what she is at. Only on its button does it enter the cards."""
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
            return
        was_asked = bool(self._waiting())
        if self._try(self._take_name) and was_asked:
            self._move_on()

    def _take_back(self) -> None:
        if self._pile.is_answered and not self._is_reading:
            place = self._pile.take_back()
            self._refresh()
            self._list.go_to(place)
            self._focus()

    def _choose_night(self, night: int) -> None:
        self._pile.take_for(nights.night_of(self._desk.club, night))
        self._start()

    def take_photos(self, photos: Sequence[Source]) -> None:
        """More of the same night's cards, or better pictures of these."""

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
            self._desk.work("Reading the cards…", partial(_read, self._desk, photos), add)

    def _show_progress(self, doing: str) -> None:
        self._is_reading = bool(doing)
        for part in (self._body, self.confirm, self.cancel):  # a disabled window loses the keyboard
            part.setEnabled(not doing)
        self._headline.setText(doing)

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
        """Its club is closing, unless she pressed its own close button."""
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
        if nameless := [place for place, what in self._waiting() if what is None]:
            self._list.go_to(nameless[0])
            self._focus()
            raise Refusal("Say whose this card is, or tick “Leave this card out”.")
        if not (cards := pile.wanted):
            raise Refusal("There is no card to enter.")
        here = len(pile.night.here)
        night = desk.attempt(photo_cards.enter_cards, pile.night.id, cards)
        desk.go(NIGHT, NightPlace(night.id, "Play"))
        blanks, came = sum(card.reading.doubts for card in cards), len(night.here) - here
        desk.say(
            f"Entered {count(len(cards), 'card')}."
            + f" Checked in {count(came, 'player')}: mark who has paid at the Door." * bool(came)
            + f" {count(blanks, 'blank')} left to type." * bool(blanks),
            "warn" if blanks else "good",
        )
