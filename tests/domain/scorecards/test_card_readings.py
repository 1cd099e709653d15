from bunco_desk.domain.model.rules import Rules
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
