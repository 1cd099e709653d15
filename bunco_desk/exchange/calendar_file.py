"""The planned nights as an .ics file, for members' calendars."""

import uuid
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from icalendar import Calendar, Event

from bunco_desk import APP_NAME
from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.words import listed
from bunco_desk.exchange.files import replacing
from bunco_desk.services.clubs import club_details
from bunco_desk.services.members import everyone
from bunco_desk.services.planning import upcoming
from bunco_desk.storage.club_file import ClubFile

_LASTS = timedelta(hours=3)


def export_calendar(club: ClubFile, path: Path, starts: time | None = None) -> None:
    """With no time the events last all day. Nights keep their ids, so a new file updates."""
    name, people, nights = club_details(club).name, everyone(club), upcoming(club)
    if not nights:
        raise Refusal("No nights are planned, so there is nothing for a calendar.")
    calendar = Calendar()
    calendar.add("prodid", f"-//{APP_NAME}//EN")
    calendar.add("version", "2.0")
    for night in nights:
        hosts = listed(people[host].name for host in (night.host, night.co_host) if host)
        start = datetime.combine(night.date, starts) if starts else night.date
        event = Event()
        event.add("uid", str(uuid.uuid5(uuid.NAMESPACE_OID, f"{name}/{night.id}")))
        event.add("dtstamp", datetime.now(UTC))
        event.add("summary", ": ".join(filter(None, (name, night.title))))
        event.add("dtstart", start)
        event.add("dtend", start + (_LASTS if starts else timedelta(days=1)))
        if hosts:
            event.add("location", f"At {hosts}'s")
        calendar.add_component(event)
    with replacing(path) as draft:
        draft.write_bytes(calendar.to_ical())
