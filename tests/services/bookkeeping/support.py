"""Shortcuts for tests of the books."""

from datetime import date

from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.services.bookkeeping import accounts, books, ledger
from bunco_desk.services.night import cards, prizes
from tests.support import DAY, start_night

ANA, BEN, CLEO, DEV = 1, 2, 3, 4
LATER, LAST = date(2026, 10, 8), date(2026, 11, 12)
POT = Pot(unwon="carry", prizes=(Prize("Buncos", "buncos", amount=1000),))


def played(club, winner, day=DAY, pot=POT):
    """Four have paid $5, and `winner` or nobody has the most buncos."""
    night = start_night(club, 4, day, pot=pot)
    return cards.set_totals(club, night.id, {(winner or ANA, "buncos"): 2 if winner else 0}).id


def won_by(club, winner, day=DAY, pot=POT):
    return prizes.finish_night(club, played(club, winner, day, pot)).id


def held(club):
    return {account.name: amount for account, amount in accounts.account_balances(club).items()}


def movements(club):
    return [entry for entry in books.all_entries(club) if entry.is_movement]


def payouts(club):
    return [(e.person, e.amount) for e in movements(club) if e.kind == "prize_paid"]


def voids(club):
    return [
        (line.entry.kind, line.entry.amount)
        for line in ledger.ledger_lines(club)
        if line.entry.void
    ]
