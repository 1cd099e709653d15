"""These services settle the books from a bank's or a payment app's statement."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bunco_desk.domain.awarding import finishing
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import MAX_NAME, name_key
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import BANK, CASH, CHECKS, MoneyAccount, usual_account
from bunco_desk.domain.bookkeeping.payments import as_payments, with_payer
from bunco_desk.domain.model.ledger import KINDS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reconciling.matching import (
    WITHIN,
    Answer,
    ClubState,
    Review,
    Verdict,
    person_meant,
)
from bunco_desk.domain.reconciling.naming import lines_by_charge
from bunco_desk.domain.reconciling.payers import Payers, payer_key
from bunco_desk.domain.reconciling.statements import (
    Agreement,
    Comparison,
    Seen,
    Statement,
    StatementRow,
    Tie,
    check_currency,
    compared,
    fingerprint,
    holding_ties,
    seen_before,
)
from bunco_desk.services.bookkeeping import accounts, books, money, payments
from bunco_desk.services.club import members
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.editing import revise_night
from bunco_desk.services.imports.answers import keep_answers
from bunco_desk.storage import statement_store as store
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.schema import ledger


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
        booking = _Booking(club, review)
        for place, seen in review.reopened.items():
            if review.verdicts[place].answer:
                store.forget_seen(club, account.key, seen)
        for verdict in sorted(review.verdicts, key=lambda verdict: verdict.row.day):
            if verdict.answer:
                booking.book(verdict)
        # The bank has seen this money go, and the comparison says what the books are missing.
        club.under_way.may_overdraw = True
        return Settled(account, review.verdicts, _compare(club, statement, account))


def _compare(club: ClubFile, statement: Statement, account: MoneyAccount) -> Comparison | None:
    """Compare the books with the statement, and record it if they agree."""
    if account.own:
        return None
    entries = books.all_entries(club)
    ties = store.load_ties(club)
    comparison = compared(statement, account.key, entries, ties)
    if comparison and not comparison.difference and not statement.warnings:
        store.add_agreement(club, Agreement(account.key, comparison.day, comparison.statement))
        broken = set(ties) - set(holding_ties(entries, ties))
        store.drop_broken_ties(club, account.key, (t for t in broken if t.day <= comparison.day))
    return comparison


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


class _Booking:
    """This writes the answers of one review into the ledger."""

    def __init__(self, club: ClubFile, review: Review) -> None:
        self._club = club
        self._review = review
        self._account = review.state.account
        self._payers = Payers(review.state.people.values(), review.state.remembered)
        self._fundraisers = {n.id for n in load_headings(club).values() if n.kind == "fundraiser"}

    def book(self, verdict: Verdict) -> None:
        row, answer = verdict.row, verdict.answer
        key = self._account.key
        assert answer is not None
        if answer.way == "private":
            store.add_seen(self._club, key, fingerprint(row, dismissed=True))
            return
        entries = self._movements(row, answer)
        store.add_seen(self._club, key, fingerprint(row, entry=entries[0].id or 0))
        for entry in (*entries, *self._fee(row, answer, entries)):
            store.save_tie(self._club, Tie(entry.id or 0, key, entry.amount, row.day))
        who = person_meant(answer)
        if who and verdict.is_hers and row.sort == "payment" and self._payers.learn(row.who, who):
            store.save_payer(self._club, " ".join(payer_key(row.who)), who)

    def _where(self, row: StatementRow) -> str:
        """Return the account that a row's money moved in, which may not be the statement's.

        What the secretary's own card paid through her own account still counts in that account.
        """
        is_aside = row.aside == row.amount and not (self._account.own and row.aside_in == BANK)
        return row.aside_in if is_aside else self._account.key

    def _placed(self, entry: Entry, row: StatementRow) -> Entry:
        """Give an entry the row's method, account and reference."""
        where = self._where(row)
        method = "cash" if where == CASH else row.method
        is_usual = where == usual_account(method, KINDS[entry.kind].way > 0)
        return replace(
            entry,
            method=method,
            account="" if is_usual else where,
            reference=row.reference or entry.reference,
        )

    def _record(self, entry: Entry, row: StatementRow) -> Entry:
        return money.record(self._club, self._placed(entry, row))

    def _movements(self, row: StatementRow, answer: Answer) -> list[Entry]:
        """Return the movements that a row stands for, recording any that the books lack."""
        if answer.way == "same":
            return list(answer.entries)
        if answer.way == "moved":
            for payment in as_payments(answer.entries):
                line = self._placed(payment.lines[0], row)
                reference = row.reference or payment.reference
                details = payments.PaymentDetails(line.date, line.method, line.account, reference)
                payments.correct_payment(self._club, payment.id, details)
            return list(answer.entries)
        if answer.way == "transfer":
            return self._transfer(row, answer)
        if answer.way == "prize":
            return self._prize(row, answer)
        if answer.way in ("payment", "refund"):
            new = self._personal_entries(row, answer)
        else:
            new = [self._impersonal_entry(row, answer)]
        lines = [self._placed(entry, row) for entry in new]
        stored = list(payments.record_payment(self._club, lines, "").lines)
        if 0 < row.aside < row.amount:  # part of it was paid in cash, or by another tender
            what = "Paid in cash" if row.aside_in == CASH else "Paid by another tender"
            key = self._account.key
            money.move_money(self._club, key, row.aside_in, row.aside, row.day, what=what)
        return stored

    def _personal_entries(self, row: StatementRow, answer: Answer) -> list[Entry]:
        """Return the lines of one payment or refund, for each person who has a share in the row.

        It is the payer's whom the row names. A stranger's counts as the first person's.
        """
        if sum(part for _, part in answer.shares) != abs(row.amount):
            raise Refusal(f"The parts of row {row.row} do not add up to its amount.")
        kind = "on_account" if answer.way == "payment" else "refund"
        named = answer.charge.id if answer.charge else None
        known_payer = self._payers.sure(row.who)
        lines = []
        for who, share in answer.shares:
            what = "" if known_payer in (None, who) else f"paid by {row.who}"[:MAX_NAME]
            line = Entry(kind, row.day, share, who, what, charge=named)
            line = with_payer(line, known_payer or answer.shares[0][0])
            if kind == "refund":
                lines.append(line)
            else:
                lines += lines_by_charge(line, books.settlement_of(self._club, who))
        return lines

    def _impersonal_entry(self, row: StatementRow, answer: Answer) -> Entry:
        """Return the row as income, an expense or a fee."""
        note = "" if row.note == row.who else row.note[:MAX_NAME]
        return Entry(
            answer.way,
            row.day,
            abs(row.amount),
            what=answer.what or note,
            night=answer.night,
            category=answer.category,
            party=row.who[:MAX_NAME],
        )

    def _transfer(self, row: StatementRow, answer: Answer) -> list[Entry]:
        club = self._club
        key = self._account.key
        last_id = max((entry.id or 0 for entry in books.all_entries(club)), default=0)
        if answer.account == CHECKS:
            cash = row.amount - sum(check.amount for check in answer.entries)
            money.deposit(club, cash, answer.entries, row.day, key)
        elif row.amount > 0:
            what = f"{row.seller} payout" if row.seller else ""
            money.move_money(club, answer.account, key, row.amount, row.day, what=what)
        else:
            money.move_money(club, key, answer.account, -row.amount, row.day)
        moved = list(read_entries(club.connection, ledger.c.id > last_id))
        if answer.fee:
            self._record_sellers_fee(row, answer)
        return moved

    def _record_sellers_fee(self, row: StatementRow, answer: Answer) -> None:
        """Charge what a seller kept of a payout to the last fundraiser that took money by card."""
        by_card = (
            entry
            for entry in reversed(self._review.state.entries)
            if entry.method == "card" and entry.date <= row.day
        )
        night = next((entry.night for entry in by_card if entry.night in self._fundraisers), None)
        fee = Entry(
            "fee", row.day, answer.fee, what=f"{row.seller} fees", method="card", night=night
        )
        money.record(self._club, replace(fee, account=answer.account))

    def _prize(self, row: StatementRow, answer: Answer) -> list[Entry]:
        """Hand over the prize that the row paid, and return its payouts."""
        earlier_ids: set[int | None] = set()

        def edit(night: Night) -> Night:
            earlier_ids.update(entry.id for entry in night.ledger)
            after = finishing.with_envelope(night, answer.shares[0][0], True, row.day)
            new = [entry for entry in after.ledger if entry.id is None]
            if sum(entry.amount for entry in new) != -row.amount:
                raise Refusal(f"Row {row.row}: that prize has been handed over already.")
            return replace(
                after, ledger=tuple(e if e.id else self._placed(e, row) for e in after.ledger)
            )

        night = revise_night(self._club, answer.night or 0, "", edit, acts.HAND_OVER)
        return [entry for entry in night.ledger if entry.id not in earlier_ids]

    def _fee(self, row: StatementRow, answer: Answer, entries: list[Entry]) -> list[Entry]:
        """Record the row's fee, unless the books have it. A fee below zero was given back."""
        review = self._review
        key = self._account.key
        if not row.fee:
            return []
        for group in review.near(key, -row.fee, row.day, WITHIN):
            if group.entries[0].kind == "fee":
                review.tied.add((group.entries[0].id or 0, key))
                return list(group.entries)
        nights = (entry.night for entry in (*entries, *filter(None, [answer.charge])))
        night = next((night for night in nights if night in self._fundraisers), None)
        kind, what = ("fee", "") if row.fee > 0 else ("income", "A fee given back")
        fee = Entry(kind, row.day, abs(row.fee), None, what, night=night, category="Fees")
        return [self._record(fee, replace(row, aside=0, reference=""))]
