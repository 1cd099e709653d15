"""Copies of a club file, made through SQLite's backup API and kept apart from it."""

import hashlib
import sqlite3
import uuid
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from bunco_desk.folders import data_folder, file_name
from bunco_desk.storage.connection import open_sqlite
from bunco_desk.storage.failures import StorageRefusal, plain_failures

BEFORE_RESTORE, BEFORE_UPGRADE = "before a restore", "before an upgrade"

_STAMP = "%Y-%m-%d_%H-%M-%S-%f"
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
    """Newest first."""
    found = []
    for path in backup_folder(club_path).glob("*.bunco"):
        stamp, _, reason = path.stem.partition(" ")
        with suppress(ValueError):
            found.append(Backup(path, datetime.strptime(stamp, _STAMP), reason))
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
