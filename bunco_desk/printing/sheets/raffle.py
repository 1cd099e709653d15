"""A raffle prints a label for each basket's jar, and afterwards the winners' sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.fundraiser.raffle import BasketLine, basket_lines, basket_name, draw_words
from bunco_desk.domain.fundraiser.raffle_money import RaffleMoney, raffle_money
from bunco_desk.domain.model.event import Basket, Draw
from bunco_desk.domain.model.night import Night
from bunco_desk.printing.canvas import CENTRE, INK, QUIET, Canvas, Face
from bunco_desk.printing.catalogue import NoOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.layout import cut_cards
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import Column, Row, Table, number, table_pages
from bunco_desk.services.club import members
from bunco_desk.storage.club_file import ClubFile

_ACROSS, _DOWN = 2, 2
_LABELS_A_PAGE = _ACROSS * _DOWN
_LINE = 21  # a row's height, in points
_BLANK_LINES = 12
_WINNER_COLUMNS = (
    Column("No.", 0.9, CENTRE),
    Column("Basket", 4),
    Column("Donated by", 3.2),
    number("Value", 1.7),
    Column("Winner", 4.6),
    Column("Draw", 2.6),
)


@dataclass(frozen=True, slots=True)
class BasketLabels(Document):
    """Each basket gets a label, four to a page. The rest of the last page is to fill in by hand."""

    baskets: Sequence[Basket]

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: NoOptions) -> Self:
        return cls([line.basket for line in basket_lines(night)] if night else ())

    def pages(self, stationery: Stationery) -> list[Page]:
        starts = range(0, len(self.baskets) or 1, _LABELS_A_PAGE)
        return [partial(self._draw_page, stationery, first) for first in starts]

    def _draw_page(self, stationery: Stationery, first: int, canvas: Canvas) -> None:
        for place, box in enumerate(cut_cards(canvas, stationery, _ACROSS, _DOWN)):
            canvas.frame(box, 0.7)
            inside = box.adjusted(26, 30, -26, -26)
            if first + place < len(self.baskets):
                _draw_label(canvas, inside, stationery, self.baskets[first + place])
            else:
                _draw_blank_label(canvas, inside)


def _draw_label(canvas: Canvas, box: QRectF, stationery: Stationery, basket: Basket) -> None:
    worth = f"Valued at {stationery.money(basket.value)}" if basket.value else ""
    parts: tuple[tuple[str, float, float, Face, str], ...] = (
        (str(basket.number), 0.29, 72, "title", canvas.accent),
        (basket.title, 0.23, 26, "title", INK),
        (basket.about, 0.27, 14, "body", INK),
        (basket.donor and f"Donated by {basket.donor}", 0.13, 14, "body", QUIET),
        (worth, 0.08, 16, "bold", INK),
    )
    parts = tuple(part for part in parts if part[0])
    top = box.top() + box.height() * (1 - sum(part[1] for part in parts)) / 2
    for text, share, size, face, colour in parts:
        band = QRectF(box.left(), top, box.width(), share * box.height())
        canvas.paragraph(band, text, size, face, colour, CENTRE)
        top = band.bottom()


def _draw_blank_label(canvas: Canvas, box: QRectF) -> None:
    for line, prompt in enumerate(("No.", "Basket", "Donated by", "Value")):
        top = box.topLeft() + QPointF(0, 30 + line * 62)
        canvas.blank(QRectF(top.x(), top.y(), box.width(), 30), prompt)


@dataclass(frozen=True, slots=True)
class RaffleWinners(Document):
    """This sheet has each basket's winner, what is unclaimed, and the raffle's money."""

    lines: Sequence[BasketLine]
    people: Mapping[PersonId, Person]
    money: RaffleMoney

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: NoOptions) -> Self:
        if night is None:
            return cls((), {}, RaffleMoney())
        return cls(basket_lines(night), members.everyone(club), raffle_money(night))

    def pages(self, stationery: Stationery) -> list[Page]:
        tables = [self._winners(stationery), self._unclaimed(), self._money(stationery)]
        signers = (("Drawn by", ""), ("Witness", ""))
        return table_pages(stationery, "Raffle winners", tables, stationery.occasion, signers)

    def _who(self, draw: Draw | None) -> str:
        if draw is None:
            return ""
        return draw_words(draw, self.people[draw.person].name if draw.person else "")

    def _winners(self, stationery: Stationery) -> Table:
        rows = []
        for line in self.lines:
            basket = line.basket
            worth = stationery.exact(basket.value) if basket.value else None
            cells = [basket.number, basket.title, basket.donor, worth, self._who(line.winner)]
            rows.append(Row([*cells, line.state if line.draws else None]))
            passed = ([*[None] * 4, self._who(draw), "Passed over"] for draw in line.passed)
            rows += (Row(cells, quiet=True) for cells in passed)
        if self._is_blank:
            rows = [Row([None] * len(_WINNER_COLUMNS))] * _BLANK_LINES
        return Table(_WINNER_COLUMNS, rows, _LINE + 5)

    def _unclaimed(self) -> Table:
        rows = []
        for line in self.lines:
            if line.draws and not line.is_claimed:
                winner = self._who(line.winner) or "To be drawn again"
                rows.append(Row([basket_name(line.basket), winner, None]))
        columns = (Column("Unclaimed", 5), Column("Held for", 5), Column("Picked up on", 2.5))
        return Table(columns, rows, _LINE + 5)

    def _money(self, stationery: Stationery) -> Table:
        money = self.money
        parts = {"Sales": money.takings, "Costs": money.costs, "The 50/50": money.fifty_fifty}
        rows = []
        for title, amounts in parts.items():
            rows.append(Row([title, stationery.exact(amounts.total())], strong=True))
            rows += (Row([f"    {what}", stationery.exact(n)]) for what, n in amounts.items())
        raised = stationery.exact(sum(amounts.total() for amounts in parts.values()))
        rows.append(Row(["Raised by the raffle", raised], strong=True, shaded=True))
        columns = (Column("Money", 5), number("Amount"))
        return Table(columns, [] if self._is_blank else rows, _LINE)

    @property
    def _is_blank(self) -> bool:
        return not self.lines and self.money == RaffleMoney()
