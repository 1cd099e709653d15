"""A draft is a hidden file that is written whole and then moved into place.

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
    """Give a path to write a draft to. The file is removed unless the block moves it."""
    clear_drafts(folder)
    stem = f".{os.urandom(16).hex()}.draft"
    draft, lock = folder / f"{stem}{suffix}", folder / f"{stem}-lock"
    try:
        with _holding(lock):
            yield draft
    finally:
        _remove(draft, lock)


def clear_drafts(folder: Path) -> None:
    """Remove the drafts in this folder that nobody is writing."""
    files_by_stem: dict[str, list[Path]] = {}
    with suppress(OSError):
        for match in filter(None, map(_DRAFT.fullmatch, os.listdir(folder))):
            files_by_stem.setdefault(match[1], []).append(folder / match[0])
    for stem, files in files_by_stem.items():
        lock = folder / f"{stem}-lock"
        with _holding(lock) as is_ownerless:
            if is_ownerless:
                _remove(*files)
        if is_ownerless:
            _remove(lock)


@contextmanager
def _holding(lock: Path) -> Iterator[bool]:
    """Try to hold the lock for the block, and give whether that worked.

    The lock is SQLite's, which works alike on every system.
    """
    try:
        connection = sqlite3.connect(lock.absolute(), timeout=0, isolation_level=None)
    except sqlite3.Error:
        yield False
        return
    with closing(connection):
        with suppress(sqlite3.Error):
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE")
        yield connection.in_transaction


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
