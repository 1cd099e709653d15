"""The club file is replaced, overwritten or doubled while the window has it open."""

import shutil

import pytest
from PySide6.QtWidgets import QFileDialog

from bunco_desk.services.club import clubs, members, opening, safekeeping, versions
from bunco_desk.storage.backups import backup_folder, list_backups
from tests.support import CASES, SWAPS, start_night

RELEASED = CASES.parent / "fixtures" / "format-0001.bunco"
QUESTION = "Which version of the club do you want?"


def names(path):
    with clubs.open_club(path) as club:
        return [person.name for person in members.everyone(club).values()]


def add(she, name):
    she.click("Add someone")
    she.type(f"{name}\n")


@pytest.fixture
def theirs(she, club, tmp_path):
    """Another computer's copy has Ben, and the open club has Ana."""
    (tmp_path / "elsewhere").mkdir()
    with clubs.open_club(shutil.copy(club.path, tmp_path / "elsewhere" / "other.bunco")) as other:
        members.add_person(other, "Ben")
    club.close()
    she.start(club).click("Members")
    add(she, "Ana")
    return other.path


@pytest.mark.parametrize("swap", SWAPS)
@pytest.mark.parametrize(("answer", "kept"), [("Keep mine", "Ana"), ("Use the other one", "Ben")])
def test_a_swap_is_noticed_both_versions_are_kept_and_she_chooses(she, theirs, swap, answer, kept):
    path = she.club.path
    swap(theirs, path)
    she.wait_to_read(QUESTION)
    assert all(text in she.reads() for text in ("Add Ana", "Add Ben", "1 change that the other"))
    assert [names(backup.path) for backup in list_backups(path)[:2]] == [["Ben"], ["Ana"]]
    she.press("Return", "Space")  # she was in the middle of typing
    she.click(answer)
    she.click("Members")
    add(she, "Cleo")
    assert (names(path), "Everything is saved" in she.reads()) == ([kept, "Cleo"], True)
    she.close()
    she.start().window.shell.file_watch.look()
    assert "lacks work" not in she.reads()


@pytest.mark.parametrize("swap", SWAPS)
def test_a_swap_just_before_a_save_keeps_the_form_for_afterwards(she, theirs, swap):
    she.click("Add someone")
    she.type("Cleo")
    swap(theirs, she.club.path)
    she.front.submit()
    she.settle()
    assert (QUESTION in she.reads(), names(she.club.path)) == (True, ["Ben"])
    she.click("Keep mine")
    she.click("Add")
    assert names(she.club.path) == ["Ana", "Cleo"]


def test_until_she_chooses_nothing_says_saved_and_the_next_start_asks_again(she, theirs):
    shutil.copy(theirs, she.club.path)
    she.wait_to_read(QUESTION)
    she.click("Not now")
    assert ("Everything is saved" in she.reads(), she.rows("People")) == (
        False,
        [["Ana", "Member"]],
    )
    she.press("Ctrl+Z")
    assert QUESTION in she.reads()
    she.close()
    she.start().wait_to_read("lacks work that was done on this computer")
    she.click("Compare them…")
    she.click("Use the other one")
    she.window.shell.file_watch.look()
    assert (names(she.club.path), "lacks work" in she.reads()) == (["Ana"], False)
    assert {"Add Ana", "Add Ben"} <= {action.label for action in she.club.history()}


@pytest.mark.parametrize("closed_first", [False, True])
def test_a_swap_at_closing_time_or_overnight_is_pointed_out(she, theirs, closed_first):
    path = she.club.path
    if closed_first:
        she.close()
    shutil.copy(theirs, path)
    she.close()
    she.start().wait_to_read("lacks work that was done on this computer")
    she.click("Compare them…")
    assert "Add Ana" in she.reads()


@pytest.mark.parametrize("swap", SWAPS)
def test_an_identical_swap_just_carries_on(she, theirs, swap):
    backups = list_backups(she.club.path)
    swap(shutil.copy(she.club.path, theirs), she.club.path)
    she.window.shell.file_watch.look()
    add(she, "Cleo")
    assert (names(she.club.path), list_backups(she.club.path)) == (["Ana", "Cleo"], backups)


def test_a_file_that_is_overwritten_with_rubbish_is_put_back(she, theirs):
    path = she.club.path
    path.write_bytes(b"rubbish" * 999)
    she.wait_to_read("can no longer be read")
    she.click("Put mine back")
    assert names(path) == ["Ana"]
    assert [p.read_bytes() for p in path.parent.glob("club (set aside*")] == [b"rubbish" * 999]


@pytest.mark.skipif(len(SWAPS) < 2, reason="Windows does not let an open file go")
def test_a_file_that_goes_and_comes_back_needs_no_answer(she, theirs):
    path = she.club.path
    away = path.rename(theirs)
    she.wait_to_read("The club file has gone")
    assert names(list_backups(path)[0].path) == ["Ana"]
    away.rename(path)
    she.wait_to_read("Everything is saved")
    add(she, "Cleo")
    assert names(path) == ["Ana", "Cleo"]


