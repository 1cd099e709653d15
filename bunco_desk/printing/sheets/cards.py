"""Score cards and ghost cards are printed four to a page, or two in large print, to cut apart."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.rules import Rules
from bunco_desk.printing.canvas import CENTRE, QUIET, Canvas
from bunco_desk.printing.catalogue import NoOptions, ScoreCardOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.gathering import Gathering, read_gathering
from bunco_desk.printing.large_print import in_large_print
from bunco_desk.printing.layout import cut_cards
from bunco_desk.printing.rules_text import ghost_rule
from bunco_desk.printing.stationery import Stationery
from bunco_desk.services.club import clubs
from bunco_desk.storage.club_file import ClubFile

_INSIDE_FRAME = 16  # in points
Card = Callable[[Canvas, QRectF, str], None]  # draws one card in a box, with a name or without


@dataclass(frozen=True, slots=True)
class ScoreCards(Document):
    """Each player gets a card of sets by rounds, as on the screen where the cards are typed in."""

    gathering: Gathering
    named_cards: bool
    large_print: bool = False

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: ScoreCardOptions) -> Self:
        gathering = read_gathering(club, night, options.headcount)
        return cls(gathering, options.named_cards, options.large_print)

    def pages(self, stationery: Stationery) -> list[Page]:
        gathering = self.gathering
        names = [gathering.name(person) for person in gathering.players] if self.named_cards else []
        names += [""] * (gathering.headcount - len(names))
        if self.large_print:
            return in_large_print(_card_pages(stationery, names, self._draw_large_card, across=1))
        return _card_pages(stationery, names, self._draw_card)

    @property
    def _tallied(self) -> list[str]:
        return ["Buncos", "Babies"] if self.gathering.rules.has_babies else ["Buncos"]

    def _draw_card(self, canvas: Canvas, box: QRectF, name: str) -> None:
        left, wide, tallied = box.left(), box.width(), self._tallied
        canvas.blank(QRectF(left, box.top(), wide, 26), "Name", name, 15)
        grid = box.adjusted(0, 30, 0, -50 - 23 * len(tallied))
        _draw_rounds(canvas, grid, self.gathering.rules, 1)
        for line, prompt in enumerate(tallied):
            canvas.blank(QRectF(left, grid.bottom() + 2 + line * 23, wide, 21), prompt)
        totals = QRectF(left, box.bottom() - 42, wide, 42)
        _draw_totals(canvas, totals, ["Wins", "Losses", *tallied], 16)

    def _draw_large_card(self, canvas: Canvas, box: QRectF, name: str) -> None:
        """Draw the rounds at the left of a wide card, and the marks and totals beside them."""
        canvas.blank(QRectF(box.left(), box.top(), box.width(), 41), "Name", name, 24)
        _draw_rounds(canvas, box.adjusted(0, 46, -186, 0), self.gathering.rules, 1.35)
        side = box.adjusted(box.width() - 172, 46, 0, 0)
        high = side.height() / 10
        for line, prompt in enumerate(self._tallied):
            canvas.blank(QRectF(side.left(), side.top() + line * 2 * high, 172, 1.8 * high), prompt)
        for line, titles in enumerate((["Wins", "Losses"], self._tallied)):
            totals = QRectF(side.left(), side.top() + (4.2 + 2.9 * line) * high, 172, 2.9 * high)
            _draw_totals(canvas, totals, titles, 22)


def _draw_rounds(canvas: Canvas, box: QRectF, rules: Rules, scale: float) -> None:
    """Draw a box for each round, with the dice above and the sets' names at the left."""
    grid = box.adjusted(38 * scale, 24 * scale, 0, 0)
    wide = grid.width() / len(rules.targets)
    high = min(44 * scale, grid.height() / rules.sets)
    canvas.text(QRectF(box.topLeft(), grid.topLeft()), "W/L", 11, colour=QUIET)
    for column, face in enumerate(rules.targets):
        middle = QPointF(grid.left() + (column + 0.5) * wide, grid.top() - 12.5 * scale)
        canvas.die(middle, 19 * scale, face)
    for row in range(rules.sets):
        top = grid.top() + row * high
        canvas.text(QRectF(box.left(), top, 36 * scale, high), f"Set {row + 1}", 12, "bold")
        for column in range(len(rules.targets)):
            canvas.box(QRectF(grid.left() + column * wide, top, wide, high))


def _draw_totals(canvas: Canvas, box: QRectF, titles: Sequence[str], head_high: float) -> None:
    wide = box.width() / len(titles)
    for column, title in enumerate(titles):
        cell = QRectF(box.left() + column * wide, box.top(), wide, box.height())
        head = QRectF(cell.left(), cell.top(), wide, head_high)
        canvas.box(head, canvas.wash, None)
        canvas.box(cell, None, canvas.accent, width=1)
        canvas.text(head, title, 11, "bold", canvas.accent, CENTRE)


@dataclass(frozen=True, slots=True)
class GhostCards(Document):
    """A ghost card holds an empty seat, and says who rolls for it."""

    rules: Rules
    ghost_names: Sequence[str]

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: NoOptions) -> Self:
        if night:
            return cls(night.rules, night.ghosts)
        return cls(clubs.club_details(club).rules, ())

    def pages(self, stationery: Stationery) -> list[Page]:
        return _card_pages(stationery, self.ghost_names, self._draw_card)

    def _draw_card(self, canvas: Canvas, box: QRectF, name: str) -> None:
        left, top, wide = box.left(), box.top(), box.width()
        canvas.text(QRectF(left, top + 8, wide, 80), "Ghost", 58, "title", canvas.accent, CENTRE)
        canvas.blank(QRectF(left, top + 100, wide, 32), "Name", name, 18)
        words = f"{ghost_rule(self.rules)} Partner, take this card along when you move."
        canvas.text(QRectF(left, top + 148, wide, box.height() - 160), words, 14, align=CENTRE)


def _card_pages(
    stationery: Stationery, names: Sequence[str], draw_card: Card, across: int = 2
) -> list[Page]:
    """Return pages with a card for each name. Cards with no name fill the last page."""

    def draw(first: int, canvas: Canvas) -> None:
        for place, card in enumerate(cut_cards(canvas, stationery, across, 2)):
            name = names[first + place] if first + place < len(names) else ""
            canvas.frame(card, 0.7)
            box = card.adjusted(_INSIDE_FRAME, _INSIDE_FRAME, -_INSIDE_FRAME, -_INSIDE_FRAME)
            left, top, wide = box.left(), box.top(), box.width()
            canvas.banner(QRectF(left + 4, top - 2, wide - 8, 32), place)
            canvas.trim(QPointF(left, top + 36), wide, 4)
            high = 16.0
            if canvas.least_size:
                high = canvas.height_of(stationery.occasion, wide, canvas.least_size)
            occasion = QRectF(left, top + 41, wide, min(high, 40))
            canvas.text(occasion, stationery.occasion, 10, colour=QUIET, align=CENTRE)
            box.setTop(occasion.bottom())
            draw_card(canvas, box, name)

    return [partial(draw, first) for first in range(0, max(1, len(names)), 2 * across)]
