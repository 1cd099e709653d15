"""A journal from a crash is replayed. One that a sync tool brings from another save is not."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import clubs, members, safekeeping, versions
from bunco_desk.storage import backups
from bunco_desk.storage.stray_journals import kept_journals_folder
from tests.support import DAY, contents

CRASH = """
import os, sqlite3, sys
file = sqlite3.connect(sys.argv[1], isolation_level=None)
file.execute("PRAGMA cache_size = 1")
file.execute("BEGIN")
file.execute("UPDATE ledger SET amount = 0")
file.execute("UPDATE people SET notes = hex(zeroblob(?))", (int(sys.argv[2]),))
file.execute("UPDATE club SET name = 'Half saved'")
file.execute("SELECT * FROM sqlite_master, actions").fetchall()
os._exit(1)
"""


def journal_of(path):
    return Path(f"{path}-journal")


def crash(path, size):
    subprocess.run([sys.executable, "-c", CRASH, path, str(size)], check=False)
    assert journal_of(path).read_bytes()[:8].strip(b"\0"), "SQLite would not replay it"


def earn(club, times):
    for _ in range(times):
        money.record(club, Entry("income", DAY, 1000))


@pytest.fixture(params=[1, 50_000], ids=["a small save", "a save that grows the file"])
def stale(request, club, tmp_path):
    """This is a journal as it was in the middle of an early save."""
    members.add_people(club, ["Ana Reyes", "Ben Okafor"])
    earn(club, 1)
    copy = shutil.copy(club.path, tmp_path / "crashed.bunco")
    crash(copy, request.param)
    return journal_of(copy)


@pytest.mark.parametrize("later", [2, 3, 60])
def test_a_journal_from_an_earlier_save_takes_nothing_back(cli, club, stale, later):
    earn(club, later)
    shutil.copy(club.path, cli.path)
    shutil.copy(stale, journal_of(cli.path))
    before = cli.path.read_bytes()
    assert cli.show("money")["held"] == f"{10 * (later + 1)}.00"
    cli.ok("check")
    assert (cli.path.read_bytes(), journal_of(cli.path).exists()) == (before, False)
    (pair,) = kept_journals_folder().iterdir()
    assert {file.read_bytes() for file in pair.iterdir()} == {before, stale.read_bytes()}


@pytest.mark.parametrize("has_mirror", [False, True])
def test_nor_does_one_that_arrives_while_the_club_is_open(club, stale, has_mirror):
    if has_mirror:
        club.keep_mirror()
    earn(club, 5)
    shutil.copy(stale, journal_of(club.path))
    earn(club, 1)
    assert (books.club_books(club).held, club.faults(), club.is_displaced()) == (7000, [], False)


def test_a_journal_from_a_later_save_is_not_replayed_on_an_older_file(club, tmp_path):
    members.add_people(club, ["Ana Reyes"])
    older, before = shutil.copy(club.path, tmp_path / "older.bunco"), contents(club)
    earn(club, 40)
    crash(later := shutil.copy(club.path, tmp_path / "later.bunco"), 50_000)
    shutil.copy(journal_of(later), journal_of(older))
    with clubs.open_club(older) as opened:
        assert contents(opened) == before


def test_a_real_crash_recovers_by_itself_and_both_files_are_kept(club, stale):
    with clubs.open_club(stale.with_name("crashed.bunco")) as recovered:
        assert contents(recovered) == contents(club)
    assert [len(list(pair.iterdir())) for pair in kept_journals_folder().iterdir()] == [2]


def test_the_journal_of_a_save_that_is_under_way_is_left_alone(club):
    with closing(sqlite3.connect(club.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        other.execute("UPDATE club SET name = 'Renamed'")
        assert books.club_books(club).held == 0
        assert journal_of(club.path).exists() and not kept_journals_folder().exists()


def test_a_command_says_that_work_is_missing_and_its_backup_is_kept(cli):
    older = cli.path.read_bytes()
    with clubs.open_club(cli.path) as club:
        earn(club, 1)
        safekeeping.back_up(club, backups.WHILE_WORKING)
    cli.path.write_bytes(older)
    for number in range(12):
        names = cli.folder / "names.csv"
        names.write_text(f"Name\nAnn{chr(97 + number)} Lee", "utf-8")
        assert ("lacks work" in cli.ok("import", names).err) == (number == 0)
    with clubs.open_club(cli.path) as club:
        (kept,) = versions.lost_work(club)
    with clubs.open_club(kept) as backup:
        assert books.club_books(backup).held == 1000
