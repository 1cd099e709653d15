"""Tickets as records: sold, passed on, refunded, voided, and listed again."""

from dataclasses import replace
from datetime import date

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.fundraiser.tickets import by_type
from bunco_desk.domain.model.event import TicketRecord, TicketType
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, deposits, money, payments
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import fundraisers, ticket_money, tickets
from bunco_desk.services.fundraiser.new_tickets import Ticket, issue_tickets
from bunco_desk.services.fundraiser.tickets import Order
from bunco_desk.services.night import door, nights
from bunco_desk.services.reporting import reports
from tests.services.bookkeeping.support import ANA, BEN, LATER, held, movements, voids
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


def test_a_line_says_who_bought_a_ticket_and_where_its_holder_is(club):
    night = start_fundraiser(club, NAMES[:7])
    tickets.sell(club, night, Order("Jo", 1, 2000, 500, guests=["Kit"], is_coming=False))
    tickets.sell(club, night, Order("Lena", 1, 2000, 2000))
    tickets.void_ticket(club, night, 8)
    tickets.give_out_tables(club, night)
    door.check_in(club, night, ANA)
    tickets.move_to_table(club, night, BEN, 1, pinned=True)
    now = nights.night_of(club, night)
    found = tickets.ticket_lines(club, now)
    assert [
        (x.index, x.buyer, x.paid, x.to_pay, x.here, x.pinned) for x in found[:2] + found[7:]
    ] == [
        (0, NAMES[0], 2000, 0, True, False),
        (1, NAMES[1], 2000, 0, False, True),
        (7, "Jo", 500, 1500, False, False),
        (8, "Lena", 0, 0, False, False),
    ]
    assert (found[1].table, found[8].table, now.player(BEN).pin_all_night) == (1, None, True)
    assert tickets.move_to_table(club, night, BEN, 1).player(BEN).pin == 1
    assert tickets.move_to_table(club, night, BEN, 0, pinned=False).player(BEN).pin is None
    assert club.next_undo().label == "Ben Okafor: Head table"


def test_a_party_moves_together_and_tables_can_be_closed_up_or_taken_back(club):
    night = start_fundraiser(club, NAMES[1:7])
    jo = tickets.sell(club, night, Order("Jo", 2, 0, 0, guests=["Kit"]))
    kit = members.find_person(club, "Kit")
    table = tickets.give_out_tables(club, night).player(jo).table
    moved = tickets.move_to_table(club, night, jo, 1 - table, with_party=True)
    assert [moved.player(who).table for who in (jo, kit)] == [1 - table] * 2
    moved = tickets.move_to_table(club, night, jo, table)
    assert [moved.player(who).table for who in (jo, kit)] == [table, 1 - table]
    door.everyone_here_and_paid(club, night, [1, 2, 3, jo])
    closed = tickets.close_up_tables(club, night)
    assert {(p.absent, p.table) for p in closed.players} == {(False, 0), (True, None)}
    assert club.next_undo().label == "Close up the tables"
    assert {p.table for p in tickets.take_back_tables(club, night).players} == {None}
    assert club.next_undo().label == "Take back the tables"


def test_a_ticket_keeps_all_that_its_sale_said(club):
    night, sold_on = start_fundraiser(club), date(2026, 9, 1)
    members.add_people(club, NAMES[:2])
    ticket = Ticket(2000, 1500, "card", " Seat ", sold_on, " 701 ", " 9 ", 80, BEN, " R1 ")
    after = issue_tickets(club, night, [(ANA, ticket), (ANA, Ticket()), (ANA, Ticket())])
    first, *others = after.event.tickets
    assert first == TicketRecord(
        ANA, BEN, 2000, "Seat", "valid", "ben okafor#1", sold_on, "701", "9", 80
    )
    assert [(t.listed, t.price, members.person_of(club, t.holder).name) for t in others] == [
        ("ana reyes#1", 2500, "Ana Reyes's guest"),
        ("ana reyes#2", 2500, "Ana Reyes's guest 2"),
    ]
    paid = next(entry for entry in after.ledger if entry.kind == "payment")
    assert (paid.date, paid.amount, paid.party, paid.reference) == (sold_on, 1500, NAMES[1], "R1")
    changed = tickets.change_ticket(club, night, 0, " Front ", 3000, BEN).event.tickets[0]
    assert changed == replace(first, type="Front", price=3000, sits_with=BEN)


