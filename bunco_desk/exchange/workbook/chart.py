"""The leaderboard's bar chart, as a chart that Excel draws itself."""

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
    _carry_values(chart.series[0], sheet, column, bars)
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
    # A page is only ever shrunk to fit, so the table and the chart are made as large as one.
    letters = [get_column_letter(n) for n in range(1, len(sheet.columns) + 1)]
    wide = sum(page.column_dimensions[letter].width for letter in letters)
    for letter in letters:
        page.column_dimensions[letter].width *= max(1, _PAGE_WIDE / wide)
    is_apart = len(sheet.rows) + 3 * bars // 2 > _LINES_A_PAGE
    left = max(wide, _PAGE_WIDE) * _TALL_FOR_WIDE - _HEADING_HIGH - _ROW_HIGH * len(sheet.rows)
    lines = max(4 + 3 * bars // 2, 0 if is_apart else min(4 + 4 * bars, int(left // _LINE_HIGH)))
    corners = (
        AnchorMarker(col=0, row=top),
        AnchorMarker(col=len(sheet.columns), row=top + lines),
    )
    chart.anchor = TwoCellAnchor("twoCell", *corners)  # type: ignore[assignment]
    page.add_chart(chart)
    page.page_setup.orientation = "portrait"
    if is_apart:  # a page break must not cut the chart
        page.row_breaks.append(Break(id=top))


def _carry_values(series: Series, sheet: Sheet, column: int, bars: int) -> None:
    """A phone or a preview draws a chart from its own copy, and does not look at the cells."""
    rows, heading = sheet.rows[:bars], sheet.columns[column - 1]
    scale = 100 if heading.kind == "money" else 1
    figures = (row[column - 1] for row in rows)
    points = [
        NumVal(n, v=f"{float(v) / scale:.10g}")
        for n, v in enumerate(figures)
        if isinstance(v, int | Fraction)
    ]
    code = {"percent": "0.0%", "money": "#,##0.00"}.get(heading.kind, "General")
    series.val.numRef.numCache = NumData(code, len(rows), points)  # type: ignore[union-attr]
    names = [StrVal(n, str(row[_NAME_COLUMN - 1])) for n, row in enumerate(rows)]
    series.cat = AxDataSource(strRef=StrRef(series.cat.numRef.f, StrData(len(rows), names)))  # type: ignore[union-attr]
    series.tx.strRef.strCache = StrData(1, [StrVal(0, heading.title)])  # type: ignore[union-attr]
