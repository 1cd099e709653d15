"""A night can be entered from paper: card marks, totals, or one table's tally at a time."""

from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.game.seating import round_at
from bunco_desk.domain.game.tally import cards
from bunco_desk.domain.model.night import BLANK, LOSS, MISSED, WIN, Figure, Night
from bunco_desk.domain.model.room import room_for


def with_card_marks(night: Night, person: PersonId, index: int, marks: str) -> Night:
    """Write a player's marks from round `index` on. A blank goes back to the table's result."""
    player = night.player(person)
    rounds = night.rules.round_count
    if not set(marks) <= {WIN, LOSS, MISSED, BLANK}:
        raise Refusal("A card has only W for a win, L for a loss and - for a round not played.")
    if not 0 <= index <= rounds - len(marks):
        raise Refusal(f"This night has only {rounds} rounds.")
    card = player.card.ljust(rounds, BLANK)
    card = card[:index] + marks + card[index + len(marks) :]
    return night.with_player(replace(player, card=card.rstrip(BLANK)))


def rounds_played(night: Night, person: PersonId) -> int:
    """Count a player's rounds, less those missed and a share of any rests not yet known."""
    card = cards(night)[person]
    resting = room_for(len(night.here), night.rules).resting
    rests = round(card.count(BLANK) * resting / len(night.here))
    return len(card) - card.count(MISSED) - rests


def with_total(night: Night, person: PersonId, figure: Figure, value: int | None) -> Night:
    """Set one of a player's totals. Wins also fill in the losses, unless those were typed."""
    before = night.player(person)
    player = before.with_typed(figure, value)
    if figure == "wins" and not player.absent:
        rounds = rounds_played(night, person)
        if before.losses in (None, max(0, rounds - (before.wins or 0))):
            player = replace(player, losses=None if value is None else max(0, rounds - value))
    return night.with_player(player)


def overridden(night: Night) -> list[PersonId]:
    """Return those whose wins come from a coarser record than the one now being entered."""
    if night.entry == "totals":
        return []
    return [
        player.person
        for player in night.here
        if (player.wins, player.losses) != (None, None) or (night.entry == "tables" and player.card)
    ]


def without_overrides(night: Night) -> Night:
    """Drop the wins and losses that were typed over the record now being entered."""
    players = (
        replace(p, wins=None, losses=None, card="" if night.entry == "tables" else p.card)
        for p in night.players
    )
    return replace(night, players=tuple(players))


def with_rounds_through(night: Night, index: int) -> Night:
    """Add rounds up to `index`. One that cannot be proposed yet gets empty seats, to be typed."""
    while len(night.rounds) <= min(index, night.rules.round_count - 1):
        new_index = len(night.rounds)
        proposed = round_at(night, new_index) if new_index else ()
        tables = proposed or room_for(len(night.playing(new_index)), night.rules).empty_round()
        if not tables:
            raise Refusal(f"Round {new_index + 1} has too few players.")
        night = replace(night, rounds=(*night.rounds, tables))
    return night


def with_losses_refilled(before: Night, after: Night) -> Night:
    """Shrink the losses that only made up the night's rounds, when there are now fewer."""
    fewer = before.rules.round_count - after.rules.round_count
    if fewer <= 0:
        return after
    for player in before.here:
        if player.wins is not None and player.losses is not None and player.losses >= fewer:
            was_filled_in = player.wins + player.losses == rounds_played(before, player.person)
            losses = player.losses - fewer if was_filled_in else player.losses
            after = after.with_player(replace(after.player(player.person), losses=losses))
    return after
