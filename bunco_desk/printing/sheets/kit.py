"""The kit is everything that one night needs, printed in one go."""

from dataclasses import dataclass, field
from typing import Self

from bunco_desk.domain.model.night import Night
from bunco_desk.printing.catalogue import KitOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.gathering import (
    Excused,
    Gathering,
    Payments,
    read_excused,
    read_gathering,
    read_payments,
)
from bunco_desk.printing.sheets.cards import GhostCards, ScoreCards
from bunco_desk.printing.sheets.game import Checklist, RotationTracker, RulesSheet, TableSigns
from bunco_desk.printing.sheets.lists import SeatingList, SignInSheet, TableTallies
from bunco_desk.printing.sheets.photo_cards import PhotoCards
from bunco_desk.printing.stationery import Stationery
from bunco_desk.storage.club_file import ClubFile


@dataclass(frozen=True, slots=True)
class Kit(Document):
    """The kit is made of other documents, each in as many copies as the night needs."""

    gathering: Gathering
    paid: Payments
    named_cards: bool
    photo_cards: bool  # whether it has those in place of score cards
    excused: Excused = field(default_factory=Excused)

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: KitOptions) -> Self:
        gathering = read_gathering(club, night, options.headcount)
        paid, excused = read_payments(club, night), read_excused(club, night)
        return cls(gathering, paid, options.named_cards, options.photo_cards, excused)

    def pages(self, stationery: Stationery) -> list[Page]:
        pages: list[Page] = []
        for part in self._parts():
            pages += part.pages(stationery) * part.usual_copies
        return pages

    def _parts(self) -> list[Document]:
        gathering, night = self.gathering, self.gathering.night
        parts = [Checklist(gathering), SignInSheet(gathering, self.paid, self.excused)]
        if night and night.rounds:
            parts.append(SeatingList(gathering))
        parts += [
            RotationTracker(gathering),
            RulesSheet(gathering),
            TableSigns(gathering),
            TableTallies(gathering),
        ]
        if self.photo_cards:
            parts.append(PhotoCards(gathering, self.named_cards))
        else:
            parts.append(ScoreCards(gathering, self.named_cards))
        if gathering.room.ghosts:
            parts.append(GhostCards(gathering.rules, night.ghosts if night else ()))
        return parts
