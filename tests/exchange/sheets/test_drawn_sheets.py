"""Sheets as secretaries draw them are read right, or stop with a question that names the cause."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from bunco_desk.exchange.sheets.drawn.facts import Facts
from bunco_desk.exchange.sheets.layout import plan_file
from bunco_desk.exchange.sheets.loading import RawSheet
from bunco_desk.exchange.sheets.people_cells import couple_in
from bunco_desk.exchange.sheets.reading import read_plans

FACTS = Facts("third Thursday", dues=500)
JAN, FEB = "2026-01-15", "2026-02-19"


def read(tabs, facts=FACTS, kind=None):
    sheets = []
    for name, text in (tabs if isinstance(tabs, dict) else {"": tabs}).items():
        rows = [[cell.strip() for cell in line.split("|")] for line in text.split(";")]
        width = max(map(len, rows))
        rows = [row + [""] * (width - len(row)) for row in rows]
        sheets.append(RawSheet(Path("ours.xlsx"), name, rows))
    return read_plans(plan_file(sheets, kind), facts=facts)


def questions(reading):
    asked = (question.words for question in (*reading.gaps, *reading.questions))
    return " ".join([*asked, *reading.problems, reading.doubt]).strip()


def answered(tabs, **options):
    reading = read(tabs, **options)
    assert questions(reading) == ""
    return reading.contents


def people(contents):
    return {p.name: "former" if p.is_former else p.role for p in contents.people.values()}


def figure(contents, name="wins"):
    return {
        (str(day), contents.people[key].name): figures[name]
        for (day, _), night in contents.nights.items()
        for key, figures in night.items()
        if name in figures
    }


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Mary & Tom Smith", ("Mary Smith", "Tom Smith")),
        ("Finch, Opal & Ray", ("Opal Finch", "Ray Finch")),
        ("Mary Jones and Tom Smith", ("Mary Jones", "Tom Smith")),
        ("Mary Ann & Tom Smith", ("Mary Ann Smith", "Tom Smith")),
        ("Tom & Mary Ann Smith", ("Tom Smith", "Mary Ann Smith")),
        ("Walt/Bea de la Cruz", ("Walt de la Cruz", "Bea de la Cruz")),
        ("Mary & Tom", ("Mary", "Tom")),
        ("Sandy Anderson", None),
    ],
)
def test_a_couple(text, names):
    assert couple_in(text) == names


ROSTERS = [
    "Name|Phone;Mae Sato|555-0101;June Park|555-0102;;Substitutes;Kit Lund|555-0103;;"
    "Former members;Lois Varga",
    "Our Bunco Group;;Members||Subs||Former;Mae Sato||Kit Lund||Lois Varga;June Park",
    "Members|Subs|Past members;Mae Sato|Kit Lund|Lois Varga;June Park",
    "#|Name|Cell||#|Sub list|Cell;1|Mae Sato|555-0101||1|Kit Lund|555-0103;2|June Park|555-0102;"
    "3|Lois Varga (deceased)",
    "REGULARS;Name|Phone;Mae Sato|555-0101;June Park;;SUBS;Phone|Name;555-0103|Kit Lund;;"
    "INACTIVE;Name;Lois Varga",
    "First|Last|Status;Mae|Sato|Active;June|Park|;Kit|Lund|Sub;Lois|Varga|Quit 2024",
    "Last|First|Phone||Subs;Sato|Mae|555-0101||Kit Lund;Park|June;;Moved away;Varga|Lois",
    "Name|Active?|Type;Mae Sato|Y;June Park|Y;Kit Lund|Y|Sub;Lois Varga|N",
    "Dice Divas Roster 2026;Mae Sato|555-0101;June Park|555-0102;Subs:;Kit Lund|555-0103;"
    "Lois Varga - moved|555-0104;Bring a snack to share!",
    {"Members": "Mae Sato;June Park", "Subs": "Kit Lund", "Former": "Name;Lois Varga"},
    "Name|Mae Sato|June Park|Kit Lund (sub)|Lois Varga (inactive);"
    "Phone|555-0101|555-0102|555-0103|555-0104",
]


@pytest.mark.parametrize("sheet", ROSTERS, ids=range(len(ROSTERS)))
def test_rosters(sheet):
    found = people(answered(sheet))
    assert found == {
        "Mae Sato": "member",
        "June Park": "member",
        "Kit Lund": "sub",
        "Lois Varga": "former",
    }


RESULTS = [
    "2026;Name|Jan Wins|Jan Buncos|Feb Wins|Feb Buncos;Mae Sato|14|2|11|1;June Park|10|0|13|3",
    "2026;|Wins|||Buncos;Name|Jan|Feb|Total|Jan|Feb;Mae Sato|14|11|25|2|1;June Park|10|13|23|0|3",
    "2026;|Jan||||Feb;Name|W|L|B||W|L|B;Mae Sato|14|10|2||11|13|1;June Park|10|14|0||13|11|3",
    "Name|1/15/2026|2/19/2026|Avg;Mae Sato|14-10|11-13|12.5;June Park|10-14|13-11|11.5",
    "Rank|Player|Total|1/15/26|2/19/26;1|Mae Sato|25|14|11;2|June Park|23|10|13;|Ghost|24|12|12",
    "Wins in 2026;Month|Hostess|Mae Sato|June Park;January|Mae Sato|14|10;"
    "February|June Park|11|13;Total||25|23",
    "Name|Wins|Buncos;January 2026;Mae Sato|14|2;June Park|10|0;February 2026;Mae Sato|11|1;"
    "June Park|13|3",
    "Date:|1/15/2026|Hostess:|Mae;Name|Wins;Mae Sato|14;June Park|10;;"
    "Date:|2/19/2026|Hostess:|June;Name|Wins;Mae Sato|11;June Park|13",
    "Name|Phone|46037|46072;Mae Sato||14|11;June Park||10|13",
    "Season 2025-26 wins;Name|Jan|Feb|Mar;Sato, Mae|14|11;Park, June|10|13",
    {
        "January": "Bunco 1/15/2026;Name|Wins;Mae Sato|14;June Park|10",
        "Feb 19 2026": "Name|Wins;Mae S.|11;June|13",
    },
    {
        "Summary": "Name|Jan|Feb;Mae Sato|14|11;June Park|10|13",
        "Jan": "January 15, 2026;Name|Wins;Mae Sato|14;June Park|10",
        "Feb": "February 19, 2026;Name|Wins;Mae Sato|11;June Park|13",
        "Rules": "House rules;Roll for ones in the first round.;The head table rings the bell.",
    },
]


@pytest.mark.parametrize("sheet", RESULTS, ids=range(len(RESULTS)))
def test_results(sheet):
    contents = answered(sheet, kind="drawn")
    assert figure(contents) == {
        (JAN, "Mae Sato"): 14,
        (JAN, "June Park"): 10,
        (FEB, "Mae Sato"): 11,
        (FEB, "June Park"): 13,
    }
    assert set(people(contents)) == {"Mae Sato", "June Park"}


ONE_NIGHT = "January 15, 2026;Name|Wins|Buncos;Mae Sato|14|2;June Park|10|0;;"
PRIZES = [
    ONE_NIGHT + "Most wins: Mae $20;Most buncos: Mae $5;Traveler: June $10",
    ONE_NIGHT + "Most wins|Mae|$20;Most buncos|Mae|$5;Traveler|June|$10",
    ONE_NIGHT
    + "Prize|Winner|Amount;Most wins|Mae Sato|20;Most buncos|Mae Sato|5;Traveler|June Park|10",
    "January 15, 2026;Name|Wins||Most wins ($25)|Mae;Mae Sato|14||Traveler ($10)|June;June Park|10",
    "January 15, 2026;Name|Wins|Prize;Mae Sato|14|Most wins $20, buncos $5;June Park|10|$10",
    "January 15, 2026;Name|Wins|Prize|Amount;Mae Sato|14|Most wins|25;June Park|10|Traveler|10",
    "January 15, 2026;Name|Wins|Won $;Mae Sato|14|25;June Park|10|10;;Most wins|Mae|25;"
    "Traveler|June|10",
    "Date|Hostess|Most wins $25|Traveler $10;1/15/2026|June Park|Mae Sato|June Park",
]


@pytest.mark.parametrize("sheet", PRIZES, ids=range(len(PRIZES)))
def test_prizes_count_once(sheet):
    contents = answered(sheet, kind="drawn")
    won = {
        (str(day), contents.people[key].name): sum(dict(prizes).values())
        for (day, _), winners in contents.history.won.items()
        for key, prizes in winners.items()
    }
    assert won == {(JAN, "Mae Sato"): 2500, (JAN, "June Park"): 1000}
    assert set(people(contents)) == {"Mae Sato", "June Park"}


HOSTS = [
    "Jan 15, 2026 - Hostess: Mae;Name|Wins;Mae Sato|14;June Park|10",
    "Hosted by Mae Sato;1/15/2026;Name|Wins;Mae Sato|14;June Park|10",
    "1/15/2026;Name|Wins;Mae Sato (hostess)|14;June Park|10",
    "Name|1/15/2026|2/19/2026;Mae Sato|14;June Park|10;Hostess|Mae",
    "Hostess|Mae|June;Name|1/15/2026|2/19/2026;Mae Sato|14;June Park|10",
    "Date|Host|Name|Wins;1/15/2026|Mae|Mae Sato|14;||June Park|10",
    {"Hosts": "Month|Hostess;January|Mae;February|June", "Jan": ONE_NIGHT},
    {
        "Roster": "Name|Phone|Hosts in;Mae Sato|555-0101|January;June Park||February",
        "Jan": ONE_NIGHT,
    },
]


@pytest.mark.parametrize("sheet", HOSTS, ids=range(len(HOSTS)))
def test_hosts(sheet):
    contents = answered(sheet, kind="drawn")
    assert contents.history.hosts == {date(2026, 1, 15): ["mae sato"]}
    assert figure(contents) == {(JAN, "Mae Sato"): 14, (JAN, "June Park"): 10}
    assert set(people(contents)) == {"Mae Sato", "June Park"}


DUES = [
    "Dues 2025;Name|Jan|Feb|Mar;Mae Sato|✓|pd|Paid;June Park|yes",
    "Dues;Name|Jan 2025|Feb 2025|Mar 2025|Jan 2099|Total;Mae Sato|5|10|||15;June Park|$5.00|0|-||5",
    "Dues 2025;|Mae Sato|June Park;Jan|x|x;Feb|x;Mar|x;Collected|15|5",
    "2024-25 dues;Name|Nov|Dec|Jan|Feb;Mae Sato|11/4|ck 102|cash|n/a;June Park|x|x|no",
    "Who has paid, 2025;Name|Phone|Jan|Feb|Mar;Mae Sato|555-0101|TRUE|TRUE|TRUE;"
    "June Park|555-0102|TRUE|FALSE|FALSE",
    "Dues 2025;Name|Jan|Feb;Mae Sato|x|x;June Park",
]


@pytest.mark.parametrize("sheet", DUES, ids=range(len(DUES)))
@pytest.mark.parametrize("kind", ["dues", "drawn"])
def test_dues(sheet, kind):
    contents = answered(sheet, kind=kind)
    assert [dues.owed for dues in contents.history.dues] == [{"mae sato": 0, "june park": 1000}]
    assert not contents.nights


CHECKBOOKS = [
    "Date|Item|In|Out|Balance;1/1/26|Starting balance|100||100;1/16/26|Dues|60||160;"
    "1/20/26|Total Wine||12.75|147.25;|Totals|160|12.75",
    "Date|Memo|Amount|Balance;1/20/26|Snacks|-12.75|147.25;1/16/26|Dues|60|160",
    "Kitty 2026;Date|What for|Income|Expenses|Balance;Brought forward||||$100.00;"
    "Jan 16|Dues|$60.00;Jan 20|Snacks||($12.75)|$147.25",
    "Number|Date|Description of Transaction|Payment/Debit (-)|✓|Deposit/Credit (+)|Balance;"
    "|||||| 100;|1/16/26|Dues||x|60|160;101|1/18/26|VOID||||160;"
    "102|1/20/26|Snacks|12.75|||147.25;||||||147.25",
    "Opening balance|100;;Date|Description|Deposit|Withdrawal;1/16/26|Dues|60;"
    "1/20/26|Snacks||12.75",
    {
        "2026": "Date|Memo|In|Out|Balance;|Balance forward|||160;1/20/26|Snacks||12.75|147.25",
        "2025": "Date|Memo|In|Out|Balance;12/16/25|Dues|60||160",
    },
]


@pytest.mark.parametrize("sheet", CHECKBOOKS, ids=range(len(CHECKBOOKS)))
def test_checkbooks(sheet):
    contents = answered(sheet, kind="checkbook")
    book = contents.history.checkbook
    assert (book.opening, [line.amount for line in book.lines]) == (10000, [6000, -1275])
    assert not contents.people


def test_a_checkbook_that_does_not_add_up_names_the_cell_and_can_be_mended():
    sheet = "Date|Memo|In|Out|Balance;1/16/26|Dues|60||60;1/20/26|Snacks||12|38;1/22/26|Dues|5||43"
    assert "is 43.00, and its lines come to 53.00. They part at E3" in questions(
        read(sheet, kind="checkbook")
    )
    mended = answered(sheet, kind="checkbook", facts=replace(FACTS, mends_balance=True))
    assert [line.amount for line in mended.history.checkbook.lines] == [6000, -1200, 500, -1000]


DOUBTS = [
    ("Name|1/15/26|2/19/26;Mae Sato|5|5;June Park|5|10", "could be dues"),
    ("Name|1/15/26|2/19/26;Mae Sato|x|x;June Park|x", "could be dues"),
    ("Name|1/15/26|2/19/26;Mae Sato|312|288;June Park|190|240", "nothing explains"),
    ("Name|Red|Blue;Mae Sato|3|4;June Park|5|1", "B2:C3 have figures that nothing explains"),
    ("Name|Game 1|Game 2;Mae Sato|3|4;June Park|5|1", "“Game 1” has no date"),
    ("2026;Name|Nov|Dec|Jan;Mae Sato|14|11|9", "“Nov” has no year"),
    ("2026;Name|Jan|Xmas party|Feb;Mae Sato|14|11|9;June Park|9|8|7", "C3:C4"),
    ({"Jan": ONE_NIGHT, "Feb": ONE_NIGHT.replace("14", "9")}, "Is one of the dates wrong?"),
    ({"Jan": ONE_NIGHT, "Party": "Name|Wins;Mae Sato|7;June Park|8"}, "“Party” has no date"),
    (
        {"Roster": "Name;Mae Sato;Mae Lund", "Jan": "1/15/26;Name|Wins;Mae|7"},
        "Mae Sato or Mae Lund",
    ),
    ("1/15/26;Name|Wins|Prize;Mary & Tom Smith|14;June Park|10", "are two people"),
    ("1/15/26;Name|Wins|Prize;Mae Sato|14;|12;June Park|10", "name is missing"),
    ("1/15/26;Name|Wins|Prize;Mae Sato|lots;June Park|10", "cell B3: “lots”"),
    ("Dues 2025;Name|Jan|Feb;Mae Sato|x|later;June Park|x|x", "“later” is neither"),
    ("Name;Mr. & Mrs. Smith", "both their first names"),
]


@pytest.mark.parametrize(("sheet", "cause"), DOUBTS, ids=range(len(DOUBTS)))
def test_a_doubt_names_its_cause(sheet, cause):
    assert cause in questions(read(sheet))


def test_what_is_left_unread_is_named_with_its_cause():
    reading = read(
        {
            "Jan": "1/15/26;Name|Wins|Paid|Steps;Mae Sato|14|5|9000;June Park|10|5|4000",
            "Came": "Attendance 2026;Name|Jan|Feb;Mae Sato|x|x;June Park|x",
        }
    )
    assert questions(reading) == ""
    notes = "\n".join(reading.notes)
    assert "“Paid”, in C3:C4, was not read: past nights move no money" in notes
    assert "“Steps”, in D3:D4, was not read" in notes
    assert "neither results nor dues" in notes
