"""A secretary moves in through the window: she sees her sheet, answers, and points."""

from datetime import date, timedelta
from itertools import product
from random import Random
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QTableView

from bunco_desk.domain.game.tally import tally
from bunco_desk.exchange import imports
from bunco_desk.exchange.sheets.drawn.selections import LABELS, selection_at
from bunco_desk.services.bookkeeping import accounts, books
from bunco_desk.services.club import members
from bunco_desk.services.night import nights
from bunco_desk.services.season import subs
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.exchange.sheets.drawing import Drawing
from tests.exchange.sheets.workbooks import WHOLE_CLUB, workbook
from tests.support import contents

UNKNOWN_WORDS = """
    Bunco {month} 15, 2026
    Gal|Victories|Biggies
    Mae Sato|14|2
    Noor Haddad|10|0
"""


def names(club):
    return {person.id: person.name for person in members.everyone(club).values()}


def played(club):
    return [
        nights.night_of(club, night.id)
        for night in sorted(nights.all_nights(club), key=lambda n: n.date)
    ]


def wins(club):
    return {(n.date, names(club)[who]): t.wins for n in played(club) for who, t in tally(n).items()}


def play_on_third_thursdays(she):
    she.choose("Which week", "Third")
    she.choose("Which weekday", "Thursday")


def point_by_mouse(she, cells):
    grid = she.find("Your sheet", QTableView)
    for cell, held in (
        ((cells.top, cells.left), Qt.NoModifier),
        ((cells.bottom, cells.right), Qt.ShiftModifier),
    ):
        index = grid.model().index(*cell)
        grid.scrollTo(index)
        QTest.mouseClick(grid.viewport(), Qt.LeftButton, held, grid.visualRect(index).center())
    she.click("These are…")
    she.menu(LABELS[cells.meaning])


def point_by_keys(she, cells):
    she.find("Your sheet", QTableView).setFocus()
    she.press("Ctrl+Home", *["Down"] * cells.top, *["Right"] * cells.left)
    she.press(
        *["Shift+Down"] * (cells.bottom - cells.top), *["Shift+Right"] * (cells.right - cells.left)
    )
    she.press("Return")
    she.menu(LABELS[cells.meaning])


def test_one_workbook_becomes_a_club_in_one_pass_and_one_undo_step(she, tmp_path, monkeypatch):
    path = workbook(tmp_path, WHOLE_CLUB, "Elm Street.xlsx")
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    she.start().click("Start from my spreadsheet")
    she.wait_to_read("Is this right?")
    empty = contents(she.club)
    she.click("Import")
    assert "Answer this first. “February” has no day" in she.reads()
    play_on_third_thursdays(she)
    she.click("Import")
    assert "1 total differs" in she.reads()
    rows = she.rows("Your totals beside ours")
    assert rows[0] == [
        "Mae Sato's wins",
        "26",
        "25",
        "Differs: see Standings!B3, and Jan!B4 and Feb!B4",
    ]
    assert ["Opal Finch owes", "−$5.00", "−$5.00", "The same"] in rows
    assert rows[-1] == ["Bank's balance", "$232.50", "$232.50", "The same"]
    she.click("Close")

    club = she.club
    who = {name: person for person, name in names(club).items()}
    assert she.page.desk.details.name == "Elm Street"
    assert [sub.name for sub in subs.call_list(club)] == ["Kit Lund", "Ines Duarte"]
    assert members.person_of(club, who["Sam Haddad"]).couple_with == who["Noor Haddad"]
    assert members.person_of(club, who["Lois Varga"]).archived and len(who) == 7
    january, february = played(club)
    assert (january.host, february.host) == (who["Mae Sato"], who["Opal Finch"])
    assert february.player(who["Ines Duarte"]).stands_in_for == who["Sam Haddad"]
    assert february.winnings == {who["Mae Sato"]: 1000, who["Opal Finch"]: 1000}
    assert {a.name: n for a, n in accounts.account_balances(club).items() if n} == {"Bank": 23250}
    assert books.balance_of(club, who["Noor Haddad"]) == 1000
    moved_in = contents(club)
    she.press("Ctrl+Z")
    assert contents(club) == empty
    she.press("Ctrl+Y")
    she.drop(path)
    play_on_third_thursdays(she)
    she.click("Import")
    assert contents(club) == moved_in


def test_a_file_that_cannot_be_read_makes_no_club(she, tmp_path):
    (tmp_path / "ours.xlsx").write_bytes(b"PK\x03\x04 cut short")
    she.start().drop(tmp_path / "ours.xlsx")
    she.wait_to_read("damaged")
    assert she.window.club is None


