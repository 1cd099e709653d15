"""How well simulated photos are read. The reader's thresholds were set on seeds below 2000."""

import io
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
from PIL import Image

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.scorecards.card_readings import each_once
from bunco_desk.exchange.photos.reader import read_photos
from bunco_desk.services.club import clubs
from bunco_desk.services.night import photo_cards
from tests.exchange.photos import marking, rig
from tests.support import DAY, start_night

FIRST_SEED = 2000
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

    def score(self, night, cards, photo):
        truth, score = {card.name: card for card in cards}, Counter(nights=1, cards=len(cards))
        try:
            found = each_once(read_photos([photo]).cards)
        except Refusal:  # No card was found, so all of them count as lost.
            return score
        for held in photo_cards.cards_for(self.club, night, found):
            read, card = held.reading, truth[self._deck.gathering.name(held.printed_for)]
            score.update(
                found=1, questions=read.doubts, marks=len(read.card), counts=len(read.counts)
            )
            pairs = zip(read.card, card.marks, strict=True)
            score["wrong marks"] += sum(got not in ("?", right) for got, right in pairs)
            counts = read.counts.items()
            score["wrong counts"] += sum(c.value not in (None, getattr(card, k)) for k, c in counts)
        return score

    def peak_megabytes(self, photo):
        file = self.club.path.with_suffix(".jpg")
        file.write_bytes(photo)
        call = "import", self.club.path, file, "--night", str(DAY), "--dry-run"
        said = subprocess.run([sys.executable, "-c", _PEAK, *call], capture_output=True, check=True)
        return int(said.stdout.split()[-1]) / 1024


def decode(photo):
    Image.open(io.BytesIO(photo)).load()
