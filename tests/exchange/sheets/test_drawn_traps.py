"""These sheets hold something that looks like a person, a win or a payment, and is none."""

import pytest

from tests.exchange.sheets.test_drawn_sheets import JAN, answered, figure, people, questions, read

TWO = "Name|Phone;Mae Sato|555-0101;June Park|555-0102;"
MEMBERS = {"Mae Sato": "member", "June Park": "member"}
ROSTERS = [
    (TWO + "OPEN SPOT;TBD;Vacant;;* = original member", {}),
    (TWO + ";Permanent Subs;Kit Lund|555-0103", {"Kit Lund": "sub"}),
    (TWO + ";Need a sub? Try these ladies:;Kit Lund|555-0103", {"Kit Lund": "sub"}),
    (TWO + ";Subs: Kit Lund, Ines Duarte", {"Kit Lund": "sub", "Ines Duarte": "sub"}),
    (TWO + ";IN LOVING MEMORY;Lois Varga", {"Lois Varga": "former"}),
    (TWO + "Lois Varga †;Al Bo (Treasurer)", {"Lois Varga": "former", "Al Bo": "member"}),
    ("Name|Date left;Mae Sato;June Park;Lois Varga|3/14/2024", {"Lois Varga": "former"}),
    ("Name|Notes;Mae Sato;June Park;Kit Lund|sub only", {"Kit Lund": "sub"}),
    ("Table 1|Table 2;Mae Sato|June Park;Al Bo|Cy Do", {"Al Bo": "member", "Cy Do": "member"}),
    ("Name|Age|Years|Table;Mae Sato|61|4|1;June Park|58|12|2", {}),
    ("Member #|Name|Since;101|Mae Sato|2019;102|June Park|2020", {}),
    ("Name||Spouse;Mae Sato||Ken Sato;June Park||Al Park", {}),
    (
        "Given Name|Family Name|E-mail 1 - Type|E-mail 1 - Value;Mae|Sato|Home|m@example.org;"
        "June|Park|Work|j@example.org",
        {},
    ),
    ({"Members": TWO, "Budget": "Item|Cost;Dice|12;Bell|8;Napkins|4;Paper Plates|6"}, {}),
]


@pytest.mark.parametrize(("sheet", "others"), ROSTERS, ids=range(len(ROSTERS)))
def test_a_roster_has_only_people(sheet, others):
    assert people(answered(sheet)) == MEMBERS | others


def test_a_column_gives_the_order_of_calling_subs():
    contents = answered("Subs|Call order;Kit Lund|2;Ines Duarte|1")
    assert list(people(contents).items()) == [("Ines Duarte", "sub"), ("Kit Lund", "sub")]


@pytest.mark.parametrize("kind", [None, "drawn"])
def test_a_status_that_is_not_known_is_pointed_out(kind):
    reading = read("Name|Status;Mae Sato|Active;June Park|Snowbird;Al Bo|Snowbird", kind=kind)
    assert sum("“Snowbird” is not known" in note for note in reading.notes) == 1


def test_a_name_that_is_also_a_word_is_a_player():
    sheet = "1/15/26;Last|First|Wins|Prize;Day|Ann|14|5;Best|June|10;Low|May|9;Sato|Mae|8"
    assert list(figure(answered(sheet))) == [
        (JAN, name) for name in ("Ann Day", "June Best", "May Low", "Mae Sato")
    ]
    assert "Dawn Best" in people(answered("1/15/26;Name|Wins|Prize;Mae Sato|14|5;Dawn Best|10"))


NIGHTS = [
    "Name|1/15/26||2/19/26||Remarks;|W|L|W|L|late;Mae Sato|14|9|||late;June Park|10|9|||late",
    "Wins;Name|1/15/26|2/19/26;Mae Sato|14;June Park|10;High|14;Low|10;Pot|60;Red team|24",
    "Wins;Name|1/15/26|2/19/26;Mae Sato|14;June Park|10;Sub|9;Guest|7",
    "Wins 2026;Name|Jan|Feb|Mar;Mae Sato|14*|CANCELLED|0;June Park|10||0",
    "1/15/26;Name|Wins|Total wins|Won;Mae Sato|14|25|$20;June Park|10|23",
    "Name|1/15/26|2/19/26;|Week 1|Week 2;Mae Sato|14;June Park|10",
    'Name|Date|Wins|Prize;Mae Sato|1/15/26|14|20;June Park|"|10',
]


@pytest.mark.parametrize("sheet", NIGHTS, ids=range(len(NIGHTS)))
@pytest.mark.parametrize("kind", [None, "drawn"])
def test_only_a_players_own_wins_count(sheet, kind):
    contents = answered(sheet, kind=kind)
    assert figure(contents) == {(JAN, "Mae Sato"): 14, (JAN, "June Park"): 10}
    assert people(contents) == MEMBERS


