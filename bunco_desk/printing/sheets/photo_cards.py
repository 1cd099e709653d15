"""Photo cards can be read from a photo, so the theme keeps clear of their shapes and codes."""

from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Self

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from bunco_desk.corner_codes import modules
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.scorecards.photo_card import (
    CLEAR,
    CODE,
    HIGH,
    LINE_GREY,
    LINE_WIDTH,
    MODULES,
    TOTAL_HEAD,
    Box,
    CardCode,
    CardLayout,
    around,
    outline,
)
from bunco_desk.printing.canvas import CENTRE, INK, PAPER, QUIET, RIGHT, Canvas
from bunco_desk.printing.catalogue import PAPERS, CardOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.gathering import Gathering, read_gathering
from bunco_desk.printing.stationery import Stationery
from bunco_desk.storage.club_file import ClubFile

_MM = 72 / 25.4  # in points
_INWARD = 1.2  # mm toward the middle of the page, since no printer reaches its edge
_QUIET_ZONE = 2.0
_GREY = "#" + f"{round(255 * LINE_GREY):02X}" * 3
_HOW = "Put an X on W or L. Oops? Scribble it out and X the other."
_CODE_GREY = 36  # of 255. A code takes the theme's colour, but is no lighter than this.


@dataclass(frozen=True, slots=True)
class _Card:
    """A card knows whose it is and where it lies on its page, in mm."""

    code: CardCode
    name: str
    page: int
    cut: Box  # on the page
    origin: tuple[float, float]  # of its first code, on the page

    def at(self, box: Box) -> QRectF:
        """Return where a box of the card's layout lies on the page, in points."""
        x, y = self.origin
        return QRectF((x + box.x) * _MM, (y + box.y) * _MM, box.wide * _MM, box.high * _MM)


@dataclass(frozen=True, slots=True)
class PhotoCards(Document):
    """Each player gets a card whose corner codes say whose it is. Spares fill the last page."""

    gathering: Gathering
    named_cards: bool

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: CardOptions) -> Self:
        return cls(read_gathering(club, night, options.headcount), options.named_cards)

    def pages(self, stationery: Stationery) -> list[Page]:
        cards = self._cards(stationery.paper)
        wide, high = PAPERS[stationery.paper]

        def draw(page: int, canvas: Canvas) -> None:
            canvas.line(QPointF(0, high / 2), QPointF(wide, high / 2), dashed=True)
            if not cards[0].code.layout.is_wide:
                canvas.line(QPointF(wide / 2, 0), QPointF(wide / 2, high), dashed=True)
            for place, card in enumerate(card for card in cards if card.page == page):
                _draw_border_and_name(canvas, card, place, stationery.occasion)
                _draw_labels(canvas, card, self.gathering.rules)
                _draw_shapes_and_codes(canvas, card)

        return [partial(draw, page) for page in range(cards[-1].page + 1)]

    def places(self, stationery: Stationery) -> dict[str, object]:
        """Return where everything is printed, in mm, for making test photos."""
        return {"cards": [_places_on(card) for card in self._cards(stationery.paper)]}

    def _cards(self, paper: str) -> list[_Card]:
        layout = CardLayout.of(self.gathering.rules)
        across = 1 if layout.is_wide else 2
        cards_a_page = 2 * across
        wide, high = PAPERS[paper][0] / _MM / across, PAPERS[paper][1] / _MM / 2
        cards = []
        for index, (code, name) in enumerate(self._codes_and_names(layout, cards_a_page)):
            page, place = divmod(index, cards_a_page)
            row, column = divmod(place, across)
            cut = Box(column * wide, row * high, wide, high)
            origin = (
                cut.centre[0] - layout.wide / 2 + _INWARD * (across - 1 - 2 * column),
                cut.centre[1] - HIGH / 2 + _INWARD * (1 - 2 * row),
            )
            cards.append(_Card(code, name, page, cut, origin))
        return cards

    def _codes_and_names(self, layout: CardLayout, cards_a_page: int) -> list[tuple[CardCode, str]]:
        """Fill whole pages. Of two people who would have one code, the second gets a spare's."""
        people = self.gathering.players if self.named_cards else ()
        pages = ceil(max(self.gathering.headcount, len(people), 1) / cards_a_page)
        holders = [*people, *[None] * (pages * cards_a_page - len(people))]
        codes_and_names = []
        taken = set()
        spares = 0
        for person in holders:
            code = None if person is None else CardCode.of_person(layout, person)
            if code is None or code in taken:
                spares += 1
                code = CardCode.of_spare(layout, spares)
            taken.add(code)
            codes_and_names.append((code, "" if person is None else self.gathering.name(person)))
        return codes_and_names


