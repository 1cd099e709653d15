"""Settling the books from a statement."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, replace

from bunco_desk.domain.awarding import finishing
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import MAX_NAME, name_key
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import BANK, CASH, CHECKS, MoneyAccount, usual_account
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
from bunco_desk.domain.reconciling.payers import Payers, payer_key
from bunco_desk.domain.reconciling.statements import (
    Agreement,
    Comparison,
    Statement,
    StatementRow,
    Tie,
    check_currency,
    compared,
    fingerprint,
    holding_ties,
    seen_before,
)
from bunco_desk.services.bookkeeping import accounts, books, money
from bunco_desk.services.club import members
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.editing import revise_night
from bunco_desk.services.imports.answers import keep_answers
from bunco_desk.storage import statement_store as store
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_store import read_entries
from bunco_desk.storage.night_store import load_headings
from bunco_desk.storage.schema import ledger


@dataclass(frozen=True, slots=True)
class Settled:
    account: MoneyAccount
    verdicts: list[Verdict]
    comparison: Comparison | None  # for an account that is the club's alone


def account_named(club: ClubFile, name: str) -> MoneyAccount:
    """With no key if the club has none of that name."""
    known = accounts.club_accounts(club)
    named = (one for one in known.values() if name_key(one.name) == name_key(name))
    return next(named, known.get(name_key(name).replace(" ", ""), MoneyAccount("", name)))


def likely_account(club: ClubFile, statement: Statement) -> str:
    """The one that has had some of its rows before, one of its name, or the usual one."""
    known = accounts.club_accounts(club)
    had = (key for key in known if seen_before(statement.rows, store.load_seen(club, key)))
    named = (key for key, one in known.items() if name_key(one.name) == name_key(statement.layout))
    return next(had, None) or next(named, statement.account)


def settled_elsewhere(
    club: ClubFile, statement: Statement, account: MoneyAccount
) -> MoneyAccount | None:
    """Another account that has had these rows: by their ids, or else most of them."""
    for key, other in accounts.club_accounts(club).items():
        had = seen_before(statement.rows, store.load_seen(club, key)) if key != account.key else {}
        same = [
            n
            for n, seen in had.items()
            if seen.by_id and astuple(seen)[:2] == astuple(fingerprint(statement.rows[n]))[:2]
        ]
        if same or (len(had) > 1 and 2 * len(had) > len(statement.rows)):
            return other
    return None


def is_among_her_own(club: ClubFile, statement: Statement, account: MoneyAccount) -> bool:
    """Until its first statement is settled, a personal app's account is taken to be."""
    return account.own or (
        statement.is_personal and account.key != BANK and not store.load_seen(club, account.key)
    )


def state_for(club: ClubFile, account: MoneyAccount) -> ClubState:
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
    """One undo step. Nothing is stored of an unsure row that has no answer.

    `columns` is its header's key, and what she said of its columns.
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
        return Settled(account, review.verdicts, _compare(club, statement, account))


def _compare(club: ClubFile, statement: Statement, account: MoneyAccount) -> Comparison | None:
    if account.own:
        return None
    entries, ties = books.all_entries(club), store.load_ties(club)
    found = compared(statement, account.key, entries, ties)
    if found and not found.difference and not statement.warnings:
        store.add_agreement(club, Agreement(account.key, found.day, found.statement))
        broken = set(ties) - set(holding_ties(entries, ties))
        store.drop_broken_ties(club, account.key, (t for t in broken if t.day <= found.day))
    return found


def open_with(
    club: ClubFile, statement: Statement, account: MoneyAccount, amount: Cents
) -> Comparison | None:
    """Record what the account held before the books began, and compare again."""
    with club.change(f"Set the opening balance of {account.name}"):
        day = min(statement.first, books.first_day(club))
        money.record(club, Entry("opening", day, amount, method="other", account=account.key))
        return _compare(club, statement, account)


def ask_again(club: ClubFile, statement: Statement, account: MoneyAccount) -> None:
    """Forget that she said of any of its rows that it is not the club's."""
    with club.change("Ask again about a statement's rows"):
        for seen in seen_before(statement.rows, store.load_seen(club, account.key)).values():
            if seen.dismissed:
                store.forget_seen(club, account.key, seen)


