"""The rules or the pot of a night can be changed even while it is under way."""

from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.game.paper import with_losses_refilled
from bunco_desk.domain.game.reseating import refitted
from bunco_desk.domain.game.rolls import Scoresheet
from bunco_desk.domain.model.night import BLANK, Night
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.presets import check_terms
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import Round


def with_terms(night: Night, rules: Rules, pot: Pot) -> Night:
    """Give a night other rules and another pot. Refuse a change that would lose a result."""
    check_terms(rules, pot)
    begun = night.rounds_begun
    entered = max([begun, *(len(player.card.rstrip(BLANK)) for player in night.players)])
    if entered > rules.round_count:
        raise Refusal(
            f"This night has results for {count(entered, 'round')}, "
            f"and these rules allow only {rules.round_count}."
        )
    if begun and (rules.partners == "none") != (night.rules.partners == "none"):
        raise Refusal("A night cannot change to or from “No partners” once it has results.")
    # Whoever was charged the night's usual pay-in is charged the new one.
    ledger = tuple(
        replace(entry, amount=pot.pay_in)
        if entry.kind == "pay_in" and entry.amount == night.pot.pay_in and not entry.what
        else entry
        for entry in night.ledger
    )
    rounds = night.rounds[: rules.round_count]
    if rules != night.rules:
        rounds = tuple(_rescored(tables, index, rules) for index, tables in enumerate(rounds))
    changed = replace(night, rules=rules, pot=pot, rounds=rounds, ledger=ledger)
    return refitted(with_losses_refilled(night, changed))


def _rescored(tables: Round, index: int, rules: Rules) -> Round:
    try:
        return tuple(
            Scoresheet(tables, number, index, rules).result() if table.rolls else table
            for number, table in enumerate(tables)
        )
    except Refusal as refusal:
        raise Refusal(
            f"The rolls recorded in round {index + 1} do not fit these rules: {refusal}"
        ) from None
