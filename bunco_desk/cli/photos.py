"""This is the `import` command when the files are photos of score cards."""

import json
from argparse import Namespace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.scorecards import card_holders
from bunco_desk.domain.scorecards.card_holders import HeldCard
from bunco_desk.domain.scorecards.card_offers import habit_words, typing_advice
from bunco_desk.domain.scorecards.card_readings import each_once
from bunco_desk.exchange.photos.file_type import NOT_A_LIST
from bunco_desk.exchange.photos.reader import ADVICE, read_photos
from bunco_desk.services.club import members
from bunco_desk.services.club.safekeeping import back_up
from bunco_desk.services.night import nights, photo_cards
from bunco_desk.storage.club_file import ClubFile


def import_photos(club: ClubFile, call: Namespace) -> list[str]:
    """Enter what is sure, print what was read, and return the warnings."""
    if not call.night:
        raise Refusal(
            f"{call.files[0]}: This is not a spreadsheet or a night file. If it shows score "
            f"cards, say their night with --night DATE. {NOT_A_LIST}"
        )
    night = nights.find_night(club, call.night, call.title)
    photos = read_photos(call.files)
    if photos.refused:
        raise Refusal("\n".join(photos.refused))
    readings = each_once(photos.cards)
    layout_warning = photo_cards.other_layout(readings, night)
    cards = photo_cards.cards_for(club, night, readings)
    if not cards:
        raise Refusal(layout_warning)
    cards = [card for card in cards if card.printed_for or not card.reading.is_unused]
    names = {person.id: person.name for person in members.everyone(club).values()}
    cards.sort(key=lambda card: names.get(card.printed_for or 0, "\uffff"))
    missing = [
        names[p] for p in card_holders.missing(cards, night, photo_cards.awaited_at(club, night))
    ]
    warnings = [*filter(None, [layout_warning]), *photos.advice]
    warnings += (
        _left_out(card, names.get(card.printed_for or 0)) for card in cards if not card.holder
    )
    warnings += (
        f"{habit_words(card.reading, names[card.holder])} What is in doubt was left blank."
        for card in cards
        if isinstance(card.holder, int) and card.reading.is_asked_whole
    )
    if changed := card_holders.changed_by(cards, night):
        warnings.append(
            f"The cards replace what was entered for {listed(names[p] for p in changed)}."
        )
    if outweighed := card_holders.outweighed(cards, night):
        warnings.append(card_holders.outweighed_words(names[p] for p in outweighed))
    if night.finished and (added := card_holders.not_here(cards, night)):
        warnings.append(card_holders.added_words(added, names.__getitem__))
    warnings += filter(None, [typing_advice([card.reading for card in cards])])
    if missing:
        warnings.append(f"No card was found for {listed(missing, most=12)}. {ADVICE}")
    if not call.dry_run:
        warnings += filter(None, [back_up(club, "before an import")])
        photo_cards.enter_cards(club, night.id, cards)
    if call.json:
        _print_json(cards, names, missing)
    else:
        _print_count(cards, night.name)
        if call.dry_run:
            print("Nothing was changed.")
    return warnings


def _print_json(cards: list[HeldCard], names: dict[int, str], missing: list[str]) -> None:
    readings = [
        {
            "name": names.get(card.printed_for or 0),
            "card": card.reading.card,
            "buncos": card.reading.buncos.value,
            "babies": card.reading.babies and card.reading.babies.value,
        }
        for card in cards
    ]
    print(json.dumps({"cards": readings, "missing": missing}, indent=2))


def _print_count(cards: list[HeldCard], night_name: str) -> None:
    taken = [card.reading for card in cards if card.holder]
    doubts = sum(reading.doubts for reading in taken)
    left_blank = f", with {count(doubts, 'doubt')} left blank" if doubts else ""
    print(f"{night_name}: read {count(len(taken), 'card')}{left_blank}.")


def _left_out(card: HeldCard, name: str | None) -> str:
    if card.reading.is_unused:
        return f"{name}'s card has no marks that can be seen, and was left out."
    if card.reading.code.spare:
        which = f"Spare card {card.reading.code.spare}"
    elif name:
        which = f"A card that is one of two for {name}"
    else:
        which = "A card of nobody in this club"
    return f"{which} was left out. Drop the photo on the window to say whose it is."
