"""A fundraiser's packet says why its ledger and its report differ."""

import io
from datetime import timedelta

import pytest
from openpyxl import load_workbook

from bunco_desk.domain.bookkeeping.accounts import BANK
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import money, payments
from bunco_desk.services.club import clubs, members
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.night import nights
from bunco_desk.services.reporting.audit import audit_of
from tests.printing.papers import GALA, figures, lines_of, start, troubled_gala
from tests.printing.test_board_and_audit import packet

pytestmark = pytest.mark.usefixtures("qapp")
EARLIER = GALA - timedelta(5)


def tie_of(club, night):
    return [(line.label, line.amount) for line in audit_of(club, nights.night_of(club, night)).tie]


def test_a_set_off_and_a_passed_on_fee_are_named(cli):
    with clubs.open_club(cli.path) as club:
        night = start(club, GALA, "Gala")
        tickets.sell(
            club, night, tickets.Order("Barb", 4, 10000, 10000, method="check", day=EARLIER)
        )
        barb, marge = (members.known_or_guest(club, name) for name in ("Barb", "Marge"))
        check = payments.payments_of_person(club, barb)[0]
        payments.bounce_payment(club, check.id, EARLIER, 1200, pass_on=True)
        money.record(club, Entry("on_account", GALA, 10000, barb))
        money.record(club, Entry("dues", EARLIER, 500, marge))
        money.record(club, Entry("bought", GALA, 3742, marge, "Decorations", night=night))
        money.record(club, Entry("refund", GALA, 3242, marge))
    files = packet(cli, "--night", GALA)
    said = dict(figures(files["Treasurer's report.pdf"]))
    assert said["Of the spending, set against volunteers' other debts"] == 500
    assert "taken first for the bank's fee" in " ".join(lines_of(files["Who owes.pdf"]))
    book = load_workbook(io.BytesIO(files["Ledger.xlsx"]))
    assert list(book["Report to ledger"].iter_rows(5, max_col=2, values_only=True)) == [
        ("Still due to the cause, in the report", 62.58),
        ("Less what is unpaid", -12),
        ("Plus purchases that paid their buyers' other debts to the club", 5),
        ("Change in all accounts, in Totals", 55.58),
    ]
    *_, shared, fee = book["Deposits"].iter_rows(5, values_only=True)
    assert (shared[4:], fee[4:7]) == ((100, 88, 12, "Fees"), (-12, 0, -12))


def test_what_settles_a_ticket_without_money_is_named(club):
    night = start(club, GALA, "Gala")
    ana = members.known_or_guest(club, "Ana")
    money.record(club, Entry("bought", EARLIER, 700, ana, "Dice"))
    tickets.sell(club, night, tickets.Order("Ana", 1, 2500, 0, day=GALA))
    money.clear_debt(club, ana, forgive=True)
    assert [amount for _, amount in tie_of(club, night)] == [2500, -1800, -700, 0]


def test_bounces_refunds_and_voids_leave_nothing_unexplained(club):
    assert not [line for line in tie_of(club, troubled_gala(club)) if "Anything else" in line[0]]


def test_the_transfer_that_banks_an_events_venmo_money_is_in_its_packet(club):
    for account in ("venmo", "paypal"):
        money.record(club, Entry("income", EARLIER, 900, method=account))
    money.move_money(club, "venmo", BANK, 100, EARLIER)
    night = start(club, GALA, "Gala")
    tickets.sell(club, night, tickets.Order("Ana", 2, 5000, 5000, method="venmo", day=GALA))
    money.move_money(club, "paypal", BANK, 900, GALA)
    money.move_money(club, "venmo", BANK, 5000, GALA + timedelta(2))
    money.move_money(club, "venmo", BANK, 800, GALA + timedelta(9))
    (row,) = audit_of(club, nights.night_of(club, night)).banking
    assert (row.day, row.amount) == (GALA + timedelta(2), 5000)
    assert "from Venmo to Bank" in row.what
