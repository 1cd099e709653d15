"""A first fundraiser meets an empty bank, a bounce, a split payment and two guests of one name."""

from datetime import date, timedelta

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication, QComboBox, QStyle, QStyleOptionComboBox

from bunco_desk.domain.bookkeeping.payments import as_payments
from bunco_desk.domain.fundraiser.bills import Tender
from bunco_desk.domain.model.event import Basket, Ware
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, money, payments
from bunco_desk.services.bookkeeping.accounts import account_balances
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import auction, checkout, fundraisers, raffle, tickets
from bunco_desk.services.night import door, nights, tables
from bunco_desk.services.reporting import counting, reports
from bunco_desk.services.reporting.board import summary_for_board
from bunco_desk.ui.kit import paint
from bunco_desk.ui.money.payment_forms import bounce_form
from tests.support import DAY, start_fundraiser, start_night
from tests.ui.fitting import SMALL_LAPTOP, assert_fits, misfits
from tests.ui.night.test_checkout import go_to

GAIL = "Gail Hart"
WHENCE = "Where did it come from?"


@pytest.fixture
def gala(club):
    """Kay has paid $20 in cash and Rita $30 by Venmo. Gail owes $30."""
    night = start_fundraiser(club, ["Kay Long"])
    tickets.sell(club, night, tickets.Order("Rita Stone", 1, 3000, 3000, method="venmo"))
    tickets.sell(club, night, tickets.Order(GAIL, 1, 3000, 0))
    return night


def held(club):
    return {account.name: n for account, n in account_balances(club).items() if n}


def gails_check(club, night):
    gail = members.find_person(club, GAIL)
    checkout.pay_bill(club, night, gail, [Tender(5500, "check", "1042")], 2500)
    return as_payments(books.all_entries(club))[-1]


def take_a_float(she, night):
    go_to(she, night, "Money").click("Record")
    she.menu("Take a float")
    she.type("40\n")
    sources = she.find(WHENCE, QComboBox)
    return [sources.itemText(place) for place in range(sources.count())]


def chores(she):
    return [cells[0] for cells in she.rows("Left to do")]


def test_a_float_from_a_bank_that_is_new_to_the_books_was_there_before(she, club, gala):
    offered = take_a_float(she.start(club), gala)
    assert offered == ["The club had it before Bunco Desk", "Leave Bank below zero"]
    she.press("Return")
    assert held(club) == {"Cash box": 6000, "Venmo": 3000}
    assert sum(entry.kind == "transfer" for entry in books.all_entries(club)) == 1


def test_a_float_never_comes_from_the_box_that_it_goes_into(she, club, gala):
    for method, amount in (("zelle", 500), ("paypal", 1000)):
        money.record(club, Entry("income", DAY, amount, method=method))
    offered = take_a_float(she.start(club), gala)
    assert offered[0] == "Leave Bank below zero"
    assert not any("Cash box" in words for words in offered)
    she.choose(WHENCE, "$30 from Venmo and $5 from PayPal")
    she.press("Return")
    assert held(club) == {"Cash box": 6000, "PayPal": 500}


def test_a_float_and_a_loan_are_left_to_give_back_but_not_next_years(she, club, gala):
    money.record(club, counting.float_from_bank(15000, DAY))
    money.record(club, counting.float_from(members.find_person(club, "Kay Long"), 4000, DAY))
    go_to(she.start(club), gala, "Money")
    assert "Give back the $40 that Kay Long lent ›" in chores(she)
    she.open_row("Left to do", chores(she).index("Put the $150 float back in the bank ›"))
    she.fill("Date", f"{DAY}\n")
    she.window.shell.desk.attempt(
        money.record, Entry("opening", DAY, 9000, method="other", account="bank")
    )
    she.window.shell.desk.attempt(money.record, counting.float_from_bank(9000, DAY + timedelta(30)))
    assert not any("float" in chore for chore in chores(she))


