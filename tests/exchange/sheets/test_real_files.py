"""People and results, in files as they are really saved."""

from datetime import date

import pytest
import xlwt
from odf import opendocument, table, text
from openpyxl import Workbook

from tests.exchange.sheets.test_sheets import write
from tests.exchange.test_import_cases import DAY, plan_a_fundraiser


def phones(cli):
    return {person["name"]: person["phone"] for person in cli.show("members")}


def wins(cli):
    return {row["name"]: (row["wins"], row["losses"]) for row in cli.show("standings")}


def test_two_of_one_name_keep_their_details_whatever_the_order(cli):
    rows = ["Linda Marsh,555-0101", "Linda Marsh,555-0102"]
    cli.ok("import", write(cli, "\n".join(["Name,Phone", rows[1]])))
    for order in (rows, rows[::-1], rows[:1]):
        cli.ok("import", write(cli, "\n".join(["Name,Phone", *order])))
        assert phones(cli) == {"Linda Marsh": "555-0102", "Linda Marsh (2)": "555-0101"}


def test_a_suffix_or_a_middle_name_counts_only_where_it_tells_people_apart(cli):
    header = "First Name,Middle Name,Last Name,Suffix,Home Phone,Mobile Phone\n"
    cli.ok("import", write(cli, header + "Ben,,Okafor,,555-0101,555-\nAna,Lou,Reyes,,,"))
    cli.ok("import", write(cli, header + "Ben,,Okafor,Jr.,,555-0102"))
    assert phones(cli) == {
        "Ana Reyes": None,
        "Ben Okafor": "555-0101",
        "Ben Okafor Jr.": "555-0102",
    }


def test_a_phones_own_vcard(cli):
    card = (
        "BEGIN:VCARD\r\nVERSION:2.1\r\n"
        "N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Pe=C3=B1a;Rosa;;;\r\n"
        "TEL;WORK;FAX:555-0100\r\nTEL;HOME:555-0101\r\nTEL;CELL:555-0102\r\n"
        "PHOTO;ENCODING=BASE64;JPEG:AAAA\r\n BBBB\r\n\r\nEND:VCARD\r\n"
        "BEGIN:VCARD\r\nVERSION:4.0\r\nFN:Jo "
        "Li\r\nTEL;VALUE=uri:tel:+1-555-010-0103\r\nEND:VCARD\r\n"
        "BEGIN:VCARD\r\nVERSION:3.0\r\nitem1.EMAIL:only@example.org\r\nEND:VCARD\r\n"
    )
    assert "has no name" in cli.ok("import", write(cli, card, "all.vcf")).err
    assert phones(cli) == {"Jo Li": "+1-555-010-0103", "Rosa Peña": "555-0102"}
    assert "Contact 3 is damaged" in cli.run("import", write(cli, card[:-12], "cut.vcf")).err


@pytest.mark.parametrize(
    "content",
    [
        "Date,Name,Set,Round,Result\n{0},Ana,1,1,W\n{0},Ana,1,2,W\n{0},Ana,2,1,L",
        "Date,Name,Won?\n{0},Ana,Yes\n{0},Ana,Yes\n{0},Ana,No",
        "Date,Name,Game,Wins,Losses\n{0},Ana,1,1,0\n{0},Ana,2,1,0\n{0},Ana,2,1,0\n{0},Ana,3,0,1",
    ],
)
def test_rounds_add_up(cli, content):
    cli.ok("import", write(cli, content.format(DAY)))
    assert wins(cli) == {"Ana": (2, 1)}


def test_equal_rows_that_an_unread_column_tells_apart_are_asked_about(cli):
    path = write(cli, f"Date,Name,Runde,Wins\n{DAY},Ana,1,4\n{DAY},Ana,2,4")
    assert '--column "Runde=' in cli.run("import", path).err
    cli.ok("import", path, "--column", "Runde=round")
    assert wins(cli) == {"Ana": (8, None)}


@pytest.mark.parametrize(
    "rows",
    [
        "Jan 15,Ana,1\nJun 9,Ana,1\nJan 15,Bea,1\nJun 9,Bea,1",
        "Dec 9,Ana,1\nNov 9,Ana,1\nJan 9,Ana,1",
    ],
)
def test_dates_that_go_back_within_a_year_are_no_new_year(cli, rows):
    cli.ok("import", write(cli, f"Bunco 2025\nDate,Name,Wins\n{rows}"))
    assert {night["date"][:4] for night in cli.show("nights")} == {"2025"}


def test_an_error_and_a_merged_name_in_an_xls_and_an_ods(cli):
    book = xlwt.Workbook()
    page = book.add_sheet("R")
    for column, cell in enumerate(["Date", "Name", "Wins"]):
        page.write(0, column, cell)
    page.write(1, 0, DAY), page.write(1, 1, "Ana"), page.row(1).set_cell_error(2, "#DIV/0!")
    book.save(str(cli.folder / "error.xls"))
    assert "#DIV/0!, under Wins" in cli.run("import", cli.folder / "error.xls").err
    book = opendocument.OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(page := table.Table(name="R"))
    for row in (["Name", "Date", "Wins"], ["Ana", DAY, 3], [None, "2026-10-08", 4]):
        page.addElement(line := table.TableRow())
        for value in row:
            cell = table.TableCell(valuetype="string", numberrowsspanned=1 + (value == "Ana"))
            cell.addElement(text.P(text=str(value)))
            line.addElement(cell if value else table.CoveredTableCell())
    book.save(str(cli.folder / "merged.ods"))
    cli.ok("import", cli.folder / "merged.ods")
    assert wins(cli) == {"Ana": (7, None)}


def test_one_amount_merged_over_two_names_is_paid_once(cli):
    plan_a_fundraiser(cli)
    book = Workbook()
    for row in (["Name", "Tickets", "Paid"], ["Ana", 2, 50], ["Bea"], ["Cy", 1, 25]):
        book.active.append(row)
    book.active.merge_cells("B2:B3"), book.active.merge_cells("C2:C3")
    book.save(cli.folder / "list.xlsx")
    cli.ok("import", cli.folder / "list.xlsx", "--night", DAY)
    assert [ticket["paid"] for ticket in cli.show("tickets", DAY)] == ["25.00"] * 3


def test_empty_rows_below_the_table_count_toward_no_limit(cli):
    cli.ok("import", write(cli, "Name,Phone\nAna,555-0101\n" + '"",""\n' * 150_000))
    rows = [["Date", "Name", "Wins"], [date(2026, 9, 10), "Ana", 3]]
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.active["C150000"] = ""
    book.save(cli.folder / "long.xlsx")
    cli.ok("import", cli.folder / "long.xlsx")
    assert wins(cli) == {"Ana": (3, None)}


def test_a_lock_file_and_two_stray_quotes_are_named(cli):
    assert "lock file" in cli.run("import", write(cli, "\x05Mae  ", "~$club.xlsx")).err
    stray = 'Name,Email\n"Ana,a@example.org\nBea,b@example.org\n"Cy" Li,c@example.org'
    assert "opens in row 2" in cli.run("import", write(cli, stray)).err
