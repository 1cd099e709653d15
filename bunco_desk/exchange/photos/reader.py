"""The reader takes photos through every step, and gives what each card says."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.model.night import BLANK
from bunco_desk.domain.scorecards.card_readings import CardReading
from bunco_desk.exchange.photos.causes import Cause, advice_for, cause_on, overlap
from bunco_desk.exchange.photos.file_type import NOT_A_LIST
from bunco_desk.exchange.photos.finding import Found, find_cards
from bunco_desk.exchange.photos.grids import Array
from bunco_desk.exchange.photos.ink import measure
from bunco_desk.exchange.photos.judging import judge_card
from bunco_desk.exchange.photos.pictures import pictures
from bunco_desk.exchange.photos.straightening import blank_card, darkness, has_two_tones, straighten

ADVICE = "Take four at a time, closer, with more light."
NO_CARDS = (
    "No photo cards were found. Is it the right photo, of cards with a code in each corner? "
    f"{ADVICE}"
)
_POOR = 2  # doubts to a card


@dataclass(slots=True)
class Photos:
    """This holds the cards that some photos gave, and what to tell the secretary about them."""

    cards: list[CardReading] = field(default_factory=list)  # one may be there twice
    advice: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # why a file gave no card


def read_photos(
    sources: Sequence[Path | bytes], progress: Callable[[str], object] = lambda _: None
) -> Photos:
    """Read the cards in files or pasted pictures, which are bytes. Refuse if none has a card."""
    read = Photos()
    for number, source in enumerate(sources, 1):
        name = source.name if isinstance(source, Path) else "The pasted picture"
        which = f"photo {number} of {len(sources)}" if len(sources) > 1 else "the photo"
        try:
            with at(name):
                cards, causes = _cards_in(source, which, progress)
                if not cards:
                    is_pdf = name.lower().endswith(".pdf")
                    raise Refusal(f"{NO_CARDS} {NOT_A_LIST}" if is_pdf else NO_CARDS)
        except Refusal as refusal:
            read.refused.append(str(refusal))
            continue
        read.cards += cards
        blanks = sum(card.card.count(BLANK) for card in cards if _is_hard_to_read(card))
        if advice := advice_for(causes):
            read.advice.append(f"{name}: {advice}")
        elif blanks > _POOR * len(cards):
            read.advice.append(f"{name}: {count(blanks, 'mark')} could not be made out. {ADVICE}")
    if not read.cards:
        raise Refusal("\n".join(read.refused))
    return read


def _is_hard_to_read(card: CardReading) -> bool:
    """Return whether a card has doubts that a better photo might settle, as a habit's are not."""
    return bool(card.doubts) and not card.is_unused and card.habit in ("", "unclear")


def _cards_in(
    source: Path | bytes, which: str, progress: Callable[[str], object]
) -> tuple[list[CardReading], list[Cause | None]]:
    """Read every page of one file, and say what hindered. `which` names it to `progress`."""
    cards = []
    causes: list[Cause | None] = []
    for page, (picture, pages) in enumerate(pictures(source), 1):
        where = f"page {page} of {pages}" if pages > 1 else which
        progress(f"Looking for cards in {where}…")
        placed = find_cards(picture)
        if overlap(placed):
            causes.append("overlap")
        for number, (card, cause) in enumerate(_read_all(picture, placed), 1):
            progress(f"Reading card {number} of {len(placed)} in {where}…")
            cards.append(card)
            if _is_hard_to_read(card):
                causes.append(cause)
    return cards, causes


def _read_all(
    picture: Image.Image, placed: list[Found]
) -> Iterator[tuple[CardReading, Cause | None]]:
    """Read cards in order, two at a time, since Pillow and numpy let go of the interpreter."""
    with ThreadPoolExecutor(2) as pool:
        yield from pool.map(partial(_read, picture), placed)


def _read(picture: Image.Image, placed: Found) -> tuple[CardReading, Cause | None]:
    layout = placed.code.layout
    is_two_tone = has_two_tones(picture, placed)
    card, is_in_place = straighten(picture, placed, is_two_tone)
    dark, light = darkness(card)
    ink = measure(dark, light, layout, is_two_tone)
    if not is_in_place:  # with no outline counted as seen, every mark is asked about
        ink = replace(ink, seen=np.zeros_like(ink.seen))
    marks, buncos, babies, habit = judge_card(ink, layout)
    reading = CardReading(placed.code, marks, buncos, babies, _evenly_lit(card, light), habit)
    if is_two_tone:
        return _doubting_counts(reading) if habit == "unclear" else reading, "two_tones"
    across, down = blank_card(layout).middles.T
    return reading, cause_on(ink, light[down, across], is_in_place)


def _doubting_counts(card: CardReading) -> CardReading:
    """Doubt the counts of a card whose pen a scanner half lost, since it may have lost stars."""
    babies = card.babies and replace(card.babies, is_sure=False)
    return replace(card, buncos=replace(card.buncos, is_sure=False), babies=babies)


def _evenly_lit(card: Image.Image, light: Array) -> bytes:
    """Return a JPEG of the card without its shadows, for the secretary to look at."""
    dimmest = 0.3 * float(np.median(light[::9, ::9]))
    paper = np.maximum(light, dimmest).repeat(2, axis=0).repeat(2, axis=1)
    even = np.clip(np.asarray(card, np.float32) / paper * 330 - 80, 0, 255).astype(np.uint8)
    content = BytesIO()
    Image.fromarray(even).save(content, "JPEG", quality=80)
    return content.getvalue()
