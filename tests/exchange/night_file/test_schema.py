"""The schema's refusals are in plain words, and the released readers of parts still work."""

import json
import subprocess
import sys
from datetime import date

import pytest

from bunco_desk._legacy import json_fields
from bunco_desk._legacy.night_file_parts import (
    Cast,
    RoundReader,
    read_pot,
    ticket_key,
    with_tickets_read,
)
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.rules import Rules
from bunco_desk.exchange.night_file import read_night
from tests.support import NAMES, night_file


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"titel": "x"}, "“titel” is an unknown key. Did you mean “title”?"),
        ({"finished": 1}, "finished: This should be true or false, not 1."),
        ({"ghosts": ["a"] * 4}, "ghosts: 4 passes the limit of 3 ghosts."),
        ({"income": [{"what": "x"}]}, "income, number 1: “amount” is missing."),
        ({"players": [[]]}, "players, number 1: This should be an object in { }, not a list."),
        (
            {"players": [{"name": "Ana", "wins": "3"}]},
            "player Ana: wins: This should be a whole number from 0 to 10,000, not “3”.",
        ),
        (
            {"rounds": [[{"seats": ["Ana", 2]}]]},
            "round 1, table 1: seats, number 2: This should be text in quotes, not 2.",
        ),
        (
            {"pot": {"ties": "coin"}},
            "pot: ties: “coin” is not allowed. It can be split or roll_off.",
        ),
        (
            {"pot": {"prizes": [{"name": "P", "basis": "wins", "paid_to": {"Ana": True}}]}},
            "pot: prize 1: paid_to: Ana: This should be an amount like “5.00”, not true.",
        ),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(change, message):
    with pytest.raises(Refusal) as refusal:
        read_night(json.dumps(night_file(**change)), "night.json")
    assert str(refusal.value) == message


def test_null_is_a_key_left_out_except_where_it_means_unknown():
    players = [{"name": "Ana", "role": None, "wins": 3, "buncos": None}]
    document = night_file(title=None, rounds=None, players=players)
    (ana,) = read_night(json.dumps(document), "night.json").night.players
    assert (ana.buncos, ana.babies) == (None, 0)


def test_pydantic_waits_until_a_night_file_is_read():
    script = (
        "import sys, bunco_desk.cli.commands, bunco_desk.cli.show, bunco_desk.ui.app\n"
        "import bunco_desk.ui.imports.importing\n"
        "print('pydantic' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "False", done.stderr


def test_the_released_readers_of_parts_still_work():
    cast = Cast()
    cast.players = set(map(cast.anyone, NAMES[:4]))
    assert cast.distinct_players(NAMES[1::-1]) == (1, 2)
    with pytest.raises(Refusal, match="text in quotes"):
        cast.player(value=7)
    assert read_pot({"pay_in": "7.50"}, cast).pay_in == 750
    ((table,),) = RoundReader(cast, Rules(), True).read(night_file()["rounds"])
    assert table.winners == [1, 3]
    text = '{"tickets": [{"holder": "Zed", "status": "void", "date": "10/9/26", "price": 5}]}'
    fields = json_fields.Fields(json_fields.parse_json(text), ["tickets"])
    day = date(2026, 9, 10)
    (ticket,) = with_tickets_read(Night(day), fields, cast, lambda _: day).event.tickets
    assert (ticket.day, ticket.price, ticket_key(" a  b")) == (day, 500, "a b")
    assert json_fields.Fields({"n": "2.50"}, ["n"]).required("n", json_fields.amount) == 250
