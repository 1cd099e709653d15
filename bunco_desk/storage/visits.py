"""Who came to which night is read here, without loading the nights."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import ColumnElement, func, select

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.schema import nights, players

_CAME = (players.c.night_id == nights.c.id, ~players.c.absent, nights.c.kind == "club")


def load_visitors(club: ClubFile, night_ids: Sequence[int]) -> dict[int, set[PersonId]]:
    """Return who came to each of these club nights."""
    visitors: dict[int, set[PersonId]] = {night: set() for night in night_ids}
    query = select(nights.c.id, players.c.person_id).where(*_CAME, nights.c.id.in_(night_ids))
    with club.reading() as connection:
        for night, person in connection.execute(query):
            visitors[night].add(person)
    return visitors


def load_first_visits(club: ClubFile) -> dict[PersonId, date]:
    """Return the date of each person's first finished club night."""
    return _one_day_each(club, func.min(nights.c.date), nights.c.finished)


def load_last_visits(club: ClubFile, before: date) -> dict[PersonId, date]:
    """Return the date of each person's latest club night before a day, finished or not."""
    return _one_day_each(club, func.max(nights.c.date), ~nights.c.cancelled, nights.c.date < before)


def _one_day_each(
    club: ClubFile, day: ColumnElement[date], *which: ColumnElement[bool]
) -> dict[PersonId, date]:
    query = select(players.c.person_id, day).where(*_CAME, *which).group_by(players.c.person_id)
    with club.reading() as connection:
        return {row[0]: row[1] for row in connection.execute(query)}


def load_headcounts(club: ClubFile, before: date, most: int) -> list[tuple[date, int]]:
    """Return the date and headcount of the latest club nights with players, the newest first."""
    query = (
        select(nights.c.date, func.count())
        .where(*_CAME, ~nights.c.cancelled, nights.c.date < before)
        .group_by(nights.c.id)
        .order_by(nights.c.date.desc())
        .limit(most)
    )
    with club.reading() as connection:
        return [(day, headcount) for day, headcount in connection.execute(query)]
