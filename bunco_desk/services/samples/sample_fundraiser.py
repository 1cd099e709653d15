"""These steps make the sample club's fundraiser, around its game. Every name in it is invented."""

import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from bunco_desk.domain.basics.people import Person
from bunco_desk.domain.bookkeeping.accounts import BANK, checks_waiting
from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.domain.bookkeeping.categories import RAFFLE
from bunco_desk.domain.fundraiser.bills import Tender
from bunco_desk.domain.fundraiser.tickets import index_of
from bunco_desk.domain.model.event import (
    Basket,
    Gift,
    Letter,
    Lot,
    Supporter,
    TicketType,
    Ware,
    Worth,
)
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.presets import FUNDRAISER
from bunco_desk.domain.reconciling.statements import Statement, StatementRow
from bunco_desk.services.bookkeeping import accounts, money
from bunco_desk.services.bookkeeping.books import all_entries
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import (
    auction,
    checkout,
    fundraisers,
    raffle,
    supporters,
    ticket_money,
    tickets,
)
from bunco_desk.services.imports import statements
from bunco_desk.services.night import door, nights
from bunco_desk.services.reporting import bank_papers, counting
from bunco_desk.storage.club_file import ClubFile

_EARLY = TicketType("Early bird", 2000)
_TABLE = TicketType("Table of four", 9000, 4)
_FREE = TicketType("Complimentary", 0)
_FROM_VENMO = 8655
_PARTY = ("Rita Holloway", "Sal Marchetti", "Tess Iwata", "Una Fairbanks")
_HARDWARE, _BAKERY, _FLORIST = "Maple Hardware", "Corner Bakery", "Petal & Stem"


def prepare(club: ClubFile, day: date, regulars: Sequence[Person]) -> int:
    """Set the fundraiser up as far as the first bell, and return its night's id."""
    terms = FUNDRAISER.rules, FUNDRAISER.pot
    night = fundraisers.start_fundraiser(
        club, day, regulars[0].id, "Bunco for Books", *terms, "Maple Street Library", 100000, 6000
    ).id
    _sell_tickets(club, night, day - timedelta(days=7), regulars)
    _find_supporters(club, night, day - timedelta(days=5))
    door.everyone_here_and_paid(club, night)
    door.mark_paid(club, night, regulars[-1].id)
    door.keep_the_change(club, night, regulars[-2].id, 3000)
    ware = Ware(0, "Raffle tickets", 500, bundles=((5, 2000),))
    key = auction.keep_ware(club, night, ware).event.wares[0].key
    checkout.put_on_bill(club, night, regulars[3].id, key, 5)
    for number in (5, 1, 5, 2):
        auction.ring_up(club, night, key, number)
    auction.ring_up(club, night, key, 0, amount=11000)
    money.record(club, Entry("expense", day, 6000, what="Hall", night=night))
    helper = members.known_or_guest(club, "Zora Pell")
    money.record(club, Entry("bought", day, 1850, helper, "Decorations", night=night))
    money.record(club, Entry("fee", day, 345, method="venmo", night=night))
    return night


def _sell_tickets(club: ClubFile, night: int, day: date, regulars: Sequence[Person]) -> None:
    def sell(buyer: str, kind: TicketType, method: str, guests: Sequence[str] = ()) -> None:
        order = tickets.Order(buyer, kind.seats, kind.price, kind.price, kind.name, method)
        tickets.sell(club, night, replace(order, day=day, guests=guests))

    def ticket_of(name: str) -> int:
        return index_of(nights.night_of(club, night), members.known_or_guest(club, name)) or 0

    for kind in (_EARLY, _TABLE, _FREE):
        tickets.set_type(club, night, kind)
    for person in regulars[:-2]:
        sell(person.name, _EARLY, "cash")
    sell(_PARTY[0], _TABLE, "venmo", _PARTY[1:])
    sell("Vi Kowal", _FREE, "cash")
    for name in ("Yvonne Adeyemi", "Xena Prewitt"):
        sell(name, _EARLY, "cash")
    tickets.pass_ticket(club, night, ticket_of("Yvonne Adeyemi"), "Win Adeyemi")
    ticket_money.refund_ticket(club, night, ticket_of("Xena Prewitt"))
    tickets.give_out_tables(club, night)
    fundraisers.set_door_price(club, night, 2500)


