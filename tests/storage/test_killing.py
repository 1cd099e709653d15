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

from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import nights
from bunco_desk.services.reporting.checking import check_club
from bunco_desk.storage.formats import REVISION
from tests.storage.upgrades import with_rebuild
from tests.storage.victim import LISTS
from tests.support import DAY, NAMES, contents, start_fundraiser, start_night

KILLS = int(os.environ.get("BUNCO_DESK_KILLS", "12"))
SCENES = ["entry", "import", "migration", "upgrade", "lists"]
RELEASED = Path(__file__).parents[1] / "fixtures" / "format-0001.bunco"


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


@pytest.mark.parametrize("scene", SCENES[:3])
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


def killed_copies(scene, source, folder):
    _, lasts = run(scene, shutil.copy(source, folder / "whole.bunco"))
    for seed in range(SCENES.index(scene), KILLS, len(SCENES)):
        path = shutil.copy(source, folder / f"{seed}.bunco")
        acknowledged, _ = run(scene, path, random.Random(seed).uniform(0, lasts))
        with clubs.open_club(path) as after:
            yield after, acknowledged


def test_killed_while_a_released_file_is_upgraded_it_opens_whole(tmp_path):
    with clubs.open_club(shutil.copy(RELEASED, tmp_path / "calm.bunco")) as calm:
        whole, problems = contents(calm), check_club(calm).problems
    for after, _ in killed_copies("upgrade", RELEASED, tmp_path):
        assert (contents(after), check_club(after).problems) == (whole, problems)


def test_killed_in_cards_or_any_kind_of_list_it_has_all_of_one_or_none(club, tmp_path):
    def state(one):
        sizes = {name: len(rows) for name, rows in contents(one).items()}
        return sizes, books.club_books(one), nights.night_of(one, 1).players

    members.add_people(club, NAMES)
    nights.create_night(club, DAY)
    start_fundraiser(club, day=DAY.replace(month=10))
    with clubs.open_club(shutil.copy(club.path, tmp_path / "calm.bunco")) as calm:
        states = [state(calm), *(step(calm) or state(calm) for step in LISTS)]
    assert [one[1].held for one in states] == [0, 0, 6000, 200_000, 205_000]
    for after, acknowledged in killed_copies("lists", club.path, tmp_path):
        assert state(after) in states[acknowledged : acknowledged + 2]
