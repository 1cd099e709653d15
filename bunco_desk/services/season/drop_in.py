"""This service makes a club a drop-in group, or one of the same people each time."""

from dataclasses import replace
from datetime import date

from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.season.seasons import all_seasons, award_payments, counted_nights
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.habits import DROP_IN, save_habit
from bunco_desk.storage.season_store import save_season


def set_drop_in(club: ClubFile, drop_in: bool, today: date | None = None) -> None:
    """Say whether whoever turns up plays.

    A season that is closed or over, or has paid an award, keeps its standings and awards. The
    others take the usual ranking of the new kind of club, unless they have one of their own.
    """
    if drop_in == club_details(club).drop_in:
        return
    with club.change("Change who comes"):
        for season in all_seasons(club):
            is_over = season.closed or season.end < (today or date.today())
            has_paid = bool(season.id and award_payments(club, season))
            if has_paid or (is_over and counted_nights(club, season)):
                save_season(club, season)  # or a calendar year would follow the club
            elif season.id:
                save_season(club, replace(season, ranking=season.ranking.for_kind(drop_in)))
        save_habit(club, DROP_IN, "yes" if drop_in else "")
        club.forget("club")
