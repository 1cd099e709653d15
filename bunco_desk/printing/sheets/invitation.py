"""An invitation says when and where to come, and whom to tell by when."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from typing import Self

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.messages import clock_words, place_of
from bunco_desk.printing.canvas import CENTRE, QUIET, Canvas
from bunco_desk.printing.catalogue import REPLY_DAYS, InvitationOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.layout import page_edge
from bunco_desk.printing.stationery import Stationery
from bunco_desk.services.club import clubs, members
from bunco_desk.services.season import planning
from bunco_desk.storage.club_file import ClubFile

_MOST_DAYS = 365
_DETAILS_TOP = 236  # in points, below the top of the banner


@dataclass(frozen=True, slots=True)
class Invitation(Document):
    """Whatever the club file does not know has a line to write on."""

    night: Night | None
    people: Mapping[PersonId, Person]
    pay_in: Cents
    usual_time: str
    reply_to: PersonId | None = None  # `None` for the host
    reply_days: int | None = REPLY_DAYS  # before the night; `None` leaves a blank
    is_drop_in: bool = False  # with nobody to reply to, it asks for no reply

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: InvitationOptions) -> Self:
        pot = night.pot if night else clubs.club_details(club).pot
        reply_to = members.find_person(club, options.reply_to) if options.reply_to else None
        if options.reply_to and reply_to is None:
            raise Refusal(f"Nobody in the club is called {options.reply_to}.")
        people, usual_time = members.everyone(club), planning.usual_time(club)
        is_drop_in = clubs.club_details(club).drop_in and not (night and night.kind == "fundraiser")
        days = _days(options.reply_by)
        return cls(night, people, pot.pay_in, usual_time, reply_to, days, is_drop_in)

    def pages(self, stationery: Stationery) -> list[Page]:
        return [partial(self._draw, stationery)]

    def _draw(self, stationery: Stationery, canvas: Canvas) -> None:
        night, page = self.night, page_edge(stationery)
        canvas.frame(page, 1.6)
        inner = page.adjusted(60, 48, -60, -44)

        def band(top: float, high: float) -> QRectF:
            return QRectF(inner.left(), inner.top() + top, inner.width(), high)

        canvas.banner(band(0, 60))
        canvas.text(band(70, 54), "You're invited!", 42, "title", align=CENTRE)
        title = stationery.title or stationery.club
        canvas.text(band(124, 36), title, 22, colour=QUIET, align=CENTRE)
        if night and night.note:  # it has the place of the dice, since there is no other room
            canvas.paragraph(band(162, 68), night.note, 20, align=CENTRE)
        else:
            for offset in (-58, 0, 58):
                canvas.die(QPointF(page.center().x() + offset, inner.top() + 194), 44, 6, True)
        details = self._details(stationery)
        step = min(80, (inner.height() - _DETAILS_TOP - 100) / len(details))
        for line, (prompt, text) in enumerate(details.items()):
            _draw_detail(canvas, band(_DETAILS_TOP + line * step, step - 6), prompt, text)
        self._draw_reply(canvas, band(inner.height() - 94, 94), stationery)

    def _details(self, stationery: Stationery) -> dict[str, str]:
        night = self.night
        details = {
            "Date": _day_words(night.date, stationery) if night else "",
            "Time": clock_words(night.starts or self.usual_time) if night else "",
            "Place": place_of(night, self.people) if night else "",
        }
        if self.pay_in:
            details["Cost"] = f"{stationery.money(self.pay_in)} to play"
        if night and night.cause:
            details["To benefit"] = night.cause
        return details

    def _draw_reply(self, canvas: Canvas, box: QRectF, stationery: Stationery) -> None:
        canvas.box(box, canvas.wash, canvas.accent, 10)
        if self.is_drop_in and not self._contact():
            words = "Everyone is welcome. No need to sign up: just come!"
            canvas.paragraph(box.adjusted(18, 8, -18, -8), words, 20, "bold", align=CENTRE)
            return
        lines = {"Please RSVP to": self._contact(), "by": self._last_day(stationery)}
        for place, (prompt, text) in enumerate(lines.items()):
            line = box.adjusted(18, 8 + 38 * place, -18, -48 + 38 * place)
            if text:
                canvas.paragraph(line, f"{prompt} {text}", 17, "bold", align=CENTRE)
            else:
                canvas.blank(line.adjusted(0, 4, 0, -4), prompt if not place else "RSVP by")

    def _contact(self) -> str:
        who = self.reply_to or (self.night.host if self.night else None)
        if who is None:
            return ""
        person = self.people[who]
        way = person.phone or person.email
        return f"{person.name} at {way}" if way else person.name

    def _last_day(self, stationery: Stationery) -> str:
        """Return the day to reply by. If that has passed and the night has not, return nothing."""
        if self.night is None or self.reply_days is None:
            return ""
        day = self.night.date - timedelta(self.reply_days)
        return "" if day < date.today() <= self.night.date else _day_words(day, stationery)


def _days(reply_by: str) -> int | None:
    if reply_by == "blank":
        return None
    if not (reply_by.isdecimal() and len(reply_by) < 4 and int(reply_by) <= _MOST_DAYS):
        raise Refusal(
            f"“{reply_by}” does not say when to reply by. "
            f"Give the days before the night, up to {_MOST_DAYS}, or “blank”."
        )
    return int(reply_by)


def _day_words(day: date, stationery: Stationery) -> str:
    return f"{day:%A}, {stationery.spell(day)}"


def _draw_detail(canvas: Canvas, box: QRectF, prompt: str, text: str) -> None:
    title = QRectF(box.left(), box.top(), box.width(), 16)
    canvas.text(title, prompt.upper(), 12, "bold", canvas.accent, CENTRE)
    below = box.adjusted(0, 16, 0, 0)
    if text:
        canvas.paragraph(below, text, 22, "bold", align=CENTRE)
    else:
        canvas.blank(below.adjusted(60, 0, -66, -8), "")
