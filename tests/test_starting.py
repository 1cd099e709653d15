import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bunco_desk.services.club import clubs, members
from bunco_desk.starting import meanwhile
from bunco_desk.storage.backups import list_backups
from bunco_desk.storage.formats import REVISIONS

SCRIPT = """
import builtins
from bunco_desk.starting import plain_imports, without_extras
with without_extras():
    import asyncio
with plain_imports():
    builtins.__import__ = hook = lambda *arguments: None
print(type(asyncio).__name__, builtins.__import__ is hook)
"""


def test_the_released_blocks_fake_no_module_and_undo_no_hook():
    said = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert said.stdout.strip() == "module True", said.stderr


def test_work_begun_meanwhile_gives_its_result_or_its_error():
    with meanwhile(lambda: 7) as result:
        assert result() == 7
    with meanwhile(lambda: 1 / 0) as result, pytest.raises(ZeroDivisionError):
        result()


def test_no_image_library_is_loaded_until_a_photo_is_read():
    script = (
        "import sys, bunco_desk.cli.commands, bunco_desk.ui.app, bunco_desk.ui.photos.review\n"
        "import bunco_desk.ui.print_page, bunco_desk.printing.kit\n"
        "print(sorted({'numpy', 'PIL', 'zxingcpp', 'pypdfium2'} & set(sys.modules)))"
    )
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert said.stdout.strip() == "[]", said.stderr


@pytest.mark.parametrize("revision", REVISIONS)
def test_a_club_of_any_format_is_examined_and_backed_up_without_sqlalchemy(revision, tmp_path):
    path = shutil.copy(Path(__file__).parent / "fixtures" / f"format-{revision}.bunco", tmp_path)
    script = (
        "import sys, pathlib, bunco_desk.services.club.opening as opening\n"
        "print(opening.make_ready(pathlib.Path(sys.argv[1])), 'sqlalchemy' in sys.modules)"
    )
    said = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert said.stdout.strip() == "None False", said.stderr
    assert [backup.reason for backup in list_backups(Path(path))] == ["on opening"]


OPENING = """
import sys
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog
from bunco_desk.cli import commands, main

def first_window():
    return next(w for w in QApplication.topLevelWidgets() if w.isVisible())

def watch(event, arguments):
    if event == "import" and arguments[0] == "sqlalchemy":
        window = first_window()
        words = window.centralWidget().text()
        print(window.windowHandle().isExposed(), window.windowTitle(), words)
        QTimer.singleShot(0, press_keys)

def press_keys():
    handle = first_window().windowHandle()
    QTest.keyClick(handle, Qt.Key_Z, Qt.ControlModifier)
    QTest.keyClick(handle, Qt.Key_Return)
    print(first_window().windowTitle())

def open_and_stop(call):
    window = commands.show_window(call).window
    QApplication.processEvents()
    print(window.windowTitle(), window.club.next_redo(), window.findChildren(QDialog))
    window.close()

sys.addaudithook(watch)
commands.COMMANDS["open"] = open_and_stop
main.main(sys.argv[1:])
"""


def test_the_window_is_seen_before_the_club_loads_and_drops_keys_until_it_is_ready(club):
    members.add_person(club, "Ana Reyes")
    name = clubs.club_details(club).name
    said = subprocess.run(
        [sys.executable, "-c", OPENING, club.path],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
    )
    seen, meanwhile_title, ready = said.stdout.splitlines()
    assert (seen, meanwhile_title) == ("True Bunco Desk Opening your club…", "Bunco Desk"), (
        said.stderr
    )
    assert ready.startswith(name) and ready.endswith("None []")
