"""A receipt lists one guest's whole payments for a fundraiser, and what each was for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.attribution import Attribution
from bunco_desk.domain.bookkeeping.categories import kind_words
from bunco_desk.domain.bookkeeping.payments import Payment, as_payments
from bunco_desk.domain.bookkeeping.settling import Charge
from bunco_desk.domain.fundraiser.bills import Bills, with_quantity
from bunco_desk.domain.model.ledger import METHODS, TICKS, Entry

_ON_A_RECEIPT = (*TICKS, "income", "refund")


@dataclass(frozen=True, slots=True)
class Received:
    """This is one payment as a receipt shows it. Money that went back is below zero."""

    day: date
    how: str
    lines: tuple[tuple[str, Cents], ...]

    @property
    def total(self) -> Cents:
        return sum(amount for _, amount in self.lines)


@dataclass(frozen=True, slots=True)
class Receipt:
    """A receipt has a guest's payments, oldest first, and what is left of the guest's bill."""

    guest: PersonId
    name: str
    payments: tuple[Received, ...]
    left: Cents

    @property
    def paid(self) -> Cents:
        return sum(payment.total for payment in self.payments)


def receipts(
    night: int, entries: Sequence[Entry], attribution: Attribution, bills: Bills
) -> list[Receipt]:
    """Return a receipt for each person on the club's list who has paid anything for this night."""
    charges = attribution.owed_for(night)
    by_id = {charge.entry.id: charge for charge in charges}
    settled = _settled_by_line(charges)
    reversals: dict[int | None, list[Entry]] = {}
    for entry in entries:
        if entry.reverses:
            reversals.setdefault(entry.reverses, []).append(entry)

    def is_for_the_night(line: Entry) -> bool:
        is_written_there = line.night == night and (line.kind != "refund" or bool(line.charge))
        is_named = is_written_there or line.charge in by_id
        return line.kind in _ON_A_RECEIPT and (is_named or line.id in settled)

    def words(charge: Charge, line: Entry, amount: Cents, payer: PersonId) -> str:
        """Say so if a line paid only part of a charge, which must not read as a second one."""
        whole = bills.words(charge.entry, payer)
        if amount >= charge.entry.amount:
            return whole
        latest = max((part.entry.id or 0 for part in charge.parts), default=0)
        is_the_rest = not charge.left and line.id == latest
        return f"{whole} ({'the rest' if is_the_rest else 'part'})"

    def purposes(line: Entry, payer: PersonId) -> Iterator[tuple[str, Cents]]:
        if line.charge in by_id:
            yield words(by_id[line.charge], line, line.amount, payer), line.amount
        elif line.kind == "income":
            yield with_quantity(line) or kind_words(line), line.amount
        else:
            parts = settled.get(line.id, ())
            yield from ((words(charge, line, amount, payer), amount) for charge, amount in parts)
            if rest := line.amount - sum(amount for _, amount in parts):
                yield line.what or "On account", rest

    by_payer: dict[PersonId, list[Received]] = {}
    for payment in as_payments(entries):
        if payment.payer and any(map(is_for_the_night, payment.lines)):
            lines = (part for line in payment.lines for part in purposes(line, payment.payer))
            went_back = (back for line in payment.lines for back in reversals.get(line.id, ()))
            by_payer.setdefault(payment.payer, []).extend(_received(payment, lines, went_back))
    return [
        Receipt(payer, bill.guest.name, tuple(sorted(own, key=lambda one: one.day)), bill.left)
        for payer, own in by_payer.items()
        for bill in [bills.of(payer)]
    ]


def _settled_by_line(charges: Iterable[Charge]) -> dict[int | None, list[tuple[Charge, Cents]]]:
    settled: dict[int | None, list[tuple[Charge, Cents]]] = {}
    for charge in charges:
        for part in charge.parts:
            settled.setdefault(part.entry.id, []).append((charge, part.amount))
    return settled


def _received(
    payment: Payment, lines: Iterable[tuple[str, Cents]], went_back: Iterable[Entry]
) -> Iterator[Received]:
    """Yield a payment, and then whatever of it bounced."""
    how = f"{METHODS[payment.method]} {payment.reference}".strip()
    signed = tuple((words, payment.way * amount) for words, amount in lines)
    yield Received(payment.date, how if payment.way > 0 else f"Paid back: {how}", signed)
    for back in as_payments(went_back):
        yield Received(back.date, f"Returned: {how}", (("Taken off this receipt", -back.total),))


def receipt_text(
    receipt: Receipt, occasion: str, money: Callable[[Cents], str], spell: Callable[[date], str]
) -> str:
    """Write a receipt as plain text, to paste into a message."""
    lines = [f"Receipt for {receipt.name}", occasion]
    for payment in receipt.payments:
        lines += ("", f"{payment.how}, {spell(payment.day)}: {money(payment.total)}")
        lines += (f"  {words}: {money(amount)}" for words, amount in payment.lines)
    lines += ("", f"Paid in all: {money(receipt.paid)}")
    lines.append(f"Still to pay: {money(receipt.left)}" if receipt.left else "Thank you!")
    return "\n".join(lines)