@pytest.mark.parametrize(
    "name",
    [
        *("club (Gail's conflicted copy 2026-09-10)", "club-DESKTOP-4F7K2", "club 2", "club (1)"),
        "club.sync-conflict-20260910-193000-ABCDEFG",
    ],
)
def test_a_conflict_copy_is_pointed_out_until_she_has_dealt_with_it(she, theirs, name):
    copy = shutil.copy(theirs, she.club.path.with_name(f"{name}.bunco"))
    she.wait_to_read(f"as sync tools leave: {name}.bunco")
    she.click("Compare them…")
    assert "Add Ben" in she.reads()
    she.click("Keep the open one")
    she.close()
    she.start().window.shell.file_watch.look()
    assert ("sync tools" in she.reads(), names(copy)) == (False, ["Ben"])


def test_her_own_copies_and_other_clubs_are_not_taken_for_conflicts(she, theirs):
    safekeeping.save_copy(she.club, she.club.path.parent)
    shutil.copy(RELEASED, she.club.path.with_name("club 2.bunco"))
    she.window.shell.file_watch.look()
    assert "sync tools" not in she.reads()


def test_a_page_opened_just_after_another_programs_change_knows_its_new_people(she, club):
    she.start(club).click("Members")
    start_night(club, 4)
    she.window.shell.show_page("Nights")
    assert "4 players checked in" in she.reads()


def test_a_file_that_is_only_touched_leaves_her_typing_alone(she, theirs):
    she.click("Club")
    she.click("Name and file")
    she.fill("Club name", "Elm Str")
    she.club.path.touch()
    she.page.desk.follow_outside_changes()
    she.type("eet\n")
    assert she.page.desk.details.name == "Elm Street"


def test_an_earlier_scare_is_not_offered_in_place_of_her_latest_work(she, theirs):
    path, whole = she.club.path, she.club.path.read_bytes()
    for content in (b"", whole):
        path.write_bytes(content)
        she.window.shell.file_watch.look()
    add(she, "Cleo")
    shutil.copy(theirs, path)
    she.wait_to_read(QUESTION)
    she.click("Use the other one")
    she.window.shell.file_watch.look()
    assert "lacks work" not in she.reads()


def test_a_pause_leaves_one_backup_that_outlives_a_crash_and_a_swap(she, theirs):
    path = she.club.path
    for name in ("Cleo", "Dev"):
        add(she, name)
        she.window.shell.file_watch.back_up()
    assert [backup.reason for backup in list_backups(path)] == [
        "while you were working",
        "on opening",
    ]
    shutil.copy(theirs, path)
    opening.make_ready(path)  # as the next start does
    with clubs.open_club(path) as club:
        assert [names(lost) for lost in versions.lost_work(club)] == [["Ana", "Cleo", "Dev"]]


def test_an_undo_is_not_described_as_no_difference(she, theirs):
    shutil.copy(she.club.path, theirs)
    she.press("Ctrl+Z")
    shutil.copy(theirs, she.club.path)
    she.wait_to_read("It may differ by an Undo")
    assert "Nothing that the other lacks" not in she.reads()


@pytest.fixture
def stick(she, theirs, tmp_path, monkeypatch):
    """No backup can be made, the file is swapped, and any folder that she chooses is this one."""
    folder = backup_folder(she.club.path)
    shutil.rmtree(folder)
    folder.touch()
    (tmp_path / "stick").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "stick"))
    shutil.copy(theirs, she.club.path)
    she.wait_to_read(QUESTION)
    return tmp_path / "stick"


def test_with_no_backups_hers_goes_back_and_the_other_is_kept_beside_it(she, stick):
    assert "Add Ben" in she.reads()
    she.click("Keep mine")
    (aside,) = she.club.path.parent.glob("*set aside*")
    assert (names(she.club.path), names(aside)) == (["Ana"], ["Ben"])
    assert aside.name in she.reads()


def test_with_no_backups_she_saves_hers_anywhere_before_using_the_other(she, stick):
    she.click("Use the other one")
    assert "Save yours somewhere first" in she.reads()
    she.click("Save mine somewhere…")
    she.click("Use the other one")
    assert (names(she.club.path), [names(path) for path in stick.iterdir()]) == (["Ben"], [["Ana"]])
    assert not she.club.is_displaced()


@pytest.mark.parametrize("leave", ["close", "show_welcome"])
def test_the_club_never_closes_unasked_with_her_work_only_in_memory(she, stick, leave):
    she.click("Not now")
    getattr(she.window, leave)()
    she.settle()
    she.click("Go back")
    assert she.window.isVisible() and she.rows("People") == [["Ana", "Member"]]
    getattr(she.window, leave)()
    she.settle()
    she.click("Save mine somewhere…")
    assert ([names(path) for path in stick.iterdir()], she.window.club) == ([["Ana"]], None)
