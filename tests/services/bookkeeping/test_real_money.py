"""The books against a model of real pockets and a real cash box, through any run of actions."""

import random
import shutil
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from bunco_desk.domain.awarding.prizes import night_money, outcomes
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.accounts import checks_waiting
from bunco_desk.domain.bookkeeping.books import books as books_from
from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.domain.fundraiser.tickets import index_of
from bunco_desk.domain.model.event import Gift, Lot
from bunco_desk.domain.model.ledger import Entry, by_person
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.domain.model.seasons import ALL_TIME
from bunco_desk.services.bookkeeping import accounts, books, ledger, money
from bunco_desk.services.club import clubs, members
from bunco_desk.services.fundraiser import auction, supporters, ticket_money, tickets
from bunco_desk.services.night import calling_off, cards, door, envelopes, nights, prizes
from bunco_desk.services.reporting import counting, reports
from tests.support import DAY, NAMES

PEOPLE = range(1, 5)
POT = Pot(unwon="carry", split_unit=100, prizes=(Prize("Buncos", "buncos", amount=1100),))
COMES_TO = {"cash": "cash", "check": "checks", "venmo": "venmo", "zelle": "bank"}
GOES_FROM = COMES_TO | {"check": "bank"}


@dataclass
class Handover:
    """Real money that came into an account, or below zero left it. `pocket` is the other side."""

    account: str
    amount: int
    pocket: int | None = None
    night: int | None = None
    why: str = ""


@dataclass
class World:
    handovers: list[Handover] = field(default_factory=list)
    charges: dict = field(default_factory=dict)  # by night and person, and for a lot its key
    claims: Counter = field(default_factory=Counter)  # dues less purchases, by person
    methods: dict = field(default_factory=dict)  # of envelopes, by night and person
    to_give_back: dict = field(default_factory=dict)  # by reopened night and person
    seen: set = field(default_factory=set)  # every version of a movement that must still be there

    def move(self, *facts):
        self.handovers.append(Handover(*facts))

    def never_happened(self, night, *whys, pocket=None):
        self.handovers = [
            one
            for one in self.handovers
            if not (one.night == night and one.why in whys and pocket in (None, one.pocket))
        ]

    def sum(self, **facts):
        return sum(one.amount for one in self.handovers if facts.items() <= vars(one).items())


def version(entry):
    return entry.replaced_by or entry.id, entry.date, entry.amount, entry.method, entry.person


