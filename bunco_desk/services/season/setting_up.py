"""A new club has one first step, which sets its pay-in, its prizes and its season's start."""

from dataclasses import replace
from datetime import date

from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.seasons import Season
from bunco_desk.services.club.clubs import set_club_terms
from bunco_desk.services.season.seasons import clubs_ranking, season_on
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.habits import SETTING_UP, load_habits, save_habit
from bunco_desk.storage.headings import load_headings


def is_waiting(club: ClubFile) -> bool:
    """Return whether the first step is still to be offered. Starting a night skips it too."""
    return not load_headings(club) and SETTING_UP in load_habits(club)


def skip(club: ClubFile) -> None:
    """Stop offering the first step, and leave the club's terms as they are."""
    with club.change("Finish setting up"):
        save_habit(club, SETTING_UP, "")


def set_up(club: ClubFile, rules: Rules, pot: Pot, month: int, today: date) -> None:
    """Take the first step: set the club's terms, and the month in which its seasons start."""
    with club.change("Set the pay-in, the prizes and the season"):
        set_club_terms(club, rules, pot)
        start_seasons_in(club, month, today)
        skip(club)


def first_month(club: ClubFile, today: date) -> int:
    """Return the month in which the present season started."""
    season = season_on(club, today)
    return season.start.month if season else 1


def start_seasons_in(club: ClubFile, month: int, today: date) -> None:
    """Have the present season start in this month, in place of one that was chosen before."""
    from bunco_desk.services.season.season_keeping import delete_season, save_season

    if month == first_month(club, today):
        return
    with club.change("Choose when the season starts"):
        present = season_on(club, today)
        if present is not None:
            delete_season(club, present)
        ranking = present.ranking if present else clubs_ranking(club)
        if month != 1 or ranking != clubs_ranking(club):
            year = today.year if today.month >= month else today.year - 1
            save_season(club, replace(Season.from_month(year, month), ranking=ranking))
