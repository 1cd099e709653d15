"""A ticket's money is taken as it was handed over, and goes back to whoever paid it."""

from datetime import date

import pytest

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.pot import Pot
from bunco_desk.services.bookkeeping import deposits, money, payments
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.night import calling_off, door, nights, tables
from tests.services.bookkeeping.support import held
from tests.services.bookkeeping.test_payments import (
    GUESTS,
    owed,
    pay_by_statement,
    rows,
    the_check,
    who,
)
from tests.support import DAY, NAMES, start_fundraiser, start_night
from tests.ui.money.test_books import night_menu, open_night
from tests.ui.money.test_payments import buttons, sell_a_table
from tests.ui.night.test_fundraiser import TICKETS, holders, pick


def tile(she, club, name):
    number = she.step.tiles.people.index(who(club, name))
    return number, she.step.tiles.describe(number).split(", ", 2)[2]


@pytest.fixture
def by_statement(club):
    """Dev's ticket of $20 was paid through a Venmo statement, beside Paula's table."""
    night = sell_a_table(club)
    tickets.sell(club, night, tickets.Order("Dev Rao", 1, 2000, 0))
    pay_by_statement(club, "Dev Rao", 2000)
    return night


@pytest.mark.parametrize(
    ("uses_credit", "venmo", "left", "said"),
    [
        (False, 2500, {"Ana Reyes": -2000}, "1 ticket, $25 paid by Venmo."),
        (True, 500, {}, "1 ticket, $5 paid by Venmo and $20 from credit."),
    ],
)
def test_a_sale_records_what_was_handed_over_and_credit_is_its_own_choice(
    she, club, uses_credit, venmo, left, said
):
    night = start_fundraiser(club, NAMES[:1])
    tickets.void_ticket(club, night, 0)
    open_night(she, club, night, "Ticket list")
    she.click("Sell tickets")
    assert not any("credit" in name for name in buttons(she))
    she.type("ana")
    she.choose("Paid by", "Venmo")
    if uses_credit:
        she.click("Use the buyer's $20 credit")
        assert "$25 for 1 seat: $5 to hand over" in she.reads()
    she.click("Sell")
    assert (held(club)["Venmo"], owed(club), said in she.reads()) == (venmo, left, True)


def test_paying_for_several_tickets_is_one_payment_by_whoever_paid(she, club):
    night = start_fundraiser(club)
    tickets.sell(club, night, tickets.Order("Paula Tabor", 4, 11000, 0, guests=GUESTS))
    open_night(she, club, night, "Ticket list")
    pick(she, TICKETS, "Ana Reyes", "Mark as paid")
    assert she.find("Who paid?").currentText() == "Ana Reyes"
    she.click("All 4 of Paula Tabor's tickets: $110")
    assert she.find("Who paid?").currentText() == "Paula Tabor"
    she.choose("Who paid?", "Ben")
    she.click("Record it")
    assert (rows(club), owed(club)) == ([("Ben Okafor", 11000, 4)], {})


def test_refund_and_void_say_who_gets_the_money(she, club, by_statement):
    open_night(she, club, by_statement, "Ticket list")
    pick(she, TICKETS, "Ana Reyes", "Void")
    she.choose("The $27.50", "Stays as Paula Tabor's credit")
    she.click("Void it")
    pick(she, TICKETS, "Dev Rao", "Void")
    assert "$20 stays as Dev Rao's credit." in she.reads()
    she.press("Escape")
    pick(she, TICKETS, "Dev Rao", "Refund")
    assert "$20 goes back to Dev Rao." in she.reads()
    she.click("Refund")
    pick(she, TICKETS, "Ben Okafor", "Refund")
    assert "$27.50 goes back to Paula Tabor." in she.reads()
    she.click("Refund Paula Tabor")
    she.choose("Where did it come from?", "$110 from Checks")
    she.click("Refund Paula Tabor")
    assert (owed(club), held(club)["Venmo"], held(club)["Bank"]) == (
        {"Paula Tabor": -2750},
        0,
        8250,
    )


def test_delete_and_cancel_name_each_payer_once_and_one_who_paid_by_statement(
    she, club, by_statement
):
    open_night(she, club, by_statement)
    night_menu(she, "Delete")
    assert she.rows("What would be voided") == [["Pay-in: Ticket ×4", "Paula Tabor", "$110.00"]]
    assert "$20 stays as Dev Rao's credit." in she.reads()
    she.click("Cancel it instead…")
    assert "Refund Paula Tabor $110 (Check), for 4 players" in buttons(she)
    she.click("Refund Dev Rao $20 (Venmo)")
    she.click("Cancel the night")
    assert (owed(club), held(club)["Venmo"]) == ({"Paula Tabor": -11000}, 0)


