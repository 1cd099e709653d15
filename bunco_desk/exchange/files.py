"""A file is read only within the size limit, and replaced only when the new one is whole."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.drafts import draft_in

MAX_FILE_BYTES = 20 * 1024 * 1024

_LEFT_OVER_AFTER = 24 * 3600  # seconds
_OPENERS = {".xlsx": "Excel", ".csv": "Excel", ".pdf": "a PDF reader"}


def read_file(path: Path) -> bytes:
    """Return a file's bytes. Refuse one that is empty, too large or cannot be read."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"The file cannot be read: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise Refusal("The file is larger than the limit of 20 MB.")
    if not content.strip():
        raise Refusal("The file is empty.")
    return content


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Give a path to write to, which takes the place of `target` if the block succeeds."""
    try:
        _check_free(target)
        with draft_in(target.parent, target.suffix) as draft:
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        opener = _OPENERS.get(target.suffix.lower(), "another program")
        is_denied = isinstance(error, PermissionError)
        hint = f" If it is open in {opener}, close it." if is_denied else ""
        kept = " The old file is unchanged." if os.path.isfile(target) else ""
        cause = error.strerror or error
        raise Refusal(f"{target} cannot be written: {cause}.{hint}{kept}") from None


def _check_free(target: Path) -> None:
    """Refuse to replace a file that is open, read-only or a database."""
    if not target.is_file():
        return
    for lock in _lock_files(target):
        if lock.exists() and time.time() - lock.stat().st_mtime < _LEFT_OVER_AFTER:
            raise Refusal(
                f"{target} is open in Excel or another program. Close it and try again, or choose "
                f"another name. If it is not open, delete {lock.name}. The old file is unchanged."
            )
    if not target.stat().st_mode & stat.S_IWUSR:
        raise Refusal(f"{target} is read-only. Choose another name. The old file is unchanged.")
    with target.open("rb") as file:
        if file.read(15) == b"SQLite format 3":
            raise Refusal(f"{target} is a club file or another database. Choose another name.")


def _lock_files(target: Path) -> list[Path]:
    """Return the files by which Excel and LibreOffice mark a workbook as open.

    A crash leaves them behind. Windows needs none, as it refuses to replace an open file.
    """
    names = [] if sys.platform == "win32" else [f"~${target.name}", f".~lock.{target.name}#"]
    return [target.parent / name for name in names]
