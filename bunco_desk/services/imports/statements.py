"""These services settle the books from a bank's or a payment app's statement."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.accounts import BANK, CASH, CHECKS, MoneyAccount
from bunco_desk.domain.bookkeeping.payments import as_payments
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.agreeing import (
    Comparison,
    compared,
    entered_again,
    outstanding_of,
)
from bunco_desk.domain.reconciling.identity import fingerprint, seen_before
from bunco_desk.domain.reconciling.matching import Review
from bunco_desk.domain.reconciling.statements import (
    Agreement,
    Seen,
    Statement,
    StatementRow,
    check_currency,
    holding_ties,
)
from bunco_desk.domain.reconciling.verdicts import Answer, ClubState, Verdict
from bunco_desk.services.bookkeeping import accounts, books, money
from bunco_desk.services.club import members
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.imports.answers import keep_answers
from bunco_desk.services.imports.statement_booking import Booking
from bunco_desk.storage import statement_store as store
from bunco_desk.storage.club_file import ClubFile


@dataclass(frozen=True, slots=True)
class Settled:
    """This is the result of settling a statement: a verdict on each row, and the balances."""

    account: MoneyAccount
    verdicts: list[Verdict]
    comparison: Comparison | None  # for an account that is the club's alone


def account_named(club: ClubFile, name: str) -> MoneyAccount:
    """Return the account of this name, or a new one with no key if the club has none."""
    known = accounts.club_accounts(club)
    named = (account for account in known.values() if name_key(account.name) == name_key(name))
    return next(named, known.get(name_key(name).replace(" ", ""), MoneyAccount("", name)))


def likely_account(club: ClubFile, statement: Statement) -> str:
    """Return the key of the account that a statement is most likely from.

    That is one that has had some of its rows before, or one of its name, or else its usual one.
    """
    known = accounts.club_accounts(club)
    had = (key for key in known if seen_before(statement.rows, store.load_seen(club, key)))
    named = (
        key
        for key, account in known.items()
        if name_key(account.name) == name_key(statement.layout)
    )
    return next(had, None) or next(named, statement.account)


def settled_elsewhere(
    club: ClubFile, statement: Statement, account: MoneyAccount
) -> MoneyAccount | None:
    """Return another account that has had these rows: any by its id, or else most of them."""
    for key, other in accounts.club_accounts(club).items():
        if key == account.key:
            continue
        had = seen_before(statement.rows, store.load_seen(club, key))
        has_same_row = any(_is_just(seen, statement.rows[place]) for place, seen in had.items())
        has_most_rows = len(had) > 1 and 2 * len(had) > len(statement.rows)
        if has_same_row or has_most_rows:
            return other
    return None


def _is_just(seen: Seen, row: StatementRow) -> bool:
    """Return whether a fingerprint is this very row's, by its id and by its looks."""
    now = fingerprint(row)
    return bool(seen.by_id) and (seen.by_id, seen.by_look) == (now.by_id, now.by_look)


def is_among_her_own(club: ClubFile, statement: Statement, account: MoneyAccount) -> bool:
    """Return whether the club's money lies among the secretary's own in this account.

    A personal app's account is taken to be so until its first statement is settled.
    """
    return account.own or (
        statement.is_personal and account.key != BANK and not store.load_seen(club, account.key)
    )


def state_for(club: ClubFile, account: MoneyAccount) -> ClubState:
    """Gather all that a review of this account's statement needs to know of the club."""
    with club.reading():
        return ClubState(
            account,
            accounts.club_accounts(club),
            books.all_entries(club),
            members.everyone(club),
            books.settlements(club),
            store.load_payers(club)
            | {p.pays_as: p.id for p in members.everyone(club).values() if p.pays_as},
            store.load_seen(club, account.key),
            store.load_ties(club),
            club_details(club).currency,
            store.load_guests(club),
        )


