"""A night can be entered from paper: card marks, totals, or one table's tally at a time."""

from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.game.seating import round_at
from bunco_desk.domain.game.tally import cards
from bunco_desk.domain.model.night import BLANK, LOSS, MISSED, WIN, Figure, Night, Player
from bunco_desk.domain.model.room import room_for
from bunco_desk.domain.model.rules import Rules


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
    return _rounds_on(cards(night)[person], len(night.here), night.rules)


def rounds_by_player(night: Night) -> dict[PersonId, int]:
    """Return `rounds_played` for everyone who is here."""
    marks = cards(night)
    return {person: _rounds_on(card, len(marks), night.rules) for person, card in marks.items()}


def _rounds_on(card: list[str], headcount: int, rules: Rules) -> int:
    rests = round(card.count(BLANK) * room_for(headcount, rules).resting / headcount)
    return len(card) - card.count(MISSED) - rests


def with_total(night: Night, person: PersonId, figure: Figure, value: int | None) -> Night:
    """Set one of a player's totals. Wins also fill in the losses, unless those were typed.

    Typing the same wins again also mends losses that were filled in for a night of fewer sets.
    """
    before = night.player(person)
    player = before.with_typed(figure, value)
    if figure == "wins" and not player.absent:
        rounds = rounds_played(night, person)
        lengths = range(rounds, 0, -len(night.rules.targets)) if value == before.wins else ()
        if before.losses is None or any(_is_filled_in(before, n) for n in (rounds, *lengths)):
            player = replace(player, losses=None if value is None else max(0, rounds - value))
    return night.with_player(player)


def _is_filled_in(player: Player, rounds: int) -> bool:
    """Return whether a player's losses are just what the wins leave of so many rounds."""
    return player.losses == max(0, rounds - (player.wins or 0))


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
    """Refill the losses that only made up a player's rounds, where those are now more or fewer."""
    typed = [player for player in before.here if None not in (player.wins, player.losses)]
    if not typed:
        return after
    had, has = rounds_by_player(before), rounds_by_player(after)
    for player in typed:
        person = player.person
        if has.get(person) not in (None, had[person]) and _is_filled_in(player, had[person]):
            losses = max(0, has[person] - (player.wins or 0))
            after = after.with_player(replace(after.player(person), losses=losses))
    return after
