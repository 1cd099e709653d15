"""These services write in the ledger by hand: payments, dues, spending, transfers and the rest."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount, format_amount
from bunco_desk.domain.basics.names import clean_label, name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import (
    BANK,
    CASH,
    CHECKS,
    account_of,
    checks_waiting,
    destination_of,
    lies_in,
)
from bunco_desk.domain.bookkeeping.books import Carry
from bunco_desk.domain.bookkeeping.categories import all_categories, kind_words
from bunco_desk.domain.bookkeeping.deposits import deposit_name, kept_as_one
from bunco_desk.domain.bookkeeping.movements import (
    BOUNCE_FEE,
    PASSED_ON_FEE,
    can_bounce,
    has_bounced,
    reversal,
    winners_half,
)
from bunco_desk.domain.bookkeeping.payments import with_payer
from bunco_desk.domain.bookkeeping.settling import charge_id, place_of
from bunco_desk.domain.model.ledger import KINDS, METHODS, Entry
from bunco_desk.domain.model.night import Night, checked_date
from bunco_desk.services.bookkeeping.accounts import club_accounts
from bunco_desk.services.bookkeeping.books import (
    all_entries,
    books_of,
    settlement_of,
    waiting_carries,
)
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.club.members import person_of
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_rows import read_entries, transfers_with
from bunco_desk.storage.ledger_store import rewrite
from bunco_desk.storage.night_changes import night_behind
from bunco_desk.storage.night_store import load_night
from bunco_desk.storage.schema import ledger

_AT_AN_EVENT = {"over": "event_over", "short": "event_short"}


def record(club: ClubFile, entry: Entry) -> Entry:
    """Add an entry, and return it as stored. A fundraiser bears its own cash count's difference."""
    check_by_hand(entry)
    about = person_of(club, entry.person).name if entry.person else entry.what or entry.party
    with club.change(": ".join(filter(None, (KINDS[entry.kind].label, about)))):
        entry = checked_entry(club, replace(entry, id=None, void=None, replaced_by=None))
        if entry.kind in _AT_AN_EVENT and _is_fundraiser(club, entry.night):
            what = entry.what or KINDS[entry.kind].label
            entry = replace(entry, kind=_AT_AN_EVENT[entry.kind], what=what)
        return rewrite(club, [], [entry], acts.BY_HAND)[0]


def correct(club: ClubFile, entry: Entry) -> None:
    """Put this in place of the stored entry with its id, which stays as a void.

    Of a prize's payout, the date and how it was paid can be corrected.
    """
    with club.change(f"Correct: {kind_words(entry)}"):
        old = stored_entry(club, entry)
        if _gist(old) != _gist(entry) or old.kind != "prize_paid":
            check_by_hand(old)
            check_by_hand(entry)
        if _gist(old) != _gist(entry):
            check_not_bounced(club, old)
        if old.person == entry.person and old.paid_by != entry.paid_by:
            check_not_refunded(club, old)
        if old.night != entry.night:
            entry = replace(entry, item=None, quantity=0)
        if (old.night, old.person) != (entry.night, entry.person) and old.charge == entry.charge:
            entry = with_payer(replace(entry, charge=None), entry.payer)
        put_in_place(club, old, checked_entry(club, entry, old))


def remove(club: ClubFile, entry: Entry) -> None:
    """Delete an entry. It stays in the ledger as a void, in no total."""
    check_by_hand(entry)
    with club.change(f"Delete: {kind_words(entry)}"):
        old = stored_entry(club, entry)
        check_by_hand(old)
        check_not_bounced(club, old)
        put_in_place(club, old, None)


def put_in_place(club: ClubFile, old: Entry, new: Entry | None) -> None:
    """Write a correction, or a deletion, unchecked. The rest of a deposit follows its part."""
    if old.kind == "transfer":
        transfers = transfers_with(club.connection, old)
        kept = kept_as_one(transfers, old, new, club_details(club).currency)
        rewrite(club, transfers, kept, acts.BY_HAND)
    else:
        rewrite(club, [old], [new] if new else [], acts.BY_HAND)


def bounce(
    club: ClubFile,
    entry: Entry,
    day: date,
    fee: Cents = 0,
    account: str = "",
    pass_on: bool = False,
) -> None:
    """Record that one line bounced, which its own person then owes again.

    `payments.bounce_payment` does that for a whole check, and says how the `fee` is borne.
    """
    with club.change("Record a bounced payment"):
        entry = stored_entry(club, entry)
        account = account or lies_in(entry, all_entries(club))
        record(club, reversal(entry, day, account))
        record_bounce_fee(club, entry, day, fee, account, pass_on)


def record_bounce_fee(
    club: ClubFile, line: Entry, day: date, fee: Cents, account: str, pass_on: bool
) -> None:
    """Record what was charged for a bounce of this line, out of the account that it left.

    A check that was never deposited leaves Checks to deposit, but its fee still leaves the bank.
    """
    if not fee:
        return
    with club.change("Record a bounced payment's fee"):
        night = night_behind(club.connection, line)
        night = night if _is_fundraiser(club, night) and not pass_on else None
        charged = Entry("fee", day, fee, line.person, BOUNCE_FEE, "other", night)
        account = BANK if account == CHECKS else account
        record(club, replace(charged, account=account, party=line.party))
        if pass_on:
            record(club, Entry("dues", day, fee, line.person, PASSED_ON_FEE, category="Fees"))


