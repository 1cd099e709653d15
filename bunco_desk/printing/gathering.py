"""The sheets of a game all start from who plays, by which rules, and for what."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Self, TypeAlias

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import search_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.model import walk_ups
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.room import Room, room_for
from bunco_desk.domain.model.rules import Rules
from bunco_desk.printing.catalogue import LargeRoomOptions, RoomOptions
from bunco_desk.printing.document import Document
from bunco_desk.services.bookkeeping.payments import covered_pay_ins
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import door
from bunco_desk.services.season import planning
from bunco_desk.services.season.attendance import lately
from bunco_desk.storage.club_file import ClubFile

_USUAL_HEADCOUNT = 12
Payments: TypeAlias = Mapping[PersonId, Cents]


@dataclass(frozen=True, slots=True)
class Gathering:
    """A gathering is a night with its players, or with no night, the club's usual game."""

    night: Night | None
    rules: Rules
    pot: Pot
    people: Mapping[PersonId, Person]
    players: Sequence[PersonId]  # by name; with no night, nobody
    headcount: int
    drop_in: bool = False  # whoever turns up plays

    @property
    def room(self) -> Room:
        return room_for(max(2, self.headcount), self.rules)

    @property
    def tables(self) -> int:
        return len(self.room.sizes)

    @property
    def door_price(self) -> Cents:
        return walk_ups.door_price(self.night) if self.night else self.pot.pay_in

    @property
    def prize_amounts(self) -> list[Cents]:
        """Return what each prize pays at this headcount, with any money carried over to it."""
        night, pot = self.night, self.pot
        if night is None:
            return pot.divide(pot.size([pot.pay_in] * self.headcount))
        pay_ins = list(night.pay_ins.values())
        if self.headcount != len(self.players) and self.headcount != len(night.here):
            pay_ins = pay_ins[: self.headcount]
        pay_ins += [self.door_price] * (self.headcount - max(len(pay_ins), len(night.coming)))
        carries = (outcome.carry for outcome in outcomes(night))
        return [a + b for a, b in zip(pot.divide(pot.size(pay_ins)), carries, strict=True)]

    def name(self, person: PersonId) -> str:
        return self.people[person].name


@dataclass(frozen=True, slots=True)
class Excused:
    """These are the players of whom the door asks nothing, though no money has paid for them."""

    words: Mapping[PersonId, str] = field(default_factory=dict)  # "Let off" or "Covered"
    owed_instead: Payments = field(default_factory=dict)  # by each payer whose payment bounced


@dataclass(frozen=True, slots=True)
class GatheringDocument(Document):
    """This is the base of the documents that need no facts besides the gathering."""

    gathering: Gathering

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: RoomOptions) -> Self:
        return cls(read_gathering(club, night, options.headcount))


@dataclass(frozen=True, slots=True)
class LargeGatheringDocument(Document):
    """This is the base of the documents that need only the gathering, and can be in large print."""

    gathering: Gathering
    large_print: bool = False

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: LargeRoomOptions) -> Self:
        return cls(read_gathering(club, night, options.headcount), options.large_print)


def read_gathering(
    club: ClubFile,
    night: Night | None,
    headcount: int | None = None,
    with_recent_faces: bool = False,
) -> Gathering:
    """Read who plays. Until someone has checked in, the players are those who are expected.

    A drop-in group expects nobody, so its cards are blank, unless it is read `with_recent_faces`.
    """
    with club.reading():
        drop_in = door.is_drop_in(club, night) if night else clubs.club_details(club).drop_in
        people = members.everyone(club)
        terms = night or clubs.club_details(club)
        players = []
        if night:
            players = [player.person for player in night.coming]
            if not players and (with_recent_faces or not drop_in):
                players = _expected(club, night)
        if headcount is None and drop_in and not (night and (night.rounds or night.finished)):
            recent = lately(club, night.date if night else date.max).headcounts
            headcount = max(*recent, len(night.here) if night else 0) if recent else None
        if headcount is None:
            headcount = _likely_headcount(club, night, players)
    by_name = sorted(players, key=lambda person: search_key(people[person].name))
    return Gathering(night, terms.rules, terms.pot, people, by_name, headcount, drop_in)


def _expected(club: ClubFile, night: Night) -> list[PersonId]:
    """Return those who are expected, who in a drop-in group are the recent faces."""
    people = members.everyone(club)
    if door.is_drop_in(club, night) and (faces := lately(club, night.date).faces):
        return [person for person in faces if not people[person].archived]
    return door.expected(night, people)


def _likely_headcount(club: ClubFile, night: Night | None, players: Sequence[PersonId]) -> int:
    if night and night.rounds:
        return len(night.here)
    if players:
        return len(players)
    regulars = len(planning.regulars(club))
    return regulars if regulars > 1 else _USUAL_HEADCOUNT


def read_payments(club: ClubFile, night: Night | None) -> Payments:
    """Read how much of each pay-in the door would not ask for, as it is paid or let off.

    At a club night, that includes the credit of those who are expected and not checked in.
    """
    if night is None:
        return {}
    with club.reading():
        people = list(night.pay_ins)
        if night.kind == "club" and not night.coming:
            people += _expected(club, night)
        balances = door.accounts(club, night)
    accounts = {person: balances.of(person) for person in people}
    return {person: account.charge - account.unpaid for person, account in accounts.items()}


def read_excused(club: ClubFile, night: Night | None) -> Excused:
    """Read who was let off the pay-in, and whose is owed by someone else."""
    if night is None:
        return Excused()
    with club.reading():
        balances = door.accounts(club, night)
        covers = covered_pay_ins(club, night, balances)
    words = {}
    owed_instead: Counter[PersonId] = Counter()
    for person in night.pay_ins:
        account, cover = balances.of(person), covers.get(person)
        paid = account.paid - (cover.forgiven if cover else 0)
        if cover and cover.unpaid:
            words[person] = "Covered"
            owed_instead[cover.payer] += cover.unpaid
        elif account.charge and not (paid or account.unpaid):
            words[person] = "Let off"
    return Excused(words, owed_instead)
