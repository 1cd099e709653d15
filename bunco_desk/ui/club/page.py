"""The Club page."""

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
    """An editor whose every change is saved as the club's own."""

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
