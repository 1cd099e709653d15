"""A `-journal` beside a club file is looked at here before SQLite can replay it.

SQLite replays any journal that it finds. After a crash that is right. A sync tool can also deliver
one from an earlier save, which would take back later work or damage the file. So both files are
copied, the journal is tried on a second copy, and it stays only if it belongs to the last save.
"""

import hashlib
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from bunco_desk.folders import data_folder, file_name

_HEADER = b"SQLite format 3\0"
_CHANGE_COUNTER = slice(24, 28)  # in the header; each save adds one to it
_PAIRS_KEPT = 20
_Opener = Callable[[Path, str], sqlite3.Connection]


@dataclass(frozen=True, slots=True)
class _State:
    """This says how far a file has come. A figure that cannot be read is `None`."""

    is_sound: bool
    counter: int | None
    saves: int | None
    actions: int | None


def kept_journals_folder() -> Path:
    return data_folder() / "journals"


def vet_journal(path: Path, opener: _Opener) -> None:
    """Remove a journal that is not the last save's. `opener` connects without coming back here.

    A failure is raised as SQLite's own would be.
    """
    if not os.path.exists(f"{path}-journal") or not _would_be_replayed(path, opener):
        return
    journal = Path(f"{path}-journal")
    try:
        content, pages = path.read_bytes(), journal.read_bytes()
        _keep(path, content, pages)
        alone, replayed = _state_of(content, None, opener), _state_of(content, pages, opener)
        if _is_of_the_last_save(alone, replayed):
            return
        if not alone.is_sound:
            raise _failure(sqlite3.SQLITE_CORRUPT)
        if journal.read_bytes() == pages:  # else another program has dealt with it
            journal.unlink()
    except FileNotFoundError:
        return
    except OSError as error:
        raise _failure(sqlite3.SQLITE_CANTOPEN) from error


def _failure(code: int) -> sqlite3.Error:
    error = sqlite3.DatabaseError("A journal beside the file could not be dealt with.")
    error.sqlite_errorcode = code
    return error


def _would_be_replayed(path: Path, opener: _Opener) -> bool:
    """Ask SQLite, which knows whether the journal is of a save that is still under way."""
    try:
        with closing(opener(path, "ro")) as file:
            file.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _keep(path: Path, content: bytes, pages: bytes) -> None:
    """Keep both with the app's data or, failing that, beside the club file."""
    name = f"{file_name(path.stem)} {hashlib.sha256(content + pages).hexdigest()[:10]}"
    try:
        _write_pair(kept_journals_folder() / name, path.name, content, pages)
    except OSError:
        _write_pair(path.with_name(f"{name} as found"), path.name, content, pages)
        return
    with suppress(OSError):
        pairs = sorted(kept_journals_folder().iterdir(), key=lambda pair: pair.stat().st_mtime)
        for old in pairs[:-_PAIRS_KEPT]:
            shutil.rmtree(old)


def _write_pair(folder: Path, name: str, content: bytes, pages: bytes) -> None:
    """Write the journal under a name that SQLite passes over, so that the copy can be opened."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)
    (folder / f"{name}-journal.kept").write_bytes(pages)


def _state_of(content: bytes, pages: bytes | None, opener: _Opener) -> _State:
    """Describe a copy of the file, after replaying the journal on it if there is one."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "copy"
        copy.write_bytes(content)
        if pages is not None:
            Path(f"{copy}-journal").write_bytes(pages)
        with closing(opener(copy, "rw")) as file:
            is_sound = _is_sound(file)
            saves = _answer(file, "SELECT max(id) FROM saves")
            actions = _answer(file, "SELECT max(id) FROM actions")
        header = copy.read_bytes()[: _CHANGE_COUNTER.stop]
    is_a_database = header.startswith(_HEADER)
    counter = int.from_bytes(header[_CHANGE_COUNTER]) if is_a_database else None
    return _State(is_sound, counter, saves, actions)


def _is_sound(file: sqlite3.Connection) -> bool:
    with suppress(sqlite3.Error):
        return bool(file.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
    return False


def _answer(file: sqlite3.Connection, query: str) -> int | None:
    with suppress(sqlite3.Error):
        number: int | None = file.execute(query).fetchone()[0]
        return number
    return None


def _is_of_the_last_save(alone: _State, replayed: _State) -> bool:
    """Say whether replaying leaves a sound file, at most one save before the one that is there."""
    if not replayed.is_sound:
        return False
    if alone.counter is not None and replayed.counter is not None:
        steps = alone.counter - replayed.counter
        if steps or not alone.is_sound:
            return steps in (0, 1)
    # A long save writes pages before it has counted itself, so the file's own counts must tell.
    pairs = (alone.saves, replayed.saves), (alone.actions, replayed.actions)
    return not alone.is_sound or all(now - then <= 1 for now, then in pairs if now and then)
