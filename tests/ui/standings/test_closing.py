"""The kitty, and closing a season, in the window."""

from datetime import date

import pytest

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import Season
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import kitty, members
from bunco_desk.services.season import season_keeping, seasons
from bunco_desk.ui.standings.closing import CloseSeason

TODAY = date.today()


@pytest.fixture
def season(club):
    members.add_people(club, ["Ana Reyes", "Ben Okafor", "Cleo Park", "Opal Reed"])
    return season_keeping.save_season(club, Season.of_year(TODAY.year))


def begin_closing(she, club, season):
    she.start(club)
    CloseSeason(she.page, she.page.desk, season)
    she.settle()


def test_the_kitty_is_named_and_says_what_is_there_to_spend(she, club, season):
    money.record(club, Entry("opening", TODAY, 10000))
    money.record(club, Entry("dues", TODAY, 1000, 4))
    members.set_archived(club, 4, True)
    she.start(club).click("Money")
    she.click("Name the kitty…")
    she.type("Christmas party\n")
    assert "The Christmas party kitty\n$110.00" in she.reads()
    assert "has $100 to spend. It is still owed $10, by Opal Reed (who has left)." in she.reads()
    she.press("Ctrl+Z")
    assert kitty.kitty_name(she.club) == "the kitty"


def test_closing_asks_what_becomes_of_the_kitty_and_skips_the_empty_steps(she, club, season):
    money.record(club, Entry("opening", TODAY, 10000))
    begin_closing(she, club, season)
    assert "Step 1 of 2: The kitty" in she.reads()
    she.click("Share it among the members…")
    assert she.find("Each").text() == "25"
    she.click("Opal Reed")
    assert she.find("Each").text() == "33"
    she.fill("Each", "40\n")
    assert "That comes to $120, and only $100 is there to spend." in she.reads()
    she.fill("Each", "30\n")
    assert "has $10 to spend" in she.reads()
    she.click("Spend it, or give it away…")
    she.press("Return")
    assert "has nothing to spend" in she.reads()
    she.click("Next")
    she.fill("To", f"May {TODAY.year + 1}")
    she.click("Close the season")
    closed, following = seasons.all_seasons(she.club)
    assert (closed.closed, following.end) == (True, date(TODAY.year + 1, 5, 31))
    assert books.club_books(she.club).held == 0


def test_a_debt_that_is_paid_on_the_way_brings_the_kittys_step(she, club, season):
    money.record(club, Entry("dues", TODAY, 1000, 4))
    season_keeping.save_season(club, season.shifted(1))
    begin_closing(she, club, season)
    assert "Step 1 of 1: Debts" in she.reads()
    she.click("Paid in cash")
    she.click("Next")
    assert "Step 2 of 2: The kitty" in she.reads()
    she.click("Close the season")
    assert (seasons.all_seasons(she.club)[0].closed, books.club_books(she.club).kitty) == (
        True,
        1000,
    )


def test_a_season_with_nothing_to_settle_closes_in_one_click(she, club, season):
    season_keeping.save_season(club, season.shifted(1))
    begin_closing(she, club, season)
    assert "Nothing is left to settle." in she.reads()
    she.click("Close the season")
    assert seasons.all_seasons(she.club)[0].closed


def test_closing_names_what_the_club_owes_and_can_pay_it_back(she, club, season):
    money.record(club, Entry("on_account", TODAY, 1000, 1))
    money.record(club, Entry("opening", TODAY, 625))
    money.record(club, Entry("bought", TODAY, 625, 2, "Napkins"))
    begin_closing(she, club, season)
    assert "The club owes Ana Reyes $10, for paying ahead." in she.reads()
    assert "The club owes Ben Okafor $6.25, for Napkins." in she.reads()
    she.click("Pay it back…", 1)
    she.press("Return")
    assert "Ben Okafor" not in she.reads()
    assert books.club_books(she.club).owed == {1: -1000}
