"""An invented fundraiser in which much went wrong, and a reader for the figures of a PDF."""

import io
import random
import re
from datetime import date, timedelta
from decimal import Decimal

from pypdf import PdfReader

from bunco_desk.domain.bookkeeping.accounts import BANK
from bunco_desk.domain.fundraiser.tickets import index_of
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.presets import FUNDRAISER
from bunco_desk.domain.reconciling.statements import Agreement, Outstanding
from bunco_desk.services.bookkeeping import deposits, money, payments
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import fundraisers, ticket_money, tickets
from bunco_desk.services.night import door, nights
from bunco_desk.services.samples.sample import play_night
from bunco_desk.storage.statement_store import add_agreement

GALA = date(2025, 9, 10)
BANKED, MONTH_END = date(2025, 9, 12), date(2025, 9, 30)
MARKUP = "<b>Al</b> & =Jo"
_AMOUNT = re.compile(r"(.*?) ?(-?)\$([\d,]+\.\d\d)")


def start(club, day, title, cause="The library", goal=0):
    terms = FUNDRAISER.rules, FUNDRAISER.pot
    return fundraisers.start_fundraiser(club, day, None, title, *terms, cause, goal).id


def finish(club, night):
    for person in nights.night_of(club, night).event.held:
        door.check_in(club, night, person)
    play_night(club, night, random.Random(1))


def small_event(club, day, title, price, cause="The library"):
    """Four come, and it raises four times `price`."""
    night = start(club, day, title, cause)
    tickets.sell(club, night, tickets.Order("Opal Reed", 4, 4 * price, 4 * price, day=day))
    finish(club, night)
    return night


def troubled_gala(club):
    """It raises $293: tickets of $215 and a sponsor's $150, less the hall's $60 and a $12 fee."""
    night = start(club, GALA, "Gala 2025", goal=50000)

    def sell(buyer, seats, price, paid, kind, method="cash", reference=""):
        order = tickets.Order(buyer, seats, price, paid, kind, method, reference, GALA)
        tickets.sell(club, night, order)

    def ticket_of(name):
        return index_of(nights.night_of(club, night), members.find_person(club, name))

    sell("Paula Tabor", 4, 11000, 11000, "Table", "check", "1041")
    sell(MARKUP, 1, 2500, 2500, "Single", "check", "77")
    sell("Una Paid", 1, 2500, 0, "Single")
    sell("Hal Half", 1, 3000, 1000, "Late")
    for name in ("Cass Cash", "Rhea Fund", "Vera Void"):
        sell(name, 1, 2500, 2500, "Single")
    ticket_money.refund_ticket(club, night, ticket_of("Rhea Fund"))
    tickets.void_ticket(club, night, ticket_of("Vera Void"), never_paid=True)
    gift = Entry("income", GALA, 15000, None, "", "check", night, party="Elm Tools", reference="9")
    money.record(club, gift)
    finish(club, night)
    checks = deposits.waiting_checks(club)
    deposits.make_deposit(club, 3000, [check.id for check in checks], BANKED)
    payments.bounce_payment(club, checks[0].id, BANKED + timedelta(3), 1200)
    money.remove(club, money.record(club, Entry("expense", GALA, 999, what="Twice", night=night)))
    money.record(club, Entry("expense", GALA, 6000, None, "Hall", "check", night, reference="103"))
    money.record(club, Entry("to_cause", BANKED, 10000, None, "", "check", night, reference="104"))
    deposits.make_deposit(club, 500, [], MONTH_END)
    return night


OUTSTANDING = (
    Outstanding(GALA, -6000, MARKUP, "Hall", "103"),
    Outstanding(BANKED, -10000, "", "Handed to the cause", "104"),
    Outstanding(MONTH_END, 500, "", "Deposit of $5"),
)


def agree(club, day=MONTH_END, balance=19300, outstanding=OUTSTANDING, account=BANK):
    """By default it is the gala's statement: $315 banked, less a check of $110 and its fee."""
    with club.change("Agree"):
        add_agreement(club, Agreement(account, day, balance, outstanding))


def lines_of(pdf):
    pages = PdfReader(io.BytesIO(pdf)).pages
    return [" ".join(line.split()) for page in pages for line in page.extract_text().splitlines()]


def figures(pdf):
    """Each line that ends in an amount, as its words and its cents. Any other has `None`."""
    found = []
    for line in lines_of(pdf):
        if match := _AMOUNT.fullmatch(line):
            cents = int(Decimal(match[2] + match[3].replace(",", "")) * 100)
            found.append((match[1], cents))
        else:
            found.append((line, None))
    return found


def list_under(pdf, title, total):
    """The items between a title and its total, which they must add up to."""
    lines = figures(pdf)
    first = next(
        n for n, (words, cents) in enumerate(lines) if words.startswith(title) and not cents
    )
    last = next(n for n in range(first, len(lines)) if lines[n][0].startswith(total))
    items = [line for line in lines[first:last] if line[1] is not None]
    assert sum(cents for _, cents in items) == lines[last][1], items
    return items
