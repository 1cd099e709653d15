"""An order is one payment from its buyer, and no later download invents money."""

from dataclasses import replace
from itertools import product

import pytest

from bunco_desk.domain.bookkeeping.payments import as_payments
from bunco_desk.domain.fundraiser.supporters import support
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.exchange.imports import import_files
from bunco_desk.services.bookkeeping import books, deposits, money, payments
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import ticket_money, tickets
from bunco_desk.services.night import calling_off, door, nights
from bunco_desk.services.reporting.checking import check_club
from tests.support import DAY, start_fundraiser


class Event:
    """A fundraiser, with short ways to import its lists and to read its books."""

    def __init__(self, club, folder):
        self.club, self.id, self._path = club, start_fundraiser(club), folder / "list.csv"

    def bring(self, content, refunds=False):
        self._path.write_text(content, encoding="utf-8")
        report = import_files(self.club, [self._path], ticket_night=self.id, refunds=refunds)
        assert check_club(self.club).problems == []
        return report

    @property
    def night(self):
        return nights.night_of(self.club, self.id)

    @property
    def payments(self):
        return as_payments(books.all_entries(self.club))

    @property
    def ledger(self):
        """Return each payment as its payer and its lines' amounts, in dollars."""
        return [
            (payments.payer_name(self.club, p), [p.way * line.amount / 100 for line in p.lines])
            for p in self.payments
        ]

    @property
    def seats(self):
        return [t.price / 100 for t in self.night.event.tickets if t.is_valid]

    @property
    def held(self):
        return books.club_books(self.club).held / 100

    @property
    def owed(self):
        people = members.everyone(self.club)
        return {people[who].name: n / 100 for who, n in books.club_books(self.club).owed.items()}


@pytest.fixture
def event(club, tmp_path):
    return Event(club, tmp_path)


ORDERS = {
    "one row": "Name,Qty,Total,Donation,Check #\nAna,2,60,10,1041",
    "a row for each seat": "Order ID,Name,Total,Donation\n70001,Ana,25,\n70001,Bea,35,10",
    "details on its first row": (
        "Order ID,Name,Total,Donation,Method,Date\n70001,Ana,60,10,Check 1041,2026-09-01\n"
        "70001,Bea,,,,"
    ),
    "a buyer, listed last": "Attendee,Buyer,Total,Donation\nBea,Ana,25,\nAna,Ana,35,10",
}


@pytest.mark.parametrize("case", ORDERS)
def test_an_order_is_one_payment_from_its_buyer(event, case):
    for _ in range(2):
        event.bring(ORDERS[case])
        ((payer, lines),) = event.ledger
        assert (payer, lines[:2], sum(lines[2:])) == ("Ana", [25, 25], 10)


def test_two_orders_of_one_buyer_on_one_day_are_two_payments(event):
    event.bring("Order ID,Name,Qty,Total\n70001,Ana,2,50\n70002,Ana,1,25\n70003,,2,50")
    assert event.ledger == [("Ana", [25, 25]), ("Ana", [25]), ("Unnamed guest", [25, 25])]


def test_a_second_seller_that_counts_from_one_has_its_own_buyers(event):
    event.bring("Order ID,Name,Total\n1,Ana,25")
    event.bring("Order ID,Name,Total\n1,Bea,25")
    assert event.ledger == [("Ana", [25]), ("Bea", [25])]


def test_a_newer_download_books_only_the_difference(event):
    head = "Order ID,Name,Qty,Amount due,Paid\n70001,Ana,"
    for row in ("2,50,0", "2,50,20", "2,50,50", "3,75,75", "3,75,75"):
        event.bring(head + row)
    assert event.ledger == [("Ana", [20]), ("Ana", [5, 25]), ("Ana", [25])]


def test_a_gift_that_has_grown_books_only_the_difference(event):
    for gift in (10, 30, 30):
        event.bring(f"Order ID,Name,Qty,Total,Donation\n70001,Ana,1,{25 + gift},{gift}")
    assert event.ledger == [("Ana", [25, 10]), ("Ana", [20])]


def test_what_was_paid_at_the_door_counts_toward_the_lists_total(event):
    ana = members.known_or_guest(event.club, "Ana")
    door.mark_paid(event.club, event.id, ana)
    for _ in range(2):
        event.bring("Name,Qty,Total\nAna,2,50")
        assert (event.ledger, event.owed) == ([("Ana", [25]), ("Ana", [25])], {})


TABLE = "Order ID,Name,Item,Total,Method,Refund amount\n" + "\n".join(
    f"70001,{name},{item},25,Check 1041,{{0}}"
    for name, item in (("Ana", "Seat"), ("Bea", "Seat"), ("Cy", "Seat"), ("Ana", "Donation"))
)


def last_valid(event):
    return max(n for n, ticket in enumerate(event.night.event.tickets) if ticket.is_valid)


