"""The ledger as the secretary reads it: its words, its filters and its totals."""

from dataclasses import replace
from datetime import date

import pytest

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import Season
from bunco_desk.services.bookkeeping import books, ledger, money, payments
from bunco_desk.services.bookkeeping.ledger import LedgerFilter
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.night import calling_off, door, nights
from tests.services.bookkeeping.support import ANA, BEN, CLEO, LAST, LATER
from tests.support import DAY, NAMES, start_fundraiser, start_night


@pytest.fixture
def lines(club):
    """Each amount is different, so it says which line it is."""
    members.add_people(club, NAMES[:3])
    money.record(club, Entry("opening", DAY, 1))
    order = tickets.Order(NAMES[0], 2, 120050, 120050, "", "check", "R77", guests=[NAMES[1]])
    tickets.sell(club, start_fundraiser(club), replace(order, total=120051))
    money.record(club, Entry("expense", LATER, 1250, what="Snacks", party="Corner Shop"))
    money.move_money(club, "venmo", "bank", 4000, LATER, fee=25)
    money.charge_dues(club, [CLEO], 300, "Spring", LAST)
    money.remove(club, money.record(club, Entry("income", LAST, 700, what="Income")))
    return ledger.all_lines(club)


def test_each_line_has_its_names_and_its_sign(lines):
    assert [
        (x.amount, x.what, x.account, x.to_account, x.who, x.for_whom, x.categories, x.night)
        for x in lines
        if x.entry.kind != "pay_in"
    ] == [
        (1, "Opening balance", "Cash box", "", "", "", ("Opening balance",), None),
        (60026, "Pay-in: Ticket", "Checks to deposit", "", NAMES[0], "", ("Tickets",), DAY),
        (60024, "Pay-in: Ticket", "Checks to deposit", "", NAMES[0], NAMES[1], ("Tickets",), DAY),
        (-1250, "Spent: Snacks", "Cash box", "", "Corner Shop", "", ("Food",), None),
        (4000, "Transfer", "Venmo", "Bank", "", "", ("Transfer",), None),
        (-25, "Fee: Transfer fee", "Venmo", "", "", "", ("Fees",), None),
        (300, "Dues charged: Spring", "", "", NAMES[2], "", ("Dues",), None),
        (700, "Income", "Cash box", "", "", "", ("Other",), None),
    ]
    assert [x.whole for x in lines] == [1, 0, 120050, 0, 120050, 1250, 4000, 25, 0, 0]
    assert {x.categories for x in lines if x.entry.kind == "pay_in"} == {("Tickets",)}


CHECK = [60026, 60024]
FILTERS = [
    ({}, [1, *CHECK, -1250, 4000, -25, 700]),
    ({"by_hand": True}, [1, *CHECK, -1250, 4000, -25, 300, 700]),
    ({"claims": True, "night": 1}, [60026, 60026, 60025, 60024]),
    ({"period": Season("", LATER, LATER)}, [-1250, 4000, -25]),
    ({"account": "Venmo"}, [4000, -25]),
    ({"account": "Bank"}, [4000]),
    ({"category": "Food"}, [-1250]),
    *(({"words": words}, CHECK) for words in ("ana", "r77", "$1,200.50", "1200.5", "tickets")),
    *(({"words": words}, [-1250]) for words in ("corner", "snack", " €12.50 ", "spent: snacks")),
    *(({"words": words}, [60024]) for words in ("okafor", "600.24")),
    *(({"words": words}, [4000]) for words in ("£40", "bank")),
    ({"words": "nobody"}, []),
]


def test_each_filter_lets_through_just_its_lines(lines):
    for wanted, amounts in FILTERS:
        assert [x.amount for x in ledger.narrowed(lines, LedgerFilter(**wanted))] == amounts, wanted


def test_totals_leave_out_voids_and_count_a_transfer_only_for_its_accounts(lines):
    def totals(account):
        return ledger.totals(ledger.narrowed(lines, LedgerFilter(account=account)), account)

    assert ledger.totals(lines) == (120050, 1275)
    assert [totals(name) for name in ("Venmo", "Bank")] == [(0, 4025), (4000, 0)]
    assert [ledger.seen_from(x) for x in lines[-6:]] == [60024, -1250, 0, -25, 0, 700]


