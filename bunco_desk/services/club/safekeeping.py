"""These services back the club up, and bring a backup back."""

import os
import shutil
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from sqlalchemy import Connection, delete, insert, select

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import day_name
from bunco_desk.folders import unused_path
from bunco_desk.services.club.opening import back_up_file
from bunco_desk.storage import backups, journal, schema
from bunco_desk.storage.backups import Backup, draft_copy, list_backups, take_backup
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.connection import connect, driver_of
from bunco_desk.storage.examining import revision_of
from bunco_desk.storage.failures import Damaged, NotAClub, plain_failures
from bunco_desk.storage.migrating import migrate
from bunco_desk.storage.saves import take_saves
from bunco_desk.storage.sqlite_file import open_sqlite
from bunco_desk.storage.terms import pot_of, rules_of

RESTORE = "Restore the backup"


@dataclass(frozen=True, slots=True)
class Contents:
    """This sums up what a club file holds, so that two can be told apart."""

    club: str
    people: int
    nights: int
    last_night: date | None


def back_up(club: ClubFile, reason: str) -> str | None:
    """Back the club up, and return what went wrong, if anything: a failure must not stop work.

    Do nothing inside a larger change, or if the file is as it was at the last backup.
    """
    return None if club.is_changing else back_up_file(club.path, reason)


def save_copy(club: ClubFile, folder: Path, name: str | None = None) -> Path:
    """Save a backup in a folder of the secretary's choice. Never overwrite a file."""
    with draft_copy(club.path, folder) as draft:
        return draft.replace(
            unused_path(folder, name or f"{club.path.stem} backup {date.today()}", ".bunco")
        )


def contents_of(path: Path) -> Contents:
    """Sum up a club file without upgrading it, from columns that every format has."""
    revision_of(path)
    with plain_failures(path, saving=False), connect(path) as connection:
        return contents_in(driver_of(connection))


def contents_in(file: sqlite3.Connection) -> Contents:
    """Sum up an open club file. Only finished nights are counted."""
    name, people, nights, last = file.execute(
        "SELECT name, (SELECT count(*) FROM people), (SELECT count(*) FROM nights WHERE finished),"
        " (SELECT max(date) FROM nights WHERE finished) FROM club"
    ).fetchone()
    return Contents(name, people, nights, last and date.fromisoformat(last))


def latest_good_backup(club_path: Path) -> Backup | None:
    """Return the newest backup that is undamaged and can be shown, if there is one."""
    for backup in list_backups(club_path):
        with suppress(Refusal):
            revision_of(backup.path, examine=True)
            if _has_readable_terms(backup.path):
                return backup
    return None


def _has_readable_terms(path: Path) -> bool:
    """Check the club's terms, since a club is backed up on opening, even one with a fault."""
    with suppress(Exception), closing(open_sqlite(path)) as file:
        ((rules, pot),) = file.execute("SELECT rules, pot FROM club")
        return bool(rules_of(rules) and pot_of(pot))
    return False


def restore(club_path: Path, source: Path) -> Path | None:
    """Put a backup in the club's place, and return where the file that it replaced is kept.

    Undo ends. The history stays, and says that this was done.
    """
    revision_of(source, examine=True)
    try:
        revision_of(club_path, examine=True)
        is_sound = True
    except (Damaged, NotAClub):
        is_sound = False
    taken = next((b.at for b in backups.all_backups(club_path) if b.path == source), None)
    with draft_copy(source, club_path.parent) as draft:
        migrate(draft)
        when = taken or datetime.fromtimestamp(source.stat().st_mtime)
        _note_restore(
            draft,
            club_path if is_sound else None,
            f"{RESTORE} of {day_name(when.date())}, {when:%H:%M}",
        )
        if is_sound:
            kept = take_backup(club_path, backups.BEFORE_RESTORE).path
            backups.copy_database(draft, club_path)
            return kept
        return swap_in(draft, club_path)


def swap_in(draft: Path, club_path: Path, was: str = "damaged") -> Path | None:
    """Put `draft` in the club file's place, and return where the old file is kept.

    The old file's journal goes with it, or SQLite would replay that on the new one.
    """
    kept = unused_path(
        club_path.parent, f"{club_path.stem} ({was} {date.today()})", club_path.suffix
    )
    existed = os.path.exists(club_path)
    try:
        for ending in ("-journal", ""):
            with suppress(FileNotFoundError):
                Path(f"{club_path}{ending}").rename(f"{kept}{ending}")
    except PermissionError:  # Windows lets nobody rename a file that the window has open
        shutil.copy2(club_path, kept)
        with club_path.open("rb+") as file:
            file.write(draft.read_bytes())
            file.truncate()
            os.fsync(file.fileno())
    else:
        draft.replace(club_path)
    return kept if existed else None


def _note_restore(draft: Path, current: Path | None, label: str) -> None:
    with ClubFile(draft) as restored, restored.rewriting_history() as connection:
        if current is not None:
            with ClubFile.open(current) as club, club.reading() as theirs:
                _join_histories(connection, theirs)
                take_saves(driver_of(connection), driver_of(theirs))
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        connection.execute(insert(schema.actions), {"at": now, "label": label, "state": "kept"})
        journal.end_undo(connection)


def _join_histories(restored: Connection, current: Connection) -> None:
    """Give the restored file the current history, then whatever was done only in its own."""
    own, history = (
        [dict(row) for row in file.execute(select(schema.actions)).mappings()]
        for file in (restored, current)
    )
    restored.execute(delete(schema.actions))
    restored.execute(insert(schema.actions), history)
    unmatched = Counter((row["at"], row["label"]) for row in history)
    for row in own:
        unmatched[row["at"], row["label"]] -= 1
        if unmatched[row["at"], row["label"]] < 0:
            restored.execute(insert(schema.actions), {**row, "id": None})
