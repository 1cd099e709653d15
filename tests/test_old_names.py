"""Released imports lead to the code's present home, and our own code does not lean on them."""

import ast
import pickle
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from bunco_desk._old_names.modules import MOVED_MODULES
from bunco_desk._old_names.names import MOVED_NAMES
from bunco_desk.domain import door

ROOT = Path(__file__).parent.parent


def test_an_old_path_gives_the_same_module_and_leaves_no_file_behind():
    for old, new in MOVED_MODULES.items():
        module = import_module(f"bunco_desk.{old}")
        assert module is import_module(f"bunco_desk.{new}")
        assert module.__spec__.name == f"bunco_desk.{new}"
        assert not ROOT.joinpath("bunco_desk", *old.split(".")).with_suffix(".py").exists()


def test_every_old_name_leads_somewhere_and_is_gone_from_its_module():
    for path, old_names in MOVED_NAMES.items():
        module = import_module(f"bunco_desk.{path}")
        assert [name for name in old_names if name in vars(module)] == []
        assert [name for name in old_names if not hasattr(module, name)] == []


@pytest.mark.parametrize(
    "program",
    [
        "from bunco_desk.domain.money import Cents",
        "from bunco_desk.services import money; money.record",
        "import bunco_desk.services.members; bunco_desk.services.members.everyone",
        "import bunco_desk.services.fundraisers; bunco_desk.domain.money.Cents",
        "import bunco_desk.domain.rules as rules; rules.Rules",
        "from bunco_desk.domain.door import *; Accounts, door_count",
        "from bunco_desk.services.ticket_news import News",
    ],
)
def test_each_way_of_writing_an_old_import_works_in_a_new_process(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_value_pickled_under_an_old_name_loads():
    assert pickle.loads(b"cbunco_desk.domain.door\nAccounts\n.") is door.PlayerBalances


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        import_module("bunco_desk.domain.nothing")
    assert not hasattr(door, "nothing")


def test_the_tests_import_only_present_modules():
    """Strict mypy holds the source to this, since it knows nothing of the tables."""
    old = {f"bunco_desk.{path}" for path in MOVED_MODULES}
    stale = [
        f"{path.name}: {node.module}"
        for path in ROOT.glob("tests/**/*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom)
        and old & {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    ]
    assert stale == []
