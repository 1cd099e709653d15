"""These rules plan ahead: dates from a pattern, whose turn it is to host, and who is coming."""

import calendar
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.room import TABLE_SIZE

_NIGHTS_JUDGED = 6
WEEKS = {0: "First", 1: "Second", 2: "Third", 3: "Fourth", -1: "Last"}


def monthly_dates(
    start: date, end: date, week: int, weekday: int, skipped: Collection[int] = ()
) -> list[date]:
    """Return one date a month, such as every second Thursday, from `start` to `end`.

    `week` is a key of `WEEKS`. Monday is `weekday` 0, and January is month 1 in `skipped`.
    """
    dates = []
    for number in range(start.year * 12 + start.month - 1, end.year * 12 + end.month):
        year, month = number // 12, number % 12 + 1
        first, length = calendar.monthrange(year, month)
        day = date(year, month, range((weekday - first) % 7 + 1, length + 1, 7)[week])
        if start <= day <= end and month not in skipped:
            dates.append(day)
    return dates


def weekly_dates(
    start: date, end: date, weeks: int, weekday: int, skipped: Collection[int] = ()
) -> list[date]:
    """Return a date every so many `weeks`, from the first such weekday on or after `start`."""
    first = (weekday - start.weekday()) % 7
    days = (start + timedelta(n) for n in range(first, (end - start).days + 1, 7 * weeks))
    return [day for day in days if day.month not in skipped]


def next_in_step(known: date, weeks: int, today: date) -> date:
    """Return the first date from today on that is a whole number of such steps from `known`."""
    return today + timedelta((known - today).days % (7 * weeks))


def usual_day(dates: Sequence[date]) -> tuple[int, int] | None:
    """Return the week and weekday of most of the latest nights, or among equals the newest's."""
    latest = dates[::-1][:_NIGHTS_JUDGED]
    if not latest:
        return None
    weekday = Counter(day.weekday() for day in latest).most_common(1)[0][0]
    weeks = Counter((day.day - 1) // 7 for day in latest if day.weekday() == weekday)
    week = weeks.most_common(1)[0][0]
    return (week if week in WEEKS else -1), weekday


def hosting_order(members: Sequence[PersonId], nights: Iterable[NightHeading]) -> list[PersonId]:
    """Order members by who has gone longest without hosting. A cancelled night is no turn."""
    last = dict.fromkeys(members, date.min)
    for night in (night for night in nights if not night.cancelled):
        for host in {night.host or 0, night.co_host or 0} & last.keys():
            last[host] = max(last[host], night.date)
    return sorted(members, key=last.__getitem__)


@dataclass(frozen=True, slots=True)
class Turnout:
    """The turnout counts the members' answers for one night."""

    coming: int
    out: int
    subs: int
    silent: int
    seats_to_fill: int  # for full tables, if all who have not answered come


def turnout(night: Night, members: Collection[PersonId]) -> Turnout:
    replies = [reply for reply in night.replies if reply.person in members]
    coming = sum(reply.coming for reply in replies)
    out = len(replies) - coming
    subs = sum(reply.sub is not None for reply in replies)
    silent = len(members) - len(replies)
    always_empty = -len(members) % TABLE_SIZE
    return Turnout(coming, out, subs, silent, always_empty + out - subs)
