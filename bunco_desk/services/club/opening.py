"""These services look after a club file before it is opened.

None of them imports SQLAlchemy, so they can run on another core while that loads.
"""

from pathlib import Path

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.drafts import clear_drafts
from bunco_desk.storage import backups
from bunco_desk.storage.backups import list_backups, take_backup
from bunco_desk.storage.examining import revision_of


def make_ready(path: Path) -> str | None:
    """Examine a club file that is about to be opened, and back it up. May run on any thread.

    Refuse a file that cannot be opened. Return what went wrong with the backup, if anything.
    """
    revision_of(path, examine=True)
    for folder in (path.parent, backups.backup_folder(path)):
        clear_drafts(folder)
    backups.keep_missing_work(path)
    return back_up_file(path, "on opening")


def missing_work_warning(path: Path) -> str | None:
    """Say so if an older version was synced over the closed club, and keep the backup."""
    if backup := backups.keep_missing_work(path):
        return (
            f"{path} lacks work that was done on this computer. {backup.path} has it. "
            "Open the club in the window to compare them."
        )
    return None


def back_up_file(path: Path, reason: str) -> str | None:
    """Back up a club file that has changed, and return what went wrong, if anything."""
    try:
        if not backups.is_backed_up(path):
            take_backup(path, reason)
            return None
        newest = list_backups(path)[0]
        if newest.reason == backups.WHILE_WORKING and reason != backups.WHILE_WORKING:
            backups.with_reason(newest, reason)  # so that it is kept
    except (Refusal, OSError) as trouble:
        return f"The automatic backup failed. {trouble}"
    return None
