"""Few would come on these holidays, which are dated as the United States keeps them."""

from datetime import date, timedelta

from bunco_desk.domain.season.planning import monthly_dates

_FIXED = {
    (1, 1): "New Year's Day",
    (7, 4): "the Fourth of July",
    (10, 31): "Halloween",
    (12, 24): "Christmas Eve",
    (12, 25): "Christmas Day",
    (12, 31): "New Year's Eve",
}
# The month, which of its weeks, and the weekday.
_MOVING = {
    (5, 1, 6): "Mother's Day",
    (5, -1, 0): "Memorial Day",
    (9, 0, 0): "Labor Day",
    (11, 3, 3): "Thanksgiving",
}


def easter(year: int) -> date:
    """Return Western Easter: the Sunday after the Paschal full moon, by the Gregorian tables."""
    golden = year % 19
    century = year // 100
    moon = (century - century // 4 - (8 * century + 13) // 25 + 19 * golden + 15) % 30
    if moon == 29 or (moon == 28 and golden > 10):
        moon -= 1
    full_moon = date(year, 3, 21) + timedelta(moon)
    return full_moon + timedelta(7 - full_moon.isoweekday() % 7)


def holiday_on(day: date) -> str:
    """Return the name of the holiday on this day, or "" on any other day."""
    for (month, week, weekday), name in _MOVING.items():
        if day.month == month and monthly_dates(day, day, week, weekday):
            return name
    by_easter = {0: "Easter", -2: "Good Friday"}.get((day - easter(day.year)).days)
    return by_easter or _FIXED.get((day.month, day.day), "")
