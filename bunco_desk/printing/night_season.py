"""A sheet about the season is printed for the season of the chosen night."""

from collections.abc import Sequence

from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.season.standings import Standing
from bunco_desk.services.season import seasons
from bunco_desk.storage.club_file import ClubFile


def season_of(club: ClubFile, night: Night | None) -> Season:
    """Return the night's season, or else the latest one that was played."""
    own_season = seasons.season_on(club, night.date) if night else None
    return own_season or seasons.find_season(club)


def standings_after(club: ClubFile, season: Season, night: Night | None) -> Sequence[Standing]:
    """Return the standings as they were after the night, or with no night, as they are now."""
    return seasons.season_standings(club, season.until(night.date) if night else season)
