"""This service brings a checkbook into an account, or corrects what an earlier copy brought."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.words import count, day_name
from bunco_desk.domain.bookkeeping.accounts import BANK, CASH, MoneyAccount, legs
from bunco_desk.domain.model.ledger import KINDS, Entry
from bunco_desk.services.bookkeeping import accounts, money
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.imports.checkbook_changes import (
    OPENING,
    Changes,
    as_line,
    changes_for,
    same_lines,
    total_of,
    with_whole_payments,
)
from bunco_desk.services.imports.history import Checkbook, CheckbookLine
from bunco_desk.services.imports.night_import import AlreadyThere, ImportReport
from bunco_desk.services.imports.statements import account_named
from bunco_desk.storage.checkbook_store import Origin, load_origins, save_origins
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_rows import read_entries, read_voids
from bunco_desk.storage.statement_store import ties_of

_DAYS_TO_CLEAR = 10
_MOST_NAMED = 8


class CheckbookAlreadyThere(AlreadyThere):
    """A checkbook was imported before. The message has a line for that, and one for each change."""


def checkbook_account(club: ClubFile, book: Checkbook) -> MoneyAccount:
    """Return the account that the checkbook names, or else the Bank."""
    return account_named(club, book.account) if book.account else accounts.club_accounts(club)[BANK]


def import_checkbook(club: ClubFile, book: Checkbook, correct: bool) -> ImportReport:
    """Make the account end where the checkbook does, or refuse. It must be inside a change.

    New lines are added. Any other change must be meant to `correct` the books, and leaves a void.
    """
    account = checkbook_account(club, book)
    if not account.key:
        account = accounts.keep_account(club, account)
    origins = load_origins(club)
    entries = with_whole_payments(read_entries(club.connection), book, account.key, origins)
    own = {key: origin for key, origin in origins.items() if origin.account == account.key}
    words = _Words(club, account)
    changes = changes_for(book, account.key, entries, own)
    _check_not_elsewhere(club, book, changes, entries, origins, account.key)
    if total_of(changes.others, account.key):
        raise Refusal(words.other_lines(book, changes.others))
    if changes.later_openings:
        raise Refusal(words.later_openings(book, changes.later_openings))
    changes.deleted += changes.replaced
    report = ImportReport(warnings=list(words.possible_doubles(book, changes.added, entries, own)))
    report.warnings += words.possible_openings(book, changes.added, entries, own)
    if not correct:
        voids = [void for void in read_voids(club.connection) if void.id in own]
        again = same_lines([replace(void, void=None) for void in voids], changes.added, account.key)
        only_ends_sooner = not changes.added and all(
            e.date > book.last_day for e in changes.deleted
        )
        if changes.corrected or again or (changes.deleted and not only_ends_sooner):
            has = "a later checkbook" if changes.replaced else "an earlier copy of this checkbook"
            cause = f"{account.name} has {has}. This one would:"
            lines = (f"{change}." for change in words.named(changes))
            raise CheckbookAlreadyThere("\n".join([cause, *lines]))
        report.warnings += words.later_lines(changes.deleted)
        changes.deleted.clear()
    added = count(len(changes.added), "line")
    report.lines.append(f"{account.name}: {added} added from the checkbook")
    if correct and own:
        report.lines += words.named(changes, is_done=True)
    report.warnings += words.shown_by_statements(changes)
    save_origins(club, _booked(club, book, account.key, changes, origins, words))
    return report


def _check_not_elsewhere(
    club: ClubFile,
    book: Checkbook,
    changes: Changes,
    entries: Sequence[Entry],
    origins: Mapping[int | None, Origin],
    account: str,
) -> None:
    """Refuse a checkbook that is mostly in another account, where its money is counted already."""
    for key, name in accounts.account_names(club).items():
        theirs = [e for e in entries if e.id in origins and origins[e.id].account == key]
        shared = len(same_lines(theirs, changes.added, key)) if key != account else 0
        if shared > 1 and 2 * shared >= len(book.lines):
            raise Refusal(
                f"This checkbook was imported into {name}, and would be counted twice. "
                "Choose that account."
            )


def _booked(
    club: ClubFile,
    book: Checkbook,
    account: str,
    changes: Changes,
    origins: Mapping[int | None, Origin],
    words: "_Words",
) -> dict[int | None, Origin]:
    """Write the changes in the ledger, and return the origins as they then are."""
    origins = dict(origins)
    lines = {entry.id: line for entry, line in changes.kept if entry.id in origins}
    for entry in changes.deleted:
        with at(words.entry(entry)):
            money.remove(club, entry)
        del origins[entry.id]
    for entry, line in changes.corrected:
        with at(words.entry(entry)):
            money.correct(club, _corrected(entry, line, origins[entry.id]))
        lines[entry.id] = line
    for line in changes.added:
        lines[money.record(club, _new_entry(line, account)).id] = line
    return origins | {
        key: Origin(account, book.opened, line.what, line.reference) for key, line in lines.items()
    }


def _corrected(entry: Entry, line: CheckbookLine, origin: Origin) -> Entry:
    """Take a line's day and amount, and only the words that were retyped in the checkbook."""
    return replace(
        entry,
        date=line.day,
        amount=abs(line.amount),
        what=entry.what if line.what == origin.what else line.what,
        reference=entry.reference if line.reference == origin.reference else line.reference,
        account=entry.account if origin.account in dict(legs(entry)) else origin.account,
    )


