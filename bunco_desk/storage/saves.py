"""Save tokens tell versions of a club apart.

Each save adds a random token to the file. A file that has another's latest token has grown from
that one, and holds all of its work. Sizes, dates and counters can agree by chance.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bunco_desk.storage.sqlite_file import open_sqlite

_KEPT = 20_000  # some years of nights; an older copy then counts as another version


def note_save(file: sqlite3.Connection, token: int | None = None) -> int:
    token = token or int.from_bytes(os.urandom(7)) + 1
    number = file.execute("INSERT INTO saves (token) VALUES (?)", (token,)).lastrowid or 0
    if number > _KEPT:
        file.execute("DELETE FROM saves WHERE id <= ?", (number - _KEPT,))
    return token


def latest_save(file: sqlite3.Connection) -> int:
    """Return the file's latest token, or 0 for a file that keeps none."""
    return _first_number(file, "SELECT token FROM saves ORDER BY id DESC LIMIT 1")


def has_save(file: sqlite3.Connection, token: int) -> bool:
    return not token or bool(_first_number(file, "SELECT 1 FROM saves WHERE token = ?", token))


def take_saves(file: sqlite3.Connection, source: sqlite3.Connection) -> None:
    """Have `file` count as grown from `source` too."""
    known = set(file.execute("SELECT token FROM saves"))
    theirs = source.execute("SELECT token FROM saves ORDER BY id")
    file.executemany("INSERT INTO saves (token) VALUES (?)", (t for t in theirs if t not in known))


def lacks_work_of(path: Path, other: Path) -> bool:
    """Return whether `other` has a save that the file at `path` lacks, if both can be read."""
    with suppress(sqlite3.Error), closing(open_sqlite(path)) as file:
        with closing(open_sqlite(other)) as theirs:
            token = latest_save(theirs)
        return not has_save(file, token)
    return False


def _first_number(file: sqlite3.Connection, query: str, *values: int) -> int:
    try:
        rows = file.execute(query, values).fetchall()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:  # that one is "no such table"
            raise
        return 0
    return int(rows[0][0]) if rows else 0
