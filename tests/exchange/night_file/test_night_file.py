import copy
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.night_file import read_night
from tests.support import NAMES, night_file

ANA, BEN, CLEO, DEV = NAMES[:4]
DAY = "2026-09-10"


def table(**fields):
    return {"rounds": [[{"seats": NAMES[:4], **fields}]]}


def prize(**fields):
    return {"pot": {"prizes": [{"name": "P", **fields}]}}


def first_player(**fields):
    return {"players": [{"name": ANA, **fields}, *({"name": name} for name in NAMES[1:4])]}


BAD = [
    ({"format": "other"}, "format", "not a night file"),
    ({"version": 2, "new_key": 1}, "version", "newer"),
    ({"date": "2026-02-30"}, "date", "2026-02-30"),
    ({"date": None}, "date", "missing"),
    ({"colour": "red"}, "colour", "unknown key"),
    ({"kind": "party"}, "kind", "club or fundraiser"),
    ({"rules": {"sets": 9}}, "rules: sets", "1 to 8"),
    ({"rules": {"sets": True}}, "rules: sets", "1 to 8"),
    ({"rules": {"rotation": "spiral"}}, "rotation", "spiral"),
    ({"rules": {"targets": [7]}}, "targets", "faces"),
    ({"rules": {"partners": "fixed", "extra_players": "sit_out"}}, "extra_players", "sit out"),
    (prize(basis="number_traveler", share=1), "travel_number", "needs a traveling number"),
    ({"pot": {"pay_in": "5.001"}}, "pot: pay_in", "two decimals"),
    ({"pot": {"pay_in": "1000000.01"}}, "pot: pay_in", "1,000,000"),
    ({"pot": {"pay_in": "-5"}}, "pot: pay_in", "not an amount"),
    ({"pot": {"unit": "0"}}, "unit", "at least"),
    ({"pot": {"set_aside": "101%"}}, "set_aside", "percentage"),
    (prize(basis="wins", share=1, amount="2"), "“P”", "exactly one"),
    (prize(basis="wins", share=1, winners=[BEN]), "prize “P”", f"{BEN} is not in line"),
    ({"players": []}, "players", "needs players"),
    ({"players": [{"name": ANA}, {"name": " ana  REYES"}]}, "number 2", "listed twice"),
    ({"players": [{"name": "x" * 101}]}, "number 1", "100 characters"),
    ({"players": [{"name": f"P{n}"} for n in range(1001)]}, "players", "1,000"),
    (first_player(role="boss"), ANA, "member, sub or guest"),
    (first_player(card="WXL"), "card", "Mark 2"),
    (first_player(absent=True), "round 1, table 1", "absent"),
    (table(seats=[ANA, ANA, CLEO, DEV]), "round 1, table 1", "two seats"),
    (table(seats=[ANA, "Zed", CLEO, DEV]), "round 1, table 1", "Zed is not among"),
    (table(seats=[ANA, BEN, CLEO]), "round 1, table 1", "four seats"),
    (table(winners=[ANA, BEN]), "round 1, table 1: winners", "one side"),
    (table(winners=[ANA]), "winners", "one side"),
    (table(), "round 1, table 1", "no winners"),
    (table(points=[1, 2, 3]), "points", "2 figures"),
    (table(rolls="111 234"), "rolls", "after the round has ended"),
    (table(rolls="127"), "rolls", "127"),
    (table(rolls="234"), "round 1, table 1", "level"),
    (table(rolls="111", roll_off="123"), "round 1, table 1", "not level"),
    (table(rolls="111", winners=[BEN, DEV]), "winners", "does not agree"),
    ({"rules": {"sets": 1, "targets": [6]}, "rounds": [[], []]}, "rounds", "allow 1"),
]


@pytest.mark.parametrize(("change", "place", "cause"), BAD)
def test_a_bad_file_is_refused_with_its_place_and_cause_and_nothing_changes(
    cli, change, place, cause
):
    good, bad = cli.file(night_file(date="2026-01-01")), cli.file(night_file(**change))
    before = cli.path.read_bytes()
    result = cli.run("import", good, bad)
    assert (result.status, cli.path.read_bytes()) == (1, before)
    assert bad.name in result.err
    assert place in result.err
    assert cause in result.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"format": "bunco-desk-night",\n "version" 1}', "line 2, column 12"),
        (b"[" * 100_000, "20 levels"),
        (b'{"version": ' + b"9" * 5000 + b"}", "limit"),
        (b'{"version": 1e999999999}', "limit"),
        (b'{"date": 1, "date": 2}', "twice"),
        (b"{" + b" " * (20 * 1024 * 1024), "20 MB"),
    ],
    ids=range(7),
)
def test_broken_json_is_refused(cli, content, cause):
    path = cli.folder / "bad.json"
    path.write_bytes(content)
    result = cli.run("import", path)
    assert result.status == 1
    assert cause in result.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_reads_the_same_however_notepad_saved_it(cli, encoding):
    path = cli.folder / "night.json"
    document = json.dumps(night_file(host="Zoë O’Hara"), ensure_ascii=False, indent=1)
    path.write_bytes(document.replace("\n", "\r\n").encode(encoding))
    cli.ok("import", path)
    assert cli.show("night", DAY)["host"] == "Zoë O’Hara"


def test_people_are_matched_by_name_and_keep_their_status(cli):
    def lone(day, name, role):
        return cli.file(night_file(date=day, rounds=[], players=[{"name": name, "role": role}]))

    cli.ok("import", lone("2026-01-01", "Zoë O'Hara", "sub"))
    assert not cli.ok("import", lone("2026-01-02", " ZOE\u0308  o’hara", "member")).err
    assert "also has Zoë O'Hara" in cli.ok("import", lone("2026-01-03", "Zoe OHara", "guest")).err
    assert [m["role"] for m in cli.show("members")] == ["sub", "guest"]


