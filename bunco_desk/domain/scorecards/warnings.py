"""The secretary hears these warnings before a night's money is paid. None of them stops her."""

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.game.tally import cards, tally
from bunco_desk.domain.model.night import BLANK, Night
from bunco_desk.domain.model.pot import BABY_BASES
from bunco_desk.domain.model.table import MARKS, Mark
from bunco_desk.domain.scorecards.card_check import miscounts


def miscount_words(night: Night, names: dict[PersonId, str]) -> str:
    """Say what does not add up, in a sentence or two. Return "" if everything does."""
    findings = miscounts(night)
    if len(findings) < 2:
        return "".join(finding.message(names) for finding in findings)
    at_stake = dict.fromkeys(prize for finding in findings for prize in finding.prizes or ())
    more = f"{count(len(findings) - 1, 'more round does', 'more rounds do')} not add up."
    stakes = f" It could change {listed(at_stake)}." if at_stake else ""
    return f"{findings[0].what} {more}{stakes}"


def not_entered(night: Night) -> list[PersonId]:
    """Return those, in a night from paper, whose wins are missing or whose card is only begun.

    A fundraiser has none, since it is usual there to enter only the leaders.
    """
    if night.entry == "tables" or night.partial or night.kind == "fundraiser":
        return []
    tallies = tally(night)
    marked = {person: len(card) - card.count(BLANK) for person, card in cards(night).items()}
    longest = max(marked.values(), default=0)
    return [
        player.person
        for player in night.here
        if tallies[player.person].wins is None
        or (player.wins is None and marked[player.person] < longest)
    ]


def totals_wanted(night: Night) -> list[Mark]:
    """Return the marks that matter tonight, and of which none were entered.

    Buncos always matter, since they rank the season. Babies matter only if a prize is for them.
    """
    tallies = tally(night).values()
    for_babies = night.rules.has_babies and any(p.basis in BABY_BASES for p in night.pot.prizes)
    return [
        mark
        for mark in MARKS
        if mark == "buncos" or for_babies
        if not any(figures.get(mark) for figures in tallies)
        if all(player.typed(mark) is None for player in night.players)
    ]


def surprising_buncos(night: Night) -> dict[PersonId, int]:
    """Return typed totals likelier to be a slip than luck. A standard night averages 1.4 each."""
    most = 3 + night.rules.round_count // 4
    return {p.person: p.buncos for p in night.here if p.buncos is not None and p.buncos > most}


def skipped_table(night: Night) -> tuple[int, int] | None:
    """Return the round and table of the first result missing from a round that has begun."""
    begun = night.rounds[: night.rounds_begun] if night.entry == "tables" else ()
    places = (
        (index, number)
        for index, tables in enumerate(begun)
        for number, table in enumerate(tables)
        if not table.decided
    )
    return next(places, None)
