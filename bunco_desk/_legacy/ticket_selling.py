"""These are the released ways to add tickets, as adapters on the form's and the list's."""

from collections.abc import Iterable

from bunco_desk.domain.basics.names import clean_name
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser.new_tickets import Ticket, issue_tickets
from bunco_desk.services.imports.plain_tickets import news_of_tickets
from bunco_desk.services.imports.ticket_import import book_news
from bunco_desk.services.night.nights import night_of
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place


def add_tickets(
    club: ClubFile, night_id: int, tickets: Iterable[tuple[PersonId, Ticket]], again: bool = False
) -> str:
    """Give each person their first ticket, and the rest to guests who are named at the door.

    Tickets that the night already has only gain what has been paid since, unless sold `again`.
    """
    with club.change("Add tickets", Place(night_id)):
        before = night_of(club, night_id)
        if again:
            issue_tickets(club, night_id, tickets)
        else:
            news = news_of_tickets(club, before, tickets)
            book_news(club, night_id, news, news.ids, refunds=False)
        added = len(night_of(club, night_id).event.tickets) - len(before.event.tickets)
    return f"{before.name}: {count(added, 'ticket')} added"


def sell_tickets(club: ClubFile, night_id: int, name: str, number: int, ticket: Ticket) -> None:
    """Sell this many equal tickets to one person, who is added as a guest if new."""
    with club.change(f"Sell {clean_name(name)} {count(number, 'ticket')}", Place(night_id)):
        holder = members.recognise(club, name) or members.add_person(club, name, "guest").id
        issue_tickets(club, night_id, [(holder, ticket)] * number)
