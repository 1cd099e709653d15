"""This module writes bugs down in the log."""

import traceback
from datetime import datetime

from bunco_desk import __version__
from bunco_desk.folders import data_folder

_LARGEST_LOG = 1_000_000  # bytes, beyond which the log starts afresh


def log_bug(error: BaseException, after_saving: bool = False) -> str:
    """Write the traceback to the log, and give what to tell the user."""
    path = data_folder() / "bunco-desk.log"
    entry = f"--- {datetime.now():%Y-%m-%d %H:%M:%S}, version {__version__}\n"
    entry += "".join(traceback.format_exception(error))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        is_full = path.exists() and path.stat().st_size > _LARGEST_LOG
        with path.open("w" if is_full else "a", encoding="utf-8", errors="replace") as log:
            log.write(entry)
        where = f"The details are in {path}."
    except OSError:
        where = f"The cause was {error!r}."
    if after_saving:
        return f"That was saved, but then something went wrong inside Bunco Desk. {where}"
    return f"Something went wrong inside Bunco Desk. Your club is as it was last saved. {where}"
