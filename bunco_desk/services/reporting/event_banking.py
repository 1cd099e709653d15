"""These rows tie an event's ledger to its deposit slips, which may hold other money too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.accounts import CASH, legs
from bunco_desk.domain.bookkeeping.cash import THE_FLOAT
from bunco_desk.domain.bookkeeping.movements import BOUNCE_FEE, is_bounce
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reporting.audit import transfers_for
from bunco_desk.domain.reporting.bank_papers import Slip
from bunco_desk.services.bookkeeping.ledger import LedgerLine, LedgerRow, all_lines, as_rows
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings

_NOT_ITS_FEE = "The bank's fee, which the payer or the club bears, and not the event"


@dataclass(frozen=True, slots=True)
class BankingRow:
    """A row is a float, a transfer, part of a deposit, or a payment whose `own` is the event's."""

    number: int | None  # in the ledger
    day: date | None
    what: str
    amount: Cents
    slip: int | None = None
    own: Cents | None = None
    rest: str = ""  # what the part that is not the event's was for
    is_total: bool = False


def event_banking(
    club: ClubFile, night: Night, own: Sequence[LedgerLine], slips: Sequence[Slip]
) -> list[BankingRow]:
    """Return an event's floats, deposits and transfers, and the other payments that it shares.

    `own` is the event's ledger. Last come the fees for its bounces that it did not bear.
    """
    with club.reading():
        lines = [line for line in all_lines(club) if line.account and not line.entry.void]
        days = {heading.date for heading in load_headings(club).values()}
    own = [line for line in own if line.account and not line.entry.void]
    shares = {line.entry.id: line.amount for line in own}
    payments = {row.first.entry.payment_id: row for row in as_rows(lines)}
    by_number = {line.entry.id: line for line in lines}
    banked = {number for slip in slips for number in slip.numbers}
    rows = [
        _moved(line)
        for line in lines
        if line.entry.id not in banked and _is_its_float(line, night.date, days)
    ]
    if slips:
        in_cash = (line for line in own if CASH in dict(legs(line.entry)) and not line.to_account)
        if cash := sum(line.amount for line in in_cash if line.entry.what != THE_FLOAT):
            rows.append(BankingRow(None, None, "The event's cash, in less out", cash, own=cash))
    for slip in slips:
        rows.append(
            BankingRow(
                None,
                slip.day,
                f"Deposit into {slip.account_name}",
                slip.total,
                slip.number,
                is_total=True,
            )
        )
        rows += (_moved(by_number[number], slip.number) for number in slip.numbers)
        rows += (
            _shared(payments[check.payment], shares, night.id, slip.number) for check in slip.checks
        )
    transfers = transfers_for([line.entry for line in own], (line.entry for line in lines))
    listed = {row.number for row in rows}
    rows += (_moved(by_number[entry.id]) for entry in transfers if entry.id not in listed)
    on_slips = {check.payment for slip in slips for check in slip.checks}
    parts = (row.first.entry.payment_id for row in as_rows(own) if row.is_part)
    rows += (_shared(payments[part], shares, night.id) for part in parts if part not in on_slips)
    return [*rows, *_fees_borne_elsewhere(lines, shares)]


def _fees_borne_elsewhere(
    lines: Sequence[LedgerLine], shares: dict[int | None, Cents]
) -> Iterator[BankingRow]:
    """A fee is for the last payment of its payer's that bounced before it was recorded."""
    last_bounce: dict[str, int | None] = {}
    the_events = set()
    for line in sorted(lines, key=lambda line: line.entry.id or 0):
        entry = line.entry
        if is_bounce(entry):
            last_bounce[line.who] = entry.payment_id
            if entry.id in shares:
                the_events.add(entry.payment_id)
        is_fee = (entry.kind, entry.what) == ("fee", BOUNCE_FEE)
        if is_fee and entry.id not in shares and last_bounce.get(line.who) in the_events:
            yield replace(_moved(line), own=0, rest=_NOT_ITS_FEE)


def _is_its_float(line: LedgerLine, day: date, nights: set[date]) -> bool:
    """A float is drawn for the next night, and is put back after the last one."""
    entry = line.entry
    if entry.what != THE_FLOAT:
        return False
    if dict(legs(entry)).get(CASH, 0) > 0:
        return day == min((one for one in nights if one >= entry.date), default=None)
    return day == max((one for one in nights if one <= entry.date), default=None)


def _moved(line: LedgerLine, slip: int | None = None) -> BankingRow:
    where = f"from {line.account} to {line.to_account}" if line.to_account else line.account
    what = ", ".join(filter(None, (line.what, line.who, where)))
    return BankingRow(line.entry.id, line.entry.date, what, line.amount, slip)


def _shared(
    payment: LedgerRow, shares: dict[int | None, Cents], night: int, slip: int | None = None
) -> BankingRow:
    first = payment.first
    number = f"no. {first.entry.reference}" if first.entry.reference else ""
    what = ", ".join(filter(None, (first.who, number))) or payment.what
    own = sum(shares.get(line.entry.id, 0) for line in payment.lines)
    rest = ", ".join(dict.fromkeys(_other_purposes(payment, shares, night)))
    words = f"Of its checks: {what}" if slip else what
    return BankingRow(
        first.entry.payment_id, first.entry.date, words, payment.amount, slip, own, rest
    )


def _other_purposes(
    payment: LedgerRow, shares: dict[int | None, Cents], night: int
) -> Iterator[str]:
    for line in payment.lines:
        if shares.get(line.entry.id, 0) != line.amount:
            others = [name for name, of in line.split or () if of != night]
            yield from [line.entry.what] if line.entry.what else others or [line.what]
