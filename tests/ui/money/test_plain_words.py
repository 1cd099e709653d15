"""After a bounce, a forgiven debt or a lowered bid, the window says what is so, and all of it."""

from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QTableView

from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.domain.model.event import Lot
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import cautions, money, payments
from bunco_desk.services.fundraiser import auction, locking, tickets
from bunco_desk.services.night import door, prizes
from bunco_desk.services.reporting import counting
from bunco_desk.ui.kit.paint import text_width
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.services.bookkeeping.test_payments import the_check, who
from tests.support import DAY, start_fundraiser
from tests.ui.money.test_books import open_night
from tests.ui.money.test_money import record
from tests.ui.money.test_payments import buttons, open_ledger, sell_a_table
from tests.ui.night.test_fundraiser import TICKETS, pick
from tests.ui.night.test_ticket_money import tile


@pytest.fixture
def gala(club):
    return sell_a_table(club)


@pytest.mark.parametrize(
    ("kind", "total", "how", "listed"),
    [
        ("on_account", "$110 of $110 paid", "Paid, Cash, Ticket", "Paid"),
        ("forgiven", "$0 of $110 paid · $110 let off", "Paid, Let off, Ticket", "Let off"),
    ],
)
def test_the_door_counts_no_bounced_or_forgiven_money(she, club, gala, kind, total, how, listed):
    payments.bounce_payment(club, the_check(club).id, DAY)
    open_night(she, club, gala, "Door")
    assert "$0 of $110 paid" in she.reads()
    assert tile(she, club, "Ana Reyes")[1] == "Paid, Covered, Paula owes it"
    settle = money.forgive_debts if kind == "forgiven" else money.record
    she.page.desk.do(settle, Entry(kind, DAY, 11000, who(club, "Paula Tabor")))
    she.settle()
    assert (total in she.reads(), tile(she, club, "Ana Reyes")[1]) == (True, how)
    she.click("Ticket list")
    assert [row[4] for row in she.rows(TICKETS)] == [listed] * 4


def test_a_lowered_bid_says_who_is_owed_and_who_had_too_much(she, club):
    night = start_fundraiser(club)
    auction.keep_lot(club, night, Lot(0, 0, "Quilt"))
    auction.sell_lot(club, night, 1, "Dina Ford", 8000, "cash")
    prizes.finish_night(club, night)
    counting.keep_count(club, Count(date.today(), 8000, night=night))
    money.record(club, Entry("to_cause", DAY, 8000, night=night))
    locking.lock_event(club, night)
    open_night(she, club, night, "Auction")
    pick(she, "Lots", "Quilt", "Change the winner")
    she.fill("Winning bid", "60\n")
    she.click("Change the bid to $60")
    she.press("Alt+4")
    assert "$80 handed over · $20 more than was raised" in she.reads()
    (pay_back,), (too_much,) = she.rows("Left to do")
    assert pay_back == "Pay back the $20 that Dina Ford overpaid ›"
    assert too_much.endswith("has had $20 more than was raised ›")
    money.record(club, Entry("refund", date.today(), 2000, who(club, "Dina Ford")))
    she.page.desk.refresh()
    assert she.rows("Left to do") == [[too_much]]
    she.click("Auction")
    pick(she, "Lots", "Quilt", "Mark it as not paid")
    assert "Record: A lot is not paid" in buttons(she)
    she.press("Escape", "Alt+4")
    she.open_row("Left to do", 0)
    assert [row[-2:] for row in she.rows("Ledger") if row[0] and "Handed" in row[1]] == [
        ["", "$80.00"]
    ]


def test_a_cheaper_seat_is_owed_back_to_its_buyer(she, club, gala):
    door.set_pay_in(club, gala, who(club, "Ana Reyes"), 2000, 2750)
    open_night(she, club, gala, "Money")
    assert ["Pay back the $7.50 that Paula Tabor overpaid ›"] in she.rows("Left to do")


def test_a_fundraisers_income_has_its_tickets(she, club, gala):
    open_night(she, club, gala, "Money")
    she.click("Income and expenses")
    assert [row[-2] for row in she.rows("Ledger")] == ["$110.00"]


def test_a_deposited_checks_way_out_stays_in_sight(she, club, gala):
    gift = Entry("income", DAY, 50000, method="check", night=gala, category="Donations")
    money.deposit(club, 0, [money.record(club, gift)], DAY)
    open_ledger(she, club)
    view = she.find("Ledger", QTableView)
    assert text_width("Checks to deposit") <= view.columnWidth(4) - 16
    she.open_row("Ledger", [row[1] for row in she.rows("Ledger")].index("Donation"), 2)
    she.click("Delete")
    assert "Take it out of its deposit first, with the button below." in she.reads()
    button = she.find("Take it out of its deposit")
    assert button.visibleRegion().boundingRect() == button.rect()


def test_the_bounce_form_says_who_bears_the_fee(she, club, gala):
    open_ledger(she, club)
    she.open_row("Ledger", 0, 2)
    she.click("It bounced…")
    she.click("The payer owes the fee instead")
    assert "The fee is added to what Paula Tabor owes." in she.reads()
    assert "comes out of" not in she.reads()


def test_a_forgiven_ticket_is_let_off(she, club):
    night = start_fundraiser(club)
    tickets.sell(club, night, tickets.Order("Fay Jones", 1, 2750, 0))
    she.start(club).click("Money")
    record(she, "Forgive a debt")
    she.choose("Who", "Fay Jones")
    assert "Owes $27.50." in she.reads()
    she.fill("Amount", "27.50\n")
    she.page.desk.go(NIGHT, NightPlace(night, "Ticket list"))
    she.settle()
    assert she.rows(TICKETS)[0][4] == "Let off"


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("typed", ["Cash", "Cash App", "Card", "Check"])
def test_typing_in_a_list_chooses_what_it_spells(she, club, gala, is_open, typed):
    open_night(she, club, gala, "Ticket list")
    she.click("Sell tickets")
    box = she.find("Paid by", QComboBox)
    if is_open:
        box.showPopup()
    QTest.keyClicks(box.view() if is_open else box, typed)
    if is_open:
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
    assert box.currentText() == typed


def test_a_top_up_takes_from_the_cash_box_last(club):
    for method, amount in (("cash", 24450), ("venmo", 6750)):
        money.record(club, Entry("income", DAY, amount, method=method))
    shares = cautions.gathering(club, "bank", 30200, cash_last=True)
    assert {account.name: n for account, n in shares.items()} == {"Venmo": 6750, "Cash box": 23450}
