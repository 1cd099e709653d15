"""Prints a night's photo cards, and marks them as its invented players would."""

import random
from dataclasses import dataclass, replace

import numpy as np

from bunco_desk.domain.game.tally import cards
from bunco_desk.domain.model.rules import Rules
from bunco_desk.printing.gathering import Gathering, read_gathering
from bunco_desk.printing.output import document_pdf
from bunco_desk.printing.sheets.photo_cards import PhotoCards
from bunco_desk.printing.stationery import Stationery, read_stationery
from bunco_desk.printing.themes import all_themes
from tests.exchange.photos import rig
from tests.support import bare_night, played_through

DPI = 200
SLIPS = 0.02  # of marks, first made in the wrong place and scribbled out
HOUSE_RULES = [
    Rules(),
    Rules(sets=3),
    Rules(sets=2, baby_points=0),
    Rules(targets=(2, 3, 4, 5, 6), partners="fixed"),
    Rules(sets=3, partners="none"),
    Rules(sets=6, targets=(6,)),
    Rules(),
    Rules(sets=5, rotation="losers_move"),
]
_TURN = np.linspace(0, 7, 24)
OTHER_SHAPES = {
    "underline": [[(-0.5, 0.56), (0.5, 0.54)]],
    "dash": [[(-0.4, 0.0), (0.4, 0.03)]],
    "dot": [np.c_[np.cos(_TURN * 3), np.sin(_TURN * 3)] * _TURN[:, None] / 50],
    "star": [[(0.5 * np.sin(n * 0.8 * np.pi), -0.5 * np.cos(n * 0.8 * np.pi)) for n in range(6)]],
    "oval": [np.c_[0.55 * np.cos(_TURN), 0.36 * np.sin(_TURN)]],
    "filled": [[(n / 40 - 0.45, 0.45 * (-1) ** n) for n in range(37)]],
}


@dataclass
class Marked:
    name: str | None
    marks: str
    buncos: int
    babies: int | None
    image: object
    place: dict
    is_folded: bool = False


@dataclass(frozen=True)
class Deck:
    """A night's photo cards, ready to print."""

    gathering: Gathering
    stationery: Stationery

    @property
    def document(self):
        return PhotoCards(self.gathering, named_cards=True)

    @property
    def places(self):
        return self.document.places(self.stationery)["cards"]

    def with_facts(self, **changes):
        return replace(self, gathering=replace(self.gathering, **changes))

    def with_look(self, **changes):
        return replace(self, stationery=replace(self.stationery, **changes))


def deck_for(club, night):
    return Deck(read_gathering(club, night), read_stationery(club, night))


def unusual_hand(rng):
    """Many draw a ring around the box. The rest are of any shape, and tiny to huge."""
    hand = rig.random_hand(rng)
    if rng.random() < 0.4:
        return replace(hand, shape="circle", size=rng.uniform(1.35, 2.2))
    shape = str(rng.choice([*rig.SHAPES, *OTHER_SHAPES]))
    return replace(hand, shape=shape, size=rng.uniform(0.4, 1.9))


def dressed(deck, rng):
    """In any theme, on either paper, and sometimes saving ink."""
    themes = list(all_themes().values())
    paper = str(rng.choice(["letter", "a4"]))
    return deck.with_look(theme=rng.choice(themes), paper=paper, saves_ink=rng.random() < 0.2)


def blank_cards(deck):
    pdf = document_pdf(deck.document, deck.stationery)
    return [
        Marked(
            place["name"], "", 0, 0, rig.card_image(pdf, place["page"], place["rect"], DPI), place
        )
        for place in deck.places
    ]


def draw(card, box, hand, rng):
    rig.mark(card.image, box, DPI, hand, rng, OTHER_SHAPES.get(hand.shape))


def fill_in(card, marks, buncos, babies, hand, rng, slips=0.0):
    """A mark that is neither W nor L leaves its round empty."""
    card.marks, card.buncos, card.babies = marks, buncos, babies if card.place["babies"] else None
    wrong = []
    for mark, boxes in zip(marks, card.place["rounds"], strict=True):
        if mark in "WL":
            draw(card, boxes["win" if mark == "W" else "loss"], hand, rng)
            wrong += [boxes["loss" if mark == "W" else "win"]] * (rng.random() < slips)
    for shapes, number in ((card.place["buncos"], buncos), (card.place["babies"], babies)):
        for box in shapes[:number]:
            draw(card, box, hand, rng)
        wrong += shapes[number : number + 1] * (rng.random() < slips)
    for box in wrong:
        draw(card, box, hand, rng)
        rig.scratch_out(card.image, box, DPI, hand, rng)


def marked_cards(deck, rng, hand_of=rig.random_hand, slips=SLIPS, fill=fill_in):
    """The named ones, after a night that could really have been played."""
    night = replace(bare_night(len(deck.gathering.players)), rules=deck.gathering.rules)
    results = cards(played_through(night, random.Random(int(rng.integers(2**31))))).values()
    printed, rounds = (
        blank_cards(deck)[: len(deck.gathering.players)],
        deck.gathering.rules.round_count,
    )
    for card, marks in zip(printed, results, strict=True):
        buncos, babies = min(7, rng.poisson(rounds / 14)), min(19, rng.poisson(rounds / 5))
        fill(card, "".join(marks), int(buncos), int(babies), hand_of(rng), rng, slips)
    return printed


def photo_of(marked, rng, hardness="usual", **options):
    images = [card.image for card in marked]
    folded = [n for n, card in enumerate(marked) if card.is_folded]
    wide = marked[0].place["rect"][2]
    return rig.photograph(images, rng, hardness, width_mm=wide, folded=folded, **options)
