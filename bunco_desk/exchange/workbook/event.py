"""A fundraiser's own sheets: its supporters, its auction and its tickets."""

from collections.abc import Sequence

from bunco_desk.domain.basics.names import surname_key
from bunco_desk.domain.fundraiser.supporters import support
from bunco_desk.domain.fundraiser.tickets import by_type
from bunco_desk.domain.model.night import Night
from bunco_desk.exchange.workbook.sheet import Column, Kind, Sheet, Value
from bunco_desk.services.club.members import everyone
from bunco_desk.services.fundraiser.auction import lots_of
from bunco_desk.services.fundraiser.tickets import ticket_lines
from bunco_desk.storage.club_file import ClubFile

_SUPPORTERS: dict[str, Kind] = {
    **dict.fromkeys(("Supporter", "Is a"), "text"),
    **dict.fromkeys(("Given", "Still pledged"), "money"),
    **dict.fromkeys(("Things", "In return", "Contact", "Address", "Email", "Phone"), "text"),
    "Thanked": "date",
}
_LOTS: dict[str, Kind] = {
    "No.": "number",
    **dict.fromkeys(("Lot", "Given by", "Winner"), "text"),
    **dict.fromkeys(("Worth", "Winning bid", "To pay"), "money"),
}
_TICKETS: dict[str, Kind] = {
    **dict.fromkeys(("Holder", "Bought by", "Type", "Status"), "text"),
    **dict.fromkeys(("Price", "Paid", "To pay", "Fee"), "money"),
    "Table": "number",
    "Sold on": "date",
    **dict.fromkeys(("Checked in", "Order", "Ticket number"), "text"),
}
_TYPES: dict[str, Kind] = {"Type": "text", "Seats": "number", "Amount": "money"}


def event_sheets(club: ClubFile, night: Night, subtitle: str) -> list[Sheet]:
    """Those that have anything in them, each without the columns that are empty."""
    people = everyone(club)
    supporters: list[list[Value]] = [
        [
            *(s.name, "Sponsor" if s.sponsor else "Donor", one.given, one.pledged or None),
            "; ".join(thing.what for thing in one.things),
            *(s.in_return, s.contact, ", ".join(s.address.splitlines()), s.email, s.phone),
            s.thanked,
        ]
        for one in support(night)
        for s in (one.supporter,)
    ]
    lots: list[list[Value]] = [
        [
            *(line.lot.number, line.lot.title, line.lot.donor),
            people[line.winner].name if line.winner else None,
            *(line.lot.value or None, line.price or None, line.left or None),
        ]
        for line in lots_of(club, night)
    ]
    tickets: list[list[Value]] = [
        [
            *(line.holder, line.buyer, t.type, t.status.capitalize()),
            *(t.price if t.is_valid else None, line.paid, line.to_pay or None, t.fee or None),
            None if line.table is None else line.table + 1,
            *(t.day, "Yes" * line.here, t.order, t.number),
        ]
        for line in sorted(ticket_lines(club, night), key=lambda line: surname_key(line.holder))
        for t in (line.ticket,)
    ]
    counts = by_type(night)
    types: list[list[Value]] = [[t.name or "No type", t.seats, t.amount] for t in counts]
    tables = {
        "Supporters": (_SUPPORTERS, supporters),
        "Auction": (_LOTS, lots),
        "Tickets": (_TICKETS, tickets),
        "Tickets by type": (_TYPES, types * any(one.name for one in counts)),
    }
    return [_sheet(name, subtitle, *table) for name, table in tables.items() if table[1]]


def _sheet(
    name: str, subtitle: str, kinds: dict[str, Kind], rows: Sequence[Sequence[Value]]
) -> Sheet:
    columns = [Column(title, kind) for title, kind in kinds.items()]
    used = [n for n in range(len(columns)) if any(row[n] not in (None, "") for row in rows)]
    return Sheet(
        name, name, subtitle, [columns[n] for n in used], [[row[n] for n in used] for row in rows]
    )
