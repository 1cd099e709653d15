"""A scene is one act under way: the club, the model, and what the secretary has in front of her."""

from dataclasses import dataclass
from datetime import date, timedelta

from bunco_desk.domain.model.ledger import BACKING, Entry
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import members
from bunco_desk.services.night import door, nights
from tests.services.bookkeeping.laws.model import COMES_TO, GOES_FROM, PRIZE, Line

CAST = ("Paula Tabor", "Ana Reyes", "Ben Okafor", "Cleo Marsh", "Dev Rao")
PAULA, ANA, BEN, CLEO, DEV = range(1, len(CAST) + 1)
ACTS = {}


def act(function):
    """Declare an act. It does one thing through the app, and then says what really happened."""
    assert function.__name__ not in ACTS
    ACTS[function.__name__] = function
    return function


class NotNow(Exception):
    """The window would not offer this act as things stand."""


def need(thing):
    if not thing:
        raise NotNow
    return thing


def days_ago(days):
    return date.today() - timedelta(days)


@dataclass(frozen=True)
class Step:
    """An act with all of its choices, so that a run can be printed and played again."""

    act: str
    person: int = ANA
    other: int = DEV
    method: str = "cash"
    amount: int = 300
    choice: int = 0  # which of several things, counting back from the latest

    def __repr__(self):
        person, other = (CAST[who - 1].split()[0].upper() for who in (self.person, self.other))
        choices = f'"{self.method}", {self.amount}, {self.choice}'
        return f'Step("{self.act}", {person}, {other}, {choices})'


class Scene:
    """Amounts that the window would show are read from the app. The laws check those too."""

    def __init__(self, club, world, step):
        self.club, self.world = club, world
        self.person, self.other = step.person, step.other
        self.method, self.amount, self.choice = step.method, step.amount, step.choice
        self.comes_to, self.goes_from = COMES_TO[step.method], GOES_FROM[step.method]
        self._night = nights.night_of(club, world.night) if world.night else None
        need({self.person, self.other} <= set(world.people))

    @property
    def night(self):
        """The open night, as it was before the act."""
        return need(self._night)

    @night.setter
    def night(self, night):
        self._night = night

    @property
    def fundraisers(self):
        return {night.id for night in nights.fundraisers(self.club)}

    @property
    def gala(self):
        need(self.night.kind == "fundraiser")
        return self.night

    def name(self, person):
        return members.person_of(self.club, person).name

    def pick(self, things):
        things = need(list(things))
        return things[-1 - self.choice % len(things)]

    def tile(self, person=None):
        """What a person's tile at the door says."""
        return door.accounts(self.club, self.night).of(person or self.person)

    def pay_in(self, person=None):
        return self.world.find("pay_in", person or self.person, self.night.id)

    def entry(self, kind, person=None, night=None, **details):
        """What a form would record, today."""
        return Entry(kind, date.today(), self.amount, person, "", self.method, night, **details)

    def a_payment(self, fits=lambda payment: True):
        """Pick a payment that the person made, or that was for the person or for nobody."""
        return self.pick(
            payment
            for payment in self.world.payments
            if {self.person, None} & {payment.payer, *(line.person for line in payment.lines)}
            and fits(payment)
        )

    def a_line(self, fits=lambda line: True):
        """Pick a line for the person or for nobody, and give its payment and its entry too."""
        payment, line = self.pick(
            (payment, line)
            for payment, line in self.world.lines()
            if line.person in (self.person, None) and fits(line)
        )
        return payment, line, next(e for e in books.all_entries(self.club) if e.id == line.id)

    def line_of(self, entry):
        return need_one((p, line) for p, line in self.world.lines() if line.id == entry.id)

    def unpaid(self, person=None):
        """The debts that the Money page lists for a person."""
        return books.settlement_of(self.club, person or self.person).unpaid

    def debt_of(self, entry):
        """The model's name for a debt that the Money page lists."""
        if entry.kind in ("prize_paid", "prize_owed"):
            return PRIZE, entry.night
        if entry.kind in ("pay_in", "lot", "dues", "billed"):
            key = entry.id if entry.kind in ("dues", "billed") else entry.item
            return self.world.find(entry.kind, entry.person, entry.night, key)
        if entry.kind in BACKING:
            return need(self.world.charge_of(self.line_behind(entry)))
        need(entry.kind == "refund")
        return self.line_of(entry)[0]

    def line_behind(self, debt):
        """The line that brought no money, for which this is its payer's debt."""
        if debt.reverses:
            return self.line_of(debt)[1].reverses
        facts = debt.person, debt.amount, debt.night
        return need_one(
            x for x in self.world.promised if (x.bounced_on, x.amount, x.night) == facts
        )

    def line_toward(self, entry, amount, why, night=None):
        """The line that pays so much of a debt that the Money page lists."""
        line = Line(why, amount, entry.person, night)
        if entry.kind in BACKING:
            line.makes_good = self.line_behind(entry)
        elif entry.kind in ("pay_in", "lot", "dues", "billed"):
            line.charge = self.debt_of(entry)
        return line


def need_one(things):
    things = list(things)
    need(len(things) == 1)
    return things[0]
