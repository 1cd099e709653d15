from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import (
    MAX_AMOUNT,
    format_amount,
    parse_amount,
    plain_amount,
    read_amount,
)
from bunco_desk.domain.basics.names import name_key, short_names
from bunco_desk.domain.basics.near_names import NearNames


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        *(("5", 500), ("$5", 500), ("5.00", 500), ("5,00", 500), (" 5,5 € ", 550), (".75", 75)),
        *(("1,250.00", 125000), ("1.250,00", 125000), ("1 250", 125000), ("1,000,000", MAX_AMOUNT)),
    ],
)
def test_typed_amounts(typed, cents):
    assert read_amount(typed) == cents


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *(
            ("1,250", "two ways"),
            ("1.250", "two ways"),
            ("-5", "below zero"),
            ("(5)", "below zero"),
        ),
        *(("2000000", "1,000,000"), ("five", "not an amount"), ("", "not an amount")),
        *(("1,25,0", "not an amount"), ("1e3", "not an amount"), ("5.5555", "not an amount")),
    ],
)
def test_doubtful_amounts_are_questioned(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_amount(typed)


@given(st.integers(0, MAX_AMOUNT))
def test_amounts_read_back_as_written(cents):
    assert parse_amount(plain_amount(cents)) == cents
    assert read_amount(format_amount(cents, always_cents=True)) == cents


@given(st.text("0123456789.,$ -'e²") | st.text())
def test_any_text_is_an_amount_or_refused(text):
    for read in (read_amount, parse_amount):
        with suppress(Refusal):
            assert 0 <= read(text) <= MAX_AMOUNT


def test_names_match_whatever_their_case_spacing_form_and_apostrophe():
    assert name_key("Zoë O'Hara") == name_key(" ZOE\u0308\u00a0 o’hara ") != name_key("Zoe O'Hara")


def test_short_names_are_as_short_as_stays_clear():
    names = ["Ana Reyes", "Ana Ruiz", "Ana Marsh", "Ben Okafor", "Ana"]
    assert list(short_names(dict(enumerate(names))).values()) == [
        *("Ana Reyes", "Ana Ruiz", "Ana M.", "Ben", "Ana")
    ]


def test_near_names():
    near = NearNames(["Ana Reyes", "Cleo Marsh"])
    for name in ("Anna Reyes", "Ana Ryees", "Reyes, Ana", "Ana R.", "Ana"):
        assert near.closest(name) == "Ana Reyes"
    for name in ("Lena Reyes", "Ana Marsh", "Cleo Rao"):
        assert near.closest(name) is None
