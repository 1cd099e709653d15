"""These functions say what the change under way would do, for the question that precedes it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from bunco_desk.domain.awarding.corrections import changed_figures
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.accounts import legs
from bunco_desk.domain.bookkeeping.books import books
from bunco_desk.domain.model.ledger import KINDS, Entry
from bunco_desk.services.bookkeeping.accounts import account_names
from bunco_desk.services.bookkeeping.books import settlement_of
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.club.members import everyone
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.night_store import load_night

_Written: TypeAlias = Sequence[tuple[Entry | None, Entry | None]]
_Money: TypeAlias = Callable[[Cents], str]
_PRIZES_DUE = {"award": 1, "prize_paid": -1}


def effects_of(club: ClubFile, money: _Money) -> list[str]:
    """Say what the change under way does to each account, fundraiser and person, in money."""
    accounts: Counter[str] = Counter()
    owed: Counter[int] = Counter()
    prizes: Counter[int] = Counter()
    for entry, sign in signed(club.entries_written):
        for key, amount in legs(entry):
            accounts[key] += sign * amount
        if entry.person:
            owed[entry.person] += sign * KINDS[entry.kind].debt * entry.amount
            prizes[entry.person] += sign * _PRIZES_DUE.get(entry.kind, 0) * entry.amount

    names, people = account_names(club), everyone(club)
    effects = [f"{names[key]} holds {_by(n, money)}." for key, n in accounts.items() if n]
    for night in club.under_way.events.values():
        if more := more_raised(club.entries_written, night.id):
            effects.append(f"{night.title or 'The fundraiser'} raises {_by(more, money)}.")
    for person in (people[who] for who in owed if who in people):
        if more := owed[person.id]:
            now = settlement_of(club, person.id).owed
            effects.append(_balance_words(person.name, now - more, now, money))
        if more := prizes[person.id]:
            effects.append(f"{person.name} is due {_by(more, money)} in prizes.")
    return effects


def reassigned_words(club: ClubFile, money: _Money) -> list[str]:
    """Say whose those takings become, under the headings of the Money page."""
    entries, kitty = reassigned_takings(club), kitty_name(club)
    was = books(entries, club.under_way.reassigned).claims_naming(kitty)
    now = books(entries, load_headings(club)).claims_naming(kitty)
    return [
        f"{whose}: {_by(n - was[whose], money)}." for whose, n in now.items() if n != was[whose]
    ]


def corrections_of(club: ClubFile, money: _Money) -> Iterator[str]:
    """Say which figures of a finished night the change under way corrects."""
    for before in club.under_way.corrected_nights.values():
        names = {person.id: person.name for person in everyone(club).values()}
        yield from changed_figures(before, load_night(club, before.id), names, money)


def reassigned_takings(club: ClubFile) -> list[Entry]:
    """Return the takings that become someone else's, as a cancelled fundraiser's do its cause's."""
    nights = club.under_way.reassigned.keys() & load_headings(club).keys()
    entries = (entry for night in nights for entry in load_night(club, night).ledger)
    return [
        e for e in entries if e.amount and "takings" in (KINDS[e.kind].debit, KINDS[e.kind].credit)
    ]


def more_raised(written: _Written, night_id: int) -> Cents:
    """Return how much more a night raises for these writes.

    Awards are left out when a night is reopened or finished again, which takes or gives them all.
    """
    more = 0
    for entry, sign in signed(written):
        kind = KINDS[entry.kind]
        if entry.night == night_id and entry.kind not in ("to_cause", "award"):
            if kind.credit == "takings":
                more += sign * entry.amount
            elif kind.debit == "takings":
                more -= sign * entry.amount
    return more


def signed(written: _Written) -> Iterator[tuple[Entry, int]]:
    """Yield each entry with 1 if it comes into the books, and -1 if it goes."""
    for old, new in written:
        if old:
            yield old, -1
        if new:
            yield new, 1


def _by(amount: Cents, money: _Money) -> str:
    return f"{money(abs(amount))} {'more' if amount > 0 else 'less'}"


def _balance_words(name: str, was: Cents, now: Cents, money: _Money) -> str:
    """Say how what a person owes changes. Below zero, the club owes it."""
    if min(was, now) >= 0:
        return f"{name} owes {_by(now - was, money)}."
    if max(was, now) <= 0:
        return f"The club owes {name} {_by(was - now, money)}."
    if now > 0:
        return f"{name} owes {money(now)}, instead of being owed {money(-was)}."
    return f"{name} is owed {money(-now)}, instead of owing {money(was)}."
