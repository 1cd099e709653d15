"""These services plan the season's nights and hosts, and keep track of who is coming."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time
from itertools import cycle

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_label, clean_name
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.model.night import Night, Reply, checked_note
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.seasons import Season, usual_ranking
from bunco_desk.domain.season.planning import hosting_order
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.club.members import (
    add_person,
    everyone,
    person_of,
    recognise,
    set_archived,
)
from bunco_desk.services.editing import revise_night
from bunco_desk.services.night.nights import (
    all_nights,
    create_night,
    describe_night,
    night_of,
    set_night_terms,
)
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.habits import PLACE, STARTS, load_habits, save_habit
from bunco_desk.storage.journal import Place
from bunco_desk.storage.season_store import load_seasons


def regulars(club: ClubFile) -> list[PersonId]:
    """Return the members who are not archived, in order of name."""
    return [p.id for p in everyone(club).values() if p.role == "member" and not p.archived]


def next_hosts(club: ClubFile) -> list[PersonId]:
    """Return the members, starting with whoever has gone longest without hosting."""
    return hosting_order(regulars(club), all_nights(club))


def upcoming(club: ClubFile, after: date | None = None) -> list[NightHeading]:
    """Return the nights still to be played, from today on or else `after` a date."""
    ahead = (n for n in all_nights(club) if (n.date > after if after else n.date >= date.today()))
    return [night for night in ahead if night.is_open]


def on_the_calendar(club: ClubFile) -> list[NightHeading]:
    """Return the nights from today on that are not finished, with those that were cancelled."""
    return [n for n in all_nights(club) if n.date >= date.today() and not n.finished]


def usual_time(club: ClubFile) -> str:
    """Return the club's usual starting time, like 19:00, or "" if none has been given."""
    return load_habits(club).get(STARTS, "")


def usual_place(club: ClubFile) -> str:
    """Return where a drop-in group meets, or "" if that has not been given."""
    return load_habits(club).get(PLACE, "")


def set_usual_time_and_place(club: ClubFile, starts: str, place: str) -> None:
    """Set when and where a drop-in group meets. A planned night that differs keeps its own."""
    starts, place = _checked_time(starts), clean_label(place, "A place")
    with club.change("Change the usual time or place"):
        for night in upcoming(club):
            if night.kind == "club" and not night.host and night.place in ("", usual_place(club)):
                revise_night(club, night.id, "", lambda n: replace(n, place=place))
        save_habit(club, STARTS, starts)
        save_habit(club, PLACE, place)


def starts_at(club: ClubFile, night: Night | NightHeading) -> str:
    """Return a night's own starting time, or else the club's usual one."""
    return night.starts or usual_time(club)


def _checked_time(starts: str) -> str:
    try:
        return f"{time.fromisoformat(starts):%H:%M}" if starts else ""
    except ValueError:
        raise Refusal(f"“{starts}” is not a time like 19:00.") from None


def set_time_and_place(club: ClubFile, night_id: int, starts: str, place: str) -> Night:
    """Set when and where a night is. The first time given to a club night becomes the usual.

    So does the first place, in a drop-in group.
    """
    starts = _checked_time(starts)
    place = clean_label(place, "A place")
    with club.change("Change the night's time or place"):
        if night_of(club, night_id).kind == "club":
            save_habit(club, STARTS, usual_time(club) or starts)
            if club_details(club).drop_in:
                save_habit(club, PLACE, usual_place(club) or place)
        own = "" if starts == usual_time(club) else starts
        return revise_night(club, night_id, "", lambda n: replace(n, starts=own, place=place))


def set_note(club: ClubFile, night_id: int, note: str) -> Night:
    """Give a night a note for those who are invited, or with "" take it away."""
    note = checked_note(note)
    return revise_night(club, night_id, "Change the night's note", lambda n: replace(n, note=note))


def schedule(club: ClubFile, season: Season) -> list[NightHeading]:
    """Return a season's nights, played or planned, and until it is over those planned after it."""
    ahead = upcoming(club) if season.end >= date.today() else []
    return [
        n for n in all_nights(club) if not n.cancelled and (season.includes(n.date) or n in ahead)
    ]


def hosting_ahead(club: ClubFile, person: PersonId) -> list[NightHeading]:
    """Return the nights still to be played that a person hosts or co-hosts."""
    return [night for night in upcoming(club) if person in (night.host, night.co_host)]


def leave_the_club(club: ClubFile, person: PersonId, frees_her_nights: bool = True) -> None:
    """Archive a person and, if asked, free their coming nights. A co-host becomes the host."""

    def without_the_leaver(night: Night) -> Night:
        others = [who for who in (night.host, night.co_host) if who != person]
        return replace(night, host=next(iter(others), None), co_host=None)

    with club.change(f"Archive {person_of(club, person).name}"):
        if frees_her_nights:
            for night in hosting_ahead(club, person):
                revise_night(club, night.id, "", without_the_leaver)
        set_archived(club, person, True)


