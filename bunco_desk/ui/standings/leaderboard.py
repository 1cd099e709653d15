"""This module shows the leaderboard as of any night, and the nights behind each figure."""

from datetime import date

from bunco_desk.domain.basics.people import ROLES, PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.model.seasons import RANK_KEYS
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

_FIGURE_WIDTHS = {
    "Nights": 70,
    "Wins": 58,
    "Losses": 72,
    "Win rate": 84,
    "Buncos": 76,
    "Babies": 70,
    "Winnings": 94,
}
_NAME_COLUMN = 2
_NIGHT_COLUMNS = (
    words("Night", 126),
    *(Column(title, 84) for title in ("Wins", "Losses", "Buncos", "Babies", "Won")),
)


def _columns(rank_by: str) -> list[Column]:
    spared_title = "Losses" if rank_by == "win_rate" else "Win rate"
    spared = {spared_title: 2, "Babies": 1}
    return [
        Column("Rank", 56),
        words("", 48, 0, spared=1),
        words("Name", 156, 4),
        *(
            Column(title, width, spared=spared.get(title, 0))
            for title, width in _FIGURE_WIDTHS.items()
        ),
        words("", 160, 5, spared=3),
    ]


def _movement_cell(places: int) -> Cell:
    """Return a cell that shows how many places a player has risen or fallen."""
    if places > 0:
        return Cell(f"↑{places}", places, "good")
    return Cell(f"↓{-places}" if places < 0 else "", places, "quiet")


def _note(standing: Standing) -> str:
    """Return a ranked player's own note, or the reason why a player has no rank."""
    if standing.rank:
        return standing.note
    if standing.person.role == "member":
        return "Too few nights"
    return ROLES[standing.person.role]


class Leaderboard(SeasonPart):
    """This tab ranks the season's players. A name opens a profile, and a figure its nights."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._standings: dict[PersonId, Standing] = {}
        self._as_of: Choice[date] = Choice("As of", chosen=lambda _: self.refresh())
        self._ranking_note = Line(kind="quiet")
        self.board = Rows("Leaderboard", sortable=True, height=36)
        self.board.by_cell = True
        self.board.find_by_name(desk.name, _NAME_COLUMN)
        self.board.opened.connect(self._open)
        self.setLayout(column(row((self._ranking_note, 1), self._as_of), (self.board, 1), gap=8))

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
        self._season_so_far = self.season.until(self._as_of.value())
        self._standings = {
            standing.person.id: standing
            for standing in seasons.season_standings(club, self._season_so_far)
        }
        played = len(seasons.counted_nights(club, self._season_so_far))
        ranking = self.season.ranking
        whole = ranking.describe(played)
        wordings = [f"{whole} Click a figure to see its nights.", whole]
        if ranking.one_night_in:
            needed = f"{ranking.nights_needed(played)} of {count(played, 'night')}"
            wordings.append(f"By {RANK_KEYS[ranking.rank_by]}. A rank takes {needed}.")
        self._ranking_note.show_longest(*wordings)
        self.board.fill(_columns(self.season.ranking.rank_by), list(self._standings), self._cells)

    def _cells(self, person: PersonId) -> Cells:
        standing = self._standings[person]
        rank_by = self.season.ranking.rank_by
        rate = standing.rate_words or UNKNOWN
        note = _note(standing)
        # Figures sort from the highest, so the rank is negated. Those with none come last.
        rank_order = -(standing.rank or len(self._standings) + 1)
        return (
            Cell(str(standing.rank or ""), rank_order, "accent_ink", bold=True),
            _movement_cell(standing.moved),
            Cell(standing.person.name, bold=standing.rank == 1, tip=note),
            figure(standing.nights),
            figure(standing.wins, bold=rank_by == "wins"),
            figure(standing.losses),
            Cell(rate, standing.win_rate or 0, bold=rank_by == "win_rate"),
            figure(standing.buncos, bold=rank_by == "buncos"),
            figure(standing.babies),
            Cell(
                self.desk.money(standing.winnings, always_cents=True),
                standing.winnings,
                bold=rank_by == "winnings",
            ),
            Cell(note, colour="quiet"),
        )

    def _open(self, person: PersonId) -> None:
        if self.board.currentIndex().column() == _NAME_COLUMN:
            self.desk.go("Members", person)
        else:
            self._show_nights(person)

    def _show_nights(self, person: PersonId) -> None:
        """List the player's nights, and mark any that are not among the best that count."""
        desk = self.desk
        ever_played = set(seasons.nights_played(desk.club, person))
        season_nights = seasons.counted_nights(desk.club, self._season_so_far)
        night_ids = [night.id for night in season_nights if night.id in ever_played]
        appearances = {
            night_id: seasons.appearance(nights.night_of(desk.club, night_id), person)
            for night_id in night_ids
        }
        tallies = [played.tally for played in appearances.values()]
        counted = {night_ids[index] for index in best_nights(tallies, self.season.ranking.best)}

        def cells(night_id: int) -> Cells:
            played = appearances[night_id]
            tally = played.tally
            counts = (tally.wins, tally.losses, tally.buncos, tally.babies)
            colour = "ink" if night_id in counted else "quiet"
            day = local.short_date(played.night.date)
            return [
                day if night_id in counted else f"{day} (not counted)",
                *(figure(number, colour=colour) for number in counts),
                desk.money(played.winnings) if played.winnings else "",
            ]

        form = Form(self, f"{desk.name(person)}'s nights: {self.season.name}", width=760)
        rows = Rows("Nights played", height=36)
        rows.fill(_NIGHT_COLUMNS, night_ids[::-1], cells)
        rows.opened.connect(form.accept)
        rows.opened.connect(lambda night_id: desk.go(NIGHT, NightPlace(night_id)))
        form.add("", rows, grows=True)
        form.run("Close", focus=rows, height=600)
