"""An open club file: the one door for reading it, changing it and undoing changes."""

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
from bunco_desk.storage.file_guard import Tether
from bunco_desk.storage.journal import Action, Place
from bunco_desk.storage.migrating import migrate
from bunco_desk.storage.mirror import Mirror
from bunco_desk.storage.schema import REVISION

T = TypeVar("T")


class ClubFile:
    """Use `ClubFile.open` or `ClubFile.create`. For one thread at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.saves = 0  # how many writes have been committed here
        # By the change under way, each as it was and as it is: see `vetted`.
        self.entries_written: list[tuple[Entry | None, Entry | None]] = []
        self._vets: list[Callable[[], object]] = []
        self._memo: dict[Hashable, Any] = {}
        self._memo_version = 0
        self._seen: int | None = None
        self._step: journal.Step | None = None
        self._reading = self._writing = False
        with plain_failures(path, saving=False):
            self._tether = Tether(path)
        self.connection: Connection = self._tether.connection

    @classmethod
    def open(cls, path: Path, examine: bool = True) -> Self:
        """Refuses, untouched, whatever is not a club file that this version can read."""
        if revision_of(path, examine) != REVISION:
            backup_for(path, BEFORE_UPGRADE)
            try:
                with plain_failures(path, saving=False):
                    migrate(path)
            except ReadOnly:
                return cls._upgraded_apart(path)
        return cls(path)

    @classmethod
    def _upgraded_apart(cls, path: Path) -> Self:
        """An older file that cannot be written is read from an upgraded copy."""
        with draft_copy(path, backup_folder(path)) as draft:
            migrate(draft)
            club = cls(path)
            club._tether.read_only_from(Mirror(draft))
        return club

    @classmethod
    def create(cls, path: Path, fill: Callable[[Self], object]) -> Self:
        """Built beside `path` and moved there when whole. Never overwrites."""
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
        self._tether.close()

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
            self.entries_written = []
            yield self.connection
            for vet in self._vets:
                vet()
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
        """In this block `vet` sees each change before it is saved, and may refuse or add to it."""
        self._vets.append(vet)
        try:
            yield
        finally:
            self._vets.pop()

    @contextmanager
    def _transaction(self, write: bool, closely: bool = False) -> Iterator[None]:
        """A write is committed if it leaves a `_step`, and otherwise has changed nothing."""
        assert not self._writing, "undo cannot be part of a change"
        # A change may come in the middle of a reading, which pauses for it.
        was_reading = self._reading
        if was_reading:
            roll_back(self.connection)
        self._reading, self._writing, self._step = True, write, None
        try:
            with plain_failures(self.path, saving=write):
                self._tether.begin(write, closely)
                if self._memo_version != self._tether.reconnections:
                    self._memo_version = self._tether.reconnections
                    self._memo.clear()
                yield
                if write and self._step:
                    self._tether.save(self._step)
                    self.saves += 1
        except BaseException:
            self._memo.clear()
            raise
        finally:
            self._reading, self._writing = was_reading, False
            if not self.connection.invalidated:
                roll_back(self.connection)
                if was_reading:
                    run(self.connection, "BEGIN")

    def outside_version(self) -> int:
        """A number that changes when another program writes to the file."""
        with self.reading():
            return self._tether.outside_changes

    @property
    def known_version(self) -> int:
        """The `outside_version` as last read, without a look at the file."""
        return self._tether.outside_changes

    def keep_mirror(self) -> None:
        """From now on her work survives whatever is done to the file: see `is_displaced`."""
        self._tether.keep_mirror()

    def is_displaced(self) -> bool:
        """Whether the file has gone, or lacks her work. Only a club with a mirror can be.

        It is then read as she left it, and cannot be changed until the file has her work again.
        """
        if not self._reading:
            with self._transaction(write=False, closely=True):
                pass
        return self._tether.is_displaced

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
            self._step = lambda copy: None  # it cannot be repeated, so the file is read again
        self._tether.look_again()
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
