"""These services record, correct, delete and bounce whole payments, with all of their lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import lies_in
from bunco_desk.domain.bookkeeping.movements import can_bounce, has_bounced, payers_reversal
from bunco_desk.domain.bookkeeping.payments import (
    Payment,
    as_payments,
    heading,
    together,
    with_payer,
)
from bunco_desk.domain.bookkeeping.refunding import Cover, cover_of
from bunco_desk.domain.door_balances import PlayerBalances
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.bookkeeping.books import all_entries, bounces_owed
from bunco_desk.services.club import members
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.connection import run
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import entry_with_id, lines_of_payment, read_entries
from bunco_desk.storage.ledger_store import rewrite
from bunco_desk.storage.night_changes import night_behind
from bunco_desk.storage.schema import ledger

_BOUNCES = """
SELECT bounce.person_id, bounce.id, bounce.date, line.method, line.charge, line.person_id
FROM ledger AS bounce JOIN ledger AS line ON line.id = bounce.reverses
WHERE bounce.kind = 'bounced' AND bounce.void IS NULL
"""


@dataclass(frozen=True, slots=True)
class Bounce:
    """A bounce took back one line, which was paid by `method` and may have named a `charge`."""

    id: int
    date: date
    method: str
    charge: int | None
    for_whom: PersonId | None = None  # whose charge the line paid

    def is_why_unpaid(self, debt: Entry) -> bool:
        """Return whether its payer owes this debt because of it."""
        if self.charge or debt.id == self.id:
            return debt.id in (self.id, self.charge)
        return debt.date <= self.date


@dataclass(frozen=True, slots=True)
class PaymentDetails:
    """These are the facts that all the lines of a payment share."""

    date: date
    method: str
    account: str = ""  # empty for the method's usual one
    reference: str = ""
    payer: PersonId | None = None  # `None` leaves the payer as it is


def payment_of(club: ClubFile, payment_id: int) -> Payment:
    """Return the payment with this id, which is that of its first line."""
    with club.reading() as connection:
        if lines := lines_of_payment(connection, payment_id):
            if lines[0].is_movement:
                return Payment(lines)
        elif line := entry_with_id(connection, payment_id):
            raise Refusal(f"{payment_id} is one line of the payment {line.payment_id}.")
    raise Refusal(f"The ledger has no payment {payment_id}, or it is void.")


def payer_name(club: ClubFile, payment: Payment) -> str:
    """Return the name of whoever paid, or was paid. It is empty if the payment names nobody."""
    return members.person_of(club, payment.payer).name if payment.payer else payment.party


def payments_of_person(club: ClubFile, person: PersonId) -> list[Payment]:
    """Return each payment by or to a person. Of anyone else's, it has that person's lines."""
    with club.reading() as connection:
        c = ledger.c
        return as_payments(
            read_entries(connection, (c.person_id == person) | (c.payer_id == person))
        )


def may_bounce(club: ClubFile, payment: Payment) -> bool:
    """Return whether this is a check or an online payment to the club that has not bounced yet."""
    return all(map(can_bounce, payment.lines)) and bool(_not_bounced(club, payment))


def is_a_fundraisers(club: ClubFile, payment: Payment) -> bool:
    """Return whether a fundraiser, and not the kitty, would bear the fee if a payment bounced."""
    with club.reading() as connection:
        night = night_behind(connection, payment.lines[0])
        return night is not None and load_headings(club)[night].kind == "fundraiser"


def bounces_by_payer(club: ClubFile) -> dict[PersonId, list[Bounce]]:
    """Return the lines that have bounced, by who owes for them. The door asks at every click."""
    bounces: dict[PersonId, list[Bounce]] = {}
    with club.reading() as connection:
        for payer, bounce_id, day, method, charge, for_whom in run(connection, _BOUNCES):
            bounce = Bounce(bounce_id, date.fromisoformat(day), method, charge, for_whom)
            bounces.setdefault(payer, []).append(bounce)
    return bounces


def covered_pay_ins(
    club: ClubFile, night: Night, balances: PlayerBalances
) -> dict[PersonId, Cover]:
    """Return the night's pay-ins that someone else owes, or owed, in their players' place."""
    guests = {entry.person for entry in night.ledger if entry.kind == "credit_in"}
    for payer, bounces in bounces_by_payer(club).items():
        guests.update(bounce.for_whom for bounce in bounces if bounce.for_whom != payer)
    players = [person for person in night.pay_ins if person in guests]
    backers = bounces_owed(club) if players else {}
    covers = {person: cover_of(balances.charge(person), backers) for person in players}
    return {person: cover for person, cover in covers.items() if cover}


def record_payment(club: ClubFile, lines: Sequence[Entry], label: str) -> Payment:
    """Record these lines as one payment. They must agree on its date, method, account and payer."""
    with club.change(label):
        for line in lines:
            money.check_by_hand(line)
        checked = [money.checked_entry(club, line) for line in lines]
        if len(set(map(heading, checked))) != 1:
            raise Refusal("A payment has one payer, one date and one way of paying.")
        number = len(club.under_way.entries) + 1  # no earlier payment of this change has it
        return Payment(rewrite(club, [], together(checked, number), acts.BY_HAND))


def correct_payment(club: ClubFile, payment_id: int, details: PaymentDetails) -> None:
    """Correct when, how and by whom a payment was made. Its old lines stay as voids."""
    with club.change("Correct a payment"):
        payment = payment_of(club, payment_id)
        corrected = []
        for line in payment.lines:
            new = replace(
                line,
                date=details.date,
                method=details.method,
                account=details.account,
                reference=details.reference,
            )
            if details.payer not in (None, payment.payer):
                money.check_by_hand(line)
                money.check_not_bounced(club, line)
                money.check_not_refunded(club, line)
                new = _paid_by(club, new, details.payer or 0)
            corrected.append(money.checked_entry(club, new, line))
        rewrite(club, payment.lines, corrected, acts.BY_HAND)


def _paid_by(club: ClubFile, line: Entry, payer: PersonId) -> Entry:
    line = with_payer(line, payer)
    if line.kind != "payment":
        return line
    return replace(line, party=members.person_of(club, payer).name if line.payer else "")


def remove_payment(club: ClubFile, payment_id: int) -> None:
    """Delete a payment. Its lines stay in the ledger as voids."""
    with club.change("Delete a payment"):
        payment = payment_of(club, payment_id)
        for line in payment.lines:
            money.check_by_hand(line)
            money.check_not_bounced(club, line)
        rewrite(club, payment.lines, [], acts.BY_HAND)


def bounce_payment(
    club: ClubFile,
    payment_id: int,
    day: date,
    fee: Cents = 0,
    account: str = "",
    pass_on: bool = False,
) -> Payment:
    """Record that a check came back, or that a payment was charged back. Return the reversal.

    Every line is reversed, and the payer owes the charges again, whoever they were for. The
    payment's fundraiser bears the `fee`, or else the kitty. With `pass_on`, the payer owes it.
    """
    with club.change("Record a bounced payment"):
        payment = payment_of(club, payment_id)
        lines = _still_good(club, payment)
        payer = _who_owes(club, payment, pass_on)
        entries = all_entries(club)
        reversals = [
            payers_reversal(line, day, account or lies_in(line, entries), payer) for line in lines
        ]
        checked = [money.checked_entry(club, line) for line in reversals]
        stored = rewrite(club, [], together(checked, payment.id), acts.BY_HAND)
        charge_bounce_fee(club, payment_id, day, fee, stored[0].account, pass_on)
        return Payment(stored)


def charge_bounce_fee(
    club: ClubFile, payment_id: int, day: date, fee: Cents, account: str, pass_on: bool
) -> None:
    """Record what the bank charged for this payment's bounce, as `bounce_payment` describes."""
    with club.change("Record a bounced payment's fee"):
        payment = payment_of(club, payment_id)
        payer = _who_owes(club, payment, pass_on)
        line = replace(payment.lines[0], person=payer, party="" if payer else payment.party)
        money.record_bounce_fee(club, line, day, checked_amount(fee), account, pass_on)


def _who_owes(club: ClubFile, payment: Payment, pass_on: bool) -> PersonId | None:
    """Return a bounced payment's payer, who joins the club's list if there is a debt to keep."""
    has_a_debt = pass_on or any(line.person for line in payment.lines)
    if payment.payer is None and payment.party and has_a_debt:
        return members.known_or_guest(club, payment.party)
    return payment.payer


def _still_good(club: ClubFile, payment: Payment) -> list[Entry]:
    """Return the payment's lines that have not bounced, or refuse if there is nothing to bounce."""
    if not all(map(can_bounce, payment.lines)):
        raise Refusal("Only a check or an online payment to the club can bounce.")
    if lines := _not_bounced(club, payment):
        return lines
    raise Refusal("That payment has already bounced.")


def _not_bounced(club: ClubFile, payment: Payment) -> list[Entry]:
    with club.reading() as connection:
        ids = [line.id for line in payment.lines]
        reversals = read_entries(connection, ledger.c.reverses.in_(ids))
    return [line for line in payment.lines if not has_bounced(line, reversals)]
