"""Score cards that can be read from a photo. The theme keeps clear of the shapes and the codes."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.corner_codes import modules
from bunco_desk.domain.scorecards.photo_card import (
    CLEAR,
    CODE,
    HIGH,
    LINE_GREY,
    LINE_WIDTH,
    MODULES,
    Box,
    CardCode,
    CardLayout,
    around,
    outline,
)
from bunco_desk.printing.canvas import CENTRE, INK, PAPER, QUIET, RIGHT, Canvas
from bunco_desk.printing.catalogue import PAPERS
from bunco_desk.printing.job import Job
from bunco_desk.printing.pages import Page

_MM = 72 / 25.4  # in points
_INWARD = 1.2  # mm toward the middle of the page, since no printer reaches its edge
_QUIET_ZONE = 2.0
_GREY = "#" + f"{round(255 * LINE_GREY):02X}" * 3
_HOW = "Put an X on W or L. Oops? Scribble it out and X the other."


@dataclass(frozen=True, slots=True)
class _Card:
    code: CardCode
    name: str
    page: int
    cut: Box  # on the page
    origin: tuple[float, float]  # of its first code, on the page

    def at(self, box: Box) -> QRectF:
        x, y = self.origin
        return QRectF((x + box.x) * _MM, (y + box.y) * _MM, box.wide * _MM, box.high * _MM)


def _cards(job: Job) -> list[_Card]:
    """Of two people who would have one code, the second gets a spare's."""
    layout = CardLayout.of(job.rules)
    across = 1 if layout.is_wide else 2
    people = list(job.players) * job.named_cards
    number = -(-max(job.headcount, len(people), 1) // (2 * across)) * 2 * across
    wide, high = PAPERS[job.paper][0] / _MM / across, PAPERS[job.paper][1] / _MM / 2
    cards, taken, spares = [], set(), 0
    for n in range(number):
        code = CardCode.of_person(layout, people[n]) if n < len(people) else None
        if code is None or code in taken:
            spares += 1
            code = CardCode.of_spare(layout, spares)
        taken.add(code)
        page, place = divmod(n, 2 * across)
        row, column = divmod(place, across)
        cut = Box(column * wide, row * high, wide, high)
        origin = (
            cut.centre[0] - layout.wide / 2 + _INWARD * (across - 1 - 2 * column),
            cut.centre[1] - HIGH / 2 + _INWARD * (1 - 2 * row),
        )
        cards.append(_Card(code, job.name(people[n]) if n < len(people) else "", page, cut, origin))
    return cards


def photo_cards(job: Job) -> list[Page]:
    cards, (wide, high) = _cards(job), PAPERS[job.paper]

    def draw(page: int, canvas: Canvas) -> None:
        canvas.line(QPointF(0, high / 2), QPointF(wide, high / 2), dashed=True)
        if not cards[0].code.layout.is_wide:
            canvas.line(QPointF(wide / 2, 0), QPointF(wide / 2, high), dashed=True)
        for number, card in enumerate(card for card in cards if card.page == page):
            _dress(canvas, job, card, number)
            _label(canvas, job, card)
            _to_be_read(canvas, card)

    return [partial(draw, page) for page in range(cards[-1].page + 1)]


def places(job: Job) -> dict[str, object]:
    """Where everything is printed, in mm, for making test photos."""

    def of(card: _Card) -> dict[str, object]:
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
        }

    return {"cards": [of(card) for card in _cards(job)]}


def _dress(canvas: Canvas, job: Job, card: _Card, number: int) -> None:
    """The border, with the codes as its corners, and all that lies between those."""
    layout = card.code.layout
    canvas.frame(card.at(Box(0, 0, layout.wide, HIGH)), 0.52, corner_pieces=False)
    for code in layout.codes:
        canvas.box(card.at(code.grown(_QUIET_ZONE)), PAPER, None)
    left = CODE + _QUIET_ZONE + 1
    room = layout.wide - 2 * left
    canvas.banner(card.at(Box(layout.wide / 2 - 31.5, 3.4, 63, 7.6)), number)
    prompt = f"Spare {card.code.spare}. Name" if card.code.spare else "Name"
    canvas.blank(card.at(Box(left, 11.2, room, 6.8)), prompt, card.name, 14)
    canvas.text(card.at(Box(4, 18.3, layout.wide - 8, 3.4)), _HOW, 8, colour=QUIET, align=CENTRE)
    totals = ["Wins", "Losses", "Buncos", "Babies"][: 3 + layout.has_babies]
    for n, total in enumerate(totals):
        cell = Box(left + n * room / len(totals), 115.2, room / len(totals), 8.6)
        head = card.at(cell._replace(high=2.8))
        canvas.box(head, canvas.wash, None)
        canvas.box(card.at(cell), None, canvas.accent)
        canvas.text(head, total, 7, "bold", canvas.accent, CENTRE)
    canvas.text(card.at(Box(left, 124, room, 3)), job.occasion, 7, colour=QUIET, align=CENTRE)


def _label(canvas: Canvas, job: Job, card: _Card) -> None:
    layout = card.code.layout
    for index, (win, loss) in enumerate(layout.rounds):
        number, row = divmod(index, layout.per_set)
        if row == 0:
            head = card.at(Box(win.x, win.y - 7.6, loss.x + loss.wide - win.x, 3))
            canvas.box(head, canvas.wash and canvas.accent, canvas.accent, 4.5, 0.5)
            canvas.text(head, f"Set {number + 1}", 8, "bold", PAPER if canvas.wash else INK, CENTRE)
            for letter, box in (("W", win), ("L", loss)):
                above = card.at(Box(box.x, box.y - 4.2, box.wide, 2.7))
                canvas.text(above, letter, 8.5, "bold", align=CENTRE)
        if number % layout.across == 0:
            middle = card.at(win._replace(x=win.x - CLEAR - 2.7, wide=0)).center()
            canvas.die(middle, 4.3 * _MM, job.rules.target(index))
    for name, shapes in (("Buncos", layout.buncos), ("Babies", layout.babies)):
        if shapes:
            row_of = around(shapes)
            beside = card.at(Box(3.6, row_of.y, row_of.x - CLEAR - 4, row_of.high))
            canvas.text(beside, name, 9, "bold", canvas.accent, RIGHT)


def _to_be_read(canvas: Canvas, card: _Card) -> None:
    layout, side = card.code.layout, CODE / MODULES
    for shape, box in layout.shapes:
        corners = [card.at(Box(x, y, 0, 0)).topLeft() for x, y in outline(shape, box)]
        canvas.polygon(corners, _GREY, LINE_WIDTH * _MM)
    for corner, code in enumerate(layout.codes):
        canvas.squares(
            card.at(Box(code.x + column * side, code.y + row * side, side, side))
            for row, line in enumerate(modules(card.code.digits(corner)))
            for column, is_black in enumerate(line)
            if is_black
        )
