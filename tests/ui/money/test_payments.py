"""The window lists, corrects, deposits and bounces a payment whole, and opens it to its lines."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from bunco_desk.domain.model.event import Lot
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, deposits, ledger, money
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import auction, tickets
from bunco_desk.services.night import prizes
from bunco_desk.ui.kit.opening_rows import OpeningRows
from bunco_desk.ui.money.explanation import copy_statement
from tests.services.bookkeeping.support import held
from tests.services.bookkeeping.test_payments import GUESTS, owed, pay_by_statement, the_check, who
from tests.support import DAY, NAMES, start_fundraiser
from tests.ui.money.test_books import open_night
from tests.ui.money.test_money import record
from tests.ui.secretary import LEFT

WHOLE = ["Pay-in: Ticket ×4", "Paula Tabor", "Check 1041"]
EVERYONE = [f"for {name}" for name in ("Paula Tabor", *GUESTS)]


def sell_a_table(club):
    """Paula pays for herself and three guests with check 1041, for $110."""
    night = start_fundraiser(club)
    order = tickets.Order("Paula Tabor", 4, 11000, 11000, "", "check", "1041", guests=GUESTS)
    tickets.sell(club, night, order)
    return night


@pytest.fixture
def gala(club):
    return sell_a_table(club)


def open_ledger(she, club):
    she.start(club).click("Money")
    she.click("Ledger")


def arrow(view, row, column=1):
    return view.visualRect(view.model().index(row, column)).topLeft() + QPoint(16, 14)


def options(she, name):
    box = she.find(name, QComboBox)
    return [box.itemText(place) for place in range(box.count())]


def buttons(she):
    return {b.accessibleName() for b in she.front.findChildren(QAbstractButton) if b.isVisible()}


@pytest.mark.parametrize("tab", ["Overview", "Ledger"])
def test_a_check_is_one_row_that_opens_to_its_lines_by_mouse_and_keys(she, club, gala, tab):
    she.start(club).click("Money")
    she.click(tab)
    assert [(row[1:4], row[-2]) for row in she.rows("Ledger")] == [(WHOLE, "$110.00")]
    view = she.find("Ledger", OpeningRows)
    she.click_at(view.viewport(), arrow(view, 0))
    QTest.mouseDClick(view.viewport(), LEFT, pos=arrow(view, 0))
    assert [(row[2], row[-2]) for row in she.rows("Ledger")[1:]] == [
        (whom, "$27.50") for whom in EVERYONE
    ]
    assert she.front is she.window
    view.setFocus()
    for key, rows in (("Down", 5), ("Left", 1), ("Left", 1), ("Right", 5), ("Space", 1)):
        she.press(key)
        assert len(she.rows("Ledger")) == rows


def test_a_guests_line_is_found_as_part_of_its_check(she, club, gala):
    open_ledger(she, club)
    she.fill("Find a name or a purpose", "cleo")
    assert [row[1:3] for row in she.rows("Ledger")] == [
        ["Pay-in: Ticket, for Cleo Marsh (part of $110)", "Paula Tabor"]
    ]
    she.open_row("Ledger", 0)
    assert [row[1] for row in she.rows("Its lines")] == EVERYONE


def test_the_overview_never_cuts_a_payment_in_two(club, gala):
    assert [len(row.lines) for row in ledger.as_rows(ledger.latest_lines(club, 2))] == [4]


def test_correct_and_delete_act_on_the_whole_payment(she, club, gala):
    open_ledger(she, club)
    she.open_row("Ledger", 0)
    she.choose("How", "Venmo")
    assert "Checks to deposit" not in options(she, "Account")
    she.choose("Paid by", "Ana")
    she.fill("Reference", "A7\n")
    assert held(club) == {"Venmo": 11000}
    assert she.rows("Ledger")[0][2:4] == ["Ana Reyes", "Venmo A7"]
    assert [row[-2] for row in she.rows("Ledger")] == ["$110.00"] * 2  # and its void
    she.open_row("Ledger", 0)
    she.click("Delete")
    assert (books.club_books(club).held, set(owed(club).values())) == (0, {2750})


def test_one_lines_amount_and_purpose_are_corrected_and_it_stays_in_its_payment(she, club, gala):
    open_ledger(she, club)
    she.open_row("Ledger", 0)
    she.open_row("Its lines", 1)
    assert "part of one payment: $110, Paula Tabor, no. 1041" in she.reads()
    she.type("20\tHalf price\n")
    assert (the_check(club).total, owed(club)) == (10250, {"Ana Reyes": 750})
    she.find("Ledger", OpeningRows).setFocus()
    she.press("Ctrl+Home")
    live = next(n for n, row in enumerate(she.rows("Ledger")) if row[3] == "Check 1041")
    she.press(*["Down"] * live, "Right", "Down", "Down", "Return")
    assert she.find("What for").text() == "Half price"
    she.click("The whole payment…")
    assert "Payment of $102.50" in she.reads()


def test_a_check_is_deposited_once_taken_out_again_and_bounces_whole(she, club, gala):
    open_ledger(she, club)
    record(she, "Make a deposit")
    assert [name for name in buttons(she) if "$" in name] == [
        "$110, Paula Tabor, no. 1041, Sep 10, 2026"
    ]
    she.click("Deposit it")
    she.open_row("Ledger", 1)
    she.click("Delete")
    assert "Take it out of its deposit first, with the button below." in she.reads()
    she.click("Take it out of its deposit")
    she.click("Take a check out of its deposit")
    assert (she.front, held(club)) == (she.window, {"Checks to deposit": 11000})
    deposits.make_deposit(club, 0, [the_check(club).id], DAY)
    she.page.desk.refresh()
    she.fill("Find a name or a purpose", "1041")
    she.open_row("Ledger", 0)
    she.click("It bounced…")
    assert "Paula Tabor owes $110 again. Nothing is asked of Ana Reyes, Ben" in she.reads()
    assert "Checks to deposit" not in options(she, "Taken from")
    she.click("Record it")
    assert (owed(club), held(club)["Bank"]) == ({"Paula Tabor": 11000}, 0)
    assert [row[-2:] for row in she.rows("Ledger")] == [["", "$110.00"], ["$110.00", ""]]
    she.open_row("Ledger", 1)
    assert "It bounced…" not in buttons(she)


def test_a_deposit_leads_to_its_checks_and_no_form_moves_part_of_them(she, club, gala):
    open_ledger(she, club)
    record(she, "Move money")
    assert "Checks to deposit" not in options(she, "From") + options(she, "To")
    she.press("Escape")
    record(she, "Record spending")
    she.choose("How", "Check")
    assert "Checks to deposit" not in options(she, "Account")
    she.press("Escape")
    she.click("Leave without saving")
    record(she, "Make a deposit")
    she.click("Deposit it")
    she.open_row("Ledger", 0)
    assert not she.find("Amount that arrived").isEnabled()
    she.open_row("Its checks", 0)
    assert "Take it out of its deposit" in buttons(she)


def test_a_bank_below_zero_is_offered_a_deposit_and_never_part_of_the_checks(she, club, gala):
    money.record(club, Entry("expense", DAY, 3000, method="check"))
    she.start(club).click("Money")
    she.click("Another account…")
    assert she.find("From").currentText() == "Cash box"
    she.press("Escape")
    she.click("Make a deposit…")
    she.click("Deposit it")
    assert held(club)["Bank"] == 8000


def test_a_persons_page_has_her_payment_once_and_says_who_paid_for_her(she, club, gala):
    name = "Balance, line by line"
    she.start(club)
    for person, what in (
        ("Ana Reyes", "Paid by Paula Tabor: Ticket (Check 1041)"),
        ("Paula Tabor", "Paid, $110 in all: Ticket (Check 1041)"),
    ):
        she.press("Escape")
        she.page.desk.go("Members", who(club, person))
        she.settle()
        she.click("More for this person")
        she.menu("Money, line")
        assert she.rows(name)[0][1:] == [what, "−$27.50", "square"]
    she.open_row(name, 0)
    assert [row[1:3] for row in she.rows(name)[1:3]] == [
        ["Paid: Ticket", "−$27.50"],
        ["Paid $27.50 for Ana Reyes: Ticket", ""],
    ]


def test_an_events_ledger_has_statement_payments_repayments_and_the_old_bid(she, club, gala):
    dev = members.add_person(club, "Dev Rao").id
    auction.keep_lot(club, gala, Lot(0, 0, "Quilt"))
    auction.sell_lot(club, gala, 1, dev, 52000)
    prizes.finish_night(club, gala)
    auction.sell_lot(club, gala, 1, dev, 32000)
    pay_by_statement(club, "Dev Rao", 32000)
    money.record(club, Entry("bought", DAY, 1850, dev, "Snacks", night=gala))
    money.record(club, Entry("refund", DAY, 1850, dev, method="venmo"))
    open_night(she, club, gala, "Money")
    she.click("Everything")
    rows = she.rows("Ledger")
    assert {(row[2], row[-2], row[-1]) for row in rows if row[-2] or row[-1]} == {
        *(("Paula Tabor", "$110.00", ""), ("Dev Rao", "$320.00", ""), ("Dev Rao", "", "$18.50"))
    }
    assert [row[1] for row in rows if row[3].startswith("Void")] == [
        "$520.00: Won at auction: Lot 1: Quilt"
    ]
    she.click("Auction")
    assert she.rows("Lots")[0][-1] == "✓ Venmo"


@pytest.fixture
def two_debts(she, club):
    members.add_people(club, NAMES[:2])
    money.charge_dues(club, [1], 2000, "Dues", DAY)
    money.charge_dues(club, [1], 700, "Shirt", DAY)
    she.start(club).click("Money")


def test_a_payment_offers_her_debts_once_she_is_chosen(she, club, two_debts):
    record(she, "Take a payment")
    assert "Toward" not in she.reads().splitlines()
    she.choose("Who", "Ana")
    she.choose("Toward", "$7 for Shirt")
    she.fill("Amount", "7\n")
    assert [entry.what for entry in books.unpaid_charges(club, 1)] == ["Dues"]
    record(she, "Take a payment")
    she.choose("Who", "Ben")
    assert "Toward" not in she.reads().splitlines()


def test_forgiving_names_each_debt_and_never_makes_credit(she, club, two_debts):
    record(she, "Forgive a debt")
    she.choose("Who", "Ana")
    she.fill("Amount", "28\n")
    assert "Ana Reyes owes $27, so no more than that can be forgiven." in she.reads()
    she.fill("Amount", "25\n")
    forgiven = [(e.amount, e.charge) for e in books.all_entries(club) if e.kind == "forgiven"]
    assert forgiven == [(2000, 1), (500, 2)]
    she.click("Ledger")
    she.open_row("Ledger", 0)
    she.fill("Amount", "9\n")
    assert "$9 is more than the $7 that is owed." in she.reads()
    assert owed(club) == {"Ana Reyes": 200}


def test_whoever_pays_for_another_owes_it_if_it_bounces(she, club, two_debts):
    record(she, "Take a payment")
    she.choose("Who", "Ana")
    she.choose("Paid by", "Ben")
    she.choose("How", "Check")
    she.fill("Amount", "27\n")
    she.open_row("Ledger", 0)
    she.click("It bounced…")
    she.click("Record it")
    assert owed(club) == {"Ben Okafor": 2700}


def test_an_early_bounce_is_questioned_and_its_payer_is_reminded_of_it_once(she, club, gala):
    open_ledger(she, club)
    she.open_row("Ledger", 0)
    she.click("It bounced…")
    she.fill("Date", "9/9/2026")
    she.click("Record it")
    assert "It would bounce on 9 Sep 2026, before it was paid on 10 Sep 2026." in she.reads()
    assert not owed(club)
    she.click("Record it")
    she.click("Who owes")
    she.click("Copy a reminder")
    assert QApplication.clipboard().text().count("bounced") == 1
    copy_statement(she.page.desk, who(club, "Paula Tabor"))
    assert QApplication.clipboard().text().splitlines()[1:] == [
        "• $82.50 for the payment that bounced on Sep 9, 2026",
        "• $27.50 for the ticket for Sep 10, 2026",
        "To pay: $110.",
    ]
