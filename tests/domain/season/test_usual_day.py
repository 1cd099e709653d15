"""The day that planning offers is the club's usual one, whatever one odd night was."""

from datetime import date

from bunco_desk.domain.season.planning import usual_day


def test_one_odd_night_does_not_change_the_usual_day():
    thursdays = [date(2026, 10, 8), date(2026, 11, 12)]
    assert usual_day([*thursdays, date(2026, 12, 30)]) == (1, 3)


def test_a_fifth_week_is_the_last_and_no_nights_give_no_day():
    assert (usual_day([date(2026, 12, 30)]), usual_day([])) == ((-1, 2), None)
