"""A thank-you letter is one page: the letter itself, and below it what the tax office wants."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Self

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.fundraiser.letters import addressed_as, letter_body, tax_note, worths_wanted
from bunco_desk.domain.fundraiser.purchases import Valued, unknown_worths
from bunco_desk.domain.fundraiser.supporters import Support, support
from bunco_desk.domain.model.night import Night
from bunco_desk.printing.canvas import CENTRE, TOP, Canvas
from bunco_desk.printing.catalogue import NoOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.layout import draw_notice, whole_page
from bunco_desk.printing.stationery import Stationery
from bunco_desk.services.fundraiser.supporters import givers_of
from bunco_desk.storage.club_file import ClubFile

_TITLE = "Thank-you letters"
_MARGIN, _HEAD = 72, 80  # in points
_LETTER_TYPE, _NOTE_TYPE = 14, 12
_TALLEST_NOTE, _NOTE_PADDING, _NOTE_TITLE = 190, 12, 18


@dataclass(frozen=True, slots=True)
class ThankYouLetters(Document):
    """Each giver gets a letter of one page. A long one is set smaller."""

    night: Night | None
    givers: Sequence[Support] = ()

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: NoOptions) -> Self:
        return cls.of(night, givers_of(club, night) if night else ())

    @classmethod
    def of(
        cls,
        night: Night | None,
        givers: Sequence[Support] | None = None,
        thanking: Sequence[str] = (),
    ) -> Self:
        """Take those of the givers who get a letter. `thanking` names only some of them."""
        if givers is None:
            givers = support(night) if night else ()
        if chosen := set(map(name_key, thanking)):
            givers = [giver for giver in givers if name_key(giver.supporter.name) in chosen]
        return cls(night, [giver for giver in givers if giver.gets_letter])

    @property
    def unknown_worths(self) -> list[Valued]:
        return unknown_worths(self.night, self.givers) if self.night else []

    def check_complete(self) -> None:
        if self.night and (wanted := worths_wanted(self.night, self.givers)):
            raise Refusal(
                f"{wanted} Enter it in the window: on Supporters, under Letters, "
                "choose “What things are worth”."
            )

    def pages(self, stationery: Stationery) -> list[Page]:
        if self.night is None or not self.givers:
            text = "A letter appears here for each supporter whose gift is recorded."
            return [partial(draw_notice, stationery, _TITLE, text)]
        return [partial(_draw_letter, stationery, self.night, giver) for giver in self.givers]


def _draw_letter(stationery: Stationery, night: Night, giver: Support, canvas: Canvas) -> None:
    letter, supporter = night.event.letter, giver.supporter
    if wanted := worths_wanted(night, [giver]):
        text = f"The letter to {supporter.name} is not ready. {wanted} Printing asks for it."
        draw_notice(stationery, _TITLE, text, canvas)
        return
    page = whole_page(stationery).adjusted(_MARGIN, 40, -_MARGIN, -44)
    _draw_letterhead(canvas, page, letter.charity or stationery.club)
    body = page.adjusted(0, _HEAD, 0, 0)
    note = tax_note(night, giver, stationery.money, stationery.spell)
    note_height = min(_TALLEST_NOTE, canvas.height_of(note, _inside(page).width(), _NOTE_TYPE))
    foot = QRectF(page)
    foot.setTop(page.bottom() - note_height - _NOTE_TITLE - 2 * _NOTE_PADDING)
    if note:
        body.setBottom(foot.top() - 8)
    lines = (supporter.contact, addressed_as(giver), supporter.address)
    addressee = list(dict.fromkeys(filter(None, lines)))
    paragraphs = (
        stationery.spell(date.today()),
        "\n".join(addressee) if len(addressee) > 1 else "",
        letter_body(night, stationery.club, giver, stationery.money, stationery.spell),
        "\n" + "\n".join(filter(None, (letter.signer, stationery.club))),
    )
    canvas.paragraph(body, "\n\n".join(filter(None, paragraphs)), _LETTER_TYPE, align=TOP)
    if note:
        _draw_note(canvas, foot, note)


def _draw_letterhead(canvas: Canvas, page: QRectF, sender: str) -> None:
    band = QRectF(page.left(), page.top(), page.width(), 46)
    for ornament, x in enumerate((band.left() + 20, band.right() - 20)):
        canvas.ornament(QPointF(x, band.center().y()), 40, ornament)
    canvas.text(band.adjusted(50, 0, -50, 0), sender, 24, "title", canvas.accent, CENTRE)
    canvas.trim(QPointF(band.left(), band.bottom() + 10), band.width())


def _inside(box: QRectF) -> QRectF:
    return box.adjusted(_NOTE_PADDING, _NOTE_PADDING, -_NOTE_PADDING, -_NOTE_PADDING)


def _draw_note(canvas: Canvas, box: QRectF, note: str) -> None:
    canvas.box(box, canvas.wash, radius=8)
    inside = _inside(box)
    canvas.text(inside, "For your records", _NOTE_TYPE, "bold", canvas.accent, TOP)
    canvas.paragraph(inside.adjusted(0, _NOTE_TITLE, 0, 0), note, _NOTE_TYPE, align=TOP)