class _Booking:
    def __init__(self, club: ClubFile, review: Review) -> None:
        self._club, self._review, self._account = club, review, review.state.account
        self._payers = Payers(review.state.people.values(), review.state.remembered)
        self._benefits = {n.id for n in load_headings(club).values() if n.kind == "fundraiser"}

    def book(self, verdict: Verdict) -> None:
        row, answer, key = verdict.row, verdict.answer, self._account.key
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
        """What her own card paid from her own account is still the club's money there."""
        is_aside = row.aside == row.amount and (row.aside_in == CASH or not self._account.own)
        return row.aside_in if is_aside else self._account.key

    def _placed(self, entry: Entry, row: StatementRow) -> Entry:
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
        club, amount = self._club, abs(row.amount)
        if answer.way == "same":
            return list(answer.entries)
        if answer.way == "moved":
            for entry in answer.entries:
                money.correct(club, self._placed(entry, row))
            return list(answer.entries)
        if answer.way == "transfer":
            return self._transfer(row, answer)
        if answer.way == "prize":
            return self._prize(row, answer)
        if answer.way in ("payment", "refund"):
            if sum(part for _, part in answer.shares) != amount:
                raise Refusal(f"The parts of row {row.row} do not add up to its amount.")
            kind = "on_account" if answer.way == "payment" else "refund"
            charge = answer.charge.id if answer.charge else None
            payer = self._payers.sure(row.who)
            new = [
                Entry(
                    kind,
                    row.day,
                    part,
                    who,
                    f"paid by {row.who}"[:MAX_NAME] * (payer not in (None, who)),
                    charge=charge,
                )
                for who, part in answer.shares
            ]
        else:
            what = answer.what or row.note[:MAX_NAME] * (row.note != row.who)
            new = [
                Entry(
                    answer.way,
                    row.day,
                    amount,
                    None,
                    what,
                    night=answer.night,
                    category=answer.category,
                    party=row.who[:MAX_NAME],
                )
            ]
        stored = [self._record(entry, row) for entry in new]
        if row.aside_in == CASH and 0 < row.aside < row.amount:  # she paid part of it in cash
            money.move_money(club, self._account.key, CASH, row.aside, row.day, 0, "Paid in cash")
        return stored

    def _transfer(self, row: StatementRow, answer: Answer) -> list[Entry]:
        club, key = self._club, self._account.key
        last = max((entry.id or 0 for entry in books.all_entries(club)), default=0)
        if answer.account == CHECKS:
            cash = row.amount - sum(check.amount for check in answer.entries)
            money.deposit(club, cash, answer.entries, row.day, key)
        else:
            ends = (answer.account, key) if row.amount > 0 else (key, answer.account)
            money.move_money(
                club,
                *ends,
                abs(row.amount),
                row.day,
                0,
                f"{row.seller} payout" * bool(row.seller and row.amount > 0),
            )
        moved = list(read_entries(club.connection, ledger.c.id > last))
        if answer.fee:  # the fundraiser that took the money bears it
            taken = (
                e
                for e in reversed(self._review.state.entries)
                if e.method == "card" and e.date <= row.day
            )
            night = next((e.night for e in taken if e.night in self._benefits), None)
            money.record(
                club,
                Entry(
                    "fee",
                    row.day,
                    answer.fee,
                    None,
                    f"{row.seller} fees",
                    "card",
                    night,
                    account=answer.account,
                ),
            )
        return moved

    def _prize(self, row: StatementRow, answer: Answer) -> list[Entry]:
        had: set[int | None] = set()

        def edit(night: Night) -> Night:
            had.update(entry.id for entry in night.ledger)
            after = finishing.with_envelope(night, answer.shares[0][0], True, row.day)
            new = [entry for entry in after.ledger if entry.id is None]
            if sum(entry.amount for entry in new) != -row.amount:
                raise Refusal(f"Row {row.row}: that prize has been handed over already.")
            return replace(
                after, ledger=tuple(e if e.id else self._placed(e, row) for e in after.ledger)
            )

        night = revise_night(self._club, answer.night or 0, "", edit, acts.HAND_OVER)
        return [entry for entry in night.ledger if entry.id not in had]

    def _fee(self, row: StatementRow, answer: Answer, entries: list[Entry]) -> list[Entry]:
        """A movement of its own, unless the books have it. One below zero came back."""
        review, key = self._review, self._account.key
        if not row.fee:
            return []
        for group in review.near(key, -row.fee, row.day, WITHIN):
            if group.entries[0].kind == "fee":
                review.tied.add((group.entries[0].id or 0, key))
                return list(group.entries)
        nights = (entry.night for entry in (*entries, *filter(None, [answer.charge])))
        night = next((night for night in nights if night in self._benefits), None)
        kind, what = ("fee", "") if row.fee > 0 else ("income", "A fee given back")
        fee = Entry(kind, row.day, abs(row.fee), None, what, night=night, category="Fees")
        return [self._record(fee, replace(row, aside=0, reference=""))]
