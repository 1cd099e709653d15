import subprocess
import sys

import pytest

from bunco_desk.starting import meanwhile

SCRIPT = """
import sys
from bunco_desk.starting import without_extras
with without_extras():
    import asyncio as stand_in
    import sqlalchemy
print(sorted({"asyncio", "ssl", "importlib.metadata"} & set(sys.modules)))
import asyncio
print(stand_in.run is asyncio.run, stand_in.iscoroutine(1))
"""


def test_what_is_put_off_at_the_start_still_works_when_asked_for():
    said = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert said.stdout.splitlines() == ["[]", "True False"], said.stderr


def test_work_begun_meanwhile_gives_its_result_or_its_error():
    with meanwhile(lambda: 7) as result:
        assert result() == 7
    with meanwhile(lambda: 1 / 0) as result, pytest.raises(ZeroDivisionError):
        result()
