"""The pile holds the cards under review, with the secretary's answers about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.night import BLANK, Figure, Night
from bunco_desk.domain.scorecards import card_holders
from bunco_desk.domain.scorecards.card_holders import HeldCard
from bunco_desk.domain.scorecards.card_offers import offer_for
from bunco_desk.domain.scorecards.card_readings import CardReading, each_once
from bunco_desk.domain.scorecards.photo_card import CardLayout
from bunco_desk.services.night import photo_cards
from bunco_desk.storage.club_file import ClubFile

# A round's index, a count, "marks" for all of a card's rounds at once, or None for whose it is.
About = int | Figure | Literal["marks"] | None
Doubt = tuple[int, About]  # with the card's place in the pile
_TURNS = {"only_wins": -2, "only_losses": -2, "one_column": -1, "unclear": 1}


@dataclass(frozen=True, slots=True)
class _BeforeAnswer:
    """This is the pile as it stood before one answer, kept so that the answer can be undone."""

    place: int  # of the card that the answer was about
    readings: list[CardReading]
    left_out: set[int]
    skipped: set[Doubt]
    holders: dict[int, PersonId | str]


class Pile:
    """A pile knows each card by its place in `readings`. `cards` has those that fit the night."""

    night: Night

    def __init__(self, club: ClubFile, readings: Sequence[CardReading], night: Night) -> None:
        self._club = club
        self.readings = each_once(readings)
        self.cards: dict[int, HeldCard] = {}
        self.left_out: set[int] = set()
        self.skipped: set[Doubt] = set()
        self._holders: dict[int, PersonId | str] = {}
        self._before: list[_BeforeAnswer] = []
        self.take_for(night)

    @property
    def is_answered(self) -> bool:
        return bool(self._before)

    def _note(self, place: int) -> None:
        self._before.append(
            _BeforeAnswer(
                place,
                list(self.readings),
                set(self.left_out),
                set(self.skipped),
                dict(self._holders),
            )
        )

    def take_back(self) -> int:
        """Undo the last answer, and return the place of its card. Cards added since then stay."""
        before = self._before.pop()
        self.readings = before.readings + self.readings[len(before.readings) :]
        self.left_out = before.left_out
        self.skipped = before.skipped
        self._holders = before.holders
        self.take_for(self.night)
        return before.place

    def skip(self, doubt: Doubt) -> None:
        self._note(doubt[0])
        self.skipped.add(doubt)

    def take_for(self, night: Night) -> None:
        """Match the cards to this night's players, keeping the answers so far."""
        self.night = night
        layout = CardLayout.of(night.rules)
        places = [n for n, reading in enumerate(self.readings) if reading.code.layout == layout]
        held = photo_cards.cards_for(self._club, night, self.readings)
        self.cards = {}
        for place, card in zip(places, held, strict=True):
            holder = None if place in self.left_out else self._holders.get(place, card.holder)
            self.cards[place] = replace(card, holder=holder)

    def add(self, readings: Sequence[CardReading]) -> None:
        self.readings = each_once([*self.readings, *readings])
        self.take_for(self.night)

    def mark(self, place: int, index: int, marks: str) -> None:
        """Put marks on a card from the round `index` on, as far as the card goes."""
        self._note(place)
        for n, mark in enumerate(marks[: len(self.readings[place].marks) - index], index):
            self.readings[place] = self.readings[place].with_mark(n, mark)
        self.take_for(self.night)

    def answer_whole(self, place: int, marks: str) -> None:
        """Put all of a card's marks at once. Any that is blank is then asked about alone."""
        self._note(place)
        self.readings[place] = self.readings[place].with_marks(marks)
        self.take_for(self.night)

    def turn(self, place: int) -> int:
        """Return how late to ask about a card. Habits come first, since they hold up the sums."""
        return _TURNS.get(self.cards[place].reading.habit, 0)

    def offer(self, place: int) -> str:
        """Return the marks that a card most likely means, by its habit and the others' sums."""
        others = [c.reading for n, c in self.cards.items() if n != place and self.is_wanted(n)]
        are_all = not self.missing and len(self.wanted) >= len(self.night.here)
        return offer_for(self.cards[place].reading, others if are_all else None, self.night.rules)

    def count(self, place: int, figure: Figure, number: int) -> None:
        self._note(place)
        self.readings[place] = self.readings[place].with_count(figure, number)
        self.take_for(self.night)

    def name(self, place: int, holder: PersonId | str) -> None:
        self._note(place)
        self._holders[place] = holder
        self.left_out.discard(place)
        self.take_for(self.night)

    def leave_out(self, place: int, is_out: bool) -> None:
        self._note(place)
        self.left_out = self.left_out | {place} if is_out else self.left_out - {place}
        self.take_for(self.night)

    def is_wanted(self, place: int) -> bool:
        """Return whether to enter a card. It needs a holder or marks, and must not be left out."""
        card = self.cards[place]
        return place not in self.left_out and bool(card.holder or not card.reading.is_unused)

    def doubts(self, place: int) -> list[Doubt]:
        """Return what is uncertain on a wanted card: whose it is, then rounds, then counts."""
        if not self.is_wanted(place):
            return []
        card = self.cards[place]
        about: list[About] = [] if card.holder else [None]
        if card.reading.is_asked_whole:
            about.append("marks")
        else:
            about += (index for index, mark in enumerate(card.reading.card) if mark == BLANK)
        about += (figure for figure, count in card.reading.counts.items() if not count.is_sure)
        return [(place, what) for what in about]

    @property
    def wanted(self) -> list[HeldCard]:
        return [card for place, card in self.cards.items() if self.is_wanted(place)]

    @property
    def missing(self) -> list[PersonId]:
        """Return the players with no card, unless theirs was entered before or is set aside."""
        entered = {player.person for player in self.night.here if player.card}
        set_aside = {card.printed_for for n, card in self.cards.items() if not self.is_wanted(n)}
        excused = entered | set_aside
        players = photo_cards.awaited_at(self._club, self.night)
        without_card = card_holders.missing(self.wanted, self.night, players)
        return [person for person in without_card if person not in excused]

    @property
    def miscounts(self) -> list[str]:
        """Say which rounds do not add up, with any cards that were entered before these."""
        return card_holders.miscounted(self.wanted, self.night, with_entered=True)
