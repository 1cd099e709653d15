"""These values say what a ticket list would change in its night, and put that into words.

`ticket_comparing` works them out, and `ticket_import` books them.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.words import count, day_name
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.imports.contents import LEFT_OUT, TAKEN, THERE, Listed, ListedSale
from bunco_desk.services.imports.ticket_matching import Seat


@dataclass(slots=True)
class NewSeat:
    """A new seat is one that the list has, and for which the night has no ticket."""

    place: int  # in its sale
    price: Cents
    paid: Cents
    key: str = ""  # lists it under its buyer; without one, it gets its holder's next key
    paid_before: Cents = 0  # what its holder had already paid for the night, which is not in `paid`


@dataclass(slots=True)
class SaleChanges:
    """This is what one row of a ticket list would change in the night.

    The dictionaries with whole numbers as keys are by a ticket's place in the night's list.
    """

    sale: ListedSale
    seats: list[Seat]  # those that stand, and then those that are gone
    new: list[NewSeat] = field(default_factory=list)
    prices: dict[int, Cents] = field(default_factory=dict)  # the new price of a ticket
    payments: dict[int, Cents] = field(default_factory=dict)  # what has been paid since
    renamed: dict[int, Listed] = field(default_factory=dict)  # the new holder
    fee: Cents = 0
    incomes: dict[str, Cents] = field(default_factory=dict)  # new gifts and sales, by category
    withdrawn: dict[int, Cents] = field(default_factory=dict)  # what goes back with a ticket
    lowered: dict[int, Cents] = field(default_factory=dict)  # what goes back of one that stays
    returned: list[Entry] = field(default_factory=list)  # each gift or sale, with what goes back
    name: str = ""  # the holder's, as the club has it
    paid_on: date | None = None  # the day of `payments`, if it is not that of the order

    @property
    def back(self) -> Cents:
        """Return all the money that the row refunds."""
        gifts = sum(entry.amount for entry in self.returned)
        return sum(self.withdrawn.values()) + sum(self.lowered.values()) + gifts

    @property
    def has_refund(self) -> bool:
        return bool(self.withdrawn or self.lowered or self.returned)

    @property
    def who(self) -> str:
        """Return the name to call the row by."""
        return self.name or (self.sale.holder.name if self.sale.holder else "Unnamed guest")

    @property
    def standing_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_valid]

    @property
    def gone_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_valid]

    @property
    def paid_for_new(self) -> Cents:
        return sum(seat.paid for seat in self.new)


@dataclass(slots=True)
class ListNews:
    """This is what a whole ticket list would change in the night, row by row."""

    sales: list[SaleChanges]
    warnings: list[str]

    @property
    def refunds(self) -> list[SaleChanges]:
        return [changes for changes in self.sales if changes.has_refund]

    def in_words(self, currency: str, refunds: bool, done: str = " added") -> str:
        """Sum it up, like “62 tickets added, $1,775 paid; $40 in gifts; 2 refunded”."""
        rows = self.sales
        incomes = (sum(row.incomes.values()) for row in rows)
        parts = [
            self._tickets_in_words(currency, done),
            _sum_in_words(incomes, "in gifts and other sales", currency),
            _sum_in_words((row.fee for row in rows), "in fees", currency),
        ]
        if renamed := sum(len(row.renamed) for row in rows):
            parts.append(f"{renamed} renamed")
        if refunded := [row for row in rows if row.sale.refunded]:
            parts.append(f"{len(refunded)} refunded")
        if refunds:
            parts.append(_sum_in_words((row.back for row in rows), "goes back", currency))
        return "; ".join(filter(None, parts))

    def _tickets_in_words(self, currency: str, done: str) -> str:
        new_seats = [seat for row in self.sales for seat in row.new]
        paid = (row.paid_for_new + sum(row.payments.values()) for row in self.sales)
        parts = (
            f"{count(len(new_seats), 'ticket')}{done}",
            _sum_in_words(paid, "paid", currency),
            _sum_in_words(
                (seat.price - seat.paid - seat.paid_before for seat in new_seats),
                "to pay",
                currency,
            ),
        )
        return ", ".join(filter(None, parts))


def _sum_in_words(amounts: Iterable[Cents], words: str, currency: str) -> str:
    total = sum(amounts)
    return f"{format_amount(total, currency)} {words}" if total else ""


def giver_of(sale: ListedSale) -> str:
    """Return the name under which a sale's gifts are recorded: the buyer's before the holder's."""
    giver = sale.buyer or sale.holder
    if giver:
        return giver.name
    return sale.email or "Someone unnamed"


def outcome_of(news: SaleChanges, refunds: bool, currency: str) -> tuple[str, str]:
    """Return a row's outcome and the reason. `refunds` says whether refunds are being recorded."""
    sale = news.sale
    parts = _changes_in_words(news, currency)
    waiting = ""
    if news.has_refund and refunds:
        day = f" on {day_name(sale.refunded_on)}" if sale.refunded_on else ""
        parts.append(f"{format_amount(news.back, currency)} refunded{day}")
    elif news.has_refund:
        waiting = " Its refund is not recorded."
    if parts:
        text = ", ".join(parts)
        reason = f"{text[0].upper()}{text[1:]}."
        if sale.refunded and news.new:
            reason += f" {format_amount(sale.refunded, currency)} of it was refunded."
        return TAKEN, reason + waiting
    if sale.seats or sale.incomes:
        return THERE, f"The night has it.{waiting}"
    return LEFT_OUT, sale.line.reason + waiting


def _changes_in_words(changes: SaleChanges, currency: str) -> list[str]:
    def money(amount: Cents) -> str:
        return format_amount(amount, currency)

    parts = []
    if changes.new:
        parts += [count(len(changes.new), "ticket"), f"{money(changes.paid_for_new)} paid"]
    if changes.payments:
        parts.append(f"{money(sum(changes.payments.values()))} paid since")
    parts += [f"now {person.name}'s ticket" for person in changes.renamed.values()]
    parts += [f"{money(amount)} for {category}" for category, amount in changes.incomes.items()]
    if changes.fee:
        parts.append(f"a fee of {money(changes.fee)}")
    return parts
