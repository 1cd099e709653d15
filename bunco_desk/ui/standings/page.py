"""This module puts the tabs of the Standings page together."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout

from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.seasons import ALL_TIME, Season
from bunco_desk.services.season import season_keeping, seasons
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, MenuItem, menu_button, title_bar
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import STRETCH, Slot, column, panel, row
from bunco_desk.ui.kit.notices import empty_state, notice
from bunco_desk.ui.standings.attendance import AttendanceByMonth
from bunco_desk.ui.standings.awards import Awards
from bunco_desk.ui.standings.closing import CloseSeason
from bunco_desk.ui.standings.history import Race, Records
from bunco_desk.ui.standings.leaderboard import Leaderboard
from bunco_desk.ui.standings.part import SeasonPart
from bunco_desk.ui.standings.season_form import edit_season
from bunco_desk.ui.tabbed import TabbedPage


class StandingsPage(TabbedPage):
    """The Standings page shows one season's leaderboard, race and awards, and the records."""

    season: Season

    def __init__(self, desk: Desk) -> None:
        super().__init__(
            desk,
            {
                "Leaderboard": Leaderboard,
                "Race": Race,
                "Awards": Awards,
                "Attendance": AttendanceByMonth,
                "Records": Records,
            },
        )
        self._chosen: str | None = None
        self._seasons: Choice[str] = Choice("Season", chosen=self._choose)
        self._export = Button(
            "Export to Excel",
            lambda: exporting.export_season(desk, self.season),
            "primary",
            "file-spreadsheet",
        )
        self._strays = Slot()
        self._body = panel(self.stack)
        self._empty = empty_state(
            "trophy",
            "No standings yet",
            "Finish a club night in this season, and the leaderboard starts here.",
            Button("Go to Nights", lambda: desk.go("Nights")),
        )
        more = menu_button("More for the standings", self._menu, "square")
        self._beside_title, self._below_title = panel(row(self.tabs)), panel(row(STRETCH))
        top = title_bar("Standings", [self._seasons], [self._beside_title, self._export, more])
        self.setLayout(
            column(
                top,
                self._below_title,
                self._strays,
                (self._body, 1),
                (self._empty, 1),
                margin=(24, 16),
            )
        )

    def _choose(self, name: str) -> None:
        self._chosen = name
        self.refresh()

    def refresh(self) -> None:
        self._offer_tabs()
        if self.tabs.current == "Attendance" and not self.desk.details.drop_in:
            self.show_tab("Leaderboard")
            return
        club, part = self.desk.club, self.part
        assert isinstance(part, SeasonPart)
        self._offer_seasons()
        season = self.season
        nights = seasons.counted_nights(club, ALL_TIME if part.needs_all_time else season)
        self._body.setVisible(bool(nights))
        self._empty.setVisible(not nights)
        self._export.setEnabled(bool(seasons.counted_nights(club, season)))
        self._warn_of_strays()
        if nights and self.desk.has_loaded([night.id for night in nights]):
            part.season = season
            part.refresh()

    def _offer_tabs(self) -> None:
        """Only a drop-in group has Attendance. With it, large text needs a line for the tabs."""
        is_drop_in = self.desk.details.drop_in
        self.tabs.buttons["Attendance"].setVisible(is_drop_in)
        holder = self._below_title if is_drop_in else self._beside_title
        if self.tabs.parentWidget() is not holder and isinstance(
            line := holder.layout(), QBoxLayout
        ):
            line.insertWidget(0, self.tabs)
        self._below_title.setVisible(is_drop_in)
        self._beside_title.setVisible(not is_drop_in)

    def _offer_seasons(self) -> None:
        """Fill the choice of seasons, and set `season` to the chosen one or else the default."""
        club = self.desk.club
        offered = [*reversed(seasons.all_seasons(club)), seasons.all_time(club)]
        chosen = next((season for season in offered if season.name == self._chosen), None)
        self.season = chosen or seasons.find_season(club)
        if self.season not in offered:
            offered.insert(0, self.season)
        options = (
            (season.name, f"{season.name} (closed)" if season.closed else season.name)
            for season in offered
        )
        self._seasons.offer(options, self.season.name)

    def _warn_of_strays(self) -> None:
        """Point out any nights that fall in no season."""
        strays = seasons.nights_in_no_season(self.desk.club)
        days = [local.short_date(night.date) for night in strays]
        if not days:
            self._strays.hold(None)
            return
        text = f"No season has the night of {listed(days, most=4)}, so only All time counts it."
        set_up = Button("Seasons…", partial(self.desk.go, "Club", "Seasons"))
        self._strays.hold(notice(text, "warn", set_up))

    def take_focus(self) -> None:
        (self._export if self._export.isEnabled() else self._seasons).setFocus()

    def _menu(self) -> list[MenuItem]:
        desk, season = self.desk, self.season
        is_all_time = season.name == ALL_TIME.name
        can_close = bool(seasons.counted_nights(desk.club, season)) and not is_all_time
        edit = None if is_all_time else partial(edit_season, self, desk, season)
        close = partial(CloseSeason, self, desk, season) if can_close else None
        reopen = partial(desk.do, season_keeping.reopen_season, season)
        return [
            ("Dates and ranking…", edit),
            ("Reopen the season", reopen) if season.closed else ("Close the season…", close),
            None,
            ("Save the workbook as…", self._save_as),
            (
                "Export with contact details and who owes",
                partial(exporting.export_season, desk, season, private=True),
            ),
        ]

    def _save_as(self) -> None:
        suggested = exporting.beside_club(self.desk, self.season.name, ".xlsx")
        if target := exporting.choose_target(self, "Save the workbook", suggested):
            exporting.export_season(self.desk, self.season, target)
