"""This module works out what a ticket list has that its night does not. It changes nothing."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.categories import category_of
from bunco_desk.domain.fundraiser.tickets import shared
from bunco_desk.domain.model.ledger import by_person
from bunco_desk.domain.model.night import Night
from bunco_desk.services.club import members
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.fundraiser.fundraisers import is_unnamed
from bunco_desk.services.fundraiser.new_tickets import listed_under
from bunco_desk.services.imports.contents import Listed, ListedSale
from bunco_desk.services.imports.ticket_books import TicketBooks
from bunco_desk.services.imports.ticket_changes import ListNews, NewSeat, SaleChanges
from bunco_desk.services.imports.ticket_gifts import Incomes
from bunco_desk.services.imports.ticket_matching import Seat, Who, match
from bunco_desk.services.imports.ticket_orders import with_orders_details
from bunco_desk.storage.club_file import ClubFile

_A_WHOLE_TABLE = 0.6  # of the price of its seats; less is one seat at it
_DELETED = (
    "The list has money that was deleted or corrected here, and it is not recorded again: {}."
)
_PAID_BUT_WITHDRAWN = (
    "The list has money for a ticket that is void or refunded here, and it is not recorded: {}. "
    "If that is a new ticket, sell it by hand."
)
_REFUNDED_BUT_KEPT = (
    "The list refunds money that is kept as credit here, and that refund is not recorded: {}. "
    "Record it as paid back, on the Money page."
)


def news_of(
    club: ClubFile, night: Night, sales: Sequence[ListedSale], known: Mapping[str, Who]
) -> ListNews:
    """Compare a list's sales with the night. `known` says who is meant by the key of a name."""

    @cache
    def who(key: str) -> Who:
        person = known.get(key) or (key and members.recognise(club, key)) or key
        return name_key(person) if isinstance(person, str) else person

    with club.reading():
        tickets = night.event.tickets
        rows = [SaleChanges(sale, _seats_of(sale, who)) for sale in _on_nights_terms(sales, night)]
        owners = [who(listed_under(ticket)) for ticket in tickets]
        seats = [seat for changes in rows for seat in changes.seats]
        match(seats, tickets, owners, by_person(night.ledger, "payment"))
        comparison = _Comparison(club, night, rows, owners, who)
        for changes in rows:
            comparison.fill_in(changes)
        warnings = _warnings(rows, night, members.everyone(club))
        for words, unbooked in (
            (_DELETED, comparison.deleted),
            (_PAID_BUT_WITHDRAWN, filter(comparison.pays_for_a_withdrawn_ticket, rows)),
            (_REFUNDED_BUT_KEPT, filter(comparison.refunds_what_is_credit, rows)),
        ):
            if names := list(dict.fromkeys(changes.who for changes in unbooked)):
                warnings.append(words.format(listed(names, most=6)))
        return ListNews(rows, warnings + _fees_to_check(rows, night, club_details(club).currency))


def _on_nights_terms(sales: Sequence[ListedSale], night: Night) -> list[ListedSale]:
    """Give each sale the night's own prices where it has none, and four seats for a table of 4."""
    rows_of_type = Counter(
        (sale.order, name) for sale in sales for name in set(sale.seats) if sale.order
    )
    return [_with_seats_and_price(sale, night, rows_of_type) for sale in with_orders_details(sales)]


def _with_seats_and_price(
    sale: ListedSale, night: Night, rows_of_type: Counter[tuple[str, str]]
) -> ListedSale:
    types = {name_key(kind.name): kind for kind in night.event.types}
    seats: list[str] = []
    nights_price = 0
    for name in sale.seats:
        if kind := types.get(name_key(name)):
            type_name, size, whole_price = kind.name, kind.seats, kind.price
        else:
            type_name, size = name, sale.seats_each.get(name, 1)
            whole_price = size * night.pot.pay_in
        if sale.price is None:  # an order with a row for each of the table's seats lists seats
            is_whole_table = rows_of_type[sale.order, name] < size
        else:
            is_whole_table = sale.price >= _A_WHOLE_TABLE * whole_price * sale.seats.count(name)
        seats += [type_name] * size if is_whole_table else [type_name]
        nights_price += whole_price if is_whole_table else whole_price // size
    price = nights_price if sale.price is None else sale.price
    return replace(sale, seats=seats, price=price, paid=price if sale.paid is None else sale.paid)


