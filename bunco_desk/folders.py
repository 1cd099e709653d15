"""Where the app keeps things on this computer."""

import os
from pathlib import Path

import platformdirs

from bunco_desk import APP_NAME

# Names one folder to hold everything below, for a portable copy or for tests.
HOME_VARIABLE = "BUNCO_DESK_HOME"


def clubs_folder() -> Path:
    """Where a new club goes unless she chooses somewhere else."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home) / "clubs" if home else platformdirs.user_documents_path() / APP_NAME


def data_folder() -> Path:
    """Settings and the log."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home) / "data" if home else platformdirs.user_data_path(APP_NAME, appauthor=False)


def sample_path() -> Path:
    return clubs_folder() / "Sample club.bunco"
