"""This module has what the tabs of the Standings page share."""

from bunco_desk.domain.model.seasons import ALL_TIME, Season
from bunco_desk.ui.desk import Page


class SeasonPart(Page):
    """A season part is one tab of the Standings page.

    The page sets `season` before each refresh, once that season's nights are loaded.
    """

    season: Season = ALL_TIME
    needs_all_time = False
