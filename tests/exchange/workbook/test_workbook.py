from contextlib import nullcontext
from datetime import datetime

import pytest
from openpyxl import load_workbook

from bunco_desk.exchange.workbook.sheet import HEADER_ROW
from tests.support import CASES, night_file, open_in_excel


def rows_of(sheet):
    header, *rows = sheet.iter_rows(min_row=HEADER_ROW, values_only=True)
    return [dict(zip(header, row, strict=True)) for row in rows]


def exported(cli, *options):
    cli.ok("export", cli.folder / "out.xlsx", *options)
    return load_workbook(cli.folder / "out.xlsx")


def test_the_leaderboard_comes_first_and_agrees_with_the_standings(cli):
    cli.ok("import", *CASES.glob("season/*.json"))
    book = exported(cli)
    assert book.sheetnames[0] == "Leaderboard"
    for row, standing in zip(rows_of(book.worksheets[0]), cli.show("standings"), strict=True):
        standing["winnings"] = float(standing["winnings"])
        assert {key: row[key.capitalize()] for key in standing} == standing
    assert rows_of(book["Nights"])[0]["Date"] == datetime(2026, 1, 8)
    won = sum(row["Winnings"] for row in rows_of(book["Leaderboard"]))
    assert sum(row["Amount"] or 0 for row in rows_of(book["Prizes"])) == pytest.approx(won)
    assert sum(row["Winnings"] for row in rows_of(book["Results"])) == pytest.approx(won)
    assert book["Leaderboard"].cell(HEADER_ROW + 1, 8).number_format == '"$"#,##0.00'
    for sheet in book:
        assert sheet.freeze_panes.endswith(str(HEADER_ROW + 1))
        assert sheet.auto_filter.ref.startswith(f"A{HEADER_ROW}")
        assert sheet.sheet_properties.pageSetUpPr.fitToPage
        assert (sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight) == (1, 0)


def test_what_people_type_stays_text(cli):
    names = ["=1+1", "#N/A", "@SUM(A1)", "007"]
    players = [{"name": name + "\x07", "wins": 1, "losses": 0} for name in names]
    cli.ok("import", cli.file(night_file(players=players, rounds=[], title="=A1/B1", host="=1+1")))
    for book in (exported(cli), exported(cli, "--night", "2026-09-10")):
        cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
        assert {cell.data_type for cell in cells} <= {"s", "n", "d"}
        assert set(names) <= {cell.value for cell in cells}


def test_an_empty_club_gives_a_workbook_that_says_so(cli):
    assert "No night" in exported(cli).worksheets[0].cell(HEADER_ROW + 2, 1).value


@pytest.mark.parametrize("trouble", ["open in Excel", "read-only", "close it"])
def test_a_target_that_cannot_be_written_is_kept(cli, monkeypatch, trouble):
    folder = cli.folder / "out"
    folder.mkdir()
    target = folder / "season.xlsx"
    target.write_bytes(b"last month's")

    def locked(*_):
        raise PermissionError(13, "Permission denied")

    if trouble == "read-only":
        target.chmod(0o444)
    elif trouble == "close it":
        monkeypatch.setattr("pathlib.Path.replace", locked)
    with open_in_excel(target) if trouble == "open in Excel" else nullcontext():
        before = set(folder.iterdir())
        result = cli.run("export", target)
    assert result.status == 1
    assert trouble in result.err
    assert (target.read_bytes(), set(folder.iterdir())) == (b"last month's", before)
