"""These services count the cash box against the books."""

from collections import Counter
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.names import clean_label
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.accounts import BANK, CASH, CHECKS, balances
from bunco_desk.domain.bookkeeping.cash import THE_FLOAT, Count, float_drawn, worth
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night, checked_date
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.bookkeeping.accounts import account_balances, cash_in_box
from bunco_desk.services.bookkeeping.books import all_entries, settlement_of
from bunco_desk.services.night.envelopes import cash_plan
from bunco_desk.storage.account_store import add_count, load_counts
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.night_store import load_night

MOST_COUNTERS = 2


def cash_counts(club: ClubFile, night: int | None = None) -> list[Count]:
    """Return all the counts, or one night's, oldest first."""
    return [count for count in load_counts(club) if night in (None, count.night)]


def envelopes_not_booked(club: ClubFile) -> Cents:
    """Return the cash in unfinished nights' envelopes, which only Finish takes out of the box."""
    with club.reading():
        nights = (load_night(club, n.id) for n in load_headings(club).values() if n.is_open)
        return sum(cash_plan(club, night).at_finish for night in nights if night.here)


def checks_expected(club: ClubFile) -> Cents:
    """Return what the books have in checks that are waiting to be deposited."""
    return sum(n for account, n in account_balances(club).items() if account.key == CHECKS)


def as_expected(
    club: ClubFile, count: Count, envelopes_out: bool = False, unbooked: Entry | None = None
) -> Count:
    """Fill in the cash and checks that the books expect on the count's day.

    `envelopes_out` takes off the envelopes of unfinished nights, and `unbooked` adds a float that
    the books lack.
    """
    expected = cash_in_box(club) - (envelopes_not_booked(club) if envelopes_out else 0)
    expected += unbooked.amount if unbooked else 0
    since = all_entries(club) if count.date < date.today() else ()
    later = balances(entry for entry in since if entry.date > count.date)
    return replace(
        count,
        expected=expected - later.get(CASH, 0),
        checks_expected=checks_expected(club) - later.get(CHECKS, 0),
    )


def cash_from_before(club: ClubFile, night: Night) -> Cents:
    """Return what the cash box held before a night's day, apart from any float."""
    earlier = [entry for entry in all_entries(club) if entry.date < night.date]
    return max(0, balances(earlier).get(CASH, 0) - float_drawn(earlier))


def keep_count(
    club: ClubFile, count: Count, envelopes_out: bool = False, unbooked: Entry | None = None
) -> Count:
    """Keep a count, right or wrong, and record any difference in the cash.

    `unbooked` is a float that the books lack: see `float_from` and `float_from_bank`.
    """
    counters = tuple(filter(None, (clean_label(name, "A name") for name in count.counters)))
    if len(counters) > MOST_COUNTERS:
        raise Refusal("A count has at most two counters.")
    if count.pieces and worth(dict(count.pieces)) != count.counted:
        raise Refusal("The notes and coins do not add up to the total.")
    for amount in (count.counted, count.kept_as_float, count.checks or 0):
        checked_amount(amount)
    with club.change("Count the cash box"):
        if unbooked is not None:
            money.record(club, unbooked)
        count = as_expected(club, replace(count, counters=counters, id=None), envelopes_out)
        money.record_count(club, count.over, checked_date(count.date), count.night)
        return add_count(club, count)


def float_from(lender: PersonId | None, amount: Cents, day: date) -> Entry:
    """Return the entry for a float. It is owed to its `lender`, or else is an opening balance."""
    return Entry("lent" if lender else "opening", day, amount, lender, THE_FLOAT)


def float_from_bank(amount: Cents, day: date) -> Entry:
    """Return the transfer that takes a float out of the bank. It is neither income nor a debt."""
    return Entry("transfer", day, amount, None, THE_FLOAT, "other", account=BANK, to_account=CASH)


def float_to_bank(amount: Cents, day: date) -> Entry:
    """Return the transfer that puts a float back."""
    return replace(float_from_bank(amount, day), account=CASH, to_account=BANK)


def float_in_box(club: ClubFile) -> Cents:
    """Return how much of the cash box is a float that has yet to go back to the bank."""
    return max(0, min(float_drawn(all_entries(club)), cash_in_box(club)))


def held_less_float(club: ClubFile) -> dict[str, Cents]:
    """Return what each account holds, by its key, without a float that must go back."""
    held = {account.key: amount for account, amount in account_balances(club).items()}
    return held | {CASH: held.get(CASH, 0) - float_in_box(club)}


def float_left_from(club: ClubFile, night: Night) -> Cents:
    """Return how much of the float that was drawn by a night's day is still in the cash box."""

    def is_a_later_float(entry: Entry) -> bool:
        return entry.date > night.date and (entry.what, entry.to_account) == (THE_FLOAT, CASH)

    drawn = float_drawn(entry for entry in all_entries(club) if not is_a_later_float(entry))
    return min(drawn, float_in_box(club))


def loans_left_from(club: ClubFile, night: Night) -> Counter[PersonId]:
    """Return what each person lent for a night, or as its day's float, and has not had back."""

    def is_for_it(entry: Entry) -> bool:
        is_its_float = not entry.night and (entry.what, entry.date) == (THE_FLOAT, night.date)
        return entry.kind == "lent" and (entry.night == night.id or is_its_float)

    left: Counter[PersonId] = Counter()
    for lender in sorted({e.person for e in all_entries(club) if e.person and is_for_it(e)}):
        credits = settlement_of(club, lender).credits
        left[lender] = sum(part.amount for part in credits if is_for_it(part.entry))
    return +left