class Evening:
    """One thing that she does: in the room first, and then in the books."""

    def __init__(self, club, world, dice):
        self.club, self.world, self.dice = club, world, dice
        self.person, self.method = dice.choice(PEOPLE), dice.choice(list(COMES_TO))
        self.amount, self.day = dice.randrange(1, 1500), DAY + timedelta(dice.randrange(60))
        there = [night.id for night in nights.all_nights(club) if not night.cancelled]
        self.night = nights.night_of(club, dice.choice(there)) if there else None

    def new_night(self):
        kind = self.dice.choice(["club", "fundraiser"])
        nights.create_night(self.club, self.day, pot=POT, kind=kind)

    def arrive(self):
        door.check_in(self.club, self.night.id, self.person)
        self.world.charges.setdefault((self.night.id, self.person), 500)

    def pay_what_the_tile_says(self):
        account, night = door.accounts(self.club, self.night).of(self.person), self.night
        door.mark_paid(self.club, night.id, self.person, method=self.method)
        self.world.charges.setdefault((night.id, self.person), 500)
        for amount, why in (
            (account.unpaid, "pay-in"),
            (account.due(night) - account.unpaid, "debt"),
        ):
            self.world.move(COMES_TO[self.method], amount, self.person, night.id, why)

    def untick(self):
        ticks = {e.id for e in self.night.ledger if e.person == self.person and e.is_plain_tick}
        door.mark_paid(self.club, self.night.id, self.person, paid=False)
        self.world.never_happened(self.night.id, "pay-in", "debt", pocket=self.person)
        if not self.night.finished:
            self.world.seen = {seen for seen in self.world.seen if seen[0] not in ticks}

    def correct_a_result(self):
        cards.set_totals(
            self.club, self.night.id, {(self.person, "buncos"): self.dice.randrange(3)}
        )

    def rename_the_prize(self):
        prize = replace(self.night.pot.prizes[0], name=self.dice.choice(["Buncos", "Stars"]))
        nights.set_night_terms(
            self.club, self.night.id, self.night.rules, replace(self.night.pot, prizes=(prize,))
        )

    def settle(self):
        prizes.settle(self.club, self.night.id, [0])

    def reopen(self):
        prizes.reopen_night(self.club, self.night.id)
        for person in PEOPLE if self.night.finished else ():
            handed = -self.world.sum(night=self.night.id, pocket=person, why="prize")
            won = dict(outcomes(self.night)[0].award).get(person, 0)
            self.world.to_give_back[self.night.id, person] = max(0, handed - won)

    def redate(self):
        nights.describe_night(self.club, self.night.id, self.day, None, "", self.amount % 2 == 0)

    def plan_an_envelope(self):
        if (
            self.night.is_open
            and not self.world.sum(night=self.night.id, why="prize")
            and not self.night.reopened
        ):
            envelopes.keep_back(self.club, self.night.id, self.person, self.amount % 3 > 0)
            envelopes.pay_envelope_by(self.club, self.night.id, self.person, self.method)
            self.world.methods[self.night.id, self.person] = self.method

    def finish(self):
        first_time = self.night.is_open and not self.world.sum(night=self.night.id, why="prize")
        plan = envelopes.cash_plan(self.club, self.night)
        owing = door.accounts(self.club, self.night)
        prizes.finish_night(self.club, self.night.id)
        for payout in plan.payouts if first_time else ():
            person, whole = payout.envelope.person, payout.envelope.amount
            account = GOES_FROM[self.world.methods.get((self.night.id, person), "cash")]
            tonight = min(whole - payout.takes_home, owing.of(person).unpaid)
            if not payout.envelope.held_back and not payout.is_booked:
                self.world.move(account, -whole, person, self.night.id, "prize")
                self.world.move(account, tonight, person, self.night.id, "kept")
                self.world.move(
                    account,
                    whole - payout.takes_home - tonight,
                    person,
                    self.night.id,
                    "kept for a debt",
                )

    def hand_over_what_is_due(self):
        player = self.night.find_player(self.person)
        for payout in envelopes.cash_plan(self.club, self.night).payouts:
            if (
                self.night.finished
                and payout.envelope.person == self.person
                and not player.keep_back
            ):
                prizes.set_handed_over(self.club, self.night.id, self.person, True)
                account = GOES_FROM[self.world.methods.get((self.night.id, self.person), "cash")]
                self.world.move(
                    account, -payout.envelope.held_back, self.person, self.night.id, "prize"
                )

    def find_an_envelope_was_a_dollar_more(self):
        award = dict(outcomes(self.night)[0].award)
        paid = [
            one
            for one in self.world.handovers
            if (one.night, one.pocket, one.why) == (self.night.id, self.person, "prize")
        ]
        if (
            self.night.finished
            and paid
            and -sum(one.amount for one in paid) == award.get(self.person)
        ):
            award[self.person] += 100
            prizes.pay_differently(self.club, self.night.id, 0, tuple(award.items()))
            paid[-1].amount -= 100

    def cancel(self):
        night, refunds = self.night.id, self.amount % 2 == 0
        calling_off.cancel_night(self.club, night, refunds)
        for one in list(self.world.handovers) * refunds:
            if one.night == night and one.why in ("pay-in", "kept"):
                self.world.move(one.account.replace("checks", "bank"), -one.amount, one.pocket)
        self.world.charges = {key: n for key, n in self.world.charges.items() if key[0] != night}

    def delete(self):
        if self.night.event.tickets or self.night.event.lots:
            return  # the model does not follow a ticket's credit to the charge that it pays
        nights.delete_night(self.club, self.night.id)
        self.world.never_happened(self.night.id, "pay-in", "prize", "kept", "raffle")
        self.world.charges = {k: n for k, n in self.world.charges.items() if k[0] != self.night.id}

    def sell_a_ticket(self):
        night, paid = self.night, self.dice.choice([0, self.amount // 2, self.amount])
        if night.kind == "fundraiser" and not night.find_player(self.person):
            order = tickets.Order(NAMES[self.person - 1], 1, self.amount, paid, "", self.method)
            tickets.sell(self.club, night.id, order)
            self.world.charges[night.id, self.person] = self.amount
            self.world.move(COMES_TO[self.method], paid, self.person, night.id, "pay-in")

    def _unused_ticket(self):
        unused = [who for who in self.night.event.held if self.night.player(who).absent]
        if not unused:
            raise Refusal("There is none.")
        self.person = self.dice.choice(unused)
        return index_of(self.night, self.person)

    def refund_a_ticket(self):
        index = self._unused_ticket()
        back = ticket_money.refundable(self.club, self.night, index)
        ticket_money.refund_ticket(self.club, self.night.id, index, self.method)
        del self.world.charges[self.night.id, self.person]
        for one in self.world.handovers if back else ():
            if (one.night, one.pocket, one.why) == (self.night.id, self.person, "pay-in"):
                one.why = "refund"
        self.world.move(GOES_FROM[self.method], -back, self.person, self.night.id, "refund")

    def void_a_ticket(self):
        tickets.void_ticket(self.club, self.night.id, self._unused_ticket())
        del self.world.charges[self.night.id, self.person]

    def pledge_and_give(self):
        if self.night.kind == "fundraiser":
            supporters.keep_gift(self.club, self.night.id, Gift(0, "Bakery", self.day, True, 900))
            if self.amount % 2:
                gift = Entry("income", self.day, self.amount, method=self.method, party="Bakery")
                supporters.record_gift(self.club, self.night.id, gift)
                self.world.move(COMES_TO[self.method], self.amount, None, self.night.id, "raffle")

    def sell_a_lot(self):
        if self.night.kind == "fundraiser":
            key = auction.keep_lot(self.club, self.night.id, Lot(0, 0, "Quilt")).event.lots[-1].key
            auction.sell_lot(self.club, self.night.id, key, self.person, self.amount)
            self.world.charges[self.night.id, self.person, key] = self.amount

    def pay_for_a_lot(self):
        for line in [line for line in auction.lots_of(self.club, self.night) if line.left][:1]:
            auction.pay_lots(self.club, self.night.id, [line.lot.key], self.method)
            self.world.move(COMES_TO[self.method], line.left, line.winner, self.night.id, "lot")

    def write(self, kind, person=None, night=None):
        return money.record(
            self.club, Entry(kind, self.day, self.amount, person, "", self.method, night)
        )

    def pay_or_lend(self):
        self.write(self.dice.choice(["on_account", "lent"]), self.person)
        self.world.move(COMES_TO[self.method], self.amount, self.person)

    def pay_toward_her_newest_debt(self):
        for charge in books.unpaid_charges(self.club, self.person)[-1:]:
            money.record(
                self.club, Entry("on_account", self.day, self.amount, self.person, charge=charge.id)
            )
            self.world.move("cash", self.amount, self.person)

    def pay_her_back(self):
        self.write("refund", self.person)
        self.world.move(GOES_FROM[self.method], -self.amount, self.person)

    def claim(self):
        kind = self.dice.choice(["dues", "bought", "forgiven"])
        self.write(kind, self.person)
        self.world.claims[self.person] += {"dues": 1, "bought": -1}.get(kind, 0) * self.amount

    def mistype_a_raffle(self):
        typed = self.write("income", night=self.night.id)
        self.world.seen.add(version(typed))
        money.correct(self.club, replace(typed, amount=self.amount * 10))
        self.world.move(COMES_TO[self.method], self.amount * 10, None, self.night.id, "raffle")

    def take_a_check_that_bounces(self):
        self.method = "check"
        check = self.write("on_account", self.person)
        if self.amount % 2 and check in checks_waiting(books.all_entries(self.club)):
            money.deposit(self.club, 100, [check], self.day)
            self.world.move("cash", -100)
            self.world.move("bank", 100)
            money.bounce(self.club, check, self.day)
        else:
            money.bounce(self.club, check, self.day, account="checks")

    def transfer(self):
        money.move_money(self.club, "venmo", "bank", self.amount, self.day, fee=25)
        self.world.move("venmo", -self.amount - 25)
        self.world.move("bank", self.amount)

    def lose_a_quarter_and_count(self):
        in_box = self.world.sum(account="cash") - 25
        if in_box >= 0:
            assert counting.keep_count(self.club, Count(date.today(), in_box)).over == -25
            self.world.move("cash", -25)


WEIGHTS = dict.fromkeys((name for name in vars(Evening) if name[0] != "_" and name != "write"), 1)
WEIGHTS |= {
    "pay_what_the_tile_says": 6,
    "arrive": 3,
    "correct_a_result": 6,
    "finish": 4,
    "settle": 3,
}
WEIGHTS |= {"sell_a_ticket": 5, "refund_a_ticket": 2, "sell_a_lot": 2, "pay_for_a_lot": 2}
WEIGHTS |= {"hand_over_what_is_due": 3, "plan_an_envelope": 3, "delete": 0.4, "cancel": 0.4}


def test_each_account_and_each_pocket_holds_what_the_model_does(empty_file, tmp_path_factory):
    class RealMoney(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.club = clubs.open_club(
                shutil.copy(empty_file, tmp_path_factory.mktemp("real") / "c.bunco")
            )
            members.add_people(self.club, NAMES[:4])
            self.world, self.before = World(), None

        @rule(seed=st.integers())
        def work(self, seed):
            dice = random.Random(seed)
            for _ in range(10):
                evening, last, world = (
                    Evening(self.club, self.world, dice),
                    self.club.next_undo(),
                    deepcopy(self.world),
                )
                (name,) = dice.choices(list(WEIGHTS), list(WEIGHTS.values()))
                with suppress(Refusal):
                    getattr(evening, name if evening.night else "new_night")()
                self.world.seen |= {
                    version(e) for e in books.all_entries(self.club) if e.is_movement
                }
                self.before = last, world

        @rule()
        def undo(self):
            if self.before:
                last, self.world = self.before
                while self.club.next_undo() != last:
                    self.club.undo()

        @invariant()
        def accounts_hold_the_real_money(self):
            held = {one.key: n for one, n in accounts.account_balances(self.club).items() if n}
            real = {key: self.world.sum(account=key) for key in ("cash", "checks", "bank", "venmo")}
            assert held == {key: n for key, n in real.items() if n}
            figures = reports.figures_of_period(self.club, ALL_TIME)
            headings = {night.id: night for night in nights.all_nights(self.club)}
            assert books.club_books(self.club) == books_from(books.all_entries(self.club), headings)
            assert (
                figures.opening + figures.result
                == figures.closing
                == books.club_books(self.club).held
                == sum(real.values())
            )

        @invariant()
        def balances_follow_from_pockets_and_are_explained(self):
            club, world = self.club, self.world
            played = [nights.night_of(club, night.id) for night in nights.all_nights(club)]
            for person in PEOPLE:
                charged = sum(n for key, n in world.charges.items() if key[1] == person)
                won = sum(
                    dict(outcome.award).get(person, 0)
                    for night in played
                    if night.finished
                    for outcome in outcomes(night)
                )
                # Until a reopened night is finished again, what it rightly handed her is won.
                won -= sum(
                    world.sum(night=n.id, pocket=person, why="prize")
                    + world.to_give_back.get((n.id, person), 0)
                    for n in played
                    if n.is_open
                )
                # Forgiveness shrinks with its charge, which test_laws.py follows.
                forgiven = by_person(books.all_entries(club), "forgiven").get(person, 0)
                owes = charged + world.claims[person] - forgiven - won - world.sum(pocket=person)
                assert books.balance_of(club, person) == owes
                assert sum(line.amount for line in books.explain_balance(club, person)) == owes
                settlement = books.settlement_of(club, person)
                assert settlement.owed == books.club_books(club).owed.get(person, 0)
                for night in (n for n in played if any(p.person == person for p in n.coming)):
                    at_door, charge = (
                        door.accounts(club, night).of(person),
                        settlement.of_night(night.id),
                    )
                    assert (at_door.unpaid, at_door.paid) == (charge.left, charge.paid)
            for night in played:
                assert (
                    reports.figures_of_night(club, night).result
                    == night_money(night, outcomes(night)).net
                )

        @invariant()
        def no_movement_is_gone(self):
            assert self.world.seen <= {
                version(line.entry) for line in ledger.ledger_lines(self.club)
            }

        def teardown(self):
            self.club.close()

    run_state_machine_as_test(
        RealMoney,
        settings=settings(phases=[Phase.generate], max_examples=15, stateful_step_count=14),
    )