def test_pointing_reaches_the_like_tabs_and_the_next_file(she, club, tmp_path):
    tabs = {month: UNKNOWN_WORDS.format(month=month) for month in ("Jan", "Feb")}
    she.start(club).drop(workbook(tmp_path, tabs))
    assert "B3:C4 have figures that nothing explains" in she.reads()
    point_by_mouse(she, selection_at("B3:B4", "losses"))
    she.click("Take back")
    grid = she.find("Your sheet", QTableView)
    header = grid.horizontalHeader()
    she.click_at(header.viewport(), QPoint(header.sectionViewportPosition(1) + 20, 10))
    she.click("These are…")
    she.menu("Wins")
    point_by_keys(she, selection_at("C3:C4", "buncos"))
    assert "C3:C4: Buncos" in she.reads()
    she.click("Import")
    she.click("Close")
    assert sorted(wins(club).values()) == [10, 10, 14, 14]

    longer = UNKNOWN_WORDS.format(month="Mar") + "Opal Finch|12|1"
    she.drop(workbook(tmp_path, longer, "March.xlsx"))
    assert "Marked as you marked a sheet like it" in she.reads()
    she.click("Import")
    assert [(t.wins, t.buncos) for t in tally(played(club)[-1]).values()] == [
        (14, 2),
        (10, 0),
        (12, 1),
    ]


@pytest.mark.parametrize("point", [point_by_mouse, point_by_keys])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_pointing_alone_gets_a_drawing_in(she, club, tmp_path, point, seed):
    dice = Random(seed)
    drawing = Drawing(dice)
    while len(drawing.tabs) > 1 or len(drawing.tabs[0][1]) > 8 or drawing.style != "%Y-%m-%d":
        drawing = Drawing(dice)
    sheet, selections = drawing.tabs[0]
    path = tmp_path / "drawn.csv"
    path.write_text("\n".join("\t".join(row) for row in sheet.rows), "utf-8")
    she.start(club).drop(path)
    she.click("Your sheet")
    she.find("Your sheet", QTableView).setFocus()
    she.press("Ctrl+A", "Return")
    she.menu("Nothing")
    for cells in selections:
        point(she, cells)
    she.click("Import")
    results = drawing.results.items()
    assert wins(club) == {
        (day, name): row["wins"] for day, night in results for name, row in night.items()
    }


def test_weeks_are_dated_from_the_first(she, club, tmp_path):
    she.start(club).drop(workbook(tmp_path, "Player|Week 1|Week 2|Week 3\nMae Sato|14|11|9"))
    she.fill("Date of Week 1", "1/8/2026\n")
    she.click("Then weekly")
    she.click("Import")
    assert [str(night.date) for night in played(club)] == ["2026-01-08", "2026-01-15", "2026-01-22"]


@pytest.mark.parametrize("takes", [False, True])
def test_a_list_that_differs_shows_it_and_offers_it(she, club, tmp_path, takes):
    members.add_person(club, "Mae Sato", email="mae@example.org", phone="555-010-0101")
    she.start(club).drop(
        workbook(tmp_path, "Name|Email|Phone\nMae Lund|mae@example.org|555-010-0177")
    )
    assert not any(grid.isVisible() for grid in she.front.findChildren(QTableView))
    assert "Mae Sato is Mae Lund in this list" in she.reads() and "555-010-0177" in she.reads()
    if takes:
        she.click("Take 2 changes from the list")
    she.click("Import")
    wanted = ("Mae Lund", "555-010-0177") if takes else ("Mae Sato", "555-010-0101")
    assert [(person.name, person.phone) for person in members.everyone(club).values()] == [wanted]


def test_a_long_sheet_is_read_again_behind_the_preview(she, club, tmp_path):
    days = (date(2020, 1, 2) + timedelta(weeks=n) for n in range(60))
    lines = (f"{day},Ann{chr(97 + n)} Lee,{n},1" for day in days for n in range(20))
    path = tmp_path / "long.csv"
    path.write_text("\n".join(["Date,Name,Wins,Prize", *lines]), "utf-8")
    she.start(club).drop(path)
    she.wait_to_read("60 nights")
    she.find("Your sheet", QTableView).setFocus()
    she.press("Ctrl+Home", "Right", "Right", "Right", "Ctrl+Space", "Return")
    she.menu("Buncos")
    she.wait_to_read("60 nights")
    she.click("Import")
    first = played(club)[0]
    assert ({t.buncos for t in tally(first).values()}, first.winnings) == ({1}, {})


def test_a_past_nights_page_names_its_prizes(she, club, tmp_path):
    sheet = "1/15/2026\nName|Wins\nMae Sato|14\nKit Lund|10\n\nMost wins: Mae $20"
    she.start(club).drop(workbook(tmp_path, sheet))
    she.click("Import")
    she.click("Close")
    she.window.shell.desk.go(NIGHT, NightPlace(played(club)[0].id, "Prizes"))
    she.wait_to_read("Most wins: Mae Sato $20")
    assert "no money moved" in she.reads()


