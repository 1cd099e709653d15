"""What a ticket list has that its night does not. Working that out changes nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.bookkeeping.categories import category_of
from bunco_desk.domain.fundraiser.tickets import shared
from bunco_desk.domain.model.ledger import Entry, by_person
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping.books import standing_at
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser.fundraisers import is_unnamed, paid_in_money
from bunco_desk.services.imports.contents import LEFT_OUT, TAKEN, THERE, Listed, ListedSale
from bunco_desk.services.imports.ticket_matching import Seat, Who, match
from bunco_desk.storage.club_file import ClubFile

_A_WHOLE_TABLE = 0.6  # of the price of its seats; less is one seat at it


@dataclass(slots=True)
class NewSeat:
    place: int  # in its sale
    price: Cents
    paid: Cents


@dataclass(slots=True)
class SaleChanges:
    """Of one sale. Tickets are known by their place in the night's list."""

    sale: ListedSale
    seats: list[Seat]
    new: list[NewSeat] = field(default_factory=list)
    prices: dict[int, Cents] = field(default_factory=dict)
    payments: dict[int, Cents] = field(default_factory=dict)
    renamed: dict[int, Listed] = field(default_factory=dict)
    fee: Cents = 0
    incomes: dict[str, Cents] = field(default_factory=dict)
    withdrawn: dict[int, Cents] = field(default_factory=dict)  # and what goes back of each
    lowered: dict[int, Cents] = field(default_factory=dict)  # tickets that stay, likewise
    returned: list[Entry] = field(default_factory=list)  # gifts
    name: str = ""  # as the club has it

    @property
    def back(self) -> Cents:
        gifts = sum(entry.amount for entry in self.returned)
        return sum(self.withdrawn.values()) + sum(self.lowered.values()) + gifts

    @property
    def has_refund(self) -> bool:
        return bool(self.withdrawn or self.lowered or self.returned)

    @property
    def who(self) -> str:
        return self.name or (self.sale.holder.name if self.sale.holder else "Unnamed guest")


@dataclass(slots=True)
class ListNews:
    sales: list[SaleChanges]
    warnings: list[str]

    @property
    def refunds(self) -> list[SaleChanges]:
        return [news for news in self.sales if news.has_refund]

    def in_words(self, currency: str, refunds: bool, done: str = " added") -> str:
        """Like “62 tickets added, $1,775 paid; $40 in gifts; 2 refunded”."""

        def money(amounts: Iterable[Cents], words: str) -> str:
            return f"{format_amount(total, currency)} {words}" if (total := sum(amounts)) else ""

        new = [seat for news in self.sales for seat in news.new]
        paid = [seat.paid for seat in new] + [n for s in self.sales for n in s.payments.values()]
        renamed = sum(len(news.renamed) for news in self.sales)
        gone = sum(bool(news.sale.refunded) for news in self.sales)
        first = f"{count(len(new), 'ticket')}{done}", money(paid, "paid")
        parts = (
            ", ".join(filter(None, (*first, money((s.price - s.paid for s in new), "to pay")))),
            money(
                (n for news in self.sales for n in news.incomes.values()),
                "in gifts and other sales",
            ),
            money((news.fee for news in self.sales), "in fees"),
            f"{renamed} renamed" * bool(renamed),
            f"{gone} refunded" * bool(gone),
            money((news.back for news in self.sales), "goes back") * refunds,
        )
        return "; ".join(filter(None, parts))


def news_of(
    club: ClubFile, night: Night, sales: Sequence[ListedSale], known: Mapping[str, Who]
) -> ListNews:
    """`known` says who is meant by the key of a name."""

    @cache
    def who(key: str) -> Who:
        found = known.get(key) or (key and members.recognise(club, key)) or key
        return name_key(found) if isinstance(found, str) else found

    with club.reading():
        rows = Counter(
            (sale.order, kind) for sale in sales for kind in set(sale.seats) if sale.order
        )
        found = [SaleChanges(sale := _seated(one, night, rows), _seats(sale, who)) for one in sales]
        tickets = night.event.tickets
        owners = [who(ticket.listed.rpartition("#")[0]) for ticket in tickets]
        seats = [seat for news in found for seat in news.seats]
        match(seats, tickets, owners, by_person(night.ledger, "payment"))
        books = _Books(club, night, found)
        for news in found:
            books.compare(news)
            for seat, person in zip(news.seats, _named(news.sale), strict=False):
                if (
                    seat.by_id
                    and seat.is_valid
                    and seat.ticket is not None
                    and person
                    and news.sale.is_named
                ):
                    ticket = tickets[seat.ticket]
                    is_hers = seat.who in (owners[seat.ticket], ticket.holder)
                    is_one = bool(news.sale.number) or (len(news.seats) == 1 and not ticket.number)
                    if (
                        ticket.is_valid
                        and not is_hers
                        and (is_one or books.is_unnamed(ticket.holder))
                    ):
                        news.renamed[seat.ticket] = person
        return ListNews(found, books.warnings(found))


