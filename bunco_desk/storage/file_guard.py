"""Keeping a connection on the file that is at the club's path now.

A sync tool may swap the file, or write over it. SQLite notices neither: it goes on with the old
file, or mixes the pages that it remembers with the new file's and so damages it. Every
transaction therefore starts with a look at the file.
"""

import os
import sqlite3
from pathlib import Path

from bunco_desk.storage import journal
from bunco_desk.storage.connection import connect_through, driver_of, open_sqlite, roll_back, run
from bunco_desk.storage.examining import revision_in
from bunco_desk.storage.failures import Damaged, NewerFormat, NotAClub, gone, replaced
from bunco_desk.storage.mirror import Mirror
from bunco_desk.storage.saves import has_save, latest_save, note_save

_MISSING: tuple[int, ...] = ()


class Tether:
    """A file that has grown from hers is followed, as when the command line writes.

    For any other, with a mirror she is `displaced`: the connection reads her own version from
    memory, and nothing is written until the file has her work again. With no mirror the
    connection reads the other version, and refuses one write to say so.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.mirror: Mirror | None = None
        self.is_displaced = False
        self.outside_changes = self.reconnections = 0
        self._is_loose = self._has_news = self._has_triggers = False
        self._signature: tuple[int, ...] | None = self._look()
        self._data_version: int | None = None
        self._save: int | None = None  # the latest token, once it is known
        self.connection = connect_through(self._open)

    def keep_mirror(self) -> None:
        if self.mirror is None:
            self.mirror = Mirror(self.path)
            self._save = latest_save(self.mirror.as_read)

    def read_only_from(self, mirror: Mirror) -> None:
        """Leave the file alone from now on."""
        self.mirror, self._is_loose = mirror, True
        self._reconnect()

    def close(self) -> None:
        self.connection.close()
        if self.mirror is not None:
            self.mirror.close()

    def begin(self, write: bool, closely: bool = False) -> None:
        """A write takes the file's lock first. It looks `closely`: past dates and kept pages."""
        while True:
            if not self._is_loose and (now := self._look()) != self._signature:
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
        if write and self._has_news:
            self._has_news = False
            raise replaced(self.path)

    def save(self, step: journal.Step) -> None:
        """Commit a write. `step` would do the same to a copy."""
        token = note_save(driver_of(self.connection))
        run(self.connection, "COMMIT")
        self._save, now = token, self._look()
        if self._signature and now[:2] == self._signature[:2]:
            self._signature = now
        if self.mirror is not None:
            self.mirror.add(step, token)

    def look_again(self) -> None:
        self._signature = None

    def _look(self) -> tuple[int, ...]:
        """Which file it is, and then what changes with every write."""
        try:
            s = os.stat(self.path)
        except OSError:
            return _MISSING
        return s.st_dev, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns

    def _open(self) -> sqlite3.Connection:
        if self.mirror is not None and (self.is_displaced or self._is_loose):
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
        self._data_version, self._has_triggers = None, False
        self.outside_changes += has_changed
        self.reconnections += 1

    def _take_stock(self, now: tuple[int, ...]) -> None:
        if self.mirror is None:
            if now != _MISSING:  # else the old file can still be read
                self._reconnect()
                self._has_news |= not has_save(driver_of(self.connection), self._save or 0)
                self._save = None
        elif now != _MISSING and (grown := self._grown_copy()):
            # A sync tool that only touches the file must not refresh a page that she is typing on.
            before, self._save = self._save, latest_save(grown.as_read)
            has_changed = self.is_displaced or self._save != before
            self.mirror.close()
            self.mirror, self.is_displaced = grown, False
            self._reconnect(has_changed)
        elif self.is_displaced:
            self.outside_changes += 1
        else:
            self.is_displaced = True
            self._reconnect()
        self._signature = now

    def _grown_copy(self) -> Mirror | None:
        """Of the file, if it is sound and has her work. A copy cannot change while examined."""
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
        ((version,),) = run(self.connection, "PRAGMA data_version")
        if self._data_version is None:
            self._data_version, closely = version, True
        if self.is_displaced or self._is_loose or self._signature == _MISSING:
            return True
        if version != self._data_version:
            return False
        if not closely:
            return True
        latest = latest_save(driver_of(self.connection))
        if self._save is None:
            self._save = latest
        return latest == self._save
