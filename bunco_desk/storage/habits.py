"""Habits are the club's own ways that are not rules of the game. Each is a text under a key."""

from collections.abc import Mapping

from sqlalchemy import Connection, delete, func, insert, select

from bunco_desk.storage import schema
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.rows import fetch

STARTS = "starts"  # its usual time
PLACE = "place"  # where a drop-in group meets
DROP_IN = "drop in"  # whoever turns up plays
CALENDAR_NAME = "calendar name"  # its name before it was first renamed, which its events' ids have
KITTY_NAME = "kitty name"  # what it calls its own money, like "Christmas party"
KEEPS_CHANGE = "keeps change"  # someone has left change at the door
SETTING_UP = "setting up"  # the secretary has yet to take or skip the first step


def load_habits(club: ClubFile) -> Mapping[str, str]:
    def read(connection: Connection) -> dict[str, str]:
        return {row["key"]: row["value"] for row in fetch(connection, schema.habits)}

    return club.remembered("habits", read)


def save_habit(club: ClubFile, key: str, value: str) -> None:
    """Save a habit, or remove it if the value is empty."""
    if load_habits(club).get(key, "") != value:
        club.forget("habits")
        club.connection.execute(delete(schema.habits).where(schema.habits.c.key == key))
        if value:
            club.connection.execute(insert(schema.habits), {"key": key, "value": value})


def saves_so_far(club: ClubFile) -> int:
    """Return a number that grows with every change, and with every undo."""
    with club.reading() as connection:
        return connection.scalar(select(func.max(schema.saves.c.id))) or 0
