"""This store keeps the seasons that the club has set up, with their statuses and picks."""

from collections.abc import Sequence
from dataclasses import asdict, fields, replace

from sqlalchemy import Connection

from bunco_desk.domain.model.seasons import Ranking, Season
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.rows import Row, add, fetch, sync
from bunco_desk.storage.schema import season_picks, season_roles, seasons


def load_seasons(club: ClubFile) -> Sequence[Season]:
    return club.remembered("seasons", _read)


def _read(connection: Connection) -> list[Season]:
    roles = fetch(connection, season_roles)
    picks = fetch(connection, season_picks, "award, person_id")
    return [
        Season(
            row["name"],
            row["start"],
            row["end"],
            Ranking(*(row[field.name] for field in fields(Ranking))),
            row["id"],
            row["closed"],
            tuple((r["person_id"], r["role"]) for r in roles if r["season_id"] == row["id"]),
            tuple((p["award"], p["person_id"]) for p in picks if p["season_id"] == row["id"]),
        )
        for row in fetch(connection, seasons, "start")
    ]


def save_season(club: ClubFile, season: Season) -> Season:
    """Save a season, and return it as stored. An id of 0 adds it."""
    if not season.id:
        (row,), _, _ = _rows(season)
        season = replace(season, id=add(club.connection, seasons, {**row, "id": None}))
        club.forget("seasons")
    _sync(club, season.id, _rows(season))
    return season


def delete_season(club: ClubFile, season_id: int) -> None:
    _sync(club, season_id, ([], [], []))


def _sync(club: ClubFile, season_id: int, new: Sequence[list[Row]]) -> None:
    for stored in [season for season in load_seasons(club) if season.id == season_id]:
        for table, before, after in zip(
            (seasons, season_roles, season_picks), _rows(stored), new, strict=True
        ):
            sync(club.connection, table, before, after)
    club.forget("seasons")


def _rows(season: Season) -> tuple[list[Row], list[Row], list[Row]]:
    """Return a season's rows in `seasons`, in `season_roles` and in `season_picks`."""
    own = {key: getattr(season, key) for key in ("id", "name", "start", "end", "closed")}
    return (
        [own | asdict(season.ranking)],
        [
            {"season_id": season.id, "person_id": person, "role": role}
            for person, role in season.roles
        ],
        [
            {"season_id": season.id, "award": award, "person_id": person}
            for award, person in season.picks
        ],
    )
