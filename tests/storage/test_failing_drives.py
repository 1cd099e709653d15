"""Failures as the system really reports them, each in a process of its own."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from bunco_desk.services.club import clubs
from bunco_desk.storage.failures import Damaged
from tests.support import CASES, contents

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX limits and users")

# Root may write to anything, so it becomes nobody once all is imported.
AS_A_USER = """
import os, sys
from pathlib import Path
from bunco_desk.domain.errors import Refusal
from bunco_desk.services import clubs, members
clubs.open_club(Path(sys.argv[1])).close()
if os.geteuid() == 0:
    os.setuid(65534)
with clubs.open_club(Path(sys.argv[1])) as club:
    try:
        members.add_person(club, "Zed")
    except Refusal as refusal:
        print(refusal, len(members.everyone(club)))
"""


def with_room_for(size, *words):
    import resource

    return subprocess.run(
        [sys.executable, "-B", "-m", "bunco_desk", *words],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        capture_output=True,
        text=True,
    )


@posix_only
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_file_or_folder_can_be_read_and_refuses_changes(
    empty_file, file_mode, folder_mode
):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(empty_file, folder))
        path.chmod(file_mode)
        os.chmod(folder, folder_mode)
        said = subprocess.run([sys.executable, "-c", AS_A_USER, path], capture_output=True)
        assert (said.stderr, path.read_bytes()) == (b"", empty_file.read_bytes())
        assert b"read-only" in said.stdout
        assert said.stdout.split()[-1] == b"0"


@posix_only
def test_an_import_with_no_room_changes_nothing(cli):
    before = cli.path.read_bytes()
    said = with_room_for(len(before), "import", cli.path, *CASES.glob("season/*.json"))
    assert (said.returncode, "room" in said.stderr) == (1, True)
    assert "Traceback" not in said.stderr
    assert (cli.show("nights"), cli.path.read_bytes()) == ([], before)


@posix_only
@pytest.mark.parametrize("words", [["export", "out.xlsx"], ["print", "standings", "out.pdf"]])
def test_an_export_with_no_room_keeps_the_old_file(sample, tmp_path, words):
    command, *what, name = words
    target = tmp_path / "exports" / name
    target.parent.mkdir()
    target.write_bytes(b"last month's")
    said = with_room_for(4000, command, sample.path, *what, target)
    assert (said.returncode, len(said.stderr.splitlines())) == (1, 1), said.stderr
    assert "The old file is unchanged" in said.stderr
    assert [path.read_bytes() for path in target.parent.iterdir()] == [b"last month's"]


def test_damage_anywhere_is_refused_untouched_or_fell_on_unused_space(cli, sample):
    whole, dice, statuses = sample.path.read_bytes(), random.Random(1), set()
    for trial in range(40):
        at = dice.randrange(len(whole) if trial % 2 else 60_000) // 512 * 512
        junk = dice.choice([bytes(512), dice.randbytes(512), None])
        broken = whole[:at] + junk + whole[at + 512 :] if junk else whole[: at + 512]
        cli.path.write_bytes(broken)
        result = cli.run("show", "members")
        statuses.add(result.status)
        assert cli.path.read_bytes() == broken
        if result.status:
            assert "is damaged" in result.err or "not a Bunco Desk club" in result.err
        else:
            with clubs.open_club(cli.path) as club:
                assert contents(club) == contents(sample)
    assert statuses == {0, 1}


@pytest.mark.parametrize(
    ("text", "scribble"),
    [
        (b'{"sets"', b"\0" * 7),
        (b"Nakamura", b"Naka\xff\xfera"),
        (b"CREATE TABLE seats", b"\xfe" * 18),
    ],
)
def test_damage_within_a_row_is_noticed_on_opening(sample_file, tmp_path, text, scribble):
    path = tmp_path / "scribbled.bunco"
    path.write_bytes(sample_file.read_bytes().replace(text, scribble))
    with pytest.raises(Damaged):
        clubs.open_club(path)
