"""From photos to what each card says."""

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
    cards: list[CardReading] = field(default_factory=list)  # one may be there twice
    advice: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # why a file gave no card


def read_photos(
    sources: Sequence[Path | bytes], progress: Callable[[str], object] = lambda _: None
) -> Photos:
    """Bytes are a pasted picture. It refuses if no file has a card."""
    read = Photos()
    for number, source in enumerate(sources, 1):
        name = source.name if isinstance(source, Path) else "The pasted picture"
        which = f"photo {number} of {len(sources)}" if len(sources) > 1 else "the photo"
        cards: list[CardReading] = []
        try:
            with at(name):
                for page, (picture, pages) in enumerate(pictures(source), 1):
                    where = f"page {page} of {pages}" if pages > 1 else which
                    progress(f"Looking for cards in {where}…")
                    found = find_cards(picture)
                    for n, card in enumerate(_read_all(picture, found), 1):
                        progress(f"Reading card {n} of {len(found)} in {where}…")
                        cards.append(card)
                if not cards:
                    is_pdf = name.lower().endswith(".pdf")
                    raise Refusal(NO_CARDS + f" {NOT_A_LIST}" * is_pdf)
        except Refusal as refusal:
            read.refused.append(str(refusal))
            continue
        read.cards += cards
        doubts = [card.card.count(BLANK) for card in cards if not card.is_unused]
        if sum(doubts) > _POOR * len(cards):
            read.advice.append(
                f"{name}: {count(sum(doubts), 'mark')} could not be made out. {ADVICE}"
            )
    if not read.cards:
        raise Refusal("\n".join(read.refused))
    return read


def _read_all(picture: Image.Image, found: list[Found]) -> Iterator[CardReading]:
    """In their order, two at a time: Pillow and numpy let go of the interpreter as they work."""
    with ThreadPoolExecutor(2) as pool:
        yield from pool.map(partial(_read, picture), found)


def _read(picture: Image.Image, found: Found) -> CardReading:
    layout, (card, is_in_place) = found.code.layout, straighten(picture, found)
    dark, light = darkness(card)
    ink = measure(dark, light, layout)
    ink = replace(ink, seen=ink.seen * is_in_place)
    return CardReading(found.code, *judge(ink, layout), _lit(card, light))


def _lit(card: Image.Image, light: Array) -> bytes:
    """Without its shadows, for her to look at."""
    paper = (
        np.maximum(light, 0.3 * float(np.median(light[::9, ::9])))
        .repeat(2, axis=0)
        .repeat(2, axis=1)
    )
    even = np.clip(np.asarray(card, np.float32) / paper * 330 - 80, 0, 255).astype(np.uint8)
    Image.fromarray(even).save(content := BytesIO(), "JPEG", quality=80)
    return content.getvalue()
