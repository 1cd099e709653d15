"""Released programs add plain `Ticket` values, and get what the release gave them."""

from datetime import date

from bunco_desk.domain.model.event import TicketType
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import fundraisers, tickets
from bunco_desk.services.fundraiser.fundraisers import Ticket
from bunco_desk.services.imports.sheet_import import Listed, SheetContents, import_contents
from bunco_desk.services.night import nights
from tests.services.fundraiser.test_tickets import lines
from tests.support import start_fundraiser


def bring_in(club, night, **tickets_by_name):
    contents = SheetContents(ticket_night=night)
    for name, own in tickets_by_name.items():
        contents.add_tickets(Listed(name), own)
    return import_contents(club, contents)


def test_a_second_list_only_tops_up_at_the_first_ones_price(club):
    night = start_fundraiser(club)
    report = bring_in(club, night, Ana=[Ticket(2000, 500), Ticket()], Bea=[Ticket(paid=0)])
    assert report.lines[-1].endswith(": 3 tickets added")
    report = bring_in(club, night, Ana=[Ticket(3000, method="venmo"), Ticket(paid=0)])
    assert report.lines[-1].endswith(": 0 tickets added")
    assert lines(club, night) == [
        ("Ana", "valid", 2000, 0),
        ("Ana's guest", "valid", 2500, 0),
        ("Bea", "valid", 0, 2500),
    ]
    (later,) = [e for e in nights.night_of(club, night).ledger if e.method == "venmo"]
    assert (later.amount, later.date) == (1500, date.today())


def test_a_withdrawn_ticket_is_pointed_out_and_not_refunded(club):
    night = start_fundraiser(club)
    bring_in(club, night, Ana=[Ticket()], Bea=[Ticket()])
    (warning,) = bring_in(club, night, Ana=[Ticket()], Bea=[], Cy=[]).warnings
    assert warning.startswith("Bea's ticket is refunded or cancelled in this list")
    assert books.club_books(club).held == 5000


def test_a_ticket_is_one_seat_and_its_order_number_matches_nothing(club):
    night = start_fundraiser(club)
    tickets.set_type(club, night, TicketType("Table", 9000, 4))
    for name in ("Ana", "Bea"):
        bring_in(club, night, **{name: [Ticket(9000, type="Table", order="70001")]})
    assert lines(club, night) == [("Ana", "valid", 9000, 0), ("Bea", "valid", 9000, 0)]


def test_tickets_with_a_buyer_are_listed_under_the_buyer_in_one_undo_step(club):
    night = start_fundraiser(club)
    ana, bea = (members.add_person(club, name).id for name in ("Ana", "Bea"))
    before = club.last_action()
    bought = [(bea, Ticket(buyer=ana, fee=50))] * 2
    assert fundraisers.add_tickets(club, night, bought).endswith(": 2 tickets added")
    assert club.last_action() == before + 1
    assert fundraisers.add_tickets(club, night, bought).endswith(": 0 tickets added")
    stored = nights.night_of(club, night)
    assert [(t.listed, t.buyer) for t in stored.event.tickets] == [("ana#1", ana), ("ana#2", ana)]
    assert [line[0] for line in lines(club, night)] == ["Bea", "Ana's guest"]
    assert books.club_books(club).held == 4900


def test_tickets_that_are_sold_again_are_all_new(club):
    night = start_fundraiser(club)
    fundraisers.sell_tickets(club, night, "Pat", 2, Ticket(2000))
    fundraisers.add_tickets(club, night, [(members.find_person(club, "Pat"), Ticket())], again=True)
    assert lines(club, night) == [
        ("Pat", "valid", 2000, 0),
        ("Pat's guest", "valid", 2000, 0),
        ("Pat's guest 2", "valid", 2500, 0),
    ]
