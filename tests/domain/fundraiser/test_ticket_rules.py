"""The rules of tickets, on a night that is only a value."""

from dataclasses import replace

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import Person
from bunco_desk.domain.fundraiser import tickets
from bunco_desk.domain.fundraiser.passing_on import passed
from bunco_desk.domain.fundraiser.tickets import Sale
from bunco_desk.domain.model.event import TicketRecord, TicketType
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import MAX_PLAYERS, Night, Player
from tests.support import DAY, TODAY, bare_night

ANA, BEN = Person(1, "Ana", couple_with=8), Person(2, "Ben", couple_with=9)
GALA = Night(DAY, kind="fundraiser")
RECORD = TicketRecord(1, 1, 2000, listed="ana#1")
SOLD = tickets.with_sales(GALA, [Sale(ANA, RECORD, 1500)], TODAY)


def test_a_sale_lists_its_holder_and_books_its_price_payment_and_fee():
    sale = Sale(ANA, replace(RECORD, holder=0, fee=90), 1500, "card", "R7", "Ben", 2, payment=3)
    night = tickets.with_sales(GALA, [sale], TODAY)
    assert night.players == (Player(1, absent=True, ticket="ana#1", couple_with=8),)
    assert night.event.tickets == (replace(RECORD, fee=90, day=DAY),)
    paid = Entry("payment", DAY, 1500, 1, "Ticket", "card", party="Ben", reference="R7")
    assert night.ledger == (
        Entry("pay_in", DAY, 2000, 1, "Ticket"),
        replace(paid, payer=2, payment=-3),
        Entry("fee", DAY, 90, None, "Ticket fees", "card"),
    )


def test_a_sale_after_finish_keeps_its_own_day():
    night = tickets.with_sales(replace(GALA, finished=True), [Sale(ANA, RECORD, 1)], TODAY)
    assert [entry.date for entry in night.ledger] == [DAY, TODAY]


def test_a_night_can_be_sold_out_but_not_oversold():
    night = tickets.with_sales(bare_night(MAX_PLAYERS), [Sale(ANA, RECORD, 0)], TODAY)
    with pytest.raises(Refusal, match=r"^Ana already has a ticket\.$"):
        tickets.with_sales(night, [Sale(ANA, RECORD, 0)], TODAY)
    with pytest.raises(Refusal, match=r"^A night can have at most 1,000 players\.$"):
        tickets.with_sales(night, [Sale(Person(2000, "Jo"), RECORD, 0)], TODAY)


def test_a_total_is_shared_to_the_cent():
    shares = [tickets.shared(1001, parts) for parts in (0, 1, 3)]
    assert shares == [[], [1001], [334, 334, 333]]


def test_types_are_cleaned_and_counted_even_if_none_is_sold():
    types = tickets.checked_types([TicketType(" Seat ", 2500), TicketType("Hall", 9, 40)])
    assert types == (TicketType("Seat", 2500), TicketType("Hall", 9, 40))
    sold = [replace(RECORD, holder=n, type=name) for n, name in enumerate(["Hall", "", "Hall"])]
    counts = tickets.by_type(GALA.with_event(types=types, tickets=tuple(sold)))
    assert [(c.name, c.seats, c.amount) for c in counts] == [
        *(("Seat", 0, 0), ("Hall", 2, 4000), ("", 1, 2000))
    ]


@pytest.mark.parametrize(
    ("initials", "wanted", "cuts"),
    [
        ("AABBCC", 0, [6]),
        ("AABBCC", 3, [2, 4, 6]),
        ("ABBBBC", 2, [1, 6]),
        ("AAAA", 2, [4]),
        ("ABCDEFG", 2, [3, 7]),
        ("ABCDEFGH", 3, [3, 5, 8]),
        ("A" * 30 + "B" * 30, 0, [60]),
        ("A" * 30 + "B" * 31, 0, [30, 61]),
    ],
)
def test_lanes_are_cut_between_letters_as_evenly_as_can_be(initials, wanted, cuts):
    lanes = tickets.lanes_of(initials, wanted)
    assert lanes == [range(*ends) for ends in zip([0, *cuts], cuts, strict=False)]


def test_tickets_follow_their_players_and_pay_ins():
    players = (Player(1, ticket="ana#1"), Player(3, ticket="ana#2"), Player(4))
    records = (RECORD, TicketRecord(2, price=700))
    night = replace(bare_night(4), players=players).with_event(tickets=records)
    assert tickets.in_step(night).event.tickets == (
        replace(RECORD, price=500),
        TicketRecord(2, price=700, status="void"),
        TicketRecord(3, None, 500, listed="ana#2"),
    )
    assert tickets.in_step(replace(night, cancelled=True)).event.tickets[0] == RECORD
    assert tickets.implied_tickets(night, {1: "Ana"}) == (
        replace(RECORD, price=500),
        TicketRecord(3, 1, 500, listed="ana#2"),
    )


@pytest.mark.parametrize(("absent", "table"), [(True, None), (False, 2)])
def test_a_withdrawn_holder_loses_her_table_unless_she_is_at_it(absent, table):
    player = replace(SOLD.player(1), absent=absent, table=2, pin=2)
    night = tickets.withdrawn(SOLD.with_player(player), 1, "void")
    assert night.player(1) == replace(player, table=table, pin=table)
    assert (night.pay_ins, night.event.withdrawn) == ({1: 0}, {1: "void"})


@pytest.mark.parametrize("kind", ["refund", "bounced"])
def test_only_payments_since_money_last_went_back_are_struck_out(kind):
    kept = SOLD.with_entries(
        Entry(kind, DAY, 1500, 1), Entry("payment", DAY, 5, 2), Entry("on_account", DAY, 6, 1)
    )
    mistaken = Entry("payment", DAY, 300, 1)
    assert tickets.without_payments(kept.with_entries(mistaken), 1) == kept
    with pytest.raises(Refusal) as refusal:
        tickets.without_payments(kept.with_entries(replace(mistaken, deposit=4)), 1)
    assert str(refusal.value) == (
        "The payment has been deposited, so it was made. Refund the ticket instead."
    )


def test_a_passed_ticket_takes_its_payment_its_table_and_any_credit_that_paid_it():
    night = SOLD.with_player(replace(SOLD.player(1), table=3))
    night = tickets.with_record(night, 0, replace(RECORD, sits_with=1))
    night = passed(night, 0, ANA, BEN, from_credit=500)
    assert night.players == (Player(2, absent=True, ticket="ana#1", couple_with=9, table=3),)
    assert night.event.tickets == (replace(RECORD, holder=2, sits_with=2, was_passed=True),)
    assert night.ledger == (
        Entry("pay_in", DAY, 2000, 2, "Ticket"),
        Entry("payment", DAY, 1500, 2, "Ticket", party="Ana", payer=1),
        Entry("credit_out", DAY, 500, 1),
        Entry("credit_in", DAY, 500, 2, payer=1),
    )


@pytest.mark.parametrize(("own", "table"), [(5, 5), (None, 3)])
def test_someone_who_is_here_keeps_her_table_and_is_charged_once(own, table):
    night = SOLD.with_player(replace(SOLD.player(1), table=3)).with_player(Player(2, table=own))
    night = passed(night.with_entries(Entry("pay_in", DAY, 2500, 2)), 0, ANA, BEN)
    assert night.players == (Player(2, ticket="ana#1", table=table),)
    assert night.pay_ins == {2: 2000}
