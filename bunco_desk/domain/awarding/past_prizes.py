"""Prizes from before the club's books began are shown like any others, and move no money."""

from bunco_desk.domain.awarding.prizes import Outcome, outcomes
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.night import UNNAMED_PRIZE, Night
from bunco_desk.domain.model.pot import Prize

BEFORE_THE_BOOKS = "From before the books began"


def past_outcomes(night: Night) -> list[Outcome]:
    """Return the prizes that a spreadsheet brought. Those who won one of a name shared it."""
    prizes: dict[object, tuple[str, dict[PersonId, Cents]]] = {}
    for player in night.players:
        for name, amount in player.won:
            key = player.person if name == UNNAMED_PRIZE else name_key(name)
            _, award = prizes.setdefault(key, (name, {}))
            award[player.person] = award.get(player.person, 0) + amount
    if not prizes or night.awards_its_own_prizes:
        return []
    past = (_outcome(name, award) for name, award in prizes.values())
    return sorted(past, key=lambda outcome: (-outcome.amount, outcome.prize.name))


def _outcome(name: str, award: dict[PersonId, Cents]) -> Outcome:
    amount, winners = sum(award.values()), tuple(award)
    prize = Prize(name, "pick", amount=amount, winners=winners, paid_to=tuple(award.items()))
    return Outcome(prize, amount, 0, winners, winners)


def outcomes_to_show(night: Night) -> list[Outcome]:
    """Return a night's own prizes, or else its past ones. No sum of money may use these."""
    return outcomes(night) or past_outcomes(night)
