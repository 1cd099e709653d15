"""Tickets as records: sold, passed on, refunded, voided, and listed again."""

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.fundraiser.tickets import by_type
from bunco_desk.domain.model.event import TicketType
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import fundraisers, ticket_money, tickets
from bunco_desk.services.fundraiser.new_tickets import Ticket
from bunco_desk.services.fundraiser.tickets import Order
from bunco_desk.services.night import door, nights
from bunco_desk.services.reporting import reports
from tests.services.bookkeeping.support import ANA, BEN, LATER, held, voids
from tests.support import NAMES, start_fundraiser


def lines(club, night):
    found = tickets.ticket_lines(club, nights.night_of(club, night))
    return [(line.holder, line.ticket.status, line.paid, line.to_pay) for line in found]


def raised(club, night):
    return reports.figures_of_night(club, nights.night_of(club, night)).raised


def test_a_table_shares_its_price_to_the_cent_and_is_counted_by_type(club):
    night = start_fundraiser(club)
    tickets.set_type(club, night, TicketType("Table of three", 10000, 3))
    tickets.sell(club, night, Order("Ana Reyes", 3, 10000, 5000, "Table of three", guests=["Jo"]))
    assert lines(club, night) == [
        ("Ana Reyes", "valid", 3334, 0),
        ("Jo", "valid", 1666, 1667),
        ("Ana Reyes's guest", "valid", 0, 3333),
    ]
    renamed = tickets.set_type(club, night, TicketType("Trio", 12000, 3), "Table of three")
    assert [(t.name, t.seats, t.amount) for t in by_type(renamed)] == [("Trio", 3, 10000)]


def test_a_passed_ticket_takes_its_money_and_its_table_along(club):
    night = start_fundraiser(club, NAMES[:6])
    table = tickets.give_out_tables(club, night).player(BEN).table
    to = tickets.pass_ticket(club, night, 1, "Zora Pell")
    assert lines(club, night)[1] == ("Zora Pell", "valid", 2000, 0)
    assert nights.night_of(club, night).player(to).table == table
    assert (books.club_books(club).owed, raised(club, night)) == ({}, 12000)
    with pytest.raises(Refusal, match="Ana Reyes already has a ticket"):
        tickets.pass_ticket(club, night, 1, "Ana Reyes")


def test_a_refunded_ticket_admits_nobody_and_is_not_still_to_come(club):
    night = start_fundraiser(club, NAMES[:2])
    after = ticket_money.refund_ticket(club, night, 0)
    assert [player.person for player in after.coming] == [BEN]
    assert (held(club)["Cash box"], raised(club, night)) == (2000, 2000)
    with pytest.raises(Refusal, match="is refunded"):
        ticket_money.refund_ticket(club, night, 0)
    door.mark_paid(club, night, ANA)
    assert (held(club)["Cash box"], raised(club, night)) == (4500, 4500)


@pytest.mark.parametrize(("never_paid", "cash", "balance"), [(True, 0, 0), (False, 2000, -2000)])
def test_a_void_ticket_leaves_credit_or_a_struck_payment(club, never_paid, cash, balance):
    night = start_fundraiser(club, NAMES[:1])
    tickets.void_ticket(club, night, 0, never_paid)
    assert (books.club_books(club).held, books.balance_of(club, ANA)) == (cash, balance)
    assert voids(club) == [("payment", 2000)] * never_paid
    assert raised(club, night) == 0


def test_a_ticket_paid_at_another_nights_door_is_not_booked_again_by_the_next_list(club):
    night = start_fundraiser(club)
    members.add_people(club, NAMES[:1])
    fundraisers.add_tickets(club, night, [(ANA, Ticket(2500, 0))])
    door.mark_paid(club, nights.create_night(club, LATER).id, ANA)
    assert books.club_books(club).held == 2500 + 500
    fundraisers.add_tickets(club, night, [(ANA, Ticket(2500, 2500))])
    assert (books.club_books(club).held, books.balance_of(club, ANA)) == (3000, 0)


def test_a_list_does_not_bring_back_a_ticket_that_was_passed_on_or_refunded(club):
    night = start_fundraiser(club)
    members.add_people(club, NAMES[:2])
    listed = [(ANA, Ticket()), (BEN, Ticket())]
    fundraisers.add_tickets(club, night, listed)
    tickets.pass_ticket(club, night, 0, "Zora Pell")
    ticket_money.refund_ticket(club, night, 1)
    fundraisers.add_tickets(club, night, listed)
    assert lines(club, night) == [("Zora Pell", "valid", 2500, 0), (NAMES[1], "refunded", 0, 0)]


def test_two_women_of_one_name_each_hold_a_ticket(club):
    night = start_fundraiser(club, ["Mary Smith"])
    tickets.sell(club, night, Order("Mary Smith", 1, 2000, 0, is_namesake=True))
    assert lines(club, night) == [
        ("Mary Smith", "valid", 2000, 0),
        ("Mary Smith (2)", "valid", 0, 2000),
    ]
