"""These sheets say how a night came out, and how the season stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bunco_desk.domain.awarding.past_prizes import outcomes_to_show
from bunco_desk.domain.basics.people import ROLES
from bunco_desk.domain.game.tally import Tally, leaders, tally
from bunco_desk.domain.model.night import FIGURES, Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.season.standings import Standing
from bunco_desk.printing.catalogue import LargePrintOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.gathering import GatheringDocument
from bunco_desk.printing.night_season import season_of, standings_after
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import Column, Row, Table, number, table_pages
from bunco_desk.storage.club_file import ClubFile


class NightResults(GatheringDocument):
    """The results give the prizes and each player's figures. Before play, they are to fill in."""

    def pages(self, stationery: Stationery) -> list[Page]:
        gathering, night = self.gathering, self.gathering.night
        tallies = tally(night) if night else {}
        if night and any(t.wins or t.losses or t.buncos for t in tallies.values()):
            prize_rows = self._prizes_won(night, stationery)
            played = [(gathering.name(person), tallies[person]) for person in leaders(tallies)]
        else:
            prize_rows = [Row([prize.name, None, prize.gift]) for prize in gathering.pot.prizes]
            played = [(gathering.name(person), Tally()) for person in gathering.players]
            played += [("", Tally())] * (gathering.headcount - len(played))
        prizes = Table([Column("Prize", 4), Column("Winner", 6), number("Won", 2)], prize_rows)
        return table_pages(stationery, "The night's results", [prizes, self._figures(played)])

    def _prizes_won(self, night: Night, stationery: Stationery) -> list[Row]:
        rows = []
        for outcome in outcomes_to_show(night):
            prize = outcome.prize
            how = ", by a roll-off" if outcome.by_roll_off else ""
            are_equal = len({amount for _, amount in outcome.award}) == 1
            for_all = outcome.worth_words(stationery.money) if are_equal else prize.gift
            for person, amount in outcome.award:
                worth = for_all or stationery.money(amount)
                rows.append(Row([prize.name, self.gathering.name(person) + how, worth]))
            if not outcome.award:
                rows.append(
                    Row([prize.name, "Not decided yet" if outcome.open else "Not won", None])
                )
        return rows

    def _figures(self, played: Sequence[tuple[str, Tally]]) -> Table:
        left_out = {
            "babies": not self.gathering.rules.has_babies,
            "points": all(counts.points is None for _, counts in played),
        }
        figures = [figure for figure in FIGURES if not left_out.get(figure)]
        columns = [Column("Name", 4), *(number(figure.capitalize()) for figure in figures)]
        rows = [Row([name, *map(counts.get, figures)]) for name, counts in played]
        return Table(columns, rows)


@dataclass(frozen=True, slots=True)
class SeasonStandings(Document):
    """The standings are those after the chosen night, or with no night, the latest."""

    season: Season
    standings: Sequence[Standing]
    large_print: bool = False

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: LargePrintOptions) -> Self:
        season = season_of(club, night)
        return cls(season, standings_after(club, season, night), options.large_print)

    def pages(self, stationery: Stationery) -> list[Page]:
        figures = [number(title, 1.5) for title in ("Nights", "Wins", "Losses", "Buncos", "Babies")]
        figures.append(number("Winnings", 2))
        rows = [_standing_row(standing, stationery) for standing in self.standings]
        if self.season.ranking.rank_by == "win_rate":
            figures.append(number("Win rate", 1.8))
            rates = (standing.rate_words for standing in self.standings)
            rows = [
                replace(row, cells=[*row.cells, rate])
                for row, rate in zip(rows, rates, strict=True)
            ]
        nothing = [Row(["No night has been finished yet."], spans=True)]
        if self.large_print:
            lines = [line for row in rows for line in _name_above_figures(row)]
            table = Table(figures, lines or nothing, 25)
        else:
            table = Table([number("Rank", 1.2), Column("Name", 4.6), *figures], rows or nothing)
        title = f"{self.season.name} standings"
        subtitle = f"{stationery.club} · {self.season.ranking.describe()}"
        return table_pages(stationery, title, [table], subtitle, large_print=self.large_print)


def _name_above_figures(row: Row) -> tuple[Row, Row]:
    """Return a player's row as two, since in large print the figures take the page's width."""
    rank, name, *figures = row.cells
    words = f"{rank}. {name}" if isinstance(rank, int) else f"{name} ({rank})" if rank else name
    name = Row([words], strong=True, shaded=True, stays_with_next=True, spans=True, has_rule=False)
    return name, Row(figures)


def _standing_row(standing: Standing, stationery: Stationery) -> Row:
    """Return a player's row. A sub or a guest with no rank has that word in its place."""
    person = standing.person
    role = "" if person.role == "member" else ROLES[person.role]
    counts = standing.nights, standing.wins, standing.losses, standing.buncos, standing.babies
    winnings = stationery.money(standing.winnings, always_cents=True)
    return Row([standing.rank or role, person.name, *counts, winnings], strong=standing.rank == 1)
