"""Planning the season's nights and hosts, and keeping track of who is coming."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import cycle

from bunco_desk.domain.books import NightHeading
from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.names import clean_name
from bunco_desk.domain.night import Night, Reply
from bunco_desk.domain.people import PersonId
from bunco_desk.domain.planning import hosting_order
from bunco_desk.domain.words import count
from bunco_desk.services.editing import revise_night
from bunco_desk.services.members import add_person, everyone, person_of, recognise
from bunco_desk.services.nights import all_nights, create_night, describe_night, night_of
from bunco_desk.storage.club_file import ClubFile


def regulars(club: ClubFile) -> list[PersonId]:
    return [p.id for p in everyone(club).values() if p.role == "member" and not p.archived]


def next_hosts(club: ClubFile) -> list[PersonId]:
    """The members, whoever has gone longest without hosting first."""
    return hosting_order(regulars(club), all_nights(club))


def upcoming(club: ClubFile, after: date | None = None) -> list[NightHeading]:
    """Nights still to be played, from today on, or `after` a date."""
    ahead = (n for n in all_nights(club) if (n.date > after if after else n.date >= date.today()))
    return [night for night in ahead if night.is_open]


def plan_nights(club: ClubFile, days: Sequence[date], suggest_hosts: bool = True) -> list[Night]:
    """Dates that already have a night are passed over."""
    taken = {night.date for night in all_nights(club)}
    free = [day for day in days if day not in taken]
    if not free:
        raise Refusal("There are no new dates to add.")
    with club.change(f"Plan {count(len(free), 'night')}"):
        hosts = cycle(next_hosts(club) if suggest_hosts else [])
        return [create_night(club, day, next(hosts, None)) for day in free]


def set_co_host(club: ClubFile, night_id: int, co_host: PersonId | None) -> Night:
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
) -> Night:
    """Its date, title and hosts. The host is not her own co-host."""
    with club.change(
        "Postpone the night" if postponed else "Change the night's date, host or title"
    ):
        describe_night(club, night_id, day, host, title, postponed)
        return set_co_host(club, night_id, None if co_host == host else co_host)


def swap_hosts(club: ClubFile, one: int, other: int) -> None:
    with club.change("Swap hosts"):
        first, second = night_of(club, one), night_of(club, other)
        revise_night(club, one, "", lambda n: replace(n, host=second.host, co_host=second.co_host))
        revise_night(club, other, "", lambda n: replace(n, host=first.host, co_host=first.co_host))


def set_reply(
    club: ClubFile,
    night_id: int,
    person: PersonId,
    coming: bool | None,
    sub: PersonId | None = None,
) -> Night:
    """`None` is no answer yet. Only someone who is out has a sub."""

    def edit(night: Night) -> Night:
        replies = [reply for reply in night.replies if reply.person != person]
        if sub is not None and (sub == person or any(reply.sub == sub for reply in replies)):
            raise Refusal(f"{person_of(club, sub).name} is already standing in for someone.")
        if coming is not None:
            replies.append(Reply(person, coming, None if coming else sub))
        return replace(night, replies=tuple(sorted(replies, key=lambda reply: reply.person)))

    return revise_night(club, night_id, f"Note {person_of(club, person).name}'s answer", edit)


def name_sub(club: ClubFile, night_id: int, member: PersonId, name: str) -> Night:
    """She is out, and someone of this name stands in. A new name becomes a sub."""
    with club.change(f"{clean_name(name)} subs for {person_of(club, member).name}"):
        sub = recognise(club, name) or add_person(club, name, "sub").id
        return set_reply(club, night_id, member, False, sub)
