"""The kit is everything that one night needs, printed in one go."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from bunco_desk.domain.basics.errors import Refusal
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
from bunco_desk.printing.layout import draw_notice
from bunco_desk.printing.sheets.cards import GhostCards, ScoreCards
from bunco_desk.printing.sheets.game import Checklist, RotationTracker, TableSigns
from bunco_desk.printing.sheets.lists import SeatingList, SignInSheet
from bunco_desk.printing.sheets.photo_cards import PhotoCards
from bunco_desk.printing.sheets.rules import RulesSheet
from bunco_desk.printing.sheets.tallies import TableTallies
from bunco_desk.printing.stationery import Stationery
from bunco_desk.storage.club_file import ClubFile

_EMPTY = "Every sheet is left out of the kit, so there is nothing to print."


@dataclass(frozen=True, slots=True)
class Kit(Document):
    """The kit is made of other documents, each in as many copies as the night needs."""

    gathering: Gathering
    paid: Payments
    named_cards: bool
    photo_cards: bool  # whether it has those in place of score cards
    excused: Excused = field(default_factory=Excused)
    large_print: bool = False  # for its rules, tallies and score cards
    left_out: Sequence[str] = ()  # the keys of sheets

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: KitOptions) -> Self:
        gathering = read_gathering(club, night, options.headcount)
        paid, excused = read_payments(club, night), read_excused(club, night)
        cards = options.named_cards, options.photo_cards
        return cls(gathering, paid, *cards, excused, options.large_print, options.left_out)

    def check_complete(self) -> None:
        if not self._parts():
            raise Refusal(_EMPTY)

    def pages(self, stationery: Stationery) -> list[Page]:
        pages: list[Page] = []
        for part in self._parts():
            pages += part.pages(stationery) * part.usual_copies
        return pages or [partial(draw_notice, stationery, "The kit", _EMPTY)]

    def _parts(self) -> list[Document]:
        gathering, night, large = self.gathering, self.gathering.night, self.large_print
        ghosts = GhostCards(gathering.rules, night.ghosts if night else ())
        parts: dict[str, Document | None] = {
            "checklist": Checklist(gathering),
            "sign-in": SignInSheet(gathering, self.paid, self.excused),
            "seating": SeatingList(gathering) if night and night.rounds else None,
            "rotation": RotationTracker(gathering),
            "rules": RulesSheet(gathering, large),
            "table-signs": TableSigns(gathering),
            "table-tallies": TableTallies(gathering, large),
            "score-cards": (
                PhotoCards(gathering, self.named_cards)
                if self.photo_cards
                else ScoreCards(gathering, self.named_cards, large)
            ),
            "ghost-card": ghosts if gathering.room.ghosts else None,
        }
        return [part for key, part in parts.items() if part and key not in self.left_out]
