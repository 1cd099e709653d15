"""Bunco Desk: run a bunco club from the door to the leaderboard."""

__version__ = "0.2.0"
APP_NAME = "Bunco Desk"
