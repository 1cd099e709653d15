"""These services keep a fundraiser's baskets and door prizes, and draw their winners."""

import random
from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_text
from bunco_desk.domain.fundraiser import raffle
from bunco_desk.domain.fundraiser.supporters import introduced
from bunco_desk.domain.model.event import Basket, Claim, Draw
from bunco_desk.domain.model.night import Night
from bunco_desk.services.club import members
from bunco_desk.services.editing import revise_night
from bunco_desk.services.night.nights import night_of
from bunco_desk.storage.club_file import ClubFile

_CLAIM_LABELS = {"claimed": "{} claimed", "waiting": "{} not claimed", "passed": "Draw {} again"}


def keep_basket(club: ClubFile, night_id: int, basket: Basket, sponsor: bool = False) -> Night:
    """Change a basket, or add one whose key is 0. Its donor may be a new `sponsor`."""

    def edit(night: Night) -> Night:
        return raffle.with_basket(introduced(night, basket.donor, sponsor), basket)

    return revise_night(club, night_id, f"{'Change' if basket.key else 'Add'} a basket", edit)


def remove_basket(club: ClubFile, night_id: int, key: int) -> Night:
    """Delete a basket and its draws."""
    label = f"Delete {_title(club, night_id, key)}"
    return revise_night(club, night_id, label, lambda night: raffle.without_basket(night, key))


def enter_winner(
    club: ClubFile, night_id: int, key: int, name: str = "", ticket: str = ""
) -> Night:
    """Record the name or number that came out of a jar. A stranger joins no list."""
    draw = _named(club, Draw(key, ticket=ticket), name)
    label = f"Draw {_title(club, night_id, key)}"
    return revise_night(club, night_id, label, lambda night: raffle.drawn(night, draw))


def draw_winner(
    club: ClubFile, night_id: int, key: int, dice: random.Random | None = None
) -> Night:
    """Draw a basket's winner among those who are checked in, each with the same chance."""

    def edit(night: Night) -> Night:
        if not night.here:
            raise Refusal("Nobody is checked in. Check guests in at the Door, or type the winner.")
        if not (hat := raffle.in_the_hat(night, key)):
            raise Refusal("Everyone here has won or was passed over. Type the winner.")
        return raffle.drawn(night, Draw(key, (dice or random.SystemRandom()).choice(hat)))

    return revise_night(club, night_id, f"Draw {_title(club, night_id, key)}", edit)


def mark_winner(club: ClubFile, night_id: int, key: int, claim: Claim, name: str = "") -> Night:
    """Record that a basket's winner has claimed it, has yet to, or is passed over.

    A `name` says who holds the winning number.
    """

    def edit(night: Night) -> Night:
        winner = _named(club, raffle.winner_of(night, key), name)
        return raffle.with_winner(night, key, replace(winner, claim=claim))

    label = _CLAIM_LABELS[claim].format(_title(club, night_id, key))
    return revise_night(club, night_id, label, edit)


def take_back_winner(club: ClubFile, night_id: int, key: int) -> Night:
    """Strike out a winner who was entered by mistake, and who can still be drawn."""
    label = f"Take back the winner of {_title(club, night_id, key)}"
    return revise_night(club, night_id, label, lambda night: raffle.with_winner(night, key, None))


def _title(club: ClubFile, night_id: int, key: int) -> str:
    return raffle.basket_line(night_of(club, night_id), key).basket.title


def _named(club: ClubFile, draw: Draw, name: str) -> Draw:
    if not clean_text(name):
        return draw
    return replace(draw, person=members.find_person(club, name), name=name)
