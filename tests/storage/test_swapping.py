"""What sync tools, wrong clocks and kills do to a club file and its backups."""

import os
import random
import shutil
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.drafts import clear_drafts, draft_in
from bunco_desk.services.club import clubs, members, opening, safekeeping, versions
from bunco_desk.storage import backups, club_file
from bunco_desk.storage.backups import backup_folder, list_backups
from bunco_desk.storage.failures import ReadOnly, Replaced
from bunco_desk.storage.migrating import migrate
from tests.random_actions import act
from tests.support import SWAPS, contents, everything, start_night

RELEASED = Path(__file__).parent.parent / "fixtures" / "format-0001.bunco"
KILLED = """
import os, pathlib, sys
from bunco_desk.storage.backups import draft_copy
with draft_copy(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2])):
    os._exit(9)
"""


def names(club):
    return [person.name for person in members.everyone(club).values()]


@pytest.mark.parametrize("swap", SWAPS)
@pytest.mark.parametrize("seed", range(6))
def test_another_version_is_never_written_to_and_her_own_is_kept_whole(club, tmp_path, swap, seed):
    dice = random.Random(seed)
    start_night(club, 7)
    other = shutil.copy(club.path, tmp_path / "other.bunco")
    club.keep_mirror()
    # The same number of saves on each side, so that SQLite's own counters agree.
    with clubs.open_club(other) as theirs:
        members.add_person(club, "Only Hers")
        members.add_person(theirs, "Only Theirs")
    for _ in range(seed * 8):
        dice.choice([act, act, act, lambda *_: club.undo(), lambda *_: club.redo()])(club, dice)
    members.add_person(club, "The Last") if seed else None
    hers = everything(club)
    swap(other, club.path)
    swapped_in = club.path.read_bytes()
    with pytest.raises(Replaced, match="Another version"):
        members.add_person(club, "Too Late")
    assert (club.path.read_bytes(), everything(club)) == (swapped_in, hers)
    with clubs.open_club(versions.save_hers(club).path) as backup:
        assert everything(backup) == hers
    kept = versions.put_hers_back(club)
    assert (club.is_displaced(), everything(club), club.faults()) == (False, hers, [])
    assert club.undo()
    with clubs.open_club(kept) as theirs:
        assert "Only Theirs" in names(theirs)


@pytest.mark.parametrize("swap", SWAPS)
def test_an_identical_or_later_version_is_carried_on_with(club, tmp_path, swap):
    club.keep_mirror()
    members.add_person(club, "Ana")
    swap(shutil.copy(club.path, tmp_path / "same.bunco"), club.path)
    members.add_person(club, "Ben")
    with clubs.open_club(shutil.copy(club.path, tmp_path / "later.bunco")) as later:
        members.add_person(later, "Cleo")
    swap(later.path, club.path)
    members.add_person(club, "Dev")
    with clubs.open_club(club.path) as fresh:
        assert names(fresh) == names(club) == ["Ana", "Ben", "Cleo", "Dev"]


def test_a_copy_from_before_an_undo_is_another_version(club, tmp_path):
    club.keep_mirror()
    members.add_person(club, "Ana")
    older = shutil.copy(club.path, tmp_path / "older.bunco")
    club.undo()
    shutil.copy(older, club.path)
    assert (club.is_displaced(), names(club)) == (True, [])


@pytest.mark.parametrize("left", [0, 100, 5000, 40_000])
def test_a_copy_that_is_under_way_is_waited_for(club, left):
    club.keep_mirror()
    members.add_person(club, "Ana")
    whole = club.path.read_bytes()
    club.path.write_bytes(whole[:left])
    assert (club.is_displaced(), versions.save_other(club), names(club)) == (True, None, ["Ana"])
    club.path.write_bytes(whole)
    members.add_person(club, "Ben")
    assert (club.is_displaced(), names(club)) == (False, ["Ana", "Ben"])


