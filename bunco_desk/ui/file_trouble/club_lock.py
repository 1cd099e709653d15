"""One window to a club."""

from pathlib import Path

from PySide6.QtCore import QLockFile, QSysInfo

from bunco_desk.domain.basics.errors import Refusal


def lock_club(path: Path) -> QLockFile:
    """A lock whose process is gone is taken over. A folder that cannot be written needs none."""
    lock = QLockFile(str(path.resolve().with_name(f".{path.resolve().name}.lock")))
    lock.setStaleLockTime(0)  # by whether its owner lives, never by its age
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
    """The name of the computer, which is the third line of a lock file."""
    try:
        return [*Path(lock.fileName()).read_text("utf-8", "replace").splitlines(), "", "", ""][2]
    except OSError:
        return ""
