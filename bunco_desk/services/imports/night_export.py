"""This says what a night file has as paid, and whether a file matches the club's night."""

from collections import Counter
from dataclasses import replace

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.portable import differences, portable
from bunco_desk.services.bookkeeping.books import (
    bounces_owed,
    paid_of_pay_ins,
    settlement_of,
    standing_at,
)
from bunco_desk.services.fundraiser.ticket_money import bounces_behind
from bunco_desk.services.imports.correcting.raffle import with_raffle_of
from bunco_desk.storage.club_file import ClubFile


def paid_for_file(club: ClubFile, night: Night) -> dict[PersonId, Cents]:
    """Return each player's `paid`: money and credit, by any path, that has not gone back.

    A seat whose buyer's check bounced is not paid, though its holder owes nothing.
    """
    with club.reading():
        accounts, bounces = standing_at(club, night), bounces_owed(club)
    paid = {}
    for person, price in night.pay_ins.items():
        account = accounts.of(person)
        bounced = bounces_behind(accounts.charge(person), bounces) if bounces else ()
        amount = max(min(account.paid, price), account.received)
        paid[person] = max(0, amount - sum(bounce.left for bounce in bounced))
    return paid


def unpaid_for_file(club: ClubFile, night: Night) -> dict[int | None, Cents]:
    """Return what no money has paid of each lot, and of wares on a bill, by the charge's id."""
    sales = {
        entry.id: entry.person or 0 for entry in night.ledger if entry.kind in ("lot", "billed")
    }
    with club.reading():
        bounces = bounces_owed(club)
        settled = [settlement_of(club, buyer) for buyer in set(sales.values())]
    return {
        c.entry.id: min(
            c.entry.amount,
            c.entry.amount - c.paid + sum(b.left for b in bounces_behind(c, bounces)),
        )
        for own in settled
        for c in own.charges
        if c.entry.id in sales
    }


def owing_otherwise(club: ClubFile, night: Night, file: Night) -> list[PersonId]:
    """Return everyone who owes the club another amount for lots and wares than a file says."""
    unpaid = unpaid_for_file(club, night)
    gaps: Counter[PersonId] = Counter()
    for entry in night.ledger:
        gaps[entry.person or 0] += unpaid.get(entry.id, 0)
    for line in file.ledger:
        if line.kind in ("billed", "on_account"):
            gaps[line.person or 0] += -line.amount if line.kind == "billed" else line.amount
    return [person for person, gap in gaps.items() if gap]


def differences_from_file(club: ClubFile, night: Night, file: Night, finished: bool) -> list[str]:
    """Name the parts in which a file's night differs from the club's. `finished` is the file's."""
    paid, prices = paid_of_pay_ins(club, night), night.pay_ins
    # Earlier releases exported a buyer's credit from a void or cheaper ticket as its holder's.
    as_released = {who: n for who, n in night.payments.items() if n > prices.get(who, 0)}
    also_paid = [paid_for_file(club, night), as_released]
    differing: list[str] = []
    for version in _as_exported(night):
        parts = differences(version, file, paid, also_paid)
        differing = parts and (differing or parts)
        if not differing:
            break
    if with_raffle_of(night, file) != night:
        differing.append("the raffle")
    waits_for_a_winner = finished and any(outcome.open for outcome in outcomes(file))
    if night.finished != finished and not waits_for_a_winner:
        differing.append("whether it is finished")
    return differing


def _as_exported(night: Night) -> list[Night]:
    """Return the ways in which a file can have this very night, today's export first."""
    exported = portable(night)
    if night.finished:
        # The file that corrected this night does not know which prizes were left standing.
        by_rules = (replace(p, paid_to=None) if p.stands else p for p in exported.pot.prizes)
        return [exported, exported.with_prizes(by_rules)]
    # Release 0.1 exported a reopened night's envelopes as they were ticked, not as they were paid.
    return [exported, replace(exported, pot=night.pot)]
