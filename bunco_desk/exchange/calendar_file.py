"""The planned nights are written here as an .ics file, for members' calendars."""

import uuid
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from icalendar import Calendar, Event

from bunco_desk import APP_NAME
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.season.messages import place_of
from bunco_desk.exchange.files import replacing
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.club.members import everyone
from bunco_desk.services.season.planning import on_the_calendar, usual_time
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.habits import CALENDAR_NAME, load_habits, saves_so_far

_LASTS = timedelta(hours=3)


def export_calendar(
    club: ClubFile,
    path: Path,
    starts: time | None = None,
    addresses: bool = True,
    all_day: bool = False,
) -> None:
    """Write the nights to come. One with no time of its own takes `starts`, or else the club's.

    Nights keep their ids and their SEQUENCE only grows, so a new file updates them in place.
    """
    name = club_details(club).name
    original_name = load_habits(club).get(CALENDAR_NAME, name)  # the ids outlive a new name
    people = everyone(club)
    sequence = saves_so_far(club)
    nights = on_the_calendar(club)
    if not nights:
        raise Refusal("No nights are planned, so there is nothing for a calendar.")
    calendar = Calendar()
    calendar.add("prodid", f"-//{APP_NAME}//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    for night in nights:
        start_time = None if all_day else _start_time(club, night.starts, starts)
        start = datetime.combine(night.date, start_time) if start_time else night.date
        event = Event()
        event.add("uid", str(uuid.uuid5(uuid.NAMESPACE_OID, f"{original_name}/{night.id}")))
        event.add("dtstamp", datetime.now(UTC))
        event.add("summary", ": ".join(filter(None, (name, night.title))))
        event.add("dtstart", start)
        event.add("dtend", start + (_LASTS if start_time else timedelta(days=1)))
        event.add("sequence", sequence)
        if night.cancelled:
            event.add("status", "CANCELLED")
        if place := place_of(night, people, addresses):
            event.add("location", night.place or f"At {place}")
        if night.note:
            event.add("description", night.note)
        calendar.add_component(event)
    with replacing(path) as draft:
        draft.write_bytes(calendar.to_ical())


def _start_time(club: ClubFile, own_time: str, default: time | None) -> time | None:
    if own_time:
        return time.fromisoformat(own_time)
    if default:
        return default
    usual = usual_time(club)
    return time.fromisoformat(usual) if usual else None
