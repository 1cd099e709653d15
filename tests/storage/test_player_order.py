"""A night's players are read back in their order, however they came and went."""

from dataclasses import replace
from random import Random

from bunco_desk.domain.model.night import Player
from bunco_desk.services.club import clubs
from bunco_desk.storage.night_store import load_night, save_night
from tests.support import start_night


def test_the_order_survives_leaving_joining_changing_and_shuffling(club):
    dice, night = Random(1), start_night(club, 8)
    for _ in range(40):
        players = [p for p in night.players if dice.random() < 0.8]
        players = [
            replace(p, wins=dice.randrange(9)) if dice.random() < 0.3 else p for p in players
        ]
        away = set(range(1, 9)) - {player.person for player in players}
        players += map(Player, dice.sample(sorted(away), dice.randint(0, len(away))))
        if dice.random() < 0.2:
            dice.shuffle(players)
        with club.change("Rearrange"):
            night = save_night(club, replace(night, players=tuple(players)))
        with clubs.open_club(club.path, examine=False) as afresh:
            assert load_night(afresh, night.id).players == tuple(players)
