"""The answers of a statement's review are written into the ledger here."""

from dataclasses import replace

from sqlalchemy import func, select

from bunco_desk.domain.awarding import finishing
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import MAX_NAME
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import BANK, CASH, CHECKS, account_of, usual_account
from bunco_desk.domain.bookkeeping.payments import as_payments, with_payer
from bunco_desk.domain.model.ledger import KINDS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reconciling.identity import fingerprint
from bunco_desk.domain.reconciling.matching import Review
from bunco_desk.domain.reconciling.naming import lines_by_charge
from bunco_desk.domain.reconciling.payers import Payers, payer_key
from bunco_desk.domain.reconciling.row_fees import fees_in_the_books
from bunco_desk.domain.reconciling.statements import (
    StatementRow,
    Tie,
    method_when_moved,
)
from bunco_desk.domain.reconciling.verdicts import Answer, person_meant
from bunco_desk.services.bookkeeping import books, money, payments
from bunco_desk.services.editing import revise_night
from bunco_desk.storage import statement_store as store
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.schema import ledger

_ALREADY_IN_THE_BOOKS = ("same", "moved", "again")


class Booking:
    """This writes the answers of one review into the ledger."""

    def __init__(self, club: ClubFile, review: Review) -> None:
        self._club = club
        self._review = review
        self._account = review.state.account
        self._payers = Payers(review.state.people.values(), review.state.remembered)
        self._fundraisers = {n.id for n in load_headings(club).values() if n.kind == "fundraiser"}
        self._fees_had = fees_in_the_books(review)

    def book(self, place: int, as_read: StatementRow) -> None:
        """Book a row's answer. Its fingerprint is of the row as it was read, not as named."""
        verdict = self._review.verdicts[place]
        row, answer = verdict.row, verdict.answer
        key = self._account.key
        assert answer is not None
        if answer.way == "private":
            store.add_seen(self._club, key, fingerprint(as_read, dismissed=True))
            return
        entries = self._movements(row, answer)
        seen = fingerprint(as_read, entry=(entries[0].id or 0) if entries else 0)
        is_recorded = answer.way not in _ALREADY_IN_THE_BOOKS
        store.add_seen(self._club, key, replace(seen, was_recorded=is_recorded))
        for entry in (*entries, *self._fee(place, row, answer, entries)):
            store.save_tie(self._club, Tie(entry.id or 0, key, entry.amount, row.day))
        who = person_meant(answer)
        may_learn = verdict.is_hers and self._review.names.may_be_remembered(row)
        if who and may_learn and self._payers.learn(row.who, who):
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
        method = {CASH: "cash", CHECKS: "check"}.get(where, row.method)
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
        if answer.way in ("same", "again"):
            return list(answer.entries)
        if answer.way == "bounce":
            key = self._account.key
            return list(payments.bounce_payment(self._club, answer.payment, row.day, 0, key).lines)
        if answer.way == "bounce_fee":
            return self._bounce_fee(row, answer)
        if answer.way == "moved":
            for payment in as_payments(answer.entries):
                first = payment.lines[0]
                shown = replace(row, method=method_when_moved(row, first.method))
                line = self._placed(first, shown)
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

    def _last_id(self) -> int:
        return self._club.connection.scalar(select(func.max(ledger.c.id))) or 0

    def _bounce_fee(self, row: StatementRow, answer: Answer) -> list[Entry]:
        club, key, last_id = self._club, self._account.key, self._last_id()
        payments.charge_bounce_fee(
            club, answer.payment, row.day, -row.amount, key, answer.is_passed_on
        )
        return list(read_entries(club.connection, ledger.c.id > last_id, ledger.c.kind == "fee"))

    def _transfer(self, row: StatementRow, answer: Answer) -> list[Entry]:
        club = self._club
        key = self._account.key
        last_id = self._last_id()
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

    def _fee(
        self, place: int, row: StatementRow, answer: Answer, entries: list[Entry]
    ) -> list[Entry]:
        """Record the row's fee, unless the books have it. A fee below zero was given back."""
        if not row.fee or answer.way == "again":
            return []
        row = replace(row, aside=0, reference="")
        if had := self._fees_had.get(place):
            is_here = account_of(had.entries[0]) == self._account.key
            return self._movements(row, Answer("same" if is_here else "moved", entries=had.entries))
        nights = (entry.night for entry in (*entries, *filter(None, [answer.charge])))
        night = next((night for night in nights if night in self._fundraisers), None)
        kind, what = ("fee", "") if row.fee > 0 else ("income", "A fee given back")
        fee = Entry(kind, row.day, abs(row.fee), None, what, night=night, category="Fees")
        return [self._record(fee, row)]