@pytest.mark.parametrize(
    ("deposited", "way"), [(0, ("cash", "Cash box")), (9000, ("check", "Bank"))]
)
def test_the_cause_is_paid_from_where_the_money_lies(she, club, deposited, way):
    night = start_fundraiser(club)
    money.record(club, Entry("income", DAY, 9000, night=night))
    if deposited:
        money.deposit(club, deposited, [], DAY)
    go_to(she.start(club), night, "Money").click("Hand money to the cause")
    assert (she.find("How").value(), she.find("Account").currentText()) == way
    she.press("Return")
    assert held(club) == {}


def test_a_bounced_gift_is_dropped_and_the_fee_is_paid_at_checkout(she, club, gala):
    check = gails_check(club, gala)
    go_to(she.start(club), gala)
    bounce_form(she.window, she.window.shell.desk, check)
    she.settle()
    assert "owes $30 again. $25 (Donation) is dropped" in she.reads()
    she.click("The payer owes the fee instead")
    she.fill("The bank's fee", "12\n")
    she.click("Record it")
    assert she.rows("Guests") == [[GAIL, "$42"]]
    she.fill("Type a guest's name", "gail")
    assert she.rows("Bill") == [["Ticket", "$30", "$30"], ["The bank's fee", "$12", "$12"]]
    she.click("Take $42…")
    she.press("Return")
    assert [cells[2] for cells in she.rows("Bill")] == ["✓ Cash", "✓ Cash"]
    assert books.balance_of(club, check.payer) == 0
    night = nights.night_of(club, gala)
    assert checkout.receipt_of(club, night, check.payer).paid == 4200
    assert reports.figures_of_night(club, night).raised == 8000
    assert "expenses $0" in go_to(she, gala, "Money").reads()


def test_the_fee_for_another_bounce_stays_off_the_bill(club, gala):
    check = gails_check(club, gala)
    payments.bounce_payment(club, check.id, date.today())
    other = money.record(club, Entry("lent", DAY, 700, check.payer, method="check"))
    payments.bounce_payment(club, other.id, date.today(), 1200, pass_on=True)
    bill = checkout.bills_of(club, nights.night_of(club, gala)).of(check.payer)
    assert (bill.left, bill.other_debts) == (3000, 1200)


def test_the_board_reads_of_a_bounce_and_of_each_cost_by_its_name(club, gala):
    payments.bounce_payment(club, gails_check(club, gala).id, date.today())
    money.record_fifty_fifty(club, gala, 8500, "Kay Long", DAY)
    money.record_count(club, -500, DAY, gala)
    night = nights.night_of(club, gala)
    summary = summary_for_board(club, night)
    assert {i.label: i.amount for i in summary.income} == {"Tickets": 8000, "Raffle": 8500}
    spent = {item.label: item.amount for item in summary.spending}
    assert spent == {"50/50 winner's half": 4250, "Cash box short": 500}
    assert (summary.figures.bounced_charges, summary.figures.raised) == (3000, 11750)
    lines = {line.label: line.amount for line in reports.report_on(club, night).lines}
    assert (lines["Donations: Less what bounced"], lines["Total spending"]) == (-2500, -4750)


def test_a_line_paid_in_two_ways_says_so_and_its_receipt_is_plain(she, club, gala):
    key = auction.keep_ware(club, gala, Ware(0, "Raffle tickets", 500)).event.wares[0].key
    kay = members.find_person(club, "Kay Long")
    checkout.put_on_bill(club, gala, kay, key, 6)
    checkout.pay_bill(club, gala, kay, [Tender(1500), Tender(1500, "venmo")])
    go_to(she.start(club), gala).type("kay")
    assert she.rows("Bill")[1] == ["Raffle tickets × 6", "$30", "✓ Cash, Venmo"]
    assert_fits(she)
    she.click("Receipt")
    she.menu("Copy it")
    receipt = QApplication.clipboard().text()
    assert "× 6 (part): $15" in receipt and "× 6 (the rest): $15" in receipt
    for is_second in (False, True):
        she.click("Receipt")
        she.menu("Save it as a PDF")
        she.wait_to_read("Saved")
        assert ("in place of the earlier one" in she.reads()) == is_second
    (saved,) = club.path.parent.glob("*receipt*.pdf")
    assert PdfReader(saved).pages[0].extract_text().startswith("Receipt")


