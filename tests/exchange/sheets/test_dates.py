"""A file's dates are read as typed ones are."""

from datetime import date

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.typed_dates import DateHabits, read_typed_date
from bunco_desk.exchange.sheets.dates import DayMonthDoubt, read_date
from tests.exchange.sheets.test_sheets import write


@pytest.mark.parametrize("order", ["mdy", "dmy"])
@pytest.mark.parametrize(
    "text",
    [
        *("10 Sep 60", "9/10/60", "9/10/26", "091026", "09102026", "20260910", "2026. 9. 10."),
        *("10sep2026", "sept. 10th, 2026", "Thursday, the 10th of September 2026", "Sep 10 '26"),
        *("Fri Sep 10 2026", "Thu 9/10/26", "10 Sep 2026 Friday", "2/30/2026", "9/10/1026"),
    ],
)
def test_a_file_and_the_keyboard_agree(text, order):
    def outcome(read, *arguments):
        try:
            return read(text, *arguments)
        except Refusal as refusal:
            return str(refusal)

    assert outcome(read_date, order) == outcome(read_typed_date, date.today(), DateHabits(order))


@pytest.mark.parametrize(
    "text",
    [
        *("Week 3 Jan 15 2025", "Marsh 1/15/2025", "Jan 15 10 am", "15 Jan 25 12 players"),
        *("Sunday Bunco, Jan 15", "Wed 1/15", "Jan 15 (Wed) Wins", "01/15/2025 19:30:00 PST"),
        *("45672.8", "results_2025_01_15_final"),
    ],
)
def test_a_date_is_found_among_other_words(text):
    assert read_date(text, None, 2025) == date(2025, 1, 15)


@pytest.mark.parametrize("text", ["today", "7:10", "1,5", "Mayo 5"])
def test_what_is_no_date_in_a_file(text):
    with pytest.raises(Refusal, match="is not a date"):
        read_date(text, "mdy", 2025)


def test_six_digits_are_asked_about_since_the_year_may_be_first():
    with pytest.raises(DayMonthDoubt):
        read_date("250115", None)


def test_weekdays_are_checked_against_the_titles_year(cli):
    rows = "\nDate,Name,Wins\nWed Jan 15,Ana,3\nWed Feb 12,Ana,4"
    assert "falls on a Thursday" in cli.run("import", write(cli, "Bunco 2026" + rows)).err
    cli.ok("import", write(cli, "Bunco 2025" + rows))
    assert [night["date"] for night in cli.show("nights")] == ["2025-01-15", "2025-02-12"]
