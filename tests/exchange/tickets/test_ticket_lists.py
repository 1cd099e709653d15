"""Ticket lists that could be misread: each gives the right answer, or asks."""

import json

import pytest

from tests.exchange.test_import_cases import DAY, plan_a_fundraiser


@pytest.fixture
def bring(cli):
    plan_a_fundraiser(cli)

    def run(content, *flags):
        (cli.folder / "list.csv").write_text(content, encoding="utf-8")
        return cli.run("import", cli.folder / "list.csv", "--night", DAY, *flags)

    return run


def state(cli):
    valid = [ticket for ticket in cli.show("tickets", DAY) if ticket["status"] == "valid"]
    money = cli.show("money")
    return len(valid), float(money["held"]), sum(map(float, money["owed"].values()))


RIGHT = {
    "a short title": ("Name,Tickets,Amount,Pd?\nAna,2,50,yes\nBea,1,25,no", 3, 50, 25),
    "a word for a check": ("Name,Amount,Check #\nAna,25,1041\nBea,25,owes", 2, 25, 25),
    "two things, uncounted": (
        'Name,Description,Total\nAna,Seat,25\nBea,"Seat, Donation",45',
        2,
        70,
        0,
    ),
    "an account's own rows": (
        (
            "Name,Type,Gross,Fee,Net,Transaction ID,Item Title,Receipt ID,Balance\nAna,Website "
            "Payment,25,-1,24,1A,Seat,,24\n,General Withdrawal,-24,0,-24,2A,,,0"
        ),
        1,
        24,
        0,
    ),
    "a count with an exponent": ("Name,Tickets,Total\nAna,2.000E+00,50", 2, 50, 0),
    "an exponent": ("Name,Total\nAna,2.500E+01", 1, 25, 0),
    "an order's total on each row": (
        "Order ID,Name,Order total\n1,Ana,50\n1,Bea,50\n2,Cy,25",
        3,
        75,
        0,
    ),
    "the same, by its size": ("Order ID,Name,Amount\n1,Ana,50\n1,Bea,50\n2,Cy,25", 3, 75, 0),
    "a total on its first row": ("Order ID,Name,Total\n1,Ana,50\n1,Bea,\n2,Cy,25", 3, 75, 0),
    "an order's count on each row": ("Order ID,Name,Qty,Price\n1,Ana,2,25\n1,Bea,2,25", 2, 50, 0),
    "a fee that the club bears": ("Name,Qty,Amount,Fee,Net\nAna,2,50,-1.75,48.25", 2, 48.25, 0),
    "a fee on top of the price": ("Name,Qty,Price,Fees,Total\nAna,2,25,3,53", 2, 50, 0),
    "a covered fee": (
        "Name,Amount,Fee,Fee Covered,Payout\nAna,25,1.03,1.03,25\nBea,25,1.03,0,23.97",
        2,
        48.97,
        0,
    ),
    "a donation on top": ("Name,Tickets,Paid,Donation\nAna,1,25,\nBea,2,50,10", 3, 85, 0),
    "a donation inside": ("Name,Tickets,Paid,Donation\nAna,1,25,\nBea,2,60,10", 3, 85, 0),
    "only a donation": ("Name,Tickets,Paid,Donation\nAna,1,25,\nBea,,,40", 1, 65, 0),
    "one seat refunded": ("Name,Qty,Total,Refund amount\nAna,3,75,25", 2, 50, 0),
    "five dollars refunded": ("Name,Qty,Total,Refund amount\nAna,1,25,5", 1, 20, 0),
    "a lost dispute": ("Name,Amount,Dispute Status\nAna,25,lost\nBea,25,won\nCy,25,", 2, 50, 0),
    "seats and raffle": (
        'Name,Details,Total\nAna,"2x Seat, 5x Raffle ticket",70\nBea,1x Seat,25',
        3,
        95,
        0,
    ),
    "raffle alone": ("Name,Item,Qty,Total\nAna,Seat,1,25\nAna,Raffle tickets,5,20", 1, 45, 0),
    "a table of four": (
        "Name,Ticket type,Qty,Total\nAna,Table of 4,1,90\nBea,Table of 4,1,22.50",
        5,
        112.5,
        0,
    ),
    "a balance": ("Name,Tickets,Paid,Balance due\nAna,2,30,20", 2, 30, 20),
    "an amount due": ("Name,Tickets,Amount due\nAna,2,40", 2, 0, 40),
    "a blank amount": ("Name,Tickets,Amount\nAna,1,20\nBea,1,", 2, 20, 25),
    "guests beside the holder": ("Name,Additional guests,Amount\nAna,2,75\nBea,0,25", 4, 100, 0),
    "a count in words": (
        "Name,How many tickets?,Total\nAna,two,50\nBea,3 tickets ($75),75",
        5,
        125,
        0,
    ),
    "a total with no word": ("Name,Tickets,Paid\nAna,2,50\nBea,1,25\n,3,75", 3, 75, 0),
    "a ticket's type": ("Name,Type,Amount\nAna,Early bird,20\nBea,Regular,25", 2, 45, 0),
    "a note and an address": (
        "Name,Paid,Notes,Address\nAna,25,refunded last year,4 Elm St",
        1,
        25,
        0,
    ),
    "no name": ("Order ID,Name,Total\n1,,25\n2,,25\n3,Ana,25", 3, 75, 0),
    "replies": (
        'Name,Will you attend?\nAna,"Yes, I\'ll be there"\nBea,"Sorry, can\'t make it"',
        1,
        0,
        25,
    ),
    "paid, with no amount": ("Name,Payment status\nAna,Paid\nBea,Pending", 2, 25, 25),
    "an order for no seat": ("Order ID,Name,Qty,Total\n1,Ana,0,10\n1,Bea,0,10", 0, 20, 0),
    "two of one name": ("Name,Email,Paid\nAna,a@example.org,25\nAna,b@example.org,25", 2, 50, 0),
}


