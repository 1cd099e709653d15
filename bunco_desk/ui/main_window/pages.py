"""This module makes the pages by name.

Each is imported and built when first visited, which keeps start-up short.
"""

from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.places import NIGHT


def make_page(name: str, desk: Desk) -> Page:
    """Build the page of this name. Any other name gives the Nights page."""
    if name == NIGHT:
        from bunco_desk.ui.night.page import NightPage

        return NightPage(desk)
    if name == "Members":
        from bunco_desk.ui.members.page import MembersPage

        return MembersPage(desk)
    if name == "Standings":
        from bunco_desk.ui.standings.page import StandingsPage

        return StandingsPage(desk)
    if name == "Money":
        from bunco_desk.ui.money.page import MoneyPage

        return MoneyPage(desk)
    if name == "Print":
        from bunco_desk.ui.print_page import PrintPage

        return PrintPage(desk)
    if name == "Club":
        from bunco_desk.ui.club.page import ClubPage

        return ClubPage(desk)
    from bunco_desk.ui.nights.page import NightsPage

    return NightsPage(desk)
