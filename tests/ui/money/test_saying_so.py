"""Where a figure could mislead, the window says what is in it."""

from datetime import date, timedelta

import pytest

from bunco_desk.domain.model.event import Lot
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import ALL_TIME, Season
from bunco_desk.services.bookkeeping import books, ledger, money, payments
from bunco_desk.services.bookkeeping.kitty import kitty_of
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import auction, supporters, tickets
from bunco_desk.services.night import cards, door, nights, prizes
from bunco_desk.services.reporting import reports
from bunco_desk.services.season import season_keeping
from bunco_desk.services.season.attendance import season_attendance
from bunco_desk.ui.money.cash_count import CashCount
from tests.services.bookkeeping.support import ANA, BEN, LATER, held, played, won_by
from tests.services.bookkeeping.test_asking import asked
from tests.support import DAY, NAMES, start_fundraiser
from tests.ui.money.test_books import night_menu, open_night
from tests.ui.night.test_fundraiser import pick

EARLIER = DAY - timedelta(9)


def test_cancelling_a_closed_seasons_fundraiser_asks_before_its_takings_move(she, club):
    night = start_fundraiser(club)
    money.record(club, Entry("income", DAY, 30000, what="Sponsor", night=night))
    season = season_keeping.save_season(club, Season("2026", date(2026, 1, 1), date(2026, 10, 1)))
    season_keeping.close_season(club, season, None)
    open_night(she, club, night)
    night_menu(she, "Cancel")
    she.click("Cancel the night")
    she.wait_to_read("Change a closed season?")
    assert "Due to causes: $300 more." in she.reads()
    assert books.club_books(club).due_to_causes == 0
    assert [reason.why for reason in asked(club, prizes.finish_night, night).reasons] == ["season"]


@pytest.mark.parametrize(
    ("method", "ticks", "paid", "owed"),
    [("Cash", False, 7000, -2000), ("Cash", True, 5000, 0), ("Not paid yet", False, 2000, 3000)],
)
def test_a_lot_offers_the_winners_credit(she, club, method, ticks, paid, owed):
    members.add_people(club, NAMES[:1])
    night = start_fundraiser(club)
    money.record(club, Entry("on_account", EARLIER, 2000, ANA))
    auction.keep_lot(club, night, Lot(0, 0, "Quilt"))
    open_night(she, club, night, "Auction")
    pick(she, "Lots", "Quilt", "Enter the winner…")
    she.type(NAMES[0])
    she.fill("Winning bid", "50")
    assert she.find("Use the winner's $20 credit").isChecked()
    she.choose("Paid by", method)
    if ticks:
        she.click("Use the winner's $20 credit")
    she.click("Done")
    assert (held(club), books.balance_of(club, ANA)) == ({"Cash box": paid}, owed)
    assert ("$20 from credit" in she.reads()) == (owed >= 0)


def test_an_unpaid_ticket_says_that_it_takes_credit(she, club):
    members.add_people(club, NAMES[:1])
    night = start_fundraiser(club)
    money.record(club, Entry("on_account", EARLIER, 2000, ANA))
    open_night(she, club, night, "Ticket list")
    she.click("Sell tickets")
    she.type(NAMES[0])
    she.choose("Paid by", "Not paid yet")
    assert "takes $20 of credit" in she.reads()
    she.click("Sell")
    assert she.rows("Tickets sold")[0][-1] == "$20 from credit"


@pytest.mark.parametrize(("bounces", "spent"), [(False, -1000), (True, -2000)])
def test_a_prize_that_is_paid_back_is_named_and_comes_off_the_prizes(club, bounces, spent):
    night = won_by(club, ANA)
    cards.set_totals(club, night, {(BEN, "buncos"): 3})
    prizes.settle(club, night, [0])
    money.record(club, Entry("expense", DAY, 1000, category="Prizes"))
    back = money.record(club, Entry("on_account", LATER, 1000, ANA, method="check"))
    assert ledger.latest_lines(club, 1)[0].what == "Prize paid back"
    if bounces:
        payments.bounce_payment(club, back.id, LATER)
    said = {line.label: line.amount for line in reports.report_on(club, ALL_TIME).lines}
    assert (said["Total income"], said["Total spending"]) == (2000, spent)
    assert said["Prizes: Less what was paid back"] == 1000


