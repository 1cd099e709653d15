"""Backups are copies of a club file, made through SQLite's backup API and kept apart from it."""

import hashlib
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from heapq import merge
from pathlib import Path

from bunco_desk.drafts import draft_in
from bunco_desk.folders import data_folder, file_name
from bunco_desk.storage.failures import StorageRefusal, plain_failures
from bunco_desk.storage.saves import lacks_work_of
from bunco_desk.storage.sqlite_file import open_sqlite

BEFORE_RESTORE = "before a restore"
BEFORE_UPGRADE = "before an upgrade"

# The secretary's work that the club file lost to another version, and that version.
HER_VERSION = "your work, from before the file was replaced"
OTHER_VERSION = "the other version"
WHILE_WORKING = "while you were working"  # only ever the newest
_ALWAYS_KEPT = (BEFORE_RESTORE, BEFORE_UPGRADE, HER_VERSION, OTHER_VERSION)
_STAMP = "%Y-%m-%d_%H-%M-%S-%f"
_WHICH_CLUB = "SELECT name, (SELECT at FROM actions ORDER BY id LIMIT 1) FROM club"
_STARTED = "SELECT at FROM actions ORDER BY id LIMIT 1"
_HOW_FAR = (
    "SELECT id, at, label, (SELECT count(*) FROM actions WHERE state = 'undone') "
    "FROM actions ORDER BY id DESC LIMIT 1"
)
_NEWEST_KEPT = 10
# Up to each age, the last backup of each day, week, month or year is kept.
_THINNING = (
    (timedelta(days=14), "%Y-%m-%d"),
    (timedelta(weeks=10), "%G-W%V"),
    (timedelta(days=730), "%Y-%m"),
    (timedelta.max, "%Y"),
)


@dataclass(frozen=True, slots=True)
class Backup:
    """A backup is a file whose name says when it was made, and why."""

    path: Path
    at: datetime
    reason: str
    number: int = 0  # in the order made, which a wrong clock cannot upset


Source = Path | sqlite3.Connection


def backup_folder(club_path: Path) -> Path:
    """Return a club's backup folder. It goes by the file's path, so a damaged file has one too."""
    where = hashlib.sha256(bytes(club_path.resolve())).hexdigest()[:10]
    return data_folder() / "backups" / f"{file_name(club_path.stem)} {where}"


def list_backups(club_path: Path) -> list[Backup]:
    """Return the backups made while the club file was at this path, newest first."""
    return _newest_first(backup_folder(club_path).glob("*.bunco"))


def all_backups(club_path: Path) -> list[Backup]:
    """Return the club's backups, with those from before its file was moved or renamed."""
    own = backup_folder(club_path)
    lists = [list_backups(club_path)]
    club = _first_row(club_path, _WHICH_CLUB)
    if club:
        for folder in own.parent.glob("*"):
            theirs = [] if folder == own else _newest_first(folder.glob("*.bunco"))
            if theirs and _first_row(theirs[0].path, _WHICH_CLUB) == club:
                lists.append(theirs)
    now = datetime.now()
    return list(merge(*lists, key=lambda backup: (backup.at <= now, backup.at), reverse=True))


def is_same_club(one: Path, other: Path) -> bool:
    """Return whether both files were started at one moment. Names do not say: they can change."""
    started = _first_row(one, _STARTED)
    return started is not None and started == _first_row(other, _STARTED)


def is_backed_up(club_path: Path) -> bool:
    """Return whether the newest backup's journal has come as far as the club file's.

    The file's own time says nothing, since it may have been copied or restored.
    """
    newest = list_backups(club_path)[:1]
    latest_action = _first_row(club_path, _HOW_FAR)
    return bool(newest and latest_action) and _first_row(newest[0].path, _HOW_FAR) == latest_action


def _first_row(path: Path, query: str) -> object:
    """Return the query's first row, or `None` from a file that cannot be read."""
    with suppress(sqlite3.Error), closing(open_sqlite(path)) as file:
        return file.execute(query).fetchone()
    return None


def _newest_first(paths: Iterable[Path]) -> list[Backup]:
    backups = []
    for path in paths:
        stamp, _, reason = path.stem.partition(" ")
        with suppress(ValueError):
            # Not `strptime`, whose first use would slow every start.
            year, month, day, hour, minute, second, micro, *number = map(
                int, re.split("[-_]", stamp)
            )
            at = datetime(year, month, day, hour, minute, second, micro)
            backups.append(Backup(path, at, reason, *number[:1]))
    # Among those without a number, a time that is still to come was a wrong clock's.
    now = datetime.now()
    return sorted(
        backups, key=lambda backup: (backup.number, backup.at <= now, backup.at), reverse=True
    )


