"""The file guard keeps a connection on the file that is at the club's path now.

A sync tool may swap the file, or write over it. SQLite notices neither: it goes on with the old
file, or mixes the pages that it remembers with the new file's and so damages it. Every
transaction therefore starts with a look at the file.
"""

import os
import sqlite3
from pathlib import Path

from bunco_desk.storage import journal
from bunco_desk.storage.connection import (
    connect_through,
    driver_of,
    roll_back,
    run,
)
from bunco_desk.storage.examining import revision_in
from bunco_desk.storage.failures import Damaged, NewerFormat, NotAClub, gone, replaced
from bunco_desk.storage.mirror import Mirror
from bunco_desk.storage.saves import has_save, latest_save, note_save
from bunco_desk.storage.sqlite_file import open_sqlite, vet_any_journal

_MISSING: tuple[int, ...] = ()


class FileGuard:
    """The guard follows a file that has grown from this one, as when the command line writes.

    With a mirror, any other file leaves the club `displaced`: the connection reads the secretary's
    own version from memory, and nothing is written until the file has her work again. With no
    mirror, the connection reads the other version, and refuses one write to say so.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._real_path = path.resolve()
        self.mirror: Mirror | None = None
        self.is_displaced = False
        self.outside_changes = self.reconnections = 0
        self._reads_mirror_only = False
        self._must_report_swap = False
        self._has_triggers = False
        self._signature: tuple[int, ...] | None = self._look()
        self._data_version: int | None = None
        self._save: int | None = None  # the latest token, once it is known
        self.connection = connect_through(self._open)

    def keep_mirror(self) -> None:
        if self.mirror is None:
            self.mirror = Mirror(self.path)
            self._save = latest_save(self.mirror.as_read)

    def read_only_from(self, mirror: Mirror) -> None:
        """Read from this mirror, and leave the file alone from now on."""
        self.mirror = mirror
        self._reads_mirror_only = True
        self._reconnect()

    def close(self) -> None:
        self.connection.close()
        if self.mirror is not None:
            self.mirror.close()

    def begin(self, write: bool, closely: bool = False) -> None:
        """Begin a transaction on the file that is there now.

        A write takes its lock first. A write, or a look that is made `closely`, trusts neither the
        file's dates nor SQLite's cached pages.
        """
        while True:
            self._vet_journal()
            if not self._reads_mirror_only and (now := self._look()) != self._signature:
                self._take_stock(now)
            if write:
                self._prepare_to_write()
            if write or closely:
                run(self.connection, "PRAGMA shrink_memory")
            run(self.connection, "BEGIN IMMEDIATE" if write else "BEGIN")
            if self._is_as_left(write or closely):
                break
            roll_back(self.connection)
            self._signature = None
        if write and self._must_report_swap:
            self._must_report_swap = False
            raise replaced(self.path)

    def save(self, step: journal.Step) -> None:
        """Commit a write. `step` would do the same to a copy."""
        token = note_save(driver_of(self.connection))
        run(self.connection, "COMMIT")
        self._save = token
        now = self._look()
        if self._signature and now[:2] == self._signature[:2]:
            self._signature = now
        if self.mirror is not None:
            self.mirror.add(step, token)

    def look_again(self) -> None:
        """Make the next transaction examine the file, as if it had changed."""
        self._signature = None

    def _vet_journal(self) -> None:
        """Look at any journal. One that cannot be dealt with leaves the club displaced."""
        if not self._reads_mirror_only:
            try:
                vet_any_journal(self._real_path)
            except sqlite3.Error:
                if self.mirror is None:
                    raise
                self._signature = self._signature if self.is_displaced else None

    def _look(self) -> tuple[int, ...]:
        """Return the file's signature: which file it is, then what changes with every write."""
        try:
            stat = os.stat(self.path)
        except OSError:
            return _MISSING
        return stat.st_dev, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns

    def _open(self) -> sqlite3.Connection:
        if self.mirror is not None and (self.is_displaced or self._reads_mirror_only):
            file = self.mirror.open()
            file.execute("PRAGMA query_only = ON")
            return file
        file = open_sqlite(self.path)
        try:
            for setting in ("foreign_keys = ON", "synchronous = FULL", "temp_store = MEMORY"):
                file.execute(f"PRAGMA {setting}")
        except sqlite3.Error:
            file.close()
            raise
        return file

    def _reconnect(self, has_changed: bool = True) -> None:
        self.connection.invalidate()
        self.connection.rollback()
        self._data_version = None
        self._has_triggers = False
        if has_changed:
            self.outside_changes += 1
        self.reconnections += 1

    def _take_stock(self, now: tuple[int, ...]) -> None:
        """Follow a file whose signature has changed, or else mark the club as displaced."""
        if self.mirror is None:
            if now != _MISSING:  # else the old file can still be read
                self._reconnect()
                self._must_report_swap |= not has_save(driver_of(self.connection), self._save or 0)
                self._save = None
        elif now != _MISSING and (grown := self._grown_copy()):
            # A sync tool that only touches the file must not refresh a page that is being typed on.
            before = self._save
            self._save = latest_save(grown.as_read)
            has_changed = self.is_displaced or self._save != before
            self.mirror.close()
            self.mirror = grown
            self.is_displaced = False
            self._reconnect(has_changed)
        elif self.is_displaced:
            self.outside_changes += 1
        else:
            self.is_displaced = True
            self._reconnect()
        self._signature = now

    def _grown_copy(self) -> Mirror | None:
        """Return a copy of the file, if it is sound and has every save made here.

        It is a copy that is examined, since that cannot change meanwhile.
        """
        copy = None
        try:
            copy = Mirror(self.path)
            revision_in(copy.as_read, self.path, examine=True)
            if has_save(copy.as_read, self._save or 0):
                return copy
        except (Damaged, NotAClub, NewerFormat):
            pass
        if copy is not None:
            copy.close()
        return None

    def _prepare_to_write(self) -> None:
        if self._signature == _MISSING:
            raise gone(self.path)
        if self.is_displaced:
            raise replaced(self.path)
        if not self._has_triggers:  # made only now, which shortens every start
            run(self.connection, "BEGIN")
            journal.install(self.connection)
            run(self.connection, "COMMIT")
            self._has_triggers = True

    def _is_as_left(self, closely: bool) -> bool:
        """Return whether nothing has written to the file since the guard last took stock."""
        ((version,),) = run(self.connection, "PRAGMA data_version")
        if self._data_version is None:
            self._data_version = version
            closely = True
        if self.is_displaced or self._reads_mirror_only or self._signature == _MISSING:
            return True
        if version != self._data_version:
            return False
        if not closely:
            return True
        latest = latest_save(driver_of(self.connection))
        if self._save is None:
            self._save = latest
        return latest == self._save
