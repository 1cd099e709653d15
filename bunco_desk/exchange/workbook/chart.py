"""The leaderboard's bar chart is written as a chart that Excel draws itself."""

from fractions import Fraction

from openpyxl.chart import BarChart, Reference
from openpyxl.chart.data_source import AxDataSource, NumData, NumVal, StrData, StrRef, StrVal
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.series import Series
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.worksheet import Worksheet

from bunco_desk.exchange.workbook.sheet import ACCENT, HEADER_ROW, Sheet

_MOST_BARS = 15
_NAME_COLUMN = 2
_LINES_A_PAGE = 36
_PAGE_WIDE = 102  # in characters; the rest are in points
_TALL_FOR_WIDE, _HEADING_HIGH, _ROW_HIGH, _LINE_HIGH = 6.5, 100, 22, 15


def add_bars(page: Worksheet, sheet: Sheet, column_title: str, bars: int) -> None:
    """Chart one column of the table's first rows, below the table."""
    bars = min(bars, _MOST_BARS)
    column = [heading.title for heading in sheet.columns].index(column_title) + 1
    chart = BarChart(barDir="bar", gapWidth=45)
    chart.add_data(
        Reference(page, column, HEADER_ROW, column, HEADER_ROW + bars), titles_from_data=True
    )
    chart.set_categories(
        Reference(page, _NAME_COLUMN, HEADER_ROW + 1, _NAME_COLUMN, HEADER_ROW + bars)
    )
    _carry_values(chart.series[0], sheet, column, bars)
    _style(chart, column_title)
    _place(chart, page, sheet, bars)


def _style(chart: BarChart, title: str) -> None:
    chart.title = title
    if chart.title is not None:
        chart.title.overlay = False
    chart.legend = None
    chart.varyColors = False
    chart.x_axis.scaling.orientation = "maxMin"  # the leader on top
    chart.x_axis.delete = False
    chart.y_axis.delete = True
    chart.y_axis.majorGridlines = None
    chart.y_axis.scaling.min = 0
    chart.series[0].graphicalProperties.solidFill = ACCENT
    chart.series[0].dLbls = DataLabelList(
        showVal=True, showSerName=False, showCatName=False, showLegendKey=False, showPercent=False
    )


def _place(chart: BarChart, page: Worksheet, sheet: Sheet, bars: int) -> None:
    """Make the table and the chart fill a printed page, which is only ever shrunk to fit."""
    letters = [get_column_letter(n) for n in range(1, len(sheet.columns) + 1)]
    wide = sum(page.column_dimensions[letter].width for letter in letters)
    for letter in letters:
        page.column_dimensions[letter].width *= max(1, _PAGE_WIDE / wide)
    top = HEADER_ROW + len(sheet.rows) + 1
    lines = 4 + 3 * bars // 2
    if len(sheet.rows) + 3 * bars // 2 > _LINES_A_PAGE:
        page.row_breaks.append(Break(id=top))  # so that no page break cuts the chart
    else:
        page_high = max(wide, _PAGE_WIDE) * _TALL_FOR_WIDE
        below_table = page_high - _HEADING_HIGH - _ROW_HIGH * len(sheet.rows)
        lines = max(lines, min(4 + 4 * bars, int(below_table // _LINE_HIGH)))
    corners = AnchorMarker(col=0, row=top), AnchorMarker(col=len(sheet.columns), row=top + lines)
    chart.anchor = TwoCellAnchor("twoCell", *corners)  # type: ignore[assignment]
    page.add_chart(chart)
    page.page_setup.orientation = "portrait"


def _carry_values(series: Series, sheet: Sheet, column: int, bars: int) -> None:
    """Copy the values into the chart, since a phone or a preview does not look at the cells."""
    rows, heading = sheet.rows[:bars], sheet.columns[column - 1]
    scale = 100 if heading.kind == "money" else 1
    figures = (row[column - 1] for row in rows)
    points = [
        NumVal(index, v=f"{float(figure) / scale:.10g}")
        for index, figure in enumerate(figures)
        if isinstance(figure, int | Fraction)
    ]
    code = {"percent": "0.0%", "money": "#,##0.00"}.get(heading.kind, "General")
    series.val.numRef.numCache = NumData(code, len(rows), points)  # type: ignore[union-attr]
    names = [StrVal(n, str(row[_NAME_COLUMN - 1])) for n, row in enumerate(rows)]
    series.cat = AxDataSource(strRef=StrRef(series.cat.numRef.f, StrData(len(rows), names)))  # type: ignore[union-attr]
    series.tx.strRef.strCache = StrData(1, [StrVal(0, heading.title)])  # type: ignore[union-attr]
