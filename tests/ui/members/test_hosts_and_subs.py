"""The host list, the call list and former surnames, in the window."""

from dataclasses import replace
from datetime import date, timedelta

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from bunco_desk.services.club import members
from bunco_desk.services.editing import revise_night
from bunco_desk.services.night import calling_off, door, nights
from bunco_desk.services.season import planning, subs
from bunco_desk.ui.kit import local
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.ui.secretary import LEFT

TODAY = date.today()
MEMBERS = ["Ana Reyes", "Ben Okafor", "Cleo Park", "Gail Hart"]
SUBS = ["Opal Reed", "Pia Lund", "Walt Young"]


def day(days_ahead):
    return TODAY + timedelta(days_ahead)


@pytest.fixture
def people(club):
    members.add_people(club, MEMBERS)
    for number, name in enumerate(SUBS):
        members.add_person(club, name, "sub", phone=f"555-010{number}")
    return club


def called(she):
    shown = [row[1] for row in she.rows("Subs")]
    assert shown == [sub.name for sub in subs.call_list(she.club)]
    return [name.split()[0] for name in shown]


def test_a_club_with_no_hosts_and_no_subs_sees_no_tabs(she, club):
    members.add_people(club, MEMBERS)
    nights.create_night(club, TODAY)
    she.start(club).click("Members")
    shown = {b.accessibleName() for b in she.page.findChildren(QAbstractButton) if b.isVisible()}
    assert not shown & {"Everyone", "Hosts", "Subs"}


def test_hosts_are_listed_by_their_wait_with_whose_turn_is_coming(she, people):
    for days, host in ((-90, 1), (-60, 2), (-30, 1), (20, 3)):
        nights.create_night(people, day(days), host)
    calling_off.cancel_night(people, nights.create_night(people, day(-75), 2).id)
    she.start(people).click("Members")
    she.click("Hosts")
    assert she.rows("Hosts") == [
        ["Cleo Park", "Never", "0", "", local.short_date(day(20))],
        ["Gail Hart", "Never", "0", "", "Next to ask"],
        ["Ben Okafor", local.short_date(day(-60)), "1", "", ""],
        ["Ana Reyes", local.short_date(day(-30)), "2", "", ""],
    ]
    assert "with Cleo Park. Of those with no date, Gail Hart has waited longest." in she.reads()


def test_the_call_list_is_ordered_by_button_by_key_and_by_dragging(she, people):
    nights.create_night(people, day(5), 1)
    she.start(people).click("Members")
    she.click("Subs")
    she.click("Move up")
    assert called(she) == ["Opal", "Pia", "Walt"]
    she.click("Move down")
    assert called(she) == ["Pia", "Opal", "Walt"]
    she.type("wal")
    she.press("Ctrl+Up", "Ctrl+Up")
    assert called(she) == ["Walt", "Pia", "Opal"]
    view = she.find("Subs", nth=1)
    bottom, top = (view.visualRect(view.model().index(n, 1)).center() for n in (2, 0))
    QTest.mousePress(view.viewport(), LEFT, pos=bottom)
    QTest.mouseMove(view.viewport(), top)
    QTest.mouseRelease(view.viewport(), LEFT, pos=top)
    she.settle()
    assert called(she) == ["Opal", "Walt", "Pia"]
    she.press("Ctrl+Z")
    assert called(she) == ["Walt", "Pia", "Opal"]
    she.click("Copy a call for subs")
    assert QApplication.clipboard().text().startswith("Can you sub")
    assert "Ask in this order: Walt Young, Pia Lund and Opal Reed." in she.reads()


def test_the_call_list_says_when_each_last_played_and_for_whom(she, people):
    for days, member in ((-60, 1), (-30, 4), (9, 2)):
        night = nights.create_night(people, day(days)).id
        door.mark_paid(people, night, 5)
        revise_night(
            people,
            night,
            "Stand in",
            lambda n, member=member: n.with_player(replace(n.player(5), stands_in_for=member)),
        )
    she.start(people).click("Members")
    she.click("Subs")
    assert she.rows("Subs")[:2] == [
        ["1", "Opal Reed", "555-0100", local.short_date(day(-30)), "Gail Hart"],
        ["2", "Pia Lund", "555-0101", "Not yet", ""],
    ]


@pytest.mark.parametrize("new_name", ["Gail Winters", "Abigail Moss"])
def test_a_member_who_is_renamed_during_a_search_stays_in_view(she, people, new_name):
    she.start(people).click("Members")
    she.type("hart")
    she.click("Edit")
    she.fill("Name", f"{new_name}\n")
    assert "Nobody here" not in she.reads()
    assert new_name in she.reads()


def test_a_former_surname_finds_a_member_in_the_list_in_a_choice_and_at_the_door(she, people):
    night = nights.create_night(people, TODAY)
    she.start(people).click("Members")
    she.type("hart")
    she.click("Edit")
    she.fill("Name", "Gail Winters\n")
    assert "Formerly Hart" in she.reads()
    she.fill("Find anyone", "hart")
    assert she.rows("People") == [["Gail Winters", "Member"]]
    she.click("Nights")
    she.click("New night")
    she.type("tomorrow\thart\n")
    assert planning.upcoming(she.club)[-1].host == 4
    she.page.desk.go(NIGHT, NightPlace(night.id))
    she.settle()
    she.type("Gail Hart\n")
    assert [player.person for player in she.night.here] == [4]