def test_a_night_with_an_open_prize_comes_in_unfinished_with_a_warning(cli):
    path = cli.file(night_file(**table(winners=[ANA, CLEO], buncos=[ANA, BEN])))
    assert "Traveler" in cli.ok("import", path).err
    assert not cli.show("nights")[0]["finished"]
    assert "already" in cli.ok("import", path).out


def test_a_different_night_needs_replace_and_then_paid_prizes_stand(cli):
    cli.ok("import", cli.file(night_file()))
    money, winnings = cli.show("money"), {r["name"]: r["winnings"] for r in cli.show("standings")}
    corrected = cli.file(night_file(**table(winners=[BEN, DEV], buncos=[ANA, BEN])))
    refused = cli.run("import", corrected)
    assert refused.status == 1
    assert "--replace" in refused.err
    assert "Most Wins would change" in cli.ok("import", corrected, "--replace").err
    standings = cli.show("standings")
    assert (standings[0]["name"], standings[0]["wins"]) == (BEN, 1)
    assert {row["name"]: row["winnings"] for row in standings} == winnings
    assert cli.show("money") == money
    assert cli.show("nights")[0]["finished"]
    assert "already" in cli.ok("import", corrected).out


def test_every_optional_key_survives_an_export(cli):
    players = [
        {"name": ANA, "couple_with": BEN, "pin": 1, "pin_all_night": True, "babies": 3},
        {"name": BEN, "paid": "2.00"},
        {"name": CLEO, "role": "sub", "for": "Kit", "pay_in": "0.00"},
        {"name": DEV, "last_round": 1},
        {"name": "Eve", "absent": True},
    ]
    prizes = [
        {"name": "Wins", "basis": "wins", "share": 12.5, "not_handed_to": [ANA]},
        {"name": "Last", "basis": "traveler", "amount": "3.00", "handed_over": False},
        {"name": "Low", "basis": "losses", "share": 1, "paid_to": {BEN: "1.25"}},
        {"name": "Door", "basis": "pick", "gift": "Candle", "winners": [DEV]},
    ]
    extras = {"income": [{"what": "Raffle", "amount": "42.00"}], "ghosts": ["Boo"], "host": "Lu"}
    pot = {"set_aside": "12.5%", "unit": "0.25", "prizes": prizes}
    cli.ok("import", cli.file(night_file(players=players, pot=pot, **extras)))
    out, again, other = cli.folder / "out.json", cli.folder / "again.json", cli.other_club()
    cli.ok("export", out, "--night", DAY)
    written = json.loads(out.read_text(encoding="utf-8"))
    assert (written["players"], written["pot"]["prizes"]) == (players, prizes)
    assert {key: written[key] for key in extras} == extras
    other.ok("import", out)
    other.ok("export", again, "--night", DAY)
    assert again.read_bytes() == out.read_bytes()
    assert other.show("money") == cli.show("money")
    assert cli.show("money")["prizes_due"] == "9.75"


def test_an_unfinished_night_proposes_its_next_round(cli):
    cli.ok("import", cli.file(night_file(finished=False)))
    (seats,) = cli.show("night", DAY)["next_round"]
    assert sorted(seats) == NAMES[:4]
    assert abs(seats.index(ANA) - seats.index(CLEO)) != 2


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(NAMES),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=5,
)
RICH = night_file(
    rules={"sets": 1, "targets": [3], "bell": "stop", "round_seconds": None},
    pot={"set_aside": "5%", "prizes": [{"name": "P", "basis": "wins", "share": 1, "paid_to": {}}]},
    income=[{"what": "Raffle", "amount": "1"}],
    ghosts=["Boo"],
    **first_player(card="W", wins=1, paid="1", couple_with=BEN),
    **table(rolls="333", winners=[ANA, CLEO], points=[21, 0]),
)


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@settings(max_examples=600)
@given(st.data(), JSON)
def test_any_value_in_any_place_is_read_or_refused(data, value):
    document = copy.deepcopy(RICH)
    parent, key = data.draw(st.sampled_from(list(places(document))))
    parent[key] = value
    with suppress(Refusal):
        assert read_night(json.dumps(document), "fuzz").night.players


def test_a_night_whose_winner_was_corrected_away_still_travels(cli):
    cli.ok("import", cli.file(night_file()))
    renamed = json.loads(json.dumps(night_file()).replace(ANA, "Zed"))
    cli.ok("import", cli.file(renamed), "--replace")
    out, other = cli.folder / "out.json", cli.other_club()
    cli.ok("export", out, "--night", DAY)
    other.ok("import", out)
    assert other.show("standings") == cli.show("standings")
    assert (cli.show("standings")[-1]["name"], cli.show("standings")[-1]["rank"]) == (ANA, None)


def test_a_correction_can_hand_a_prize_over_but_not_take_it_back(cli):
    waiting, handed = (
        cli.file(night_file(**prize(basis="buncos", share=1, handed_over=h))) for h in (False, True)
    )
    cli.ok("import", waiting)
    cli.ok("import", handed, "--replace")
    assert "already handed over" in cli.ok("import", waiting, "--replace").err
    assert (cli.show("money")["prizes_due"], cli.show("money")["held"]) == ("0.00", "0.00")


def test_totals_beside_rounds_count_with_a_warning(cli):
    assert (
        "instead of the rounds"
        in cli.ok("import", cli.file(night_file(**first_player(wins=5)))).err
    )
