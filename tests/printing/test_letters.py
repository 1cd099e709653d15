"""A charity's letters say what part of a payment was a gift, and never leave a blank."""

import re
from datetime import date

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.fundraiser.bills import Tender
from bunco_desk.domain.model.event import Basket, Letter, Lot, Supporter, Ware, Worth
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import deposits, money, payments
from bunco_desk.services.club import clubs, members
from bunco_desk.services.fundraiser import (
    auction,
    checkout,
    raffle,
    supporters,
    ticket_money,
    tickets,
)
from bunco_desk.services.night import door, nights
from tests.printing.test_event_sheets import pages
from tests.support import DAY, start_fundraiser

pytestmark = pytest.mark.usefixtures("qapp")
CHARITY = Letter("", "Alma", "Friends of Books", "00-1234567")


def at_a_charity(club, holders=()):
    night = start_fundraiser(club, holders)
    supporters.set_letter(club, night, CHARITY)
    return night


def sell_lot(club, night, name, price, worth, paid_by="check"):
    lot = auction.keep_lot(club, night, Lot(0, 0, "Quilt", value=worth)).event.lots[-1]
    auction.sell_lot(club, night, lot.key, name, price, paid_by)


def letters(club, night):
    return [page for page in pages(club, night, "thank-yous") if "Dear " in page]


@pytest.mark.parametrize(
    ("price", "worth", "gift"),
    [(30000, 5000, "$250"), (7501, 7500, "$0.01"), (7500, 100, None), (9000, 9000, None)],
)
def test_a_statement_is_due_above_75_dollars_and_above_the_worth(club, price, worth, gift):
    night = at_a_charity(club)
    sell_lot(club, night, "Ana Reyes", price, worth)
    said = [f"The other {gift} is a gift" in letter for letter in letters(club, night)]
    assert said == ([True] if gift else [])


def test_only_a_charity_sends_one_and_only_for_money_that_it_has(club):
    night = start_fundraiser(club)
    sell_lot(club, night, "Ana Reyes", 30000, 5000)
    sell_lot(club, night, "Una Paid", 30000, 5000, None)
    assert not letters(club, night)
    supporters.set_letter(club, night, CHARITY)
    assert ["Dear Ana Reyes" in letter for letter in letters(club, night)] == [True]
    payments.bounce_payment(club, deposits.waiting_checks(club)[0].id, date.today())
    assert not letters(club, night)


def test_a_partys_seats_are_in_its_payers_letter_less_any_refund(club):
    night = at_a_charity(club)
    tickets.sell(club, night, tickets.Order("Paula Tabor", 4, 12000, 12000, "Table", "check"))
    supporters.set_worths(club, night, [Worth("seat", "Table", 800)])
    ticket_money.refund_ticket(club, night, 3)
    (letter,) = letters(club, night)
    for words in ("Dear Paula Tabor,", "You paid $90", "3 seats", "at $24", "other $66 is a gift"):
        assert words in letter


def test_change_that_was_left_is_a_gift_but_raffle_money_never_is(club):
    night = at_a_charity(club)
    supporters.set_worths(club, night, [Worth("seat", "", 1000)])
    ana, ben = (members.add_person(club, name).id for name in ("Ana Reyes", "Ben Okafor"))
    door.keep_the_change(club, night, ana, 10000)
    ware = auction.keep_ware(club, night, Ware(0, "Tokens", 500)).event.wares[0]
    for who in (ana, ben):
        for what, item in (("50/50 draw", None), ("Raffle", None), ("Donation", ware.key)):
            money.record(club, Entry("income", DAY, 20000, who, what, night=night, item=item))
    (letter,) = letters(club, night)
    assert "You paid $100" in letter
    assert "other $90 is a gift" in letter


def test_one_check_at_checkout_is_a_gift_apart_from_the_worth_and_the_raffle_tickets(club):
    night = at_a_charity(club)
    sell_lot(club, night, "Ana Reyes", 6000, 5000, None)
    ana = members.find_person(club, "Ana Reyes")
    ware = auction.keep_ware(club, night, Ware(0, "Raffle tickets", 500)).event.wares[0]
    checkout.put_on_bill(club, night, ana, ware.key, 20)
    checkout.pay_bill(club, night, ana, [Tender(20000, "check")], donation=4000)
    (letter,) = letters(club, night)
    for words in ("gift of $40", "You paid $60", "at $50", "other $10 is a gift"):
        assert words in letter


def test_the_donor_of_a_basket_gets_one_letter_for_it_and_for_a_lot_that_was_won(club):
    night = at_a_charity(club)
    raffle.keep_basket(club, night, Basket(0, 0, "Spa day", donor="Ana Reyes", value=4400))
    sell_lot(club, night, "Ana Reyes", 30000, 5000)
    (letter,) = letters(club, night)
    assert re.search("giving .Spa day. for our raffle", letter)
    assert "other $250 is a gift" in letter
    assert "$44" not in letter


def test_the_command_line_refuses_a_letter_without_a_worth_and_names_it(cli):
    with clubs.open_club(cli.path) as club:
        night = at_a_charity(club)
        sell_lot(club, night, "Ana Reyes", 30000, 0)
        supporters.keep_supporter(club, night, Supporter("Elm Tools", in_return="a banner"))
        supporters.record_gift(club, night, Entry("income", DAY, 25000, party="Elm Tools"))
    out = cli.folder / "letters.pdf"
    result = cli.run("print", "thank-yous", out, "--night", DAY)
    assert "worth of Lot 1: Quilt and what a supporter got (a banner)" in result.err
    assert (result.status, out.exists()) == (1, False)
    with clubs.open_club(cli.path) as club:
        supporters.set_worths(club, night, [Worth("lot", "Lot 1: Quilt", 0)])
        with pytest.raises(Refusal, match="a banner"):
            letters(club, night)
        supporters.set_worths(club, night, [Worth("return", "a banner", 3000)])
        bidder, sponsor = letters(club, night)
    assert "good faith at $0. The other $300 is a gift" in bidder
    assert "good faith at $30. Of your money, $220 is a gift" in sponsor


def test_a_guest_who_pays_more_after_the_letter_needs_a_new_one(club):
    night = at_a_charity(club)

    def needs_thanks():
        (guest,) = supporters.givers_of(club, nights.night_of(club, night))
        return guest.needs_thanks

    for _ in range(2):
        sell_lot(club, night, "Ana Reyes", 30000, 5000)
        assert needs_thanks()
        supporters.mark_thanked(club, night, ["Ana Reyes"], date.today())
        assert not needs_thanks()
