"""One function, `cautions_of`, sees each change before its commit and says why to ask first.

The window runs every form, tick, import and slow job inside `club.vetted` with `vet`. The
command line and the services themselves just record.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.errors import Caution
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.accounts import CHECKS, MoneyAccount, account_of, legs
from bunco_desk.domain.bookkeeping.check_numbers import check_number, same_checks
from bunco_desk.domain.bookkeeping.movements import REFUNDED
from bunco_desk.domain.model.ledger import KINDS, RETURNS, Entry
from bunco_desk.domain.model.seasons import Season
from bunco_desk.services.bookkeeping import cautions, knock_ons
from bunco_desk.services.bookkeeping.accounts import account_names
from bunco_desk.services.bookkeeping.cautions import Source
from bunco_desk.services.bookkeeping.count_offers import count_offer
from bunco_desk.services.bookkeeping.effects import (
    corrections_of,
    effects_of,
    more_raised,
    reassigned_takings,
    reassigned_words,
    signed,
)
from bunco_desk.services.bookkeeping.knock_ons import KnockOn
from bunco_desk.services.club.members import everyone
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_rows import (
    entry_with_id,
    lines_of_payment,
    read_entries,
    transfers_with,
)
from bunco_desk.storage.schema import ledger
from bunco_desk.storage.season_store import load_seasons
from bunco_desk.storage.statement_store import ties_of

Why: TypeAlias = Literal[
    "doubt", "season", "locked", "handed over", "confirmed", "deposited", "overdrawn", "finished"
]
_Written: TypeAlias = Sequence[tuple[Entry | None, Entry | None]]
_Money: TypeAlias = Callable[[Cents], str]


@dataclass(frozen=True, slots=True)
class Reason:
    """This is one reason to ask before a change is saved, in a whole sentence."""

    why: Why
    words: str
    account: MoneyAccount | None = None  # that would go below zero
    short: Cents = 0  # and by how much
    moved_to: frozenset[str] = frozenset()  # the accounts that its money would go into
    is_new_to_books: bool = False  # money is moved out of it, though none was ever recorded there
    offer: KnockOn | None = None


class Question(Caution):
    """A change was not saved, because the secretary should see these `reasons` first.

    `action` is its name, as Undo would give it, and `effects` say what it would change, in money.
    """

    def __init__(self, action: str, reasons: Sequence[Reason], effects: Sequence[str]) -> None:
        super().__init__(" ".join(reason.words for reason in reasons))
        self.action = action
        self.reasons = tuple(reasons)
        self.effects = tuple(effects)


@dataclass(frozen=True, slots=True)
class Answers:
    """These are the reasons that the secretary has seen, and where missing money came from."""

    seen: frozenset[Reason] = frozenset()
    sources: dict[str, Source] = field(default_factory=dict)  # by the key of the account
    taken: frozenset[KnockOn] = frozenset()  # the offers that she said yes to


def vet(
    club: ClubFile,
    answers: Answers,
    money: _Money,
    doubts: Sequence[str] = (),
    night_being_read: int | None = None,
) -> None:
    """Raise a `Question` about the change under way, unless the `answers` cover every reason.

    `doubts` are a form's own reasons, such as a surprising amount. An offer that is taken becomes
    part of the change, and so may raise a further question.
    """
    reasons = [Reason("doubt", words) for words in doubts]
    reasons += cautions_of(club, money, night_being_read)
    if not answers.seen.issuperset(reasons):
        raise _question(club, reasons, money)
    while offer := next((r.offer for r in reasons if r.offer in answers.taken), None):
        # Money that she says came in is recorded first, or a count's new difference would hide it.
        if offer.entry.id or not _cover(club, reasons, answers, offer.entry.date):
            knock_ons.take(club, offer)
        reasons = cautions_of(club, money, night_being_read, after_offer=True)
        if further := [reason for reason in reasons if reason not in answers.seen]:
            raise _question(club, further, money)
    _cover(club, reasons, answers)


def _cover(
    club: ClubFile, reasons: Sequence[Reason], answers: Answers, by_day: date = date.max
) -> bool:
    """Record where missing money came from, and return whether that wrote anything."""
    before = len(club.entries_written)
    for reason in reasons:
        if reason.account and (source := answers.sources.get(reason.account.key)):
            cautions.cover(club, reason.account.key, reason.short, source, by_day)
    return len(club.entries_written) > before


def _question(club: ClubFile, reasons: Sequence[Reason], money: _Money) -> Question:
    effects = effects_of(club, money)
    if any(reason.why == "season" for reason in reasons):
        effects += reassigned_words(club, money)
    return Question(club.under_way.label, reasons, [*effects, *corrections_of(club, money)])


def cautions_of(
    club: ClubFile, money: _Money, night_being_read: int | None = None, after_offer: bool = False
) -> list[Reason]:
    """Return every reason to ask about the change under way. For most changes there is none.

    `night_being_read` is a finished night that the secretary has not yet said is to be corrected.
    `after_offer` says that the change now includes an offer that she took.
    """
    written = [pair for pair in club.entries_written if any(map(_counts, pair))]
    about_count = count_offer(club, written, money, after_offer)
    offers = (*knock_ons.knock_ons(club, written, money), about_count)
    reasons = [
        *_early_bounces(club, written),
        *_early_deposits(club, written),
        *_repeated_checks(club, written, money),
        *_shrunken_bills(club, written, money),
        *_closed_seasons(club, written),
        *_settled_events(club, written),
        *_settled_movements(club, written, money),
        *(Reason("doubt", offer.cause, offer=offer) for offer in offers if offer),
    ]
    if not club.under_way.may_overdraw:
        for account, short in cautions.overdrawn_accounts(club).items():
            words = f"By the books, {account.name} is {money(short)} short of that."
            moved_to = cautions.moved_to(club, account.key)
            is_new = bool(moved_to) and cautions.is_first_use(club, account.key)
            reasons.append(Reason("overdrawn", words, account, short, moved_to, is_new))
    if night_being_read in club.under_way.corrected_nights:
        words = "This night is finished. Do you mean to correct it? You will be asked only once."
        reasons.append(Reason("finished", words))
    return list(dict.fromkeys(reasons))


def _counts(entry: Entry | None) -> bool:
    """A return only follows from another entry, and an entry of no amount is in no report."""
    return entry is not None and bool(entry.amount) and entry.kind not in RETURNS


def _early_bounces(club: ClubFile, written: _Written) -> Iterator[Reason]:
    """Ask about a date that would have a payment bounce before it was made."""
    for old, new in written:
        if new is None or (old and old.date == new.date):
            continue
        pairs = []
        if line := entry_with_id(club.connection, new.reverses):
            pairs = [(line, new)]
        elif old and new.is_movement:
            pairs = [(new, e) for e in read_entries(club.connection, ledger.c.reverses == new.id)]
        for paid, bounce in pairs:
            if bounce.date < paid.date and bounce.what != REFUNDED:
                made, bounced = day_name(paid.date), day_name(bounce.date)
                yield Reason(
                    "doubt", f"It would bounce on {bounced}, before it was paid on {made}."
                )


def _early_deposits(club: ClubFile, written: _Written) -> Iterator[Reason]:
    """Ask about a date that would have a check reach the bank before it reached the club."""
    for old, new in written:
        if not new or new.kind != "transfer":
            continue
        if old and old.date == new.date and old.amount >= new.amount:
            continue
        if account_of(new) == CHECKS and new.id not in club.under_way.confirmed:
            lines = read_entries(club.connection, ledger.c.deposit == new.id)
            last = max((line.date for line in lines if line.kind != "transfer"), default=new.date)
            if new.date < last:
                words = f"A check in it is dated {day_name(last)}"
                yield Reason("doubt", f"{words}, after the deposit on {day_name(new.date)}.")


def _repeated_checks(club: ClubFile, written: _Written, money: _Money) -> Iterator[Reason]:
    """Ask about a check that is given the number of one that the books have already."""
    numbered = {
        new.payment_id
        for old, new in written
        if new and check_number(new) and not (old and check_number(old) == check_number(new))
    }
    if not numbered:
        return
    entries = read_entries(club.connection, ledger.c.method == "check")
    for check in same_checks(entries, numbered):
        name = everyone(club)[check.payer].name if check.payer else check.party
        way = "from" if KINDS[check.lines[0].kind].way > 0 else "to"
        facts = " ".join((money(check.total), *((way, name) if name else ())))
        words = f"Check {check_number(check.lines[0])} is in the books already"
        yield Reason("doubt", f"{words}: {facts} on {day_name(check.date)}.")


def _shrunken_bills(club: ClubFile, written: _Written, money: _Money) -> Iterator[Reason]:
    """Ask about striking out only part of a payment that settled a lot or wares with the rest."""
    struck: dict[int | None, list[Entry]] = {}
    for old, new in written:
        if old and old.is_movement and new is None:
            struck.setdefault(old.payment_id, []).append(old)
    for payment, gone in struck.items():
        kept = lines_of_payment(club.connection, payment)
        if kept and any(e.kind == "on_account" and e.item for e in (*gone, *kept)):
            left = sum(line.amount for line in kept)
            whole = money(left + sum(line.amount for line in gone))
            words = f"That is part of one payment of {whole}, which would become {money(left)}."
            yield Reason("doubt", words)


def _closed_seasons(club: ClubFile, written: _Written) -> Iterator[Reason]:
    days = {entry.date for pair in written for entry in pair if entry and _counts(entry)}
    reassigned = {entry.date for entry in reassigned_takings(club)}
    days |= reassigned
    closed = [season for season in load_seasons(club) if season.closed] if days else []
    holding = [season for season in closed if any(map(season.includes, days))]
    for season in holding:
        words = f"That money lies in the closed season {season.name}, so its report would change."
        yield Reason("season", words)
    later = (
        season
        for season in closed
        if _changes_opening(written, season) or any(day < season.start for day in reassigned)
    )
    if not holding and (first := min(later, key=lambda season: season.start, default=None)):
        words = f"That money lies before the closed season {first.name}"
        yield Reason("season", f"{words}, so the balances in its report would change.")


def _changes_opening(written: _Written, season: Season) -> bool:
    """Return whether an account would start the season with another balance."""
    accounts: Counter[str] = Counter()
    for entry, sign in signed(written):
        for key, amount in legs(entry) if entry.date < season.start else ():
            accounts[key] += sign * amount
    return any(accounts.values())


def _settled_events(club: ClubFile, written: _Written) -> Iterator[Reason]:
    """Ask about a locked fundraiser, and about what one raised once its cause has had money."""
    for night in club.under_way.events.values():
        name = night.title or f"The fundraiser of {day_name(night.date)}"
        if night.locked:
            words = f"{name} was locked on {day_name(night.locked)}. Its report will list this."
            yield Reason("locked", words)
        elif more_raised(written, night.id) and _has_handed_over(club, night.id):
            yield Reason("handed over", f"{name} has already handed money to its cause.")


def _has_handed_over(club: ClubFile, night_id: int) -> bool:
    c = ledger.c
    return bool(read_entries(club.connection, c.kind == "to_cause", c.night_id == night_id))


def _settled_movements(club: ClubFile, written: _Written, money: _Money) -> Iterator[Reason]:
    """Ask about changing a movement that a statement has shown, or that went to the bank.

    A deposit also changes when it gains a part, as one of cash alone does with its first check.
    """
    changed = {old.id: old for old, new in written if old and old.is_movement and _moves(old, new)}
    added = (new for old, new in written if new and not old and new.kind == "transfer")
    shown = {e.id: e for new in added for e in transfers_with(club.connection, new)} | changed
    for tie in ties_of(club, shown) if shown else ():
        if tie.amount == shown[tie.entry].amount and tie.entry not in club.under_way.confirmed:
            account = account_names(club)[tie.account]
            words = f"A statement of {account} showed this money on {day_name(tie.day)}."
            yield Reason("confirmed", words)
    for old in changed.values():
        if old.kind != "transfer" and (deposit := entry_with_id(club.connection, old.deposit)):
            yield Reason("deposited", f"That check was deposited on {day_name(deposit.date)}.")
        elif old.kind == "transfer" and account_of(old) == CHECKS:
            day, amount = day_name(old.date), money(old.amount)
            yield Reason("deposited", f"The deposit of {day} had {amount} of checks in it.")


def _moves(old: Entry, new: Entry | None) -> bool:
    """Return whether more than a movement's wording changes."""
    return new is None or (legs(old), old.date, old.paid_by) != (legs(new), new.date, new.paid_by)
