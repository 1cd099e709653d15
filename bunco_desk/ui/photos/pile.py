"""The cards under review, with what she has said of them."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.night import BLANK, Figure, Night
from bunco_desk.domain.scorecards import card_holders
from bunco_desk.domain.scorecards.card_holders import HeldCard
from bunco_desk.domain.scorecards.card_readings import CardReading, each_once
from bunco_desk.domain.scorecards.photo_card import CardLayout
from bunco_desk.services.night import photo_cards
from bunco_desk.storage.club_file import ClubFile

# A card's place in the pile, and a round's index, a count, or None for whose it is.
Doubt = tuple[int, int | Figure | None]


class Pile:
    night: Night

    def __init__(self, club: ClubFile, readings: Sequence[CardReading], night: Night) -> None:
        self._club = club
        self.readings = each_once(readings)
        self.cards: dict[int, HeldCard] = {}
        self.left_out: set[int] = set()
        self.skipped: set[Doubt] = set()
        self._holders: dict[int, PersonId | str] = {}
        self._before: list[tuple[Any, ...]] = []
        self.take_for(night)

    @property
    def is_answered(self) -> bool:
        return bool(self._before)

    def _note(self, place: int) -> None:
        parts = self.readings, self.left_out, self.skipped, self._holders
        self._before.append((place, *map(copy, parts)))

    def take_back(self) -> int:
        """Her last answer. Gives the card that it was about."""
        added = self.readings[len(self._before[-1][1]) :]
        place, self.readings, self.left_out, self.skipped, self._holders = self._before.pop()
        self.readings += added
        self.take_for(self.night)
        return int(place)

    def skip(self, doubt: Doubt) -> None:
        self._note(doubt[0])
        self.skipped.add(doubt)

    def take_for(self, night: Night) -> None:
        self.night, layout = night, CardLayout.of(night.rules)
        places = [n for n, one in enumerate(self.readings) if one.code.layout == layout]
        held = photo_cards.cards_for(self._club, night, self.readings)
        self.cards = {
            n: replace(
                card, holder=None if n in self.left_out else self._holders.get(n, card.holder)
            )
            for n, card in zip(places, held, strict=True)
        }

    def add(self, readings: Sequence[CardReading]) -> None:
        self.readings = each_once([*self.readings, *readings])
        self.take_for(self.night)

    def mark(self, place: int, index: int, marks: str) -> None:
        self._note(place)
        for n, mark in enumerate(marks[: len(self.readings[place].marks) - index], index):
            self.readings[place] = self.readings[place].with_mark(n, mark)
        self.take_for(self.night)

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
        card = self.cards[place]
        return place not in self.left_out and bool(card.holder or not card.reading.is_unused)

    def doubts(self, place: int) -> list[Doubt]:
        card = self.cards[place]
        about: list[int | Figure | None] = [None] * (not card.holder)
        about += (n for n, mark in enumerate(card.reading.card) if mark == BLANK)
        about += (figure for figure, one in card.reading.counts.items() if not one.is_sure)
        return [(place, what) for what in about] * self.is_wanted(place)

    @property
    def wanted(self) -> list[HeldCard]:
        return [card for place, card in self.cards.items() if self.is_wanted(place)]

    @property
    def missing(self) -> list[PersonId]:
        """Less those whose cards were entered before, and those whose cards are set aside."""
        done = {p.person for p in self.night.here if p.card}
        done |= {c.printed_for or 0 for n, c in self.cards.items() if not self.is_wanted(n)}
        players = photo_cards.players_of(self._club, self.night)
        return [p for p in card_holders.missing(self.wanted, self.night, players) if p not in done]
