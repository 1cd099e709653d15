"""These services list the hosts, and find a new date for one whose night was called off."""

from dataclasses import replace
from datetime import date
from functools import partial

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.hosting import HostRecord, Hosts, host_records, moved_along
from bunco_desk.services.editing import revise_night
from bunco_desk.services.night.nights import all_nights, create_night, night_of
from bunco_desk.services.season.planning import regulars, set_note, upcoming
from bunco_desk.storage.club_file import ClubFile


def has_hosts(club: ClubFile) -> bool:
    """Return whether any of the club's nights has ever had a host."""
    return any(night.host or night.co_host for night in all_nights(club))


def hosts(club: ClubFile) -> list[HostRecord]:
    """Return each member's record as a host, the longest wait first."""
    return host_records(regulars(club), all_nights(club), date.today())


def nights_to_take(club: ClubFile) -> list[NightHeading]:
    """Return the planned club nights that nobody has come to yet, whose hosts can still change."""
    ahead = (night for night in upcoming(club) if night.kind == "club")
    return [night for night in ahead if not night_of(club, night.id).here]


def host_on_new_date(club: ClubFile, called_off: int, day: date) -> Night:
    """Add a night with the hosts, terms and details of one that was cancelled."""
    old = night_of(club, called_off)
    if day < date.today():
        raise Refusal(f"{day_name(day)} has gone by. Choose a date that is still to come.")
    if any(night.date == day and night.is_open for night in all_nights(club)):
        raise Refusal(f"A night is already planned for {day_name(day)}. Choose it under When.")

    def with_details(night: Night) -> Night:
        return replace(
            night, co_host=old.co_host, starts=old.starts, place=old.place, note=old.note
        )

    with club.change(f"New date for the night of {old.name}"):
        new = create_night(club, day, old.host, old.title, rules=old.rules, pot=old.pot)
        return revise_night(club, new.id, "", with_details)


def hosts_if_taken(club: ClubFile, called_off: int, taken: int) -> tuple[dict[int, Hosts], Hosts]:
    """Return what `host_a_planned_night` would do: the new hosts by night, and who has none."""
    old = night_of(club, called_off)
    ahead = nights_to_take(club)
    ids = [night.id for night in ahead]
    if taken not in ids:
        raise Refusal("That night has begun or is no longer planned, so its host stays.")
    return moved_along((old.host, old.co_host), ahead[ids.index(taken) :])


def notes_if_moved(club: ClubFile, called_off: int, taken: int) -> dict[int, str]:
    """Return each changed night's note, if the notes move along with their hosts.

    The last night also keeps its own, which has no later night to go to.
    """
    ids = [called_off, *hosts_if_taken(club, called_off, taken)[0]]
    *moving, last = (night_of(club, night_id).note for night_id in ids)
    moving[-1] = " ".join(dict.fromkeys(filter(None, (moving[-1], last))))
    return dict(zip(ids[1:], moving, strict=True))


def host_a_planned_night(
    club: ClubFile, called_off: int, taken: int, with_notes: bool = False
) -> None:
    """Give a cancelled night's hosts a planned night. The later hosts each move along by one."""

    def with_hosts(new: Hosts, night: Night) -> Night:
        return replace(night, host=new[0], co_host=new[1])

    with club.change("Move the hosts along"):
        changed, _ = hosts_if_taken(club, called_off, taken)
        notes = notes_if_moved(club, called_off, taken) if with_notes else {}
        for night_id, new in changed.items():
            revise_night(club, night_id, "", partial(with_hosts, new))
        for night_id, note in notes.items():
            set_note(club, night_id, note)
