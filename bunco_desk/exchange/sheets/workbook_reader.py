"""An .xlsx, .xls or .ods is read in a child process, with a cap on its memory and its time.

calamine aborts the whole process on a workbook that asks for too much memory, so it never runs in
ours. The child takes the file on standard input, and answers in JSON with the pages or a refusal.
"""

import io
import json
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZipFile

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.sheets.limits import TOO_MANY_CELLS

if TYPE_CHECKING:  # the bundle imports this module at every start, so it must stay light
    from bunco_desk.exchange.sheets.workbook_formats.grid import Page

CHILD_FLAG = "--read-workbook"

_ZIP_SIGNATURE = b"PK\x03\x04"
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_MAX_UNPACKED = 100 * 1024 * 1024
_CHILD_MEMORY = 1024**3
_CHILD_SECONDS = 60
_TOO_BIG = re.compile(rb"MemoryError|memory allocation|out of memory|CalamineError.*limit", re.I)
_UNREADABLE = "The workbook is damaged, locked with a password, or not a spreadsheet."


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP_SIGNATURE, _XLS_SIGNATURE))


def read_pages(content: bytes) -> list["Page"]:
    """Return each visible sheet, with its cells as text. Dates are written like 2026-09-10."""
    is_bundle = getattr(sys, "frozen", False)
    try:
        child = subprocess.run(
            [sys.executable, CHILD_FLAG] if is_bundle else [sys.executable, "-m", __name__],
            input=content,
            capture_output=True,
            timeout=_CHILD_SECONDS,
            cwd=None if is_bundle else Path(__file__).parents[3],
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except subprocess.TimeoutExpired:
        raise Refusal(f"The workbook took too long to read. {TOO_MANY_CELLS}") from None
    if child.returncode:
        raise Refusal(TOO_MANY_CELLS if _TOO_BIG.search(child.stderr) else _UNREADABLE)
    answer = json.loads(child.stdout)
    if isinstance(answer, str):
        raise Refusal(answer)
    return [(name, rows, list(map(tuple, merged))) for name, rows, merged in answer]


def child_main() -> None:
    """Be the child process."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # the cap is already lower, or is not allowed here
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (_CHILD_MEMORY, _CHILD_MEMORY))
    # The streams are opened by number: an app without a console has no sys.stdin or sys.stdout.
    with open(0, "rb") as source, open(1, "w", encoding="ascii") as answer:
        try:
            answer.write(json.dumps(_pages_by_format(source.read())))
        except Refusal as refusal:
            answer.write(json.dumps(str(refusal)))
        except Exception as error:
            # Each library has its own errors for a damaged file. Left to escape, one would open a
            # box in an app without a console.
            is_too_big = _TOO_BIG.search(repr(error).encode(errors="replace"))
            answer.write(json.dumps(TOO_MANY_CELLS if is_too_big else _UNREADABLE))


def _pages_by_format(content: bytes) -> list["Page"]:
    from bunco_desk.exchange.sheets.workbook_formats import ods, xls, xlsx

    if content.startswith(_XLS_SIGNATURE):
        return list(xls.read_sheets(content))
    with ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED:
            raise Refusal("The workbook passes the limit of 100 MB unpacked.")
        reader = ods if ods.CONTENT in archive.namelist() else xlsx
        return list(reader.read_sheets(archive))


if __name__ == "__main__":
    child_main()
