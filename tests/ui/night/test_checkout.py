"""A guest's whole bill is found by name, added to, and paid as one payment."""

from datetime import date

import pytest
from PySide6.QtWidgets import QApplication

from bunco_desk.domain.bookkeeping.payments import as_payments
from bunco_desk.domain.fundraiser.bills import Tender
from bunco_desk.domain.model.event import Basket, Lot, Ware
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, money, payments
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import auction, checkout, raffle, tickets
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.support import start_fundraiser, start_night
from tests.ui.fitting import SMALL_LAPTOP, misfits

GUEST = "Rita Holloway"


@pytest.fixture
def gala(club):
    """Rita owes $25 for a ticket and $250 for two lots. Ana has paid for a ticket."""
    night = start_fundraiser(club, ["Ana Reyes"])
    tickets.sell(club, night, tickets.Order(GUEST, 1, 2500, 0))
    auction.keep_ware(club, night, Ware(0, "Raffle tickets", 500, bundles=((5, 2000),)))
    for title, bid in (("Quilt", 13000), ("<b>Spa</b> & tea", 12000)):
        key = auction.keep_lot(club, night, Lot(0, 0, title)).event.lots[-1].key
        auction.sell_lot(club, night, key, GUEST, bid)
    return night


def go_to(she, night, step="Checkout"):
    she.window.shell.desk.go(NIGHT, NightPlace(night, step))
    she.settle()
    return she


def paid_by_rita(club):
    rita = members.find_person(club, GUEST)
    return [p for p in as_payments(books.all_entries(club)) if p.payer == rita]


def summed(club):
    return [(p.total, p.method, p.reference) for p in paid_by_rita(club)]


def test_three_things_are_paid_by_check_with_a_name_and_five_keys(she, club, gala):
    go_to(she.start(club), gala)
    assert she.rows("Guests") == [[GUEST, "$275"]]
    she.type("rita")
    assert she.rows("Bill") == [
        ["Ticket", "$25", "$25"],
        ["Lot 1: Quilt", "$130", "$130"],
        ["Lot 2: <b>Spa</b> & tea", "$120", "$120"],
    ]
    before = she.keys_pressed
    she.type("\n\nc\t1042\n")
    assert she.keys_pressed - before - len("1042") <= 6
    assert summed(club) == [(27500, "check", "1042")]
    assert {row[2] for row in she.rows("Bill")} == {"✓ Check"}
    assert "Nobody owes anything." in she.reads()
    she.type("ana")
    assert she.rows("Bill") == [["Ticket", "$20", "✓ Cash"]]


def test_one_check_with_raffle_tickets_has_one_receipt_and_bounces_whole(she, club, gala):
    go_to(she.start(club), gala).type("rita")
    she.click("Add to the bill")
    she.menu("Raffle tickets: 5 for $20")
    she.click("Take $295…")
    she.type("c\t1042\n")
    (check,) = paid_by_rita(club)
    assert (check.total, len(check.lines), check.reference) == (29500, 4, "1042")
    she.click("Receipt")
    she.menu("Copy it")
    receipt = QApplication.clipboard().text()
    for words in (GUEST, "Check 1042", "Raffle tickets × 5: $20", "Paid in all: $295"):
        assert words in receipt
    she.click("Receipt")
    she.menu("Save it as a PDF")
    assert len(list(club.path.parent.glob(f"*receipt, {GUEST}.pdf"))) == 1
    she.window.shell.desk.attempt(payments.bounce_payment, check.id, date.today())
    assert she.rows("Guests") == [[GUEST, "$295"]]
    assert [row[2] for row in she.rows("Bill")] == ["$25", "$130", "$120", "$20"]


def test_part_is_paid_now_and_the_rest_in_two_ways_with_a_donation(she, club, gala):
    go_to(she.start(club), gala).type("rita\n\n")
    she.fill("Amount", "100")
    assert "That leaves $175." in she.reads()
    she.press("Return")
    assert "paid $100. $175 stays on the bill." in she.reads()
    assert [row[2] for row in she.rows("Bill")] == ["✓ Cash", "$55", "$120"]
    she.click("Add to the bill")
    she.menu("A donation")
    she.type("25")
    assert she.find("Amount").text() == "200"
    she.fill("Amount", "250\n")
    assert "$50 more than the $200 to pay" in she.reads()
    she.fill("Amount", "40\n")
    assert "$160 less than the bill and the donation" in she.reads()
    she.choose("The rest", "Check")
    she.fill("Check number", "77\n")
    assert summed(club) == [(10000, "cash", ""), (4000, "cash", ""), (16000, "check", "77")]


def test_wares_go_on_a_bill_and_come_off_it(she, club, gala):
    go_to(she.start(club), gala).type("ana")
    she.click("Receipt")
    she.press("Escape")
    she.click("Add to the bill")
    she.menu("Raffle tickets: another number")
    she.type("7\n")
    assert she.rows("Bill")[1] == ["Raffle tickets × 7", "$30", "$30"]
    assert "2 to check out · $305 to come" in she.reads()
    she.open_row("Bill", 1)
    she.menu("Take it off the bill")
    assert "1 to check out · $275 to come" in she.reads()


def test_an_unclear_name_shows_no_bill_and_is_questioned(she, club, gala):
    tickets.sell(club, gala, tickets.Order("Rita Marsh", 1, 2500, 0))
    go_to(she.start(club), gala).type("rita\n")
    assert "Type more of the name" in she.reads()
    assert "Who is checking out?" in she.reads()
    she.press("Down", "Down", "Return", "Return")
    assert she.front.windowTitle() == "Rita Marsh pays"
    she.press("Escape")
    she.click("Receipt")
    she.menu("Copy it")
    assert "Rita Marsh has paid nothing yet" in she.reads()
    she.step.take_focus()
    she.type("zzz\n")
    assert "Nobody is called “zzz”" in she.reads()


