"""Bunco Desk runs a bunco club, from the door to the leaderboard."""

import sys

from bunco_desk._old_names import OldNameFinder

__version__ = "0.3.0"
APP_NAME = "Bunco Desk"

sys.meta_path.insert(0, OldNameFinder())