def test_an_edited_checkbook_lists_its_changes_even_after_a_yes_to_the_nights(she, club, tmp_path):
    tabs = {name: WHOLE_CLUB[name] for name in ("Roster", "Jan", "Checkbook")}
    she.start(club).drop(workbook(tmp_path, tabs))
    she.click("Import")
    she.click("Close")
    tabs["Jan"] = tabs["Jan"].replace("Mae|14|10", "Mae|15|9")
    tabs["Checkbook"] = tabs["Checkbook"].replace("40||232.50", "45||227.50")
    she.drop(workbook(tmp_path, tabs))
    she.click("Import")
    she.click("Correct the night")
    assert "Prizes, $40.00 out to 20 Jan 2026, no. 101, Prizes, $45.00 out" in she.reads()
    assert books.club_books(club).held == 23250
    she.click("Correct the checkbook")
    assert books.club_books(club).held == 22750


def test_a_yes_to_the_nights_is_no_yes_to_changed_dues(she, club, tmp_path):
    tabs = {name: WHOLE_CLUB[name] for name in ("Roster", "Jan")}
    tabs["Dues"] = "2026\nName|Jan|Feb|Owes\nMae Sato|5||5\nOpal Finch|5|5|0"
    she.start(club).drop(workbook(tmp_path, tabs))
    she.click("Import")
    she.click("Close")
    tabs["Jan"] = tabs["Jan"].replace("Mae|14|10", "Mae|15|9")
    tabs["Dues"] = tabs["Dues"].replace("5||5", "5|5|0")
    she.drop(workbook(tmp_path, tabs))
    she.click("Import")
    she.click("Correct the night")
    assert "would count twice" in she.reads()
    assert sum(books.club_books(club).owed.values()) == 500
    she.click("Correct the dues")
    assert sum(books.club_books(club).owed.values()) == 0


@pytest.mark.parametrize("edit", [("", ""), ("|14|", "|15|"), ("|0", "|0\nKit Lund|9|1")])
def test_pointing_outlasts_an_undo(she, club, tmp_path, edit):
    sheet = UNKNOWN_WORDS.format(month="January")
    she.start(club).drop(workbook(tmp_path, sheet))
    point_by_keys(she, selection_at("B3:B4", "wins"))
    point_by_keys(she, selection_at("C3:C4", "buncos"))
    she.click("Import")
    she.click("Close")
    she.press("Ctrl+Z")
    assert played(club) == []
    she.drop(workbook(tmp_path, sheet.replace(*edit)))
    assert "Marked as you marked a sheet like it" in she.reads()
    she.click("Import")
    figures = [(t.wins, t.buncos) for t in tally(played(club)[0]).values()]
    assert figures[:2] == [(15 if "15" in edit[1] else 14, 2), (10, 0)]
    assert figures[2:] == ([(9, 1)] if "Kit" in edit[1] else [])
    assert contents(club)["import_answers"]


def test_a_long_title_runs_on_over_the_empty_cells_beside_it(she, club, tmp_path):
    title = "The Elm Street Bunco Club, and everyone who has ever played in it"
    she.start(club).drop(workbook(tmp_path, title + UNKNOWN_WORDS.format(month="January")))
    grid = she.find("Your sheet", QTableView)

    def has_ink(row, column):
        inside = grid.visualRect(grid.model().index(row, column)).adjusted(2, 2, -2, -2)
        image = grid.viewport().grab(inside).toImage()
        points = product(range(image.width()), range(image.height()))
        return len({image.pixel(*point) for point in points}) > 1

    assert (has_ink(0, 1), has_ink(0, 2), has_ink(1, 2)) == (True, True, False)
    assert grid.model().index(0, 0).data() == title


def test_the_welcome_page_reads_a_workbook_once(she, tmp_path, monkeypatch):
    read = Mock(wraps=imports.read_file)
    monkeypatch.setattr(imports, "read_file", read)
    she.start().drop(workbook(tmp_path, WHOLE_CLUB))
    she.wait_to_read("Is this right?")
    assert read.call_count == 1


@pytest.mark.parametrize("has_totals", [False, True])
def test_a_night_that_may_count_twice_is_the_first_thing_reported(she, club, tmp_path, has_totals):
    night = "1/15/2026\nName|Wins\nMae Sato|14\nKit Lund|10\nOpal Finch|13\nSam Haddad|11"
    more = {"Checkbook": WHOLE_CLUB["Checkbook"]} if has_totals else {}
    imports.import_files(club, [workbook(tmp_path, {"Jan": night, **more})])
    she.start(club).drop(workbook(tmp_path, {"Jan": night.replace("/15", "/22"), **more}))
    she.click("Import")
    said = she.reads().partition("22 Jan 2026: imported")[0]
    assert "22 Jan 2026 is much like the night of 15 Jan 2026" in said
