"""What she should know of a pile of cards before she enters it."""

from collections.abc import Callable

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.scorecards import card_holders
from bunco_desk.domain.scorecards.photo_card import BABIES, BUNCOS
from bunco_desk.services.night import photo_cards
from bunco_desk.ui.photos.pile import Pile

_SHAPES = {"buncos": BUNCOS, "babies": BABIES}


def notes_on(pile: Pile, name: Callable[[PersonId], str]) -> list[str]:
    night, cards, notes = pile.night, pile.wanted, []
    if missing := pile.missing:
        notes.append(
            f"No card was found for {listed(map(name, missing), most=12)}. "
            "Add a closer photo, or type the rest afterward."
        )
    elif len(cards) >= len(night.here) and (wrong := card_holders.miscounted(cards, night)):
        notes += wrong[:2]
    notes.append(photo_cards.other_layout(pile.readings, night))
    for card in cards:
        whose = name(card.holder) if isinstance(card.holder, int) else card.holder or "a spare"
        notes += (
            f"{one.number} {figure} for {whose} is more than a card has room for."
            for figure, one in card.reading.counts.items()
            if one.number > _SHAPES[figure]
        )
    if newcomers := [card.holder for card in cards if isinstance(card.holder, str)]:
        notes.append(f"New to the club: {listed(newcomers, most=4)}.")
    if changed := card_holders.changed_by(cards, night):
        notes.append(f"This replaces what was entered for {listed(map(name, changed), most=4)}.")
    elif any(player.card for player in night.here):
        notes.append("That night has cards already.")
    if night.finished:
        notes.append("It is finished, and prizes that were paid will stand.")
    return [note for note in notes if note]
