"""These rules say who has hosted when, and make room for a host whose night was called off."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TypeAlias

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.books import NightHeading

Hosts: TypeAlias = tuple[PersonId | None, PersonId | None]  # a night's host and its co-host


@dataclass(frozen=True, slots=True)
class HostRecord:
    """This is one member's record as a host or a co-host."""

    person: PersonId
    times: int
    last: date | None
    coming: NightHeading | None  # the member's next night
    called_off: NightHeading | None  # a cancelled night, with no turn since and none to come


def host_records(
    members: Sequence[PersonId], nights: Iterable[NightHeading], today: date
) -> list[HostRecord]:
    """Return the members' records, the longest wait first. `nights` are in date order."""
    own_nights: dict[PersonId, list[NightHeading]] = {member: [] for member in members}
    for night in nights:
        for host in {night.host or 0, night.co_host or 0} & own_nights.keys():
            own_nights[host].append(night)
    records = (_record(member, own, today) for member, own in own_nights.items())
    return sorted(records, key=lambda record: record.last or date.min)


def _record(member: PersonId, nights: Sequence[NightHeading], today: date) -> HostRecord:
    coming = [night for night in nights if night.is_open and night.date >= today]
    hosted = [night.date for night in nights if not night.cancelled and night not in coming]
    is_owed_a_turn = nights and nights[-1].cancelled and not coming
    return HostRecord(
        member,
        len(hosted),
        max(hosted, default=None),
        next(iter(coming), None),
        nights[-1] if is_owed_a_turn else None,
    )


def moved_along(first: Hosts, nights: Sequence[NightHeading]) -> tuple[dict[int, Hosts], Hosts]:
    """Give the first of these nights to `first`, and each host after that the next night.

    The moving stops at a night with no host, or one that `first` had anyway. Return the new hosts
    by night, and the hosts who are left with none.
    """
    changed: dict[int, Hosts] = {}
    waiting = first
    for night in nights:
        changed[night.id], waiting = waiting, (night.host, night.co_host)
        if not any(waiting) or waiting == first:
            return changed, (None, None)
    return changed, waiting
