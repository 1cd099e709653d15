"""This service makes a club a drop-in group, or one of the same people each time."""

from dataclasses import replace
from datetime import date

from bunco_desk.domain.model.seasons import usual_ranking
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.season.seasons import all_seasons, counted_nights
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.habits import DROP_IN, save_habit
from bunco_desk.storage.season_store import save_season


def set_drop_in(club: ClubFile, drop_in: bool, today: date | None = None) -> None:
    """Say whether whoever turns up plays.

    A season that is closed or over keeps its standings and awards. The others take the usual
    ranking of the new kind of club, unless they have one of their own.
    """
    if drop_in == club_details(club).drop_in:
        return
    old, new = usual_ranking(not drop_in), usual_ranking(drop_in)
    with club.change("Change who comes"):
        for season in all_seasons(club):
            is_over = season.closed or season.end < (today or date.today())
            if is_over and counted_nights(club, season):
                save_season(club, season)  # or a calendar year would follow the club
            elif season.id:
                own = replace(season.ranking, from_first_visit=drop_in)
                save_season(club, replace(season, ranking=new if season.ranking == old else own))
        save_habit(club, DROP_IN, "yes" if drop_in else "")
        club.forget("club")
