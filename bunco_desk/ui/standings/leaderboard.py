"""The leaderboard, as of any night, and the nights behind each figure."""

from datetime import date

from bunco_desk.domain.basics.people import ROLES, PersonId
from bunco_desk.domain.season.standings import Standing, best_nights
from bunco_desk.services.night import nights
from bunco_desk.services.season import seasons
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import UNKNOWN, Cell, Cells, Column, figure, words
from bunco_desk.ui.kit.controls import Line
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import column, row
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.places import NIGHT, NightPlace
from bunco_desk.ui.standings.part import SeasonPart

_FIGURES = {
    "Nights": 70,
    "Wins": 58,
    "Losses": 72,
    "Win rate": 84,
    "Buncos": 76,
    "Babies": 70,
    "Winnings": 94,
}
_NAME = 2
_NIGHT_COLUMNS = (
    words("Night", 126),
    *(Column(title, 84) for title in ("Wins", "Losses", "Buncos", "Babies", "Won")),
)


def _columns(rank_by: str) -> list[Column]:
    spared = "Losses" if rank_by == "win_rate" else "Win rate"
    return [
        Column("Rank", 56),
        words("", 48, 0, spared=1),
        words("Name", 156, 4),
        *(Column(title, width, spared=2 * (title == spared)) for title, width in _FIGURES.items()),
        words("", 160, 5, spared=3),
    ]


class Leaderboard(SeasonPart):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._standings: dict[PersonId, Standing] = {}
        self._as_of: Choice[date] = Choice("As of", chosen=lambda _: self.refresh())
        self._how = Line(kind="quiet")
        self.board = Rows("Leaderboard", sortable=True, height=36)
        self.board.by_cell = True
        self.board.find_by_name(desk.name, _NAME)
        self.board.opened.connect(self._open)
        self.setLayout(column(row((self._how, 1), self._as_of), (self.board, 1), gap=8))

    def refresh(self) -> None:
        club = self.desk.club
        days = sorted(
            {night.date for night in seasons.counted_nights(club, self.season)}, reverse=True
        )
        options = [
            (date.max, "After the latest night"),
            *((day, f"As of {local.short_date(day)}") for day in days[1:]),
        ]
        self._as_of.offer(options, self._as_of.value() if self._as_of.count() else None)
        self._shown = self.season.until(self._as_of.value())
        self._standings = {
            row.person.id: row for row in seasons.season_standings(club, self._shown)
        }
        self._how.setText(f"{self.season.ranking.describe()} Click a figure to see its nights.")
        self.board.fill(_columns(self.season.ranking.rank_by), list(self._standings), self._cells)

    def _cells(self, person: PersonId) -> Cells:
        row, first = self._standings[person], self.season.ranking.rank_by
        moved = Cell(
            f"{'↑' if row.moved > 0 else '↓'}{abs(row.moved)}" * bool(row.moved),
            row.moved,
            "good" if row.moved > 0 else "quiet",
        )
        rate = UNKNOWN if row.win_rate is None else f"{float(row.win_rate):.1%}"
        note = (
            row.note
            if row.rank
            else "Too few nights"
            if row.person.role == "member"
            else ROLES[row.person.role]
        )
        return (
            Cell(
                str(row.rank or ""),
                -(row.rank or len(self._standings) + 1),
                "accent_ink",
                bold=True,
            ),
            moved,
            Cell(row.person.name, bold=row.rank == 1, tip=note),
            figure(row.nights),
            figure(row.wins, bold=first == "wins"),
            figure(row.losses),
            Cell(rate, row.win_rate or 0, bold=first == "win_rate"),
            figure(row.buncos, bold=first == "buncos"),
            figure(row.babies),
            Cell(
                self.desk.money(row.winnings, always_cents=True),
                row.winnings,
                bold=first == "winnings",
            ),
            Cell(note, colour="quiet"),
        )

    def _open(self, person: PersonId) -> None:
        if self.board.currentIndex().column() == _NAME:
            self.desk.go("Members", person)
            return
        desk, best = self.desk, self.season.ranking.best
        hers = set(seasons.nights_played(desk.club, person))
        ids = [
            night.id for night in seasons.counted_nights(desk.club, self._shown) if night.id in hers
        ]
        played = {n: seasons.appearance(nights.night_of(desk.club, n), person) for n in ids}
        counted = {ids[n] for n in best_nights([her.tally for her in played.values()], best)}

        def cells(night_id: int) -> Cells:
            her, colour = played[night_id], "ink" if night_id in counted else "quiet"
            counts = (her.tally.wins, her.tally.losses, her.tally.buncos, her.tally.babies)
            day = local.short_date(her.night.date) + " (not counted)" * (night_id not in counted)
            return [
                day,
                *(figure(n, colour=colour) for n in counts),
                desk.money(her.winnings) * bool(her.winnings),
            ]

        form, rows = (
            Form(self, f"{desk.name(person)}'s nights: {self.season.name}", width=760),
            Rows("Her nights", height=36),
        )
        rows.fill(_NIGHT_COLUMNS, ids[::-1], cells)
        rows.opened.connect(form.accept)
        rows.opened.connect(lambda night_id: desk.go(NIGHT, NightPlace(night_id)))
        form.add("", rows, grows=True)
        form.run("Close", focus=rows, height=600)
