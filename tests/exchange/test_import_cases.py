"""The column titles of real exports, with invented rows: each gives its answer."""

import json

import pytest

from tests.support import CASES, night_file

FOLDER, DAY = CASES / "imports", "2026-09-10"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))
CAUSES = {
    "error-cell.xlsx": "row 2: There is a spreadsheet error, #REF!, under Wins",
    "year-rollover.csv": "“Jan 15” follows “Dec 11”, and has no year",
    "score-sheet-as-members.csv": "a score sheet with no date",
    "stray-quote.csv": "opens in row 3 and never closes",
    "calendar.ics": "a calendar",
}


def of_kind(kind):
    return [name for name, case in EXPECTED.items() if case["kind"] == kind and name not in CAUSES]


def plan_a_fundraiser(cli):
    night = night_file(
        players=[], rounds=[], finished=False, kind="fundraiser", pot={"pay_in": "25"}
    )
    cli.ok("import", cli.file(night))


@pytest.mark.parametrize("name", of_kind("tickets"))
def test_ticket_lists_twice_over(cli, name):
    case = EXPECTED[name]
    plan_a_fundraiser(cli)
    for file in filter(None, (case.get("first"), name, name)):
        cli.ok("import", FOLDER / file, "--night", DAY)
    night = cli.show("night", DAY)
    names = [player["name"] for player in night["players"]]
    assert (len(names), cli.show("money")["held"]) == (case["players"], case["held"])
    assert set(case.get("names", ())) <= set(names)
    assert case.get("pay_ins") in (None, night["money"]["pay_ins"])
    cli.ok("check")


@pytest.mark.parametrize("name", of_kind("members"))
def test_member_lists_twice_over(cli, name):
    case = EXPECTED[name]
    for _ in range(2):
        cli.ok("import", FOLDER / name, *case.get("flags", ()))
    people = [{key: one[key] for key in case["members"][0]} for one in cli.show("members")]
    assert people == case["members"]


@pytest.mark.parametrize("name", of_kind("results"))
def test_results_twice_over(cli, name):
    for _ in range(2):
        cli.ok("import", FOLDER / name)
    assert [night["date"] for night in cli.show("nights")] == EXPECTED[name]["dates"]
    assert {row["name"]: row["wins"] for row in cli.show("standings")} == EXPECTED[name]["wins"]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refused" in EXPECTED[name]])
def test_what_is_no_list_is_refused_as_what_it_is(cli, name):
    result = cli.run("import", FOLDER / name)
    assert (result.status, cli.show("members")) == (1, [])
    assert CAUSES[name] in result.err
