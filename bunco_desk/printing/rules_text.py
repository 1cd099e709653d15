"""A night's rules are put into our own sentences, from its house rules and its prizes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import count, listed, percentage
from bunco_desk.domain.game.rolls import SNAKE_EYES_COST
from bunco_desk.domain.model.pot import BASES, Pot, Prize
from bunco_desk.domain.model.rules import Rules

_MOST_PRIZES = 12
_MOVES = {
    "ladder": (
        "Winners move up a table, and losers move down. Winners at the head table "
        "stay put, and so do losers at the last table."
    ),
    "head_losers_to_last": (
        "Winners move up a table, or stay put at the head table. Losers stay, except that "
        "the head table's losers go to the last table."
    ),
    "losers_move": (
        "Winners stay put. Losers move up a table, or from the head table to the last table."
    ),
    "winners_move": (
        "Losers stay put. Winners move up a table, or from the head table to the last table."
    ),
}


class Roll(NamedTuple):
    """A kind of roll has a name and a worth, and three dice that show it."""

    name: str
    worth: str
    how: str
    dice: tuple[int, int, int]


class PrizeLine(NamedTuple):
    """A prize is listed with what it is for, and its cash. A gift has no cash."""

    words: str
    cash: str


def rules_sections(rules: Rules, pot: Pot, money: Callable[[Cents], str]) -> list[tuple[str, str]]:
    """Return each section of the rules as its title and its text. Empty ones are left out."""
    sections = playing_sections(rules)
    rolls = [f"{roll.how}: {roll.worth} ({roll.name.lower()})." for roll in scoring_rolls(rules)]
    sections["Your turn"] = [*sections["Your turn"], *rolls]
    sections["Prizes"] = prize_terms(pot, money)
    if pot.prizes:
        lines = prize_lines(pot, [prize.amount or 0 for prize in pot.prizes], money)
        prizes = (f"{line.words} for {line.cash}" if line.cash else line.words for line in lines)
        sections["Prizes"].append(f"We play for {listed(prizes)}.")
    return [(title, " ".join(lines)) for title, lines in sections.items() if lines]


def playing_sections(rules: Rules) -> dict[str, list[str]]:
    """Return the points of the rules under their titles, apart from the scoring and the prizes."""
    sections = {
        "The game": _night(rules),
        "Your turn": _turn(rules),
        "The bell": _bell(rules),
        "After each round": ["Mark W or L on your card.", moving(rules)],
        "Empty seats": _empty_seats(rules),
    }
    return {title: list(filter(None, lines)) for title, lines in sections.items() if any(lines)}


def scoring_rolls(rules: Rules) -> list[Roll]:
    """Return the rolls that score, with dice that show them in the first round."""
    target = rules.targets[0]
    other, third = target % 6 + 1, (target + 3) % 6 + 1
    bunco, baby = (count(points, "point") for points in (rules.bunco_points, rules.baby_points))
    rolls = [
        Roll("A match", "1 point", "Each die that shows the round's number", (target, other, third))
    ]
    if rules.has_babies:
        rolls.append(Roll("Baby bunco", baby, "Three of any other number", (third, third, third)))
    return [*rolls, Roll("Bunco!", bunco, "Three of the round's number", (target, target, target))]


def moving(rules: Rules) -> str:
    """Return the sentences that say when and where players move, and with whom."""
    sentences = []
    if rules.move_every > 1:
        sentences.append(f"We move every {rules.move_every} rounds, based on the last one.")
    sentences.append(_MOVES["ladder" if rules.partners == "none" else rules.rotation])
    if rules.partners == "change":
        sentences.append("Then switch partners.")
    elif rules.partners == "fixed":
        sentences.append("Keep the same partner all game.")
    return " ".join(sentences)


def _night(rules: Rules) -> list[str]:
    numbers = listed(f"{face}s" for face in rules.targets)
    alone = rules.partners == "none"
    return [
        f"We play {count(rules.sets, 'set')}, or {count(rules.round_count, 'round')}. "
        f"In each set, we roll for {numbers}.",
        "Everyone keeps their own score." if alone else "Your partner sits across from you.",
    ]


def _turn(rules: Rules) -> list[str]:
    whose = "your" if rules.partners == "none" else "your team's"
    marked = "buncos and babies" if rules.has_babies else "buncos"
    return [
        "Roll all three dice. Keep rolling as long as you score, then pass them to the left.",
        f"Mark your {marked} on your card.",
        {
            "off": "",
            "wipe": (
                f"Snake eyes: unless we're rolling for 1s, three 1s wipe out {whose} points "
                "and end your turn."
            ),
            "gentle": (
                "Snake eyes: unless we're rolling for 1s, exactly two 1s cost "
                f"{SNAKE_EYES_COST} of {whose} points (never below 0) and end your turn."
            ),
        }[rules.snake_eyes],
        f"The traveling number is {rules.travel_number}." if rules.travel_number else "",
    ]


def _bell(rules: Rules) -> list[str]:
    alone = rules.partners == "none"
    who = "player" if alone else "team"
    minutes, seconds = divmod(rules.round_seconds or 0, 60)
    units = ((minutes, "minute"), (seconds, "second"))
    lasts = listed(count(number, unit) for number, unit in units if number)
    at_points = (
        f"The head table rings the bell when a {who} there gets to "
        f"{count(rules.bell_points, 'point')}. Everyone else plays until it rings."
    )
    finish = "If you're rolling when it rings, finish your turn."
    if not lasts:
        finish += " At the head table, a bunco ends your turn."
    return [
        f"The bell rings after {lasts}." if lasts else at_points,
        "When it rings, everyone stops." if rules.bell == "stop" else finish,
        "The top two at the head table win. Every other table has as many winners as the table "
        "above has losers."
        if alone
        else "The team with more points wins.",
        (
            f"Tied? Each {who} rolls once, and the most matches wins."
            if rules.tie == "roll_each"
            else "Tied? Everyone takes another turn until someone is ahead."
        )
        + " Those rolls only break the tie.",
    ]


def ghost_rule(rules: Rules) -> str:
    """Return the sentence that says who rolls for a ghost, and who marks its buncos."""
    if rules.ghost == "never_rolls":
        return "The ghost never rolls, so skip that seat."
    if rules.ghost_buncos == "partner":
        return "The ghost's partner rolls for both, and gets the ghost's buncos."
    return "The ghost's partner rolls for both, but the ghost's buncos don't go on any card."


def _empty_seats(rules: Rules) -> list[str]:
    if rules.partners == "none":
        return []
    if rules.extra_players == "sit_out":
        return ["Extra players take turns sitting out. That doesn't count as a win or a loss."]
    return [f"A ghost fills in and moves like a player, but can't win a prize. {ghost_rule(rules)}"]


def prize_terms(pot: Pot, money: Callable[[Cents], str]) -> list[str]:
    """Return the sentences on what it costs to play, and on ties and prizes that nobody wins."""
    sentences = []
    if pot.pay_in:
        sentences.append(_pay_in(pot, money))
    if pot.prizes and pot.ties == "split":
        sentences.append("If you tie for a cash prize, you split it.")
    elif pot.prizes:
        sentences.append("If you tie for a prize, you roll for it.")
    if pot.one_prize_each:
        sentences.append("Your score card can win only one prize.")
    if pot.unwon == "carry":
        sentences.append("A prize that nobody wins carries to the next night.")
    return sentences


def _pay_in(pot: Pot, money: Callable[[Cents], str]) -> str:
    costs = f"It's {money(pot.pay_in)} to play"
    if pot.set_aside_percent:
        return f"{costs}, and we set aside {pot.set_aside_percent}% of that."
    if pot.set_aside:
        return f"{costs}, and we set aside {money(pot.set_aside)} of that."
    return f"{costs}."


def prize_lines(
    pot: Pot, amounts: Sequence[Cents], money: Callable[[Cents], str]
) -> list[PrizeLine]:
    """Return a line for each prize, given its amount. The last line stands for any past twelve."""
    lines = [
        PrizeLine(_prize_words(prize, pot, amount), money(amount) if amount else "")
        for prize, amount in zip(pot.prizes, amounts, strict=True)
    ]
    if len(lines) <= _MOST_PRIZES:
        return lines
    kept = _MOST_PRIZES - 1
    rest = sum(amounts[kept:])
    more = PrizeLine(count(len(lines) - kept, "more prize"), money(rest) if rest else "")
    return [*lines[:kept], more]


def _prize_words(prize: Prize, pot: Pot, amount: Cents) -> str:
    """Return a prize's name, with what it is for unless the name says that, and any gift."""
    basis = BASES[prize.basis].label.lower().removesuffix(" (the traveler)")
    notes = ["" if basis == prize.name.lower() or prize.basis == "pick" else basis, prize.gift]
    if pot.takes_the_rest(prize):
        notes.append("the rest of the pot" if pot.fixed_total else "the whole pot")
    elif prize.share and not amount:
        all_shares = sum(other.share or 0 for other in pot.prizes)
        notes.append(f"{percentage(prize.share / all_shares)} of the pot")
    return f"{prize.name} ({', '.join(filter(None, notes))})" if any(notes) else prize.name
