"""A pot has a night's pay-in and prize list, and divides the money among the prizes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId

Award: TypeAlias = tuple[tuple[PersonId, Cents], ...]


@dataclass(frozen=True, slots=True)
class Basis:
    """A basis says what a prize is for. A `counted` one is ranked by a score card's figure."""

    key: str
    label: str
    counted: bool
    unwon: str  # why nobody is in line


BASES = {
    basis.key: basis
    for basis in (
        Basis("wins", "Most wins", True, "Nobody has a win"),
        Basis("buncos", "Most buncos", True, "Nobody has a bunco"),
        Basis("babies", "Most baby buncos", True, "Nobody has a baby bunco"),
        Basis("traveler", "Last bunco (the traveler)", False, "Nobody has a bunco"),
        Basis("losses", "Most losses", True, "Nobody has a loss"),
        Basis("points", "Most points", True, "Nobody has points"),
        Basis("fewest_points", "Fewest points", True, "Nobody has points"),
        Basis("even", "As many wins as losses", True, "Nobody came out even"),
        Basis("baby_traveler", "Last baby bunco", False, "Nobody has a baby bunco"),
        Basis("number_traveler", "Last three of the traveling number", False, "Nobody rolled it"),
        Basis("pick", "Picked or drawn", False, "Nobody is here"),
    )
}
BABY_BASES = ("babies", "baby_traveler")


@dataclass(frozen=True, slots=True)
class Prize:
    """A prize is worth exactly one of a `share` of the pot, a fixed `amount` or a `gift`."""

    name: str
    basis: str
    share: Decimal | None = None
    amount: Cents | None = None
    gift: str | None = None
    # What was decided on the night:
    winners: tuple[PersonId, ...] = ()
    paid_to: Award | None = None
    stands: bool = False  # `paid_to` was left standing by a correction, and can be settled
    # What finishing will hold back. From then on the ledger says what is still due.
    handed_over: bool = True
    held_for: tuple[PersonId, ...] = ()
    key: int = field(default=0, compare=False)  # which of its night's prizes it is; 0 until saved

    def undecided(self) -> "Prize":
        """Return the prize's terms, without anything that was decided on one night."""
        return Prize(self.name, self.basis, self.share, self.amount, self.gift)

    def holds_back(self, person: PersonId) -> bool:
        return not self.handed_over or person in self.held_for


STANDARD_PRIZES = (
    Prize("Most Wins", "wins", Decimal(4)),
    Prize("Most Buncos", "buncos", Decimal(3)),
    Prize("Most Baby Buncos", "babies", Decimal(2)),
    Prize("Traveler", "traveler", Decimal(2)),
    Prize("Most Losses", "losses", Decimal(1)),
)


ROUND_MONEY: Cents = 100  # the `split_unit` of a club that is started in the window


@dataclass(frozen=True, slots=True)
class Pot:
    """A pot's terms say what each player pays in, what is set aside and what the prizes are."""

    pay_in: Cents = 500
    set_aside: Cents = 0  # from each player
    set_aside_percent: Decimal | None = None  # in place of `set_aside`
    unit: Cents = 100
    ties: Literal["split", "roll_off"] = "split"
    unwon: Literal["keep", "carry"] = "keep"
    one_prize_each: bool = False
    prizes: tuple[Prize, ...] = STANDARD_PRIZES
    split_unit: Cents = 1  # what the parts of a shared prize are rounded down to

    def undecided(self) -> "Pot":
        """Return the same terms, without anything that belongs to one night."""
        return replace(self, prizes=tuple(prize.undecided() for prize in self.prizes))

    def size(self, pay_ins: Sequence[Cents]) -> Cents:
        """Return what these pay-ins leave for prizes once the set-aside has come off.

        That is a percentage of their total, rounded down to a cent, or else an amount from each
        player, at most that player's pay-in.
        """
        total = sum(pay_ins)
        if self.set_aside_percent is not None:
            return total - total * Fraction(self.set_aside_percent) // 100
        return total - sum(min(self.set_aside, pay_in) for pay_in in pay_ins)

    def takes_the_rest(self, prize: Prize) -> bool:
        """Return whether this is the only prize that is worth a share."""
        return bool(prize.share) and sum(bool(other.share) for other in self.prizes) == 1

    @property
    def fixed_total(self) -> Cents:
        return sum(prize.amount or 0 for prize in self.prizes)

    def divide(self, size: Cents) -> list[Cents]:
        """Return each prize's amount out of a pot of this size.

        Fixed amounts come first, and are paid even if they exceed it. Shares divide the rest in
        whole units: each gets the whole part of its due, and the units left over go one each to the
        largest remainders, the earlier prize first among equals.
        """
        shares = [Fraction(prize.share or 0) for prize in self.prizes]
        total = sum(shares)
        units = max(0, size - self.fixed_total) // self.unit if total else 0
        dues = [units * share / total if share else Fraction(0) for share in shares]
        counts = [int(due) for due in dues]
        by_remainder = sorted(range(len(dues)), key=lambda index: counts[index] - dues[index])
        for index in by_remainder[: units - sum(counts)]:
            counts[index] += 1
        return [(p.amount or 0) + n * self.unit for p, n in zip(self.prizes, counts, strict=True)]
