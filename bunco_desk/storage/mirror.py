"""A mirror keeps the open club in memory too, so that work survives whatever befalls its file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bunco_desk.storage.backups import copy_into
from bunco_desk.storage.connection import connect_through, driver_of, open_memory, transaction
from bunco_desk.storage.failures import plain_failures
from bunco_desk.storage.journal import Step
from bunco_desk.storage.saves import note_save


class Mirror:
    """A mirror is a copy of the file and the saves since, which are repeated only if needed."""

    def __init__(self, path: Path) -> None:
        self.as_read = open_memory()
        self._steps: list[tuple[Step, int]] = []
        try:
            with plain_failures(path, saving=False):
                copy_into(path, self.as_read)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.as_read.close()

    def add(self, step: Step, token: int) -> None:
        self._steps.append((step, token))

    def open(self) -> sqlite3.Connection:
        """Return a fresh copy for the caller to keep, with every save repeated on it."""
        with closing(connect_through(lambda: _copy_of(self.as_read))) as copy:
            with transaction(copy, write=True):
                for step, token in self._steps:
                    step(copy)
                    note_save(driver_of(copy), token)
            return _copy_of(driver_of(copy))


def _copy_of(source: sqlite3.Connection) -> sqlite3.Connection:
    copy = open_memory()
    source.backup(copy)
    return copy
