"""Copies of a club file, made through SQLite's backup API and kept apart from it."""

import hashlib
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from heapq import merge
from pathlib import Path

from bunco_desk.drafts import draft_in
from bunco_desk.folders import data_folder, file_name
from bunco_desk.storage.connection import open_sqlite
from bunco_desk.storage.failures import StorageRefusal, plain_failures
from bunco_desk.storage.saves import lacks_work_of

BEFORE_RESTORE, BEFORE_UPGRADE = "before a restore", "before an upgrade"

# Her work that the club file lost to another version, and that version.
HER_VERSION, OTHER_VERSION = "your work, from before the file was replaced", "the other version"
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
    path: Path
    at: datetime
    reason: str
    number: int = 0  # in the order made, which a wrong clock cannot upset


Source = Path | sqlite3.Connection


def backup_folder(club_path: Path) -> Path:
    """Found by where the club file is, so that it is found when the file cannot be read."""
    where = hashlib.sha256(bytes(club_path.resolve())).hexdigest()[:10]
    return data_folder() / "backups" / f"{file_name(club_path.stem)} {where}"


def list_backups(club_path: Path) -> list[Backup]:
    """Those made while the club file was at this path, newest first."""
    return _newest_first(backup_folder(club_path).glob("*.bunco"))


def all_backups(club_path: Path) -> list[Backup]:
    """With those from wherever the same club was before it was moved or renamed."""
    own = backup_folder(club_path)
    lists, club = [list_backups(club_path)], _ask(club_path, _WHICH_CLUB)
    for folder in own.parent.glob("*") if club else ():
        theirs = [] if folder == own else _newest_first(folder.glob("*.bunco"))
        if theirs and _ask(theirs[0].path, _WHICH_CLUB) == club:
            lists.append(theirs)
    now = datetime.now()
    return list(merge(*lists, key=lambda backup: (backup.at <= now, backup.at), reverse=True))


def is_same_club(one: Path, other: Path) -> bool:
    """By the moment at which each was started, since a club can be renamed."""
    started = _ask(one, _STARTED)
    return started is not None and started == _ask(other, _STARTED)


def is_backed_up(club_path: Path) -> bool:
    """By the journal, because a copied or restored file's own time says nothing."""
    newest, now = list_backups(club_path)[:1], _ask(club_path, _HOW_FAR)
    return bool(newest and now) and _ask(newest[0].path, _HOW_FAR) == now


def _ask(path: Path, query: str) -> object:
    """One row, or `None` from a file that cannot be read."""
    with suppress(sqlite3.Error), closing(open_sqlite(path)) as file:
        return file.execute(query).fetchone()
    return None


def _newest_first(paths: Iterable[Path]) -> list[Backup]:
    found = []
    for path in paths:
        stamp, _, reason = path.stem.partition(" ")
        with suppress(ValueError):
            # Not `strptime`, whose first use would slow every start.
            year, month, day, hour, minute, second, micro, *n = map(int, re.split("[-_]", stamp))
            at = datetime(year, month, day, hour, minute, second, micro)
            found.append(Backup(path, at, reason, *n[:1]))
    # Among those without a number, a time that is still to come was a wrong clock's.
    now = datetime.now()
    return sorted(found, key=lambda b: (b.number, b.at <= now, b.at), reverse=True)


def copy_into(source: Source, target: sqlite3.Connection) -> None:
    """A consistent copy, even while another program writes."""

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
    """`target` must exist."""
    with plain_failures(target, saving=False), closing(open_sqlite(target)) as new:
        copy_into(source, new)


@contextmanager
def draft_copy(source: Source, folder: Path) -> Iterator[Path]:
    """A hidden copy in `folder`, which is removed unless the block moves it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with draft_in(folder) as draft:
            draft.touch()
            copy_database(source, draft)
            yield draft
    except OSError as error:
        raise StorageRefusal(f"A copy cannot be saved in {folder}: {error.strerror}.") from None


def take_backup(club_path: Path, reason: str, source: Source | None = None) -> Backup:
    """Of the club file, or of another `source` of that club."""
    now, folder, earlier = datetime.now(), backup_folder(club_path), list_backups(club_path)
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


def backup_for(club_path: Path, reason: str) -> Backup:
    """The newest backup, if it was made for this reason of the file as it is. Else a new one."""
    for newest in list_backups(club_path)[:1]:
        is_current = is_backed_up(club_path) and not lacks_work_of(newest.path, club_path)
        if newest.reason == reason and is_current:
            return newest
    return take_backup(club_path, reason)


def with_reason(backup: Backup, reason: str) -> Path:
    stamp = backup.path.stem.partition(" ")[0]
    return backup.path.rename(backup.path.with_name(f"{stamp} {reason}.bunco"))


def thinned_out(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    """Of backups given newest first, those to delete. What was once replaced stays."""
    periods, surplus = set(), []
    for number, backup in enumerate(backups):
        period = backup.at.strftime(next(form for age, form in _THINNING if now - backup.at <= age))
        if period in periods and number >= _NEWEST_KEPT and backup.reason not in _ALWAYS_KEPT:
            surplus.append(backup)
        periods.add(period)
    return surplus
