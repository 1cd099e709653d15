import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from bunco_desk.folders import HOME_VARIABLE
from bunco_desk.services.club import clubs
from bunco_desk.services.samples.sample import open_sample
from tests.support import TODAY, Cli

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # where offscreen Qt asks the system for no font
    os.environ.setdefault(
        "QT_QPA_FONTDIR", str(Path(__file__).parent.parent / "resources" / "fonts")
    )

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def empty_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "empty.bunco"
    clubs.create_club(path, "Test Club").close()
    return path


@pytest.fixture(scope="session")
def sample_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.bunco"
    open_sample(path, TODAY).close()
    return path


@pytest.fixture
def club(empty_file, tmp_path):
    with clubs.open_club(shutil.copy(empty_file, tmp_path / "club.bunco")) as opened:
        yield opened


@pytest.fixture
def sample(sample_file, tmp_path):
    with clubs.open_club(shutil.copy(sample_file, tmp_path / "sample.bunco")) as opened:
        yield opened


@pytest.fixture
def cli(empty_file, tmp_path, capsys):
    return Cli(shutil.copy(empty_file, tmp_path / "cli.bunco"), capsys)