def test_with_no_mirror_one_write_is_refused_and_the_other_version_is_read(club, tmp_path):
    older = shutil.copy(club.path, tmp_path / "older.bunco")
    members.add_person(club, "Ana")
    shutil.copy(older, club.path)
    with pytest.raises(Replaced):
        members.add_person(club, "Ben")
    members.add_person(club, "Cleo")
    assert (names(club), club.faults()) == (["Cleo"], [])


@pytest.fixture
def clock(monkeypatch):
    class Clock(datetime):
        off = timedelta()

        @classmethod
        def now(cls):
            return datetime.now() + cls.off

    monkeypatch.setattr(backups, "datetime", Clock)
    return Clock


@pytest.mark.parametrize("years", [10, -20])
def test_a_wrong_clock_neither_fixes_the_latest_backup_nor_thins_the_rest(club, clock, years):
    for days in [*range(-13, 0), 365 * years, 0]:
        clock.off = timedelta(days)
        members.add_person(club, f"Day {days}")
        safekeeping.back_up(club, "on opening")
    made = [safekeeping.contents_of(backup.path).people for backup in list_backups(club.path)]
    assert made == list(range(15, 0, -1))
    assert safekeeping.latest_good_backup(club.path) == list_backups(club.path)[0]
    assert backups.is_backed_up(club.path)


def test_a_backup_that_the_first_release_dated_ahead_is_not_the_latest(club):
    folder = backup_folder(club.path)
    folder.mkdir(parents=True)
    for stamp in ("2099-01-01_00-00-00-000000", "2020-01-01_00-00-00-000000"):
        shutil.copy(club.path, folder / f"{stamp} on opening.bunco")
    assert [backup.at.year for backup in list_backups(club.path)] == [2020, 2099]
    members.add_person(club, "Ana")
    safekeeping.back_up(club, "on closing")
    assert list_backups(club.path)[0].reason == "on closing"


def test_drafts_left_by_a_kill_are_cleared_and_one_being_written_is_not(club):
    folders = (club.path.parent, backup_folder(club.path))
    for folder in folders:
        subprocess.run([sys.executable, "-c", KILLED, club.path, folder])
        (folder / f".{'a' * 32}.draft").write_text("as the first release left them")
        (folder / ".hers.draft").touch()
        assert len(list(folder.glob(".*.draft"))) == 3
    opening.make_ready(club.path)
    assert [path.name for folder in folders for path in folder.glob(".*")] == [".hers.draft"] * 2
    with draft_in(folders[0]) as draft:
        draft.touch()
        clear_drafts(folders[0])
        assert draft.exists()


def test_a_new_club_that_fails_leaves_nothing_in_the_way(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "new" / "club.bunco"
    path.parent.mkdir()
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="No space"):
        patch.setattr(Path, "replace", fail)
        clubs.create_club(path, "Elm Street")
    with pytest.raises(Refusal, match="at most"):
        clubs.create_club(path, "Elm Street", ["Ana", "B" * 200])
    assert os.listdir(path.parent) == []
    with clubs.create_club(path, "Elm Street", ["Ana"]) as club:
        assert (names(club), club.next_undo()) == (["Ana"], None)


def test_a_released_file_that_cannot_be_written_is_still_read(tmp_path, monkeypatch):
    def read_only(path):
        if path == released:
            raise ReadOnly("The file is read-only.")
        migrate(path)

    released = Path(shutil.copy(RELEASED, tmp_path / "released.bunco"))
    with clubs.open_club(shutil.copy(RELEASED, tmp_path / "upgraded.bunco")) as upgraded:
        whole = contents(upgraded)
    monkeypatch.setattr(club_file, "migrate", read_only)
    for _ in range(2):
        with clubs.open_club(released) as club:
            assert contents(club) == whole
            with pytest.raises(Refusal, match="read-only"):
                members.add_person(club, "Zed")
    assert (released.read_bytes(), len(list_backups(released))) == (RELEASED.read_bytes(), 1)
