"""This module puts the tabs of the Club page together."""

from functools import partial

from bunco_desk.services.club import clubs
from bunco_desk.ui.club.details import Details
from bunco_desk.ui.club.pot_editor import PotEditor
from bunco_desk.ui.club.rules_editor import RulesEditor
from bunco_desk.ui.club.safekeeping import Backups, History
from bunco_desk.ui.club.seasons import Seasons
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit.controls import label, title_bar
from bunco_desk.ui.kit.layout import column
from bunco_desk.ui.tabbed import TabbedPage


class ClubTerms(Page):
    """This tab holds an editor, and saves each change as the club's own rules and prizes."""

    def __init__(self, editor: type[RulesEditor | PotEditor], desk: Desk) -> None:
        super().__init__(desk)
        self.editor = editor(
            desk, lambda rules, pot: desk.attempt(clubs.set_club_terms, rules, pot)
        )
        note = label("For new and planned nights. A night that has begun keeps its own.", "quiet")
        self.setLayout(column((self.editor, 1), note, gap=6))

    def refresh(self) -> None:
        self.editor.show_terms(self.desk.details.rules, self.desk.details.pot)


class ClubPage(TabbedPage):
    """The Club page has the club's rules, prizes, seasons, name, backups and history."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(
            desk,
            {
                "House rules": partial(ClubTerms, RulesEditor),
                "Prizes": partial(ClubTerms, PotEditor),
                "Seasons": Seasons,
                "Name and file": Details,
                "Backups": Backups,
                "History": History,
            },
        )
        top = title_bar("Club", [], [self.tabs])
        self.setLayout(column(top, (self.stack, 1), gap=12, margin=(24, 16)))
