"""The host schedule and the phone list are printed between nights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from bunco_desk.domain.basics.people import Person, PersonId, birthday_words, in_calling_order
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.messages import clock_words
from bunco_desk.printing.catalogue import HostScheduleOptions, PhoneListOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.night_season import season_of
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import Column, Row, Table, table_pages
from bunco_desk.services.club import clubs, members
from bunco_desk.services.season import planning
from bunco_desk.storage.club_file import ClubFile

_BLANK_LINES = 12


@dataclass(frozen=True, slots=True)
class HostSchedule(Document):
    """The schedule lists the nights ahead with their hosts, or with none ahead, the season's."""

    nights: Sequence[NightHeading]
    people: Mapping[PersonId, Person]
    usual_time: str
    private: bool  # whether a host's address stands in for a missing place
    has_hosts: bool = True

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: HostScheduleOptions) -> Self:
        nights = planning.upcoming(club) or planning.schedule(club, season_of(club, night))
        has_hosts = not clubs.club_details(club).drop_in or any(night.host for night in nights)
        return cls(
            nights, members.everyone(club), planning.usual_time(club), options.private, has_hosts
        )

    def pages(self, stationery: Stationery) -> list[Page]:
        rows = [self._cells(night, stationery) for night in self.nights]
        columns = [Column("Night", 4), Column("Host", 4), Column("Time", 1.7), Column("Place", 4.6)]
        if not self.has_hosts:
            del columns[1]
            rows = [[day, *rest] for day, _, *rest in rows]
        table = _without_empty_columns(columns, rows, 36)
        title = "Who hosts when" if self.has_hosts else "When we play"
        return table_pages(stationery, title, [table], stationery.club)

    def _cells(self, night: NightHeading, stationery: Stationery) -> list[str]:
        day = f"{night.date:%a} {stationery.spell(night.date)}"
        place = night.place
        if not place and night.host and self.private:
            place = _address_line(self.people[night.host])
        return [
            f"{day} · {night.title}" if night.title else day,
            listed(self.people[host].name for host in (night.host, night.co_host) if host),
            clock_words(night.starts or self.usual_time),
            place,
        ]


@dataclass(frozen=True, slots=True)
class PhoneList(Document):
    """The phone list says how to reach the members and the subs who are not archived."""

    people: Sequence[Person]
    private: bool  # whether it has addresses and birthdays

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: PhoneListOptions) -> Self:
        return cls(tuple(members.everyone(club).values()), options.private)

    def pages(self, stationery: Stationery) -> list[Page]:
        active = [person for person in self.people if not person.archived]
        tables = [self._table("Members", [person for person in active if person.role == "member"])]
        if subs := in_calling_order(active):
            tables.append(self._table("Subs", subs))
        return table_pages(stationery, "Phone list", tables, stationery.club)

    def _table(self, title: str, people: Sequence[Person]) -> Table:
        columns = [Column(title, 4), Column("Phone", 3), Column("Email", 5)]
        rows = [[person.name, person.phone or "", person.email or ""] for person in people]
        if self.private:
            columns += [Column("Address", 5), Column("Birthday", 3.5)]
            for cells, person in zip(rows, people, strict=True):
                cells += [_address_line(person), birthday_words(person.birthday)]
        return _without_empty_columns(columns, rows, 30 if self.private else 26)


def _address_line(person: Person) -> str:
    return ", ".join(person.address.splitlines())


def _without_empty_columns(columns: list[Column], rows: list[list[str]], height: float) -> Table:
    """Return a table of the first two columns and any others in use, or else one to fill in."""
    if not rows:
        return Table(columns, [Row([None] * len(columns))] * _BLANK_LINES, height, ruled=True)
    used = [n for n in range(len(columns)) if n < 2 or any(row[n] for row in rows)]
    lines = [Row([row[n] or None for n in used]) for row in rows]
    return Table([columns[n] for n in used], lines, height)
