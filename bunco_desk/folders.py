"""This module says where the app keeps things on this computer."""

import os
import re
from itertools import count
from pathlib import Path

import platformdirs

from bunco_desk import APP_NAME
from bunco_desk.domain.basics.errors import Refusal

# This variable names one folder to hold everything below, for a portable copy or for tests.
HOME_VARIABLE = "BUNCO_DESK_HOME"
_LONGEST_NAME = 150  # bytes


def clubs_folder() -> Path:
    """Return where a new club goes unless the secretary chooses somewhere else."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home) / "clubs" if home else platformdirs.user_documents_path() / APP_NAME


def data_folder() -> Path:
    """Return the folder that holds the settings and the log."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home) / "data" if home else platformdirs.user_data_path(APP_NAME, appauthor=False)


def her_folder(downloads: bool = False) -> str:
    """Return where a file dialog starts: Documents or Downloads, never the app's own folder."""
    usual = platformdirs.user_downloads_path() if downloads else platformdirs.user_documents_path()
    return str(usual if usual.is_dir() else Path.home())


def sample_path() -> Path:
    return clubs_folder() / "Sample club.bunco"


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"The folder {folder} cannot be made: {error.strerror}.") from None
    return folder


def file_name(words: str) -> str:
    """Turn these words into a name that Windows, macOS and Linux all take."""
    name = " ".join(re.sub(r'[<>:"/\\|?*]', " ", words).split())
    name = name.encode()[:_LONGEST_NAME].decode(errors="ignore").strip(". ")
    # Windows looks only at what comes before the first dot.
    reserved = r"^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(?=\.|$)"
    return re.sub(reserved, r"\1 club", name, flags=re.IGNORECASE) or "club"


def unused_path(folder: Path, words: str, suffix: str = "") -> Path:
    """Return a path named after these words, with a number added if that name is taken."""
    names = (file_name(words) + (f" {n}" if n > 1 else "") + suffix for n in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))
