"""Bills gather a fundraiser's charges, and receipts its payments."""

from dataclasses import replace
from datetime import date

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.payments import as_payments
from bunco_desk.domain.fundraiser.bills import Tender
from bunco_desk.domain.fundraiser.supporters import find_support, support
from bunco_desk.domain.fundraiser.wares import sold_of
from bunco_desk.domain.model.event import Lot, Supporter, Ware
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, money, payments
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import auction, checkout, supporters, ticket_money, tickets
from bunco_desk.services.night import calling_off, door, nights
from bunco_desk.services.reporting import reports
from tests.support import start_fundraiser, start_night


class Gala:
    """Rita owes $25 each for a ticket and Sal's, $130 for a lot, and $20 for raffle tickets."""

    def __init__(self, club):
        self.club, self.id = club, start_fundraiser(club)
        tickets.sell(club, self.id, tickets.Order("Rita Hall", 2, 5000, 0, guests=["Sal Marsh"]))
        self.rita, self.sal = (members.find_person(club, n) for n in ("Rita Hall", "Sal Marsh"))
        raffle = Ware(0, "Raffle tickets", 500, bundles=((5, 2000),))
        (self.ware,) = auction.keep_ware(club, self.id, raffle).event.wares
        self.lot = auction.keep_lot(club, self.id, Lot(0, 0, "Quilt")).event.lots[0].key
        checkout.put_on_bill(club, self.id, self.rita, self.ware.key, 5)
        auction.sell_lot(club, self.id, self.lot, self.rita, 13000)

    @property
    def night(self):
        return nights.night_of(self.club, self.id)

    @property
    def bills(self):
        return checkout.bills_of(self.club, self.night)

    def owed(self, guest):
        return [(item.words, item.charge.left) for item in self.bills.of(guest).items]

    def pay(self, *tenders, donation=0):
        checkout.pay_bill(self.club, self.id, self.rita, tenders, donation)
        return as_payments(books.all_entries(self.club))[-1]

    def receipt(self):
        return checkout.receipt_of(self.club, self.night, self.rita)


@pytest.fixture
def gala(club):
    return Gala(club)


WHOLE_BILL = [
    ("Ticket", 2500),
    ("Lot 1: Quilt", 13000),
    ("Raffle tickets × 5", 2000),
    ("Ticket for Sal Marsh", 2500),
]


def test_a_partys_ticket_is_on_both_bills_and_is_counted_once(gala):
    assert (gala.owed(gala.rita), gala.owed(gala.sal)) == (WHOLE_BILL, [("Ticket", 2500)])
    assert gala.bills.still_to_pay() == ({gala.rita: 20000}, 20000)
    checkout.put_on_bill(gala.club, gala.id, gala.sal, gala.ware.key, 1)
    assert gala.bills.still_to_pay() == ({gala.rita: 20000, gala.sal: 3000}, 20500)
    checkout.pay_bill(gala.club, gala.id, gala.sal, [Tender(3000)])
    assert gala.owed(gala.rita) == WHOLE_BILL[:3]


def test_a_refunded_ticket_is_on_no_bill(club, gala):
    ticket_money.refund_ticket(club, gala.id, 1)
    assert (gala.owed(gala.rita), gala.owed(gala.sal)) == (WHOLE_BILL[:3], [])
    assert gala.bills.still_to_pay() == ({gala.rita: 17500}, 17500)


def test_a_winner_with_no_ticket_is_charged_none_and_an_old_debt_stays_off_the_bill(club, gala):
    auction.sell_lot(club, gala.id, gala.lot, "Vi Kowal", 9000)
    vi = members.find_person(club, "Vi Kowal")
    money.record(club, Entry("dues", date(2020, 1, 1), 700, vi))
    checkout.pay_bill(club, gala.id, vi, [Tender(9000)])
    assert (gala.owed(vi), gala.bills.of(vi).other_debts) == ([("Lot 1: Quilt", 0)], 700)


def test_after_a_bounce_the_payer_owes_it_all_again_but_for_the_donation(club, gala):
    check = gala.pay(Tender(21000, "check", "518"), donation=1000)
    assert (check.total, check.payer, check.reference) == (21000, gala.rita, "518")
    assert find_support(gala.night, "Rita Hall").given == 1000
    assert gala.receipt().payments[0].lines == (*WHOLE_BILL, ("Donation", 1000))
    payments.bounce_payment(club, check.id, date.today())
    assert gala.owed(gala.rita) == [*WHOLE_BILL[:3], ("Bounced payment for Sal Marsh", 2500)]
    assert gala.bills.still_to_pay() == ({gala.rita: 20000}, 20000)
    assert (gala.receipt().paid, gala.receipt().left) == (0, 20000)
    assert find_support(gala.night, "Rita Hall").given == 0
    gala.pay(Tender(20000))
    assert (gala.receipt().paid, books.unpaid_at(club, gala.night)) == (20000, 0)


