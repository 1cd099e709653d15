"""A simulated round is played with dice from a random number generator."""

import random
from dataclasses import replace

from bunco_desk.domain.game.rolls import Scoresheet
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import Roll, Round

_SECONDS_A_ROLL = 3
_MOST_ROLLS = 2000  # rules can put the bell out of any real reach


def throw(dice: random.Random) -> Roll:
    return dice.randint(1, 6), dice.randint(1, 6), dice.randint(1, 6)


def simulate_round(tables: Round, round_index: int, rules: Rules, dice: random.Random) -> Round:
    """Roll every table for as long as the head table plays, and then settle any tie."""
    played = [table.cleared() for table in tables]
    length = max(1, rules.round_seconds // _SECONDS_A_ROLL) if rules.round_seconds else _MOST_ROLLS
    for number in range(len(played)):
        sheet = Scoresheet(tuple(played), number, round_index, rules)
        rolls: list[Roll] = []
        while len(rolls) < length and not sheet.stopped:
            rolls.append(throw(dice))
            sheet.play(rolls[-1])
        length = len(rolls)
        played[number] = replace(played[number], rolls=tuple(rolls))
        sheet = Scoresheet(tuple(played), number, round_index, rules)
        while not sheet.decided:
            played[number] = replace(sheet.table, roll_off=(*sheet.table.roll_off, throw(dice)))
            sheet = Scoresheet(tuple(played), number, round_index, rules)
        played[number] = sheet.result()
    return tuple(played)