def _named(sale: ListedSale) -> list[Listed | None]:
    return [sale.holder, *sale.guests]


def _seats(sale: ListedSale, who: Callable[[str], Who]) -> list[Seat]:
    names = [who(name_key(person.name) if person else "") for person in _named(sale)]
    number, back = len(sale.seats), max(0, sale.refunded - sum(sale.gone_incomes.values()))
    prices = shared(sale.price or 0, number) + shared(back, sale.gone)
    return [
        Seat(
            sale,
            names[n if n < len(names) else 0],
            n < number,
            n < len(names),
            price,
            bool(sale.paid if n < number else back),
        )
        for n, price in enumerate(prices)
    ]


def _seated(sale: ListedSale, night: Night, rows: Counter[tuple[str, str]]) -> ListedSale:
    """With the night's own prices where it has none, and a table of four as four seats."""
    types = {name_key(kind.name): kind for kind in night.event.types}
    seats: list[str] = []
    price = 0
    for name in sale.seats:
        kind = types.get(name_key(name))
        number = kind.seats if kind else sale.seats_each.get(name, 1)
        whole = kind.price if kind else number * night.pot.pay_in
        is_table = (
            rows[sale.order, name] < number
            if sale.price is None
            else sale.price >= _A_WHOLE_TABLE * whole * sale.seats.count(name)
        )
        seats += [kind.name if kind else name] * (number if is_table else 1)
        price += whole if is_table else whole // number
    price = price if sale.price is None else sale.price
    return replace(sale, seats=seats, price=price, paid=price if sale.paid is None else sale.paid)


def _whose(news: SaleChanges) -> object:
    sale = news.sale
    return id(sale) if sale.order or sale.number or not news.seats else (news.seats[0].who,)


