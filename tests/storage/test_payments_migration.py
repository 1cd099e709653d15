"""Format 0003 joins the lines of one real payment, and keeps every figure and every id."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from bunco_desk.domain.awarding.payouts import is_kept_back
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, ledger, money, payments
from bunco_desk.services.bookkeeping.mending import book_faults
from bunco_desk.services.club import clubs
from bunco_desk.services.night import nights
from tests.services.bookkeeping.support import held

FIXTURES = Path(__file__).parent.parent / "fixtures"
DAY = date(2026, 9, 1)
FIRST, SECOND, THIRD = 1001, 1002, 1003
NIGHT, GUEST = 1, 53  # a night of the fixture, and someone who has no money in it
LINE = {
    "kind": "on_account",
    "date": DAY.isoformat(),
    "amount": 2750,
    "person_id": 1,
    "what": "",
    "method": "check",
    "reference": "1041",
}
DEPOSIT = {"kind": "transfer", "person_id": None, "reference": "", "account": "checks"}
DEPOSIT |= {"to_account": "bank"}
BOUNCE = {"kind": "bounced", "date": "2026-09-09", "account": "checks"}


@pytest.fixture
def upgraded(tmp_path):
    """Open a file of format 0002 that has these lines too, numbered from `FIRST`."""

    def open_with(*lines, shown=()):
        path = Path(shutil.copy(FIXTURES / "format-0002.bunco", tmp_path))
        with closing(sqlite3.connect(path)) as file, file:
            for number, line in enumerate(lines, FIRST):
                row = LINE | line | {"id": number}
                columns, marks = ", ".join(row), ", ".join("?" * len(row))
                file.execute(f"INSERT INTO ledger ({columns}) VALUES ({marks})", [*row.values()])
            for line, amount in shown:
                tie = "INSERT INTO statement_ties VALUES (?, 'bank', ?, ?)"
                file.execute(tie, [line, amount, DAY.isoformat()])
        return clubs.open_club(path)

    return open_with


def lines_with(club, line):
    return [entry.id for entry in payments.payment_of(club, line).lines]


def test_a_check_for_a_seat_a_guests_seat_and_a_gift_becomes_one_payment(upgraded):
    guest = {"kind": "payment", "person_id": 2, "party": "Noor Moretti"}
    gift = {"kind": "income", "person_id": None, "party": "Noor Moretti", "account": "checks"}
    with upgraded({}, guest, gift) as club:
        payment = payments.payment_of(club, FIRST)
        assert (payment.payer, payment.total, len(payment.lines)) == (1, 8250, 3)


@pytest.mark.parametrize(
    "lines",
    [
        ({}, {"person_id": 2}),
        ({}, {"date": "2026-09-02"}),
        ({"account": "bank"}, {"account": "bank", "method": "zelle"}),
        ({}, {"account": "bank"}),
        ({}, {"reference": "1042"}),
        ({"reference": ""}, {"reference": ""}),
        ({}, {"kind": "refund"}),
        ({"deposit": THIRD}, {}, DEPOSIT),
        ({"deposit": THIRD}, {"deposit": THIRD + 1}, DEPOSIT, DEPOSIT),
        ({}, {}, BOUNCE | {"reverses": FIRST}),
        ({}, {}, BOUNCE | {"reverses": FIRST}, BOUNCE | {"reverses": SECOND, "date": "2026-09-10"}),
    ],
    ids=[
        *("payers", "days", "methods", "accounts", "references", "no reference", "in and out"),
        *("one deposited", "two deposits", "one bounced", "two bounces"),
    ],
)
def test_lines_that_differ_or_were_deposited_or_bounced_apart_stay_apart(upgraded, lines):
    with upgraded(*lines) as club:
        assert (lines_with(club, FIRST), lines_with(club, SECOND)) == ([FIRST], [SECOND])


@pytest.mark.parametrize(
    "lines",
    [
        ({"deposit": THIRD}, {"deposit": THIRD}, DEPOSIT | {"amount": 5500}),
        ({}, {}, BOUNCE | {"reverses": FIRST}, BOUNCE | {"reverses": SECOND}),
    ],
    ids=["deposited", "bounced"],
)
def test_lines_that_were_deposited_or_bounced_together_are_joined(upgraded, lines):
    with upgraded(*lines) as club:
        assert lines_with(club, FIRST) == [FIRST, SECOND]


def test_one_line_of_a_joined_payment_still_bounces_alone(upgraded):
    with upgraded({}, {"amount": 1000}) as club:
        balance, checks = books.balance_of(club, 1), held(club)["Checks to deposit"]
        money.bounce(club, payments.payment_of(club, FIRST).lines[1], DAY)
        assert books.balance_of(club, 1) - balance == 1000
        assert held(club)["Checks to deposit"] - checks == -1000


@pytest.mark.parametrize("name", ["format-0001.bunco", "format-0002.bunco"])
def test_every_row_keeps_its_id_and_amount_and_an_erased_id_is_not_used_again(tmp_path, name):
    path = Path(shutil.copy(FIXTURES / name, tmp_path))
    rows = "SELECT id, date, amount, person_id, night_id FROM ledger ORDER BY id"
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(
            "INSERT INTO ledger (id, kind, date, amount, what, method) "
            "VALUES (5000, 'income', '2026-09-01', 100, '', 'cash')"
        )
        file.execute("DELETE FROM ledger WHERE id = 5000")
        before = file.execute(rows).fetchall()
    with clubs.open_club(path) as club:
        with club.reading() as connection:
            assert list(map(tuple, connection.exec_driver_sql(rows))) == before
        assert money.record(club, Entry("income", DAY, 100)).id == 5001


@pytest.mark.parametrize(("refunded", "credit"), [(0, 1750), (750, 1000), (1750, 0)])
def test_what_was_paid_above_a_guests_price_stays_the_guests_until_it_is_mended(
    upgraded, refunded, credit
):
    seat = {"person_id": GUEST, "night_id": NIGHT, "method": "zelle"}
    lines = (
        seat | {"kind": "pay_in", "amount": 1000, "reference": ""},
        seat | {"kind": "payment", "party": "Noor Moretti"},
        seat | {"kind": "refund", "amount": refunded},
    )
    with upgraded(*lines, shown=[(SECOND, 2750)]) as club:
        before = {who: books.balance_of(club, who) for who in (1, GUEST)}
        (row,) = (
            r for r in ledger.as_rows(ledger.ledger_lines(club)) if r.first.entry.id == SECOND
        )
        assert (row.amount, row.confirmed) == (2750, True)
        night = nights.night_of(club, NIGHT)
        nights.describe_night(club, NIGHT, DAY, night.host, "Moved", postponed=True)
        assert {who: books.balance_of(club, who) for who in before} == before
        for fault in book_faults(club, str):
            fault.mends[0].apply(club)
        assert books.balance_of(club, 1) == before[1] - credit
        assert books.balance_of(club, GUEST) == before[GUEST] + credit


def test_money_that_was_kept_back_is_still_known_in_the_words_that_it_had(upgraded):
    kept = {"what": "Kept back from her prize", "night_id": NIGHT, "prize": 1, "method": "cash"}
    with upgraded(kept, {"what": "For her sister"}) as club:
        lines = [payments.payment_of(club, line).lines[0] for line in (FIRST, SECOND)]
    assert [(line.what, is_kept_back(line)) for line in lines] == [
        ("Kept back from her prize", True),
        ("For her sister", False),
    ]