def move_money(
    club: ClubFile,
    source: str,
    destination: str,
    amount: Cents,
    day: date,
    fee: Cents = 0,
    what: str = "",
) -> None:
    """Transfer `amount` from one account to another. Any `fee` leaves `source` as well."""
    with club.change("Move money between accounts"):
        moved = Entry("transfer", day, amount, what=what, method="other", account=source)
        record(club, replace(moved, to_account=destination))
        if fee:
            record(club, replace(moved, kind="fee", amount=fee, what="Transfer fee"))


def deposit(
    club: ClubFile,
    cash: Cents,
    checks: Collection[Entry],
    day: date,
    bank: str = BANK,
    reference: str = "",
) -> None:
    """Take cash and these checks to the bank as one amount. Each check must still be waiting."""
    with club.change("Make a deposit"):
        waiting = checks_waiting(all_entries(club))
        if len(set(checks)) < len(checks) or any(check not in waiting for check in checks):
            raise Refusal("One of those checks is no longer waiting to be deposited.")
        parts = {CHECKS: sum(check.amount for check in checks), CASH: checked_amount(cash)}
        name = deposit_name(sum(parts.values()), club_details(club).currency)
        moved = Entry("transfer", day, 0, what=name, to_account=bank, reference=reference)
        first_id = None
        for key, amount in parts.items():
            if amount:
                method = "cash" if key == CASH else "check"
                part = record(
                    club,
                    replace(moved, amount=amount, method=method, account=key, deposit=first_id),
                )
                first_id = first_id or part.id
        if first_id is None:
            raise Refusal("Type the cash, or tick a check.")
        rewrite(club, list(checks), [replace(c, deposit=first_id) for c in checks], acts.NO_MONEY)


def charge_dues(
    club: ClubFile, people: Collection[PersonId], amount: Cents, what: str, day: date
) -> None:
    """Charge each of these people the same dues, which the kitty counts as its own at once."""
    if not people:
        raise Refusal("Tick at least one person.")
    with club.change(f"Dues for {count(len(people), 'person', 'people')}"):
        for person in people:
            record(club, Entry("dues", day, amount, person, what))


def clear_debt(club: ClubFile, person: PersonId, forgive: bool) -> None:
    """Record that all that a person owes was paid in cash today, or else forgive it."""
    owed = max(0, books_of(club, person).owed.get(person, 0))
    if forgive:
        forgive_debts(club, Entry("forgiven", date.today(), owed, person))
    else:
        record(club, Entry("on_account", date.today(), owed, person))


def forgive_debts(club: ClubFile, entry: Entry) -> None:
    """Forgive so much of a person's oldest debts, with an entry for each. More is refused."""
    name = person_of(club, entry.person or 0).name
    with club.change(f"{KINDS['forgiven'].label}: {name}"):
        entry = checked_entry(club, entry)
        settlement = settlement_of(club, entry.person or 0)
        unpaid = sorted(settlement.unpaid, key=lambda charge: charge.entry.id != entry.charge)
        if entry.amount > (owed := max(0, settlement.owed)):
            owes = format_amount(owed, club_details(club).currency)
            raise Refusal(f"{name} owes {owes}, so no more than that can be forgiven.")
        left = entry.amount
        for charge in unpaid:
            if part := min(left, charge.left):
                record(club, replace(entry, amount=part, charge=charge_id(charge.entry)))
                left -= part


def record_fifty_fifty(
    club: ClubFile, night_id: int, taken: Cents, winner: str, day: date
) -> Cents:
    """Record a 50/50 draw's takings as income and the winner's half as spent. Return the half."""
    half = winners_half(taken)
    whose = f"{winner}'s" if winner.strip() else "winner's"
    with club.change("Record a 50/50"):
        record(club, Entry("income", day, taken, what="50/50 draw", night=night_id))
        record(club, Entry("expense", day, half, what=f"50/50 draw: {whose} half", night=night_id))
    return half


def record_count(club: ClubFile, difference: Cents, day: date, night_id: int | None = None) -> None:
    """Record what the cash box has over what it should, or below zero what it is short."""
    if difference:
        record(
            club, Entry("over" if difference > 0 else "short", day, abs(difference), night=night_id)
        )


def move_carry_to_kitty(club: ClubFile, carry: Carry) -> None:
    """Give a waiting carry to the kitty, so that no later prize takes it."""
    with club.change(f"Move the {carry.prize} carry to {kitty_name(club)}"):
        if carry not in waiting_carries(club):
            raise Refusal("That carry is no longer waiting.")
        record(
            club,
            Entry(
                "carry_kept", date.today(), carry.amount, what=carry.prize, from_night=carry.night
            ),
        )


