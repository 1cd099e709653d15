"""Slips that any page can meet: a double-click, Escape, and a message that arrives."""

from datetime import date

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import clubs, members
from bunco_desk.services.season import seasons
from tests.support import DAY, NAMES, TODAY, start_night
from tests.ui.fitting import assert_fits

LONG_MESSAGE = (
    "Cleo Marsh was pinned to table 3, which closes after this round, so Cleo now sits at "
    "table 2. Pin another table if that is not within reach."
)


def test_the_second_click_on_a_forms_button_does_not_reach_the_door(she, club):
    start_night(club, 12, TODAY)
    she.start(club).click("Door")
    tiles = she.step.tiles
    below = tiles.viewport().mapToGlobal(she.zone(tiles, 0, "paid"))
    she.click("Change")
    form, before = she.front, books.all_entries(she.club)
    form.move(form.pos() + below - form.confirm.mapToGlobal(form.confirm.rect().center()))
    she.double_click(form.confirm)
    assert (she.front, books.all_entries(she.club)) == (she.window, before)


def test_a_double_click_presses_a_button_once_but_undo_twice(she, club):
    she.start(club).click("Club")
    she.click("Prizes")
    she.double_click(she.find("Add a prize", QAbstractButton))
    assert len(clubs.club_details(she.club).pot.prizes) == 6
    assert QApplication.focusWidget().accessibleName() != "Prize 6 name"  # which is there now
    she.click("Add a prize")
    undo = she.find("Undo: Change the prizes", QAbstractButton)
    she.double_click(
        undo, undo.rect().topRight() + (undo.rect().center() - undo.rect().topRight()) / 3
    )
    assert len(clubs.club_details(she.club).pot.prizes) == 5


def test_escape_asks_before_it_drops_typing(she, club):
    members.add_people(club, NAMES[:2])
    she.start(club).click("Members")
    she.open_row("People", 0)
    she.click("Edit")
    she.press("Esc")
    assert she.front is she.window
    she.click("Edit")
    she.fill("Phone", "555-0100")
    form = she.front
    for key in ("Esc", "Return"):  # neither a second Escape nor a hasty Enter loses it
        she.press("Esc")
        assert "would be lost" in she.reads()
        she.press(key)
        assert (she.front, she.find("Phone").text()) == (form, "555-0100")
    she.press("Esc")
    she.click("Leave without saving")
    assert (she.front, members.person_of(she.club, 1).phone) == (she.window, None)


def test_escape_asks_before_it_drops_a_new_nights_own_rules(she, club):
    she.start(club).click("New night")
    she.click("Change")
    she.click("Prizes")
    she.fill("Prize 1 name", "Queen")
    she.click("Use these rules")
    she.press("Esc")
    assert "would be lost" in she.reads()


@pytest.mark.parametrize("text", ["Saved.", LONG_MESSAGE])
def test_a_message_moves_nothing_and_is_shown_whole(she, club, text):
    she.start(club).click("Members")
    assert_fits(she)
    before = she.page.geometry(), she.window.shell.footer.geometry()
    she.window.shell.desk.say(text, "warn", [("Show it", print)])
    assert_fits(she)
    assert (she.page.geometry(), she.window.shell.footer.geometry()) == before
    assert text in she.reads()


def test_a_new_clubs_first_answers_are_saved_as_they_are_given(she):
    she.start().type("Elm Street")
    she.click("Start the club")
    she.fill("Each player pays in", "10")
    she.click("Change the prizes")
    for number, amount in enumerate(("$35", "$25", "$18", "$20", "$10"), 1):
        she.fill(f"Prize {number} value", f"{amount}\t")
    assert "$120 paid in · $108 in prizes · $12 for the kitty" in she.reads()
    assert "With 10 players, the pot is $8 short of the amounts." in she.reads()
    she.click("Use these rules")
    for month in ("March", "September"):
        she.choose("The season starts in", month)
    she.click("New night")
    she.click("Start the night")
    pot = she.night.pot
    assert (pot.pay_in, [p.amount for p in pot.prizes]) == (1000, [3500, 2500, 1800, 2000, 1000])
    assert seasons.season_on(she.club, date.today()).start.month == 9
    assert len(seasons.all_seasons(she.club)) == 1


def test_the_prize_that_takes_the_rest_says_what_a_short_night_pays(she, club):
    she.start(club).click("Club")
    she.click("Prizes")
    she.fill("Pay-in", "10\t")
    she.fill("Set aside", "1\t")
    for number, amount in enumerate(("$35", "$25", "$18", "$20"), 1):
        she.fill(f"Prize {number} value", f"{amount}\t")
    assert "With 11 players, Most Losses pays $1." in she.reads()
    assert_fits(she)
    she.fill("Prize 5 value", "10\t")
    assert clubs.club_details(she.club).pot.prizes[4].amount == 1000


def test_record_leads_with_what_the_club_has_used(she, club):
    def items():
        she.click("Record")
        texts = [a.text() for a in QApplication.activePopupWidget().actions() if a.text()]
        she.press("Esc")
        return texts

    start_night(club, 4)
    she.start(club).click("Money")
    usual = ["Take a payment…", "Record spending…", "Record other income…"]
    assert items() == [*usual, "Deposits, fees and loans, and more"]
    money.record(she.club, Entry("dues", DAY, 500, 1))
    assert items() == [*usual, "Charge dues…", "Deposits, fees and loans, and more"]
