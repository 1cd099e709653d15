"""Presets are ready-made ways to play. This module also refuses terms that cannot go together."""

from dataclasses import dataclass, replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import checked_amount
from bunco_desk.domain.model.house_rules import rules_as_dict, rules_from_dict
from bunco_desk.domain.model.pot import BABY_BASES, BASES, STANDARD_PRIZES, Pot, Prize
from bunco_desk.domain.model.rules import Rules

MAX_PRIZES = 200


@dataclass(frozen=True, slots=True)
class Preset:
    """A preset gives a name to a set of house rules and a pot."""

    name: str
    explanation: str = ""
    rules: Rules = Rules()
    pot: Pot = Pot()


def without_baby_prizes(pot: Pot) -> Pot:
    return replace(pot, prizes=tuple(p for p in pot.prizes if p.basis not in BABY_BASES))


def _gifts(gift: str, pay_in: int = 0) -> Pot:
    return Pot(pay_in, prizes=tuple(Prize(p.name, p.basis, gift=gift) for p in STANDARD_PRIZES))


FUNDRAISER = Preset(
    "Fundraiser",
    "Three sets and gifts for prizes, so that the pay-ins go to the cause.",
    Rules(sets=3),
    _gifts("A gift", pay_in=2500),
)
PRESETS = (
    Preset("Standard", "Four sets, and five prizes from the pot."),
    Preset("Short night", "The standard game in three sets.", Rules(sets=3)),
    Preset("Gifts, no money", "Nobody pays in; the five prizes are gifts.", pot=_gifts("A gift")),
    Preset(
        "Kids",
        "Three sets, no babies, no pay-in, and candy for prizes.",
        Rules(sets=3, baby_points=0),
        without_baby_prizes(_gifts("Candy")),
    ),
    Preset("Speed", "A timer ends each round after two minutes.", Rules(round_seconds=120)),
    Preset("No partners", "Everyone scores alone.", Rules(partners="none")),
    Preset("Couples", "Partners change, and couples named under Members are kept apart."),
    FUNDRAISER,
)


def with_split_of(preset: Preset, pot: Pot) -> Preset:
    """Give a preset this pot's `split_unit`, so that the club's rounding of ties stays."""
    return replace(preset, pot=replace(preset.pot, split_unit=pot.split_unit))


@dataclass(frozen=True, slots=True)
class Conflict:
    """A conflict names the settings that cannot go together, and says why."""

    keys: tuple[str, ...]
    reason: str


def conflicts(rules: Rules, pot: Pot) -> list[Conflict]:
    clashes = []
    if rules.partners == "fixed" and rules.extra_players == "sit_out":
        reason = "Pairs cannot stay together all night if single players sit out."
        clashes.append(Conflict(("partners", "extra_players"), reason))
    if rules.travel_number is None and any(p.basis == "number_traveler" for p in pot.prizes):
        reason = "A prize for the traveling number needs a traveling number."
        clashes.append(Conflict(("number_traveler", "travel_number"), reason))
    return clashes


def check_terms(rules: Rules, pot: Pot) -> None:
    """Refuse rules and prizes that no night could be played under."""
    rules_from_dict(rules_as_dict(rules))
    for conflict in conflicts(rules, pot):
        raise Refusal(f"{' and '.join(conflict.keys)}: {conflict.reason}")
    for amount in (pot.pay_in, pot.set_aside, pot.unit, pot.split_unit):
        checked_amount(amount)
    if pot.unit == 0:
        raise Refusal("The unit that prizes are rounded to must be at least 0.01.")
    if pot.split_unit == 0:
        raise Refusal("The unit that a shared prize is rounded to must be at least 0.01.")
    if not 0 <= (pot.set_aside_percent or 0) <= 100:
        raise Refusal("The set_aside percentage must be from 0 to 100.")
    if len(pot.prizes) > MAX_PRIZES:
        raise Refusal(f"A night can have at most {MAX_PRIZES} prizes.")
    for prize in pot.prizes:
        if prize.basis not in BASES:
            raise Refusal(f"“{prize.basis}” is not something that a prize can be for.")
        if [prize.share, prize.amount, prize.gift].count(None) != 2:
            raise Refusal(f"“{prize.name}” needs exactly one of a share, an amount and a gift.")
        checked_amount(prize.amount or 0)
