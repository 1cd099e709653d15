"""These services enter a night from photos of its score cards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.door import checked_in
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.scorecards import card_holders
from bunco_desk.domain.scorecards.card_holders import HeldCard
from bunco_desk.domain.scorecards.card_readings import CardReading
from bunco_desk.domain.scorecards.photo_card import PEOPLE, CardLayout
from bunco_desk.services.club.members import add_person, everyone
from bunco_desk.services.editing import revise_night
from bunco_desk.services.night import door, nights
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place

_NIGHTS_OFFERED = 12
_STALE = 21  # days after which an unfinished night is no likelier than one that is ahead
_AHEAD_COUNTS_AS = 10  # a night that is a day ahead is as unlikely as one so many days ago


def players_of(club: ClubFile, night: Night) -> list[PersonId]:
    """Return those whose cards there should be: who is here, or else who is expected."""
    listed_ones = night.here or night.coming
    return [player.person for player in listed_ones] or door.expected(night, everyone(club))


def awaited_at(club: ClubFile, night: Night) -> list[PersonId]:
    """Return those whose card would be missed. A drop-in group misses only who is checked in."""
    return [] if door.is_drop_in(club, night) and not night.here else players_of(club, night)


def likely_nights(
    club: ClubFile, readings: Sequence[CardReading], today: date, shown: int | None = None
) -> list[Night]:
    """Return the nights that these cards fit, the likeliest first. `shown` is the open one.

    A card does not name its night, so the names on the cards are held against each night's list.
    """
    layouts = {reading.code.layout for reading in readings}
    listing = [night for night in nights.all_nights(club) if not night.cancelled]

    listing.sort(key=lambda night: (night.id != shown, abs((night.date - today).days)))
    near = [nights.night_of(club, night.id) for night in listing[:_NIGHTS_OFFERED]]
    if not near:
        raise Refusal("There is no night for these cards. Start one on the Nights page first.")
    fitting = [night for night in near if CardLayout.of(night.rules) in layouts]
    if not fitting:
        raise Refusal(other_layout(readings, near[0]))
    people = everyone(club)
    used = [reading for reading in readings if not reading.is_unused] or readings
    named = {r.code.holder for r in used if r.code.spare is None}

    def unlikeliness(night: Night) -> tuple[int, ...]:
        listed_ones = {player.person for player in night.coming} or set(
            door.expected(night, people)
        )
        listed_ones |= {player.stands_in_for for player in night.coming if player.stands_in_for}
        printed = {person % PEOPLE for person in listed_ones}
        days_ahead = (night.date - today).days
        is_in_play = not night.finished and days_ahead <= 0
        forgiven = len(named) // 6 if is_in_play else 0  # a guest may take an absent member's card
        return (
            night.id != shown or night.finished,
            night.finished and _has_other_results(club, night, used),
            max(0, len(named - printed) - forgiven),
            night.id != shown,
            night.finished,
            days_ahead > 0 or days_ahead < -_STALE,
            named != printed,
            days_ahead * _AHEAD_COUNTS_AS if days_ahead > 0 else -days_ahead,
        )

    return sorted(fitting, key=unlikeliness)


def _has_other_results(club: ClubFile, night: Night, readings: Sequence[CardReading]) -> bool:
    """Return whether most of these cards differ from what the night has for their holders."""
    cards = cards_for(club, night, readings)
    return 2 * len(card_holders.changed_by(cards, night)) > len(cards)


def other_layout(readings: Sequence[CardReading], night: Night) -> str:
    """Say which cards do not have this night's layout. Return "" if they all do."""
    wanted = CardLayout.of(night.rules)
    others = Counter(card.code.layout for card in readings if card.code.layout != wanted)
    if not others:
        return ""
    kinds = listed(f"{count(n, 'card')} for {layout.words}" for layout, n in others.items())
    return (
        f"Cards of another layout were left out: {kinds}. The night of {night.name} has "
        f"{wanted.words}. If they are its cards, change its rules to match."
    )


def cards_for(club: ClubFile, night: Night, readings: Sequence[CardReading]) -> list[HeldCard]:
    """Give a holder to each of the readings that has this night's layout."""
    fitting = [card for card in readings if card.code.layout == CardLayout.of(night.rules)]
    return card_holders.held(fitting, night, everyone(club), players_of(club, night))


def enter_cards(club: ClubFile, night_id: int, cards: Sequence[HeldCard]) -> Night:
    """Enter the cards as one undo step, checking their holders in and charging them.

    A card with no holder is left out.
    """
    cards = [card for card in cards if card.holder]
    people = everyone(club)
    for holder, times in Counter(card.holder for card in cards).items():
        if times > 1:
            name = people[holder].name if isinstance(holder, int) else holder
            raise Refusal(f"{name} has {times} cards. Change a name, or leave a card out.")
    with club.change(f"Read {count(len(cards), 'card')} from a photo", Place(night_id)):
        night = nights.night_of(club, night_id)
        if text := other_layout([card.reading for card in cards], night):
            raise Refusal(text)
        has_subs = night.kind == "club" and not door.is_drop_in(club, night)
        stand_ins = card_holders.stand_ins(cards, night) if has_subs else {}
        role = door.newcomer_role(club, night)
        newcomers = {
            card.holder: add_person(club, card.holder, "sub" if card.holder in stand_ins else role)
            for card in cards
            if isinstance(card.holder, str)
        }

        def edit(night: Night) -> Night:
            night = replace(night, entry="cards")
            for card in cards:
                holder = card.holder or ""
                person = newcomers[holder] if isinstance(holder, str) else people[holder]
                night = checked_in(night, person)
                player = night.player(person.id)
                if person.role != "member" and player.stands_in_for is None:
                    night = night.with_player(replace(player, stands_in_for=stand_ins.get(holder)))
                night = card_holders.with_card(night, person.id, card.reading)
            return night

        return revise_night(club, night_id, "", edit) if cards else night
