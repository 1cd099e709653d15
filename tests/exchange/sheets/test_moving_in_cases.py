"""Each workbook that a secretary might keep gives its answer, and gives it only once."""

import json
import re

import pytest

from tests.support import CASES

FOLDER = CASES / "moving-in"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def shown(cli):
    people, standings = cli.show("members"), cli.show("standings", "--season", "all")
    money = cli.show("money")
    return {
        "members": {p["name"]: p["role"] for p in people if not p["archived"]},
        "archived": sorted(p["name"] for p in people if p["archived"]),
        "dates": [night["date"] for night in cli.show("nights")],
        "held": money["held"],
        "accounts": money["accounts"],
        "owed": {p["name"]: money["owed"].get(p["name"], "0.00") for p in people},
    } | {
        figure: {row["name"]: row[figure] for row in standings}
        for figure in ("wins", "losses", "buncos", "winnings")
    }


@pytest.mark.parametrize("name", EXPECTED)
def test_it_gives_its_answer_twice_over(cli, name):
    case = EXPECTED[name]
    for file, *flags in case.get("before", ()):
        cli.ok("import", FOLDER / file, *flags)
    flags = case.get("flags", [])
    if "asks" in case:
        refused = cli.run("import", FOLDER / name, *flags)
        assert refused.status == 1 and re.search(case["asks"], refused.err.replace(name, ""))
        assert cli.show("members") == []
    for _ in range(2):
        result = cli.ok("import", FOLDER / name, *flags, *case.get("answer", ()))
        found = shown(cli)
        for key, wanted in case["gives"].items():
            if key == "says":
                assert wanted in result.err
            elif key in ("members", "dates", "held"):
                assert found[key] == wanted
            elif key == "archived":
                assert found[key] == sorted(wanted)
            else:
                assert wanted.items() <= found[key].items()
    cli.ok("check")