def bounce(event):
    payments.bounce_payment(event.club, event.payments[0].id, DAY)


def refund(event):
    ticket_money.refund_ticket(event.club, event.id, last_valid(event))


def void(event):
    tickets.void_ticket(event.club, event.id, last_valid(event))


def cheapen(event):
    tickets.change_ticket(event.club, event.id, last_valid(event), "", 20_00, None)


def pass_on(event):
    name = "Eve" if members.find_person(event.club, "Dot") else "Dot"
    tickets.pass_ticket(event.club, event.id, last_valid(event), name)


ACTS = (bounce, refund, void, cheapen, pass_on)


@pytest.mark.parametrize("acts", [p for p in product(ACTS, ACTS) if p != (bounce, bounce)])
@pytest.mark.parametrize("content", [TABLE.format(""), ORDERS["one row"]], ids=["rows", "row"])
def test_a_list_imported_again_changes_nothing_whatever_happened_between(event, content, acts):
    event.bring(content)
    for act in acts:
        act(event)
    before = books.all_entries(event.club), event.seats
    event.bring(content, refunds=True)
    assert (books.all_entries(event.club), event.seats) == before


def test_a_deleted_payment_is_not_brought_back_and_the_secretary_is_told(event):
    event.bring(ORDERS["one row"])
    payments.remove_payment(event.club, event.payments[0].id)
    (warning,) = event.bring(ORDERS["one row"]).warnings
    assert (event.held, warning.endswith("not recorded again: Ana.")) == (0, True)


def test_a_corrected_gift_is_not_booked_a_second_time(event):
    event.bring(ORDERS["one row"])
    money.correct(event.club, replace(event.payments[0].lines[-1], amount=15_00))
    event.bring(ORDERS["one row"])
    assert event.held == 65


def test_a_payment_that_was_recorded_elsewhere_and_bounced_is_not_booked_again(event):
    event.bring("Name,Amount,Paid\nAna,25,no")
    (charge,) = event.night.ledger
    line = Entry("on_account", DAY, 25_00, charge.person, method="check", charge=charge.id)
    payments.bounce_payment(event.club, money.record(event.club, line).id, DAY)
    event.bring("Name,Amount,Paid\nAna,25,yes")
    assert (event.held, event.owed) == (0, {"Ana": 25})


def test_a_refund_is_one_payment_to_the_buyer_even_of_a_ticket_passed_on(event):
    event.bring(TABLE.format(""))
    pass_on(event)
    for _ in range(2):
        event.bring(TABLE.format("25"), refunds=True)
        assert event.ledger == [("Ana", [25] * 4), ("Ana", [-25] * 4)]
    assert (event.owed, event.seats, event.payments[1].account) == ({}, [], "bank")
    assert [check.total for check in deposits.waiting_checks(event.club)] == [100_00]


def test_what_has_bounced_is_not_refunded_as_well(event):
    event.bring(TABLE.format(""))
    bounce(event)
    event.bring(TABLE.format("25"), refunds=True)
    assert (len(event.payments), event.held, event.owed, event.seats) == (2, 0, {}, [])


def test_a_failed_row_hands_its_waiting_check_back_whole(event):
    content = "Order ID,Name,Qty,Total,Donation,Check #,Status\n70001,Ana,2,60,10,1041,"
    event.bring(content + "Paid")
    event.bring(content + "Declined", refunds=True)
    assert (event.held, event.owed, event.seats) == (0, {}, [])
    assert deposits.waiting_checks(event.club) == []


GIFTS = "Order ID,Name,Qty,Total,Donation,Refund amount\n70001,Bea,1,25,,\n70002,Ana,"
# Each has Ana's count, total and gift; her refund; and then her seats and her gift that stand.
REFUNDS = {
    "part of a gift alone": ("0,40,40", 15, [], 25),
    "the seat and part of the gift": ("1,65,40", 55, [], 10),
    "more than the seat, of the gift": ("1,65,40", 30, [25], 10),
    "two seats' worth, of the gift": ("1,125,100", 50, [25], 50),
    "the gift and one of two seats": ("2,90,40", 65, [25], 0),
    "more than one of two seats": ("2,90,40", 30, [25, 25], 10),
    "a seat and part of a small gift": ("2,60,10", 30, [25], 5),
    "some of the price": ("1,65,40", 5, [20], 40),
}


@pytest.mark.parametrize("was_imported_before", [False, True])
@pytest.mark.parametrize("case", REFUNDS)
def test_a_part_refund_is_booked_for_just_its_amount(event, case, was_imported_before):
    order, back, seats, gift = REFUNDS[case]
    total = int(order.split(",")[1])
    if was_imported_before:
        event.bring(f"{GIFTS}{order},")
        event.bring(f"{GIFTS}{order},{back}")
        assert event.held == 25 + total  # it waits for the secretary's word
    for _ in range(2):
        event.bring(f"{GIFTS}{order},{back}", refunds=True)
        assert (event.held, event.seats, event.owed) == (25 + total - back, [25, *seats], {})
        assert sum(giver.given for giver in support(event.night)) == gift * 100
    totals = [sum(lines) for _, lines in event.ledger]
    assert totals == ([25, total, -back] if was_imported_before else [25, total - back])


