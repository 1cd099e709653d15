"""One sheet, saved in each format of workbook, gives the same cells in the same places."""

import io
import zipfile
from datetime import date

import pytest
import xlwt
from openpyxl import Workbook

from bunco_desk._legacy.file_reading import read_workbook
from bunco_desk._legacy.unseen_cells import unseen_cells
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.sheets.workbook_reader import read_pages

ROWS = [
    [],
    ["", "Ana Reyes", "#REF!", "2026-09-10"],
    ["", "", "2.5", "True"],
    [],
    ["", "Bea", "3", "3"],
]


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def xlsx():
    book = Workbook()
    sheet = book.active
    sheet.title = "R"
    cells = {"B2": "Ana Reyes", "C2": "#REF!", "D2": date(2026, 9, 10), "C3": 2.5, "D3": True}
    for place, value in {**cells, "B5": "Bea", "C5": 3, "D5": 3, "D9": "#N/A"}.items():
        sheet[place] = value
    sheet.merge_cells("B2:B3")
    hidden = book.create_sheet("Hidden")
    hidden["A1"], hidden.sheet_state = "x", "hidden"
    return saved(book)


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("R")
    sheet.write_merge(1, 2, 1, 1, "Ana Reyes")
    sheet.row(1).set_cell_error(2, "#REF!")
    sheet.write(1, 3, date(2026, 9, 10), xlwt.easyxf(num_format_str="M/D/YY"))
    for cell in [(2, 2, 2.5), (2, 3, True), (4, 1, "Bea"), (4, 2, 3), (4, 3, 3), (4, 200, None)]:
        sheet.write(*cell)
    sheet.row(8).set_cell_error(3, "#N/A!")
    hidden = book.add_sheet("Hidden")
    hidden.write(0, 0, "x")
    hidden.visibility = 1
    return saved(book)


def ods_of(rows):
    spaces = " ".join(
        f'xmlns:{name[:2]}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    document = f"""<of:document-content {spaces}
      xmlns:ca="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0">
      <st:style st:name="h"><st:table-properties ta:display="false"/></st:style>
      <ta:table ta:name="R">{rows}</ta:table>
      <ta:table ta:name="Hidden" ta:style-name="h">
        <ta:table-row><ta:table-cell of:value="1"/></ta:table-row></ta:table>
    </of:document-content>"""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", document)
    return content.getvalue()


def ods():
    return ods_of("""<ta:table-row/>
      <ta:table-row><ta:table-cell/>
        <ta:table-cell ta:number-rows-spanned="2"><of:annotation><te:p>Hi</te:p></of:annotation>
          <te:p>Ana<te:s/><te:span>Reyes</te:span></te:p></ta:table-cell>
        <ta:table-cell of:string-value="" ca:value-type="error"><te:p>#REF!</te:p></ta:table-cell>
        <ta:table-cell of:date-value="2026-09-10T19:30:00"/></ta:table-row>
      <ta:table-row><ta:table-cell/><ta:covered-table-cell/><ta:table-cell of:value="2.5"/>
        <ta:table-cell of:boolean-value="true"/></ta:table-row>
      <ta:table-row/>
      <ta:table-row><ta:table-cell/><ta:table-cell><te:p>Bea</te:p></ta:table-cell>
        <ta:table-cell of:value="3" ta:number-columns-repeated="2"/>
        <ta:table-cell ta:number-columns-repeated="16000"/></ta:table-row>
      <ta:table-row ta:number-rows-repeated="1048000"><ta:table-cell/></ta:table-row>""")


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_cells_errors_and_merges_keep_their_places(make):
    assert read_pages(make()) == [("R", ROWS, [(1, 2, 1)])]


@pytest.mark.parametrize(
    ("rows", "columns", "limit"),
    [(10**9, 1, "100,000 rows"), (1, 10**9, "2,000,000 cells"), (3000, 1000, "2,000,000 cells")],
)
def test_a_small_ods_that_repeats_a_cell_past_a_limit_is_refused(rows, columns, limit):
    cell = f'<ta:table-cell of:string-value="x" ta:number-columns-repeated="{columns}"/>'
    with pytest.raises(Refusal, match=limit):
        read_pages(ods_of(f'<ta:table-row ta:number-rows-repeated="{rows}">{cell}</ta:table-row>'))


@pytest.mark.parametrize("make", [lambda: xls()[:1500], lambda: ods_of("<unclosed>")])
def test_a_damaged_workbook_is_refused(make):
    with pytest.raises(Refusal, match="damaged"):
        read_pages(make())


def test_the_released_readers_still_work():
    assert read_workbook(xlsx()) == [("R", ROWS)]
    assert unseen_cells(xlsx())["R"].errors == [(1, 2, "#REF!"), (8, 3, "#N/A")]