DUES = [
    "Dues;Name|2024|2025;Mae Sato|x|x;June Park|x",
    "Dues 2025;Name|Jan||Feb;|Amt|Date|Amt|Date;Mae Sato|5|1/15|5|2/19;June Park|5|1/16",
    "Dues 2025;Name|Jan|Feb;Mae Sato|x|x;June Park|x;Expenses|4|3;;Subs;Kit Lund||x",
]


@pytest.mark.parametrize("sheet", DUES, ids=range(len(DUES)))
def test_only_a_member_owes(sheet):
    (dues,) = answered(sheet, kind="dues").history.dues
    assert {key: amount for key, amount in dues.owed.items() if amount} == {"june park": 500}


CHECKBOOKS = [
    "Date|Memo|Amount;1/16/26|Dues|60;1/20/26|Snacks|-12.75;1/31/26|Ending balance|47.25",
    "Date|Memo|Amount|Type;1/16/26|Dues|60|Income;1/20/26|Snacks|12.75|Expense",
    "Date|Memo|Amount;Income;1/16/26|Dues|60;Expenses;1/20/26|Snacks|12.75",
    "Date|Memo|Amount|Balance;1/16/26|Dues|60|60;1/20/26|Snacks|12.75|47.25",
    "INCOME||||EXPENSES;Date|From|Amount||Date|For|Amount;1/16/26|Dues|60||1/20/26|Snacks|12.75",
    "Date|Memo|In|Out;1/16/26|Dues|60;1/20/26|Snacks||12.75;|January|60|12.75;|Balance|47.25",
    "Date|Memo|In|Out;1/16/26|Dues|60;;;;;;;1/20/26|Prizes carried over||12.75",
    "Date|Memo|Debit|Credit|Balance;1/1/26|Start|||0;1/16/26|Dues|60||60;1/20/26|Tea||12.75|47.25",
    "Date|Memo|Deposit|Check;1/16/26|Dues|60;1/20/26|Snacks||12.75",
    "Date|What|+|-|Left;1/16/26|Dues|60||60;1/20/26|Snacks||12.75|47.25",
]


@pytest.mark.parametrize("sheet", CHECKBOOKS, ids=range(len(CHECKBOOKS)))
def test_each_line_of_a_checkbook_counts_once_and_the_right_way(sheet):
    contents = answered(sheet, kind="checkbook")
    book = contents.history.checkbook
    assert (book.opening, [line.amount for line in book.lines]) == (0, [6000, -1275])
    assert not contents.people


GRID = ";Name|1/15/26|2/19/26;Mae Sato|1|3;June Park|2|4"
DOUBTS = [
    ("1/15/26;Name|Wins|Prize;Mae 2|14|20;June Park|10", None, "A3:C3 have figures, and their"),
    (TWO + "Waiting list;Kit Lund|555-0103", None, "under “Waiting list”"),
    (TWO + ";Westside;Kit Lund|555-0103", None, "under “Westside”"),
    ("Name;Mary, Tom & Sue Finch", None, "more than two people"),
    ("Running total of wins" + GRID, None, "may be no night's wins"),
    ("Table assignments" + GRID, None, "may be no night's wins"),
    ("Name|1/15/26|2/19/26;Mae Sato|W|L;June Park|L|W", "drawn", "nothing explains"),
    ("2026;|Jan||Feb;Name|Wins|$|Wins|$;Mae Sato|14|20|11;June Park|10||13|20", None, "be prizes"),
    ("Who still owes" + GRID, "dues", "what each still owes"),
    ("Dues 2025;Name|Q1|Q2;Mae Sato|x|x;June Park|x", "dues", "“Q1” has no date"),
    ("Dues 2025;Name|Jan|Feb;Mae Sato|paid for year;June Park|x|x", "dues", "how much was paid"),
    ("Dues 2025;Name|Jan|Feb;Mae Sato|check bounced|x;June Park|x|x", "dues", "how much was paid"),
    ("Date|Name|Amount;1/15/26|Mae Sato|5;1/15/26|June Park|5", "dues", "list of payments"),
    ("Date|Memo|Amount;1/16/26|Dues|60;1/20/26|Snacks|12.75", "checkbook", "which money out"),
    ("Date|Memo|In|Out;|Carried over|9;1/16/26|Dues|60;On hand|70", "checkbook", "come to 69.00"),
]


@pytest.mark.parametrize(("sheet", "kind", "cause"), DOUBTS, ids=range(len(DOUBTS)))
def test_what_could_be_read_two_ways_is_asked(sheet, kind, cause):
    assert cause in questions(read(sheet, kind=kind))