def _seats_of(sale: ListedSale, who: Callable[[str], Who]) -> list[Seat]:
    """Make the sale's standing seats, and then its gone ones. Unnamed seats are the holder's."""
    people = [who(name_key(person.name) if person else "") for person in sale.named]
    back_for_seats = max(0, sale.refunded - sale.incomes_refunded)
    prices = shared(sale.price or 0, len(sale.seats)) + shared(back_for_seats, sale.gone)
    seats = []
    for place, price in enumerate(prices):
        is_valid, is_named = place < len(sale.seats), place < len(people)
        is_paid = bool(sale.paid if is_valid else back_for_seats)
        seats.append(
            Seat(sale, people[place if is_named else 0], is_valid, is_named, price, is_paid)
        )
    return seats


def _tickets_of(seats: Sequence[Seat]) -> list[int]:
    return [seat.ticket for seat in seats if seat.ticket is not None]


class _Allowance:
    """An allowance limits what the rows of one person may still book, taken together.

    Without ids, it is not known which of a person's rows a ticket came from, but the sums are.
    """

    def __init__(self) -> None:
        self._left: Counter[object] = Counter()

    def add(self, changes: SaleChanges, amount: Cents) -> None:
        self._left[self._whose(changes)] += amount

    def take(self, changes: SaleChanges, amount: Cents) -> Cents:
        """Use up and return as much of the amount as is left."""
        taken = max(0, min(amount, self._left[self._whose(changes)]))
        self._left[self._whose(changes)] -= taken
        return taken

    @staticmethod
    def _whose(changes: SaleChanges) -> object:
        sale = changes.sale
        if sale.order or sale.number or not changes.seats:
            return "row", id(sale)
        return "person", changes.seats[0].who


