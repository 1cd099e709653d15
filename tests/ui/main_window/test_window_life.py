"""The desk, its forms and the big screen outlive a restyle, and no form outlives its club."""

import sqlite3
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import tables
from bunco_desk.storage.failures import StorageRefusal
from bunco_desk.ui.kit.look import DARK, look
from bunco_desk.ui.money.overview import Overview
from bunco_desk.ui.night.page import NightPage
from tests.support import DAY, start_night


@pytest.fixture
def sunset(qapp, monkeypatch):
    def fall():
        hints = QGuiApplication.styleHints()
        monkeypatch.setattr(hints, "colorScheme", lambda: Qt.ColorScheme.Dark)
        hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
        assert look.colours == DARK

    return fall


def spent(club):
    return [entry.amount for entry in books.all_entries(club) if entry.kind == "expense"]


def begin_an_expense(she, club):
    money.record(club, Entry("opening", DAY, 5000))
    she.start(club).click("Money")
    she.click("Record")
    she.menu("Record spending")
    she.type("18.50\tSnacks")


def test_a_form_outlives_the_sunset_and_saves_once(she, club, sunset):
    begin_an_expense(she, club)
    desk = she.page.desk
    sunset()
    she.window.zoom(1)
    she.click("Record it")
    assert (spent(club), she.page.desk) == ([1850], desk)
    assert (she.front, "Everything is saved" in she.reads()) == (she.window, True)


def test_the_big_screen_its_countdown_and_a_running_job_outlive_it_too(she, club, sunset):
    tables.shuffle(club, start_night(club, rules=Rules(round_seconds=120)).id)
    she.start(club).press("F8")
    bar, done, may_end = she.page.bar, [], threading.Event()
    bar.open_screen()
    screen = bar.big_screen
    she.page.desk.work("Working…", lambda _: may_end.wait(), done.append)
    sunset()
    she.window.zoom(1)
    may_end.set()
    she.settle()
    assert (she.page.bar, bar.big_screen, screen.isVisible()) == (bar, screen, True)
    assert (bar.room.is_running, done) == (True, [True])


def test_no_form_outlives_its_club(she, club, sample):
    begin_an_expense(she, club)
    desk = she.page.desk
    she.window.open_club(sample.path)
    with pytest.raises(Refusal, match="no longer open"):
        desk.attempt(members.add_person, "Zed")
    she.settle()
    assert (she.window.findChildren(QDialog), spent(club)) == ([], [])


def fail(*_):
    raise KeyError("a bug")


def unplug(*_):
    raise StorageRefusal("The drive did not answer.")


@pytest.mark.parametrize("error", [fail, unplug])
@pytest.mark.parametrize("where", ["the service", "the desk", "the page"])
def test_an_error_after_the_commit_says_that_it_was_saved(
    she, club, home, monkeypatch, error, where
):
    begin_an_expense(she, club)
    record = money.record
    with monkeypatch.context() as patch:
        if where == "the service":
            patch.setattr(money, "record", lambda *given: error(record(*given)))
        else:
            patch.setattr(
                *((clubs, "club_details") if where == "the desk" else (Overview, "refresh")), error
            )
        she.click("Record it")
        assert (she.front, len(spent(club))) == (she.window, 1)
        assert ("That was saved" in she.reads(), "not saved" in she.reads()) == (True, False)
    assert ("a bug" in she.take_log(home)) == (error is fail)


def test_a_bug_before_the_commit_keeps_the_form_and_what_she_typed(she, club, home, monkeypatch):
    begin_an_expense(she, club)
    with monkeypatch.context() as patch:
        patch.setattr(money, "record", fail)
        she.click("Record it")
    assert ("as it was last saved" in she.reads(), "a bug" in she.take_log(home)) == (True, True)
    she.click("Record it")
    assert len(spent(club)) == 1


def test_a_first_page_that_fails_gives_way_to_another(she, club, home, monkeypatch):
    start_night(club)
    monkeypatch.setattr(NightPage, "refresh", fail)
    for _ in range(2):
        she.start(club)
        assert she.window.shell.page_name == "Nights"
        she.click("Carry on")
        assert (she.window.shell.page_name, "went wrong" in she.reads()) == ("Nights", True)
        she.close()
    assert "a bug" in she.take_log(home)


def test_a_club_that_cannot_be_shown_leaves_a_window_and_offers_a_backup(she, club, home):
    members.add_person(club, "Ana Reyes")
    she.start(club).close()
    members.add_person(club, "Ben Okafor")
    club.close()
    with closing(sqlite3.connect(club.path)) as file, file:
        file.execute("UPDATE club SET pot = '{}'")
    for _ in range(2):
        she.close()
        assert "club.bunco could not be opened" in she.start().reads()
    she.click("Restore it")
    assert [person.name for person in she.page.desk.people.values()] == ["Ana Reyes"]
    assert "KeyError" in she.take_log(home)
