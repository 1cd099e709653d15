"""A cash count says what was really in the box. A change that bears on one offers to keep it true.

Late cash may explain the count's difference, take an explanation away again, or make a new one.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from itertools import chain

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.accounts import CASH, account_of, balances
from bunco_desk.domain.bookkeeping.cash import Count, part_explained
from bunco_desk.domain.model.ledger import KINDS, MISCOUNTS, Entry
from bunco_desk.services.bookkeeping.knock_ons import KnockOn
from bunco_desk.storage.account_store import has_miscount_since, load_counts
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_rows import read_entries, read_voids
from bunco_desk.storage.schema import ledger

_Written = Sequence[tuple[Entry | None, Entry | None]]
_Money = Callable[[Cents], str]
_REMEMBERED_WITHIN = timedelta(days=14)  # of a count


def count_offer(
    club: ClubFile, written: _Written, shown: _Money, after_offer: bool = False
) -> KnockOn | None:
    """Return the next offer about a count that these writes of the change under way call for.

    `after_offer` says that one was taken, which may have kept only part of one count true.
    """
    moved = _moved(written)
    if not moved:
        return None
    if any(entry.kind in MISCOUNTS for entry in moved):
        if not (after_offer and _cash_added(written, date.max)):
            return None
        return next(_new_difference(club, written, shown, after_offer), None)
    offers = _explained_miscount(club, written, shown)
    # Ticks and wares come by the dozen when a past night is entered, so they only explain.
    if not (club.under_way.may_overdraw or any(entry.quantity for entry in moved)):
        offers = chain(offers, _new_difference(club, written, shown))
    return next(offers, None)


def explained_part(club: ClubFile, count: Count) -> Cents:
    """Return how much of what a count found over or short has left the books since.

    A difference that was voided with its night was never explained.
    """
    c = ledger.c
    that_day = (c.kind.in_(MISCOUNTS), c.date == count.date)
    with club.reading() as connection:
        left = read_entries(connection, *that_day)
        left += read_voids(
            connection, *that_day, c.from_night.is_not(None), c.replaced_by.is_(None)
        )
    return part_explained(count, load_counts(club), (e for e in left if account_of(e) == CASH))


def _moved(written: _Written) -> list[Entry]:
    return [entry for pair in written for entry in pair if entry and entry.is_movement]


def _are_receipts(moved: Sequence[Entry]) -> bool:
    return all(entry.kind in ("income", "expense") and not entry.item for entry in moved)


def _new_difference(
    club: ClubFile, written: _Written, shown: _Money, after_offer: bool = False
) -> Iterator[KnockOn]:
    """Offer to book what the books would be off by, at the first count that this disturbs."""
    for count in load_counts(club):
        day, more = day_name(count.date), _cash_added(written, count.date)
        if lost := _explanation_lost(club, written, count):
            cause = f"This may be what explained the difference in the count of {day}."
            was = sum(old.amount for old, _ in written if old)
            fits = was == explained_part(club, count) or more == -lost
            yield _offer_to_book(count, lost, cause, "Did it explain that count?", shown, fits)
        elif more and (after_offer or _cash_added(written, count.date - timedelta(days=1))):
            cause = (
                f"The cash box was counted later, on {day}. The books would now have "
                f"{shown(abs(more))} {'more' if more > 0 else 'less'} for that day."
            )
            question = "Had that cash already moved when you counted?"
            if any(old and old.kind not in MISCOUNTS for old, _ in written):
                question = "Does that count still stand?"
            yield _offer_to_book(count, -more, cause, question, shown, False)


def _explanation_lost(club: ClubFile, written: _Written, count: Count) -> Cents:
    """Return the difference that comes back if a receipt which explained a count is lessened."""
    if not (count.over and _are_receipts(_moved(written)) and all(old for old, _ in written)):
        return 0
    way, last_day = 1 if count.over > 0 else -1, count.date + _REMEMBERED_WITHIN
    if any(KINDS[entry.kind].way != way for entry in _moved(written)):
        return 0
    lost = min(-way * _cash_added(written, day) for day in (last_day, date.max))
    return way * lost if 0 < lost <= explained_part(club, count) else 0


def _offer_to_book(
    count: Count, over: Cents, cause: str, question: str, shown: _Money, is_likely: bool
) -> KnockOn:
    way = "over" if over > 0 else "short"
    return KnockOn(
        Entry(way, count.date, abs(over), night=count.night),
        -abs(over),
        cause,
        question,
        "No: the cash box changes now",
        f"Yes: the count stands, with {shown(abs(over))} {way}",
        is_likely,
    )


def _explained_miscount(club: ClubFile, written: _Written, shown: _Money) -> Iterator[KnockOn]:
    """Cash that is recorded late may be what a count has already booked as over or short."""
    moved = _moved(written)
    is_receipt = _are_receipts(moved)
    reach = _REMEMBERED_WITHIN if is_receipt else timedelta()
    since = min(entry.date for entry in moved) - reach
    if not has_miscount_since(club, since):
        return
    c = ledger.c
    miscounts = read_entries(club.connection, c.kind.in_(MISCOUNTS), c.date >= since)
    in_cash = (entry for entry in miscounts if account_of(entry) == CASH)
    for miscount in sorted(in_cash, key=lambda entry: entry.date):
        if less := _part_explained(written, miscount, is_receipt):
            way = "over" if KINDS[miscount.kind].way > 0 else "short"
            yield KnockOn(
                miscount,
                less,
                f"The books have the cash box {shown(miscount.amount)} {way}, from its count on "
                f"{day_name(miscount.date)}. If this is why, {shown(less)} must not count twice.",
                f"Is this why the box was {way}?",
                "No: leave the difference as it is",
                f"Yes: take {shown(less)} off the difference",
                is_likely=is_receipt and _fits(written, miscount, less),
            )
            return


def _part_explained(written: _Written, miscount: Entry, is_receipt: bool) -> Cents:
    """Return how much of a count's difference these writes may explain.

    Money that is plainly from before the count explains all that it can. A receipt that turns up
    is often left with today's date, so it does too, unless it is larger than the difference. The
    same holds for a payment on the count's own day. Wares sell all evening, players arrive after an
    early count, and a deposit follows a late one, so those must be the very amount.
    """
    way = KINDS[miscount.kind].way
    by_then = way * _cash_added(written, miscount.date)
    is_from_before = any(
        (old and (old.id or 0) < (miscount.id or 0)) or entry.date < miscount.date
        for old, new in written
        for entry in (old, new)
        if entry and entry.is_movement
    )
    if by_then == miscount.amount or (by_then > 0 and is_from_before):
        return min(by_then, miscount.amount)
    if any(KINDS[entry.kind].way != way or entry.quantity for entry in _moved(written)):
        return 0
    if any((entry.charge or 0) > (miscount.id or 0) for entry in _moved(written)):
        return 0
    reach = _REMEMBERED_WITHIN if is_receipt else timedelta()
    soon_after = way * _cash_added(written, miscount.date + reach)
    return soon_after if 0 < soon_after <= miscount.amount else 0


def _fits(written: _Written, miscount: Entry, less: Cents) -> bool:
    """Return whether all of the money is within the difference, and is dated by then or equals it.

    Any other money that is dated after the count is as likely to be just what it says.
    """
    by_then = abs(_cash_added(written, miscount.date))
    return by_then == less if by_then else less == miscount.amount


def _cash_added(written: _Written, by_day: date) -> Cents:
    """Return how much more the books have in the cash box on a day, for these writes."""
    before = balances(old for old, _ in written if old and old.date <= by_day)
    after = balances(new for _, new in written if new and new.date <= by_day)
    return after.get(CASH, 0) - before.get(CASH, 0)
