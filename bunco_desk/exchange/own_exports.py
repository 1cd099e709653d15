"""An export that picks its own name replaces only a file that is just as an export left it.

This computer keeps a fingerprint of each such file. Any other file may hold someone's work.
"""

import hashlib
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from bunco_desk.folders import data_folder

_FILE = "exports.txt"
_MOST_REMEMBERED = 2000


def safe_target(usual: Path) -> Path:
    """Return `usual`, or else the first numbered name, where writing would lose nothing."""
    known = set(_remembered())
    numbered = (usual.with_stem(f"{usual.stem} {n}") if n > 1 else usual for n in count(1))
    return next(
        path for path in numbered if not os.path.lexists(path) or _fingerprint(path) in known
    )


def remember_export(path: Path) -> None:
    """Note a file that was just written. If that fails, the next export only takes a new name."""
    if fingerprint := _fingerprint(path):
        latest = [*_remembered(), fingerprint][-_MOST_REMEMBERED:]
        with suppress(OSError):
            data_folder().mkdir(parents=True, exist_ok=True)
            (data_folder() / _FILE).write_text("\n".join(latest), encoding="ascii")


def _remembered() -> list[str]:
    try:
        return (data_folder() / _FILE).read_text(encoding="ascii").split()
    except (OSError, ValueError):
        return []


def _fingerprint(path: Path) -> str | None:
    """Digest a file's name with its content, so that a renamed copy is not taken for an export."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256")
            digest.update(os.fsencode(path.name))
            return digest.hexdigest()
    return None
