import zipfile
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text
from openpyxl import Workbook

from bunco_desk._legacy.sheet_planning import plan_file
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.sheets.dates import read_date
from bunco_desk.exchange.sheets.loading import load_sheets
from bunco_desk.exchange.sheets.reading import read_plans
from bunco_desk.services.club import clubs
from bunco_desk.services.season import seasons
from tests.support import CASES

SHEETS = CASES / "sheets"
THREE = ["Ana Reyes", "Cleo Marsh", "Zoë O'Hara"]
ROWS = [line.split(",") for line in (SHEETS / "results-rows.csv").read_text("utf-8").splitlines()]


def write(cli, content, name="sheet.csv", encoding="utf-8"):
    (cli.folder / name).write_bytes(content.encode(encoding))
    return cli.folder / name


def save(path, sheets):
    if path.suffix == ".xlsx":
        book = Workbook()
        for name, rows in sheets.items():
            page = book.create_sheet(name)
            for row in rows:
                page.append(row)
    elif path.suffix == ".xls":
        book = xlwt.Workbook()
        for name, rows in sheets.items():
            page = book.add_sheet(name)
            for r, row in enumerate(rows):
                for c, value in enumerate(row):
                    page.write(
                        r,
                        c,
                        value,
                        xlwt.easyxf(
                            num_format_str="M/D/YY" if isinstance(value, date) else "General"
                        ),
                    )
    else:
        book = opendocument.OpenDocumentSpreadsheet()
        for name, rows in sheets.items():
            book.spreadsheet.addElement(page := table.Table(name=name))
            for row in rows:
                page.addElement(line := table.TableRow())
                for value in row:
                    line.addElement(cell := table.TableCell(valuetype="string"))
                    cell.addElement(text.P(text=str(value)))
    book.save(str(path))
    return path


def assert_the_two_nights(cli):
    assert [night["date"] for night in cli.show("nights")] == ["2025-01-15", "2025-02-12"]
    ranks = [
        (row["rank"], row["name"], row["wins"], row["nights"]) for row in cli.show("standings")
    ]
    assert ranks == [(1, THREE[0], 25, 2), (1, THREE[2], 25, 2), (3, THREE[1], 12, 1)]


@pytest.mark.parametrize("path", sorted(SHEETS.glob("members-*")), ids=lambda path: path.name)
def test_member_lists(cli, path):
    cli.ok("import", path)
    people = cli.show("members")
    assert [person["name"].replace("’", "'") for person in people] == THREE
    if path.suffix == ".csv":
        assert [p["email"] for p in people] == ["ana@example.org", None, "zoe@example.org"]
        assert [p["phone"] for p in people] == ["555-0101", "555-0103", "555-0102"]
    assert "0 people added" in cli.ok("import", path).out


def test_results_by_row_carry_no_money_and_importing_twice_adds_nothing(cli):
    cli.ok("import", SHEETS / "results-rows.csv")
    assert_the_two_nights(cli)
    assert [row["buncos"] for row in cli.show("standings")] == [3, 3, 1]
    assert set(map(str, cli.show("money").values())) == {"0.00", "{}"}
    again = cli.ok("import", SHEETS / "results-rows.csv", SHEETS / "results-grid.csv")
    assert again.out.count(": already in the club") == 2
    cli.ok("check")


