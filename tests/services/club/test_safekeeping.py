import os
import sys
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.services.club import members, opening, safekeeping
from bunco_desk.storage.backups import Backup, all_backups, list_backups, thinned_out
from tests.support import contents, damage, night_file


def test_backups_thin_with_age_and_keep_what_a_restore_replaced():
    now = datetime(2030, 6, 30, 23)
    made = [
        Backup(Path(str(n)), now - timedelta(hours=6 * n), "on opening") for n in range(4 * 365 * 5)
    ]
    made[999] = Backup(Path("restore"), made[999].at, "before a restore")
    surplus = set(thinned_out(made, now))
    kept = [backup for backup in made if backup not in surplus]
    assert kept[:10] == made[:10]
    assert made[999] in kept
    assert {(now - b.at).days for b in kept} >= set(range(14))
    assert {b.at.year for b in kept} == set(range(2025, 2031))
    assert len(kept) < 60


def test_an_import_is_backed_up_first_and_apart_from_the_club(cli):
    cli.ok("import", cli.file(night_file()))
    (backup,) = list_backups(cli.path)
    assert (backup.reason, safekeeping.contents_of(backup.path).nights) == ("before an import", 0)
    assert backup.path.parent != cli.path.parent


def test_a_restore_keeps_the_file_it_replaces_and_the_history_and_ends_undo(club):
    members.add_person(club, "Ana")
    safekeeping.back_up(club, "on opening")
    earlier = contents(club)
    members.add_person(club, "Ben")
    kept = safekeeping.restore(club.path, list_backups(club.path)[0].path)
    assert (contents(club), club.undo()) == (earlier, None)
    assert [action.label[:7] for action in club.history()[:3]] == ["Restore", "Add Ben", "Add Ana"]
    safekeeping.restore(club.path, kept)
    assert len(members.everyone(club)) == 2


def test_a_damaged_file_is_refused_untouched_and_so_is_a_damaged_backup(cli, sample):
    cli.ok("import", cli.file(night_file()))
    broken = damage(cli.path)
    for words in (
        ["show", "members"],
        ["import", cli.file(night_file(date="2026-01-01"))],
        ["check"],
    ):
        result = cli.run(*words)
        assert (result.status, cli.path.read_bytes()) == (1, broken)
        assert "damaged" in result.err
    with pytest.raises(Refusal, match="damaged"):
        safekeeping.restore(sample.path, cli.path)


def test_a_backup_that_fails_only_warns(cli, home):
    home.mkdir()
    (home / "data").write_text("in the way")
    assert "automatic backup failed" in cli.ok("import", cli.file(night_file())).err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file go")
def test_a_file_that_goes_away_refuses_and_saves_nothing(club):
    os.rename(club.path, club.path.with_name("moved.bunco"))
    with pytest.raises(Refusal, match="no longer there"):
        members.add_person(club, "Zed")
    assert members.find_person(club, "Zed") is None


def test_a_backup_is_skipped_only_while_the_club_is_the_same(club):
    def backups_after_opening():
        assert opening.make_ready(club.path) is None
        return len(list_backups(club.path))

    members.add_person(club, "Ana")
    assert [backups_after_opening(), backups_after_opening()] == [1, 1]
    club.undo()
    assert backups_after_opening() == 2
    members.add_person(club, "Ben")
    os.utime(club.path, (0, 0))  # as a copy from a stick has an old time
    assert backups_after_opening() == 3


def test_a_moved_club_keeps_its_backups_and_has_none_of_another_clubs(club, sample):
    for opened in (club, sample):
        opening.make_ready(opened.path)
    earlier = list_backups(club.path)
    club.close()
    assert all_backups(club.path.rename(club.path.with_name("moved.bunco"))) == earlier