def stored_entry(club: ClubFile, entry: Entry) -> Entry:
    """Return the entry with this one's id as it is stored now, or refuse if it has gone."""
    with club.reading() as connection:
        for stored in read_entries(connection, ledger.c.id == entry.id):
            return stored
    raise Refusal("That entry is no longer in the ledger.")


def _gist(entry: Entry) -> tuple[object, ...]:
    """Return the facts that a prize's payout or a bounced payment must keep when corrected."""
    return entry.kind, entry.amount, entry.person, entry.night


def _is_fundraiser(club: ClubFile, night: int | None) -> bool:
    return night is not None and load_night(club, night).kind == "fundraiser"


def check_by_hand(entry: Entry) -> None:
    """Refuse an entry that only its night may write."""
    if KINDS[entry.kind].automatic:
        raise Refusal("This entry follows from its night. Change it there.")


def _bounces(club: ClubFile, movement: int | None) -> list[int | None]:
    return [e.id for e in read_entries(club.connection, ledger.c.reverses == (movement or 0))]


def check_not_bounced(club: ClubFile, entry: Entry) -> None:
    """Refuse to go on with a line that has bounced."""
    if _bounces(club, entry.id):
        raise Refusal("This payment bounced. Delete the line that says so first.")


def check_not_refunded(club: ClubFile, line: Entry) -> None:
    """Refuse to give a line another payer once its money has gone back to the one that it has."""
    if not line.charge or line.kind == "refund":
        return
    c = ledger.c
    refunds = read_entries(club.connection, c.kind == "refund", c.charge == line.charge)
    if any(refund.paid_by == line.paid_by for refund in refunds):
        raise Refusal(
            f"Some of this was paid back to {person_of(club, line.paid_by or 0).name}. Delete that "
            "refund first, and then say who paid."
        )


def _ends(entry: Entry) -> tuple[str, str | None]:
    return account_of(entry), destination_of(entry)


def checked_entry(club: ClubFile, entry: Entry, old: Entry | None = None) -> Entry:
    """Return the entry with its texts cleaned, or refuse it. `old` is what it corrects."""
    kind = KINDS[entry.kind]
    accounts = club_accounts(club)
    if checked_amount(entry.amount) == 0:
        raise Refusal("Type an amount above zero.")
    if kind.is_personal and entry.person is None:
        raise Refusal("Choose who this is about.")
    if entry.method not in METHODS:
        raise Refusal(f"“{entry.method}” is not a way of paying.")
    if not _is_fundraiser(club, entry.night) and entry.kind == "to_cause":
        raise Refusal("Money for a cause belongs to a fundraiser.")
    if any(key and key not in accounts for key in (entry.account, entry.to_account)):
        raise Refusal("That account is no longer in the club.")
    # A correction need not mend the accounts, which in an older file may be one and the same.
    has_new_ends = old is None or _ends(entry) != _ends(old)
    if entry.kind == "transfer" and has_new_ends and entry.to_account in ("", account_of(entry)):
        raise Refusal("Choose two different accounts.")
    if entry.kind in ("bounced", "bounced_income"):
        _check_reversal(club, entry)
    if entry.is_anothers_money and entry.charge is None and entry.night:
        _check_has_a_charge(club, entry, load_night(club, entry.night))
    checked_date(entry.date)
    category = clean_label(entry.category, "A category")
    known = club_categories(club) if category else []
    return replace(
        entry,
        what=clean_label(entry.what, "A purpose"),
        party=clean_label(entry.party, "A name"),
        reference=clean_label(entry.reference, "A reference"),
        category=next((name for name in known if name_key(name) == name_key(category)), category),
    )


def _check_has_a_charge(club: ClubFile, line: Entry, night: Night) -> None:
    """Refuse one person's money for a pay-in or a lot that another does not have."""
    places = {place_of(entry) for entry in night.ledger if entry.kind in ("pay_in", "lot")}
    if place_of(line) not in (None, *places):
        payer, person = (person_of(club, who or 0).name for who in (line.payer, line.person))
        raise Refusal(f"{person} has no such charge on {night.name} for {payer} to pay.")


def _check_reversal(club: ClubFile, entry: Entry) -> None:
    first = stored_entry(club, replace(entry, id=entry.reverses))
    if not can_bounce(first):
        raise Refusal("Only a check or an online payment to the club can bounce.")
    reversals = read_entries(club.connection, ledger.c.reverses == first.id)
    if has_bounced(first, (other for other in reversals if other.id != entry.id)):
        raise Refusal("That payment has already bounced.")
    # Either the line's own person owes it again, or whoever paid it does.
    expected = reversal(first, entry.date, "")
    if first.payer or first.party:
        expected = replace(expected, person=entry.person)
    if _gist(entry) != _gist(expected):
        raise Refusal("A payment bounces whole, for the same person and night.")


def club_categories(club: ClubFile) -> list[str]:
    """Return the standard categories, then those that the secretary has added by using them."""
    with club.reading() as connection:
        return all_categories(read_entries(connection, ledger.c.category != ""))
