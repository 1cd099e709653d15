"""A bounce, and the money that makes it good, count under what the payment had paid for."""

from collections import Counter

import pytest

from bunco_desk.domain.bookkeeping.payments import with_payer
from bunco_desk.domain.model.event import Lot
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import ALL_TIME
from bunco_desk.domain.reporting import treasurer
from bunco_desk.services.bookkeeping import ledger, money, payments
from bunco_desk.services.bookkeeping.ledger import LedgerFilter
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import auction, tickets
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import reports
from tests.services.bookkeeping.test_payments import GUESTS, the_check, who
from tests.support import DAY, start_fundraiser

PAULA = "Paula Tabor"


def a_table(club, night):
    tickets.sell(club, night, tickets.Order(PAULA, 4, 11000, 11000, "", "check", guests=GUESTS))


def a_ticket_passed_on(club, night):
    tickets.sell(club, night, tickets.Order(PAULA, 1, 11000, 11000, "", "check"))
    tickets.pass_ticket(club, night, 0, "Dev Rao")


def a_lot(club, night):
    auction.keep_lot(club, night, Lot(0, 0, "Quilt"))
    auction.sell_lot(club, night, 1, PAULA, 11000, "check")


def a_friends_lot(club, night):
    auction.keep_lot(club, night, Lot(0, 0, "Quilt"))
    sold = auction.sell_lot(club, night, 1, "Dev Rao", 11000).ledger[-1]
    line = Entry("on_account", DAY, 11000, sold.person, method="check", charge=sold.id)
    money.record(club, with_payer(line, who(club, PAULA)))


def dues(club, night):
    money.record(club, Entry("dues", DAY, 11000, who(club, PAULA), "Spring"))
    pay(club, 11000, "check")


def pay(club, amount, method="cash"):
    return money.record(club, Entry("on_account", DAY, amount, who(club, PAULA), method=method))


def by_category(club):
    figures = reports.figures_of_period(club, ALL_TIME)
    sums = Counter(), Counter()
    for own, shares in zip(sums, (figures.income, figures.spending), strict=True):
        for share in shares:
            own[share.category] += share.amount
    return sums


def totals(club, **wanted):
    return ledger.totals(ledger.ledger_lines(club, LedgerFilter(**wanted)))


@pytest.fixture
def night(club):
    members.known_or_guest(club, PAULA)
    return start_fundraiser(club)


@pytest.mark.parametrize("bounces", [1, 2])
@pytest.mark.parametrize(
    ("buy", "category"),
    [
        (a_table, "Tickets"),
        (a_ticket_passed_on, "Tickets"),
        (a_lot, "Auction"),
        (a_friends_lot, "Auction"),
        (dues, "Dues"),
    ],
)
def test_a_bounce_and_its_repayment_keep_their_category(club, night, buy, category, bounces):
    buy(club, night)
    payments.bounce_payment(club, the_check(club).id, DAY, 1200, pass_on=True)
    if bounces == 2:
        payments.bounce_payment(club, pay(club, 12200, "check").id, DAY)
    pay(club, 12200)
    came_in = {category: 11000 * (bounces + 1), "Fees": 1200 * bounces}
    went_out = {category: 11000 * bounces, "Fees": 1200 * bounces}
    assert by_category(club) == (came_in, went_out)
    for name in (category, "Fees", "Pay-ins"):
        assert totals(club, category=name) == (came_in.get(name, 0), went_out.get(name, 0))


def test_a_bounced_gift_stays_a_donation(club, night):
    gift = Entry("income", DAY, 50000, None, "", "check", night, category="Donations", party="Oak")
    payments.bounce_payment(club, money.record(club, gift).id, DAY)
    assert by_category(club) == ({"Donations": 50000}, {"Donations": 50000})
    assert [line.what for line in ledger.ledger_lines(club)] == ["Donation", "Bounced"]


def test_a_night_and_a_category_together_take_only_what_is_of_both(club, night):
    a_table(club, night)
    payments.bounce_payment(club, the_check(club).id, DAY, 1200, pass_on=True)
    pay(club, 12200)
    assert totals(club, night=night, category="Tickets") == (22000, 11000)
    assert totals(club, night=night, category="Fees") == (0, 0)
    claims = ledger.ledger_lines(club, LedgerFilter(category="Fees", by_hand=True))
    assert "Fee charged: The bank's fee" in [line.what for line in claims]


def test_a_lot_whose_payers_check_bounced_is_still_to_collect(club, night):
    a_friends_lot(club, night)
    payments.bounce_payment(club, the_check(club).id, DAY)
    event = nights.night_of(club, night)
    left = reports.left_to_do(club, event, reports.figures_of_night(club, event), str)
    assert [end.words for end in left if "Collect" in end.words] == ["Collect 11000 for 1 lot"]


def test_a_cost_is_told_from_the_income_of_the_same_category(club, night):
    for kind, amount in (("income", 9000), ("expense", 1500)):
        money.record(club, Entry(kind, DAY, amount, night=night, category="Raffle"))
    lines = treasurer.by_category(reports.figures_of_night(club, nights.night_of(club, night)))
    amounts = {line.label: line.amount for line in lines}
    assert (amounts["Raffle"], amounts["Raffle costs"]) == (9000, -1500)