class _Books:
    def __init__(self, club: ClubFile, night: Night, found: Sequence[SaleChanges]) -> None:
        self._night, self._tickets = night, night.event.tickets
        self._people, self._accounts = members.everyone(club), standing_at(club, night)
        self._ever_paid = by_person(night.ledger, "payment")
        self._reversed = {entry.reverses for entry in night.ledger if entry.reverses}
        self._incomes = [entry for entry in night.ledger if entry.kind == "income" and entry.party]
        # Without ids, which of one name's rows a ticket came from is not known. Her sums are.
        self._to_book: Counter[tuple[object, str]] = Counter()
        for news in found:
            whose, sale = _whose(news), news.sale
            hers = [seat.ticket for seat in news.seats if seat.ticket is not None]
            standing = (s.ticket for s in news.seats if s.ticket is not None and s.is_valid)
            self._to_book[whose, "paid"] += (sale.paid or 0) - sum(map(self._booked, standing))
            fees = sum(self._tickets[number].fee for number in hers)
            self._to_book[whose, "fee"] += (sale.fee - fees) * bool(sale.seats)

    def _take(self, news: SaleChanges, what: str, amount: Cents) -> Cents:
        taken = max(0, min(amount, self._to_book[_whose(news), what]))
        self._to_book[_whose(news), what] -= taken
        return taken

    def is_unnamed(self, person: PersonId) -> bool:
        return is_unnamed(self._people[person])

    def _paid(self, ticket: int) -> Cents:
        return paid_in_money(self._accounts, self._night.id, self._tickets[ticket].holder)

    def _booked(self, number: int) -> Cents:
        """A payment that went back since, or bounced, is not to be booked again."""
        ticket = self._tickets[number]
        ever = self._ever_paid.get(ticket.holder, 0)
        return max(self._paid(number), ever) if ticket.is_valid else ticket.price

    def compare(self, news: SaleChanges) -> None:
        sale, tickets = news.sale, self._tickets
        if news.seats and isinstance(who := news.seats[0].who, int):
            news.name = self._people[who].name
        price, paid, standing = sale.price or 0, sale.paid or 0, news.seats[: len(sale.seats)]
        even = shared(price, len(standing))
        old = {s.ticket: even[n] for n, s in enumerate(standing) if s.ticket is not None}
        booked = {number: self._booked(number) for number in old}
        more = self._take(news, "paid", paid - sum(booked.values()))
        prices = {n: old[n] if more and not booked[n] else tickets[n].price for n in old}
        places = [n for n, seat in enumerate(standing) if seat.ticket is None]
        valid = [number for number in old if tickets[number].is_valid]
        rest = price - sum(prices.values())
        if more and rest > 0 and valid and not places:
            prices[valid[-1]] += rest
        news.prices = {n: prices[n] for n in valid if prices[n] != tickets[n].price}
        for number in valid:
            if part := min(more, max(0, prices[number] - booked[number])):
                news.payments[number], more = part, more - part
        costs = shared(max(rest, more), len(places))
        news.new = [
            NewSeat(*seat) for seat in zip(places, costs, shared(more, len(places)), strict=True)
        ]
        self._compare_incomes(news)
        fees = sum(tickets[s.ticket].fee for s in news.seats if s.ticket is not None)
        news.fee = (
            self._take(news, "fee", sale.fee - fees)
            if valid or places
            else sale.fee * bool(news.incomes)
        )
        self._compare_refunds(news, valid)

    def _compare_refunds(self, news: SaleChanges, valid: list[int]) -> None:
        sale = news.sale
        for seat in news.seats[len(sale.seats) :]:
            if seat.ticket is not None and self._tickets[seat.ticket].is_valid:
                paid = self._paid(seat.ticket)
                if seat.by_id or not (paid and sale.failed):  # she paid another way, once it failed
                    news.withdrawn[seat.ticket] = paid
        back = sum(news.withdrawn.values())
        if sale.only_refund and (
            back > sale.refunded or (back < sale.refunded and not sale.holder)
        ):
            news.withdrawn = {}  # a part of a price, which nothing tells from one that is here
        left = sale.refunded - sum(news.withdrawn.values()) - sum(sale.gone_incomes.values())
        over = min(left, sum(map(self._paid, valid)) - (sale.paid or 0)) if left > 0 else 0
        for number in reversed(valid):
            if (part := min(over, self._paid(number))) > 0:
                news.lowered[number], over = part, over - part

    def _compare_incomes(self, news: SaleChanges) -> None:
        for category, amount in news.sale.incomes.items():
            if amount and not self._take_income(news, category, amount):
                news.incomes[category] = amount
        for category, amount in news.sale.gone_incomes.items():
            entry = self._take_income(news, category, amount, is_gone=True)
            if (
                entry
                and entry.id not in self._reversed
                and (entry.reference or not news.sale.failed)
            ):
                news.returned.append(entry)

    def _take_income(
        self, news: SaleChanges, category: str, amount: Cents, is_gone: bool = False
    ) -> Entry | None:
        """Each entry answers for one row: by its order, and else by its giver."""
        order = news.sale.order
        alike = [entry for entry in self._incomes if entry.amount == amount]
        alike.sort(key=lambda entry: (entry.id in self._reversed) != is_gone)
        found = [e for e in alike if order and e.reference == order] or [
            e
            for e in alike
            if name_key(e.party) == name_key(giver_of(news.sale))
            and (category_of(e) == category or not e.what)
            and not (order and e.reference and e.method == news.sale.method != "check")
        ]
        if found:
            self._incomes.remove(found[0])
        return next(iter(found), None)

    def warnings(self, found: Sequence[SaleChanges]) -> list[str]:
        seats = [seat for news in found for seat in news.seats]
        matched, held = {seat.ticket for seat in seats}, self._night.event.held
        orders = {ticket.order for ticket in self._tickets if ticket.order} & {
            s.sale.order for s in seats
        }
        is_newer = len(orders) > 1 or any(seat.by_id for seat in seats)
        missing = [
            self._people[ticket.holder].name
            for n, ticket in enumerate(self._tickets)
            if is_newer and n not in matched and ticket.is_valid and (ticket.order or ticket.number)
        ]
        again = [
            news.who
            for news in found
            if news.new
            and news.new[0].place == 0
            and news.seats[0].who in held
            and held[int(news.seats[0].who)].order not in ("", news.sale.order)
        ]
        strays = [
            f"row {n.sale.line.row}"
            for n in found
            if n.sale.only_refund and not n.returned and all(s.ticket is None for s in n.seats)
        ]
        said = {
            f"No sale was found for the refund in {listed(strays, most=6)}.": strays,
            (
                f"An earlier list had tickets that this one lacks: {listed(missing, most=6)}. "
                "They stay."
            ): missing,
            f"A second order was taken as tickets for guests: {listed(again, most=6)}.": again,
        }
        return [text for text, names in said.items() if names]


def giver_of(sale: ListedSale) -> str:
    giver = sale.buyer or sale.holder
    return giver.name if giver else sale.email or "Someone unnamed"


def outcome_of(news: SaleChanges, refunds: bool, currency: str) -> tuple[str, str]:
    """Its row's outcome, and the reason."""
    sale = news.sale

    def money(amount: Cents) -> str:
        return format_amount(amount, currency)

    parts = [
        count(len(news.new), "ticket") * bool(news.new),
        f"{money(sum(seat.paid for seat in news.new))} paid" * bool(news.new),
        f"{money(sum(news.payments.values()))} paid since" * bool(news.payments),
        *(f"now {person.name}'s ticket" for person in news.renamed.values()),
        *(f"{money(amount)} for {category}" for category, amount in news.incomes.items()),
        f"a fee of {money(news.fee)}" * bool(news.fee),
        f"{money(news.back)} refunded" * (news.has_refund and refunds),
    ]
    waits = " Its refund is not recorded." * (news.has_refund and not refunds)
    if text := ", ".join(filter(None, parts)):
        less = f" {money(sale.refunded)} of it was refunded." * bool(sale.refunded and news.new)
        return TAKEN, f"{text[0].upper()}{text[1:]}.{less}{waits}"
    if sale.seats or sale.incomes:
        return THERE, f"The night has it.{waits}"
    return LEFT_OUT, sale.line.reason + waits