def test_the_list_and_the_door_say_that_a_payer_owes_for_a_bounced_check(she, club):
    night = sell_a_table(club)
    payments.bounce_payment(club, the_check(club).id, DAY)
    open_night(she, club, night, "Door")
    assert tile(she, club, "Paula Tabor")[1] == "Owes $110, Check bounced"
    assert tile(she, club, "Ana Reyes")[1].startswith("Paid")
    next_month = nights.create_night(club, date(2026, 10, 8)).id
    door.check_in(club, next_month, who(club, "Paula Tabor"))
    she.close()
    open_night(she, club, next_month, "Door")
    assert tile(she, club, "Paula Tabor")[1] == "Owes $115, Check bounced"
    she.close()
    open_night(she, club, night, "Ticket list")
    assert {tuple(cells[3::2]) for cells in holders(she).values()} == {
        ("$27.50", "Bounced: Paula Tabor owes")
    }
    pick(she, TICKETS, "Ana Reyes", "Mark as paid")
    assert she.find("Who paid?").currentText() == "Paula Tabor"
    she.click("Record it")
    assert owed(club) == {"Paula Tabor": 8250 + 500}


def test_a_tile_paid_through_a_statement_says_how_and_where_to_correct_it(she, club, by_statement):
    open_night(she, club, by_statement, "Door")
    number, words = tile(she, club, "Dev Rao")
    assert words == "Paid, Venmo, Ticket"
    she.click_tile(she.step.tiles, number, "paid")
    assert "(Venmo) was not taken at this door" in she.reads()
    she.click_tile(she.step.tiles, number, "menu")
    she.menu("Pay-in and part payment")
    assert (she.find("Paid so far").text(), she.find("How").currentText()) == ("20", "Venmo")
    she.type("5\n")
    assert "Correct it in the ledger" in she.reads()
    she.fill("Paid so far", "20\n")
    assert (she.front, held(club)["Venmo"], owed(club)) == (she.window, 2000, {})


def test_a_past_nights_door_spares_later_credit_until_she_says_so(she, club):
    members.add_people(club, NAMES[:4])
    money.record(club, Entry("on_account", date(2026, 12, 1), 1000, 1))
    october = nights.create_night(club, date(2026, 10, 8), pot=Pot(pay_in=1000)).id
    open_night(she, club, october, "Door")
    assert tile(she, club, NAMES[0])[1] == "Pay $10, Paid $10 after this night"
    she.click_tile(she.step.tiles, 0, "menu")
    she.menu("Use $10 of the credit that was paid after this night")
    assert (tile(she, club, NAMES[0])[1], owed(club)) == ("Paid, Credit", {})
    she.click_tile(she.step.tiles, 0, "menu")
    she.menu("Keep the credit")
    she.click("Everyone's here and paid")
    assert (held(club), owed(club)) == ({"Cash box": 5000}, {NAMES[0]: -1000})


def test_a_past_guest_can_come_late(she, club):
    night = start_night(club, 7).id
    guest = members.add_person(club, "Zora Pell", "guest").id
    tables.shuffle(club, night)
    open_night(she, club, night, "Door")
    she.type("zora")
    she.click_tile(she.step.tiles, 0, "menu")
    she.menu("Came late")
    assert she.find("Who?").currentText() == "Zora Pell"
    she.click("Give a seat")
    assert she.night.find_player(guest) is not None


@pytest.mark.parametrize("is_ticked", [False, True])
def test_whoever_paid_anothers_pay_in_at_the_door_gets_it_back(she, club, is_ticked):
    members.add_people(club, NAMES[:4])
    night = nights.create_night(club, DAY).id
    door.mark_paid(club, night, 1, is_ticked, "check")
    door.check_in(club, night, 1)
    open_night(she, club, night, "Door")
    she.click_tile(she.step.tiles, tile(she, club, NAMES[0])[0], "menu")
    she.menu("Pay-in and part payment")
    she.type("5")
    she.choose("How", "Check")
    she.choose("Paid by", "Ben")
    she.click("Done")
    (check,) = deposits.waiting_checks(club)
    assert (check.payer, check.total, owed(club)) == (2, 500, {})
    calling_off.cancel_night(club, night)
    assert owed(club) == {"Ben Okafor": -500}
