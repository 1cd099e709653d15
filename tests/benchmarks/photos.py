"""How well simulated photos are read. The reader's thresholds were set on seeds below 2000."""

import io
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import cycle

import numpy as np
from PIL import Image

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.photos.reader import read_photos
from bunco_desk.services.club import clubs
from bunco_desk.ui.photos.pile import Pile
from tests.exchange.photos import habits, marking, rig
from tests.support import DAY, start_night

FIRST_SEED = 2000
TROUBLES = {  # what befalls every card of a night, or its photo
    **{habit.__name__.replace("_", " "): {"ways": [habit] * 12} for habit in habits.HABITS},
    "paper and printing, in dim light": {"faults": habits.PAPER_FAULTS, "brightness": 0.4},
    "overlapping by 12 mm": {"gap_mm": -12},
}
_PEAK = """
import runpy
try:
    runpy.run_module("bunco_desk", run_name="__main__")
except SystemExit as stop:
    assert not stop.code
print(next(line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line))
"""


class Table:
    """A club of twelve, whose cards are laid out for one photo after another."""

    def __init__(self, path):
        self.club = clubs.create_club(path, "Benchmark Club")
        self._deck = marking.deck_for(self.club, start_night(self.club))

    def photo(self, number, hardness="usual", hand_of=rig.random_hand):
        rng = np.random.default_rng(
            [FIRST_SEED + number, len(hardness), hand_of is rig.random_hand]
        )
        rules = marking.HOUSE_RULES[number % len(marking.HOUSE_RULES)]
        cards = marking.marked_cards(
            marking.dressed(self._deck.with_facts(rules=rules), rng), rng, hand_of
        )
        return (
            replace(self._deck.gathering.night, rules=rules),
            cards,
            marking.photo_of(cards, rng, hardness),
        )

    def party(self, number, ways=None, faults=(), **options):
        """By default a third of the players have a habit or a stain, and half write totals."""
        rng = np.random.default_rng([FIRST_SEED + number, 28])
        rules, totals = marking.HOUSE_RULES[0], 0
        if ways is None and not options:
            rules, totals = marking.HOUSE_RULES[number % len(marking.HOUSE_RULES)], 0.5
            ways = list(rng.choice(habits.HABITS, 4))
        deck = marking.dressed(self._deck.with_facts(rules=rules), rng)
        cards = marking.marked_cards(deck, rng, fill=habits.among(ways or [], 12, rng, totals))
        for card, fault in zip(cards, cycle(faults), strict=False):
            fault(card, rng)
        night = replace(self._deck.gathering.night, rules=rules)
        return night, cards, marking.photo_of(cards, rng, **options)

    def score(self, night, cards, photo):
        """Answer each question truly, in the review's order, and then see what is still wrong."""
        truth, score = {card.name: card for card in cards}, Counter(nights=1, cards=len(cards))
        try:
            pile = Pile(self.club, read_photos([photo]).cards, night)
        except Refusal:  # No card was found, so all of them count as lost.
            return score
        name = self._deck.gathering.name
        true = {place: truth[name(held.printed_for)] for place, held in pile.cards.items()}
        score["doubts"] = sum(held.reading.doubts for held in pile.cards.values())
        for place in sorted(pile.cards, key=pile.turn):
            while doubts := pile.doubts(place):
                score.update(questions=1, keys=_answer(pile, *doubts[0], true[place]))
        score["keys"] += 1  # which enters the cards
        for place, held in pile.cards.items():
            read, card = held.reading, true[place]
            score.update(found=1, marks=len(read.card), counts=len(read.counts))
            pairs = zip(read.card, card.marks, strict=True)
            score["wrong marks"] += sum(got not in ("?", right) for got, right in pairs)
            for figure, count in read.counts.items():
                if count.value not in (None, right := getattr(card, figure)):
                    score.update({"wrong counts": 1, "keys": len(f"{right}") + 2})  # with a click
        return score

    def peak_megabytes(self, photo):
        file = self.club.path.with_suffix(".jpg")
        file.write_bytes(photo)
        call = "import", self.club.path, file, "--night", str(DAY), "--dry-run"
        said = subprocess.run([sys.executable, "-c", _PEAK, *call], capture_output=True, check=True)
        return int(said.stdout.split()[-1]) / 1024


def _answer(pile, place, what, card):
    """Return the keys that the answer takes. An offer with any wrong mark is typed over whole."""
    reading = pile.cards[place].reading
    if isinstance(what, int):
        pile.mark(place, what, card.marks[what])
        return 1
    if what == "marks":
        offer = pile.offer(place)
        marks = zip(reading.card, offer, card.marks, strict=True)
        meant = "".join(
            right if read == "?" != offered else offered for read, offered, right in marks
        )
        pile.answer_whole(place, meant)
        return 1 if meant == offer else len(offer) + 1
    number = getattr(card, what)
    pile.count(place, what, number)
    return 1 if number == reading.counts[what].number else len(f"{number}") + 1


def decode(photo):
    Image.open(io.BytesIO(photo)).load()
