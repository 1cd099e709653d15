"""The season's leaderboard."""

from bunco_desk.domain.people import ROLES, PersonId
from bunco_desk.domain.standings import Season, Standing
from bunco_desk.domain.words import count
from bunco_desk.services import seasons
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit.controls import Button, MenuItem, label, menu_button
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import STRETCH, column, row
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Cell, Cells, Column, Rows, figure, words

_COLUMNS = (
    Column("Rank", 66),
    words("Name", 150, 1),
    *(Column(title, 86) for title in ("Nights", "Wins", "Losses", "Buncos", "Babies")),
    Column("Winnings", 108),
    words("", 120, 3),
)


class StandingsPage(Page):
    season: Season

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._chosen: str | None = None
        self._standings: dict[PersonId, Standing] = {}
        self._seasons: Choice[str] = Choice("Season", chosen=self.enter)
        self._export = Button(
            "Export to Excel",
            lambda: exporting.export_season(desk, self.season),
            "primary",
            "file-spreadsheet",
        )
        self._how = label(kind="quiet", wrap=True)
        self.board = Rows("Leaderboard", sortable=True, height=38)
        self.board.opened.connect(lambda person: desk.go("Members", person))
        self._empty = empty_state(
            "trophy",
            "No standings yet",
            "Finish a night, and the leaderboard starts here.",
            Button("Go to Nights", lambda: desk.go("Nights")),
        )
        more = menu_button("More for the standings", self._menu, "square")
        top = row(label("Standings", "title"), self._seasons, STRETCH, self._export, more, gap=12)
        self.setLayout(column(top, self._how, (self.board, 1), (self._empty, 1), margin=(24, 16)))

    def enter(self, showing: object = None) -> None:
        """`showing` may be a season's name."""
        self._chosen = showing if isinstance(showing, str) else None
        self.refresh()

    def refresh(self) -> None:
        club = self.desk.club
        names = [season.name for season in reversed(seasons.all_seasons(club))]
        season = self.season = seasons.find_season(
            club, self._chosen if self._chosen in names else None
        )
        self._seasons.offer(((name, name) for name in names or [season.name]), season.name)
        self._standings = {row.person.id: row for row in seasons.season_standings(club, season)}
        played = count(len(seasons.season_nights(club, season)), "night")
        self._how.setText(
            f"After {played}. {season.ranking.describe()} Subs and guests have no rank."
        )
        self.board.fill(_COLUMNS, list(self._standings), self._cells)
        for part in (self.board, self._how):
            part.setVisible(bool(self._standings))
        self._empty.setVisible(not self._standings)
        self._export.setEnabled(bool(self._standings))

    def take_focus(self) -> None:
        self._export.setFocus()

    def _cells(self, person: PersonId) -> Cells:
        row = self._standings[person]
        leads = row.rank == 1
        return (
            Cell(
                str(row.rank or ""),
                -(row.rank or len(self._standings) + 1),
                "accent_ink",
                bold=True,
            ),
            Cell(row.person.name, bold=leads),
            figure(row.nights),
            figure(row.wins, bold=True),
            *map(figure, (row.losses, row.buncos, row.babies)),
            Cell(self.desk.money(row.winnings, always_cents=True), row.winnings),
            Cell(
                row.note if row.person.role == "member" else ROLES[row.person.role], colour="quiet"
            ),
        )

    def _menu(self) -> list[MenuItem]:
        return [("Save the workbook as…", self._save_as)]

    def _save_as(self) -> None:
        suggested = exporting.beside_club(self.desk, self.season.name, ".xlsx")
        if target := exporting.choose_target(self, "Save the workbook", suggested):
            exporting.export_season(self.desk, self.season, target)
