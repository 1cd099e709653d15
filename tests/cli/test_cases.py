import json

import pytest

from tests.support import CASES

NIGHTS = sorted(p.name.removesuffix(".expected.json") for p in CASES.glob("nights/*.expected.json"))
SEASON = sorted(CASES.glob("season/*.json"))


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def assert_contains(actual, expected):
    if isinstance(expected, dict) and expected:
        for key, value in expected.items():
            assert_contains(actual[key], value)
    elif isinstance(expected, list) and expected and isinstance(expected[0], dict):
        if "wins" in expected[0]:
            actual, expected = (sorted(x, key=lambda p: p["name"]) for x in (actual, expected))
        for one, other in zip(actual, expected, strict=True):
            assert_contains(one, other)
    elif isinstance(expected, list):
        assert sorted(actual) == sorted(expected)
    else:
        assert actual == expected


@pytest.mark.parametrize("name", NIGHTS)
def test_a_night_gives_its_expected_answers(cli, name):
    expected = load(CASES / "nights" / f"{name}.expected.json")
    cli.ok("import", CASES / "nights" / f"{name}.json")
    assert_contains(cli.show("night", expected["night"]["date"]), expected["night"])
    if "money" in expected:
        assert_contains(cli.show("money"), expected["money"])
    checked, problems = cli.run("check", "--json"), expected.get("check", {"problems": []})
    assert_contains(json.loads(checked.out), problems)
    assert checked.status == len(problems["problems"])


@pytest.mark.parametrize("name", NIGHTS)
def test_an_exported_night_is_the_same_night_in_another_club(cli, name):
    source = CASES / "nights" / f"{name}.json"
    day, out, other = load(source)["date"], cli.folder / "out.json", cli.other_club()
    cli.ok("import", source)
    cli.ok("export", out, "--night", day)
    other.ok("import", out)
    assert other.show("night", day) == cli.show("night", day)
    assert other.show("money") == cli.show("money")
    assert cli.ok("import", out, source).out.count("already in the club") == 2


@pytest.mark.parametrize(
    ("key", "options"),
    [
        ("standings", []),
        ("standings_best_5", ["--best", "5"]),
        ("standings_win_rate_min_7", ["--rank-by", "win_rate", "--min-nights", "7"]),
    ],
)
def test_the_season_gives_its_standings(cli, key, options):
    cli.ok("import", *reversed(SEASON))
    assert cli.show("standings", *options) == load(CASES / "season.expected.json")[key]


def test_the_season_gives_its_money_and_importing_it_twice_adds_nothing(cli):
    cli.ok("import", *SEASON)
    assert cli.ok("import", *SEASON).out.count("already in the club") == len(SEASON)
    assert_contains(cli.show("money"), load(CASES / "season.expected.json")["money"])
