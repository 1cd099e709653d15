"""A fundraiser has sheets of its own, for its supporters, auction, raffle and tickets."""

from bunco_desk.domain.basics.names import surname_key
from bunco_desk.domain.fundraiser.raffle import basket_lines, draw_words
from bunco_desk.domain.fundraiser.supporters import support
from bunco_desk.domain.fundraiser.tickets import by_type
from bunco_desk.domain.model.night import Night
from bunco_desk.exchange.workbook.sheet import Column, Kind, Sheet, Value, without_empty_columns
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
_BASKETS: dict[str, Kind] = {
    "No.": "number",
    **dict.fromkeys(("Basket", "Given by", "Winner", "Draw"), "text"),
    "Worth": "money",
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
    """Return the sheets that have anything in them, each without its empty columns."""
    tables = {
        "Supporters": (_SUPPORTERS, _supporter_rows(night)),
        "Auction": (_LOTS, _lot_rows(club, night)),
        "Raffle": (_BASKETS, _basket_rows(club, night)),
        "Tickets": (_TICKETS, _ticket_rows(club, night)),
        "Tickets by type": (_TYPES, _type_rows(night)),
    }
    sheets = []
    for name, (kinds, rows) in tables.items():
        if rows:
            columns = [Column(title, kind) for title, kind in kinds.items()]
            sheets.append(Sheet(name, name, subtitle, *without_empty_columns(columns, rows)))
    return sheets


def _supporter_rows(night: Night) -> list[list[Value]]:
    rows: list[list[Value]] = []
    for giving in support(night):
        supporter = giving.supporter
        rows.append(
            [
                supporter.name,
                "Sponsor" if supporter.sponsor else "Donor",
                giving.given,
                giving.pledged or None,
                "; ".join(thing.what for thing in giving.things),
                supporter.in_return,
                supporter.contact,
                ", ".join(supporter.address.splitlines()),
                supporter.email,
                supporter.phone,
                supporter.thanked,
            ]
        )
    return rows


def _lot_rows(club: ClubFile, night: Night) -> list[list[Value]]:
    people = everyone(club)
    return [
        [
            line.lot.number,
            line.lot.title,
            line.lot.donor,
            people[line.winner].name if line.winner else None,
            line.lot.value or None,
            line.price or None,
            line.to_pay or None,
        ]
        for line in lots_of(club, night)
    ]


def _basket_rows(club: ClubFile, night: Night) -> list[list[Value]]:
    people = everyone(club)
    rows: list[list[Value]] = []
    for line in basket_lines(night):
        basket, won = line.basket, line.winner
        winner = draw_words(won, people[won.person].name if won.person else "") if won else None
        rows.append(
            [basket.number, basket.title, basket.donor, winner, line.state, basket.value or None]
        )
    return rows


def _ticket_rows(club: ClubFile, night: Night) -> list[list[Value]]:
    return [
        [
            line.holder,
            line.buyer,
            line.ticket.type,
            line.ticket.status.capitalize(),
            line.ticket.price if line.ticket.is_valid else None,
            line.paid,
            line.to_pay or None,
            line.ticket.fee or None,
            None if line.table is None else line.table + 1,
            line.ticket.day,
            "Yes" if line.here else "",
            line.ticket.order,
            line.ticket.number,
        ]
        for line in sorted(ticket_lines(club, night), key=lambda line: surname_key(line.holder))
    ]


def _type_rows(night: Night) -> list[list[Value]]:
    """Return the sales by type of ticket, or nothing if no ticket has a type."""
    sales = by_type(night)
    if not any(sold.name for sold in sales):
        return []
    return [[sold.name or "No type", sold.seats, sold.amount] for sold in sales]