def dates_to_plan(club: ClubFile, days: Sequence[date]) -> list[date]:
    """Keep the dates that are still to come and have no night. Nobody can host in the past."""
    taken = {night.date for night in all_nights(club)}
    return [day for day in days if day >= date.today() and day not in taken]


def plan_nights(
    club: ClubFile,
    days: Sequence[date],
    suggest_hosts: bool = True,
    starts: str = "",
    season: Season | None = None,
    place: str | None = None,
) -> list[Night]:
    """Add a night on each of these dates that has none, with hosts taking turns if asked.

    `starts` becomes the club's usual time, and `season` is saved with them. A drop-in group has no
    hosts, and `place` becomes its usual place.
    """
    taken = {night.date for night in all_nights(club)}
    free = [day for day in days if day not in taken]
    if not free:
        raise Refusal("There are no new dates to add.")
    with club.change(f"Plan {count(len(free), 'night')}"):
        if place is not None:
            set_usual_time_and_place(club, usual_time(club), place)
        hosts = cycle(next_hosts(club) if suggest_hosts and not club_details(club).drop_in else [])
        planned = [create_night(club, day, next(hosts, None)) for day in free]
        if starts:
            save_habit(club, STARTS, _checked_time(starts))
        if season:
            from bunco_desk.services.season.season_keeping import save_season

            save_season(club, season, for_other_years=True)
        return planned


def season_for(club: ClubFile, days: Sequence[date]) -> Season | None:
    """Propose a season for these dates: the twelve months from the first.

    Return `None` if calendar years will do, or if it would not hold them all or would overlap
    another season.
    """
    if len(days) < 2:
        return None
    proposed = Season.from_month(days[0].year, days[0].month)
    stored = load_seasons(club)
    goes_by_years = all(season.is_calendar_year for season in stored)
    if goes_by_years and days[0].year == days[-1].year:
        return None
    fits = proposed.includes(days[-1]) and not any(map(proposed.overlaps, stored))
    return replace(proposed, ranking=usual_ranking(club_details(club).drop_in)) if fits else None


def set_co_host(club: ClubFile, night_id: int, co_host: PersonId | None) -> Night:
    """Give a night a co-host, or with `None` take the co-host away."""
    return revise_night(
        club, night_id, "Change the co-host", lambda night: replace(night, co_host=co_host)
    )


def change_night(
    club: ClubFile,
    night_id: int,
    day: date,
    host: PersonId | None,
    title: str,
    co_host: PersonId | None,
    postponed: bool = False,
    time_and_place: tuple[str, str] | None = None,
    note: str | None = None,
) -> Night:
    """Save a night's date, hosts and details. The host cannot also be the co-host."""
    with club.change("Postpone the night" if postponed else "Change the night's details"):
        describe_night(club, night_id, day, host, title, postponed)
        if time_and_place:
            set_time_and_place(club, night_id, *time_and_place)
        if note is not None:
            set_note(club, night_id, note)
        return set_co_host(club, night_id, None if co_host == host else co_host)


def replan_night(
    club: ClubFile, night_id: int, host: PersonId | None, terms: tuple[Rules, Pot] | None
) -> Night:
    """Give a night this host and, unless `terms` is `None`, these rules and prizes."""
    with club.change("Change the planned night", Place(night_id)):
        night = set_night_terms(club, night_id, *terms) if terms else night_of(club, night_id)
        return change_night(club, night_id, night.date, host, night.title, night.co_host)


def swap_hosts(club: ClubFile, one: int, other: int, with_notes: bool = False) -> None:
    """Swap two nights' hosts, each with any co-host, and if asked their notes too."""
    with club.change("Swap hosts"):
        first, second = night_of(club, one), night_of(club, other)
        revise_night(club, one, "", lambda n: replace(n, host=second.host, co_host=second.co_host))
        revise_night(club, other, "", lambda n: replace(n, host=first.host, co_host=first.co_host))
        if with_notes:
            set_note(club, one, second.note)
            set_note(club, other, first.note)


def set_reply(
    club: ClubFile,
    night_id: int,
    person: PersonId,
    coming: bool | None,
    sub: PersonId | None = None,
) -> Night:
    """Note whether a member is coming; `None` is no answer yet. Only someone out has a sub."""

    def edit(night: Night) -> Night:
        replies = [reply for reply in night.replies if reply.person != person]
        if sub is not None and (sub == person or any(reply.sub == sub for reply in replies)):
            raise Refusal(f"{person_of(club, sub).name} is already standing in for someone.")
        if coming is not None:
            replies.append(Reply(person, coming, None if coming else sub))
        return replace(night, replies=tuple(sorted(replies, key=lambda reply: reply.person)))

    return revise_night(club, night_id, f"Note {person_of(club, person).name}'s answer", edit)


def name_sub(club: ClubFile, night_id: int, member: PersonId, name: str) -> Night:
    """Note that a member is out, and who stands in. A new name is added as a sub."""
    with club.change(f"{clean_name(name)} subs for {person_of(club, member).name}"):
        sub = recognise(club, name) or add_person(club, name, "sub").id
        return set_reply(club, night_id, member, False, sub)
