"""Planning dates, calling a night off and writing its note, in the window."""

from datetime import date, timedelta

import pytest
from PySide6.QtWidgets import QApplication

from bunco_desk.services.club import members
from bunco_desk.services.night import calling_off, nights
from bunco_desk.services.season import planning
from bunco_desk.ui.kit import local
from tests.support import NAMES

TODAY = date.today()
FIRST, SECOND, THIRD = (TODAY + timedelta(days) for days in (15, 43, 71))
NOTE = "80s night... <b>Gail</b> brings [where] & dessert."


@pytest.fixture
def planned(club):
    members.add_people(club, NAMES)
    planning.plan_nights(club, [FIRST, SECOND, THIRD])
    return club


def cancel_the_first(she, club):
    she.start(club).click("Nights")
    she.click("Plan ahead")
    she.click("Change the chosen night")
    she.menu("Cancel the night")
    she.click("Cancel the night")


def hosts_ahead(she):
    return [(night.date, night.host) for night in planning.upcoming(she.club)]


def test_a_cancellation_is_about_the_night_that_was_cancelled(she, planned):
    cancel_the_first(she, planned)
    expected = f"Sorry, all: bunco {FIRST:%A, %B} {FIRST.day} is cancelled. See you next time!"
    she.click("Other messages")
    she.menu("Copy a cancellation")
    assert QApplication.clipboard().text() == expected
    assert [row[2] for row in she.rows("Nights ahead")] == ["Cancelled", "", ""]


def test_a_night_is_offered_only_the_messages_that_are_true_of_it(she, planned):
    cancel_the_first(she, planned)
    for row, has_reminder in ((0, False), (1, True)):
        she.open_row("Nights ahead", row)
        she.click("Other messages")
        offered = " ".join(a.text() for a in QApplication.activePopupWidget().actions())
        assert ("reminder" in offered, "cancellation" in offered) == (
            has_reminder,
            not has_reminder,
        )
        she.press("Escape")


def test_a_host_who_was_snowed_off_gets_an_extra_night(she, planned):
    planning.set_note(planned, 1, NOTE)
    cancel_the_first(she, planned)
    she.click("Find a new date…")
    she.type("yesterday\n")
    assert "has gone by" in she.reads()
    she.fill("New date", f"{SECOND}\n")
    assert "already planned" in she.reads()
    she.fill("New date", f"{FIRST + timedelta(7)}\n")
    assert hosts_ahead(she) == [(FIRST + timedelta(7), 1), (SECOND, 2), (THIRD, 3)]
    assert planning.upcoming(she.club)[0].note == NOTE
    assert nights.night_of(she.club, 1).cancelled


def test_a_host_who_was_snowed_off_takes_the_next_night_and_the_others_move_along(she, planned):
    calling_off.cancel_night(planned, 1)
    she.start(planned).click("Members")
    she.click("Hosts")
    assert she.rows("Hosts")[0][4].startswith("Needs a date")
    she.open_row("Hosts", 0)
    she.menu("Find a new date")
    she.choose("When", local.short_date(SECOND))
    assert f"That leaves {NAMES[2]} waiting" in she.reads()
    she.click("Set the date")
    assert hosts_ahead(she) == [(SECOND, 1), (THIRD, 2)]
    she.press("Ctrl+Z")
    assert hosts_ahead(she) == [(SECOND, 2), (THIRD, 3)]


def test_planning_a_season_that_has_begun_adds_no_night_in_the_past(she, club):
    members.add_people(club, NAMES)
    start, end = (TODAY + timedelta(days) for days in (-100, 150))
    she.start(club).click("Plan ahead")
    she.click("Plan the dates")
    she.fill("From", f"{start:%B %Y}")
    she.fill("To", f"{end:%B %Y}")
    assert "Gone by, and left out" in she.reads()
    she.click("Add these nights")
    added = nights.all_nights(she.club)
    assert added[0].date >= TODAY
    assert added[-1].date.month == end.month
    assert [night.host for night in added] == list(range(1, len(added) + 1))


def test_a_note_is_written_shown_sent_and_undone(she, planned):
    she.start(planned).click("Plan ahead")
    she.click("Change the chosen night")
    she.menu("Add a note")
    she.type("x" * 301 + "\n")
    assert "at most 300 characters" in she.reads()
    she.fill("Note", f"{NOTE}\n")
    assert NOTE in she.reads()
    she.click("Copy the reminder")
    assert QApplication.clipboard().text().endswith(f"$5. {NOTE}")
    she.click("Change the chosen night")
    she.menu("Change the date")
    she.fill("Note", "Pajamas\n")
    assert nights.night_of(she.club, 1).note == "Pajamas"
    she.press("Ctrl+Z")
    assert nights.night_of(she.club, 1).note == NOTE


@pytest.mark.parametrize(("moves", "notes"), [(False, [NOTE, ""]), (True, ["", NOTE])])
def test_a_note_is_shown_and_can_follow_a_host_who_moves_along(she, planned, moves, notes):
    planning.set_note(planned, 2, NOTE)
    cancel_the_first(she, planned)
    she.click("Find a new date…")
    she.choose("When", local.short_date(SECOND))
    assert f"{NAMES[0]}, with the note “{NOTE}”" in she.reads()
    if moves:
        she.click("Move the notes with their hosts")
        assert f"{NAMES[1]}, with the note “{NOTE}”" in she.reads()
    she.click("Set the date")
    assert [night.note for night in planning.upcoming(she.club)] == notes


def test_a_note_can_follow_a_host_who_swaps(she, planned):
    planning.set_note(planned, 1, NOTE)
    she.start(planned).click("Nights")
    she.click("Plan ahead")
    she.click("Change the chosen night")
    she.menu("Swap")
    assert f"{NAMES[1]}, with the note “{NOTE}”" in she.reads()
    she.click("Move the notes with their hosts")
    she.click("Swap")
    assert [(n.host, n.note) for n in planning.upcoming(she.club)] == [(2, ""), (1, NOTE), (3, "")]


@pytest.mark.parametrize(("typed", "day"), [("May 31", "2041-05-31"), ("Dec 31", "2040-12-31")])
def test_an_end_date_with_no_year_is_the_first_after_the_start(she, club, typed, day):
    she.start(club).click("Plan ahead")
    she.click("Plan the dates")
    she.fill("From", "30 Dec 2040")
    she.fill("To", f"{typed}\t")
    assert str(she.find("To").day()) == day
