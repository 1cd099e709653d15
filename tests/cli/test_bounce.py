"""The command line shows whole payments, and bounces them whole."""

import csv
from datetime import date

import pytest

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.pot import Pot
from bunco_desk.services.bookkeeping import money, payments
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import door, nights
from tests.support import DAY, NAMES


@pytest.fixture
def table(cli):
    """The first player pays for four $27.50 seats with one check, and the fifth pays cash."""
    with clubs.open_club(cli.path) as club:
        members.add_people(club, NAMES[:5])
        night = nights.create_night(club, DAY, pot=Pot(27_50), kind="fundraiser").id
        for person in range(1, 5):
            door.check_in(club, night, person)
        lines = [
            Entry("payment", DAY, 27_50, seat, method="check", night=night, payer=payer)
            for seat, payer in ((1, None), (2, 1), (3, 1), (4, 1))
        ]
        payments.record_payment(club, lines, "A table")
        door.mark_paid(club, night, 5)
    return cli


def test_the_lines_of_one_check_share_a_payment(table):
    *check, cash = table.show("ledger")
    assert {(row["payment"], row["who"]) for row in check} == {(check[0]["id"], NAMES[0])}
    assert [row["for"] for row in check] == [None, *NAMES[1:4]]
    assert cash["payment"] == cash["id"]
    ids = [[str(row["id"]), str(row["payment"])] for row in (*check, cash)]
    printed = [line.split()[:2] for line in table.ok("show", "ledger").out.splitlines()]
    assert [words for words in printed if words in ids] == ids
    table.ok("export", table.folder / "ledger.csv")
    with (table.folder / "ledger.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [[row["No."], row["Payment"]] for row in csv.DictReader(file)] == ids


def test_a_bounce_reverses_the_whole_check_and_its_payer_owes_it(table):
    check = table.show("ledger")[0]["payment"]
    said = table.ok("bounce", check, "--on", "2026-11-02", "--fee", "12").out
    assert f"110.00 from {NAMES[0]}. The fee was 12.00." in said
    state = table.show("money")
    assert (state["owed"], state["held"]) == ({NAMES[0]: "110.00"}, "15.50")
    *back, fee = (row for row in table.show("ledger") if row["date"] == "2026-11-02")
    assert [row["amount"] for row in back] == ["-27.50"] * 4
    assert len({row["payment"] for row in back}) == 1
    assert (fee["amount"], fee["account"]) == ("-12.00", "Bank")
    table.ok("check")


def test_a_bounce_is_dated_today_and_happens_once(table):
    check = table.show("ledger")[0]["payment"]
    table.ok("bounce", check)
    rows = table.show("ledger")
    assert {row["date"] for row in rows if row["amount"][0] == "-"} == {str(date.today())}
    assert "already bounced" in table.run("bounce", check).err
    assert table.show("ledger") == rows


def test_a_bounce_that_cannot_be_is_refused_with_its_cause(table):
    rows = table.show("ledger")
    for words, status, cause in (
        ([rows[1]["id"]], 1, f"one line of the payment {rows[0]['id']}"),
        ([rows[4]["payment"]], 1, "Only a check or an online payment"),
        ([9999999], 1, "no payment 9999999"),
        (["9" * 30], 2, "not a whole number"),
        ([rows[0]["payment"], "--fee", "1.234"], 2, "not an amount"),
        ([rows[0]["payment"], "--on", "soon"], 2, "not a date"),
    ):
        result = table.run("bounce", *words)
        assert (result.status, cause in result.err) == (status, True), result.err
    assert table.show("ledger") == rows


def test_a_night_selects_what_was_paid_elsewhere_and_cancel_counts_it(table):
    table.ok("bounce", table.show("ledger")[0]["payment"], "--on", DAY)
    with clubs.open_club(table.path) as club:
        sixth = members.known_or_guest(club, NAMES[5])
        door.check_in(club, nights.find_night(club, DAY).id, sixth)
        later = money.record(club, Entry("on_account", DAY, 27_50, sixth, method="zelle"))
    rows = table.show("ledger", "--night", DAY)
    assert [row["night"] for row in rows if row["id"] == later.id] == [None]
    assert "Payments of 55.00 were refunded." in table.ok("cancel", DAY, "--refund").out
    assert table.show("money")["held"] == "0.00"


def test_a_bounce_before_its_payment_is_recorded_and_pointed_out(table):
    said = table.ok("bounce", table.show("ledger")[0]["payment"], "--on", "2025-01-02").out
    assert "That is before the payment's own day" in said
