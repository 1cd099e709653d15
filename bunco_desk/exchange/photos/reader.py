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
from bunco_desk.exchange.photos.file_type import NOT_A_LIST
from bunco_desk.exchange.photos.finding import Found, find_cards
from bunco_desk.exchange.photos.grids import Array
from bunco_desk.exchange.photos.ink import measure
from bunco_desk.exchange.photos.judging import judge
from bunco_desk.exchange.photos.pictures import pictures
from bunco_desk.exchange.photos.straightening import darkness, straighten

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
                cards = _cards_in(source, which, progress)
                if not cards:
                    is_pdf = name.lower().endswith(".pdf")
                    raise Refusal(f"{NO_CARDS} {NOT_A_LIST}" if is_pdf else NO_CARDS)
        except Refusal as refusal:
            read.refused.append(str(refusal))
            continue
        read.cards += cards
        blanks = sum(card.card.count(BLANK) for card in cards if not card.is_unused)
        if blanks > _POOR * len(cards):
            read.advice.append(f"{name}: {count(blanks, 'mark')} could not be made out. {ADVICE}")
    if not read.cards:
        raise Refusal("\n".join(read.refused))
    return read


def _cards_in(
    source: Path | bytes, which: str, progress: Callable[[str], object]
) -> list[CardReading]:
    """Read every page of one file. `which` names it in the words given to `progress`."""
    cards = []
    for page, (picture, pages) in enumerate(pictures(source), 1):
        where = f"page {page} of {pages}" if pages > 1 else which
        progress(f"Looking for cards in {where}…")
        placed = find_cards(picture)
        for number, card in enumerate(_read_all(picture, placed), 1):
            progress(f"Reading card {number} of {len(placed)} in {where}…")
            cards.append(card)
    return cards


def _read_all(picture: Image.Image, placed: list[Found]) -> Iterator[CardReading]:
    """Read cards in order, two at a time, since Pillow and numpy let go of the interpreter."""
    with ThreadPoolExecutor(2) as pool:
        yield from pool.map(partial(_read, picture), placed)


def _read(picture: Image.Image, placed: Found) -> CardReading:
    layout = placed.code.layout
    card, is_in_place = straighten(picture, placed)
    dark, light = darkness(card)
    ink = measure(dark, light, layout)
    if not is_in_place:  # with no outline counted as seen, every mark is asked about
        ink = replace(ink, seen=np.zeros_like(ink.seen))
    return CardReading(placed.code, *judge(ink, layout), _evenly_lit(card, light))


def _evenly_lit(card: Image.Image, light: Array) -> bytes:
    """Return a JPEG of the card without its shadows, for the secretary to look at."""
    dimmest = 0.3 * float(np.median(light[::9, ::9]))
    paper = np.maximum(light, dimmest).repeat(2, axis=0).repeat(2, axis=1)
    even = np.clip(np.asarray(card, np.float32) / paper * 330 - 80, 0, 255).astype(np.uint8)
    content = BytesIO()
    Image.fromarray(even).save(content, "JPEG", quality=80)
    return content.getvalue()
