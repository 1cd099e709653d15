"""This module shows how many came in each month of a season."""

from PySide6.QtCore import QLocale

from bunco_desk.domain.season.attendance import figure_titles
from bunco_desk.services.season.attendance import season_attendance
from bunco_desk.services.season.planning import usual_time
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import Cell, Cells, Column, figure, words
from bunco_desk.ui.kit.controls import label
from bunco_desk.ui.kit.layout import column
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.standings.part import SeasonPart

_NOTE = "A visit is one person on one day. A newcomer had never come before."
_WIDTHS = (104, 64, 140, 106)


class AttendanceByMonth(SeasonPart):
    """This tab has a row for each month with a finished club night, and one for the season."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._rows = Rows("Attendance by month", height=36)
        self._note = label(kind="quiet", wrap=True)
        self.setLayout(column(self._note, (self._rows, 1), gap=8))

    def refresh(self) -> None:
        months, whole = season_attendance(self.desk.club, self.season)
        lines = [*months, whole]
        self._note.setText(f"{_NOTE} {whole.caveat}".strip())

        def cells(number: int) -> Cells:
            month = lines[number].month
            name = f"{QLocale().monthName(month.month)} {month.year}" if month else "In all"
            figures = (figure(value, bold=not month) for value in lines[number].figures)
            return Cell(name, bold=not month), *figures

        titles = figure_titles(usual_time(self.desk.club))
        columns = (
            Column(title, width, grows=1) for title, width in zip(titles, _WIDTHS, strict=True)
        )
        self._rows.fill((words("Month", 136), *columns), range(len(lines)), cells)
