"""Whose each photographed card is, which night they are of, and whose card is missing."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.game.tally import cards, tally
from bunco_desk.domain.model.night import BLANK, MISSED, Night, Player
from bunco_desk.domain.scorecards.card_check import miscounts
from bunco_desk.domain.scorecards.card_readings import CardReading, settled_by_sums
from bunco_desk.domain.scorecards.photo_card import PEOPLE, CardCode


@dataclass(frozen=True, slots=True)
class HeldCard:
    """`holder` is someone known, a newcomer's name, or nobody yet."""

    reading: CardReading
    printed_for: PersonId | None
    holder: PersonId | str | None


def printed_for(
    code: CardCode, people: Mapping[PersonId, Person], likely: Collection[PersonId]
) -> PersonId | None:
    """Past `PEOPLE` names a code fits several, and only the night's list can tell them apart."""
    fitting = [person for person in people if person % PEOPLE == code.holder]
    fitting = [person for person in fitting if person in likely] or fitting
    return fitting[0] if len(fitting) == 1 else None


def held(
    readings: Sequence[CardReading],
    night: Night,
    people: Mapping[PersonId, Person],
    expected: Collection[PersonId],
) -> list[HeldCard]:
    """One for each reading. A card that nobody marked, or one of two with one name, is nobody's."""
    named = [printed_for(reading.code, people, expected) for reading in readings]
    used = {n: reading for n, reading in enumerate(readings) if not reading.is_unused}
    times, known = Counter(named[n] for n in used), cards(night)
    holders = {n: named[n] for n in used if times[named[n]] == 1}
    here = {None, *(player.person for player in night.here)}
    with_own_card = {None, *holders.values()}
    for sub in (
        p for p in night.here if p.stands_in_for not in here and p.person not in with_own_card
    ):
        holders = {n: sub.person if who == sub.stands_in_for else who for n, who in holders.items()}
    for n, holder in holders.items():
        for index, mark in enumerate(known.get(holder or 0, ())[: len(used[n].marks)]):
            if (mark, used[n].card[index], used[n].marks[index].leans) == (MISSED, BLANK, MISSED):
                used[n] = used[n].with_mark(index, MISSED)
    absent = set(expected) - set(holders.values())
    if len(absent) <= sum(holders.get(n) not in expected for n in used):
        used = dict(zip(used, settled_by_sums(list(used.values()), night.rules), strict=True))
    return [HeldCard(used.get(n, one), named[n], holders.get(n)) for n, one in enumerate(readings)]


def stand_ins(taken: Sequence[HeldCard], night: Night) -> dict[PersonId | str, PersonId]:
    """Whoever used the card of someone who did not come stood in for her."""
    came = {card.holder for card in taken} | {player.person for player in night.here}
    return {
        card.holder: card.printed_for
        for card in taken
        if card.holder and card.printed_for and card.printed_for not in came
    }


def missing(
    taken: Sequence[HeldCard], night: Night, expected: Sequence[PersonId]
) -> list[PersonId]:
    found = {card.holder or card.printed_for for card in taken}
    found |= set(stand_ins(taken, night).values())
    return [person for person in expected if person not in found]


def with_card(night: Night, person: PersonId, reading: CardReading) -> Night:
    """A doubt leaves what was there."""
    player = night.player(person)
    before = player.card.ljust(len(reading.marks), BLANK)
    card = "".join(
        old if new == BLANK else new for old, new in zip(before, reading.card, strict=False)
    )
    player = replace(player, card=(card + before[len(card) :]).rstrip(BLANK))
    for figure, one in reading.counts.items():
        player = player.with_typed(figure, one.number) if one.is_sure else player
    return night.with_player(player)


def changed_by(taken: Sequence[HeldCard], night: Night) -> list[PersonId]:
    """Those who have results already that their cards would replace."""
    marks, figures, changed = cards(night), tally(night), []
    for card in taken:
        if isinstance(person := card.holder, int) and person in marks:
            pairs = zip(marks[person], card.reading.card, strict=False)
            counts = ((figures[person].get(k), c.value) for k, c in card.reading.counts.items())
            if any(old != new and BLANK not in (old, new) for old, new in pairs) or any(
                old and new not in (None, old) for old, new in counts
            ):
                changed.append(person)
    return changed


def miscounted(taken: Sequence[HeldCard], night: Night) -> list[str]:
    """What would not add up, were these all of the night's cards."""
    players = (Player(n, card=card.reading.card) for n, card in enumerate(taken, 1))
    as_read = Night(night.date, entry="cards", rules=night.rules, players=tuple(players))
    return [found.what for found in miscounts(as_read)]
