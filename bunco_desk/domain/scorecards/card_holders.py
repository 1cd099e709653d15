"""These rules say whose each photographed card is, and whose card is missing."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.game.tally import cards, tally
from bunco_desk.domain.model.night import BLANK, LOSS, MISSED, WIN, Night, Player
from bunco_desk.domain.scorecards.card_check import miscounts
from bunco_desk.domain.scorecards.card_readings import CardReading, settled_by_sums
from bunco_desk.domain.scorecards.photo_card import PEOPLE, CardCode


@dataclass(frozen=True, slots=True)
class HeldCard:
    """A held card has a reading and a `holder`: someone known, a newcomer's name, or nobody yet."""

    reading: CardReading
    printed_for: PersonId | None
    holder: PersonId | str | None


def printed_for(
    code: CardCode, people: Mapping[PersonId, Person], likely: Collection[PersonId]
) -> PersonId | None:
    """Return the person that a card was printed for, unless that would be a guess.

    Past `PEOPLE` names a code fits several, and only the night's list can tell them apart.
    """
    fitting = [person for person in people if person % PEOPLE == code.holder]
    fitting = [person for person in fitting if person in likely] or fitting
    return fitting[0] if len(fitting) == 1 else None


def held(
    readings: Sequence[CardReading],
    night: Night,
    people: Mapping[PersonId, Person],
    expected: Collection[PersonId],
) -> list[HeldCard]:
    """Give each reading its holder, and settle the doubts that the night can.

    A card that nobody marked, or one of two with one name, is nobody's.
    """
    named = [printed_for(reading.code, people, expected) for reading in readings]
    used = {place: reading for place, reading in enumerate(readings) if not reading.is_unused}
    times = Counter(named[place] for place in used)
    holders = {place: named[place] for place in used if times[named[place]] == 1}
    holders = _passed_to_subs(holders, night)
    known = cards(night)
    for place, holder in holders.items():
        used[place] = _with_known_misses(used[place], known.get(holder or 0, []))
    without_card = set(expected) - set(holders.values())
    could_be_theirs = sum(holders.get(place) not in expected for place in used)
    if len(without_card) <= could_be_theirs:  # so these may be all of the night's cards
        used = dict(zip(used, settled_by_sums(list(used.values()), night.rules), strict=True))
    return [
        HeldCard(used.get(place, reading), named[place], holders.get(place))
        for place, reading in enumerate(readings)
    ]


def _passed_to_subs(
    holders: dict[int, PersonId | None], night: Night
) -> dict[int, PersonId | None]:
    """Give an absent member's card to the sub, unless the sub has a card too."""
    here = {None, *(player.person for player in night.here)}
    with_own_card = {None, *holders.values()}
    for sub in night.here:
        if sub.stands_in_for not in here and sub.person not in with_own_card:
            holders = {
                place: sub.person if who == sub.stands_in_for else who
                for place, who in holders.items()
            }
    return holders


def _with_known_misses(reading: CardReading, known: Sequence[str]) -> CardReading:
    """Settle a round with no ink as missed, where the night already says that it was."""
    for index, (mark, read) in enumerate(zip(known, reading.marks, strict=False)):
        if mark == MISSED and read.value == BLANK and read.leans == MISSED:
            reading = reading.with_mark(index, MISSED)
    return reading


def stand_ins(taken: Sequence[HeldCard], night: Night) -> dict[PersonId | str, PersonId]:
    """Return whom each holder stood in for, by using the card of someone who did not come."""
    came = {card.holder for card in taken} | {player.person for player in night.here}
    return {
        card.holder: card.printed_for
        for card in taken
        if card.holder and card.printed_for and card.printed_for not in came
    }


def missing(
    taken: Sequence[HeldCard], night: Night, expected: Sequence[PersonId]
) -> list[PersonId]:
    """Return those expected who have no card here, and for whom nobody stood in."""
    accounted_for = {card.holder or card.printed_for for card in taken}
    accounted_for |= set(stand_ins(taken, night).values())
    return [person for person in expected if person not in accounted_for]


