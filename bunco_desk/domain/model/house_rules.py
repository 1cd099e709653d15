"""Each house rule is declared once here, with its file key, allowed values and wording."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.model.later_keys import FIRST_KEYS, later_keys
from bunco_desk.domain.model.rules import FACES, Rules

MAX_SETS = 8
MAX_ROUNDS = MAX_SETS * len(FACES)


@dataclass(frozen=True, slots=True)
class Choice:
    """A choice is one value that a house rule can take, with its words for the form."""

    value: str
    label: str
    explanation: str


@dataclass(frozen=True, slots=True)
class HouseRule:
    """A rule is one of `choices`, or a number within `bounds`, or else a list of faces."""

    key: str
    label: str
    explanation: str = ""
    choices: tuple[Choice, ...] = ()
    bounds: tuple[int, int] | None = None
    unit: str = ""
    off: str = ""  # what no value is called, for a rule that can be left unset
    suggested: int = 1  # where such a rule starts when it is switched on
    rare: bool = True
    matters: Callable[[Rules], bool] = lambda rules: True

    def choice(self, rules: Rules) -> Choice:
        return next(c for c in self.choices if c.value == getattr(rules, self.key))


def _has_partners(rules: Rules) -> bool:
    return rules.partners != "none"


def _has_ghosts(rules: Rules) -> bool:
    return _has_partners(rules) and rules.extra_players == "ghosts"


# fmt: off
HOUSE_RULES: tuple[HouseRule, ...] = (
    HouseRule("sets", "Sets in a night", "A set is one round for each number you roll for.",
              bounds=(1, MAX_SETS), unit="set", rare=False),
    HouseRule("targets", "Numbers to roll for",
              "Some clubs skip the 1s; some roll only for 6s.", rare=False),
    HouseRule("partners", "Partners", rare=False, choices=(
        Choice("change", "Partners change", "A new partner after every move. Couples are kept apart."),
        Choice("fixed", "Same partner all night", "Pairs move together. Couples start as pairs."),
        Choice("none", "No partners", "Everyone scores alone. Top scorers move up, the rest down."),
    )),
    HouseRule("rotation", "Who moves", rare=False, matters=_has_partners, choices=(
        Choice("ladder", "Winners up, losers down",
               "Winners stay at the head table, and losers stay at the last."),
        Choice("head_losers_to_last", "Winners up, head losers to the last table",
               "Other losers stay put, and so do the head table's winners."),
        Choice("losers_move", "Losers move on",
               "Winners stay. Losers go up one, and from the head to the last table."),
        Choice("winners_move", "Winners move on",
               "Losers stay. Winners go up one, and from the head to the last table."),
    )),
    HouseRule("extra_players", "When the tables aren't full", rare=False, matters=_has_partners, choices=(
        Choice("ghosts", "Ghosts fill the seats", "A ghost moves like a player, and wins nothing."),
        Choice("sit_out", "Extra players sit out", "They take turns resting: neither a win nor a loss."),
    )),
    HouseRule("baby_points", "A baby bunco scores",
              "Three of a kind of any other number. Choose 0 to play without babies.",
              bounds=(0, 1000), unit="point", rare=False),
    HouseRule("move_every", "Move after", "Seats stay this long; the last round decides who moves.",
              bounds=(1, MAX_ROUNDS), unit="round"),
    HouseRule("ghost", "A ghost's turn", matters=_has_ghosts, choices=(
        Choice("partner_rolls", "Its partner rolls for it", "The points go to their side."),
        Choice("never_rolls", "It never rolls", "The dice skip its seat."),
    )),
    HouseRule("ghost_buncos", "A ghost's buncos and babies",
              matters=lambda r: _has_ghosts(r) and r.ghost == "partner_rolls", choices=(
        Choice("partner", "Go to its partner", "They are marked on the partner's own card."),
        Choice("nobody", "Go to nobody", "The side gets the points, and nobody marks them."),
    )),
    HouseRule("bunco_points", "A bunco scores", "Three of the number you are rolling for.",
              bounds=(1, 1000), unit="point"),
    HouseRule("bell_points", "The bell rings at", "When a side at the head table gets there.",
              bounds=(1, 1000), unit="point", matters=lambda r: r.round_seconds is None),
    HouseRule("bell", "At the bell", choices=(
        Choice("finish_turn", "Finish the turn", "A bunco at the head table still ends it at once."),
        Choice("stop", "Stop at once", "Play ends everywhere, even in the middle of a turn."),
    )),
    HouseRule("round_seconds", "Speed bunco", "A timer ends each round, and points do not.",
              bounds=(1, 3600), unit="second", off="No timer", suggested=120),
    HouseRule("tie", "Level at the bell", choices=(
        Choice("turn_each", "Everyone takes a turn", "One whole turn each, until a side is ahead."),
        Choice("roll_each", "Each side rolls once", "The most dice on the number wins."),
    )),
    HouseRule("snake_eyes", "Snake eyes", choices=(
        Choice("off", "Not played", "1s are like any other number."),
        Choice("wipe", "Three 1s wipe the score", "The side goes back to 0, unless rolling for 1s."),
        Choice("gentle", "Two 1s cost 5 points", "Never below 0, and not when rolling for 1s."),
    )),
    HouseRule("travel_number", "Traveling number",
              "For a prize that goes to the last three of this number.",
              bounds=(1, 6), off="None", suggested=2),
)
# fmt: on
RULES_BY_KEY = {rule.key: rule for rule in HOUSE_RULES}


def rules_as_dict(rules: Rules) -> dict[str, Any]:
    """Return the rules as files hold them. A later rule is left out while it is standard."""
    first = {key: getattr(rules, key) for key in RULES_BY_KEY if key in FIRST_KEYS}
    return first | {"targets": list(rules.targets)} | later_keys(rules)


def rules_from_dict(values: Mapping[str, object]) -> Rules:
    """Build rules from a file's keys. Those left out are standard; unknown ones are refused."""
    fields: dict[str, Any] = {}
    for key, value in values.items():
        if key not in RULES_BY_KEY:
            raise Refusal(f"“{key}” is not a house rule. They are: {', '.join(RULES_BY_KEY)}.")
        with at(key):
            fields[key] = _checked_value(RULES_BY_KEY[key], value)
    return Rules(**fields)


def _checked_value(rule: HouseRule, value: object) -> object:
    shown = f"“{str(value)[:40]}” is not allowed."
    if rule.choices:
        allowed = [choice.value for choice in rule.choices]
        if value not in allowed:
            raise Refusal(f"{shown} It can be {listed(allowed, 'or')}.")
    elif rule.bounds:
        low, high = rule.bounds
        is_switched_off = value is None and rule.off
        is_in_bounds = type(value) is int and low <= value <= high
        if not (is_switched_off or is_in_bounds):
            raise Refusal(f"{shown} It must be a whole number from {low} to {high}.")
    else:
        if not (
            isinstance(value, list)
            and 1 <= len(value) <= len(FACES)
            and all(type(face) is int and face in FACES for face in value)
        ):
            raise Refusal(f"{shown} It must be a list of one to six faces, each from 1 to 6.")
        return tuple(value)
    return value


def describe_movement(rules: Rules) -> str:
    """Say who moves (`winners up, losers down`), with any unusual rule on partners or timing."""
    if rules.partners == "none":
        return "no partners"
    words = [RULES_BY_KEY["rotation"].choice(rules).label.lower()]
    if rules.partners == "fixed":
        words.append("fixed partners")
    if rules.move_every > 1:
        words.append(f"every {count(rules.move_every, 'round')}")
    return ", ".join(words)
