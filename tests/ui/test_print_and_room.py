import io
import sys
import wave
from types import SimpleNamespace

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtTest import QTest

from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.fundraiser import fundraisers
from bunco_desk.services.night import door, nights, tables
from bunco_desk.ui.room import show
from bunco_desk.ui.room.bell import bell_wav
from tests.support import start_night


def test_a_night_remembers_its_theme_and_copies_follow_the_headcount(she, club):
    night = start_night(club, 16)
    she.start(club).click("More for this night")
    she.menu("Print")
    assert she.find("Theme").currentText() == "Cozy Autumn"
    she.choose("Theme", "Western")
    she.open_row("Sheets", 1)
    she.choose("Paper", "A4")
    she.click("Save as PDF")
    pages = PdfReader(club.path.parent / "Test Club 2026-09-10 rules.pdf").pages
    assert (len(pages), round(pages[0].mediabox.width)) == (4, 595)
    assert nights.night_of(she.club, night.id).theme == "western"


def test_with_no_printer_she_is_told_so(she, club, monkeypatch):
    she.start(club).click("Print")
    monkeypatch.setattr("bunco_desk.ui.print_page.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.PdfFormat)
    she.click("Print…")
    assert "no printer set up" in she.reads()


def test_the_printer_gets_every_page(she, club, monkeypatch, tmp_path):
    if sys.platform != "linux" and not QPrinterInfo.availablePrinterNames():
        pytest.skip("there is no printer")

    def accept(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "spooled.pdf"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", accept)
    she.start(club).click("Print")
    she.open_row("Sheets", 2)
    she.fill("Players", "20\t")
    assert "Page 1 of 5" in she.reads()
    she.click("Print…")
    assert len(PdfReader(tmp_path / "spooled.pdf").pages) == 5


def test_the_big_screen_follows_the_desk_and_shows_the_winners_one_at_a_time(she, club, big_screen):
    night = start_night(club, 4, rules=Rules(sets=1, targets=(5, 6)), kind="fundraiser")
    door.mark_paid(club, night.id, 1, paid=False)
    fundraisers.set_cause(club, night.id, "the library", 10000, budget=1200)
    tables.shuffle(club, night.id)
    she.start(club)
    assert "Rolling for 5s" in big_screen()
    she.play.board.setFocus()
    she.press("Q", "Left")
    shown = big_screen()
    assert all(
        part in shown for part in ("Round 2 of 2", "Traveler", "$8 of $100 raised for the library")
    )
    assert "owe" not in shown.lower()
    she.press("Left")
    assert "And the winners are" in big_screen()
    she.click("Show the next prize")
    assert "Most Losses" in big_screen()
    assert "Most Wins" not in big_screen()
    QTest.keyClick(she.page.bar.big_screen, Qt.Key.Key_Escape)
    she.settle()
    assert she.page.bar.big_screen is None


@pytest.mark.parametrize("table_count", [7, 9])
def test_up_to_nine_tables_keep_their_partners_on_one_page(she, club, big_screen, table_count):
    night = tables.shuffle(club, start_night(club, 4 * table_count).id)
    she.start(club)
    shown = big_screen().replace("\n", " ")
    short = she.play.entry.short
    pairs = [side.seats for table in night.rounds[0] for side in table.sides]
    assert len(pairs) == 2 * table_count and "page" not in shown
    assert all(f"{short[one]} & {short[other]}" in shown for one, other in pairs)


def test_a_large_room_is_paged_by_name(she, club, big_screen):
    tables.shuffle(club, start_night(club, 40).id)
    she.start(club)
    pages = []
    for _ in range(3):
        pages.append(big_screen())
        QTest.keyClick(she.page.bar.big_screen, Qt.Key.Key_Right)
    assert all(she.window.shell.desk.name(p.person) in " ".join(pages) for p in she.night.players)


def test_the_countdown_pauses_and_rings_and_the_screen_flashes(
    she, club, big_screen, monkeypatch, qtbot
):
    now = [1000.0]
    monkeypatch.setattr(
        show, "time", type("Clock", (), {"monotonic": staticmethod(lambda: now[0])})
    )
    tables.shuffle(club, start_night(club, 4, rules=Rules(round_seconds=120)).id)
    she.start(club).press("F8")
    now[0] += 45
    she.press("F8")
    now[0] += 500
    assert "1:15" in big_screen()
    she.click("Start (F8)")
    now[0] += 75
    qtbot.waitUntil(lambda: "Bell!" in she.reads())
    assert big_screen() == "Bell!"


def test_the_bell_is_on_a_key_and_is_a_real_sound(she, club):
    start_night(club, 4)
    she.start(club).press("F9")
    assert "Bell!" in she.reads()
    with wave.open(io.BytesIO(bell_wav())) as sound:
        samples = memoryview(sound.readframes(sound.getnframes())).cast("h")
    assert max(samples[:12000]) > 20000 > 50 * max(samples[-1000:])