@pytest.mark.parametrize("first", ["", "5"])
def test_a_gift_can_go_back_bit_by_bit(event, first):
    for back in (first, "15", "15", "30", "40", "40"):
        event.bring(f"{GIFTS}0,40,40,{back}", refunds=True)
        assert event.held == 65 - int(back or 0)


def test_a_refund_row_that_names_the_gift_leaves_the_seat_alone(event):
    content = 'Order ID,Name,Details,Total,Donation\n70001,Ana,"1x Seat",65,40'
    event.bring(content)
    event.bring(f"{content}\n70001,Ana,Donation,-25,", refunds=True)
    assert (event.seats, event.ledger) == ([25], [("Ana", [25, 40]), ("Ana", [-25])])


def test_a_payment_bounces_whole_after_part_of_its_gift_went_back(event):
    event.bring(f"{GIFTS}1,65,40,")
    event.bring(f"{GIFTS}1,65,40,30", refunds=True)
    assert payments.bounce_payment(event.club, event.payments[1].id, DAY).total == 65_00


def order_list(method="Card", refunded=0, total=20, gift=0):
    return (
        "Order ID,Name,Qty,Ticket total,Donation,Method,Refunded\n"
        f"70001,Ana,1,{total},{gift},{method},{refunded}"
    )


@pytest.mark.parametrize("deleted", [0, 1])
def test_a_deleted_instalment_is_not_booked_again(event, deleted):
    for paid in (10, 20):
        event.bring(f"Name,Price,Paid\nAna,20,{paid}")
    payments.remove_payment(event.club, event.payments[deleted].id)
    (warning,) = event.bring("Name,Price,Paid\nAna,20,20").warnings
    assert "not recorded again: Ana" in warning
    assert (event.held, event.owed) == (10, {"Ana": 10})


def test_a_list_books_the_same_however_often_it_comes_after_a_deletion(event):
    event.bring("Name,Price,Paid\nAna,20,10")
    payments.remove_payment(event.club, event.payments[0].id)
    for _ in range(2):
        event.bring("Name,Price,Paid\nAna,20,20")
        assert event.held == 10


@pytest.mark.parametrize("paid", [0, 2000])
def test_new_money_for_a_void_ticket_gets_a_warning(event, paid):
    tickets.sell(event.club, event.id, tickets.Order("Ana", 1, 2000, paid))
    tickets.void_ticket(event.club, event.id, 0)
    (warning,) = event.bring(order_list("Venmo", total=25)).warnings
    assert "void or refunded here, and it is not recorded: Ana" in warning
    assert event.held == paid / 100


TO_CREDIT = {
    "void": (lambda club, night: tickets.void_ticket(club, night, 0), 20),
    "cancelled": (calling_off.cancel_night, 20),
    "cheaper": (lambda club, night: tickets.change_ticket(club, night, 0, "", 1500, None), 5),
}


@pytest.mark.parametrize("how", TO_CREDIT)
def test_a_refund_of_what_is_kept_as_credit_gets_a_warning_until_it_is_paid_back(event, how):
    to_credit, credit = TO_CREDIT[how]
    event.bring(order_list())
    to_credit(event.club, event.id)
    assert event.bring(order_list()).warnings == []
    (warning,) = event.bring(order_list(refunded=credit), refunds=True).warnings
    assert "kept as credit here, and that refund is not recorded: Ana" in warning
    ana = members.find_person(event.club, "Ana")
    money.record(event.club, Entry("refund", DAY, credit * 100, ana, method="card"))
    assert event.bring(order_list(refunded=credit), refunds=True).warnings == []
    assert (event.held, event.owed) == (20 - credit, {})


def test_a_chargeback_that_was_made_good_in_cash_is_not_refunded_from_the_cash_box(event):
    event.bring(order_list())
    payments.bounce_payment(event.club, event.payments[0].id, DAY)
    ticket_money.pay_tickets(event.club, event.id, [0], "cash")
    event.bring(order_list(refunded=20), refunds=True)
    assert (event.held, event.seats, event.owed) == (20, [20], {})


def test_a_check_bounces_whole_though_its_gift_was_refunded(event):
    event.bring(order_list("Check", gift=50))
    event.bring(order_list("Check", gift=50, refunded=50), refunds=True)
    check = event.payments[0]
    assert payments.bounce_payment(event.club, check.id, DAY).total == check.total == 7000
    assert deposits.waiting_checks(event.club) == []
    assert not payments.may_bounce(event.club, check)
