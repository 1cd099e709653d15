"""The reader and the writer agree here on the header, and on what goes without saying."""

from collections.abc import Iterable

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.night import EntryMode, Night, Player

FORMAT = "bunco-desk-night"
VERSION = 1


def implied_entry(has_rounds: bool, players: Iterable[Player]) -> EntryMode:
    """Return the way of entering results that a night's content shows."""
    players = list(players)
    if not has_rounds and any(player.card for player in players):
        return "cards"
    if not has_rounds and any((p.wins, p.losses) != (None, None) for p in players):
        return "totals"
    return "tables"


def implied_stays(night: Night) -> dict[PersonId, tuple[int, int | None]]:
    """Return the rounds at which each player arrives and leaves, as far as the seats show it."""
    seated: dict[PersonId, list[int]] = {player.person: [] for player in night.players}
    for index, tables in enumerate(night.rounds):
        for table in tables:
            for person in table.people:
                seated[person].append(index)
    players_sit_out = night.rules.extra_players == "sit_out" and night.rules.partners != "none"
    end = len(night.rounds)

    def stay(rounds: list[int]) -> tuple[int, int | None]:
        if players_sit_out:  # a round without a seat then shows nothing
            return 0, None
        if not rounds:
            return end, None
        leaves = rounds[-1] + 1
        return rounds[0], leaves if leaves < end else None

    return {p.person: (0, None) if p.absent else stay(seated[p.person]) for p in night.players}


def implies_no_marks(night: Night, player: Player) -> bool:
    """Say whether buncos or babies that the player's entry leaves out are none, not unknown."""
    return not night.rounds and (bool(player.card) or (player.wins, player.losses) != (None, None))