def copy_into(source: Source, target: sqlite3.Connection) -> None:
    """Make a consistent copy, even while another program writes."""

    def give_up_if_locked(status: int, _left: int, _pages: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StorageRefusal(
                f"{source}: Another program is using the file. Try again in a moment."
            )

    if isinstance(source, sqlite3.Connection):
        source.backup(target, progress=give_up_if_locked)
    else:
        with closing(open_sqlite(source)) as file:
            file.backup(target, progress=give_up_if_locked)


def copy_database(source: Source, target: Path) -> None:
    """Copy a database over `target`, which must exist."""
    with plain_failures(target, saving=False), closing(open_sqlite(target)) as new:
        copy_into(source, new)


@contextmanager
def draft_copy(source: Source, folder: Path) -> Iterator[Path]:
    """Yield a hidden copy in `folder`, which is removed unless the block moves it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with draft_in(folder) as draft:
            draft.touch()
            copy_database(source, draft)
            yield draft
    except OSError as error:
        raise StorageRefusal(f"A copy cannot be saved in {folder}: {error.strerror}.") from None


def take_backup(club_path: Path, reason: str, source: Source | None = None) -> Backup:
    """Back up the club file, or another `source` of that club, and thin out older backups."""
    now = datetime.now()
    folder = backup_folder(club_path)
    if source is None and reason != OTHER_VERSION:
        keep_missing_work(club_path)
    earlier = list_backups(club_path)
    number = earlier[0].number + 1 if earlier else 1
    with draft_copy(source or club_path, folder) as draft:
        path = draft.replace(folder / f"{now.strftime(_STAMP)}_{number} {reason}.bunco")
        made = [Backup(path, now, reason, number), *earlier]
        if (
            earlier
            and earlier[0].reason == WHILE_WORKING
            and not lacks_work_of(path, earlier[0].path)
        ):
            made.pop(1).path.unlink(missing_ok=True)
        # Ages are taken from the oldest of the newest, or a clock that is years ahead for a day
        # would thin out all the rest.
        for old in thinned_out(made, min(backup.at for backup in made[:_NEWEST_KEPT])):
            old.path.unlink(missing_ok=True)
    return made[0]


def missing_work(club_path: Path) -> Backup | None:
    """Return the last backup if it has work that the file lacks, as after a bad sync."""
    for latest in list_backups(club_path)[:1]:
        if (
            latest.reason != OTHER_VERSION
            and lacks_work_of(club_path, latest.path)
            and is_same_club(club_path, latest.path)
        ):
            return latest
    return None


def keep_missing_work(club_path: Path) -> Backup | None:
    """Mark the backup with the `missing_work`, so that it is never thinned out, and return it."""
    backup = missing_work(club_path)
    if backup is not None:
        with suppress(OSError):
            return replace(backup, path=with_reason(backup, HER_VERSION), reason=HER_VERSION)
    return backup


def backup_for(club_path: Path, reason: str) -> Backup:
    """Return the newest backup if it is current and has this reason. Otherwise take one."""
    for newest in list_backups(club_path)[:1]:
        is_current = is_backed_up(club_path) and not lacks_work_of(newest.path, club_path)
        if newest.reason == reason and is_current:
            return newest
    return take_backup(club_path, reason)


def with_reason(backup: Backup, reason: str) -> Path:
    """Rename a backup to give it another reason, and return its new path."""
    stamp = backup.path.stem.partition(" ")[0]
    return backup.path.rename(backup.path.with_name(f"{stamp} {reason}.bunco"))


def thinned_out(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    """Return which of these backups, given newest first, are to be deleted.

    The ten newest stay, and the last of each period. So does every one that was taken because
    something was being replaced.
    """
    periods = set()
    surplus = []
    for number, backup in enumerate(backups):
        period = backup.at.strftime(next(form for age, form in _THINNING if now - backup.at <= age))
        if period in periods and number >= _NEWEST_KEPT and backup.reason not in _ALWAYS_KEPT:
            surplus.append(backup)
        periods.add(period)
    return surplus
