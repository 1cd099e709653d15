import re
import subprocess
import sys

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog

from bunco_desk.services.club import clubs, members, safekeeping
from bunco_desk.services.night import tables
from bunco_desk.storage.backups import list_backups
from tests.support import contents, damage, start_night
from tests.ui.secretary import Secretary

CRASH = """
import os, pathlib, sys
from bunco_desk.ui.club_lock import lock_club
lock = lock_club(pathlib.Path(sys.argv[1]))
os._exit(9)
"""


def test_opening_and_finishing_back_up_and_a_backup_is_restored(she, club):
    start_night(club, 4)
    she.start(club)
    she.click("Prizes")
    for button in (
        "Finish the night",
        "Finish without them",
        "Finish the night",
        "Club",
        "Backups",
    ):
        she.click(button)
    assert [row[1:] for row in she.rows("Backups")] == [
        ["On finishing a night", "4 people and 1 finished night, the last on Sep 10, 2026"],
        ["On opening", "4 people and 0 finished nights"],
    ]
    she.open_row("Backups", 1)
    she.click("Restore it")
    assert she.rows("Backups")[0][1] == "Before a restore"
    she.click("History")
    assert [row[1][:16] for row in she.rows("History")[:2]] == [
        "Restore the back",
        "Finish the night",
    ]
    she.click("Nights")
    assert she.find("Carry on")


def test_a_damaged_club_is_kept_and_its_latest_good_backup_offered(she, club):
    members.add_person(club, "Ana Reyes")
    safekeeping.back_up(club, "on opening")
    members.add_person(club, "Ben Okafor")
    safekeeping.back_up(club, "on opening")
    club.close()
    damage(list_backups(club.path)[0].path)
    broken = damage(club.path)
    she.start(club)
    assert "damaged" in she.reads()
    assert "1 person" in she.reads()
    she.click("Restore it")
    assert members.find_person(she.club, "Ana Reyes")
    assert [path.read_bytes() for path in club.path.parent.glob("club (damaged*")] == [broken]


@pytest.mark.parametrize("button", ["Find it…", "Restore the backup"])
def test_a_club_that_has_gone_is_looked_for_or_restored_as_it_was_closed(
    she, club, monkeypatch, button
):
    club.close()
    she.start(club).window.shell.desk.do(members.add_person, "Ana Reyes")
    she.close()
    moved = club.path.rename(club.path.with_name("moved.bunco"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(moved), ""))
    assert "If it is on a USB stick" in she.start().reads()
    she.click(button)
    assert she.club.path == (moved if button == "Find it…" else club.path)
    assert members.find_person(she.club, "Ana Reyes")


def test_a_second_window_is_turned_away_but_a_crashs_lock_is_not_in_the_way(she, club, qtbot):
    subprocess.run([sys.executable, "-c", CRASH, club.path])
    assert list(club.path.parent.glob(".*.lock"))
    assert she.start(club).club is not None
    second = Secretary(qtbot).start(club)
    assert second.club is None
    assert "already open in another" in second.reads()
    second.close()


def test_a_write_that_fails_is_said_and_not_shown_as_saved(she, club):
    tables.shuffle(club, start_night(club).id)
    she.start(club)
    with she.club.reading() as connection:
        connection.exec_driver_sql("PRAGMA query_only = ON")
    she.press("Left")
    assert "was not saved" in she.reads()
    assert "Everything is saved" not in she.reads()
    assert (she.play.entry.number, she.play.entry.table.decided) == (0, False)
    with she.club.reading() as connection:
        connection.exec_driver_sql("PRAGMA query_only = OFF")
    she.press("Left")
    assert "Everything is saved" in she.reads()


@pytest.mark.parametrize(("imported", "is_refused"), [("Ana Reyes", True), ("Zed Ash", False)])
def test_an_open_form_does_not_overwrite_what_the_command_line_wrote(
    she, club, cli, imported, is_refused
):
    members.add_person(club, "Ana Reyes")
    she.start(club).click("Members")
    she.open_row("People", 0)
    she.click("Edit")
    she.fill("Phone", "555-0100")
    (cli.folder / "list.csv").write_text(f"Name,Email\n{imported},new@example.org")
    assert cli.bare("import", club.path, cli.folder / "list.csv").status == 0
    she.click("Done")
    people = {person.name: person for person in members.everyone(club).values()}
    assert people[imported].email == "new@example.org"
    assert ("Another program" in she.reads()) == is_refused
    assert people["Ana Reyes"].phone == (None if is_refused else "555-0100")


def test_handing_over_saves_one_folder_and_a_backup_goes_where_she_likes(
    she, sample, monkeypatch, tmp_path
):
    stick = tmp_path / "stick"
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(stick))
    she.start(sample).click("Club")
    for button in ("Name and file", "Hand over the club…", "Backups", "Save a backup to a folder…"):
        she.click(button)
    (folder,) = stick.glob("* hand-over *")
    assert sorted(path.suffix for path in folder.iterdir()) == [".bunco", ".pdf", ".txt", ".xlsx"]
    assert "Closing balance" in " ".join(
        PdfReader(next(folder.glob("*.pdf"))).pages[0].extract_text().split()
    )
    copies = list(stick.rglob("*.bunco"))
    assert len(copies) == 2
    for path in copies:
        with clubs.open_club(path) as copy:
            assert contents(copy) == contents(sample)


def test_f1_opens_the_guide_with_its_pictures(she):
    she.start().press("F1")
    assert "Everyone's here and paid" in she.front.text.toPlainText()
    for chapter in range(len(she.rows("Chapters"))):
        she.open_row("Chapters", chapter)
        for name in re.findall(r'<img src="([^"]+)"', she.front.text.toHtml()):
            assert not she.front.text.document().resource(2, name).isNull(), name