def _find_supporters(club: ClubFile, night: int, day: date) -> None:
    for supporter in (
        Supporter(_HARDWARE, True, "Mr. Oakes", "12 Sample Street\nSampletown", on_screen=True),
        Supporter(
            _BAKERY, True, on_screen=True, in_return="two dozen score pads", return_value=1200
        ),
        Supporter(_FLORIST, address="3 Invented Lane\nSampletown"),
    ):
        supporters.keep_supporter(club, night, supporter)
    check = Entry("income", day, 15000, method="check", party=_HARDWARE, reference="2210")
    supporters.record_gift(club, night, check)
    supporters.keep_gift(club, night, Gift(0, _BAKERY, day, True, 10000))
    supporters.record_gift(club, night, Entry("income", day, 5000, party=_BAKERY))
    supporters.keep_gift(club, night, Gift(0, _BAKERY, day, False, 4000, "three trays of pastries"))
    for lot in (
        Lot(0, 0, "A year of bouquets", "One for each month.", _FLORIST, 24000, 6000, 1000),
        Lot(0, 0, "Gardener's basket", "Trowel, gloves and seeds.", _HARDWARE, 5000, 2000, 500),
    ):
        auction.keep_lot(club, night, lot)
    for basket in (
        Basket(0, 0, "Breakfast in bed", "Scones, jam and a pot of tea.", _BAKERY, 3500),
        Basket(0, 0, "Spring bulbs", "Fifty tulips, and a pot for them.", _FLORIST, 4000),
        Basket(0, 0, "Door prize: a set of dice", value=1000),
    ):
        raffle.keep_basket(club, night, basket)
    charity = "Friends of Maple Street Library", "00-0000000"
    supporters.set_letter(club, night, Letter("", "Alma Whitaker", *charity))
    types = ["", *(kind.name for kind in nights.night_of(club, night).event.types)]
    supporters.set_worths(club, night, [Worth("seat", name, 1000) for name in types])


def draw_baskets(club: ClubFile, night: int) -> None:
    """Draw one basket by number, another twice, a door prize that stays unclaimed, and a 50/50."""
    first, second, door_prize = (b.key for b in nights.night_of(club, night).event.baskets)
    raffle.enter_winner(club, night, first, ticket="0412")
    raffle.mark_winner(club, night, first, "claimed", _PARTY[2])
    raffle.enter_winner(club, night, second, ticket="0377")
    raffle.mark_winner(club, night, second, "passed")
    raffle.enter_winner(club, night, second, _PARTY[3])
    raffle.mark_winner(club, night, second, "claimed")
    raffle.draw_winner(club, night, door_prize, random.Random(0))
    day = nights.night_of(club, night).date
    money.record(club, Entry("expense", day, 900, what="Jars", night=night, category=RAFFLE))
    money.record_fifty_fifty(club, night, 6000, _PARTY[0], day)


def sell_lots(club: ClubFile, night: int, regulars: Sequence[Person]) -> None:
    """Sell both of the auction's lots, and check their winners out, by check and in cash."""
    first, second = nights.night_of(club, night).event.lots
    guest, regular = members.known_or_guest(club, _PARTY[1]), regulars[3].id
    auction.sell_lot(club, night, first.key, guest, 13000)
    auction.sell_lot(club, night, second.key, regular, 4500)
    checkout.pay_bill(club, night, guest, [Tender(13000, "check", "518")])
    checkout.pay_bill(club, night, regular, [Tender(6500)])


def wind_up(club: ClubFile, night: int) -> None:
    """Count and bank the money, leaving a pledge, some letters and part of the handover to do."""
    day = nights.night_of(club, night).date
    later = day + timedelta(days=3)
    money.record(club, Entry("refund", day, 1850, members.known_or_guest(club, "Zora Pell")))
    box = counting.as_expected(club, Count(day, 0, night=night)).expected
    counting.keep_count(club, Count(day, box, night=night))
    money.deposit(club, 40000, checks_waiting(all_entries(club)), later)
    money.move_money(club, "venmo", BANK, _FROM_VENMO, later)
    handover = Entry("to_cause", later, 70000, method="check", night=night, reference="1042")
    money.record(club, handover)
    supporters.mark_thanked(club, night, [_HARDWARE], later)
    _settle_statement(club, later)


def _settle_statement(club: ClubFile, banked: date) -> None:
    """Agree with an invented statement, on which the check to the cause has yet to appear."""
    deposit = bank_papers.find_slip(club).total
    rows = (
        StatementRow(1, banked, deposit, sort="deposit"),
        StatementRow(2, banked + timedelta(days=1), _FROM_VENMO, sort="transfer", seller="Venmo"),
    )
    statement = Statement(
        "An invented statement",
        "Bank",
        rows,
        opening=0,
        closing=sum(row.amount for row in rows),
        until=banked + timedelta(days=8),
    )
    statements.settle_statement(club, statement, accounts.club_accounts(club)[BANK])
