"""Several figures in one cell, and months that are only a letter, are read or can be pointed at."""

from datetime import date

import pytest

from bunco_desk.exchange.sheets.drawn.month_letters import months_of
from tests.exchange.sheets.test_drawn_sheets import FEB, JAN, answered, figure, questions, read
from tests.exchange.sheets.workbooks import workbook

GRID = "Name|1/15/2026|2/19/2026;Mae Sato|14/10/2|absent;Kit Lund|10/14/0|12/12/10"
DAY = ("--day", "15")


def standings(cli):
    return {r["name"]: (r["wins"], r["losses"], r["buncos"]) for r in cli.show("standings")}


def sheet(cli, text):
    return workbook(cli.folder, text.replace(";", "\n"))


@pytest.mark.parametrize("cells", ["B2:C3", "A1:C3"])
def test_pointing_answers_cells_of_three_figures(cli, cells):
    path = sheet(cli, GRID)
    assert "record for cells like 14/10/2" in cli.run("import", path).err
    result = cli.ok("import", path, "--cells", f"{cells}=record", "--cells", "A2:A3=names")
    assert "read as wins, losses and buncos" in result.err
    assert standings(cli) == {"Mae Sato": (14, 10, 2), "Kit Lund": (22, 26, 10)}


@pytest.mark.parametrize(
    "text",
    [
        "1/15/2026;Name|W/L/B;Mae Sato|14/10/2;Kit Lund|10/14/0",
        "Date|Name|Buncos-Wins-Losses;1/15/2026|Mae Sato|2-14-10;1/15/2026|Kit Lund|0-10-14",
        "2026 (wins / buncos / losses);Name|Jan;Mae Sato|14 / 2 / 10;Kit Lund|10/0/14",
        "W-L-T-B;Name|1/15/2026;Mae Sato|14-10-1-2;Kit Lund|10-14-1-0",
    ],
)
def test_a_title_gives_the_order_of_the_figures(text):
    assert answered(text).nights == {
        (date(2026, 1, 15), ""): {
            "mae sato": {"wins": 14, "losses": 10, "buncos": 2},
            "kit lund": {"wins": 10, "losses": 14, "buncos": 0},
        }
    }


def test_ties_are_no_buncos():
    reading = read("1/15/2026;Name|W-L-T;Mae Sato|14-9-1;Kit Lund|9-14-1")
    assert (questions(reading), figure(reading.contents, "buncos")) == ("", {})
    assert "Ties were left out" in " ".join(reading.notes)


@pytest.mark.parametrize(
    ("letters", "months"),
    [
        ("J F M A M J J A", "Jan Feb Mar Apr May Jun Jul Aug"),
        ("S O N J F M", "Sep Oct Nov Jan Feb Mar"),
        ("A M J S", "Apr May Jun Sep"),
        ("Mr Ap My Jn", "Mar Apr May Jun"),
        ("J", ""),
        ("F F", ""),
    ],
)
def test_letters_are_told_by_their_neighbours(letters, months):
    assert [month[:3] for month in months_of(letters.split())] == months.split()


def test_a_run_of_letters_needs_no_pointing():
    wins = figure(answered("2026 wins;Name|J|F|M|A|M|J;Mae Sato|14|11|9|8|7|6;Kit Lund|10|12"))
    assert [(day[5:7], n) for (day, name), n in wins.items() if name == "Mae Sato"] == [
        *(("01", 14), ("02", 11), ("03", 9), ("04", 8), ("05", 7), ("06", 6))
    ]
    (dues,) = answered("Dues 2025;Name|S|O|N|D;Mae Sato|x|x;Kit Lund|x|x|x").history.dues
    assert dues.owed == {"mae sato": 1000, "kit lund": 500}
    pairs = "2026;|J||F||M;Name|W|L|W|L|W|L;Mae Sato|14|10|11|13;Kit Lund|10|14"
    assert figure(answered(pairs), "losses") == {
        (JAN, "Mae Sato"): 10,
        (FEB, "Mae Sato"): 13,
        (JAN, "Kit Lund"): 14,
    }


def test_pointing_answers_a_few_letters(cli):
    path = sheet(cli, "2026 wins;Name|J|F;Mae Sato|14|11;Kit Lund|10|12")
    cells = ("B2:C2=dates", "A3:A4=names", "B2:C4=wins")
    cli.ok("import", path, *DAY, *(word for said in cells for word in ("--cells", said)))
    assert [night["date"] for night in cli.show("nights")] == ["2026-01-15", "2026-02-15"]
    assert [row["wins"] for row in cli.show("standings")] == [25, 22]


def test_letters_in_doubt_are_asked_about_one_by_one(cli):
    path = sheet(cli, "2026 wins;Name|J|F|J|F;Mae Sato|14|11|9|7;Kit Lund|10|12|8|6")
    cells = ("B2:E2=dates", "A3:A4=names", "B3:E4=wins")
    flags = [word for said in cells for word in ("--cells", said)]
    asked = cli.run("import", path, *flags).err
    assert '--date "J in B2=' in asked and '--date "J in D2=' in asked


def test_a_seasons_dues_and_its_months_start_together():
    (dues,) = answered("Dues;Name|2025-26;Mae Sato|x;Kit Lund").history.dues
    wins = figure(answered("2025-26 wins;Name|Jul;Mae Sato|14;Kit Lund|10"))
    assert (dues.start, min(wins)[0]) == (date(2025, 7, 1), "2025-07-17")


@pytest.mark.parametrize(
    ("cell", "cause"), [("10/16/25", "looks like a date"), ("2002-12-12", "made a date of it")]
)
def test_a_date_among_the_figures_is_no_result(cli, cell, cause):
    path = sheet(cli, f"W/L/B;{GRID.replace('absent', cell)}")
    result = cli.run("import", path, "--cells", "B3:C4=record")
    assert result.status == 1
    assert cause in result.err


def test_two_figures_under_a_title_about_buncos_are_not_taken_for_losses_in_silence(cli):
    path = sheet(
        cli, "Wins and buncos;Name|1/15/2026|2/19/2026;Mae Sato|14-2|9-0;Kit Lund|10-0|8-1"
    )
    assert "read as wins and losses" in cli.ok("import", path).err
