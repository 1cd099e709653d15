"""The leaderboard's bar chart, as a chart that Excel draws itself."""

from openpyxl.chart import BarChart, Reference
from openpyxl.chart.label import DataLabelList
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.worksheet import Worksheet

from bunco_desk.exchange.workbook.sheet import ACCENT, HEADER_ROW, Sheet

_MOST_BARS = 15
_NAME_COLUMN = 2
_LINES_A_PAGE = 36


def add_bars(page: Worksheet, sheet: Sheet, column_title: str, bars: int) -> None:
    """Below the table, for its first rows."""
    bars = min(bars, _MOST_BARS)
    column = [c.title for c in sheet.columns].index(column_title) + 1
    chart = BarChart(barDir="bar", gapWidth=45)
    chart.add_data(
        Reference(page, column, HEADER_ROW, column, HEADER_ROW + bars), titles_from_data=True
    )
    chart.set_categories(
        Reference(page, _NAME_COLUMN, HEADER_ROW + 1, _NAME_COLUMN, HEADER_ROW + bars)
    )
    chart.title, chart.legend, chart.varyColors = column_title, None, False
    if chart.title is not None:
        chart.title.overlay = False
    chart.x_axis.scaling.orientation = "maxMin"  # the leader on top
    chart.x_axis.delete, chart.y_axis.delete = False, True
    chart.y_axis.majorGridlines = None
    chart.y_axis.scaling.min = 0
    chart.series[0].graphicalProperties.solidFill = ACCENT
    chart.series[0].dLbls = DataLabelList(
        showVal=True, showSerName=False, showCatName=False, showLegendKey=False, showPercent=False
    )
    top = HEADER_ROW + len(sheet.rows) + 1
    corners = (
        AnchorMarker(col=0, row=top),
        AnchorMarker(col=len(sheet.columns), row=top + 4 + 3 * bars // 2),
    )
    chart.anchor = TwoCellAnchor("twoCell", *corners)  # type: ignore[assignment]
    page.add_chart(chart)
    page.page_setup.orientation = "portrait"
    if len(sheet.rows) + 3 * bars // 2 > _LINES_A_PAGE:  # a page break must not cut the chart
        page.row_breaks.append(Break(id=top))
