"""The rules sheet shows the rolls that score, the rules point by point, and the prizes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt

from bunco_desk.domain.basics.words import count
from bunco_desk.printing.canvas import CENTRE, LARGE_TYPE, QUIET, TOP, Canvas, text_height
from bunco_desk.printing.document import Page
from bunco_desk.printing.gathering import LargeGatheringDocument
from bunco_desk.printing.large_print import in_large_print
from bunco_desk.printing.layout import FOOT, slim_body, slim_heading
from bunco_desk.printing.rules_text import (
    PrizeLine,
    Roll,
    playing_sections,
    prize_lines,
    prize_terms,
    scoring_rolls,
)
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import draw_page_number

_TITLE = "How we play"
_SIZES = [quarters / 4 for quarters in range(56, 15, -1)]  # of type, the largest first
_INSET, _GUTTER = 12, 26  # in points
_TOP_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
_TOP_CENTRE = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop


class _Block(NamedTuple):
    """A block is a part of the sheet that is never split. It is drawn in a box of its height."""

    high: float
    draw: Callable[[Canvas, QRectF], None]


class RulesSheet(LargeGatheringDocument):
    """The rules are one page, in the largest type that fits. In large print, they run on."""

    @property
    def usual_copies(self) -> int:
        return self.gathering.tables

    def pages(self, stationery: Stationery) -> list[Page]:
        body = slim_body(stationery, stationery.occasion, self.large_print)
        body.adjust(_INSET, 8, -_INSET, -FOOT if self.large_print else -4)
        if self.large_print:
            pages = _run_on(self._blocks(stationery, body.width(), LARGE_TYPE), body.height())
        else:
            for size in _SIZES:
                pages = [self._blocks(stationery, body.width(), size)]
                if _height(pages[0]) <= body.height():
                    break
        drawn: list[Page] = [partial(_draw, stationery, body, pages, n) for n in range(len(pages))]
        return in_large_print(drawn) if self.large_print else drawn

    def _blocks(self, stationery: Stationery, wide: float, size: float) -> list[_Block]:
        """Return the sheet's blocks from the top down. All but large print has two columns."""
        rules, columns = self.gathering.rules, 1 if self.large_print else 2
        narrow = (wide - _GUTTER * (columns - 1)) / columns
        sections = [
            _stack([_title(title, size), *(_point(line, narrow, size) for line in lines)], size)
            for title, lines in playing_sections(rules).items()
        ]
        rolls = _rolls(scoring_rolls(rules), wide, size)
        prizes = self._prizes(stationery, narrow, size)
        if self.large_print:
            return [rolls, *sections, *prizes]
        return [rolls, _two_columns([*sections, _stack(prizes)])]

    def _prizes(self, stationery: Stationery, wide: float, size: float) -> list[_Block]:
        gathering, pot = self.gathering, self.gathering.pot
        terms = " ".join(prize_terms(pot, stationery.money))
        if not terms:
            return []
        title = "Prizes"
        if any(prize.share for prize in pot.prizes):
            title += f" with {count(gathering.headcount, 'player')}"
        prizes = prize_lines(pot, gathering.prize_amounts, stationery.money)
        lines = [_prize(prize, wide, size) for prize in prizes]
        opening = [_title(title, size), _point(terms, wide, size, bullet=False), *lines[:6]]
        return [_stack(opening), *lines[6:]]


def _draw(
    stationery: Stationery,
    body: QRectF,
    pages: Sequence[Sequence[_Block]],
    index: int,
    canvas: Canvas,
) -> None:
    slim_heading(canvas, stationery, _TITLE, stationery.occasion)
    _stack(pages[index]).draw(canvas, body)
    if len(pages) > 1:
        draw_page_number(canvas, body, index, len(pages))


def _height(blocks: Sequence[_Block]) -> float:
    return sum(block.high for block in blocks)


def _run_on(blocks: Sequence[_Block], page_high: float) -> list[list[_Block]]:
    pages: list[list[_Block]] = [[]]
    for block in blocks:
        if pages[-1] and _height(pages[-1]) + block.high > page_high:
            pages.append([])
        pages[-1].append(block)
    return pages


