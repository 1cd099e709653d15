"""This store knows which movements came from a secretary's own checkbook."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import date

from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.rows import fetch, sync
from bunco_desk.storage.schema import checkbook_lines


@dataclass(frozen=True, slots=True)
class Origin:
    """An origin is the checkbook that brought a movement, and how it worded that line."""

    account: str
    opened: date
    what: str
    reference: str


def load_origins(club: ClubFile) -> dict[int | None, Origin]:
    """Return the origins by the ids of their movements, some of which may be void by now."""
    rows = map(dict, fetch(club.connection, checkbook_lines, "entry"))
    return {row.pop("entry"): Origin(**row) for row in rows}


def save_origins(club: ClubFile, origins: Mapping[int | None, Origin]) -> None:
    """Put these in place of all that are kept. It must be inside a change."""
    rows = ({"entry": entry, **asdict(origin)} for entry, origin in origins.items())
    sync(club.connection, checkbook_lines, fetch(club.connection, checkbook_lines, "entry"), rows)
