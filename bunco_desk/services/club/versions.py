"""When a club has two versions, these services keep both, compare them and go on with one."""

import os
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.folders import unused_path
from bunco_desk.services.club.safekeeping import RESTORE, Contents, back_up, contents_in, swap_in
from bunco_desk.storage import backups
from bunco_desk.storage.backups import Backup, draft_copy, take_backup
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.connection import driver_of
from bunco_desk.storage.examining import revision_of
from bunco_desk.storage.failures import (
    Damaged,
    NewerFormat,
    NotAClub,
    StorageRefusal,
    plain_failures,
)
from bunco_desk.storage.saves import has_save, lacks_work_of, latest_save
from bunco_desk.storage.sqlite_file import open_sqlite

_OUR_OWN_COPIES = (" backup ", " (damaged ", " (set aside ")
_Done = Counter[tuple[str, str]]  # the time and label of each action, newest first


@dataclass(frozen=True, slots=True)
class Version:
    """A version is described by what it holds, and by what was done only in it."""

    contents: Contents
    changed: datetime | None  # the time of its last action
    only_here: tuple[str, ...]  # what was done in it and not in the other, newest first
    is_behind: bool = False  # the other has grown from it, and has all that it has


def save_hers(club: ClubFile) -> Backup:
    """Back up the club as the secretary left it, whatever its file now holds."""
    with club.reading() as connection:
        return take_backup(club.path, backups.HER_VERSION, driver_of(connection))


def save_hers_in(club: ClubFile, folder: Path) -> Path:
    """Save the club as the secretary left it in a folder of her choice. Never overwrite a file."""
    with club.reading() as connection, draft_copy(driver_of(connection), folder) as draft:
        name = f"{club.path.stem} backup {date.today()}"
        return draft.replace(unused_path(folder, name, ".bunco"))


def is_readable(path: Path) -> bool:
    """Return whether a file is a sound club that this version can open."""
    try:
        revision_of(path, examine=True)
    except (Damaged, NotAClub, NewerFormat):
        return False
    return True


def save_other(club: ClubFile) -> Backup | None:
    """Back up what has taken the club's place, or return `None` if that is no readable club."""
    return backups.backup_for(club.path, backups.OTHER_VERSION) if is_readable(club.path) else None


def compare(club: ClubFile, other: Path | None) -> tuple[Version, Version | None]:
    """Describe the secretary's version and the `other`. Refuse another that cannot be read."""
    with club.reading() as connection:
        ours = driver_of(connection)
        if other is None:
            return _version(ours, ours), None
        revision_of(other, examine=True)
        with plain_failures(other, saving=False), closing(open_sqlite(other)) as theirs:
            return _version(ours, theirs), _version(theirs, ours)


def _done(file: sqlite3.Connection) -> _Done:
    query = "SELECT at, label FROM actions WHERE state IN ('done', 'kept') ORDER BY id DESC"
    return Counter(file.execute(query))


def _version(file: sqlite3.Connection, other: sqlite3.Connection) -> Version:
    done, elsewhere = _done(file), _done(other)
    own = tuple(label for _, label in (done - elsewhere).elements())
    # A restore keeps the history and the tokens of the work that it takes back.
    went_back = any(label.startswith(RESTORE) for _, label in elsewhere - done)
    is_behind = not own and not went_back and has_save(other, latest_save(file))
    changed = next((datetime.fromisoformat(at) for at, _ in done), None)
    return Version(contents_in(file), changed, own, is_behind)


def put_hers_back(club: ClubFile) -> Path | None:
    """Put the secretary's version, with its undo, in the place of what displaced it.

    Return where that other file is kept. One that cannot be backed up is renamed.
    """
    path = club.path.resolve()
    other = None
    with suppress(StorageRefusal):  # it is then set aside, beside the club file
        other = save_other(club)
    with club.reading() as connection:
        ours = driver_of(connection)
        if other is not None:
            backups.copy_database(ours, path)
            kept: Path | None = other.path
        elif not path.parent.is_dir():
            raise Refusal(f"The folder {path.parent} is not there. Plug its drive back in first.")
        else:
            with draft_copy(ours, path.parent) as draft:
                kept = swap_in(draft, path, "set aside")
    back_up(club, "on keeping your version")
    return kept


def lost_work(club: ClubFile) -> list[Path]:
    """Return the backup from the last time that the file was replaced, if it has lost work."""
    kept = [
        backup.path
        for backup in backups.list_backups(club.path)
        if backup.reason == backups.HER_VERSION
    ]
    return [path for path in kept[:1] if lacks_work_of(club.path, path)]


def namesakes(path: Path) -> list[Path]:
    """Return the club files beside this one whose names are its own with something added."""
    names: list[str] = []
    with suppress(OSError):
        names = [n for n in os.listdir(path.parent) if n.startswith(path.stem) and n != path.name]
    return [
        path.with_name(name)
        for name in sorted(names)
        if name.endswith(path.suffix) and not name[len(path.stem) :].startswith(_OUR_OWN_COPIES)
    ]


def is_conflict_copy(path: Path, namesake: Path) -> bool:
    """Return whether a namesake is a sync tool's copy of this club.

    Some tools say so in the name. Others add only a number, or a computer's name.
    """
    added = namesake.name[len(path.stem) :].casefold()
    return "conflict" in added or backups.is_same_club(path, namesake)