def test_the_door_calls_tonights_lots_and_wares_a_bill(she, club, gala):
    rita = members.find_person(club, GUEST)
    go_to(she.start(club), gala, "Door")
    desk = she.window.shell.desk
    desk.attempt(checkout.put_on_bill, gala, rita, she.night.event.wares[0].key, 5)
    she.type("rita")
    assert she.step.tiles.describe(0) == f"{GUEST}, not here, Owes $295, $270 bill tonight"
    she.press("Shift+Return")
    assert "old debt" not in she.reads()
    assert f"{GUEST}'s ticket is paid. $270 is still on the bill." in she.reads()
    she.click("Go to Checkout")
    she.find("Take $270…")


def test_the_door_leads_to_checkout_and_takes_no_bill_in_one_click(she, club, gala):
    go_to(she.start(club), gala, "Door").type("rita")
    she.click_tile(she.step.tiles, 0, "menu")
    items = [action.text() for action in QApplication.activePopupWidget().actions()]
    assert items[:2] == ["Go to Checkout", "Paid $25, for the ticket only"]
    assert not [text for text in items if "$275" in text or text.startswith("Gave")]
    she.press("Escape")
    she.click_tile(she.step.tiles, 0, "paid")
    assert (she.page.place.step, summed(club)) == ("Checkout", [])
    she.type("\n\nc\t1042\n")
    assert summed(club) == [(27500, "check", "1042")]


@pytest.mark.parametrize("guest", ["Ana Reyes", "Vi Kowal"], ids=["with a ticket", "with none"])
def test_credit_pays_for_wares_only_when_its_offer_is_taken(she, club, gala, guest):
    who = members.known_or_guest(club, guest)
    money.record(club, Entry("on_account", date(2020, 1, 1), 1500, who))
    go_to(she.start(club), gala).type(guest)
    assert "credit" not in she.reads()
    she.click("Add to the bill")
    she.menu("Raffle tickets: 5 for $20")
    assert she.rows("Bill")[-1] == ["Raffle tickets × 5", "$20", "$20"]
    assert "Has $15 of credit." in she.reads()
    she.window.resize(*SMALL_LAPTOP)
    she.settle()
    assert not misfits(she.page)
    she.click("Use $15 of it")
    assert she.rows("Bill")[-1][2] == "$5"
    she.open_row("Bill", len(she.rows("Bill")) - 1)
    she.menu("Keep the credit")
    she.click("Take $20…")
    she.press("Return")
    assert books.balance_of(club, who) == -1500


def test_namesakes_are_told_apart_at_checkout_and_at_the_draw(she, club, gala):
    other = members.namesake(club, GUEST)
    tickets.sell(club, gala, tickets.Order("Joan Marsh", 2, 5000, 5000, guests=[other]))
    raffle.keep_basket(club, gala, Basket(0, 0, "Spa day"))
    go_to(she.start(club), gala).type(GUEST)
    first, second = (cells[0] for cells in she.rows("Guests"))
    assert (first, second) == (GUEST, f"{other} · With Joan Marsh")
    assert "Who is checking out?" in she.reads()
    she.press("Down", "Down")
    assert second in she.reads().splitlines()
    go_to(she, gala, "Draw").type(GUEST)
    assert she.find("Winning number or name: which one?").itemText(2) == second
    she.press("Down", "Down", "Return")
    assert {other, "With Joan Marsh"} <= set(she.reads().splitlines())


def test_taking_one_lot_out_of_a_bills_payment_is_asked_about(she, club, gala):
    checkout.pay_bill(club, gala, members.find_person(club, GUEST), [Tender(27500)])
    go_to(she.start(club), gala, "Auction").open_row("Lots", 0)
    she.menu("Mark it as not paid")
    assert "That is part of one payment of $275, which would become $145." in she.reads()
    she.press("Escape")
    assert summed(club) == [(27500, "cash", "")]


def test_sales_keeps_what_is_on_bills_apart_from_what_was_taken(she, club, gala):
    rita = members.find_person(club, GUEST)
    go_to(she.start(club), gala, "Sales").click("Raffle tickets: 1 for $5")
    desk = she.window.shell.desk
    desk.attempt(checkout.put_on_bill, gala, rita, she.night.event.wares[0].key, 5)
    assert "$5 taken · $20 on bills" in she.reads()
    desk.attempt(checkout.pay_bill, gala, rita, [Tender(29500)])
    assert "$25 taken" in she.reads().splitlines()


def test_it_fits_a_small_laptop_and_a_club_night_has_none_of_it(she, club, gala):
    night = start_night(club).id
    go_to(she.start(club), gala)
    she.window.resize(*SMALL_LAPTOP)
    she.type("rita")
    assert not misfits(she.page)
    she.type("\n\n")
    she.fill("Amount", "100")
    assert not misfits(she.front)
    she.front.reject()
    go_to(she, night)
    assert "Checkout" not in she.page._tabs.buttons
    assert she.page.place.step == "Door"


def test_a_paid_bill_lists_its_donation(she, club, gala):
    go_to(she.start(club), gala).type("rita")
    she.click("Add to the bill")
    she.menu("A donation")
    she.type("15\n")
    assert she.rows("Bill")[3:] == [["Donation", "$15", "✓ Cash"]]
