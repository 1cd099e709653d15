"""A night's rules are put into our own sentences, from its house rules and its prizes."""

from collections.abc import Callable

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.game.rolls import SNAKE_EYES_COST
from bunco_desk.domain.model.pot import BASES, Pot, Prize
from bunco_desk.domain.model.rules import Rules

_MOST_PRIZES = 12
_MOVES = {
    "ladder": (
        "Winners move up one table and losers move down one. Winners at the head table "
        "stay, and so do losers at the last."
    ),
    "head_losers_to_last": (
        "Winners move up one table, and at the head table they stay. Losers stay, but the head "
        "table's losers go to the last table."
    ),
    "losers_move": (
        "Winners stay. Losers move up one table, and from the head table they go to the last."
    ),
    "winners_move": (
        "Losers stay. Winners move up one table, and from the head table they go to the last."
    ),
}


def rules_sections(rules: Rules, pot: Pot, money: Callable[[Cents], str]) -> list[tuple[str, str]]:
    """Return each section of the rules as its title and its text. Empty ones are left out."""
    sections = {
        "The night": _night(rules),
        "Your turn": _turn(rules),
        "The bell": _bell(rules),
        "Moving on": ["Mark W or L on your card.", moving(rules)],
        "Empty seats": _empty_seats(rules),
        "Prizes": _prizes(pot, money),
    }
    return [
        (title, " ".join(filter(None, lines))) for title, lines in sections.items() if any(lines)
    ]


def moving(rules: Rules) -> str:
    """Return the sentences that say when and where players move, and with whom."""
    sentences = []
    if rules.move_every > 1:
        sentences.append(
            f"After every {rules.move_every} rounds we move, by the last one's result."
        )
    sentences.append(_MOVES["ladder" if rules.partners == "none" else rules.rotation])
    if rules.partners == "change":
        sentences.append("Then take a new partner.")
    elif rules.partners == "fixed":
        sentences.append("Keep your partner all night.")
    return " ".join(sentences)


def _night(rules: Rules) -> list[str]:
    numbers = listed(f"{face}s" for face in rules.targets)
    alone = rules.partners == "none"
    return [
        f"We play {count(rules.sets, 'set')}, {count(rules.round_count, 'round')} in all.",
        f"In each set we roll for {numbers}, a round for each.",
        "Everyone scores alone."
        if alone
        else "Four sit at a table, and your partner sits across from you.",
    ]


def _turn(rules: Rules) -> list[str]:
    whose = "your" if rules.partners == "none" else "your side's"
    baby = f"Three of any other number is a baby bunco, worth {count(rules.baby_points, 'point')}."
    marked = "bunco and baby" if rules.has_babies else "bunco"
    return [
        "Roll three dice. Each die that shows the round's number is 1 point.",
        "Three of that number is a bunco, worth "
        f"{count(rules.bunco_points, 'point')}: call it out!",
        baby if rules.has_babies else "Three of any other number scores nothing.",
        "Keep rolling while you score, then pass the dice to the left.",
        f"Mark each {marked} that you roll on your own card.",
        {
            "off": "",
            "wipe": (
                f"Snake eyes: unless we are rolling for 1s, three 1s wipe {whose} points "
                "back to 0, and the dice go on."
            ),
            "gentle": (
                "Snake eyes: unless we are rolling for 1s, exactly two 1s cost "
                f"{SNAKE_EYES_COST} of {whose} points, never below 0, and the dice go on."
            ),
        }[rules.snake_eyes],
        f"The traveling number is {rules.travel_number}." if rules.travel_number else "",
    ]


def _bell(rules: Rules) -> list[str]:
    alone = rules.partners == "none"
    who = "player" if alone else "side"
    minutes, seconds = divmod(rules.round_seconds or 0, 60)
    units = ((minutes, "minute"), (seconds, "second"))
    lasts = listed(count(number, unit) for number, unit in units if number)
    at_points = (
        f"The head table rings the bell when a {who} there reaches "
        f"{count(rules.bell_points, 'point')}; other tables play on until it rings."
    )
    finish = "Whoever is rolling finishes her turn"
    if not lasts:
        finish += ", though a bunco at the head table ends it there"
    return [
        f"Each round lasts {lasts}, and then the bell rings." if lasts else at_points,
        "Everyone stops at once." if rules.bell == "stop" else f"{finish}.",
        "The head table's top two win; at each other table, as many win as lost at the table above."
        if alone
        else "The side with more points wins.",
        f"If it is level, each {who} rolls once, and the most dice on the number wins."
        if rules.tie == "roll_each"
        else "If it is level, each player takes one more turn, until someone is ahead.",
        "A roll-off decides only the winner.",
    ]


def ghost_rule(rules: Rules) -> str:
    """Return the sentence that says who rolls for a ghost, and who marks its buncos."""
    if rules.ghost == "never_rolls":
        return "A ghost never rolls: the dice skip her seat."
    keeps = (
        "and marks the ghost's buncos as her own"
        if rules.ghost_buncos == "partner"
        else "and nobody marks the ghost's buncos"
    )
    return f"Her partner rolls for her, {keeps}."


def _empty_seats(rules: Rules) -> list[str]:
    if rules.partners == "none":
        return []
    if rules.extra_players == "sit_out":
        return ["Extra players take turns to sit out. A round sat out is neither a win nor a loss."]
    return ["A ghost fills an empty seat, moves like a player and wins nothing.", ghost_rule(rules)]


def _prizes(pot: Pot, money: Callable[[Cents], str]) -> list[str]:
    sentences = []
    if pot.pay_in:
        sentences.append(_pay_in(pot, money))
    if pot.prizes:
        prizes = (_prize_words(prize, pot, money) for prize in pot.prizes)
        sentences.append(f"We play for {listed(prizes, most=_MOST_PRIZES)}.")
        if pot.ties == "split":
            sentences.append("Those level for a cash prize split it.")
        else:
            sentences.append("Those level for a prize roll off.")
    if pot.one_prize_each:
        sentences.append("Nobody wins more than one counted prize.")
    if pot.unwon == "carry":
        sentences.append("A prize that nobody wins carries to the next night.")
    return sentences


def _pay_in(pot: Pot, money: Callable[[Cents], str]) -> str:
    pays = f"Everyone pays in {money(pot.pay_in)}"
    if pot.set_aside_percent:
        return f"{pays}, of which {pot.set_aside_percent}% is set aside."
    if pot.set_aside:
        return f"{pays}, of which {money(pot.set_aside)} is set aside."
    return f"{pays}."


def _prize_words(prize: Prize, pot: Pot, money: Callable[[Cents], str]) -> str:
    """Return a prize's name and worth, with what it is for unless the name says that."""
    worth = _worth(prize, pot, money)
    basis = BASES[prize.basis].label.lower().removesuffix(" (the traveler)")
    if basis == prize.name.lower():
        return f"{prize.name} ({worth})"
    return f"{prize.name} ({basis}, {worth})"


def _worth(prize: Prize, pot: Pot, money: Callable[[Cents], str]) -> str:
    if prize.gift:
        return prize.gift
    if prize.share is None:
        return money(prize.amount or 0)
    if pot.takes_the_rest(prize):
        return "the rest of the pot" if pot.fixed_total else "the whole pot"
    all_shares = sum(other.share or 0 for other in pot.prizes)
    return f"{prize.share / (all_shares or 1):.0%}"