@pytest.mark.parametrize("case", RIGHT)
def test_what_is_read_rightly_and_only_once(cli, bring, case):
    content, *expected = RIGHT[case]
    for _ in range(2):
        result = bring(content, "--refunds")
        assert (result.status, list(state(cli))) == (0, expected), result.err
    cli.ok("check")


ASKED = {
    "ticks": ("Name,Amount,Got it\nAna,25,x\nBea,25,", "Got it=paid", 2, 25, 25),
    "money": ("Name,Betrag\nAna,$20.00", "Betrag=amount", 1, 20, 0),
    "a count": ("Name,Heads,Paid\nAna,1,25\nBea,4,100", "Heads=quantity", 5, 125, 0),
    "a status": ("Name,Lage,Paid\nAna,ok,25\nBea,declined,25", "Lage=status", 1, 25, 0),
    "an unknown status": (
        "Name,Status,Total\nAna,Paid,25\nBea,On hold,25",
        "Status: On hold=unpaid",
        2,
        25,
        25,
    ),
    "a status to ignore": ("Name,Status,Total\nAna,VIP,25", "Status=ignore", 1, 25, 0),
    "an item": ("Name,Item,Total\nAna,Seat,25\nBea,Brownie,3", "Item: Brownie=sale", 1, 28, 0),
    "a price in all": ("Name,Tickets,Price\nAna,1,25\nBea,2,50", "Price=amount", 3, 75, 0),
    "a donation": ("Name,Tickets,Paid,Donation\nAna,2,50,10", "Donation=gift_on_top", 2, 60, 0),
    "guests": ("Name,Guest names,Paid\nAna,Bea Cole and Cy Li,75", "Guest names=guests", 3, 75, 0),
}


@pytest.mark.parametrize("case", ASKED)
def test_what_is_asked_is_named_answered_and_remembered(cli, bring, case):
    content, answer, *expected = ASKED[case]
    result = bring(content)
    assert (result.status, state(cli)) == (1, (0, 0, 0))
    assert f'--column "{answer.split("=")[0]}=' in result.err
    for flags in (("--column", answer), ()):
        assert (bring(content, *flags).status, list(state(cli))) == (0, expected)


