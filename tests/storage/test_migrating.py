import json
import shutil
from pathlib import Path

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.ledger import KINDS, OLD_TRANSFER_KINDS
from bunco_desk.services.club import clubs, members
from bunco_desk.storage import club_file, migrating
from bunco_desk.storage.backups import list_backups
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.formats import REVISION
from tests.fixtures.make import answers
from tests.storage.upgrades import with_rebuild
from tests.support import contents

FIXTURES = sorted((Path(__file__).parent.parent / "fixtures").glob("format-*.bunco"))


def test_opening_an_older_file_backs_it_up_keeps_child_rows_and_ends_undo(
    sample, tmp_path, monkeypatch
):
    members.add_person(sample, "Newest")
    before, scripts = contents(sample), with_rebuild(tmp_path / "scripts")
    monkeypatch.setattr(migrating, "bundled", lambda _: scripts)
    monkeypatch.setattr(club_file, "REVISION", "9000")
    with ClubFile.open(sample.path) as upgraded:
        assert contents(upgraded) == before
        assert (upgraded.undo(), upgraded.history()[0].label) == (None, "Add Newest")
    assert club_file.revision_of(sample.path) == "9000"
    (backup,) = list_backups(sample.path)
    assert (backup.reason, club_file.revision_of(backup.path)) == ("before an upgrade", REVISION)


@pytest.mark.parametrize(
    ("then", "error"),
    [("raise KeyError('halfway')", KeyError), ("op.execute('DELETE FROM people')", Refusal)],
)
def test_a_migration_that_fails_halfway_or_orphans_rows_changes_nothing(
    sample, tmp_path, then, error
):
    before = sample.path.read_bytes()
    with pytest.raises(error):
        migrating.migrate(sample.path, with_rebuild(tmp_path / "scripts", then))
    assert sample.path.read_bytes() == before


def contains(actual, expected):
    """Keys may be added in later versions; those that there were must stay."""
    if isinstance(expected, dict):
        return all(
            key in actual and contains(actual[key], value) for key, value in expected.items()
        )
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(contains, actual, expected))
    return actual == expected


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_a_club_file_of_each_format_opens_whole(cli, fixture):
    shutil.copy(fixture, cli.path)
    cli.ok("check")
    with clubs.open_club(cli.path) as club:
        assert contains(answers(club), json.loads(fixture.with_suffix(".json").read_text("utf-8")))


def test_the_newest_fixture_has_every_kind_of_record(tmp_path):
    with clubs.open_club(shutil.copy(FIXTURES[-1], tmp_path / "copy.bunco")) as club:
        rows = contents(club)
        assert [name for name, found in rows.items() if not found] == []
        assert {entry.kind for entry in rows["ledger"]} == KINDS.keys() - set(OLD_TRANSFER_KINDS)
        assert (bool(club.next_undo()), bool(club.next_redo())) == (True, True)
