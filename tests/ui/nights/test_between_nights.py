"""The first step, messages, a member's page and the picture, in the window."""

from datetime import date, timedelta

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import door, nights
from bunco_desk.services.season import planning, seasons
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.services.bookkeeping.support import ANA, played
from tests.support import DAY, NAMES, start_night

SOON = date.today() + timedelta(20)


def test_the_first_step_sets_the_pay_in_the_prizes_and_the_season(she):
    she.start().type("Elm Street\tAna Reyes\nOpal Reed (sub)")
    she.click("Start the club")
    she.fill("Each player pays in", "10")
    she.choose("The season starts in", "September")
    she.click("Change the prizes")
    she.choose("Prize 1 is worth", "The rest of the pot")
    she.click("Use these rules")
    she.click("That's our way")
    pot = clubs.club_details(she.club).pot
    assert (pot.pay_in, [prize.amount for prize in pot.prizes]) == (
        1000,
        [None, 3000, 2000, 2000, 1000],
    )
    assert seasons.season_on(she.club, date.today()).start.month == 9
    assert [person.role for person in members.everyone(she.club).values()] == ["member", "sub"]
    assert "How does your club play?" not in she.reads()


def test_the_first_step_can_be_skipped(she):
    she.start().type("Elm Street")
    she.click("Start the club")
    she.click("Skip")
    assert ("How does your club play?" in she.reads(), seasons.all_seasons(she.club)) == (False, [])


def test_one_click_copies_the_reminder_which_opens_as_an_email_in_her_wording(
    she, club, monkeypatch
):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url) or True)
    members.add_person(club, "Gail Hart", email="gail@example.org")
    nights.create_night(club, SOON, 1)
    she.start(club).click("Members")
    she.click("Edit")
    she.click("Address, birthday and notes")
    she.fill("Address", "12 Elm St")
    she.click("Done")
    assert "Hosts next on" in she.reads()
    she.click("Nights")
    she.click("Copy the reminder")
    assert "at Gail's, 12 Elm St. $5." in QApplication.clipboard().text()
    she.click("Change the wording")
    she.fill("Wording", "Dice & wine [where]!")
    she.click("Done")
    she.click("Copy the reminder")
    she.click("Open it as an email")
    link = bytes(opened[0].toEncoded()).decode()
    assert link.startswith("mailto:?bcc=gail@example.org&subject=Bunco")
    assert "body=Dice%20%26%20wine%20at%20Gail" in link


def email_the_reminder(she, club, monkeypatch, emails, has_program=True):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: has_program)
    for name, email in zip(NAMES, emails, strict=False):
        members.add_person(club, name, email=email)
    nights.create_night(club, SOON, 1)
    she.start(club).click("Copy the reminder")
    she.click("Open it as an email")


@pytest.mark.parametrize("has_program", [True, False])
def test_an_email_offers_its_addresses_parted_as_outlook_wants(she, club, monkeypatch, has_program):
    email_the_reminder(she, club, monkeypatch, ["a@example.org", "b@example.org"], has_program)
    assert "@" not in QApplication.clipboard().text()
    she.click("Copy their addresses")
    assert QApplication.clipboard().text() == "a@example.org; b@example.org"
    assert "Copied 2 addresses, to paste into Bcc." in she.reads()


def test_addresses_too_many_for_a_link_are_copied_and_can_be_copied_again(she, club, monkeypatch):
    monkeypatch.setattr("bunco_desk.ui.night.messages._LONGEST_LINK", 20)
    email_the_reminder(she, club, monkeypatch, ["a@example.org", "b@example.org"])
    assert QApplication.clipboard().text() == "a@example.org; b@example.org"
    QApplication.clipboard().setText("Something else")
    she.click("Copy their addresses")
    assert QApplication.clipboard().text() == "a@example.org; b@example.org"


def test_an_email_to_nobody_offers_no_addresses(she, club, monkeypatch):
    email_the_reminder(she, club, monkeypatch, [""])
    assert "There is no email for" in she.reads()
    assert "Copy their addresses" not in she.reads()


def test_her_statement_is_copied_and_leaving_mentions_her_debt_and_her_night(she, club):
    members.add_people(club, NAMES[:2])
    door.check_in(club, nights.create_night(club, DAY).id, ANA)
    nights.create_night(club, SOON, ANA)
    she.start(club).click("Members")
    she.click("More for this person")
    she.menu("Copy a statement")
    lines = QApplication.clipboard().text().splitlines()
    assert (lines[1].startswith("• $5 for the pay-in on"), lines[2]) == (True, "To pay: $5.")
    she.click("More for this person")
    she.menu("Archive")
    assert "Ana Reyes still owes $5" in she.reads()
    assert "down to host" in she.reads()
    she.click("Archive")
    assert (planning.upcoming(she.club)[0].host, members.person_of(she.club, ANA).archived) == (
        None,
        True,
    )


def test_planning_september_to_may_offers_a_season_and_points_out_thanksgiving(she, club):
    members.add_people(club, NAMES)
    she.start(club).click("Plan ahead")
    she.click("Plan the dates")
    she.choose("Week", "Fourth")
    she.fill("From", "9/1/2031\t")
    she.fill("To", "5/31/2032\t")
    assert "is Thanksgiving" in she.reads()
    she.click("Add these nights")
    assert [season.name for season in seasons.all_seasons(she.club)] == ["2031-32"]
    assert planning.usual_time(she.club) == "19:00"


def test_finishing_names_the_winners_and_offers_their_picture(she, club):
    night = played(club, ANA)
    she.start(club).window.shell.desk.go(NIGHT, NightPlace(night, "Prizes"))
    she.click("Finish the night")
    she.click(she.front.confirm.accessibleName())
    assert "Well played, Ana Reyes!" in she.reads()
    she.click("A picture for the group chat")
    she.click("Copy the picture")
    assert QApplication.clipboard().image().width() == 1080
    she.click("Picture")
    she.click("Save it")
    assert (club.path.parent / f"Test Club {DAY} winners.png").read_bytes().startswith(b"\x89PNG")


def test_addresses_are_asked_for_sheet_by_sheet_and_the_file_says_that_it_has_them(she, club):
    start_night(club, day=date(date.today().year + 1, 2, 11))
    she.start(club).click("Print")
    sheets = she.find("Sheets")
    sheets.go_to("hosts")
    she.click("With home addresses")
    she.click("Save as PDF")
    assert [path.name[-19:] for path in club.path.parent.glob("*.pdf")] == ["hosts (private).pdf"]
    sheets.go_to("phone-list")
    assert (she.page.job.private, she.page.job.theme.key) == (False, "classic")
    sheets.go_to("invitation")
    assert she.page.job.theme.key == "valentines"


def test_tab_leads_into_a_fold_that_she_has_just_opened(she, club):
    start_night(club)
    she.start(club).click("Members")
    she.click("Add someone")
    she.fill("Phone", "555")
    she.click("Address, birthday and notes")
    she.type("\t12 Elm St")
    assert she.find("Address").toPlainText() == "12 Elm St"