def test_a_receipt_names_what_a_click_at_the_door_paid(club, gala):
    door.mark_paid(club, gala.id, gala.rita)
    assert sorted(gala.receipt().payments[0].lines) == sorted(WHOLE_BILL[:3])


def test_billed_wares_count_as_sold_in_their_category_and_are_left_to_collect(club, gala):
    assert sold_of(gala.night, gala.ware).amount == 2000
    figures = reports.figures_of_night(club, gala.night)
    ends = [end.words for end in reports.left_to_do(club, gala.night, figures, str)]
    assert {"Collect 5000 for tickets", "Collect 2000 put on bills"} <= set(ends)
    gala.pay(Tender(20000))
    auction.keep_ware(club, gala.id, replace(gala.ware, category="Sales"))
    assert {e.category for e in gala.night.ledger if e.item == gala.ware.key} == {"Sales"}
    assert sold_of(gala.night, gala.ware).amount == 2000


def test_wares_that_are_paid_for_stay_on_the_bill(club, gala):
    (wares,) = (entry.id for entry in gala.night.ledger if entry.kind == "billed")
    payment = gala.pay(Tender(20000))
    with pytest.raises(Refusal, match="has been paid for"):
        checkout.take_off_bill(club, gala.id, wares)
    payments.remove_payment(club, payment.id)
    checkout.take_off_bill(club, gala.id, wares)
    assert books.balance_of(club, gala.rita) == 15500
    with pytest.raises(Refusal, match="no longer on the bill"):
        checkout.take_off_bill(club, gala.id, wares)


@pytest.mark.parametrize(
    ("tender", "donation", "cause"),
    [
        (Tender(0), 0, "above zero"),
        (Tender(20001), 0, "0.01 more than"),
        (Tender(20000), 500, "5 less than the bill and the donation"),
        (Tender(100, "beads"), 0, "not a way of paying"),
    ],
)
def test_a_payment_that_does_not_fit_the_bill_is_refused(gala, tender, donation, cause):
    with pytest.raises(Refusal, match=cause):
        gala.pay(tender, donation=donation)
    assert gala.owed(gala.rita) == WHOLE_BILL


def test_a_club_night_has_no_bills(club):
    night = start_night(club)
    with pytest.raises(Refusal, match="Only a fundraiser"):
        checkout.pay_bill(club, night.id, min(members.everyone(club)), [Tender(500)])


@pytest.mark.parametrize("kind", ["bought", "lent"])
def test_what_a_helper_is_owed_does_not_pay_for_wares_unasked(club, gala, kind):
    vi = members.add_person(club, "Vi Kowal").id
    checkout.put_on_bill(club, gala.id, vi, gala.ware.key, 5)
    money.record(club, Entry(kind, date.today(), 1850, vi, "Decorations", night=gala.id))
    assert (gala.bills.of(vi).left, gala.bills.of(vi).usable_credit) == (2000, 1850)
    checkout.use_credit(club, gala.id, vi)
    assert (gala.bills.of(vi).left, gala.bills.of(vi).usable_credit) == (150, 0)


def test_a_cancelled_night_leaves_nobody_with_both_a_debt_for_wares_and_credit(club, gala):
    door.mark_paid(club, gala.id, gala.sal)
    checkout.put_on_bill(club, gala.id, gala.sal, gala.ware.key, 1)
    calling_off.cancel_night(club, gala.id)
    settlement = books.settlement_of(club, gala.sal)
    assert (settlement.unpaid, settlement.owed) == ([], -2000)


def test_a_donation_at_checkout_follows_its_supporters_new_name(club, gala):
    gala.pay(Tender(21000, "check"), donation=1000)
    supporters.keep_supporter(club, gala.id, Supporter("Rita Hill"), "Rita Hall")
    assert [(one.supporter.name, one.given) for one in support(gala.night)] == [("Rita Hill", 1000)]
    assert gala.receipt().paid == 21000
    assert len(gala.receipt().payments) == 1
