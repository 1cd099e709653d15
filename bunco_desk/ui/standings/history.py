"""This module shows the race over a season, and the club's records and past champions."""

from PySide6.QtCore import Qt

from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.seasons import ALL_TIME
from bunco_desk.domain.season.awards import club_records
from bunco_desk.services.season import seasons
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.charts import RaceChart
from bunco_desk.ui.kit.controls import label
from bunco_desk.ui.kit.layout import column
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.places import NIGHT, NightPlace
from bunco_desk.ui.standings.part import SeasonPart


class Race(SeasonPart):
    """This tab charts each member's rank after each night of the season."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.chart = RaceChart()
        note = label(
            "Each member's rank after each night. Point at a name to follow its line.",
            "quiet",
            True,
        )
        self.setLayout(column(note, (self.chart, 1)))

    def refresh(self) -> None:
        names = {person.id: person.name for person in self.desk.people.values()}
        self.chart.show_race(seasons.race(self.desk.club, self.season), names)


class Records(SeasonPart):
    """This tab lists the club's all-time records and its past champions."""

    needs_all_time = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._records = Rows("Club records", height=38)
        self._champions = Rows("Past champions", height=38)
        self._records.opened.connect(self._open)
        self._no_champions = label(
            "A champion is listed here when the season is closed or over.", "quiet", True
        )
        self._no_champions.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(
            column(
                self._records,
                label("Past champions", "heading"),
                (self._champions, 1),
                (self._no_champions, 1),
            )
        )

    def refresh(self) -> None:
        desk = self.desk
        records = self._club_records = club_records(seasons.season_nights(desk.club, ALL_TIME))
        champions = seasons.past_champions(desk.club)

        def record_cells(number: int) -> Cells:
            record = records[number]
            holders = (
                desk.name(person) + (f" ({local.short_date(night.date)})" if night else "")
                for person, night in record.holders
            )
            value = desk.money(record.value) if record.is_money else str(record.value)
            return record.name, Cell(value, bold=True), listed(holders, most=3)

        def champion_cells(number: int) -> Cells:
            season, award = champions[number]
            return (
                season.name,
                Cell(listed(map(desk.name, award.winners or award.in_line)), bold=True),
                award.why,
            )

        self._records.fill(
            (words("Club records", 220, 0), Column("", 80), words("", 200)),
            range(len(records)),
            record_cells,
        )
        self._records.fit_height(len(records))
        self._champions.fill(
            (words("Season", 130, 0), words("Champion", 200), words("", 110, 0)),
            range(len(champions)),
            champion_cells,
        )
        self._champions.setVisible(bool(champions))
        self._no_champions.setVisible(not champions)

    def _open(self, number: int) -> None:
        person, night = self._club_records[number].holders[0]
        if night:
            self.desk.go(NIGHT, NightPlace(night.id))
        else:
            self.desk.go("Members", person)