def _stack(blocks: Sequence[_Block], space_below: float = 0) -> _Block:
    def draw(canvas: Canvas, box: QRectF) -> None:
        top = box.top()
        for block in blocks:
            block.draw(canvas, QRectF(box.left(), top, box.width(), block.high))
            top += block.high

    return _Block(_height(blocks) + space_below, draw)


def _beside(left: _Block, right: _Block) -> _Block:
    def draw(canvas: Canvas, box: QRectF) -> None:
        shift = (box.width() + _GUTTER) / 2
        left.draw(canvas, box.adjusted(0, 0, -shift, 0))
        right.draw(canvas, box.adjusted(shift, 0, 0, 0))

    return _Block(max(left.high, right.high), draw)


def _two_columns(blocks: Sequence[_Block]) -> _Block:
    """Set the blocks in two columns that are as near the same height as can be."""
    ways = (_beside(_stack(blocks[:n]), _stack(blocks[n:])) for n in range(1, len(blocks)))
    return min(ways, key=lambda way: way.high)


def _title(words: str, size: float) -> _Block:
    def draw(canvas: Canvas, box: QRectF) -> None:
        canvas.text(box, words, size * 1.25, "title", canvas.accent, TOP)

    return _Block(size * 1.9, draw)


def _point(words: str, wide: float, size: float, bullet: bool = True) -> _Block:
    indent = size if bullet else 0

    def draw(canvas: Canvas, box: QRectF) -> None:
        if bullet:
            dot = QRectF(box.left() + 1, box.top() + size * 0.47, size / 3, size / 3)
            canvas.box(dot, canvas.second, None, size / 6)
        canvas.paragraph(box.adjusted(indent, 0, 0, 0), words, size, align=TOP)

    return _Block(text_height(words, wide - indent, size) + size * 0.45, draw)


def _prize(prize: PrizeLine, wide: float, size: float) -> _Block:
    cash_wide = size * (0.68 * len(prize.cash) + 0.5)

    def draw(canvas: Canvas, box: QRectF) -> None:
        canvas.line(box.topLeft(), box.topRight())
        inside = box.adjusted(0, size * 0.25, 0, 0)
        canvas.paragraph(inside.adjusted(0, 0, -cash_wide, 0), prize.words, size, align=TOP)
        canvas.text(inside, prize.cash, size, "bold", align=_TOP_RIGHT)

    return _Block(text_height(prize.words, wide - cash_wide, size) + size * 0.5, draw)


def _rolls(rolls: Sequence[Roll], wide: float, size: float) -> _Block:
    """Return a row of panels, one for each kind of roll that scores."""
    gap, die = 8, size * 1.8
    panel = (wide + gap) / len(rolls) - gap
    titles = [f"{roll.name}\n{roll.worth}" for roll in rolls]
    title_high = max(text_height(title, panel - 12, size, "bold") for title in titles) + 2
    small = size if size >= LARGE_TYPE else max(size - 2, min(size, 10.2))
    how_high = max(text_height(roll.how, panel - 12, small) for roll in rolls) + 1
    high = die + title_high + how_high + 20

    def draw(canvas: Canvas, box: QRectF) -> None:
        for place, (roll, title) in enumerate(zip(rolls, titles, strict=True)):
            tile = QRectF(box.left() + place * (panel + gap), box.top(), panel, high)
            canvas.box(tile, canvas.wash, None if canvas.wash else QUIET, 8)
            for offset, face in enumerate(roll.dice, -1):
                middle = QPointF(tile.center().x() + offset * die * 1.2, tile.top() + 8 + die / 2)
                canvas.die(middle, die, face, solid=face == rolls[0].dice[0])
            words = QRectF(tile.left() + 6, tile.top() + die + 12, panel - 12, title_high)
            canvas.paragraph(words, title, size, "bold", canvas.accent, CENTRE)
            how = QRectF(words.left(), words.bottom(), words.width(), how_high)
            canvas.paragraph(how, roll.how, small, align=_TOP_CENTRE)

    return _Block(high + size * 1.2, draw)
