"""Hidden files that are written whole and then moved into place.

A draft's maker holds a lock beside it. The system lets that go when a process is killed, which
tells a draft that was left behind from one that is being written.
"""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_DRAFT = re.compile(r"(\.[0-9a-f]{32}\.draft)(?:\.\w+|-journal|-lock)?")


@contextmanager
def draft_in(folder: Path, suffix: str = "") -> Iterator[Path]:
    """A name to write to. The file is removed unless the block moves it."""
    clear_drafts(folder)
    stem = f".{os.urandom(16).hex()}.draft"
    draft, lock = folder / f"{stem}{suffix}", folder / f"{stem}-lock"
    try:
        with _holding(lock):
            yield draft
    finally:
        _remove(draft, lock)


def clear_drafts(folder: Path) -> None:
    """Remove those that nobody is writing."""
    left: dict[str, list[Path]] = {}
    with suppress(OSError):
        for match in filter(None, map(_DRAFT.fullmatch, os.listdir(folder))):
            left.setdefault(match[1], []).append(folder / match[0])
    for stem, parts in left.items():
        lock = folder / f"{stem}-lock"
        with _holding(lock) as is_ownerless:
            if is_ownerless:
                _remove(*parts)
        if is_ownerless:
            _remove(lock)


@contextmanager
def _holding(lock: Path) -> Iterator[bool]:
    """Whether the lock was had. It is SQLite's, which works alike on every system."""
    try:
        file = sqlite3.connect(lock.absolute(), timeout=0, isolation_level=None)
    except sqlite3.Error:
        yield False
        return
    with closing(file):
        with suppress(sqlite3.Error):
            file.execute("PRAGMA journal_mode = OFF")
            file.execute("BEGIN EXCLUSIVE")
        yield file.in_transaction


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