def _new_entry(line: CheckbookLine, account: str) -> Entry:
    """Return a line as the kitty's income or spending."""
    is_a_check = line.amount < 0 and line.reference.isdigit()
    return Entry(
        "expense" if line.amount < 0 else "opening" if line.what == OPENING else "income",
        line.day,
        abs(line.amount),
        what=line.what,
        method="cash" if account == CASH else "check" if is_a_check else "other",
        account=account,
        reference=line.reference,
    )


class _Words:
    """This names the lines of one account, and what becomes of them."""

    def __init__(self, club: ClubFile, account: MoneyAccount) -> None:
        self._club, self._account = club, account
        self._currency = club_details(club).currency

    def _money(self, amount: Cents) -> str:
        return format_amount(amount, self._currency, always_cents=True)

    def line(self, line: CheckbookLine) -> str:
        amount = f"{self._money(abs(line.amount))} {'in' if line.amount > 0 else 'out'}"
        number = line.reference and f"no. {line.reference}"
        return ", ".join(filter(None, (day_name(line.day), number, line.what, amount)))

    def entry(self, entry: Entry) -> str:
        line = as_line(entry, self._account.key)
        return self.line(replace(line, what=line.what or KINDS[entry.kind].label))

    def _some(self, entries: Sequence[Entry]) -> str:
        more = f"; and {len(entries) - _MOST_NAMED} more" if entries[_MOST_NAMED:] else ""
        return "; ".join(map(self.entry, entries[:_MOST_NAMED])) + more

    def named(self, changes: Changes, is_done: bool = False) -> list[str]:
        """Name every change, as one that would be made or as one that `is_done`."""
        change, delete, add = (
            ("Changed", "Deleted", "Added") if is_done else ("Change", "Delete", "Add")
        )
        named = []
        for entry, line in changes.corrected:
            where = "" if self._account.key in dict(legs(entry)) else " (in another account)"
            named.append(f"{change} {self.entry(entry)}{where} to {self.line(line)}")
        named += (f"{delete} {self.entry(entry)}" for entry in changes.deleted)
        return named + [f"{add} {self.line(line)}" for line in changes.added]

    def other_lines(self, book: Checkbook, others: Sequence[Entry]) -> str:
        ends_at = book.ends_at
        would_hold = self._money(ends_at + total_of(others, self._account.key))
        start = f"The checkbook ends at {self._money(ends_at)} on {day_name(book.last_day)}."
        if all(entry.date < book.opened for entry in others):
            held = self._money(total_of(others, self._account.key))
            start = (
                f"The checkbook starts from {self._money(book.opening)} on {day_name(book.opened)}."
            )
            cause = f"{self._account.name} held {held} by then"
        else:
            cause = f"{self._account.name} already has other lines, and would hold {would_hold}"
        return (
            f"{start} {cause}: {self._some(others)}. Put those in the checkbook, or correct them "
            "under Money > Ledger. If this is another account's checkbook, choose that account."
        )

    def later_openings(self, book: Checkbook, entries: Sequence[Entry]) -> str:
        return (
            f"The checkbook ends at {self._money(book.ends_at)} on {day_name(book.last_day)}. "
            f"{self._account.name} has a later opening balance, so that money would be counted "
            f"twice: {self._some(entries)}. Check the dates. If they are right, bring the "
            "checkbook up to that day, and delete that line under Money > Ledger."
        )

    def later_lines(self, entries: Sequence[Entry]) -> Iterator[str]:
        if entries:
            yield (
                f"An earlier import had later lines, which stay: {self._some(entries)}. "
                "Delete any that never happened under Money > Ledger."
            )

    def possible_doubles(
        self,
        book: Checkbook,
        added: Sequence[CheckbookLine],
        entries: Sequence[Entry],
        origins: Mapping[int | None, Origin],
    ) -> Iterator[str]:
        """Warn of a new line that the account may have under a day after the checkbook's last."""
        key = self._account.key
        later = [e for e in entries if e.date > book.last_day and key in dict(legs(e))]
        by_amount = {as_line(e, key).amount: e for e in reversed(later) if e.id not in origins}
        for line in added:
            if (other := by_amount.get(line.amount)) and (
                (other.date - line.day).days <= _DAYS_TO_CLEAR
                or line.reference == other.reference != ""
            ):
                yield (
                    f"{self.line(line)} may be the same money as {self.entry(other)}. "
                    "If so, undo this, and give the checkbook's line that date."
                )

    def possible_openings(
        self,
        book: Checkbook,
        added: Sequence[CheckbookLine],
        entries: Sequence[Entry],
        origins: Mapping[int | None, Origin],
    ) -> Iterator[str]:
        """Warn of a later checkbook that starts with a deposit of just what this one ends at."""
        later = [e for e in entries if e.id in origins and origins[e.id].opened > book.opened]
        first = min(later, key=lambda entry: (entry.date, entry.id or 0), default=None)
        if added and first and first.kind == "income" and first.amount == book.ends_at:
            yield (
                f"A later checkbook starts with {self.entry(first)}. If that is what this one "
                "ends at, it now counts twice: delete it under Money > Ledger."
            )

    def shown_by_statements(self, changes: Changes) -> Iterator[str]:
        key = self._account.key
        moving = [e for e, line in changes.corrected if as_line(e, key).amount != line.amount]
        entries = {entry.id: entry for entry in (*moving, *changes.deleted)}
        for tie in ties_of(self._club, entries):
            yield f"A statement had shown {self.entry(entries[tie.entry])}, so check that change."
