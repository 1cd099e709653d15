"""The prize editor uses this to preview what a list pays, and to change how a prize is valued."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from bunco_desk.domain.basics.money import MAX_AMOUNT, Cents
from bunco_desk.domain.model.pot import Pot, Prize

_FIRST_AMOUNT: Cents = 500
_FINEST_SHARE = Decimal("0.01")


@dataclass(frozen=True, slots=True)
class Preview:
    """A preview shows what is paid in at one headcount, and what each prize would pay."""

    paid_in: Cents
    amounts: tuple[Cents, ...]

    @property
    def in_prizes(self) -> Cents:
        return sum(self.amounts)

    @property
    def left(self) -> Cents:
        """Return what the prizes leave. Below zero, they come to more than is paid in."""
        return self.paid_in - self.in_prizes


def preview(pot: Pot, pay_ins: Sequence[Cents]) -> Preview:
    return Preview(sum(pay_ins), tuple(pot.divide(pot.size(pay_ins))))


@dataclass(frozen=True, slots=True)
class ShortNight:
    """This says what fewer players would do to a list that has fixed amounts."""

    headcount: int  # one fewer than the usual
    shares: tuple[tuple[str, Cents], ...]  # what each prize that is not fixed would then pay
    most_too_few: int  # the largest headcount, up to that one, whose pot is below the amounts
    short: Cents  # by how much; 0 if no headcount is too few


def short_night(pot: Pot, headcount: int) -> ShortNight | None:
    """Return what a night with fewer players would pay, unless every prize shrinks with the pot."""
    fewer = headcount - 1
    if not pot.fixed_total or fewer < 2:
        return None
    amounts = preview(pot, [pot.pay_in] * fewer).amounts
    shares = tuple((p.name, n) for p, n in zip(pot.prizes, amounts, strict=True) if p.share)

    def size(players: int) -> Cents:
        return pot.size([pot.pay_in] * players)

    too_few = bisect_left(range(fewer + 1), pot.fixed_total, key=size) - 1
    return ShortNight(fewer, shares, too_few, pot.fixed_total - size(too_few) if too_few > 1 else 0)


def valued_as(pot: Pot, index: int, worth: str, pay_ins: Sequence[Cents]) -> Prize:
    """Return a prize as a `share`, `amount` or `gift`, paying as near as can be what it does."""
    amounts = preview(pot, pay_ins).amounts
    pays = amounts[index]
    bare = replace(pot.prizes[index], share=None, amount=None, gift=None)
    if worth == "gift":
        return replace(bare, gift="A gift")
    if worth == "amount":
        return replace(bare, amount=min(pays, MAX_AMOUNT) or _FIRST_AMOUNT)
    all_shares = sum(prize.share for prize in pot.prizes if prize.share)
    shared = sum(amount for prize, amount in zip(pot.prizes, amounts, strict=True) if prize.share)
    if not (pays and shared):
        return replace(bare, share=Decimal(1))
    exact = Decimal(all_shares) * pays / shared
    # Prefer a whole number, where that pays everyone the same.
    whole = replace(bare, share=Decimal(max(1, round(exact))))
    tried = replace(pot, prizes=(*pot.prizes[:index], whole, *pot.prizes[index + 1 :]))
    if preview(tried, pay_ins).amounts == amounts:
        return whole
    return replace(bare, share=max(_FINEST_SHARE, exact.quantize(_FINEST_SHARE)))


def with_the_rest(pot: Pot, index: int, pay_ins: Sequence[Cents]) -> list[Prize]:
    """Make one prize take what the others leave, whose shares become the amounts they pay now."""
    prizes = []
    for number, prize in enumerate(pot.prizes):
        if number == index:
            prize = replace(prize, share=Decimal(1), amount=None, gift=None)
        elif prize.share:
            prize = valued_as(pot, number, "amount", pay_ins)
        prizes.append(prize)
    return prizes