def test_a_row_is_a_payment_and_knows_when_it_is_only_part_of_one(lines):
    whole, part = (
        ledger.as_rows(ledger.narrowed(lines, LedgerFilter(words=words)))[0]
        for words in ("ana", "ben")
    )
    assert (whole.what, whole.categories, whole.is_part) == (
        "Pay-in: Ticket ×2",
        ("Tickets",),
        False,
    )
    assert (part.what, part.amount, part.is_part) == ("Pay-in: Ticket", 60024, True)
    first, second = whole.lines
    half_shown = ledger.LedgerRow((replace(first, confirmed=True), second))
    assert (half_shown.confirmed, ledger.LedgerRow(half_shown.lines[:1]).confirmed) == (False, True)


def test_each_old_version_is_a_row_just_before_the_one_that_stands(club):
    first = money.record(club, Entry("income", DAY, 100))
    money.record(club, Entry("income", DAY, 900))
    for amount in (200, 300):
        money.correct(club, replace(first, amount=amount))
    rows = ledger.as_rows(ledger.ledger_lines(club))
    assert [(row.amount, row.first.entry.void, row.first.whole) for row in rows] == [
        *((100, date.today(), 0), (200, date.today(), 0), (300, None, 300), (900, None, 900))
    ]


def test_the_latest_lines_are_whole_payments(club):
    assert ledger.latest_lines(club, 5) == []
    money.record(club, Entry("income", DAY, 100))
    payments.record_payment(club, [Entry("income", DAY, n, party="Jo") for n in (2, 3)], "Gifts")
    money.record(club, Entry("expense", DAY, 4))
    assert [line.amount for line in ledger.latest_lines(club, 2)] == [2, 3, -4]
    assert [entry.amount for entry in books.recent_movements(club, 2)] == [3, 4]


def test_a_payment_stands_in_a_nights_ledger_by_its_share_and_leads_with_its_main_category(club):
    night = start_night(club, 4).id
    door.mark_paid(club, night, ANA, False)
    money.charge_dues(club, [ANA], 800, "Spring", LATER)
    money.record(club, Entry("on_account", LAST, 1300, ANA))
    share = ledger.ledger_lines(club, LedgerFilter(night=night))[-1]
    assert (share.amount, share.categories, share.night) == (500, ("Dues", "Pay-ins"), None)
    plain = ledger.lines_of(club, books.all_entries(club))
    assert [x.who for x in ledger.narrowed(plain, LedgerFilter(night=night))] == NAMES[1:4]


def test_the_voids_of_a_deleted_night_keep_its_date(club):
    night = start_night(club, 4, LATER).id
    money.record(club, Entry("refund", LATER, 100, BEN, night=night))
    assert ledger.ledger_lines(club, LedgerFilter(night=night))[-1].amount == -100
    calling_off.delete_night(club, night)
    assert {(x.night, x.entry.void) for x in ledger.ledger_lines(club)} == {(LATER, date.today())}


@pytest.mark.parametrize(("kind", "amounts"), [("club", [500, 300]), ("fundraiser", [2500])])
def test_an_old_debt_that_a_door_took_is_in_its_ledger_unless_it_is_a_fundraisers(
    club, kind, amounts
):
    members.add_people(club, NAMES[:1])
    money.charge_dues(club, [ANA], 300, "Spring", DAY)
    night = (
        nights.create_night(club, LATER).id if kind == "club" else start_fundraiser(club, day=LATER)
    )
    door.mark_paid(club, night, ANA)
    assert [x.amount for x in ledger.ledger_lines(club, LedgerFilter(night=night))] == amounts
    assert [x.night for x in ledger.ledger_lines(club)] == [
        LATER,
        LATER if kind == "club" else None,
    ]


def test_a_row_lists_each_purpose_of_its_payment(club):
    gifts = [Entry("income", DAY, 1, what=what, party="Jo") for what in ("Raffle", "Donation")]
    payments.record_payment(club, gifts, "Gifts")
    (row,) = ledger.as_rows(ledger.ledger_lines(club))
    assert (row.what, row.categories) == (
        "Income: Raffle, Income: Donation",
        ("Raffle", "Donations"),
    )
