"""A later download dates its refunds as it says, and asks only for fees that the books lack."""

from datetime import date, timedelta

import pytest

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.exchange.imports import import_files
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.night import nights
from tests.support import DAY, start_fundraiser

SOLD, REFUNDED = DAY - timedelta(20), DAY - timedelta(9)
TITLES = "Order ID,Name,Order Date,Amount,Donation,Fee,Status,Refund Date (UTC)"
BEN = f"70002,Ben Okafor,{SOLD},25,0,1.10,Paid,"
PAID = f"70001,Ana Reyes,{SOLD},35,10,1.35,Paid,"


def refunded(day):
    return f"70001,Ana Reyes,{SOLD},35,10,1.35,Refunded,{day}"


@pytest.fixture
def night(club):
    return start_fundraiser(club)


@pytest.fixture
def download(club, night, tmp_path):
    def run(*rows):
        path = tmp_path / "orders.csv"
        path.write_text("\n".join([TITLES, BEN, *rows]), encoding="utf-8")
        return import_files(club, [path], ticket_night=night, refunds=True).warnings

    return run


def money_back(club, night):
    lines = nights.night_of(club, night).ledger
    return [(e.amount, e.date) for e in lines if e.kind in ("refund", "bounced_income")]


@pytest.mark.parametrize(
    ("written", "day"),
    [
        (REFUNDED, REFUNDED),
        (f"{REFUNDED} 14:05:00", REFUNDED),
        (f"{REFUNDED:%b %d %Y}", REFUNDED),
        (SOLD - timedelta(3), SOLD),
        (date.today() + timedelta(3), date.today()),
        ("", date.today()),
    ],
)
def test_a_refund_has_the_lists_date_between_its_payment_and_today(
    club, night, download, written, day
):
    download(PAID)
    download(refunded(written))
    assert money_back(club, night) == [(2500, day), (1000, day)]


def test_a_refund_in_a_row_of_its_own_has_that_rows_date(club, night, download):
    sale = f"70001,Ana Reyes,{SOLD},25,,1.35,Paid,"
    download(sale)
    download(sale, f"70001,Ana Reyes,{REFUNDED},-25,,,Paid,")
    assert money_back(club, night) == [(2500, REFUNDED)]


def test_a_fee_that_came_with_the_order_is_not_asked_for_again(download):
    download(PAID)
    assert download(refunded(REFUNDED)) == download(refunded(REFUNDED)) == []


def test_a_fee_that_the_books_lack_is_asked_for_until_it_is_recorded(club, night, download):
    assert download(refunded(REFUNDED)) == [
        "Row 3 was refunded. If the seller kept its fee of $1.35, see that it is recorded."
    ]
    money.record(club, Entry("fee", DAY, 135, method="card", night=night))
    assert download(refunded(REFUNDED)) == []
