from dataclasses import replace

from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.scorecards.card_offers import offer_for
from bunco_desk.domain.scorecards.card_readings import (
    CardReading,
    Count,
    Mark,
    each_once,
    settled_by_sums,
)
from bunco_desk.domain.scorecards.photo_card import CardCode, CardLayout

ONE_ROUND = Rules(sets=1, targets=(6,))


def card(marks, buncos=Count(0), holder=1):  # noqa: B008
    """A small letter is a doubt that leans that way, and a space a round with no ink."""
    leans = {"w": "W", "l": "L", " ": "-", "?": ""}
    read = tuple(Mark("?", leans[m]) if m in leans else Mark(m) for m in marks)
    return CardReading(CardCode(CardLayout(1, len(marks), False), holder), read, buncos, None)


def settled(column, rules=ONE_ROUND):
    return "".join(one.card for one in settled_by_sums([*map(card, column)], rules))


def test_a_sum_settles_a_doubt_only_the_way_that_its_ink_leans():
    assert settled("WLLw") == "WLLW"
    assert [settled(column) for column in ("WWLw", "WLL?", "WLL ", "WLlw")] == [
        *("WWL?", "WLL?", "WLL?", "WL??")
    ]
    assert settled("WWWL") == "WWWL"


def test_beside_a_ghost_either_way_adds_up_so_it_stays_a_doubt():
    assert settled("WLw") == "WL?"


def test_an_empty_round_is_a_rest_when_just_so_many_must_rest():
    rests = Rules(sets=1, targets=(6,), extra_players="sit_out")
    assert (settled("WW LL", rests), settled("W  LL", rests)) == ("WW-LL", "W??LL")


def test_a_card_seen_twice_counts_once_and_a_reprint_that_another_used_does_not():
    (both,) = each_once([card("WL?WLW", Count(1, False)), card("W?LLLW", Count(2))])
    assert (both.card, both.buncos.value) == ("WLL?LW", 2)
    assert each_once([card("WLWLWL", Count(1)), card("WLWLWL", Count(2))])[0].buncos.value is None
    assert [one.card for one in each_once([card("      "), card("WLWLWL")])] == ["WLWLWL"]
    assert len(each_once([card("WLWLWL"), card("LWLWWL"), card("WLWLWL", holder=2)])) == 3


def test_one_column_is_settled_only_if_every_sum_agrees_with_it():
    rules, column = Rules(sets=1, targets=(5, 6)), replace(card("ww"), habit="one_column")
    for others, expected in ((["WW", "LL", "LL"], "WW"), (["WW", "LW", "LL"], "??")):
        assert settled_by_sums([column, *map(card, others)], rules)[0].card == expected


def test_an_offer_has_what_the_sums_leave_and_no_more():
    rules, column = Rules(sets=1, targets=(4, 5, 6)), replace(card("www"), habit="one_column")
    wins = replace(card("  W"), habit="only_wins")
    assert offer_for(column, [card("WWL"), card("LW?"), wins], rules) == "WL?"
    assert offer_for(column, None, rules) == "???"
    assert offer_for(wins, None, rules) == "LLW"
    rests = replace(rules, extra_players="sit_out")
    assert offer_for(wins, [*map(card, ("WWW", "WWL", "LLL", "L  "))], rests) == "-LW"


def test_marks_that_look_alike_are_offered_what_the_sums_make_of_their_kind():
    rules = Rules(sets=1, targets=(4, 5, 6))
    marks = tuple(Mark("?", "W", kind) for kind in (1, 2, 2))
    column = replace(card("www"), marks=marks, habit="one_column")
    assert offer_for(column, [card("WWL"), card("LW?"), card("LLW")], rules) == "WLL"
    assert offer_for(column, [card("W?L"), card("LW?"), card("LLW")], rules) == "W??"
    with_a_gap = replace(column, marks=(*marks[:2], Mark("?", "-")))
    assert offer_for(with_a_gap, [card("WWW"), card("LLL"), card("LLW")], rules) == "WWL"


def test_doubts_that_all_lean_the_only_way_that_adds_up_are_settled():
    assert (settled("LLww"), settled("WLww")) == ("LLWW", "WL??")
