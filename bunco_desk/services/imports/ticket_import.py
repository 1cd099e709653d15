"""Booking what is new in a ticket list."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from itertools import count as counting

from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import account_of
from bunco_desk.domain.bookkeeping.categories import DONATIONS
from bunco_desk.domain.bookkeeping.movements import last_payment, reversal
from bunco_desk.domain.fundraiser import fundraising, tickets
from bunco_desk.domain.model.event import TicketRecord
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping.books import standing_at
from bunco_desk.services.club import members
from bunco_desk.services.editing import revise_night
from bunco_desk.services.fundraiser.fundraisers import Guests, is_unnamed
from bunco_desk.services.imports.contents import Listed, ListedSale
from bunco_desk.services.imports.ticket_changes import ListNews, SaleChanges, giver_of
from bunco_desk.storage.club_file import ClubFile


def book_news(
    club: ClubFile, night_id: int, news: ListNews, ids: Mapping[str, PersonId], refunds: bool
) -> list[str]:
    """Gives warnings. `ids` has everyone whom the list gives a seat."""
    booking = _Booking(club, news, ids)

    def edit(night: Night) -> Night:
        night = booking.paid_since(night)
        return booking.refunded(night) if refunds else night

    # Each step is saved before the next, which asks the books what is paid.
    for step in (edit, booking.renamed, booking.sold):
        revise_night(club, night_id, "Add tickets", step, acts.TICKET_LIST)
    for person in booking.replaced:
        if is_unnamed(person) and members.can_delete(club, person.id):
            members.delete_person(club, person.id)
    return booking.warnings


def _dated(sale: ListedSale, night: Night) -> date:
    """By its order. Until a night is finished, its money is dated no later than the night."""
    return min(sale.day or date.today(), date.max if night.finished else night.date)


class _Booking:
    def __init__(self, club: ClubFile, news: ListNews, ids: Mapping[str, PersonId]) -> None:
        self._club, self._sales, self._ids = club, news.sales, ids
        self._people, self._guests = dict(members.everyone(club)), Guests(club)
        self._numbered: Counter[str] = Counter()
        self.warnings: list[str] = []
        self.replaced: list[Person] = []

    def _person(self, listed: Listed) -> Person:
        return self._people[self._ids[name_key(listed.name)]]

    def _key(self, name: str, taken: set[str]) -> str:
        stem = name_key(name)
        number = next(n for n in counting(self._numbered[stem] + 1) if f"{stem}#{n}" not in taken)
        self._numbered[stem] = number
        return f"{stem}#{number}"

    def paid_since(self, night: Night) -> Night:
        """Tickets that the night has gain the list's ids, prices, payments and fees."""
        records, entries, prices = list(night.event.tickets), [], {}
        for news in self._sales:
            sale, day = news.sale, _dated(news.sale, night)
            fee = news.fee * (not news.new)
            entries += [Entry("fee", day, fee, what="Ticket fees", method=sale.method)] * bool(fee)
            for seat, kind in zip(news.seats, sale.seats, strict=False):
                if (number := seat.ticket) is None:
                    continue
                old = records[number]
                ids = old.order or sale.order, old.number or sale.number
                records[number] = replace(
                    old,
                    order=ids[0],
                    number=ids[1],
                    type=old.type or kind,
                    day=old.day or sale.day,
                    fee=old.fee + fee * old.is_valid,
                )
                fee *= not old.is_valid
                if number in news.prices:
                    prices[old.holder] = news.prices[number]
                if amount := news.payments.get(number):
                    payment = tickets.payment_for(old.holder, amount, day, sale.method)
                    entries.append(replace(payment, reference=sale.reference))
            for category, amount in news.incomes.items():
                what = "Given with an order" if category == DONATIONS else "Sold online"
                entry = Entry("income", day, amount, None, what, sale.method, category=category)
                entries.append(
                    replace(entry, party=giver_of(sale), reference=sale.order or sale.reference)
                )
        night = _repriced(night.with_event(tickets=tuple(records)), prices)
        return night.with_entries(*entries)

    def refunded(self, night: Night) -> Night:
        today = date.today()
        for news in self._sales:
            for number, amount in (news.withdrawn | news.lowered).items():
                ticket = night.event.tickets[number]
                last = last_payment(night, ticket.holder)
                method = last.method if last else news.sale.method
                if number in news.lowered:
                    back = Entry("refund", today, amount, ticket.holder, "Part of a ticket", method)
                    night = _repriced(night, {ticket.holder: ticket.price - amount}).with_entries(
                        back
                    )
                elif amount:
                    night = fundraising.refunded(night, ticket.holder, method, today, amount)
                else:
                    night = fundraising.without_admission(night, ticket.holder, "void")
            for entry in news.returned:
                night = night.with_entries(
                    replace(reversal(entry, today, account_of(entry)), what="Refunded")
                )
        return night

    def renamed(self, night: Night) -> Night:
        """Twice over, since one may wait for her own ticket to go to the next."""
        waiting = {n: self._person(to) for news in self._sales for n, to in news.renamed.items()}
        accounts, paid_here = standing_at(self._club, night), night.payments
        taken = {ticket.listed for ticket in night.event.tickets}
        for number, to in [*waiting.items()] * 2:
            giver = self._people[night.event.tickets[number].holder]
            if (
                number in waiting
                and to.id not in night.event.held
                and night.player(giver.id).absent
            ):
                from_credit = max(0, accounts.of(giver.id).paid - paid_here.get(giver.id, 0))
                night, key = (
                    tickets.passed(night, number, giver, to, from_credit),
                    self._key(to.name, taken),
                )
                night = night.with_player(replace(night.player(to.id), ticket=key))
                night = tickets.with_record(
                    night, number, replace(night.event.tickets[number], listed=key)
                )
                self.replaced.append(giver)
                del waiting[number]
        self.warnings += (
            f"The list has {self._people[night.event.tickets[number].holder].name}'s ticket as "
            f"{to.name}'s. It stays as it is: one is checked in, or the other has a ticket."
            for number, to in waiting.items()
        )
        return night

    def sold(self, night: Night) -> Night:
        holders, sales = set(night.event.held), []
        taken = {ticket.listed for ticket in night.event.tickets}
        buyers = {t.order: t.buyer for t in night.event.tickets if t.order and t.buyer}
        for news in (news for news in self._sales if news.new):
            sale = news.sale
            named = [self._person(one) if one else None for one in (sale.holder, *sale.guests)]
            first = self._person(sale.buyer) if sale.buyer else named[0]
            buyer = first.id if first else None
            if sale.order and buyer and not sale.buyer:  # an order is a party
                buyer = buyers.setdefault(sale.order, buyer)
            for seat in news.new:
                listed = named[seat.place if seat.place < len(named) else 0]
                holder = self._holder(listed, news, holders)
                holders.add(holder.id)
                buyer = buyer or holder.id
                key, fee = (
                    self._key(listed.name if listed else "", taken),
                    news.fee * (seat is news.new[0]),
                )
                facts = key, sale.day, sale.order, sale.number, fee
                record = TicketRecord(
                    holder.id, buyer, seat.price, sale.seats[seat.place], "valid", *facts
                )
                payer = first.name if first and first.id != holder.id else ""
                sales.append(
                    tickets.Sale(holder, record, seat.paid, sale.method, sale.reference, payer)
                )
        return tickets.with_sales(night, sales, date.today()) if sales else night

    def _holder(self, listed: Person | None, news: SaleChanges, holders: set[PersonId]) -> Person:
        if listed is None:
            return self._guests.unnamed(news.sale.email)
        return self._guests.of(listed) if listed.id in holders else listed


def _repriced(night: Night, prices: Mapping[PersonId, int]) -> Night:
    ledger = (
        replace(e, amount=prices[e.person or 0]) if e.kind == "pay_in" and e.person in prices else e
        for e in night.ledger
    )
    return replace(night, ledger=tuple(ledger))
