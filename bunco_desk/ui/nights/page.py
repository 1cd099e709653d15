"""The Nights page has a tab for the nights so far, and one for planning ahead."""

from PySide6.QtCore import QTimer

from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit.controls import Button, title_bar
from bunco_desk.ui.kit.layout import column
from bunco_desk.ui.nights.listing import Listing, new_night
from bunco_desk.ui.places import NEW_FUNDRAISER
from bunco_desk.ui.tabbed import TabbedPage


def _plan_tab(desk: Desk) -> Page:
    from bunco_desk.ui.nights.plan import Plan

    return Plan(desk)


class NightsPage(TabbedPage):
    """This page holds the two tabs, and the button that starts a new night."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, {"So far": Listing, "Plan ahead": _plan_tab})
        self._new = Button("New night", lambda: new_night(self, desk), "primary", "plus")
        top = title_bar("Nights", [], [self.tabs, self._new])
        self.setLayout(column(top, (self.stack, 1), gap=12, margin=(24, 16)))

    def enter(self, showing: object = None) -> None:
        super().enter("So far" if showing in (None, NEW_FUNDRAISER) else showing)
        if showing == NEW_FUNDRAISER:
            QTimer.singleShot(0, self, lambda: new_night(self, self.desk, fundraiser=True))

    def refresh(self) -> None:
        super().refresh()
        is_new_night_next = not (isinstance(self.part, Listing) and self.part.has_night_to_finish)
        self._new.set_kind("primary" if is_new_night_next else "")

    def take_focus(self) -> None:
        next_step = self.part.next_step if isinstance(self.part, Listing) else None
        (next_step or self._new).setFocus()
