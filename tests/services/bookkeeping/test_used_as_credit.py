"""A purchase that is used up as credit moves no money, so a report lists it outside its totals."""

from datetime import timedelta

import pytest

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import Season
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.club import members
from bunco_desk.services.night import door, nights
from bunco_desk.services.reporting import reports
from tests.support import DAY

LATER = DAY + timedelta(days=7)


def listed_apart(club, start=DAY, end=LATER):
    lines = reports.report_on(club, Season.between(start, end)).lines
    return {line.label: line.amount for line in lines if "in place of" in line.label}


def buy_and_play(club, cost):
    hope = members.add_person(club, "Hope Hill").id
    money.record(club, Entry("bought", DAY, cost, hope, "Napkins"))
    night = nights.create_night(club, LATER).id
    door.check_in(club, night, hope)
    door.mark_paid(club, night, hope)
    return hope


@pytest.mark.parametrize(("cost", "used"), [(125, 125), (625, 500)])
def test_the_income_and_what_was_used_up_come_to_the_pay_in(club, cost, used):
    buy_and_play(club, cost)
    figures = reports.figures_of_period(club, Season.between(DAY, LATER))
    assert (figures.result, figures.spending) == (500 - used, ())
    assert listed_apart(club) == {"Napkins, in place of Pay-ins": used}


def test_it_is_listed_in_the_period_in_which_it_was_used_up(club):
    buy_and_play(club, 125)
    after = LATER + timedelta(days=1)
    assert not listed_apart(club, DAY, DAY) and not listed_apart(club, after, after)
    assert listed_apart(club, LATER, LATER) == {"Napkins, in place of Pay-ins": 125}


def test_what_was_paid_back_is_spending_and_is_not_listed_again(club):
    hope = buy_and_play(club, 625)
    money.record(club, Entry("refund", LATER, 125, hope))
    assert reports.figures_of_period(club, Season.between(DAY, LATER)).result == -125
    assert listed_apart(club) == {"Napkins, in place of Pay-ins": 500}
