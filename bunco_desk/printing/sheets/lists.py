"""The sign-in sheet and the seating list are used during a night."""

from dataclasses import dataclass, field
from typing import Self, TypeAlias

from bunco_desk.domain.basics.words import listed, table_name
from bunco_desk.domain.game.seating import current_round, next_round
from bunco_desk.domain.game.tables_ahead import starting_tables
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.table import Round, Seat
from bunco_desk.printing.canvas import CENTRE
from bunco_desk.printing.catalogue import RoomOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.gathering import (
    Excused,
    Gathering,
    GatheringDocument,
    Payments,
    read_excused,
    read_gathering,
    read_payments,
)
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import (
    TICK_BOX,
    TICKED,
    Column,
    Row,
    Table,
    number,
    table_pages,
)
from bunco_desk.storage.club_file import ClubFile

_SIGN_IN_LINE = 30  # its height, in points
_SIGN_IN_COLUMNS = (
    Column("Name", 7),
    Column("Here", 1.6, CENTRE),
    number("Pay-in", 2),
    Column("Paid", 1.6, CENTRE),
    Column("Subbing for, or a note", 5),
)
# The cells for a player's table, seat and partner.
_Place: TypeAlias = tuple[str | None, int | None, str | None]


@dataclass(frozen=True, slots=True)
class SignInSheet(Document):
    """The sign-in sheet lists the players with their pay-ins, and fills its page with lines."""

    gathering: Gathering
    paid: Payments
    excused: Excused = field(default_factory=Excused)

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: RoomOptions) -> Self:
        gathering = read_gathering(club, night, options.headcount, with_recent_faces=True)
        return cls(gathering, read_payments(club, night), read_excused(club, night))

    def pages(self, stationery: Stationery) -> list[Page]:
        gathering = self.gathering
        charges = gathering.night.pay_ins if gathering.night else {}
        rows = []
        for person in gathering.players:
            charge = charges.get(person, gathering.door_price)
            paid = self.paid.get(person, 0)
            is_prepaid = person not in charges and paid >= charge > 0
            tick = TICKED if is_prepaid or (person in charges and paid >= charge) else TICK_BOX
            pay_in = "Prepaid" if is_prepaid else stationery.money(charge)
            for_guests = self.excused.owed_instead.get(person, 0)
            note = self.excused.words.get(person)
            if for_guests or 0 < paid < charge:
                to_pay = max(0, charge - paid) + for_guests
                tick, note = TICK_BOX, f"{stationery.money(to_pay)} to pay"
            rows.append(Row([gathering.name(person), TICK_BOX, pay_in, tick, note]))
        blank = Row([None, TICK_BOX, None, TICK_BOX, None])
        rows += [blank] * (gathering.headcount - len(rows))
        table = Table(_SIGN_IN_COLUMNS, rows, _SIGN_IN_LINE, ruled=True, spare_line=blank)
        return table_pages(stationery, "Sign in, please", [table])


class SeatingList(GatheringDocument):
    """The list is for the round to be played now, or for round 1 of a night that is over."""

    def pages(self, stationery: Stationery) -> list[Page]:
        gathering = self.gathering
        index, tables = self._round()
        places = self._tables_given_out() or self._places_at(tables)
        rows = [
            Row([gathering.name(person), *places.get(person, (None, None, None))])
            for person in gathering.players
        ]
        rows += [Row([None] * 4)] * (gathering.headcount - len(rows))
        columns = [Column("Name", 6), Column("Table", 3), Column("Seat", 1.6, CENTRE)]
        if gathering.room.partners:
            columns.append(Column("Partner", 6))
        table = Table(columns, rows, 26, ruled=not tables)
        return table_pages(stationery, f"Where to sit for round {index + 1}", [table])

    def _round(self) -> tuple[int, Round]:
        """Return the index of the round to list, and its tables if it has been seated."""
        night = self.gathering.night
        if night and (tables := next_round(night)):
            return current_round(night), tables
        if night and night.rounds:
            return 0, night.rounds[0]
        return 0, ()

    def _tables_given_out(self) -> dict[Seat, _Place]:
        """Return the tables that were given out ahead, if nobody has been seated yet."""
        night = self.gathering.night
        given = starting_tables(night) if night and not night.rounds else {}
        return {person: (table_name(table), None, None) for person, table in given.items()}

    def _places_at(self, tables: Round) -> dict[Seat, _Place]:
        places: dict[Seat, _Place] = {}
        for index, table in enumerate(tables):
            for side in table.sides:
                for seat in side.seats:
                    partner = listed(
                        self._seat_name(other) for other in side.seats if other != seat
                    )
                    places[seat] = table_name(index), table.seats.index(seat) + 1, partner
        return places

    def _seat_name(self, seat: Seat) -> str:
        """Return the name of the player or the ghost in a seat, or nothing for an empty one."""
        night = self.gathering.night
        if seat > 0:
            return self.gathering.name(seat)
        return night.ghost_name(seat) if seat and night else ""
