"""A model of real pockets: who handed over what, and who is really owed what.

It is written from docs/money.md, and imports nothing of the app. It has no ledger, claims or voids:
only the payments that really happened, and the charges as they now stand. Amounts are cents.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date

COMES_TO = {"cash": "cash", "check": "checks", "venmo": "venmo"}
GOES_FROM = COMES_TO | {"check": "bank"}

# What a line can be for. The first four are someone's own money, and change a balance.
PAY_IN, ACCOUNT, REFUND, PRIZE = "a pay-in or a lot", "on account", "paid back", "a prize"
TAKINGS, CHANGE, CAUSE, KITTY, BOUNCE = "takings", "change left", "the cause", "kitty", "a bounce"
PERSONAL = (PAY_IN, ACCOUNT, REFUND, PRIZE)


@dataclass(eq=False)
class Charge:
    """A pay-in, a lot, wares or dues. One that is gone has no amount, and lines may name it."""

    kind: str
    debtor: int
    amount: int
    night: int | None = None
    key: int | None = None  # of a lot, or the id of wares or dues
    recorded: int = 0
    is_gone: bool = False
    was_passed: bool = False
    uses_later_credit: bool = False

    @property
    def place(self):
        return self.kind, self.debtor, self.night, self.key


@dataclass(eq=False)
class Line:
    """So much of a payment, for one thing. Below zero, it left the club."""

    why: str
    amount: int
    person: int | None = None  # whom it was for
    night: int | None = None  # where it was written
    charge: Charge | None = None
    prize: int | None = None  # the place on its night's list of the prize that it paid or came from
    reverses: "Line | None" = None
    makes_good: "Line | None" = None  # a line that bounced
    bounced_on: int | None = None  # who owes it again; 0 for income
    deposit: "Transfer | None" = None
    id: int | None = None  # copied from the books


@dataclass(eq=False)
class Payment:
    """One real passing of money."""

    payer: int | None
    account: str
    lines: list[Line]
    recorded: int
    has_details: bool = False  # it is more than a plain tick
    is_confirmed: bool = False  # by a statement
    id: int | None = None  # these two are copied from the books
    day: date = date.min

    @property
    def total(self):
        return sum(line.amount for line in self.lines)

    @property
    def deposit(self):
        return next((line.deposit for line in self.lines if line.deposit), None)


@dataclass(eq=False)
class Transfer:
    source: str
    destination: str
    amount: int


@dataclass(eq=False)
class Purchase:
    """What a volunteer bought for the club out of her own pocket."""

    person: int
    amount: int
    night: int | None
    day: date
    recorded: int


@dataclass
class World:
    people: list[int]
    night: int | None = None  # the one that the secretary has open
    acts: int = 0  # how many there have been
    payments: list[Payment] = field(default_factory=list)
    transfers: list[Transfer] = field(default_factory=list)
    charges: list[Charge] = field(default_factory=list)
    promised: list[Line] = field(default_factory=list)  # see `promise`
    purchases: list[Purchase] = field(default_factory=list)
    forgiven: Counter = field(default_factory=Counter)  # by person and debt
    won: dict = field(default_factory=dict)  # of each night that is over, by prize and person
    to_give_back: dict = field(default_factory=dict)  # of each reopened night, by person

    # What happens

    def hand_over(self, payer, account, *lines, has_details=False):
        """Money really changes hands."""
        payment = Payment(payer, account, [one for one in lines if one.amount], self.acts)
        payment.has_details = has_details
        if payment.lines:
            self.payments.append(payment)
        return payment

    def strike_out(self, lines):
        """These lines never happened."""
        lines = list(lines)
        assert not any(line.deposit for line in lines), "Law 5: the check was deposited."
        for payment in self.payments:
            payment.lines = [line for line in payment.lines if line not in lines]
        self.payments = [payment for payment in self.payments if payment.lines]
        for _, line in self.lines():
            assert line.reverses not in lines, "A payment that bounced did happen."
        for bounce in lines:
            if bounce.reverses:
                bounce.reverses.bounced_on = None

    def move_line(self, payment, line, **facts):
        """A line was paid otherwise, or by someone else, and so is a payment apart."""
        moved = replace(payment, lines=[line], id=None, **facts)
        if (moved.payer, moved.account) == (payment.payer, payment.account):
            return
        assert moved.account == payment.account or not line.deposit, "Law 5"
        payment.lines.remove(line)
        place = self.payments.index(payment) + 1
        alike = (p for p in self.payments[place:] if p.id is None and p.recorded == moved.recorded)
        if fellow := next((p for p in alike if p.account == moved.account), None):
            fellow.lines.append(line)
        else:
            self.payments.insert(place, moved)
        self.payments = [payment for payment in self.payments if payment.lines]

    def charge(self, kind, debtor, amount, night=None, key=None):
        """Make a new charge, in place of any that was there."""
        self.drop(self.find(kind, debtor, night, key))
        self.charges.append(Charge(kind, debtor, amount, night, key, self.acts))
        return self.charges[-1]

    def promise(self, person, amount, charge):
        """A person's credit is to pay so much of another's charge. It is owed like a bounce."""
        if amount > 0:
            self.promised.append(
                Line(PAY_IN, amount, None, charge.night, charge, bounced_on=person)
            )

    def drop(self, charge):
        if charge:
            self.charges.remove(charge)
            charge.amount, charge.is_gone = 0, True

    def rename(self, old, new):
        """Two records turn out to be of one person."""
        things = [*self.payments, *self.charges, *self.purchases, *self.promised]
        things += (x for _, line in self.lines() for x in (line, line.charge) if x)
        for thing in things:
            for name in ("payer", "person", "debtor", "bounced_on"):
                if getattr(thing, name, None) == old:
                    setattr(thing, name, new)
        for by_person in self.to_give_back.values():
            by_person[new] += by_person.pop(old, 0)
        for who, debt in [key for key in self.forgiven if key[0] == old]:
            self.forgiven[new, debt] += self.forgiven.pop((who, debt))
        for won in self.won.values():
            for prize, who in [key for key in won if key[1] == old]:
                won[prize, new] += won.pop((prize, who))
        self.people.remove(old)

    def settle_down(self):
        """After any act: forgiveness shrinks with its debt, and never becomes credit."""
        for person, debt in list(self.forgiven):
            most = self.debts(person).get(debt, 0)
            self.forgiven[person, debt] = min(self.forgiven[person, debt], most)
        self.forgiven = +self.forgiven
        self.acts += 1

    # What is so

    def lines(self):
        return [(payment, line) for payment in self.payments for line in payment.lines]

    def good_lines(self):
        """The lines of people's own money that did not bounce."""
        return [(p, one) for p, one in self.lines() if one.why in PERSONAL and not one.bounced_on]

    def find(self, kind, debtor, night, key=None):
        return next((c for c in self.charges if c.place == (kind, debtor, night, key)), None)

    def accounts(self):
        held = Counter()
        for payment in self.payments:
            held[payment.account] += payment.total
        for transfer in self.transfers:
            held[transfer.source] -= transfer.amount
            held[transfer.destination] += transfer.amount
        return {account: amount for account, amount in held.items() if amount}

    def checks_waiting(self):
        """The lines of the checks that have been neither deposited nor handed back."""
        lines = [(payment, line) for payment, line in self.lines() if payment.account == "checks"]
        gone = [line.reverses for _, line in lines]
        return [(p, x) for p, x in lines if x.amount > 0 and not x.deposit and x not in gone]

    def pocket(self, person):
        """What has really left a person's pocket for the club, less what has come back."""
        return sum(line.amount for payment, line in self.good_lines() if payment.payer == person)

    def charge_of(self, line):
        """The charge that a line is for. Making a bounce good is paying for what it was for."""
        if line.makes_good:
            return self.charge_of(line.makes_good) if line.makes_good in self.owed_lines() else None
        return line.charge

    def owed_lines(self):
        """The lines that brought no money, and that someone owes instead."""
        return [*(line for _, line in self.lines() if line.bounced_on), *self.promised]

    def shares(self, charge):
        """Who bears how much of a charge. What others took on comes first, real money foremost."""
        offers = [
            (payment.payer, line.amount)
            for payment, line in sorted(self.good_lines(), key=lambda pair: pair[0].day)
            if self.charge_of(line) is charge and payment.payer != charge.debtor
        ]
        offers += (
            (line.bounced_on, self.not_made_good(line))
            for line in self.owed_lines()
            if self.charge_of(line) is charge
        )
        offered = Counter()
        for person, amount in offers:
            offered[person] += amount
        shares, left = Counter(), charge.amount
        for person, amount in offered.items():
            if person != charge.debtor:
                shares[person] = max(0, min(left, amount))
                left -= shares[person]
        shares[charge.debtor] = left
        return +shares

    def not_made_good(self, bounced):
        again = sum(line.amount for _, line in self.lines() if line.makes_good is bounced)
        return max(0, bounced.amount - again)

    def paid_for(self, charge, person):
        """What a person handed over for this very charge, or for one that was in its place."""

        def is_for_it(line):
            named = self.charge_of(line)
            is_waiting = named and named.is_gone and named.place == charge.place
            return named is charge or (is_waiting and person == named.debtor and line.night)

        own = (line for payment, line in self.good_lines() if payment.payer == person)
        return sum(line.amount for line in own if is_for_it(line))

    def handed(self, night):
        """What a night has handed over, by prize and person."""
        handed = Counter()
        for _, line in self.lines():
            if (line.why, line.night) == (PRIZE, night):
                handed[line.prize, line.person] -= line.amount
        return handed

    def handed_too_much(self, night, person):
        """What a person has had beyond the night's awards. Below zero, a prize is still due."""
        handed = sum(n for (_, who), n in self.handed(night).items() if who == person)
        if night in self.won:
            return handed - sum(n for (_, who), n in self.won[night].items() if who == person)
        # Until a reopened night is finished again, only what was owed back is in doubt.
        return min(handed, self.to_give_back.get(night, {}).get(person, 0))

    def prize_nights(self):
        return {line.night for _, line in self.lines() if line.why == PRIZE} | set(self.won)

    def owes(self, person):
        """A person's balance, with prizes still due. Below zero, the club owes it."""
        borne = sum(self.shares(charge)[person] for charge in self.charges)
        bought = sum(one.amount for one in self.purchases if one.person == person)
        forgiven = sum(n for (who, _), n in self.forgiven.items() if who == person)
        handed = sum(x.amount for _, x in self.lines() if (x.why, x.person) == (PRIZE, person))
        won = -handed - sum(self.handed_too_much(night, person) for night in self.prize_nights())
        return borne + self.credit_given(person) - forgiven - bought - won - self.pocket(person)

    def credit_given(self, person):
        """What a person has paid for no charge, to be another's credit, less any such gifts."""
        lines = [
            (p, x) for p, x in self.lines() if x.why == ACCOUNT and not (x.charge or x.makes_good)
        ]
        given = sum(x.amount for payment, x in lines if (x.bounced_on or payment.payer) == person)
        return given - sum(line.amount for _, line in lines if line.person == person)

    def debts(self, person):
        """What is left of each of a person's debts, before any credit or forgiveness is used."""
        debts = {c: self.shares(c)[person] - self.paid_for(c, person) for c in self.charges}
        debts |= {(PRIZE, n): self.handed_too_much(n, person) for n in self.prize_nights()}
        debts |= {p: -p.total for p, x in self.good_lines() if (x.why, p.payer) == (REFUND, person)}
        return {debt: amount for debt, amount in debts.items() if amount > 0}

    def takings(self, night):
        """What a night has raised, paid or not, and has not handed to its cause."""
        moved = (x for _, x in self.lines() if x.night == night and x.bounced_on is None)
        return (
            sum(charge.amount for charge in self.charges if charge.night == night)
            + sum(line.amount for line in moved if line.why in (TAKINGS, CHANGE, CAUSE))
            - sum(one.amount for one in self.purchases if one.night == night)
            - sum(self.won.get(night, {}).values())
        )