def test_a_missing_column_is_unknown_and_stays_out_of_win_rates(cli):
    cli.ok("import", SHEETS / "results-grid.csv")
    assert_the_two_nights(cli)
    assert {(row["losses"], row["buncos"]) for row in cli.show("standings")} == {(None, None)}
    cli.ok("import", write(cli, "Date,Name,W,L\n2025-03-20,Cleo Marsh,6,18\n"))
    with clubs.open_club(cli.path) as club:
        rates = [s.win_rate for s in seasons.season_standings(club, seasons.find_season(club))]
    assert rates == [None, None, 0.25]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("cp1252", "\r")]
)
def test_any_separator_encoding_and_line_end(cli, separator, encoding, end):
    rows = [["Thursday Bunco, 2025"], [], *ROWS[:4], [], ROWS[0], *ROWS[4:], ["", "Total", "62"]]
    content = end.join(separator.join(f'"{cell}"' for cell in row) for row in rows)
    cli.ok("import", write(cli, content, encoding=encoding))
    assert_the_two_nights(cli)


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_workbooks_by_row_and_by_sheet(cli, suffix):
    days = {"1/15/2025": date(2025, 1, 15), "2/12/2025": date(2025, 2, 12)}
    typed = [ROWS[0], *([days[row[0]], row[1], *map(int, row[2:])] for row in ROWS[1:])]
    cli.ok("import", save(cli.folder / f"rows{suffix}", {"Results": typed}))
    header, *rest = (row[1:] for row in typed)
    sheets = {
        "Summary": [["Name", "Wins"], ["Ana Reyes", 25]],
        "Jan 15 2025": [header, *rest[:3]],
        "Second": [["Bunco at Zoë's, February 12th, 2025"], header, *rest[3:]],
    }
    other = cli.other_club()
    other.ok("import", save(cli.folder / f"nights{suffix}", sheets))
    assert_the_two_nights(other)
    assert other.show("standings") == cli.show("standings")


@pytest.mark.parametrize(
    "content",
    [
        "Date,Ana Reyes,Zoë O'Hara,Cleo Marsh\n2025-01-15,14,10,12\n2025-02-12,11,15,\n",
        'Wins 2025\n,Jan 15,Feb 12\n"Reyes, Ana",14,11\nZoë O\'Hara,10.0,15\nCleo Marsh,12,-\n',
        "Name,W\n15/1/25\nAna Reyes,14\nZoë O'Hara,10\nCleo "
        "Marsh,12\n12/2/25\nAna Reyes,11\nZoë O'Hara,15",
        "Night,First,Last,# "
        "Won\n45672,Ana,Reyes,14\n,Zoë,O'Hara,10\n,Cleo,Marsh,12\n45700,Ana,Reyes,11\n,Zoë,O'Hara,15",
    ],
)
def test_other_layouts_of_results(cli, content):
    cli.ok("import", write(cli, content))
    assert_the_two_nights(cli)


@pytest.mark.parametrize(
    "content",
    [
        "Reyes, Ana\nO'Hara, Zoë\nMarsh, Cleo\n",
        "Bunco club list\n1. Ana Reyes\n2. Zoë O'Hara <zoe@example.org>\n3. Cleo Marsh\n",
        "Ana Reyes, Zoë O'Hara, Cleo Marsh",
        "Members\nName\nAna Reyes\nZoë O'Hara\nCleo Marsh\nTotal: 3\n",
        "Ana Reyes,ana@example.org\nZoë O'Hara,\nCleo Marsh,\n",
        "Title,First Name,Last Name,E-mail Address,Mobile "
        "Phone\nMs,Ana,Reyes,,\n,Zoë,O'Hara,,\n,Cleo,Marsh,,",
        "Timestamp,What is your name?\n1/2/2025 9:00,Ana Reyes\n1/2/2025 9:05,Zoë "
        "O'Hara\n1/3/2025 8:00,Cleo Marsh",
    ],
)
def test_other_layouts_of_members(cli, content):
    cli.ok("import", write(cli, content))
    assert [person["name"] for person in cli.show("members")] == THREE


def test_dates_that_read_both_ways_are_never_guessed(cli):
    path = write(cli, "Date,Name,Wins\n3/4/2025,Ana Reyes,14\n")
    refused = cli.run("import", path)
    assert (refused.status, cli.show("members")) == (1, [])
    assert "--dates" in refused.err
    cli.ok("import", path, "--dates", "dmy")
    assert cli.show("nights")[0]["date"] == "2025-04-03"