class _Comparison:
    """A comparison fills in each row's changes. Tickets are known by their place in the night."""

    def __init__(
        self,
        club: ClubFile,
        night: Night,
        rows: Sequence[SaleChanges],
        owners: Sequence[Who],
        who: Callable[[str], Who],
    ) -> None:
        self._tickets, self._owners = night.event.tickets, owners
        self._people = members.everyone(club)
        self._books = TicketBooks(club, night)
        self._incomes = Incomes(night, self._books.voids, who)
        self._paid_before = self._paid_without_tickets(rows)
        self._struck_out: list[SaleChanges] = []
        self._payments_to_book, self._fees_to_book = _Allowance(), _Allowance()
        for changes in rows:
            self._payments_to_book.add(changes, self._unbooked_payment(changes))
            if changes.sale.seats:
                self._fees_to_book.add(changes, self._unbooked_fee(changes))

    @property
    def deleted(self) -> list[SaleChanges]:
        """Return the rows that have money which the secretary has deleted or corrected away."""
        return [*self._struck_out, *self._incomes.deleted]

    def pays_for_a_withdrawn_ticket(self, changes: SaleChanges) -> bool:
        """Return whether the row has more for a ticket that is gone here than was ever recorded."""
        return any(
            min(seat.price, changes.sale.paid or 0) > self._books.ever_paid(ticket)
            for seat in changes.standing_seats
            if seat.ticket is not None and not (ticket := self._tickets[seat.ticket]).is_valid
        )

    def refunds_what_is_credit(self, changes: SaleChanges) -> bool:
        """Return whether the row gives back money that the club has kept for its payer."""
        sale = changes.sale
        if sale.refunded - sale.incomes_refunded <= sum(
            (changes.withdrawn | changes.lowered).values()
        ):
            return False
        tickets = (self._tickets[place] for place in _tickets_of(changes.seats))
        return any(map(self._books.is_kept_as_credit, tickets))

    def _paid_without_tickets(self, rows: Sequence[SaleChanges]) -> dict[int, Cents]:
        """Return what each person has already paid, by the `id` of their first new seat."""
        first_seats: dict[PersonId, Seat] = {}
        for seat in (seat for changes in rows for seat in changes.standing_seats):
            if seat.ticket is None and isinstance(seat.who, int):
                first_seats.setdefault(seat.who, seat)
        return {id(s): self._books.booked_without_a_ticket(who) for who, s in first_seats.items()}

    def fill_in(self, changes: SaleChanges) -> None:
        if changes.seats and isinstance(holder := changes.seats[0].who, int):
            changes.name = self._people[holder].name
        self._compare_seats(changes)
        self._incomes.compare(changes)
        self._compare_fee(changes)
        self._compare_gone_seats(changes)
        self._compare_part_refund(changes)
        self._compare_names(changes)

    def _paid(self, ticket: int) -> Cents:
        return self._books.paid(self._tickets[ticket].holder)

    def _booked(self, ticket: int) -> Cents:
        return self._books.booked(self._tickets[ticket])

    def _unbooked_payment(self, changes: SaleChanges) -> Cents:
        booked = sum(map(self._booked, _tickets_of(changes.standing_seats)))
        return (changes.sale.paid or 0) - booked

    def _unbooked_fee(self, changes: SaleChanges) -> Cents:
        booked = sum(self._tickets[ticket].fee for ticket in _tickets_of(changes.seats))
        return changes.sale.fee - booked

    def _valid_tickets(self, changes: SaleChanges) -> list[int]:
        """Return the row's tickets that stand both in the list and in the night."""
        tickets = _tickets_of(changes.standing_seats)
        return [ticket for ticket in tickets if self._tickets[ticket].is_valid]

    def _compare_seats(self, changes: SaleChanges) -> None:
        """Put new money toward the tickets that the night has, and the rest toward new seats."""
        new_money = self._payments_to_book.take(changes, self._unbooked_payment(changes))
        prices = self._prices(changes, new_money)
        price_left = (changes.sale.price or 0) - sum(prices.values())
        places = [n for n, seat in enumerate(changes.standing_seats) if seat.ticket is None]
        valid_tickets = self._valid_tickets(changes)
        if new_money and price_left > 0 and valid_tickets and not places:
            prices[valid_tickets[-1]] += price_left  # more was paid for the same seats
        for ticket in valid_tickets:
            new_money -= self._settle(changes, ticket, prices[ticket], new_money)
        new_prices = shared(max(price_left, new_money), len(places))
        changes.new = list(map(NewSeat, places, new_prices, shared(new_money, len(places))))
        self._less_paid_before(changes)
        if changes.sale.paid and any(
            self._books.struck_out(self._tickets[ticket]) for ticket in valid_tickets
        ):
            self._struck_out.append(changes)

    def _less_paid_before(self, changes: SaleChanges) -> None:
        """Book for a new seat only what its holder has not already paid, as at the door."""
        for seat in changes.new:
            before = self._paid_before.get(id(changes.seats[seat.place]), 0)
            seat.paid_before = min(seat.paid, before)
            seat.paid -= seat.paid_before

    def _prices(self, changes: SaleChanges, new_money: Cents) -> dict[int, Cents]:
        """Keep each ticket's price, unless it is being paid for the first time, at the list's."""
        return {
            seat.ticket: seat.price
            if new_money and not self._booked(seat.ticket)
            else self._tickets[seat.ticket].price
            for seat in changes.standing_seats
            if seat.ticket is not None
        }

    def _settle(self, changes: SaleChanges, ticket: int, price: Cents, money: Cents) -> Cents:
        """Give a ticket this price, and pay what is open of it. Return how much that took."""
        if price != self._tickets[ticket].price:
            changes.prices[ticket] = price
        payment = min(money, max(0, price - self._booked(ticket)))
        if payment:
            changes.payments[ticket] = payment
        return payment

    def _compare_fee(self, changes: SaleChanges) -> None:
        """Book a fee against the row's tickets. A row with none books it with its new income."""
        if changes.new or self._valid_tickets(changes):
            changes.fee = self._fees_to_book.take(changes, self._unbooked_fee(changes))
        elif changes.incomes:
            changes.fee = changes.sale.fee

    def _compare_gone_seats(self, changes: SaleChanges) -> None:
        """Withdraw the tickets that stand in the night, though the list says they are gone."""
        sale = changes.sale
        for seat in changes.gone_seats:
            if seat.ticket is None or not self._tickets[seat.ticket].is_valid:
                continue
            paid = self._paid(seat.ticket)
            paid_another_way = sale.failed and paid and not seat.by_id
            if not (paid_another_way or self._is_a_bounce_made_good(sale, seat.ticket)):
                changes.withdrawn[seat.ticket] = paid
        if sale.only_refund and not _is_refund_of_whole_tickets(changes):
            changes.withdrawn = {}

    def _is_a_bounce_made_good(self, sale: ListedSale, ticket: int) -> bool:
        """A list shows a chargeback as a refund. It knows nothing of what was paid in its place."""
        can_be_the_bounce = bool(sale.failed) or sale.method != "check"
        holder = self._tickets[ticket].holder
        return can_be_the_bounce and self._books.was_made_good(holder, sale.method)

    def _compare_part_refund(self, changes: SaleChanges) -> None:
        """Take what is left of a refund off the tickets that stay, from the last to the first."""
        sale, tickets = changes.sale, self._valid_tickets(changes)
        explained = sum(changes.withdrawn.values()) + sale.incomes_refunded
        if sale.refunded <= explained:
            return
        overpaid = sum(map(self._paid, tickets)) - (sale.paid or 0)
        left = min(sale.refunded - explained, overpaid)
        for ticket in reversed(tickets):
            part = min(left, self._paid(ticket))
            if part > 0:
                changes.lowered[ticket] = part
                left -= part

    def _compare_names(self, changes: SaleChanges) -> None:
        """Pass on a ticket that its id shows to be someone else's now."""
        if not changes.sale.is_named:
            return
        for seat, person in zip(changes.standing_seats, changes.sale.named, strict=False):
            if person and seat.by_id and seat.ticket is not None:
                self._compare_name(changes, seat, seat.ticket, person)

    def _compare_name(self, changes: SaleChanges, seat: Seat, ticket: int, person: Listed) -> None:
        record = self._tickets[ticket]
        if not record.is_valid or seat.who in (self._owners[ticket], record.holder):
            return
        is_only_seat = len(changes.seats) == 1 and not record.number
        is_surely_this_ticket = changes.sale.number or is_only_seat
        if is_surely_this_ticket or is_unnamed(self._people[record.holder]):
            changes.renamed[ticket] = person


