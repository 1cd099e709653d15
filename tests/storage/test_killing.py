"""BUNCO_DESK_KILLS=200 runs them all; the default is a quick share."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from bunco_desk.services import clubs, nights
from bunco_desk.services.checking import check_club
from bunco_desk.storage.schema import REVISION
from tests.storage.upgrades import with_rebuild
from tests.support import contents, start_night

KILLS = int(os.environ.get("BUNCO_DESK_KILLS", "12"))
SCENES = ["entry", "import", "migration"]


def run(scene, path, kill_after=None):
    """How many steps it acknowledged, and how long it worked."""
    command = [sys.executable, "-m", "tests.storage.victim", scene, path]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]
    ) as victim:
        assert victim.stdout.readline() == "ready\n"
        began = ended = time.perf_counter()
        if kill_after is not None:
            time.sleep(kill_after)
            victim.kill()
        steps = 0
        for _ in victim.stdout:
            steps, ended = steps + 1, time.perf_counter()
    return steps, ended - began


def steps_saved(scene, club):
    if scene == "import":
        return (len(nights.all_nights(club)) - 1) / 4
    return sum(table.decided for tables in nights.night_of(club, 1).rounds for table in tables)


def put_revision_back(path):
    """The made-up migration leaves the same tables under a number that the app would refuse."""
    with closing(sqlite3.connect(path)) as file, file:
        return file.execute(
            "UPDATE alembic_version SET version_num = ? WHERE version_num = '9000'", [REVISION]
        ).rowcount


@pytest.mark.parametrize("scene", SCENES)
def test_killed_at_any_moment_the_file_is_sound_and_has_all_it_acknowledged(
    club, sample, tmp_path, scene
):
    start_night(club)
    source = sample if scene == "migration" else club
    before = contents(source)
    with_rebuild(tmp_path / "scripts")
    _, lasts = run(scene, shutil.copy(source.path, tmp_path / "whole.bunco"))
    for seed in range(SCENES.index(scene), KILLS, len(SCENES)):
        path = shutil.copy(source.path, tmp_path / f"{seed}.bunco")
        acknowledged, _ = run(scene, path, random.Random(seed).uniform(0, lasts))
        migrated = put_revision_back(path) if scene == "migration" else None
        with clubs.open_club(path) as after:
            assert check_club(after).problems == []
            saved = steps_saved(scene, after) if migrated is None else migrated
            assert saved in (acknowledged, acknowledged + 1)
            assert migrated is None or contents(after) == before
