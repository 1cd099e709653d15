"""The leaderboard's bar chart is written as a chart that Excel draws itself."""

from fractions import Fraction

from openpyxl.chart import BarChart, Reference
from openpyxl.chart.data_source import AxDataSource, NumData, NumVal, StrData, StrRef, StrVal
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.series import Series
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from bunco_desk.exchange.workbook.fitting import Fit
from bunco_desk.exchange.workbook.sheet import ACCENT, HEADER_ROW, Sheet, row_heights

_MOST_BARS = 15
_NAME_COLUMN = 2
_LINE_HIGH = 15  # of a row under the chart, in points
_COLUMNS_BESIDE = 7
_MOST_OF_A_DIGIT = 76_200  # 6 points, in the units of an anchor


def add_bars(page: Worksheet, sheet: Sheet, column_title: str, bars: int) -> None:
    """Chart one column of the table's first rows: below it if the page has room, or beside it."""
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
    """Keep the chart off a later page of the table, where it would print under a bare header."""
    letters = map(get_column_letter, range(1, len(sheet.columns) + 1))
    widths = [page.column_dimensions[letter].width for letter in letters]
    fit = Fit(widths, page.page_setup.orientation == "portrait")
    last = HEADER_ROW + len(sheet.rows)
    room = int((fit.page_high - sum(row_heights(page))) // _LINE_HIGH) - 2
    if room >= 3 + bars:
        top, lines = last + 1, min(room, 4 + 3 * bars)
        start = AnchorMarker(col=0, row=top)
        # Were it to touch the next column, that would print too, and shrink the page.
        across = int(widths[-1] * _MOST_OF_A_DIGIT)
        end = AnchorMarker(col=len(widths) - 1, colOff=across, row=top + lines)
        for row in range(top, top + lines + 2):
            page.row_dimensions[row].height = _LINE_HIGH
    else:
        start = AnchorMarker(col=len(widths) + 1, row=HEADER_ROW)
        end = AnchorMarker(col=start.col + _COLUMNS_BESIDE, row=HEADER_ROW + 4 + bars)
        page.print_area = f"A1:{get_column_letter(len(widths))}{last}"
    chart.anchor = TwoCellAnchor("twoCell", start, end)  # type: ignore[assignment]
    page.add_chart(chart)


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
