"""Names, dates and amounts as she types them."""

from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import MAX_AMOUNT, format_amount, read_amount
from bunco_desk.domain.basics.name_search import find_name
from bunco_desk.domain.model.typed_dates import DateHabits, read_typed_date

TODAY = date(2026, 10, 20)
PEOPLE = [
    *("Sue Arden", "Sue Colby", "Zoë O'Hara", "Bjørg DeLuca", "Mary Ann Lee", "Lee Park"),
    *("Joanne Smith-Jones", "Jo Petrov", "Anna Nguyễn"),
]
NAMES = dict(zip(PEOPLE, PEOPLE, strict=True))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(("Sue Colby", "Sue Colby"), ("sue c", "Sue Colby"), ("colby", "Sue Colby")),
        *(("Colby, Sue", "Sue Colby"), (" sue  a. ", "Sue Arden"), ("suec", "Sue Colby")),
        *(("zoe", "Zoë O'Hara"), ("ohara", "Zoë O'Hara"), ("hara", "Zoë O'Hara")),
        *(("bjorg", "Bjørg DeLuca"), ("de luca", "Bjørg DeLuca"), ("nguyen", "Anna Nguyễn")),
        *(("maryann", "Mary Ann Lee"), ("jones", "Joanne Smith-Jones"), ("jo", "Jo Petrov")),
    ],
)
def test_a_name_is_found_by_any_part_of_it(typed, meant):
    assert find_name(typed, NAMES).sure == meant


@pytest.mark.parametrize(
    ("typed", "matches"),
    [
        *(("sue", ["Sue Arden", "Sue Colby"]), ("lee", ["Mary Ann Lee", "Lee Park"])),
        *(("olby", ["Sue Colby"]), ("sue s", []), ("sue z", []), ("", []), (" - ", [])),
    ],
)
def test_nobody_is_guessed(typed, matches):
    found = find_name(typed, NAMES)
    assert (found.sure, list(found.matches)) == (None, matches)


def test_someone_unlikely_gives_way_only_to_an_equal_match():
    assert find_name("sue", NAMES, {"Sue Arden"}).sure == "Sue Colby"
    assert find_name("sue arden", NAMES, {"Sue Arden"}).sure == "Sue Arden"
    assert find_name("jo", NAMES, {"Jo Petrov"}).sure is None
    twins = {1: "Zoe Ash", 2: "Zoë Ash"}
    assert [find_name(typed, twins).sure for typed in ("zoë ash", "zoe ash", "zoe")] == [2, 1, None]


@pytest.mark.parametrize(
    ("order", "typed"),
    [
        *(("mdy", t) for t in ("9/10/2026", "9/10/26", "09-10-26", "9.10.2026", "9 10 26", "9/10")),
        *(("mdy", t) for t in ("091026", "09102026", "20260910", "2026-09-10", "2026/9/10")),
        *(("mdy", t) for t in ("Sep 10", "sept. 10th, 2026", "10 September 26", "10sep2026")),
        *(("mdy", t) for t in ("Thu 9/10/26", "Thursday, the 10th of September", "９/１０/２６")),
        *(("dmy", t) for t in ("10/9/26", "10.09.2026", "2026-09-10", "Sep 10 2026", "100926")),
        *(("ymd", t) for t in ("26/9/10", "2026. 9. 10.", "10 Sep 2026", "9/10")),
    ],
)
def test_a_date_is_read_however_it_is_typed(order, typed):
    assert read_typed_date(typed, TODAY, DateHabits(order)) == date(2026, 9, 10)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *(("", "no date"), ("soon", "not a whole date"), ("9", "not a whole date")),
        *(("Sep 2026", "not a whole date"), ("9/10/202", "not a whole date")),
        *(("9/10/2026 or so", "not a whole date"), ("46275", "not a whole date")),
        *(("25/12/2026", "no month 25"), ("2/30/2026", "no day 30"), ("9/10/1026", "1900")),
        *(("Fri 9/10/2026", "falls on a Thursday"), ("1/15", "2026 or 2027")),
    ],
)
def test_a_date_in_doubt_is_questioned(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_typed_date(typed, TODAY, DateHabits())


def test_short_years_and_words_for_days():
    days = [read_typed_date(t, TODAY, DateHabits()) for t in ("3/4/58", "3/4/31", "Yesterday")]
    assert days == [date(1958, 3, 4), date(2031, 3, 4), date(2026, 10, 19)]


@given(st.text("0123456789/-., septmar²٣") | st.text(), st.sampled_from(["mdy", "dmy", "ymd"]))
def test_any_text_is_a_date_or_refused(text, order):
    with suppress(Refusal):
        assert 1900 <= read_typed_date(text, TODAY, DateHabits(order)).year <= 2999


@given(st.integers(0, MAX_AMOUNT // 100))
def test_whole_amounts_read_back_as_printed(dollars):
    assert read_amount(format_amount(dollars * 100)) == dollars * 100


def test_thousands_are_known_by_the_region_or_the_sign():
    assert read_amount("$5,000") == read_amount("5.000 €", "€", ".") == 500_000
    for typed, thousands in (("5.000", ","), ("5,000", "."), ("$0,500", ",")):
        with pytest.raises(Refusal, match="two ways"):
            read_amount(typed, "$", thousands)
