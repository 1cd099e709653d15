"""An open club file: the one door for reading it, changing it and undoing changes."""

import os
import uuid
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

from sqlalchemy import Connection

from bunco_desk.domain.errors import Refusal
from bunco_desk.storage import journal
from bunco_desk.storage.backups import BEFORE_UPGRADE, take_backup
from bunco_desk.storage.connection import connect, roll_back, run, transaction
from bunco_desk.storage.examining import revision_of
from bunco_desk.storage.failures import (
    Overtaken,
    StorageRefusal,
    plain_failures,
)
from bunco_desk.storage.journal import Action, Place
from bunco_desk.storage.migrating import migrate
from bunco_desk.storage.schema import REVISION

T = TypeVar("T")


class ClubFile:
    """Use `ClubFile.open` or `ClubFile.create`. For one thread at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._memo: dict[Hashable, Any] = {}
        self._data_version = 0
        self._seen: int | None = None
        self._reading = self._writing = self._has_triggers = False
        with plain_failures(path):
            self.connection: Connection = connect(path)
            self.connection.exec_driver_sql("PRAGMA foreign_keys = ON")
            self.connection.exec_driver_sql("PRAGMA synchronous = FULL")
            self.connection.exec_driver_sql("PRAGMA temp_store = MEMORY")
            self.connection.rollback()

    @classmethod
    def open(cls, path: Path, examine: bool = True) -> Self:
        """Refuses, untouched, whatever is not a club file that this version can read."""
        if revision_of(path, examine) != REVISION:
            take_backup(path, BEFORE_UPGRADE)
            with plain_failures(path):
                migrate(path)
        return cls(path)

    @classmethod
    def create(cls, path: Path, fill: Callable[[Self], object]) -> Self:
        """Built beside `path` and moved there when whole. Never overwrites."""
        draft = path.parent / f".{uuid.uuid4().hex}.draft"
        try:
            if os.path.lexists(path):
                raise FileExistsError
            draft.touch()
            try:
                with plain_failures(path):
                    migrate(draft)
                with cls(draft) as club:
                    fill(club)
                    club.end_undo()
                path.touch(exist_ok=False)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        except FileExistsError:
            raise Refusal(
                f"{path}: A file of that name is already there. Choose another."
            ) from None
        except OSError as error:
            raise StorageRefusal(f"{path}: The file cannot be made: {error.strerror}.") from None
        return cls(path)

    def close(self) -> None:
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view of the file. Inside a change, the change's own view."""
        if self._reading:
            yield self.connection
        else:
            with self._transaction(write=False):
                yield self.connection

    @contextmanager
    def change(self, label: str, place: Place | None = None) -> Iterator[Connection]:
        """One transaction and one undo step. A change inside a change is part of it."""
        if self._writing:
            yield self.connection
            return
        with self._transaction(write=True):
            action = journal.begin(self.connection, label, place or Place())
            yield self.connection
            if self._seen is not None:
                if journal.overwrites(self.connection, action, self._seen):
                    raise Overtaken(
                        "Another program has just changed the same thing, so yours was not "
                        "saved. Look at it again first."
                    )
                self._seen = action
            journal.end(self.connection, action)

    def last_action(self) -> int:
        with self.reading() as connection:
            return journal.last_action(connection)

    @contextmanager
    def having_seen(self, action: int) -> Iterator[None]:
        """Refuse, in this block, to overwrite what has been written since that action."""
        self._seen = action
        try:
            yield
        finally:
            self._seen = None

    @contextmanager
    def _transaction(self, write: bool) -> Iterator[None]:
        assert not self._writing, "undo cannot be part of a change"
        # A change may come in the middle of a reading, which pauses for it.
        was_reading = self._reading
        if was_reading:
            roll_back(self.connection)
        self._reading, self._writing = True, write
        try:
            if write and not self._has_triggers:  # made only now, which shortens every start
                with plain_failures(self.path), transaction(self.connection, write=False):
                    journal.install(self.connection)
                self._has_triggers = True
            with plain_failures(self.path), transaction(self.connection, write):
                ((version,),) = run(self.connection, "PRAGMA data_version")
                if version != self._data_version:
                    self._data_version = version
                    self._memo.clear()
                yield
        except BaseException:
            self._memo.clear()
            raise
        finally:
            self._reading, self._writing = was_reading, False
            if was_reading:
                run(self.connection, "BEGIN")

    def outside_version(self) -> int:
        """A number that changes when another program writes to the file."""
        with self.reading():
            return self._data_version

    def remembered(self, key: Hashable, read: Callable[[Connection], T]) -> T:
        """A frozen value, read once and kept until `forget`, an undo or an outside write."""
        with self.reading() as connection:
            if key not in self._memo:
                self._memo[key] = read(connection)
            value: T = self._memo[key]
            return value

    def remembers(self, key: Hashable) -> bool:
        return key in self._memo

    def remember(self, key: Hashable, value: object) -> None:
        self._memo[key] = value

    def forget(self, key: Hashable) -> None:
        self._memo.pop(key, None)

    def faults(self) -> list[str]:
        """What SQLite finds wrong with the file."""
        with self.reading() as connection:
            found = connection.exec_driver_sql("PRAGMA integrity_check(5)").scalars().all()
            orphans = connection.exec_driver_sql("PRAGMA foreign_key_check").scalars().all()
        loose = (f"a row of {table} refers to one that is gone" for table in sorted(set(orphans)))
        return [*(fault for fault in found if fault != "ok"), *loose]

    def next_undo(self) -> Action | None:
        with self.reading() as connection:
            return journal.next_undo(connection)

    def next_redo(self) -> Action | None:
        with self.reading() as connection:
            return journal.next_redo(connection)

    def history(self) -> list[Action]:
        with self.reading() as connection:
            return journal.history(connection)

    def undo(self, expected: Action | None = None) -> Action | None:
        """With `expected`, refuses to undo what another program has done since."""
        return self._replay(expected, forward=False)

    def redo(self, expected: Action | None = None) -> Action | None:
        return self._replay(expected, forward=True)

    def end_undo(self) -> None:
        with self.rewriting_history() as connection:
            journal.end_undo(connection)

    @contextmanager
    def rewriting_history(self) -> Iterator[Connection]:
        """A transaction that leaves no action: for changing the journal itself."""
        with self._transaction(write=True):
            yield self.connection

    @property
    def is_changing(self) -> bool:
        return self._writing

    def _replay(self, expected: Action | None, forward: bool) -> Action | None:
        with self._transaction(write=True):
            action = self.next_redo() if forward else self.next_undo()
            if expected is not None and action != expected:
                raise Refusal("Another program has just changed the club. Look, then try again.")
            if action is not None:
                journal.replay(self.connection, action, forward)
                self._memo.clear()
            return action
