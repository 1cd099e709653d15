"""These services check the file, the books and every night's cards."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from bunco_desk.domain.awarding.finishing import prizes_due
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.money import plain_amount
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.model.ledger import by_person
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.scorecards.card_check import check_cards, miscounts
from bunco_desk.services.bookkeeping.accounts import account_balances
from bunco_desk.services.bookkeeping.books import club_books
from bunco_desk.services.bookkeeping.mending import book_faults
from bunco_desk.services.club.members import everyone
from bunco_desk.services.night.nights import all_nights, night_of
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.schema import ledger


@dataclass(frozen=True, slots=True)
class Concern:
    """A concern is one thing that a check found, with the night and round that it is about."""

    message: str
    night: NightHeading | None = None
    round: int | None = None  # from 0
    suspects: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Checkup:
    """A checkup lists problems, which must be wrong, apart from hints, which only may be."""

    problems: list[Concern] = field(default_factory=list)
    hints: list[Concern] = field(default_factory=list)


def check_club(club: ClubFile) -> Checkup:
    """Check the file for damage and, if it is sound, its books and each night's results."""
    with club.reading():
        checkup = Checkup([Concern(f"The file is damaged: {fault}") for fault in club.faults()])
        if checkup.problems:
            return checkup
        state = club_books(club)
        if imbalance := state.imbalance:
            checkup.problems.append(Concern(f"The books are out by {plain_amount(imbalance)}."))
        if apart := sum(account_balances(club).values()) - state.held:
            checkup.problems.append(Concern(f"The accounts are out by {plain_amount(apart)}."))
        for fault in book_faults(club, plain_amount):
            (checkup.hints if fault.is_hint else checkup.problems).append(Concern(fault.message))
        names = {person.id: person.name for person in everyone(club).values()}
        for heading in all_nights(club):
            night = night_of(club, heading.id)
            checkup.problems.extend(Concern(fault, heading) for fault in _ledger_faults(night))
            if night.cancelled:
                continue
            for finding in check_cards(night):
                suspects = tuple(sorted(names[person] for person in finding.people))
                concern = Concern(finding.message(names), heading, finding.round, suspects)
                (checkup.hints if finding.is_hint else checkup.problems).append(concern)
        return checkup


def _ledger_faults(night: Night) -> list[str]:
    """Say where the ledger's awards and charges no longer agree with the night."""
    faults = []
    if set(night.pay_ins) != {player.person for player in night.players}:
        faults.append("The pay-ins charged are not those of the night's players.")
    awards: dict[int, int] = {}
    awarded = outcomes(night) if night.finished else []
    for outcome in awarded:
        if outcome.open:
            faults.append(f"The night is finished, and {outcome.prize.name} is still open.")
        for person, amount in outcome.award:
            awards[person] = awards.get(person, 0) + amount
    if awards != by_person(night.ledger, "award"):
        faults.append("The prizes in the ledger are not those that the night awards.")
    return faults


def miscounted(club: ClubFile, nights: Iterable[int]) -> list[Night]:
    """Return those of these nights whose results do not add up."""
    return [night for night in map(partial(night_of, club), nights) if miscounts(night)]


def miscounted_prizes(club: ClubFile, person: PersonId) -> list[Night]:
    """Return the nights that do not add up, and from which a prize is still due to a person."""
    with club.reading() as connection:
        awards = read_entries(connection, ledger.c.kind == "award", ledger.c.person_id == person)
    doubted = miscounted(club, sorted({entry.night for entry in awards if entry.night}))
    return [night for night in doubted if any(who == person for _, who in prizes_due(night))]
