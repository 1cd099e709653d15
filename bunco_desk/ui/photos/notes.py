"""These sentences tell the secretary about a pile of cards, before and after entering it."""

from collections.abc import Callable

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.scorecards import card_holders
from bunco_desk.domain.scorecards.card_offers import typing_advice
from bunco_desk.domain.scorecards.photo_card import BABIES, BUNCOS
from bunco_desk.services.night import photo_cards
from bunco_desk.ui.photos.pile import Pile

_SHAPES = {"buncos": BUNCOS, "babies": BABIES}


def notes_on(pile: Pile, name: Callable[[PersonId], str]) -> list[str]:
    """Return the notes that the secretary should read before entering the pile."""
    night, cards = pile.night, pile.wanted
    notes = [typing_advice([card.reading for card in cards])]
    if missing := pile.missing:
        notes.append(
            f"No card was found for {listed(map(name, missing), most=12)}. "
            "Add a closer photo, or type the rest afterward."
        )
    else:
        notes += pile.miscounts[:2]
    notes.append(photo_cards.other_layout(pile.readings, night))
    for card in cards:
        whose = name(card.holder) if isinstance(card.holder, int) else card.holder or "a spare"
        notes += (
            f"{counted.number} {figure} for {whose} is more than a card has room for."
            for figure, counted in card.reading.counts.items()
            if counted.number > _SHAPES[figure]
        )
    if newcomers := [card.holder for card in cards if isinstance(card.holder, str)]:
        notes.append(f"New to the club: {listed(newcomers, most=4)}.")
    if changed := card_holders.changed_by(cards, night):
        notes.append(f"This replaces what was entered for {listed(map(name, changed), most=4)}.")
    elif any(player.card for player in night.here):
        notes.append("That night has cards already.")
    if outweighed := card_holders.outweighed(cards, night):
        notes.append(card_holders.outweighed_words(map(name, outweighed)))
    if night.finished:
        if added := card_holders.not_here(cards, night):
            notes.append(card_holders.added_words(added, name))
        notes.append("It is finished, and prizes that were paid will stand.")
    return [note for note in notes if note]


def headline(pile: Pile, waiting: int) -> str:
    """Return how many cards there are, and what is still to be settled."""
    if waiting:
        state = count(waiting, "question")
    else:
        state = "The rounds do not add up" if pile.miscounts else "No questions"
    return f"{count(len(pile.wanted), 'card')}. {state}."


def entered_words(cards: int, checked_in: int, blanks: int) -> str:
    """Return what entering the cards did, and what is left to do."""
    words = f"Entered {count(cards, 'card')}."
    if checked_in:
        words += f" Checked in {count(checked_in, 'player')}: mark who has paid at the Door."
    if blanks:
        words += f" {count(blanks, 'blank')} left to type."
    return words
