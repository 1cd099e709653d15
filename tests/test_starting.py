import subprocess
import sys

import pytest

from bunco_desk.starting import meanwhile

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
