"""Every SQLite file is opened here. SQLAlchemy is not needed, so a start can begin with this."""

import sqlite3
from pathlib import Path

from bunco_desk.storage.stray_journals import vet_journal

_WAIT_FOR_LOCK_SECONDS = 5


def open_sqlite(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Open a file without creating it. sqlite3's own transactions are off, as they leak DDL."""
    vet_any_journal(path.resolve())
    return _open_unvetted(path, mode)


def vet_any_journal(path: Path) -> None:
    """See that a journal beside the file, whose real path this is, can do no harm."""
    vet_journal(path, _open_unvetted)


def _open_unvetted(path: Path, mode: str) -> sqlite3.Connection:
    # A URI with no authority, so that a Windows network path is not taken for a host.
    uri = path.resolve().as_uri()
    if not uri.startswith("file:///"):
        uri = "file:////" + uri.removeprefix("file://")
    file = sqlite3.connect(
        f"{uri}?mode={mode}", uri=True, isolation_level=None, timeout=_WAIT_FOR_LOCK_SECONDS
    )
    file.execute("PRAGMA fullfsync = ON")  # or macOS leaves a commit in the drive's own cache
    return file
