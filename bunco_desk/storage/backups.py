"""Copies of a club file, made through SQLite's backup API and kept apart from it."""

import hashlib
import re
import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from bunco_desk.folders import data_folder, file_name
from bunco_desk.storage.connection import open_sqlite
from bunco_desk.storage.failures import StorageRefusal, plain_failures

BEFORE_RESTORE, BEFORE_UPGRADE = "before a restore", "before an upgrade"

_STAMP = "%Y-%m-%d_%H-%M-%S-%f"
_WHICH_CLUB = "SELECT name, (SELECT at FROM actions ORDER BY id LIMIT 1) FROM club"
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
    paths, club = list(own.glob("*.bunco")), _ask(club_path, _WHICH_CLUB)
    for folder in own.parent.glob("*") if club else ():
        theirs = [] if folder == own else list(folder.glob("*.bunco"))
        if theirs and _ask(max(theirs), _WHICH_CLUB) == club:
            paths += theirs
    return _newest_first(paths)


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
            year, month, day, hour, minute, second, micro = map(int, re.split("[-_]", stamp))
            at = datetime(year, month, day, hour, minute, second, micro)
            found.append(Backup(path, at, reason))
    return sorted(found, key=lambda backup: backup.at, reverse=True)


def copy_database(source: Path, target: Path) -> None:
    """A consistent copy, even while another program writes. `target` must exist."""

    def give_up_if_locked(status: int, _left: int, _pages: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StorageRefusal(
                f"{source}: Another program is using the file. Try again in a moment."
            )

    with (
        plain_failures(target),
        closing(open_sqlite(source)) as old,
        closing(open_sqlite(target)) as new,
    ):
        old.backup(new, progress=give_up_if_locked)


@contextmanager
def draft_copy(source: Path, folder: Path) -> Iterator[Path]:
    """A hidden copy in `folder`, which is removed unless the block moves it."""
    draft = folder / f".{uuid.uuid4().hex}.draft"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        draft.touch()
        copy_database(source, draft)
        yield draft
    except OSError as error:
        raise StorageRefusal(f"A copy cannot be saved in {folder}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def take_backup(club_path: Path, reason: str) -> Backup:
    now, folder = datetime.now(), backup_folder(club_path)
    with draft_copy(club_path, folder) as draft:
        backup = Backup(
            draft.replace(folder / f"{now.strftime(_STAMP)} {reason}.bunco"), now, reason
        )
        for old in thinned_out(list_backups(club_path), now):
            old.path.unlink(missing_ok=True)
    return backup


def thinned_out(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    """Of backups given newest first, those to delete. What a restore or upgrade replaced stays."""
    periods, surplus = set(), []
    for number, backup in enumerate(backups):
        period = backup.at.strftime(next(form for age, form in _THINNING if now - backup.at <= age))
        if (
            period in periods
            and number >= _NEWEST_KEPT
            and backup.reason not in (BEFORE_RESTORE, BEFORE_UPGRADE)
        ):
            surplus.append(backup)
        periods.add(period)
    return surplus