def test_an_order_is_dated_as_it_says_and_credit_fills_the_seats_after_the_money(club):
    night, sold_on = start_fundraiser(club), date(2026, 9, 1)
    members.add_people(club, NAMES[:1])
    money.record(club, Entry("on_account", sold_on, 2000, ANA))
    order = Order(NAMES[0], 4, 8000, 2500, day=sold_on, guests=NAMES[:4], credit=2000)
    tickets.sell(club, night, order)
    assert [paid for _, _, paid, _ in lines(club, night)] == [2000, 2000, 500, 0]
    after = nights.night_of(club, night)
    assert {ticket.day for ticket in after.event.tickets} == {sold_on}
    assert [(e.amount, e.what) for e in after.ledger if e.kind == "credit_out"] == [
        *((1500, "Credit spent on a guest"), (500, "Credit spent on a guest"))
    ]
    assert ticket_money.credit_of(club, ANA) == 0


@pytest.mark.parametrize(
    ("reference", "payer", "paid"),
    [
        (" ", None, [(NAMES[1], 2000, ""), (NAMES[2], 2000, "")]),
        (" 77 ", None, [(NAMES[0], 4000, "77")]),
        ("", BEN, [(NAMES[1], 4000, "")]),
    ],
)
def test_tickets_are_paid_by_their_holders_unless_one_payment_is_meant(
    club, reference, payer, paid
):
    night = start_fundraiser(club)
    tickets.sell(club, night, Order(NAMES[0], 3, 6000, 0, guests=NAMES[1:3]))
    after = ticket_money.pay_tickets(club, night, [1, 2], "check", reference, payer)
    checks = deposits.waiting_checks(club)
    assert [(payments.payer_name(club, c), c.total, c.reference) for c in checks] == paid
    assert after.ledger[-1].party == ("" if len(paid) > 1 else paid[0][0])
    assert (club.next_undo().label, after.here) == ("2 tickets paid", [])
    assert [ticket_money.refundable(club, after, index) for index in (0, 1)] == [0, 2000]


def test_naming_an_unnamed_guest_leaves_no_spare_record(club):
    night = start_fundraiser(club)
    members.add_people(club, NAMES[:2])
    tickets.sell(club, night, Order(NAMES[0], 4, 0, 0))
    unnamed = nights.night_of(club, night).event.tickets[1].holder
    assert tickets.pass_ticket(club, night, 1, "Jo") == unnamed
    tickets.pass_ticket(club, night, 2, NAMES[1], is_namesake=True)
    assert tickets.pass_ticket(club, night, 3, NAMES[1]) == BEN
    names = [NAMES[0], "Jo", "Ben Okafor (2)", NAMES[1]]
    assert [holder for holder, *_ in lines(club, night)] == names
    assert {person.name for person in members.everyone(club).values()} == set(names)


def test_a_respelled_buyer_is_respelled_in_her_guests_payments_alone(club):
    night = start_fundraiser(club)
    tickets.sell(club, night, Order("Anna Reyes", 2, 4000, 4000))
    tickets.sell(club, night, Order("Jo", 2, 4000, 4000))
    tickets.rename_holder(club, night, 0, "Ana Reyes")
    assert [e.party for e in movements(club)] == ["", "Ana Reyes", "", "Jo"]
    assert lines(club, night)[0][0] == "Ana Reyes"


def test_a_holder_can_buy_more_seats_for_guests_who_are_named_later(club):
    night = start_fundraiser(club, NAMES[:1])
    tickets.sell(club, night, Order(NAMES[0], 2, 4000, 4000))
    tickets.sell(club, night, Order("Jo", 2, 0, 0, guests=["Kit"], is_coming=False))
    assert [holder for holder, *_ in lines(club, night)] == [
        *(NAMES[0], "Ana Reyes's guest", "Ana Reyes's guest 2", "Kit", "Jo's guest")
    ]


@pytest.mark.parametrize("passes", [(), ("Jo",), ("Jo", "Kit")])
def test_money_that_was_paid_ahead_is_refunded_to_her_however_far_her_ticket_went(club, passes):
    night = start_fundraiser(club)
    members.add_people(club, NAMES[:1])
    money.record(club, Entry("on_account", date(2026, 9, 1), 2000, ANA))
    tickets.sell(club, night, Order(NAMES[0], 1, 2000, 0))
    for name in passes:
        tickets.pass_ticket(club, night, 0, name)
        assert lines(club, night) == [(name, "valid", 2000, 0)]
    ticket_money.refund_ticket(club, night, 0, "venmo")
    assert [(e.paid_by, e.amount, e.method) for e in movements(club)[1:]] == [(ANA, 2000, "venmo")]
    assert books.club_books(club).owed == {}


def test_a_ticket_may_have_no_known_buyer(club):
    night = nights.night_of(club, start_fundraiser(club, NAMES[:1]))
    (line,) = tickets.ticket_lines(club, night.with_event(tickets=(TicketRecord(ANA),)))
    assert (line.holder, line.buyer) == (NAMES[0], "")
