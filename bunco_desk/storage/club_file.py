"""An open club file is the one door for reading a club, changing it and undoing changes."""

import os
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from sqlalchemy import Connection

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.drafts import draft_in
from bunco_desk.storage import journal
from bunco_desk.storage.backups import (
    BEFORE_UPGRADE,
    backup_folder,
    backup_for,
    draft_copy,
)
from bunco_desk.storage.connection import roll_back, run
from bunco_desk.storage.examining import revision_of
from bunco_desk.storage.failures import (
    Overtaken,
    ReadOnly,
    StorageRefusal,
    plain_failures,
)
from bunco_desk.storage.file_guard import FileGuard
from bunco_desk.storage.formats import REVISION
from bunco_desk.storage.journal import Action, Place
from bunco_desk.storage.migrating import migrate
from bunco_desk.storage.mirror import Mirror
from bunco_desk.storage.under_way import ChangeUnderWay

T = TypeVar("T")


class ClubFile:
    """A club file comes from `open` or `create`, and serves one thread at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.was_upgraded = False  # by this opening
        self.saves = 0  # how many writes have been committed here
        # The entries that the change under way has written, as each was and is: see `vetted`.
        self.entries_written: list[tuple[Entry | None, Entry | None]] = []
        self.under_way = ChangeUnderWay()
        self._vets: list[Callable[[], object]] = []
        self._memo: dict[Hashable, Any] = {}
        self._memo_version = 0
        self._seen: int | None = None
        self._step: journal.Step | None = None
        self._reading = self._writing = False
        with plain_failures(path, saving=False):
            self._guard = FileGuard(path)
        self.connection: Connection = self._guard.connection

    @classmethod
    def open(cls, path: Path, examine: bool = True) -> Self:
        """Open a club, backing up and upgrading an older format first.

        Whatever is not a club file that this version can read is refused, untouched.
        """
        is_older = revision_of(path, examine) != REVISION
        if is_older:
            backup_for(path, BEFORE_UPGRADE)
            try:
                with plain_failures(path, saving=False):
                    migrate(path)
            except ReadOnly:
                return cls._upgraded_apart(path)
        club = cls(path)
        club.was_upgraded = is_older
        return club

    @classmethod
    def _upgraded_apart(cls, path: Path) -> Self:
        """Read an older file that cannot be written from an upgraded copy."""
        with draft_copy(path, backup_folder(path)) as draft:
            migrate(draft)
            club = cls(path)
            club._guard.read_only_from(Mirror(draft))
        return club

    @classmethod
    def create(cls, path: Path, fill: Callable[[Self], object]) -> Self:
        """Build a club beside `path`, and move it there when it is whole. Never overwrite."""
        try:
            if os.path.lexists(path):
                raise FileExistsError
            with draft_in(path.parent) as draft:
                draft.touch()
                with plain_failures(path):
                    migrate(draft)
                with cls(draft) as club:
                    fill(club)
                    club.end_undo()
                _move_to_free_name(draft, path)
        except FileExistsError:
            raise Refusal(
                f"{path}: A file of that name is already there. Choose another."
            ) from None
        except OSError as error:
            raise StorageRefusal(f"{path}: The file cannot be made: {error.strerror}.") from None
        return cls(path)

    def close(self) -> None:
        self._guard.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Give one consistent view of the file. Inside a change, that is the change's own."""
        if self._reading:
            yield self.connection
        else:
            with self._transaction(write=False):
                yield self.connection

    @contextmanager
    def change(self, label: str, place: Place | None = None) -> Iterator[Connection]:
        """Make the block one transaction and one undo step, or part of the change around it."""
        if self._writing:
            yield self.connection
            return
        with self._transaction(write=True):
            action = journal.begin(self.connection, label, place or Place())
            self.under_way = ChangeUnderWay(action, label)
            self.entries_written = self.under_way.entries
            yield self.connection
            self.under_way.finish(self._vets)
            if self._seen is not None:
                if journal.overwrites(self.connection, action, self._seen):
                    raise Overtaken(
                        "Another program has just changed the same thing, so yours was not "
                        "saved. Look at it again first."
                    )
                self._seen = action
            journal.end(self.connection, action)
            self._step = journal.transcript(self.connection, action)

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
    def vetted(self, vet: Callable[[], object]) -> Iterator[None]:
        """Show `vet` each change in this block before it is saved. It may refuse or add to it."""
        self._vets.append(vet)
        try:
            yield
        finally:
            self._vets.pop()

    @contextmanager
    def _transaction(self, write: bool, closely: bool = False) -> Iterator[None]:
        """Run a transaction. A write is committed only if it leaves a `_step`."""
        assert not self._writing, "undo cannot be part of a change"
        # A change may come in the middle of a reading, which pauses for it.
        was_reading = self._reading
        if was_reading:
            roll_back(self.connection)
        self._reading = True
        self._writing = write
        self._step = None
        try:
            with plain_failures(self.path, saving=write):
                self._guard.begin(write, closely)
                if self._memo_version != self._guard.reconnections:
                    self._memo_version = self._guard.reconnections
                    self._memo.clear()
                yield
                if write and self._step:
                    self._guard.save(self._step)
                    self.saves += 1
        except BaseException:
            self._memo.clear()
            raise
        finally:
            self._reading = was_reading
            self._writing = False
            if not self.connection.invalidated:
                roll_back(self.connection)
                if was_reading:
                    run(self.connection, "BEGIN")

    def outside_version(self) -> int:
        """Return a number that changes when another program writes to the file."""
        with self.reading():
            return self._guard.outside_changes

    @property
    def known_version(self) -> int:
        """Return the `outside_version` as last read, without a look at the file."""
        return self._guard.outside_changes

    def keep_mirror(self) -> None:
        """Keep the secretary's work whatever is done to the file: see `is_displaced`."""
        self._guard.keep_mirror()

    def is_displaced(self) -> bool:
        """Return whether the file has gone, or lacks the secretary's work.

        Only a club with a mirror can be displaced. It is then read as it was left, and cannot be
        changed until the file has that work again.
        """
        if not self._reading:
            with self._transaction(write=False, closely=True):
                pass
        return self._guard.is_displaced

    def remembered(self, key: Hashable, read: Callable[[Connection], T]) -> T:
        """Read a frozen value once, and keep it until `forget`, an undo or an outside write."""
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
        """Return what SQLite finds wrong with the file."""
        with self.reading() as connection:
            integrity = connection.exec_driver_sql("PRAGMA integrity_check(5)").scalars().all()
            orphans = connection.exec_driver_sql("PRAGMA foreign_key_check").scalars().all()
        loose = (f"a row of {table} refers to one that is gone" for table in sorted(set(orphans)))
        return [*(fault for fault in integrity if fault != "ok"), *loose]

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
        """Undo the last action. With `expected`, refuse if another program has acted since."""
        return self._replay(expected, forward=False)

    def redo(self, expected: Action | None = None) -> Action | None:
        return self._replay(expected, forward=True)

    def end_undo(self) -> None:
        with self.rewriting_history() as connection:
            journal.end_undo(connection)

    @contextmanager
    def rewriting_history(self) -> Iterator[Connection]:
        """Run a transaction that leaves no action, to change the journal itself."""
        with self._transaction(write=True):
            yield self.connection
            self._step = lambda copy: None  # it cannot be repeated, so the file is read again
        self._guard.look_again()
        self.outside_version()

    @property
    def is_changing(self) -> bool:
        return self._writing

    def _replay(self, expected: Action | None, forward: bool) -> Action | None:
        with self._transaction(write=True):
            action = self.next_redo() if forward else self.next_undo()
            if expected is not None and action != expected:
                raise Refusal("Another program has just changed the club. Look, then try again.")
            if action is not None:
                self._step = partial(journal.replay, action=action, forward=forward)
                self._step(self.connection)
                self._memo.clear()
            return action


def _move_to_free_name(draft: Path, path: Path) -> None:
    path.touch(exist_ok=False)  # takes the name, or fails if it has just been taken
    try:
        draft.replace(path)
    except BaseException:
        path.unlink(missing_ok=True)
        raise
