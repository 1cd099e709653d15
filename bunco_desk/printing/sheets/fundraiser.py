"""A fundraiser prints a door list and bid sheets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Self

from PySide6.QtCore import QRectF

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import surname_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.fundraiser.namesakes import telling_details, with_detail
from bunco_desk.domain.fundraiser.tickets import lanes_of
from bunco_desk.domain.game.tables_ahead import starting_tables
from bunco_desk.domain.model.event import Lot, TicketRecord
from bunco_desk.domain.model.night import Night
from bunco_desk.printing.canvas import CENTRE, INK, QUIET, Canvas, Face
from bunco_desk.printing.catalogue import DoorListOptions, NoOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.gathering import (
    Excused,
    Gathering,
    Payments,
    read_excused,
    read_gathering,
    read_payments,
)
from bunco_desk.printing.layout import heading
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import (
    TICK_BOX,
    TICKED,
    Column,
    Row,
    Table,
    draw_table,
    number,
    table_pages,
)
from bunco_desk.storage.club_file import ClubFile

_DOOR_LINE, _BID_LINE = 24, 30  # heights, in points
_WALK_UP = Row([TICK_BOX, None, None, None, None])
_DOOR_COLUMNS = (
    Column("Here", 1.1, CENTRE),
    Column("Name", 5.8),
    Column("Table", 1.3, CENTRE),
    Column("Ticket", 4.7),
    number("To pay", 1.7),
)


@dataclass(frozen=True, slots=True)
class DoorList(Document):
    """The door list goes by last name. Each lane starts a page, and ends in lines for walk-ups."""

    gathering: Gathering
    paid: Payments
    lanes: int  # 0 for as many as it needs
    excused: Excused = field(default_factory=Excused)

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: DoorListOptions) -> Self:
        paid, excused = read_payments(club, night), read_excused(club, night)
        return cls(read_gathering(club, night), paid, options.lanes, excused)

    def pages(self, stationery: Stationery) -> list[Page]:
        name = self.gathering.name
        people = sorted(self.gathering.players, key=lambda person: surname_key(name(person)))
        initials = [surname_key(name(person))[0][0].upper() for person in people]
        all_rows = self._rows(people, stationery)
        lanes = lanes_of(initials, self.lanes)
        walk_ups = f"walk-ups pay {stationery.money(self.gathering.door_price)}"
        subtitle = f"{stationery.occasion} · by last name · {walk_ups}"
        pages = []
        for lane in lanes or [range(0)]:
            rows = [all_rows[place] for place in lane]
            title = "Door list"
            if len(lanes) > 1:
                first, last = initials[lane[0]], initials[lane[-1]]
                title += f": {first}" if first == last else f": {first} to {last}"
            table = Table(_DOOR_COLUMNS, rows, _DOOR_LINE, ruled=True, spare_line=_WALK_UP)
            pages += table_pages(stationery, title, [table], subtitle)
        return pages

    def _rows(self, people: Sequence[PersonId], stationery: Stationery) -> list[Row]:
        gathering = self.gathering
        night = gathering.night or Night(date.today(), pot=gathering.pot)
        tickets, tables, charges = night.event.held, starting_tables(night), night.pay_ins
        here = {player.person for player in night.here}
        details = telling_details(night, gathering.people)
        rows = []
        for person in people:
            charge = charges.get(person, gathering.door_price)
            to_pay = self._to_pay_words(person, charge, stationery)
            tick = TICKED if person in here else TICK_BOX
            table, ticket = _table_words(tables.get(person)), self._ticket_words(person, tickets)
            name = with_detail(gathering.name(person), details.get(person))
            rows.append(Row([tick, name, table, ticket, to_pay]))
        return rows

    def _ticket_words(self, person: PersonId, tickets: Mapping[PersonId, TicketRecord]) -> str:
        ticket = tickets.get(person)
        if ticket is None:
            return ""
        words = ticket.type or "Ticket"
        if ticket.buyer and ticket.buyer != person:
            words += f", from {self.gathering.name(ticket.buyer)}"
        return words

    def _to_pay_words(self, person: PersonId, charge: Cents, stationery: Stationery) -> str:
        unpaid = max(0, charge - self.paid.get(person, 0))
        if to_pay := unpaid + self.excused.owed_instead.get(person, 0):
            return stationery.money(to_pay)
        return self.excused.words.get(person, "Paid" if charge else "Free")


def _table_words(table: int | None) -> str | None:
    if table is None:
        return None
    return "Head" if table == 0 else str(table + 1)


@dataclass(frozen=True, slots=True)
class BidSheets(Document):
    """Each lot gets a bid sheet. With no lots, there is one to fill in by hand."""

    lots: Sequence[Lot]

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: NoOptions) -> Self:
        return cls(night.event.lots if night else ())

    def pages(self, stationery: Stationery) -> list[Page]:
        lots = sorted(self.lots, key=lambda lot: lot.number) or [Lot(0, 0, "")]
        return [partial(_draw_bid_sheet, stationery, lot) for lot in lots]


def _draw_bid_sheet(stationery: Stationery, lot: Lot, canvas: Canvas) -> None:
    body = heading(canvas, stationery, f"Lot {lot.number}" if lot.key else "Silent auction")
    top = body.top()

    def write(text: str, high: float, size: float, face: Face = "body", colour: str = INK) -> None:
        nonlocal top
        if text:
            box = QRectF(body.left(), top, body.width(), high)
            canvas.paragraph(box, text, size, face, colour, CENTRE)
            top += high + 4

    if not lot.key:
        canvas.blank(QRectF(body.left(), top, body.width(), 34), "Lot")
        top += 48
    write(lot.title, 44, 28, face="title")
    write(lot.about, min(90, canvas.height_of(lot.about, body.width(), 13) + 4), 13)
    if lot.donor:
        write(f"Donated by {lot.donor}", 20, 13, colour=QUIET)
    amounts = {"Value": lot.value, "Opening bid": lot.opening, "Minimum raise": lot.step}
    terms = [f"{term} {stationery.money(amount)}" for term, amount in amounts.items() if amount]
    write("  ·  ".join(terms), 28, 15, face="bold")
    columns = [Column("Your name", 5), Column("Phone", 3.5), number("Your bid", 2)]
    rows = [Row([None] * 3)] * (int((body.bottom() - top - 6) / _BID_LINE) - 1)
    table = Table(columns, rows, _BID_LINE, ruled=True)
    draw_table(canvas, QRectF(body.left(), top + 6, body.width(), 0), table, rows)