def _places_on(card: _Card) -> dict[str, object]:
    left, top = card.origin[0] - card.cut.x, card.origin[1] - card.cut.y

    def at(box: Box) -> list[float]:
        return [round(n, 2) for n in (left + box.x, top + box.y, box.wide, box.high)]

    layout = card.code.layout
    return {
        "name": card.name or None,
        "page": card.page + 1,
        "rect": [round(n, 2) for n in card.cut],
        "rounds": [{"win": at(win), "loss": at(loss)} for win, loss in layout.rounds],
        "buncos": [at(box) for box in layout.buncos],
        "babies": [at(box) for box in layout.babies],
        "totals": {name: at(box) for name, box in layout.totals.items()},
    }


def _draw_border_and_name(canvas: Canvas, card: _Card, place: int, occasion: str) -> None:
    """Draw the border down each side, and the heading and the totals between the codes."""
    layout = card.code.layout
    canvas.frame(card.at(Box(0, 0, layout.wide, HIGH)), 0.52, corner_pieces=False)
    for code in layout.codes[::3]:
        canvas.box(card.at(code._replace(wide=layout.wide).grown(_QUIET_ZONE)), PAPER, None)
    left = CODE + _QUIET_ZONE + 1
    room = layout.wide - 2 * left
    banner = min(room, 84)
    canvas.banner(card.at(Box((layout.wide - banner) / 2, 0, banner, 8.4)), place)
    prompt = f"Spare {card.code.spare}. Name" if card.code.spare else "Name"
    canvas.blank(card.at(Box(left, 10, room, 6.4)), prompt, card.name, 14)
    canvas.text(card.at(Box(4, 17.3, layout.wide - 8, 3.4)), _HOW, 8, colour=QUIET, align=CENTRE)
    for total, cell in layout.totals.items():
        head = card.at(cell._replace(high=TOTAL_HEAD))
        canvas.box(head, canvas.wash, None)
        canvas.box(card.at(cell), None, canvas.accent)
        canvas.text(head, total.capitalize(), 7, "bold", canvas.accent, CENTRE)
    canvas.text(card.at(Box(left, 124.6, room, 3)), occasion, 7, colour=QUIET, align=CENTRE)
    canvas.trim(card.at(Box(left, 129, 0, 0)).topLeft(), room * _MM, 3)


def _draw_labels(canvas: Canvas, card: _Card, rules: Rules) -> None:
    """Draw the words and dice that say what each shape is for."""
    layout = card.code.layout
    fill, lettering = (canvas.accent, PAPER) if canvas.wash else (None, INK)
    for index, (win, loss) in enumerate(layout.rounds):
        set_index, row = divmod(index, layout.per_set)
        if row == 0:
            head = card.at(Box(win.x, win.y - 7.6, loss.x + loss.wide - win.x, 3))
            canvas.box(head, fill, canvas.accent, 4.5, 0.5)
            canvas.text(head, f"Set {set_index + 1}", 8, "bold", lettering, CENTRE)
            for letter, box in (("W", win), ("L", loss)):
                above = card.at(Box(box.x, box.y - 4.2, box.wide, 2.7))
                canvas.text(above, letter, 8.5, "bold", align=CENTRE)
        if set_index % layout.across == 0:
            middle = card.at(win._replace(x=win.x - CLEAR - 2.7, wide=0)).center()
            canvas.die(middle, 4.3 * _MM, rules.target(index))
    for name, shape, boxes in (
        ("Buncos", "star", layout.buncos),
        ("Babies", "heart", layout.babies),
    ):
        if boxes:
            area = around(boxes)
            beside = Box(3.2, area.centre[1] - 4.6, area.x - CLEAR - 3.6, 3.6)
            canvas.text(card.at(beside), name, 9, "bold", canvas.accent, RIGHT)
            for line, words in enumerate(("Cross off", f"one {shape}")):
                below = beside._replace(y=beside.y + 3.6 + 2.6 * line, high=2.6)
                canvas.text(card.at(below), words, 6.5, colour=QUIET, align=RIGHT)


def _code_colour(canvas: Canvas) -> str:
    """Return the theme's colour, made deep enough for a camera to take it for black."""
    if canvas.saves_ink:
        return "black"
    accent = QColor(canvas.accent)
    red, green, blue = accent.red(), accent.green(), accent.blue()
    share = min(1, _CODE_GREY / max(1, 0.299 * red + 0.587 * green + 0.114 * blue))
    return QColor(round(red * share), round(green * share), round(blue * share)).name()


def _draw_shapes_and_codes(canvas: Canvas, card: _Card) -> None:
    """Draw what the reader looks for. It has the same place and shape in every theme."""
    layout, side = card.code.layout, CODE / MODULES
    for shape, box in layout.shapes:
        corners = [card.at(Box(x, y, 0, 0)).topLeft() for x, y in outline(shape, box)]
        canvas.polygon(corners, _GREY, LINE_WIDTH * _MM)
    for corner, code in enumerate(layout.codes):
        canvas.squares(
            (
                card.at(Box(code.x + column * side, code.y + row * side, side, side))
                for row, line in enumerate(modules(card.code.digits(corner)))
                for column, is_black in enumerate(line)
                if is_black
            ),
            _code_colour(canvas),
        )