@pytest.mark.parametrize(
    "spelled",
    [
        *(
            "2025-01-15",
            "2025/1/15 19:30",
            "2025-01-15T19:30:00Z",
            "20250115",
            "1/15/25",
            "15.01.2025",
        ),
        *("15-Jan-25", "Wed, January 15th, 2025", "15th of January 2025", "Jan. 15, 2025", "45672"),
    ],
)
def test_spellings_of_a_date(spelled):
    assert read_date(spelled, None) == date(2025, 1, 15)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Date,Name,Wins\n2025-01-15,Ana,lots\n", "row 2: wins: “lots”"),
        ("Date,Name,Wins\n2025-01-15,Ana,-2\n", "row 2"),
        ("Date,Name,Wins\n2025-02-30,Ana,2\n", "not a real date"),
        ("Date,Name,Wins\n2025-01-15,,2\n2025-01-15,Ana,2\n", "name is missing"),
        ("Date,Name,Wins\n2025-01-15,Ana,2\n2025-01-15,ana,3\n", "already has other results"),
        ("Name,Wins\nAna,2\n", "no date"),
        ("Name,Jan,Feb\nAna,2,3\n", "has no day"),
        ("Bunco 2025\nName,Nov 12,Jan 14\nAna,2,3\n", "has no year"),
        ("Name,Email,Name\nAna,ana@example.org,#REF!\n", "Two columns"),
        ("a,b,c\n1,2,3\n", "No column of names"),
        ("Bunco for Books,,\nTickets,Paid,Status\n2,$50.00,Paid\n", "No column of names"),
        ("Email,Phone\nana@example.com,555-0101\n", "No column of names"),
        ("Name\n" + "x" * 101, "100 characters"),
        ("Name\n" + "a\n" * 100_001, "100,000 rows"),
    ],
    ids=range(14),
)
def test_what_cannot_be_read_is_refused_with_its_cause(cli, content, cause):
    before = cli.path.read_bytes()
    result = cli.run("import", SHEETS / "members-plain.csv", write(cli, content))
    assert (result.status, cli.path.read_bytes()) == (1, before)
    assert "sheet.csv" in result.err
    assert cause in result.err


