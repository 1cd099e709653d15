"""The Print page starts from the night that a sheet is most likely wanted for."""

from datetime import date, timedelta

from bunco_desk.services.night import nights
from tests.services.bookkeeping.support import ANA, won_by
from tests.ui.money.test_books import night_menu, open_night


def pick_sheet(she, name):
    she.open_row("Sheets", she.rows("Sheets").index([name]))
    return she.find("Night").value()


def test_results_are_of_the_last_night_played_until_she_chooses_another(she, club):
    played = won_by(club, ANA)
    coming = nights.create_night(club, date.today() + timedelta(30)).id
    she.start(club).click("Print")
    assert pick_sheet(she, "The night's results") == played
    assert pick_sheet(she, "Score cards") == coming
    she.choose("Night", "No night")
    assert pick_sheet(she, "The night's results") is None


def test_printing_for_a_finished_night_opens_its_results(she, club):
    played = won_by(club, ANA)
    open_night(she, club, played, "Prizes")
    night_menu(she, "Print for this night")
    assert (she.find("Sheets").key, she.find("Night").value()) == ("results", played)
