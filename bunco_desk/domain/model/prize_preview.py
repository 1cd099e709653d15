"""What a prize list pays at a given headcount, and changing the way a prize is valued."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from bunco_desk.domain.basics.money import MAX_AMOUNT, Cents
from bunco_desk.domain.model.pot import Pot, Prize

_FIRST_AMOUNT: Cents = 500
_FINEST_SHARE = Decimal("0.01")


@dataclass(frozen=True, slots=True)
class Preview:
    paid_in: Cents
    amounts: tuple[Cents, ...]

    @property
    def in_prizes(self) -> Cents:
        return sum(self.amounts)

    @property
    def left(self) -> Cents:
        """Below zero, the prizes come to more than is paid in."""
        return self.paid_in - self.in_prizes


def preview(pot: Pot, pay_ins: Sequence[Cents]) -> Preview:
    return Preview(sum(pay_ins), tuple(pot.divide(pot.size(pay_ins))))


def valued_as(pot: Pot, index: int, worth: str, pay_ins: Sequence[Cents]) -> Prize:
    """A prize as a `share`, an `amount` or a `gift`, paying as near as can be what it does now."""
    prize, amounts = pot.prizes[index], preview(pot, pay_ins).amounts
    bare, pays = replace(prize, share=None, amount=None, gift=None), amounts[index]
    if worth == "gift":
        return replace(bare, gift="A gift")
    if worth == "amount":
        return replace(bare, amount=min(pays, MAX_AMOUNT) or _FIRST_AMOUNT)
    others = [(p.share, n) for p, n in zip(pot.prizes, amounts, strict=True) if p.share]
    shares, shared = sum(share for share, _ in others), sum(n for _, n in others)
    if not (pays and shared):
        return replace(bare, share=Decimal(1))
    exact = Decimal(shares) * pays / shared
    # A whole number, where that pays everyone the same.
    whole = replace(bare, share=Decimal(max(1, round(exact))))
    tried = replace(pot, prizes=(*pot.prizes[:index], whole, *pot.prizes[index + 1 :]))
    if preview(tried, pay_ins).amounts == amounts:
        return whole
    return replace(bare, share=max(_FINEST_SHARE, exact.quantize(_FINEST_SHARE)))


def with_the_rest(pot: Pot, index: int, pay_ins: Sequence[Cents]) -> list[Prize]:
    """One prize takes what the others leave. Their shares become the amounts that they pay now."""
    return [
        replace(prize, share=Decimal(1), amount=None, gift=None)
        if number == index
        else valued_as(pot, number, "amount", pay_ins)
        if prize.share
        else prize
        for number, prize in enumerate(pot.prizes)
    ]