def test_a_wrong_answer_is_refused(bring):
    assert "No column is headed “Sum”" in bring("Name,Paid\nAna,25", "--column", "Sum=amount").err
    assert "cannot mean “cash”" in bring("Name,Paid\nAna,25", "--column", "Paid=cash").err


def test_a_list_with_no_money_is_unpaid_until_the_secretary_says_otherwise(cli, bring):
    assert "--paid" in bring("Name,Tickets\nAna,2").err
    assert state(cli) == (2, 0, 50)
    bring("Name,Tickets\nAna,2", "--paid")
    assert state(cli) == (2, 50, 0)


def test_a_dry_run_says_each_rows_outcome_and_changes_nothing(cli, bring):
    bring("Name,Paid,Status\nAna,25,")
    before = cli.path.read_bytes()
    content = "Name,Paid,Status\nAna,25,\nBea,25,\nCy,25,Declined\n,,Open\nTotal,75,"
    rows = json.loads(bring(content, "--dry-run", "--json").out)["rows"]
    assert [row["outcome"] for row in rows] == ["already there", "taken", *["left out"] * 3]
    assert (rows[2]["row"], rows[2]["reason"]) == (4, "Its Status is “Declined”.")
    assert cli.path.read_bytes() == before
    refused = bring("Name,Paid\nDee,2x5", "--json")
    assert (refused.status, json.loads(refused.out)["rows"][0]["outcome"]) == (1, "in doubt")


def test_a_ticket_without_ids_gains_them_and_a_payment_is_dated_by_its_order(cli, bring):
    bring("Name,Paid\nAna,no")
    bring("Order ID,Order date,Name,Ticket type,Total\nA7,2026-08-30,Ana,Early bird,20")
    (ticket,) = cli.show("tickets", DAY)
    assert (ticket["order"], ticket["type"], ticket["paid"]) == ("A7", "Early bird", "20.00")
    assert ([line["date"] for line in cli.show("ledger")], state(cli)) == (
        ["2026-08-30"],
        (1, 20, 0),
    )


def test_an_attendee_list_names_the_guests_of_an_order_list(cli, bring):
    orders = "Order ID,Buyer name,Qty,Total\n9001,Ana Reyes,2,50"
    bring(orders)
    bring("Order ID,Attendee #,Name\n9001,1,Ana Reyes\n9001,2,Bea Cole")
    bring(orders)
    assert [person["name"] for person in cli.show("members")] == ["Ana Reyes", "Bea Cole"]
    assert state(cli) == (2, 50, 0)


def test_a_later_list_with_only_the_refund_is_recorded_once_and_only_when_asked(cli, bring):
    header = "Transaction ID,Name,Qty,Total\n"
    bring(header + "T1,Ana,2,50")
    assert "--refunds" in bring(header + "T2,Ana,1,-25").err
    assert state(cli) == (2, 50, 0)
    for _ in range(2):
        bring(header + "T2,Ana,1,-25", "--refunds")
        assert state(cli) == (1, 25, 0)


def test_two_sellers_that_both_count_from_one_are_not_one_list(cli, bring):
    bring("Order,Name,Total\n1,Ana,25")
    bring("Order,Name,Total\n1,Bea,25")
    assert state(cli) == (2, 50, 0)


def test_two_downloads_in_one_import_count_each_order_once(cli, bring):
    (cli.folder / "new.csv").write_text("Order,Name,Total\n1,Ana,25\n2,Bea,25")
    (cli.folder / "old.csv").write_text("Order,Name,Total\n1,Ana,25")
    cli.ok("import", cli.folder / "old.csv", cli.folder / "new.csv", "--night", DAY)
    assert state(cli) == (2, 50, 0)


def test_a_note_that_speaks_against_a_payment_is_pointed_out(bring):
    assert "its note says “check bounced”" in bring("Name,Paid,Notes\nAna,25,check bounced").err
