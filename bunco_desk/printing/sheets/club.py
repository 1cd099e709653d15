"""The host schedule, the phone list and the invitation are printed between nights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person, PersonId, birthday_words, in_calling_order
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.messages import clock_words, place_of
from bunco_desk.printing.canvas import CENTRE, QUIET, Canvas
from bunco_desk.printing.catalogue import HostScheduleOptions, NoOptions, PhoneListOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.layout import page_edge
from bunco_desk.printing.night_season import season_of
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import Column, Row, Table, table_pages
from bunco_desk.services.club import clubs, members
from bunco_desk.services.season import planning
from bunco_desk.storage.club_file import ClubFile

_BLANK_LINES = 12


@dataclass(frozen=True, slots=True)
class HostSchedule(Document):
    """The schedule lists the nights ahead with their hosts, or with none ahead, the season's."""

    nights: Sequence[NightHeading]
    people: Mapping[PersonId, Person]
    usual_time: str
    private: bool  # whether a host's address stands in for a missing place
    has_hosts: bool = True

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: HostScheduleOptions) -> Self:
        nights = planning.upcoming(club) or planning.schedule(club, season_of(club, night))
        has_hosts = not clubs.club_details(club).drop_in or any(night.host for night in nights)
        return cls(
            nights, members.everyone(club), planning.usual_time(club), options.private, has_hosts
        )

    def pages(self, stationery: Stationery) -> list[Page]:
        rows = [self._cells(night, stationery) for night in self.nights]
        columns = [Column("Night", 4), Column("Host", 4), Column("Time", 1.7), Column("Place", 4.6)]
        if not self.has_hosts:
            del columns[1]
            rows = [[day, *rest] for day, _, *rest in rows]
        table = _without_empty_columns(columns, rows, 36)
        title = "Who hosts when" if self.has_hosts else "When we play"
        return table_pages(stationery, title, [table], stationery.club)

    def _cells(self, night: NightHeading, stationery: Stationery) -> list[str]:
        day = f"{night.date:%a} {stationery.spell(night.date)}"
        place = night.place
        if not place and night.host and self.private:
            place = _address_line(self.people[night.host])
        return [
            f"{day} · {night.title}" if night.title else day,
            listed(self.people[host].name for host in (night.host, night.co_host) if host),
            clock_words(night.starts or self.usual_time),
            place,
        ]


@dataclass(frozen=True, slots=True)
class PhoneList(Document):
    """The phone list says how to reach the members and the subs who are not archived."""

    people: Sequence[Person]
    private: bool  # whether it has addresses and birthdays

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: PhoneListOptions) -> Self:
        return cls(tuple(members.everyone(club).values()), options.private)

    def pages(self, stationery: Stationery) -> list[Page]:
        active = [person for person in self.people if not person.archived]
        tables = [self._table("Members", [person for person in active if person.role == "member"])]
        if subs := in_calling_order(active):
            tables.append(self._table("Subs", subs))
        return table_pages(stationery, "Phone list", tables, stationery.club)

    def _table(self, title: str, people: Sequence[Person]) -> Table:
        columns = [Column(title, 4), Column("Phone", 3), Column("Email", 5)]
        rows = [[person.name, person.phone or "", person.email or ""] for person in people]
        if self.private:
            columns += [Column("Address", 5), Column("Birthday", 3.5)]
            for cells, person in zip(rows, people, strict=True):
                cells += [_address_line(person), birthday_words(person.birthday)]
        return _without_empty_columns(columns, rows, 30 if self.private else 26)


def _address_line(person: Person) -> str:
    return ", ".join(person.address.splitlines())


def _without_empty_columns(columns: list[Column], rows: list[list[str]], height: float) -> Table:
    """Return a table of the first two columns and any others in use, or else one to fill in."""
    if not rows:
        return Table(columns, [Row([None] * len(columns))] * _BLANK_LINES, height, ruled=True)
    used = [n for n in range(len(columns)) if n < 2 or any(row[n] for row in rows)]
    lines = [Row([row[n] or None for n in used]) for row in rows]
    return Table([columns[n] for n in used], lines, height)


@dataclass(frozen=True, slots=True)
class Invitation(Document):
    """An invitation gives the night's time, place and pay-in, or lines to write them on."""

    night: Night | None
    people: Mapping[PersonId, Person]
    pay_in: Cents
    usual_time: str

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: NoOptions) -> Self:
        pot = night.pot if night else clubs.club_details(club).pot
        return cls(night, members.everyone(club), pot.pay_in, planning.usual_time(club))

    def pages(self, stationery: Stationery) -> list[Page]:
        return [partial(self._draw, stationery)]

    def _draw(self, stationery: Stationery, canvas: Canvas) -> None:
        night, page = self.night, page_edge(stationery)
        canvas.frame(page, 1.6)
        inner = page.adjusted(60, 70, -60, -60)

        def band(top: float, high: float) -> QRectF:
            return QRectF(inner.left(), inner.top() + top, inner.width(), high)

        canvas.banner(band(0, 64))
        canvas.text(band(92, 56), "You're invited", 44, "title", align=CENTRE)
        title = stationery.title or stationery.club
        canvas.text(band(150, 44), title, 22, colour=QUIET, align=CENTRE)
        details = {
            "When": self._when(stationery),
            "Where": place_of(night, self.people) if night else "",
            "To play": stationery.money(self.pay_in) if self.pay_in else "",
        }
        note = night.note if night else ""
        if note:  # it has the place of the dice, since a full invitation has no other room
            canvas.paragraph(band(200, 84), note, 20, align=CENTRE)
        else:
            for offset in (-62, 0, 62):
                middle = QPointF(page.center().x() + offset, inner.top() + 236)
                canvas.die(middle, 48, 6, solid=True)
        top = 296
        for prompt, text in details.items():
            if text:
                canvas.text(band(top, 18), prompt.upper(), 12, "bold", canvas.accent, CENTRE)
                canvas.paragraph(band(top + 18, 56), text, 22, "bold", align=CENTRE)
            elif prompt != "To play":
                canvas.blank(band(top + 14, 34), prompt)
            top += 84
        if night and night.cause:
            canvas.text(band(top, 30), f"For {night.cause}", 18, "title", canvas.accent, CENTRE)
        reply = "Please let us know if you can come."
        canvas.text(band(top + 32, 24), reply, 15, colour=QUIET, align=CENTRE)

    def _when(self, stationery: Stationery) -> str:
        if self.night is None:
            return ""
        day = f"{self.night.date:%A}, {stationery.spell(self.night.date)}"
        time = clock_words(self.night.starts or self.usual_time)
        return f"{day}, at {time}" if time else day
