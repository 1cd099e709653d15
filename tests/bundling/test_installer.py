"""The installer is built in a way that Windows' own makensis takes, and not only Debian's."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RECIPE = ROOT / "packaging" / "windows" / "installer.nsi"
BUNDLE = runpy.run_path(str(ROOT / "packaging" / "bundle.py"))


def test_no_path_in_the_recipe_has_a_forward_slash():
    lines = [line for line in RECIPE.read_text("utf-8").splitlines() if not line.startswith(";")]
    switch = re.compile(r"(?<= )/\w+(?= )")
    assert [line for line in lines if "/" in switch.sub("", line)] == []


def test_the_recipe_reads_the_same_in_every_code_page():
    assert RECIPE.read_bytes().isascii()


@pytest.fixture
def programs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    monkeypatch.setenv("ProgramFiles", str(tmp_path / "Program Files"))
    monkeypatch.setenv("ProgramFiles(x86)", str(tmp_path / "Program Files (x86)"))
    return tmp_path / "Program Files (x86)"


def test_makensis_is_found_where_nsis_installs_it(programs, monkeypatch):
    makensis = programs / "NSIS" / ("makensis.exe" if sys.platform == "win32" else "makensis")
    makensis.parent.mkdir(parents=True)
    makensis.touch(0o755)
    commands = []
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command))
    BUNDLE["_make_installer"]()
    assert [(Path(command[0]), command[-1]) for command in commands] == [(makensis, str(RECIPE))]


def test_without_makensis_the_line_to_run_survives_a_space_in_a_path(programs, capsys):
    BUNDLE["_make_installer"]()
    assert f'"-DROOT={ROOT.resolve()}" "{os.path.realpath(RECIPE)}"' in capsys.readouterr().out
