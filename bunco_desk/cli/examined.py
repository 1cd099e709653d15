"""This remembers which club files were sound, so that a command need not examine one again."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bunco_desk.folders import data_folder
from bunco_desk.services.club import clubs
from bunco_desk.storage.club_file import ClubFile

_REMEMBERED = 20


def _stamp(path: Path) -> list[int]:
    """Return facts about a file that any write to it changes."""
    with suppress(OSError):
        facts = path.stat()
        return [facts.st_dev, facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns]
    return []


@contextmanager
def open_to_read(path: Path) -> Iterator[ClubFile]:
    """Open a club, and examine it unless it is just as it was when it last passed."""
    notes = data_folder() / "examined.json"
    stamp = _stamp(path)
    passed: list[object] = []
    with suppress(OSError, ValueError, TypeError):
        passed = list(json.loads(notes.read_text("ascii")))
    with clubs.open_club(path, examine=stamp not in passed) as club:
        if stamp not in passed:
            with suppress(OSError):
                notes.parent.mkdir(parents=True, exist_ok=True)
                notes.write_text(json.dumps([stamp, *passed][:_REMEMBERED]), "ascii")
        yield club
