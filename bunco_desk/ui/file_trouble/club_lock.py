"""This module keeps a club from being open in two windows at once."""

from pathlib import Path

from PySide6.QtCore import QLockFile, QSysInfo

from bunco_desk.domain.basics.errors import Refusal


def lock_club(path: Path) -> QLockFile:
    """Lock the club for this window, or refuse if another window has it.

    A lock whose process is gone is taken over. A folder that cannot be written needs none.
    """
    lock = QLockFile(str(path.resolve().with_name(f".{path.resolve().name}.lock")))
    lock.setStaleLockTime(0)  # a lock is stale when its owner is gone, never by its age
    if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError:
        return lock
    if (
        _holder(lock) != QSysInfo.machineHostName()
        and lock.removeStaleLockFile()
        and lock.tryLock(0)
    ):
        return lock  # left by a crash on another computer, and carried here with the folder
    raise Refusal(f"{path.name} is already open in another Bunco Desk window. Use that one.")


def _holder(lock: QLockFile) -> str:
    """Return the name of the computer that holds the lock, which is the third line of its file."""
    try:
        lines = Path(lock.fileName()).read_text("utf-8", "replace").splitlines()
    except OSError:
        return ""
    return lines[2] if len(lines) > 2 else ""
