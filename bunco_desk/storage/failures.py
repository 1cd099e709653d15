"""A full disk or a damaged file is something that a user can act on, so it becomes a refusal."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bunco_desk.domain.basics.errors import Refusal


class StorageRefusal(Refusal):
    """The club file could not be read or written."""


class Damaged(StorageRefusal):
    """The club file is one of ours, and is broken."""


class NotAClub(StorageRefusal):
    """There is no such file, or it is not a club file."""


class NewerFormat(StorageRefusal):
    """A later Bunco Desk has saved the club file."""


class ReadOnly(StorageRefusal):
    """The club file, or its folder, cannot be written."""


class Replaced(StorageRefusal):
    """Another version of the club has taken the open file's place, or the file has gone."""


class Overtaken(Refusal):
    """Another program changed the same thing first."""


_BUSY = "Another program is using the file. Try again in a moment."
# In the braces goes what became of the change, if one was being made.
_CAUSES = {
    sqlite3.SQLITE_FULL: "The disk is full{}. Make some room and try again.",
    sqlite3.SQLITE_READONLY_DBMOVED: (
        "The file is no longer there{}. Plug its drive back in, or move it back."
    ),
    sqlite3.SQLITE_READONLY: (
        "The file is read-only{}. Copy it to a folder that you can write to, and open it there."
    ),
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
    sqlite3.SQLITE_IOERR: (
        "The drive did not answer{}. "
        "Check that it is plugged in and has room, then start Bunco Desk again."
    ),
    sqlite3.SQLITE_CANTOPEN: (
        "The file cannot be opened{}. "
        "Check that its drive is plugged in and that you can write to its folder."
    ),
    sqlite3.SQLITE_PERM: "You are not allowed to change this file.",
}
_UNSAVED = ", so that was not saved"


def gone(path: Path) -> Replaced:
    return Replaced(f"{path}: {_CAUSES[sqlite3.SQLITE_READONLY_DBMOVED].format(_UNSAVED)}")


def replaced(path: Path) -> Replaced:
    return Replaced(f"Another version has taken the place of {path.name}{_UNSAVED}.")


def damaged(path: Path) -> Damaged:
    return Damaged(f"{path}: The club file is damaged. It has been left as it is.")


def not_a_club(path: Path) -> NotAClub:
    return NotAClub(f"{path}: This is not a Bunco Desk club file.")


@contextmanager
def plain_failures(path: Path, saving: bool = True) -> Iterator[None]:
    """Turn the SQLite errors that a user can act on into refusals, and let bugs through.

    Only a failure while `saving` says that nothing was saved, since a reading may follow a commit.
    """
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", error)  # SQLAlchemy wraps SQLite's own error
        exact = getattr(cause, "sqlite_errorcode", 0)
        code = exact if exact in _CAUSES else exact & 0xFF
        if code == sqlite3.SQLITE_CORRUPT:
            raise damaged(path) from error
        if code == sqlite3.SQLITE_NOTADB:
            raise not_a_club(path) from error
        if code in _CAUSES:
            kind = ReadOnly if code == sqlite3.SQLITE_READONLY else StorageRefusal
            message = _CAUSES[code].format(_UNSAVED if saving else "")
            raise kind(f"{path}: {message}") from error
        raise