def _is_refund_of_whole_tickets(changes: SaleChanges) -> bool:
    """Judge a refund row that has no sale in its list. Part of a price could be anyone's."""
    back, sale = sum(changes.withdrawn.values()), changes.sale
    return back == sale.refunded or (back < sale.refunded and sale.holder is not None)


def _warnings(
    rows: Sequence[SaleChanges], night: Night, people: Mapping[PersonId, Person]
) -> list[str]:
    warnings = []
    if strays := [f"row {row.sale.line.row}" for row in rows if _is_stray_refund(row)]:
        warnings.append(f"No sale was found for the refund in {listed(strays, most=6)}.")
    if missing := [people[holder].name for holder in _holders_left_off(rows, night)]:
        warnings.append(
            f"An earlier list had tickets that this one lacks: {listed(missing, most=6)}. "
            "They stay."
        )
    if repeats := _second_orders(rows, night):
        warnings.append(
            f"A second order was taken as tickets for guests: {listed(repeats, most=6)}."
        )
    return warnings


def _fees_to_check(rows: Sequence[SaleChanges], night: Night, currency: str) -> list[str]:
    """Name the refunded rows whose fee the night lacks, with its tickets or recorded by hand."""
    tickets = night.event.tickets
    fees = Counter(
        entry.amount
        for entry in night.ledger
        if entry.kind in ("fee", "expense") and category_of(entry) == "Fees"
    )
    fees -= Counter(ticket.fee for ticket in tickets)
    lacking = []
    for row in rows:
        fee = row.sale.refunded_fee - row.fee
        fee -= sum(tickets[place].fee for place in _tickets_of(row.seats))
        if fees[fee]:
            fees[fee] -= 1
        elif fee > 0:
            lacking.append((row.sale.line.row, fee))
    if fees[sum(fee for _, fee in lacking)]:  # they were recorded as one sum
        return []
    return [
        f"Row {number} was refunded. If the seller kept its fee of "
        f"{format_amount(fee, currency)}, see that it is recorded."
        for number, fee in lacking
    ]


def _is_stray_refund(changes: SaleChanges) -> bool:
    return changes.sale.only_refund and not changes.returned and not _tickets_of(changes.seats)


def _holders_left_off(rows: Sequence[SaleChanges], night: Night) -> list[PersonId]:
    """Return who has a ticket from an earlier download of this list, and is not in this one."""
    seats = [seat for changes in rows for seat in changes.seats]
    if not _is_newer_download(seats, night):
        return []
    matched = set(_tickets_of(seats))
    return [
        ticket.holder
        for place, ticket in enumerate(night.event.tickets)
        if place not in matched and ticket.is_valid and (ticket.order or ticket.number)
    ]


def _is_newer_download(seats: Sequence[Seat], night: Night) -> bool:
    nights_orders = {ticket.order for ticket in night.event.tickets if ticket.order}
    orders_in_both = nights_orders & {seat.sale.order for seat in seats}
    return len(orders_in_both) > 1 or any(seat.by_id for seat in seats)


def _second_orders(rows: Sequence[SaleChanges], night: Night) -> list[str]:
    """Name the holders whose own seat is new, though they have a ticket from another order."""
    orders: dict[Who, str] = {holder: ticket.order for holder, ticket in night.event.held.items()}
    return [
        changes.who
        for changes in rows
        if changes.new
        and changes.new[0].place == 0
        and orders.get(changes.seats[0].who, "") not in ("", changes.sale.order)
    ]
