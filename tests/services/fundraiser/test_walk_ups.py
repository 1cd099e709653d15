"""A walk-up buys a ticket of the door's type, by whatever way she is checked in."""

from dataclasses import replace
from datetime import date

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.fundraiser.tickets import by_type
from bunco_desk.domain.model.event import TicketType
from bunco_desk.exchange.imports import import_files
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import fundraisers, ticket_money, tickets
from bunco_desk.services.night import door, nights
from tests.support import DAY, contents, start_fundraiser

WALK_UP = "Wren Upton"
WAYS_IN = {
    "checked in": door.check_in,
    "ticked as paid": door.mark_paid,
    "paid for tonight": door.pay_for_tonight,
    "paid by Venmo": lambda *who: door.pay_by(*who, "venmo"),
    "left the change": lambda *who: door.keep_the_change(*who, 4000),
    "came late": lambda *who: door.come_late(*who, 0),
    "with everyone": lambda club, night, who: door.everyone_here_and_paid(club, night, [who]),
    "stood in": lambda *who: door.take_place_of(*who, 1),
}


@pytest.fixture
def night(club):
    night = start_fundraiser(club, ["Ana Reyes"], date.today())
    fundraisers.set_door_price(club, night, 3500)
    return night


@pytest.fixture
def wren(club, night):
    return members.known_or_guest(club, WALK_UP)


def listed(club, night):
    lines = tickets.ticket_lines(club, nights.night_of(club, night))
    return [(x.holder, x.ticket.type, x.ticket.price, x.ticket.status) for x in lines][1:]


@pytest.mark.parametrize("way", WAYS_IN)
def test_every_way_in_sells_the_doors_ticket_and_undo_leaves_nothing(club, night, wren, way):
    before = contents(club)
    WAYS_IN[way](club, night, wren)
    assert listed(club, night) == [(WALK_UP, "At the door", 3500, "valid")]
    assert nights.night_of(club, night).pay_ins[wren] == 3500
    club.undo()
    assert contents(club) == before


@pytest.mark.parametrize("way", ["checked in", "ticked as paid", "left the change", "came late"])
def test_checking_out_leaves_no_ticket_charge_or_cash(club, night, wren, way):
    before = nights.night_of(club, night), books.club_books(club)
    WAYS_IN[way](club, night, wren)
    door.check_out(club, night, wren)
    assert (nights.night_of(club, night), books.club_books(club)) == before


def test_a_ticket_of_the_doors_type_that_was_sold_ahead_is_kept(club, night, wren):
    tickets.sell(club, night, tickets.Order(WALK_UP, 1, 3500, 0, "At the door"))
    door.check_in(club, night, wren)
    door.check_out(club, night, wren)
    assert listed(club, night) == [(WALK_UP, "At the door", 3500, "valid")]


def test_with_no_doors_type_a_walk_up_pays_the_pay_in(club):
    night = start_fundraiser(club, ["Ana Reyes"])
    wren = door.check_in_newcomer(club, night, WALK_UP)
    assert (nights.night_of(club, night).pay_ins[wren], listed(club, night)) == (2500, [])


def test_a_refunded_walk_up_stays_listed_and_may_come_and_go_again(club, night, wren):
    door.mark_paid(club, night, wren)
    ticket_money.refund_ticket(club, night, 1)
    refunded = (WALK_UP, "At the door", 3500, "refunded")
    assert (listed(club, night), books.club_books(club).held) == ([refunded], 2000)
    door.mark_paid(club, night, wren)
    assert listed(club, night) == [refunded, (WALK_UP, "At the door", 3500, "valid")]
    door.check_out(club, night, wren)
    assert (listed(club, night), books.club_books(club).held) == ([refunded], 2000)
    assert nights.night_of(club, night).pay_ins[wren] == 0


def test_a_ticket_passed_or_sold_to_a_walk_up_takes_the_place_of_the_doors(club, night, wren):
    door.check_in(club, night, wren)
    tickets.sell(club, night, tickets.Order("Ben Okafor", 1, 2000, 2000, "Early"))
    tickets.pass_ticket(club, night, 2, WALK_UP)
    door.check_in_newcomer(club, night, "Vi Kowal")
    tickets.sell(club, night, tickets.Order("Vi Kowal", 1, 0, 0, "Free"))
    assert listed(club, night) == [
        (WALK_UP, "Early", 2000, "valid"),
        ("Vi Kowal", "Free", 0, "valid"),
    ]
    assert sum(nights.night_of(club, night).pay_ins.values()) == books.club_books(club).held == 4000


def test_a_walk_up_whom_a_later_list_has_is_charged_once_at_its_price(club, night, wren, tmp_path):
    door.check_in(club, night, wren)
    path = tmp_path / "list.csv"
    path.write_text(f"Name,Ticket type,Amount\n{WALK_UP},Online,22\n", encoding="utf-8")
    import_files(club, [path], ticket_night=night)
    door.check_out(club, night, wren)
    assert listed(club, night) == [(WALK_UP, "Online", 2200, "valid")]
    assert books.club_books(club).held == 4200


def test_a_new_price_or_pay_in_leaves_earlier_walk_ups_as_they_are(club, night, wren):
    fundraisers.set_door_price(club, night, 2500)
    door.check_in(club, night, wren)
    gala = fundraisers.set_door_price(club, night, 1000)
    nights.set_night_terms(club, night, gala.rules, replace(gala.pot, pay_in=500), False)
    door.check_in_newcomer(club, night, "Vi Kowal")
    sold = by_type(nights.night_of(club, night))[0]
    assert (sold.name, sold.seats, sold.amount) == ("At the door", 2, 3500)


def test_only_one_type_is_the_doors_and_it_has_one_seat(club, night):
    types = tickets.set_type(club, night, TicketType("Late", 4000, 1, True)).event.types
    assert [kind.name for kind in types if kind.is_at_door] == ["Late"]
    with pytest.raises(Refusal, match="Walk-ups buy one seat each, and Table has 4"):
        tickets.set_type(club, night, TicketType("Table", 9000, 4, True))


def test_members_are_still_expected_where_only_walk_ups_have_tickets(club):
    night = start_fundraiser(club)
    fundraisers.set_door_price(club, night, 3500)
    member = members.add_person(club, "Ana Reyes").id
    door.check_in_newcomer(club, night, WALK_UP)
    assert door.still_to_come(nights.night_of(club, night), members.everyone(club)) == [member]


def test_next_years_event_has_the_same_price_at_the_door(club, night):
    again = fundraisers.repeat_fundraiser(club, night, DAY.replace(year=2040), "Gala")
    wren = door.check_in_newcomer(club, again.id, WALK_UP)
    assert nights.night_of(club, again.id).pay_ins == {wren: 3500}