def settle_statement(
    club: ClubFile,
    statement: Statement,
    account: MoneyAccount,
    answers: Mapping[int, Answer] | None = None,
    columns: tuple[str, Mapping[str, str]] | None = None,
) -> Settled:
    """Book the rows that are sure or answered, as one undo step, and compare the balances.

    Nothing is stored of an unsure row that has no answer. `columns` has the key of the file's
    header, and what the secretary said that its columns mean.
    """
    if account.key in (CASH, CHECKS):
        raise Refusal(f"{account.name} has no statement. Choose the account that it is from.")
    check_currency(statement, club_details(club).currency)
    if other := settled_elsewhere(club, statement, account):
        raise Refusal(
            f"Rows of this statement were settled under {other.name}. Choose that account, "
            "or they would be recorded twice."
        )
    with club.change(f"Settle a statement of {account.name}"):
        if accounts.club_accounts(club).get(account.key) != account:
            account = accounts.keep_account(club, account)
        if columns:
            keep_answers(club, *columns)
        review = Review(statement.rows, state_for(club, account), answers or {})
        booking = Booking(club, review)
        for place, seen in review.reopened.items():
            if review.verdicts[place].answer:
                store.forget_seen(club, account.key, seen)
        # A day's money in comes first, since its deposit may have the check that came back.
        rows = enumerate(statement.rows)
        for place, row in sorted(rows, key=lambda pair: (pair[1].day, pair[1].amount < 0)):
            if review.verdicts[place].answer:
                booking.book(place, row)
            elif place in review.repeats.reworded and place not in review.reopened:
                entry = review.repeats.settled[place].entry
                store.add_seen(club, account.key, fingerprint(row, entry=entry))
        # The bank has seen this money go, and the comparison says what the books are missing.
        club.under_way.may_overdraw = True
        booked = {place for place, verdict in enumerate(review.verdicts) if verdict.answer}
        return Settled(account, review.verdicts, _compare(club, statement, account, booked=booked))


def _compare(
    club: ClubFile,
    statement: Statement,
    account: MoneyAccount,
    are_different: bool = False,
    booked: Container[int] = (),
) -> Comparison | None:
    """Compare the books with the statement, and record it if they agree.

    `booked` has the places of the rows that were settled just now, which no agreement covers.
    """
    if account.own:
        return None
    entries = books.all_entries(club)
    ties = store.load_ties(club)
    live = {0, *(entry.id for entry in entries)}
    kept = store.load_seen(club, account.key)
    seen = seen_before(statement.rows, kept)
    settled = {place: earlier for place, earlier in seen.items() if earlier.entry in live}
    # A movement has a fingerprint from each kind of download, and only the first recorded it.
    brought = {earlier.entry for earlier in kept if earlier.was_recorded}
    agreed = [a for a in store.load_agreements(club) if a.account == account.key]
    last_agreed = max((agreement.day for agreement in agreed), default=date.min)
    recorded = [
        statement.rows[place]
        for place, earlier in sorted(settled.items())
        if earlier.entry in brought
        and not are_different
        and (place in booked or statement.rows[place].day > last_agreed)
    ]
    comparison = compared(statement, account.key, entries, ties, recorded)
    if comparison is None:
        return None
    if not (comparison.doubled or are_different):
        from_rows = [payment for payment in as_payments(entries) if payment.id in brought]
        doubled = entered_again(comparison, account.key, from_rows, ties, agreed)
        comparison = replace(comparison, doubled=doubled)
    comparison = replace(
        comparison,
        unanswered=sum(not row.left_out for row in statement.rows) - len(settled),
        # Once the books have agreed, a gap is a missing statement and no opening balance.
        missing_opening=0 if agreed else comparison.missing_opening,
    )
    if comparison.agrees:
        outstanding = outstanding_of(comparison, members.everyone(club))
        agreement = Agreement(account.key, comparison.day, comparison.statement, outstanding)
        store.add_agreement(club, agreement)
        broken = set(ties) - set(holding_ties(entries, ties))
        store.drop_broken_ties(club, account.key, (t for t in broken if t.day <= comparison.day))
    return comparison


def compare_with_balance(
    club: ClubFile, statement: Statement, account: MoneyAccount
) -> Comparison | None:
    """Compare the books with a settled statement, to which the secretary has given its balance."""
    if statement.until and statement.until < statement.last:
        raise Refusal(
            f"The file has rows up to {day_name(statement.last)}. Give that day or a later one."
        )
    with club.change(f"Agree with a statement of {account.name}"):
        return _compare(club, statement, account)


def confirm_as_different(
    club: ClubFile, statement: Statement, account: MoneyAccount
) -> Comparison | None:
    """Take the secretary's word that no row repeats what is outstanding, and compare again."""
    with club.change(f"Agree with a statement of {account.name}"):
        return _compare(club, statement, account, are_different=True)


def open_with(
    club: ClubFile, statement: Statement, account: MoneyAccount, amount: Cents
) -> Comparison | None:
    """Record what the account held before the books began, and compare again."""
    with club.change(f"Set the opening balance of {account.name}"):
        day = min(statement.first, books.first_day(club))
        money.record(club, Entry("opening", day, amount, method="other", account=account.key))
        return _compare(club, statement, account)


def ask_again(club: ClubFile, statement: Statement, account: MoneyAccount) -> None:
    """Forget which of a statement's rows the secretary said are not the club's."""
    with club.change("Ask again about a statement's rows"):
        for seen in seen_before(statement.rows, store.load_seen(club, account.key)).values():
            if seen.dismissed:
                store.forget_seen(club, account.key, seen)
