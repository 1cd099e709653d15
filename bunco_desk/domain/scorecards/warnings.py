"""What she should hear before a night's money is paid. None of it stops her."""

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.game.tally import cards, tally
from bunco_desk.domain.model.night import BLANK, Night
from bunco_desk.domain.model.pot import BABY_BASES
from bunco_desk.domain.model.table import MARKS, Mark
from bunco_desk.domain.scorecards.card_check import miscounts


def miscount_words(night: Night, names: dict[PersonId, str]) -> str:
    """What does not add up, in a sentence or two. Empty if all does."""
    found = miscounts(night)
    if len(found) < 2:
        return "".join(one.message(names) for one in found)
    at_stake = dict.fromkeys(prize for one in found for prize in one.prizes or ())
    more = f"{count(len(found) - 1, 'more round does', 'more rounds do')} not add up."
    return f"{found[0].what} {more}" + f" It could change {listed(at_stake)}." * bool(at_stake)


def not_entered(night: Night) -> list[PersonId]:
    """In a night from paper, those whose wins are missing, or whose card is only begun.

    At a fundraiser it is usual to enter only the leaders.
    """
    if night.entry == "tables" or night.partial or night.kind == "fundraiser":
        return []
    marks, tallies = cards(night), tally(night)
    longest = max((len(card) - card.count(BLANK) for card in marks.values()), default=0)
    return [
        p.person
        for p in night.here
        if tallies[p.person].wins is None
        or (p.wins is None and len(marks[p.person]) - marks[p.person].count(BLANK) < longest)
    ]


def totals_wanted(night: Night) -> list[Mark]:
    """The marks of which none were entered. Buncos rank the season; babies only decide prizes."""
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
    """Typed totals that are likelier a slip than luck. A standard night averages 1.4 each."""
    most = 3 + night.rules.round_count // 4
    return {p.person: p.buncos for p in night.here if p.buncos is not None and p.buncos > most}


def skipped_table(night: Night) -> tuple[int, int] | None:
    """The round and table of the first result that is missing from a round which has begun."""
    begun = night.rounds[: night.rounds_begun] if night.entry == "tables" else ()
    places = (
        (i, n) for i, tables in enumerate(begun) for n, t in enumerate(tables) if not t.decided
    )
    return next(places, None)
