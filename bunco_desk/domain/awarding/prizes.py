"""These rules say who is in line for each prize, who wins it, and what the night nets."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.game.rolls import Scoresheet
from bunco_desk.domain.game.tally import Tally, tally
from bunco_desk.domain.model.ledger import INCOME, total
from bunco_desk.domain.model.night import FIGURES, Night
from bunco_desk.domain.model.pot import BASES, Award, Prize
from bunco_desk.domain.model.table import Mark


@dataclass(frozen=True, slots=True)
class Outcome:
    """An outcome is one prize as the night stands. `in_line` has the likeliest name first."""

    prize: Prize
    amount: Cents  # with any carry
    carry: Cents
    in_line: tuple[PersonId, ...]
    winners: tuple[PersonId, ...]  # by the rules; `award` says who really gets it
    split_unit: Cents = 1

    @property
    def due(self) -> Award:
        """Return what the rules give: equal parts for the winners.

        A shared prize is rounded down to `split_unit`, or to a cent if that would give nothing.
        """
        each = self.amount // (len(self.winners) or 1)
        if len(self.winners) > 1:
            rounded = each - each % self.split_unit
            each = rounded or each
        return tuple((person, each) for person in sorted(self.winners))

    @property
    def award(self) -> Award:
        """Return who gets what: as the room really paid it, or else as the rules give."""
        return self.due if self.prize.paid_to is None else self.prize.paid_to

    @property
    def undecided(self) -> bool:
        return bool(self.in_line) and not self.winners

    @property
    def open(self) -> bool:
        """Return whether the secretary has yet to name a winner. That holds up Finish."""
        return self.undecided and self.prize.paid_to is None

    @property
    def by_roll_off(self) -> bool:
        """Return whether it was a tie that only some of those in line won."""
        is_tie = BASES[self.prize.basis].counted and 0 < len(self.winners) < len(self.in_line)
        return is_tie and {person for person, _ in self.award} == set(self.winners)

    @property
    def unwon(self) -> bool:
        return not self.award and not self.open

    @property
    def paid_out(self) -> Cents:
        return sum(amount for _, amount in self.award)

    @property
    def odd_money(self) -> Cents:
        """Return what rounding leaves of a shared prize that is paid by the rules."""
        is_shared = len(self.winners) > 1 and self.prize.paid_to is None
        return self.amount - self.paid_out if is_shared else 0

    def cash_words(self, money: Callable[[Cents], str]) -> str:
        """Say what cash each winner gets: `$7`, `$3 each`, or in the award's order `$4 and $3`.

        A shared prize is never told by its total, which rounding can leave short of its `amount`.
        Until someone wins it, it is worth that amount.
        """
        amounts = [amount for _, amount in self.award] or [self.amount]
        if not any(amounts):
            return ""
        if len(amounts) > 1 and len(set(amounts)) == 1:
            return f"{money(amounts[0])} each"
        return listed(map(money, amounts))

    def worth_words(self, money: Callable[[Cents], str]) -> str:
        """Say what each winner gets, as every page, sheet and message does: gift, cash or both."""
        return listed(filter(None, (self.prize.gift, self.cash_words(money))))


@dataclass(frozen=True, slots=True)
class NightMoney:
    """These totals give a night's net, which goes to the kitty or to a fundraiser's cause."""

    pay_ins: Cents
    pot: Cents
    carried_in: Cents
    income: Cents
    paid_out: Cents
    carried_out: Cents
    expenses: Cents

    @property
    def net(self) -> Cents:
        takings = self.pay_ins + self.carried_in + self.income
        return takings - self.paid_out - self.carried_out - self.expenses


def outcomes(night: Night, tallies: dict[PersonId, Tally] | None = None) -> list[Outcome]:
    """Return who is in line for each prize, who wins it, and what it is worth.

    A counted prize skips the winners of an earlier prize of the same basis, or with
    `one_prize_each` of any earlier counted prize. Someone alone in line wins. Several share a
    counted cash prize if the pot splits ties; in every other case the prize is open until its
    winners are named.

    `tallies` are the night's own unless others are given.
    """
    tallies = tally(night) if tallies is None else tallies
    carries: Counter[int | str] = Counter()
    for entry in night.ledger:
        if entry.kind == "carry_in":
            # An older entry names its prize. The key 0 is no prize on the list, so it matches none.
            taker = name_key(entry.what) if entry.prize is None else entry.prize or -1
            carries[taker] += entry.amount
    taken: dict[str, set[PersonId]] = {}
    results = []
    for prize, amount in zip(night.pot.prizes, night.pot.divide(night.pot_size), strict=True):
        counted = BASES[prize.basis].counted
        if counted:
            skipped = taken.setdefault("" if night.pot.one_prize_each else prize.basis, set())
            in_line = _counted(prize.basis, {p: t for p, t in tallies.items() if p not in skipped})
        else:
            in_line = _uncounted(prize.basis, night, tallies)
        winners = [person for person in prize.winners if person in in_line]
        splits = counted and prize.gift is None and night.pot.ties == "split"
        if not winners and (splits or len(in_line) == 1):
            winners = in_line
        if counted:
            skipped.update(winners)
        carry = carries.pop(prize.key, 0) + carries.pop(name_key(prize.name), 0)
        unit = night.pot.split_unit
        results.append(Outcome(prize, amount + carry, carry, tuple(in_line), tuple(winners), unit))
    return results


def night_money(night: Night, results: list[Outcome]) -> NightMoney:
    return NightMoney(
        pay_ins=total(night.ledger, "pay_in"),
        pot=night.pot_size,
        carried_in=total(night.ledger, "carry_in"),
        income=total(night.ledger, *INCOME),
        paid_out=sum(outcome.paid_out for outcome in results),
        carried_out=total(night.ledger, "carry_out"),
        expenses=night.expenses,
    )


@dataclass(frozen=True, slots=True)
class PotSums:
    """The pot and its carries go to envelopes, undecided prizes, new carries and what is left."""

    money: NightMoney
    undecided: Cents
    left: Cents  # below zero, the kitty or the cause makes up the prizes


def pot_sums(night: Night, results: list[Outcome]) -> PotSums:
    money = night_money(night, results)
    undecided = sum(outcome.amount for outcome in results if outcome.open)
    used = money.paid_out + undecided + money.carried_out
    return PotSums(money, undecided, money.pot + money.carried_in - used)


def fixed_shortfall(night: Night) -> Cents:
    """Return by how much the fixed prizes exceed the pot."""
    return max(0, night.pot.fixed_total - night.pot_size)


def _counted(basis: str, tallies: dict[PersonId, Tally]) -> list[PersonId]:
    """Return those with the best figure. A highest count must be at least 1."""
    if basis == "even":
        return [person for person, own in tallies.items() if own.wins and own.wins == own.losses]
    if basis == "fewest_points":
        # Someone who never played a round has no score to be lowest with.
        scores = {
            person: own.points
            for person, own in tallies.items()
            if own.points is not None and (own.points or (own.wins, own.losses) != (0, 0))
        }
        best = min(scores.values(), default=0)
    else:
        figure = next(figure for figure in FIGURES if figure == basis)
        counts = {person: figures.get(figure) for person, figures in tallies.items()}
        scores = {person: number for person, number in counts.items() if number}
        best = max(scores.values(), default=0)
    return [person for person, score in scores.items() if score == best]


def _uncounted(basis: str, night: Night, tallies: dict[PersonId, Tally]) -> list[PersonId]:
    if basis == "pick":
        return list(tallies)
    if basis == "number_traveler":
        return _last_triple(night, list(tallies))
    return last_to_roll("buncos" if basis == "traveler" else "babies", night, tallies)


def last_to_roll(mark: Mark, night: Night, tallies: dict[PersonId, Tally]) -> list[PersonId]:
    """Return those who may have rolled the last bunco or baby, the likeliest first.

    Tables play at once, so that is everyone who rolled one in the last round that had one. The head
    table ends a round, which makes its last roller the likeliest. Where any total was typed, it is
    everyone who has one.
    """
    rollers: list[PersonId] = []
    for tables in reversed(night.rounds):
        rollers = [person for table in tables for person in reversed(table.marks(mark))]
        if rollers:
            break
    if any(player.typed(mark) is not None for player in night.here):
        rollers = [p for p in [*rollers, *tallies] if p in tallies and tallies[p].get(mark)]
    return list(dict.fromkeys(rollers))


def _last_triple(night: Night, everyone: list[PersonId]) -> list[PersonId]:
    """Return who may have rolled the last three of the traveling number.

    Where the rolls were not recorded, that is everyone.
    """
    triple = (night.rules.travel_number,) * 3
    if night.entry != "tables" or not night.rounds_begun:
        return everyone
    for index, tables in reversed(list(enumerate(night.rounds))):
        if any(table.has_results and not table.rolls for table in tables):
            return everyone
        rollers = [
            rolled.credit
            for number, table in enumerate(tables)
            if triple in table.rolls
            for rolled in reversed(Scoresheet(tables, number, index, night.rules).history)
            if rolled.roll == triple and rolled.credit
        ]
        if rollers:
            return list(dict.fromkeys(rollers))
    return []
