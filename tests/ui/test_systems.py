"""What Windows and macOS do their own way, as far as any system can try it."""

import os
import sys
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtGui import QPdfWriter
from PySide6.QtWidgets import QPlainTextEdit

from bunco_desk.cli.main import main
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.files import replacing
from bunco_desk.folders import file_name
from bunco_desk.printing.catalogue import CATALOGUE
from bunco_desk.printing.output import paint_pages
from bunco_desk.printing.stationery import read_stationery
from bunco_desk.services.club import members, safekeeping
from bunco_desk.storage.connection import open_sqlite
from bunco_desk.ui.kit.key_names import in_native_keys
from tests.support import damage


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Con. Bunco", "Con club. Bunco"),
        ("nul", "nul club"),
        ("Connie's", "Connie's"),
        ("?", "club"),
    ],
)
def test_a_name_that_windows_keeps_for_itself(words, name):
    assert file_name(words) == name


def test_a_lock_file_that_a_crash_left_blocks_nothing(tmp_path):
    target, lock = tmp_path / "s.xlsx", tmp_path / "~$s.xlsx"
    target.write_text("old"), lock.touch(), os.utime(lock, (1e9, 1e9))
    with replacing(target) as draft:
        draft.write_text("new")
    assert target.read_text() == "new"


def test_a_locked_pdf_is_not_blamed_on_excel(tmp_path):
    with pytest.raises(Refusal, match="open in a PDF reader"), replacing(tmp_path / "a.pdf"):
        raise PermissionError(13, "Permission denied")


def test_a_damaged_club_is_restored_while_it_is_open_and_cannot_be_renamed(
    club, tmp_path, monkeypatch
):
    def held(*_):
        raise PermissionError(13, "In use")

    members.add_person(club, "Ana Reyes")
    backup = safekeeping.save_copy(club, tmp_path)
    damaged = damage(club.path)
    monkeypatch.setattr(Path, "rename", held)
    assert safekeeping.restore(club.path, backup).read_bytes() == damaged
    assert safekeeping.contents_of(club.path).people == 1


def test_with_no_console_a_command_still_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None), monkeypatch.setattr(sys, "stderr", None)
    assert main(["new", str(tmp_path / "c.bunco"), "--name", "Quiet"]) == 0
    assert safekeeping.contents_of(tmp_path / "c.bunco").club == "Quiet"


def test_printing_that_stops_is_not_called_sent(qapp, club, tmp_path):
    class Jammed(QPdfWriter):
        def newPage(self):
            return False

    stationery = read_stationery(club)
    pages = CATALOGUE["kit"].read(club, None, {}).pages(stationery)
    with pytest.raises(Refusal, match="stopped at page 2"):
        paint_pages(Jammed(str(tmp_path / "a.pdf")), pages, stationery)


def test_every_connection_asks_for_a_full_sync(club):
    with closing(open_sqlite(club.path)) as file:
        assert file.execute("PRAGMA fullfsync").fetchall() == [(1,)]


def test_a_mac_is_told_its_own_keys(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    said = in_native_keys("Ctrl+Z, Alt+1, F9, F11. Delete it.\tDelete")
    assert said == "Cmd+Z, Option+1, Cmd+B, F11. Delete it.\tShift+Backspace"


def test_a_file_from_outside_waits_for_the_form_that_is_open(she, club, sample):
    she.start(club).click("New night")
    she.type("9/10/26")
    she.window.open_when_free(sample.path)
    she.qtbot.wait(300)
    assert (she.club.path, she.find("Date").text()) == (club.path, "9/10/26")
    she.click("Cancel")
    she.qtbot.waitUntil(lambda: she.club.path == sample.path)


def test_about_shows_the_licences(she):
    she.start().window.menus._show_about()
    she.settle()
    assert "Lesser General Public License" in she.reads()
    she.click("Licences")
    assert "OPEN FONT LICENSE" in she.front.findChild(QPlainTextEdit).toPlainText().upper()