def test_hostile_and_broken_workbooks_are_refused(cli):
    far = Workbook()
    far.active["A1"], far.active["XFD1048576"] = "Name", "x"
    far.save(cli.folder / "far.xlsx")
    with zipfile.ZipFile(
        cli.folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as bomb:
        bomb.writestr("xl/sharedStrings.xml", bytes(101 * 1024 * 1024))
    (cli.folder / "cut.xlsx").write_bytes((cli.folder / "far.xlsx").read_bytes()[:900])
    for name, cause in [("far", "2,000,000 cells"), ("bomb", "100 MB"), ("cut", "damaged")]:
        result = cli.run("import", cli.folder / f"{name}.xlsx")
        assert result.status == 1
        assert cause in result.err


def test_changed_results_need_replace_and_a_near_name_gets_a_warning(cli):
    cli.ok("import", SHEETS / "results-rows.csv")
    changed = write(cli, "Date,Name,Wins\n2025-01-15,Cleo Marsh,13\n2025-03-19,Anna Reyes,9\n")
    assert "--replace" in cli.run("import", changed).err
    assert "also has Ana Reyes" in cli.ok("import", changed, "--replace").err
    assert cli.show("standings")[2]["wins"] == 13


CELLS = st.sampled_from(
    [
        "",
        "Name",
        "Date",
        "Wins",
        "First",
        "Email",
        "Tickets",
        "Paid",
        "Total",
        "1/2/25",
        "Jan 5",
        "Ana",
        "12",
    ]
) | st.text(max_size=8)


@settings(max_examples=500)
@given(
    st.lists(st.lists(CELLS, max_size=5), max_size=6),
    st.sampled_from(",;\t"),
    st.binary(max_size=4),
)
def test_any_sheet_is_read_or_refused(rows, separator, noise):
    content = "\n".join(map(separator.join, rows)).encode(errors="ignore") + noise
    with suppress(Refusal):
        reading = read_plans(plan_file(load_sheets(Path("any.csv"), content)))
        assert all(person.name for person in reading.contents.people.values())


@settings(max_examples=400)
@given(st.text("0123456789/-. JanMay,'") | st.text(), st.sampled_from([None, "mdy", "dmy"]))
def test_any_text_is_a_date_or_refused(spelled, order):
    with suppress(Refusal):
        assert 1900 <= read_date(spelled, order, 2025).year <= 2999


@pytest.mark.parametrize(
    ("content", "people"),
    [
        ("Member #,Name\n1,Ana Reyes", {"Ana Reyes": "member"}),
        ("Member?,Name\nYes,Ana Reyes", {"Ana Reyes": "member"}),
        (
            "Name,Member/Sub\nAna Reyes,Member\nBea Cole,Sub",
            {"Ana Reyes": "member", "Bea Cole": "sub"},
        ),
        ("Ana Reyes,Member\nBea Cole,Sub", {"Ana Reyes": "member", "Bea Cole": "sub"}),
        ("Name,Phone,Birthday,Since\nAna Reyes,555-0101,March 4,June 9", {"Ana Reyes": "member"}),
        (
            "Name,Status,Role\nAna Reyes,subscribed,\nBea Cole,Active,Sub",
            {"Ana Reyes": "member", "Bea Cole": "sub"},
        ),
        ("Name,Sub?\nAna Reyes,No\nBea Cole,Yes", {"Ana Reyes": "member", "Bea Cole": "sub"}),
        (
            "Ana Reyes 555-0101\nGhost\nSubs:\nBea Cole\nCy Li (guest)",
            {"Ana Reyes": "member", "Bea Cole": "sub", "Cy Li": "guest"},
        ),
        (
            "Last Name,First Name\nCole,Nan\nSum,Mei\nNa,Jo",
            dict.fromkeys(["Jo Na", "Mei Sum", "Nan Cole"], "member"),
        ),
        ("Name,Email,Jan,Feb\nAna Reyes,ana@example.org,5,5", {"Ana Reyes": "member"}),
    ],
    ids=range(10),
)
def test_rosters_that_could_be_misread(cli, content, people):
    cli.ok("import", write(cli, content))
    assert {person["name"]: person["role"] for person in cli.show("members")} == people


@pytest.mark.parametrize(
    "content",
    [
        "Month,Date,Player #,Name,Wins,Buncos\nJan,1/15/2025,1,Ana,14,2\nFeb,2/12/2025,1,Ana,11,1",
        "Timestamp,Name,W-L,Buncos\n1/15/2025 21:40:00,Ana,14-10,2\n2/12/2025 21:55:00,Ana,11-13,1",
        "Name,1/15/2025 Wins,1/15/2025 Buncos,2/12/2025 Wins,2/12/2025 Buncos,Total "
        "thru 3/1/2025\nAna,14,2,11,1,25",
        ",1/15/2025,,2/12/2025,\nName,Wins,Buncos,Wins,Buncos\nAna,14,2,11,1",
    ],
    ids=range(4),
)
def test_results_that_could_be_misread(cli, content):
    cli.ok("import", write(cli, content))
    assert [(r["name"], r["nights"], r["wins"], r["buncos"]) for r in cli.show("standings")] == [
        ("Ana", 2, 25, 3)
    ]


def test_a_sheet_of_running_totals_is_no_night(cli):
    header = ["Name", "Wins"]
    sheets = {
        "Jan 15 2025": [header, ["Ana", 14]],
        "Totals": [["Season totals as of March 1, 2025"], header, ["Ana", 14]],
    }
    cli.ok("import", save(cli.folder / "book.xlsx", sheets))
    assert len(cli.show("nights")) == 1
