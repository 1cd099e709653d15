"""This module lists the club's seasons."""

from functools import partial

from bunco_desk.domain.model.seasons import Season
from bunco_desk.services.season import seasons
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.layout import column, row
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.standings.season_form import edit_season

_COLUMNS = (
    words("Season", 140, 1),
    words("Dates", 250, 0),
    Column("Nights", 74),
    words("Ranking", 160, 3),
)


class Seasons(Page):
    """This tab lists the seasons, latest first, and opens one to be changed."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._rows = Rows("Seasons")
        self._rows.opened.connect(partial(edit_season, self, desk))
        note = (
            "Each calendar year is a season until you set dates of your own. Open one to change it."
        )
        add = Button("New season", partial(edit_season, self, desk), icon_name="plus")
        self.setLayout(column(row((label(note, "quiet", wrap=True), 1), add), (self._rows, 1)))

    def refresh(self) -> None:
        self._rows.fill(_COLUMNS, seasons.all_seasons(self.desk.club)[::-1], self._cells)

    def _cells(self, season: Season) -> Cells:
        return (
            Cell(f"{season.name} (closed)" if season.closed else season.name, bold=True),
            f"{local.short_date(season.start)} to {local.short_date(season.end)}",
            str(len(seasons.counted_nights(self.desk.club, season))),
            Cell(season.ranking.describe(), colour="quiet"),
        )