def test_latest_has_the_newest_date_and_marks_a_check_that_bounced(she, club):
    members.add_people(club, NAMES[:1])
    check = money.record(club, Entry("on_account", LATER, 4000, ANA, method="check"))
    payments.bounce_payment(club, check.id, LATER)
    with club.change("Enter the past"):
        for _ in range(31):
            money.record(club, Entry("income", DAY, 100))
    she.start(club).page.desk.go("Money")
    she.settle()
    bounce, original, older = (cells[1] for cells in she.rows("Ledger")[:3])
    assert (bounce, older) == ("Bounced", "Income")
    assert original == "Payment (bounced)"


def test_a_members_figures_and_an_events_count_say_what_they_include(she, club):
    night = start_fundraiser(club)
    tickets.sell(club, night, tickets.Order(NAMES[0], 1, 2000, 2000, day=EARLIER))
    tickets.sell(club, night, tickets.Order(NAMES[1], 1, 2500, 2500, day=DAY))
    open_night(she, club, night)
    desk = she.page.desk
    desk.go("Members", ANA)
    she.settle()
    assert "That includes $20 paid in at fundraisers." in she.reads()
    CashCount(she.window, desk, nights.night_of(club, night))
    she.settle()
    assert "Before the day of the event, the box had $20 already." in she.reads()


def test_finish_says_that_a_winner_owes(she, club):
    night = played(club, ANA)
    door.mark_paid(club, night, ANA, False)
    open_night(she, club, night, "Prizes")
    she.click("Finish the night")
    assert "Still owing the club: Ana Reyes ($5)." in she.reads()
    she.click("Finish the night")
    assert "Well played, Ana Reyes! Still owing the club: Ana Reyes ($5)." in she.reads()


def test_the_question_before_a_correction_gives_its_figures(she, club):
    night = won_by(club, ANA)
    open_night(she, club, night, "Prizes")
    she.page.desk.do(cards.set_totals, night, {(BEN, "buncos"): 3})
    she.wait_to_read("Correct a finished night?")
    assert "Ben Okafor: buncos from 0 to 3." in she.reads()
    assert "That would change Buncos." in she.reads()


def test_attendance_says_that_the_first_days_players_are_among_the_newcomers(club):
    won_by(club, ANA)
    won_by(club, ANA, LATER)
    (_, second), whole = season_attendance(club, ALL_TIME)
    assert whole.caveat == "The newcomers include the 4 who came on the first day on record."
    assert second.caveat == ""


def test_the_kitty_is_not_owed_a_ticket_whose_check_bounced(club):
    night = start_fundraiser(club)
    tickets.sell(club, night, tickets.Order(NAMES[0], 1, 2000, 2000, method="check"))
    money.charge_dues(club, [ANA], 500, "Dues", DAY)
    assert kitty_of(club).owed_by == {ANA: 500}
    check = next(entry for entry in books.all_entries(club) if entry.method == "check")
    payments.bounce_payment(club, check.id, LATER)
    assert kitty_of(club).owed_by == {ANA: 500}


@pytest.mark.parametrize("page", ["Tickets", "Members"])
def test_a_new_name_asks_before_it_takes_a_gift_that_may_be_a_namesakes(she, club, page):
    night = start_fundraiser(club, NAMES[:1])
    supporters.record_gift(club, night, Entry("income", DAY, 5000, party=NAMES[0]))
    open_night(she, club, night, "Door")
    if page == "Tickets":
        she.click("Ticket list")
        pick(she, "Tickets sold", NAMES[0], "Correct the name")
    else:
        she.page.desk.go("Members", ANA)
        she.settle()
        she.click("Edit")
    she.fill("Name", "Ana B Reyes")
    she.click("Done")
    she.wait_to_read("takes the new name too")
    assert members.person_of(club, ANA).name == NAMES[0]
    she.click("Change the name")
    assert nights.night_of(club, night).ledger[-1].party == "Ana B Reyes"