def test_a_second_mary_smith_is_told_apart_and_stays_second(she, club, gala):
    tickets.sell(club, gala, tickets.Order("Mary Smith", 1, 2500, 2500, day=DAY))
    go_to(she.start(club), gala, "Ticket list").click("Sell tickets")
    she.type("Mary Smith")
    she.choose("Name: which one?", "Another")
    she.choose("Paid by", "Not paid")
    she.click("Sell")
    assert she.front.windowTitle() == "Which Mary Smith is which?"
    she.type("555-0142\n")
    go_to(she, gala).type("mary")
    assert she.rows("Guests") == [["Mary Smith", ""], ["Mary Smith (2) · Phone ends 0142", "$25"]]


def test_a_name_that_is_cut_keeps_its_number(she, club):
    metrics = QFontMetrics(she.start(club).window.font())
    room = metrics.horizontalAdvance("Mary Smi (2)")
    assert paint.cut_to_fit("Mary Smithson (2)", she.window.font(), room).endswith("… (2)")


def test_the_leaders_have_room_for_a_namesakes_number(she, club):
    night = start_night(club, 22).id
    for name in ("Mary Smith", "Mary Smith (2)"):
        door.check_in(club, night, members.add_person(club, name).id)
    tables.shuffle(club, night, seed=1)
    she.start(club).window.resize(*SMALL_LAPTOP)
    go_to(she, night, "Play")
    assert "Mary S. (2)" in [cells[0] for cells in she.rows("Tonight's leaders")]
    leaders = she.find("Tonight's leaders")
    leaders.scrollToBottom()
    assert misfits(leaders) == ["Tonight's leaders scrolls down"]


def at_the_draw(she, club, night):
    for title in ("Wine", "Spa"):
        raffle.keep_basket(club, night, Basket(0, 0, title))
    door.check_in(club, night, members.find_person(club, "Kay Long"))
    go_to(she.start(club), night, "Draw")


def test_a_number_that_has_come_up_is_questioned(she, club, gala):
    at_the_draw(she, club, gala)
    she.type("0412\n\n412\n")
    assert "Ticket 412 was drawn already, for No. 1: Wine." in she.reads()
    assert len(nights.night_of(club, gala).event.draws) == 1
    she.click("It wins this one")
    assert [draw.ticket for draw in nights.night_of(club, gala).event.draws] == ["0412", "412"]


def test_the_question_beside_a_name_is_whole(she, club, gala):
    tickets.sell(club, gala, tickets.Order("Kay Moss", 1, 2500, 0))
    at_the_draw(she, club, gala)
    she.window.resize(*SMALL_LAPTOP)
    she.type("kay")
    assert_fits(she)
    which, option = she.find("Winning number or name: which one?"), QStyleOptionComboBox()
    which.initStyleOption(option)
    part = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
    room = which.style().subControlRect(*part, which).width()
    assert which.fontMetrics().horizontalAdvance(which.currentText()) < room


def test_the_winner_of_a_fifty_fifty_is_found_by_a_first_name(she, club, gala):
    go_to(she.start(club), gala, "Sales").click("Record a 50/50")
    she.type("85\tkay\n")
    assert books.all_entries(club)[-1].what == "50/50 draw: Kay Long's half"


def test_the_heading_has_the_price_at_the_door(she, club, gala):
    fundraisers.set_door_price(club, gala, 3500)
    go_to(she.start(club), gala, "Draw")
    assert "$35 at the door" in she.reads() and "$25" not in she.reads()
