"""Slips that any page can meet: a double-click, Escape, and a message that arrives."""

from dataclasses import replace
from datetime import date

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication, QTableView

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import Ranking, Season
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import clubs, members
from bunco_desk.services.season import season_keeping, seasons
from tests.support import DAY, NAMES, TODAY, start_night
from tests.ui.fitting import assert_fits, misfits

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


def test_the_second_click_on_a_calendars_day_does_not_reach_the_form(she, club):
    she.start(club).click("New night")
    form, tick = she.front, she.find("This is a fundraiser")
    she.press("Down")
    popup = QApplication.activePopupWidget()
    days = popup.findChild(QTableView)
    day = days.visualRect(days.model().index(3, 3)).center()
    below = tick.mapToGlobal(QPoint(10, tick.height() // 2))
    popup.move(popup.pos() + below - days.viewport().mapToGlobal(day))
    she.double_click(days.viewport(), day)
    assert (QApplication.activePopupWidget(), she.front, tick.isChecked()) == (None, form, False)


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


def test_a_tab_too_many_before_enter_drops_no_typing(she, club):
    members.add_people(club, NAMES[:2])
    she.start(club).click("Members")
    she.open_row("People", 0)
    she.click("Edit")
    she.fill("Phone", "555-0100")
    form = she.front
    while not form.cancel.hasFocus():
        she.press("Tab")
    she.press("Return")
    assert "would be lost" in she.reads()
    she.press("Return")
    assert (she.front, she.find("Phone").text()) == (form, "555-0100")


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


@pytest.mark.parametrize(("larger", "text"), [(0, LONG_MESSAGE), (4, "Did you mean Ana Reyes?")])
def test_undo_and_redo_give_way_to_a_message(she, club, larger, text):
    members.add_person(club, "Marge Thibodeaux-Rao")
    she.start(club).press(*["Ctrl++"] * larger)
    footer = she.window.shell.footer
    before = footer.geometry()
    she.window.shell.desk.say(text, "warn", [("Yes", print), ("No, add a new guest", print)])
    she.settle()
    assert (misfits(footer), footer.geometry()) == ([], before)


def test_the_first_month_of_the_season_leaves_its_ranking(she):
    she.start().type("Elm Street")
    she.click("Start the club")
    ranking = Ranking(rank_by="buncos")
    season_keeping.save_season(
        she.club, replace(Season.of_year(date.today().year), ranking=ranking)
    )
    she.window.shell.desk.refresh()
    for month in ("September", "January"):
        she.choose("The season starts in", month)
        assert seasons.season_on(she.club, date.today()).ranking == ranking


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
    assert items() == [*usual, "Dues, deposits, fees and more"]
    money.record(she.club, Entry("dues", DAY, 500, 1))
    assert items() == [*usual, "Charge dues…", "Deposits, fees and more"]


@pytest.mark.parametrize(
    ("typing", "amounts"),
    [
        ("$35 $25 18 $20 $10", [3500, 2500, 1800, 2000, 1000]),
        ("$35 25 18 20 10", [3500, 2500, 1800, 2000, 1000]),
        ("35 25 $18 $20 10", [3500, 2500, 1800, 2000, 1000]),
        ("5 4 3 $5 2", [None, None, None, 500, None]),
        ("$5 40% 30% 20% 10%", [500, None, None, None, None]),
    ],
)
def test_a_bare_number_among_amounts_is_an_amount(she, club, typing, amounts):
    she.start(club).click("Club")
    she.click("Prizes")
    for number, text in enumerate(typing.split(), 1):
        she.fill(f"Prize {number} value", f"{text}\t")
    assert [prize.amount for prize in clubs.club_details(she.club).pot.prizes] == amounts


def test_the_prize_list_says_how_it_took_a_bare_number(she, club):
    she.start(club).click("Club")
    she.click("Prizes")
    she.fill("Prize 1 value", "35\t")
    assert "35 is a share of what the amounts leave. For an amount, type $35." in she.reads()
    she.fill("Prize 2 value", "$25\t")
    assert "35 was taken as $35" in she.reads()