def with_card(night: Night, person: PersonId, reading: CardReading) -> Night:
    """Enter a reading as a player's card. Where it is in doubt, what was there stays."""
    player = night.player(person)
    before = player.card.ljust(len(reading.marks), BLANK)
    card = "".join(
        old if new == BLANK else new for old, new in zip(before, reading.card, strict=False)
    )
    player = replace(player, card=(card + before[len(card) :]).rstrip(BLANK))
    for figure, counted in reading.counts.items():
        player = player.with_typed(figure, counted.number) if counted.is_sure else player
    return night.with_player(player)


def changed_by(taken: Sequence[HeldCard], night: Night) -> list[PersonId]:
    """Return those who have results already that their cards would replace."""
    marks = cards(night)
    tallies = tally(night)
    changed = []
    for card in taken:
        person = card.holder
        if isinstance(person, int) and person in marks:
            pairs = zip(marks[person], card.reading.card, strict=False)
            player = night.player(person)
            counts = (
                (tallies[person].get(figure), counted.value)
                for figure, counted in card.reading.counts.items()
                if tallies[person].get(figure) or night.finished or player.typed(figure) == 0
            )  # any other 0 may be a count that is still to be entered
            changes_a_mark = any(old != new and BLANK not in (old, new) for old, new in pairs)
            changes_a_count = any(None not in (old, new) and old != new for old, new in counts)
            if changes_a_mark or changes_a_count:
                changed.append(person)
    return changed


def outweighed(taken: Sequence[HeldCard], night: Night) -> list[PersonId]:
    """Return those with typed wins or losses that differ from their cards, and count instead."""
    marks = {card.holder: card.reading.card for card in taken}
    return [
        player.person
        for player in night.here
        if (card := marks.get(player.person))
        and any(
            typed is not None and not 0 <= typed - card.count(mark) <= card.count(BLANK)
            for typed, mark in ((player.wins, WIN), (player.losses, LOSS))
        )
    ]


def outweighed_words(names: Iterable[str]) -> str:
    """Say whose typed totals count in place of their cards, and where that is changed."""
    return (
        f"The totals typed for {listed(names, most=4)} differ from the cards, and still count "
        "until you press “Count only this” on Play."
    )


def not_here(taken: Sequence[HeldCard], night: Night) -> list[PersonId | str]:
    """Return the holders whom entering these cards would check in."""
    here = {player.person for player in night.here}
    return [card.holder for card in taken if card.holder and card.holder not in here]


def added_words(holders: Iterable[PersonId | str], name: Callable[[PersonId], str]) -> str:
    """Say whom the cards add to a night that is finished."""
    names = listed((name(who) if isinstance(who, int) else who for who in holders), most=4)
    return f"This adds {names} to a finished night, and charges any pay-in."


def miscounted(taken: Sequence[HeldCard], night: Night, with_entered: bool = False) -> list[str]:
    """Say what would not add up, were these all of the night's cards, or all that are still out."""
    players = _as_players(taken)
    if with_entered:
        holders = {card.holder for card in taken} | {card.printed_for for card in taken}
        entered = [p.card for p in night.here if p.card and p.person not in holders]
        players += (Player(-n, card=card) for n, card in enumerate(entered, 1))
    as_read = Night(night.date, entry="cards", rules=night.rules, players=tuple(players))
    return [finding.what for finding in miscounts(as_read)]


def prizes_by_counts(taken: Sequence[HeldCard], night: Night) -> list[list[str]]:
    """Name, for each card, the prizes that its buncos or babies put it in line for."""
    players = tuple(_as_players(taken))
    as_read = Night(night.date, entry="cards", rules=night.rules, pot=night.pot, players=players)
    counted = [o for o in outcomes(as_read) if o.prize.basis in ("buncos", "babies")]
    return [[o.prize.name for o in counted if player.person in o.in_line] for player in players]


def _as_players(taken: Sequence[HeldCard]) -> list[Player]:
    """Return a player for each card, numbered from 1, since a card may be nobody's yet."""
    players = []
    for number, card in enumerate(taken, 1):
        player = Player(number, card=card.reading.card)
        for figure, counted in card.reading.counts.items():
            player = player.with_typed(figure, counted.number)
        players.append(player)
    return players
