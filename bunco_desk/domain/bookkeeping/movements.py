"""These rules shape the entries that the secretary records by hand, and when she is asked."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.accounts import BANK, CASH, CHECKS, account_of
from bunco_desk.domain.bookkeeping.categories import DONATIONS
from bunco_desk.domain.bookkeeping.payments import with_payer
from bunco_desk.domain.model.ledger import METHODS, OLD_TRANSFER_KINDS, Entry
from bunco_desk.domain.model.night import Night

SPENDING = ("expense", "bought")
REFUNDED = "Refunded"  # the purpose of a reversal that the club chose to make
BOUNCE_FEE = "Bounced payment"  # the purpose of what a bank charges for one
PASSED_ON_FEE = "The bank's fee"  # the purpose of the charge that passes that on to the payer
_SURPRISING: Cents = 5_000_00
_USUAL_METHODS = {"fee": "card", **dict.fromkeys(OLD_TRANSFER_KINDS, "other")}


def blank_entry(
    kind: str, today: date, night: Night | None, person: PersonId | None, amount: Cents
) -> Entry:
    """Return the entry that a form starts from.

    Until a night is finished, its money is dated no later than the night, apart from what goes to
    its cause.
    """
    on_the_night = night is not None and not night.finished and kind != "to_cause"
    day = min(night.date, today) if night and on_the_night else today
    method = _USUAL_METHODS.get(kind, "cash")
    payee = night.cause if night and kind == "to_cause" else ""
    return Entry(kind, day, amount, person, "", method, night.id if night else None, party=payee)


def with_person(entry: Entry, person: PersonId | None) -> Entry:
    """Give the entry to a person. Spending from someone's own pocket is owed back to them."""
    if entry.kind in SPENDING:
        return replace(entry, kind="bought" if person else "expense", person=person)
    return replace(entry, person=person)


def in_account(entry: Entry, account: str) -> Entry:
    """Put in an account money that only lies there, and was not paid in any one way."""
    if account == account_of(entry):
        return entry
    return replace(entry, account=account, method=account if account in METHODS else "other")


def from_where_it_lies(entry: Entry, held: Mapping[str, Cents]) -> Entry:
    """Pay an entry from the first account that covers it: the cash box, the bank, or another.

    If none does, it is the bank, unless that is empty. Checks that are waiting count as the bank's,
    and the bank pays by check.
    """
    spare = {CASH: 0, BANK: 0, **held}
    spare[BANK] += spare.pop(CHECKS, 0)
    covering = (key for key, amount in spare.items() if amount >= max(entry.amount, 1))
    account = next(covering, BANK if spare[BANK] > 0 else max(spare, key=spare.__getitem__))
    return replace(entry, method="check") if account == BANK else in_account(entry, account)


def next_handover(entry: Entry, earlier: Iterable[Entry], held: Mapping[str, Cents]) -> Entry:
    """Pay a cause as it was last paid, unless that was from an account which is now too low.

    A check is followed by a check even then, since the cash may be on its way to the bank.
    """
    handovers = (one for one in earlier if one.kind == "to_cause")
    last = max(handovers, key=lambda one: (one.date, one.id or 0), default=None)
    if last and (last.method == "check" or held.get(account_of(last), 0) >= max(entry.amount, 1)):
        return replace(entry, method=last.method, account=last.account)
    return from_where_it_lies(entry, held)


def donated_credit(person: PersonId, amount: Cents, day: date) -> Entry:
    """Return the charge that uses up a person's credit as a gift to the kitty. No money moves."""
    return Entry("dues", day, amount, person, "Donation", category=DONATIONS)


def is_surprising(amount: Cents) -> bool:
    """Return whether the amount is so large that it may well be a slip of the keys."""
    return amount >= _SURPRISING


def can_bounce(entry: Entry) -> bool:
    """Return whether this is a check, or a payment that its sender can have charged back."""
    is_taken = entry.kind in ("payment", "on_account", "lent", "income")
    return is_taken and entry.method != "cash" and entry.prize is None and not entry.void


def is_bounce(entry: Entry) -> bool:
    """Return whether this takes back money that did not clear, and is no refund."""
    return entry.kind in ("bounced", "bounced_income") and entry.what != REFUNDED


def is_passed_on_fee(entry: Entry) -> bool:
    """Return whether this charges a payer with what the bank took for a bounce."""
    return (entry.kind, entry.what) == ("dues", PASSED_ON_FEE)


def reversal(entry: Entry, day: date, account: str) -> Entry:
    """Return the movement that takes a bounced one back out of the account that it lies in."""
    kind = "bounced_income" if entry.kind == "income" else "bounced"
    plain = replace(entry, id=None, charge=None, deposit=None, payment=None)
    return replace(plain, kind=kind, date=day, account=account, reverses=entry.id)


def has_all_gone_back(line: Entry, entries: Iterable[Entry]) -> bool:
    """Return whether these entries reverse the whole line. A list may refund part of a gift."""
    reversed_amounts = [e.amount for e in entries if e.reverses and e.reverses == line.id]
    return bool(reversed_amounts) and sum(reversed_amounts) >= line.amount


def has_bounced(line: Entry, entries: Iterable[Entry]) -> bool:
    """Return whether nothing of a line is left to bounce.

    A check comes back for its whole amount, whatever the club has refunded of it.
    """
    if line.method == "check":
        entries = (entry for entry in entries if entry.what != REFUNDED or line.what == REFUNDED)
    return has_all_gone_back(line, entries)


def payers_reversal(line: Entry, day: date, account: str, payer: PersonId | None) -> Entry:
    """Return the `reversal` of one line of a payment that bounced whole. The payer owes it."""
    back = reversal(line, day, account)
    if back.kind == "bounced" and payer is not None:
        return replace(back, person=payer, payer=None, party="")
    return with_payer(back, payer) if payer else back


def winners_half(taken: Cents) -> Cents:
    """Return the winner's half of a 50/50 draw. An odd cent stays in the takings."""
    return taken // 2


def who_missed(night: Night, people: Iterable[Person]) -> list[PersonId]:
    """Return the members who neither came nor sent a sub."""
    excused = {who for player in night.players for who in (player.person, player.stands_in_for)}
    return [p.id for p in people if p.role == "member" and p.id not in excused]


def last_payment(night: Night, person: PersonId) -> Entry | None:
    payments = (e for e in reversed(night.ledger) if (e.kind, e.person) == ("payment", person))
    return next(payments, None)
