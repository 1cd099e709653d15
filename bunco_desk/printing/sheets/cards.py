"""Score cards and ghost cards are printed four to a page, with lines to cut along."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.rules import Rules
from bunco_desk.printing.canvas import CENTRE, QUIET, Canvas
from bunco_desk.printing.catalogue import CardOptions, NoOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.gathering import Gathering, read_gathering
from bunco_desk.printing.layout import whole_page
from bunco_desk.printing.rules_text import ghost_rule
from bunco_desk.printing.stationery import Stationery
from bunco_desk.services.club import clubs
from bunco_desk.storage.club_file import ClubFile

_CARDS_A_PAGE = 4
_EDGE, _GUTTER = 33, 21
Card = Callable[[Canvas, QRectF, str], None]  # draws one card in a box, with a name or without


@dataclass(frozen=True, slots=True)
class ScoreCards(Document):
    """Each player gets a card of sets by rounds, as on the screen where the cards are typed in."""

    gathering: Gathering
    named_cards: bool

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: CardOptions) -> Self:
        return cls(read_gathering(club, night, options.headcount), options.named_cards)

    def pages(self, stationery: Stationery) -> list[Page]:
        gathering = self.gathering
        names = [gathering.name(person) for person in gathering.players] if self.named_cards else []
        blanks = [""] * (gathering.headcount - len(names))
        return _four_to_a_page(stationery, names + blanks, self._draw_card)

    def _draw_card(self, canvas: Canvas, box: QRectF, name: str) -> None:
        rules = self.gathering.rules
        left, wide = box.left(), box.width()
        tallied = ["Buncos", "Babies"] if rules.has_babies else ["Buncos"]
        canvas.blank(QRectF(left, box.top(), wide, 28), "Name", name, 15)
        grid_high = box.height() - 60 - 52 - 23 * len(tallied)
        grid = QRectF(left + 40, box.top() + 60, wide - 40, grid_high)
        _draw_rounds(canvas, left, grid, rules)
        for line, prompt in enumerate(tallied):
            canvas.blank(QRectF(left, grid.bottom() + 2 + line * 23, wide, 21), prompt)
        _draw_totals(canvas, box, ["Wins", "Losses", *tallied])


def _draw_rounds(canvas: Canvas, left: float, grid: QRectF, rules: Rules) -> None:
    """Draw a box for each round in `grid`, with the dice above and the sets' names at `left`."""
    wide = grid.width() / len(rules.targets)
    high = min(44, grid.height() / rules.sets)
    canvas.text(QRectF(left, grid.top() - 24, 38, 22), "W/L", 11, colour=QUIET)
    for column, face in enumerate(rules.targets):
        canvas.die(QPointF(grid.left() + (column + 0.5) * wide, grid.top() - 13), 19, face)
    for row in range(rules.sets):
        top = grid.top() + row * high
        canvas.text(QRectF(left, top, 38, high), f"Set {row + 1}", 12, "bold")
        for column in range(len(rules.targets)):
            canvas.box(QRectF(grid.left() + column * wide, top, wide, high))


def _draw_totals(canvas: Canvas, card: QRectF, titles: Sequence[str]) -> None:
    wide = card.width() / len(titles)
    for column, title in enumerate(titles):
        cell = QRectF(card.left() + column * wide, card.bottom() - 44, wide, 44)
        head = cell.adjusted(0, 0, 0, -28)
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
        return _four_to_a_page(stationery, self.ghost_names, self._draw_card)

    def _draw_card(self, canvas: Canvas, box: QRectF, name: str) -> None:
        left, top, wide = box.left(), box.top(), box.width()
        canvas.text(QRectF(left, top + 8, wide, 80), "Ghost", 58, "title", canvas.accent, CENTRE)
        canvas.blank(QRectF(left, top + 100, wide, 32), "Her name", name, 18)
        words = f"{ghost_rule(self.rules)} When her side moves, her partner takes this card along."
        canvas.text(QRectF(left, top + 148, wide, box.height() - 160), words, 14, align=CENTRE)


def _four_to_a_page(stationery: Stationery, names: Sequence[str], draw_card: Card) -> list[Page]:
    """Return pages with a card for each name. Cards with no name fill the last page."""
    page = whole_page(stationery)
    middle = page.center()
    wide, high = middle.x() - _EDGE - _GUTTER, middle.y() - _EDGE - _GUTTER

    def draw(first: int, canvas: Canvas) -> None:
        canvas.line(QPointF(middle.x(), 0), QPointF(middle.x(), page.bottom()), dashed=True)
        canvas.line(QPointF(0, middle.y()), QPointF(page.right(), middle.y()), dashed=True)
        for place in range(_CARDS_A_PAGE):
            name = names[first + place] if first + place < len(names) else ""
            row, column = divmod(place, 2)
            left = middle.x() + _GUTTER if column else _EDGE
            top = middle.y() + _GUTTER if row else _EDGE
            canvas.frame(QRectF(left, top, wide, high).adjusted(-16, -16, 16, 16), 0.7)
            canvas.banner(QRectF(left + 4, top, wide - 8, 34), place)
            canvas.trim(QPointF(left, top + 41), wide, 4)
            below_banner = QRectF(left, top + 46, wide, 16)
            canvas.text(below_banner, stationery.occasion, 10, colour=QUIET, align=CENTRE)
            draw_card(canvas, QRectF(left, top + 64, wide, high - 64), name)

    return [partial(draw, first) for first in range(0, max(1, len(names)), _CARDS_A_PAGE)]
