"""The nights' headings are read once, and kept until a night's own row changes."""

from collections.abc import Mapping
from operator import itemgetter

from sqlalchemy import Connection

from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.storage import schema
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.rows import fetch

_heading_cells = itemgetter(
    "id",
    "date",
    "title",
    "kind",
    "finished",
    "host_id",
    "in_standings",
    "co_host_id",
    "cancelled",
    "starts",
    "place",
    "locked",
    "reopened",
    "note",
)


def load_headings(club: ClubFile) -> Mapping[int, NightHeading]:
    """Return every night's heading by its id, in date order."""

    def read(connection: Connection) -> dict[int, NightHeading]:
        rows = fetch(connection, schema.nights, "date, id")
        return {row["id"]: NightHeading(*_heading_cells(row)) for row in rows}

    return club.remembered("headings", read)
