"""An older version could break the laws of the books. This finds where, and offers to mend it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import BANK, CHECKS, account_of, checks_left
from bunco_desk.domain.bookkeeping.deposits import Mismatch, into_checks, mismatches
from bunco_desk.domain.bookkeeping.settling import Part, Settlement
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.statements import Tie
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.bookkeeping.accounts import account_names
from bunco_desk.services.bookkeeping.deposits import shrink_deposit
from bunco_desk.services.club.members import person_of
from bunco_desk.storage import statement_store
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_rows import check_entries, read_entries, read_voids
from bunco_desk.storage.ledger_store import rewrite
from bunco_desk.storage.night_store import deleted_nights, load_night
from bunco_desk.storage.people_store import nights_naming
from bunco_desk.storage.schema import ledger

_Money = Callable[[Cents], str]


@dataclass(frozen=True, slots=True)
class Mend:
    """A mend is one way to put a fault right. `apply` is a service."""

    label: str
    apply: Callable[[ClubFile], object]


@dataclass(frozen=True, slots=True)
class Fault:
    """A fault is a law that the books break. One that the secretary may have meant is a hint."""

    message: str
    mends: tuple[Mend, ...]
    is_hint: bool = False


def book_faults(club: ClubFile, money_words: _Money) -> list[Fault]:
    """Return what the books show to be wrong. `money_words` spells an amount."""
    with club.reading() as connection:
        c = ledger.c
        suspects = read_entries(connection, (c.kind == "forgiven") | (c.charge == 0))
        settlements = {who: books.settlement_of(club, who) for who in _people(suspects)}
        return [
            *(_deposit_fault(club, m, money_words) for m in mismatches(check_entries(connection))),
            *_unearned_credit(club, settlements, money_words),
            *_erased_movements(club, money_words),
        ]


def _people(entries: tuple[Entry, ...]) -> set[PersonId]:
    return {entry.person for entry in entries if entry.person}


def _deposit_fault(club: ClubFile, mismatch: Mismatch, money_words: _Money) -> Fault:
    movement, day = mismatch.movement, day_name(mismatch.movement.date)
    if movement.kind != "transfer" or into_checks(movement) > 0:
        message = f"{money_words(movement.amount)} went through Checks to deposit on {day}"
        mend = Mend("It was the bank", partial(_through_the_bank, movement=movement))
        return Fault(f"{message}, and was not made of checks.", (mend,))
    message = (
        f"The deposit of {day} has {money_words(movement.amount)} in checks, but its checks come "
        f"to {money_words(mismatch.checks)}."
    )
    mends = [Mend("Correct the deposit", partial(_correct_deposit, mismatch=mismatch))]
    voids = read_voids(club.connection, ledger.c.deposit == movement.id)
    lost = [line for line in voids if not line.replaced_by and account_of(line) == CHECKS]
    if sum(line.amount for line in lost) == mismatch.missing:
        message += " A check was deleted after it was banked."
        mends.insert(0, Mend("Put the check back", partial(_put_back, lines=lost)))
    return Fault(message, tuple(mends))


def _through_the_bank(club: ClubFile, movement: Entry) -> None:
    with club.change("Mend Checks to deposit"):
        if movement.account == BANK:
            mended = []
        elif movement.to_account == CHECKS:
            mended = [replace(movement, to_account=BANK)]
        else:
            mended = [replace(movement, account=BANK)]
        rewrite(club, [money.stored_entry(club, movement)], mended, acts.BY_HAND)


def _correct_deposit(club: ClubFile, mismatch: Mismatch) -> None:
    """Give the deposit the earlier checks that fit in it, and correct it by the rest."""
    movement, missing = mismatch.movement, mismatch.missing
    with club.change("Mend a deposit"):
        for line in checks_left(check_entries(club.connection)):
            if not mismatch.checks and line.date <= movement.date and line.amount <= missing:
                rewrite(club, [line], [replace(line, deposit=movement.id)], acts.NO_MONEY)
                missing -= line.amount
        shrink_deposit(club, movement.id or 0, missing)


def _put_back(club: ClubFile, lines: list[Entry]) -> None:
    """Record a deleted check again: as its payer's credit, or else as the kitty's income."""
    with club.change("Put a deleted check back"):
        again = []
        for line in lines:
            payer = None if line.kind == "income" else line.paid_by
            kind = "on_account" if payer else "income"
            entry = Entry(kind, line.date, line.amount, payer, line.what, line.method, line.night)
            party = "" if payer else line.party
            again.append(
                replace(entry, party=party, reference=line.reference, deposit=line.deposit)
            )
        rewrite(club, [], again, acts.BY_HAND)


def _unearned_credit(
    club: ClubFile, settlements: Mapping[PersonId, Settlement], money_words: _Money
) -> Iterator[Fault]:
    for person, settlement in settlements.items():
        for part in _real_credits(settlement):
            owes = f"The club owes {person_of(club, person).name} {money_words(part.amount)}"
            if part.entry.kind == "forgiven":
                yield Fault(
                    f"{owes} that was only forgiven, and never paid.",
                    (Mend("Take the credit away", partial(_unforgive, part=part)),),
                    is_hint=not _has_lost_a_charge(club, settlement, part.entry),
                )
            elif part.entry.charge == 0 and part.entry.payer:
                payer = person_of(club, part.entry.payer).name
                mend = Mend(f"Make it {payer}'s", partial(_give_back, line=part.entry))
                message = f"{owes} that {payer} paid."
                if used := part.entry.amount - part.amount:
                    message += f" Another {money_words(used)} has been used, and would be owed."
                yield Fault(message, (mend,))


def _real_credits(settlement: Settlement) -> list[Part]:
    """Return the credits, with money in place of forgiveness that the money has only displaced.

    A paid ticket that was voided later settles the oldest debt, even one that had been forgiven.
    """
    credits = Counter({part.entry: part.amount for part in settlement.credits})
    spent = [(c.entry, part) for c in settlement.charges for part in c.parts if not part.is_named]
    for debt, part in spent:
        line = part.entry
        left = part.amount if line.is_movement else 0
        for forgiven in [entry for entry in credits if entry.kind == "forgiven"]:
            came_after = line.charge is not None or (line.id or 0) > (forgiven.id or 0)
            if came_after and (debt.id or 0) < (forgiven.id or 0):
                amount = min(left, credits[forgiven])
                credits.update({forgiven: -amount, line: amount})
                left -= amount
    return [Part(entry, amount) for entry, amount in credits.items() if amount]


def _has_lost_a_charge(club: ClubFile, settlement: Settlement, forgiven: Entry) -> bool:
    """Return whether a charge that was forgiven may since have been voided, passed or deleted."""
    if forgiven.recorded_in is not None:  # since then, forgiveness has gone with its charge
        return False
    person = forgiven.person or 0
    if any(c.entry.kind == "pay_in" and not c.entry.amount for c in settlement.charges):
        return True
    if any(day <= forgiven.date for day in deleted_nights(club).values()):
        return True
    tickets = (t for n in nights_naming(club, person) for t in load_night(club, n).event.tickets)
    return any(ticket.buyer == person and ticket.holder != person for ticket in tickets)


def _unforgive(club: ClubFile, part: Part) -> None:
    if rest := part.entry.amount - part.amount:
        money.correct(club, replace(part.entry, amount=rest))
    else:
        money.remove(club, part.entry)


def _give_back(club: ClubFile, line: Entry) -> None:
    """Have the line name a charge that is not there, so that its money goes back to its payer."""
    with club.change("Give credit back to whoever paid it"):
        line = money.stored_entry(club, line)
        rewrite(club, [line], [replace(line, charge=line.id)], acts.NO_MONEY)


def _erased_movements(club: ClubFile, money_words: _Money) -> Iterator[Fault]:
    for tie in statement_store.ties_to_nothing(club):
        account = account_names(club)[tie.account]
        yield Fault(
            f"A statement of {account} showed {money_words(tie.amount)} on "
            f"{day_name(tie.day)}, and its line has been erased. Import that statement again to "
            "record it.",
            (Mend("Leave it out", partial(_forget_tie, tie=tie)),),
        )


def _forget_tie(club: ClubFile, tie: Tie) -> None:
    with club.change("Leave an erased payment out"):
        statement_store.drop_broken_ties(club, tie.account, [tie])
