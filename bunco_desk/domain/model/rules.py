"""A night keeps the house rules that it was played under."""

from dataclasses import dataclass
from typing import Literal

FACES = (1, 2, 3, 4, 5, 6)


@dataclass(frozen=True, slots=True)
class Rules:
    """The default rules are the standard game. `house_rules` describes each field."""

    sets: int = 4
    targets: tuple[int, ...] = FACES
    partners: Literal["change", "fixed", "none"] = "change"
    rotation: Literal["ladder", "head_losers_to_last", "losers_move", "winners_move"] = "ladder"
    move_every: int = 1
    extra_players: Literal["ghosts", "sit_out"] = "ghosts"
    ghost: Literal["partner_rolls", "never_rolls"] = "partner_rolls"
    ghost_buncos: Literal["partner", "nobody"] = "partner"
    bunco_points: int = 21
    baby_points: int = 5
    bell_points: int = 21
    bell: Literal["finish_turn", "stop"] = "finish_turn"
    round_seconds: int | None = None
    tie: Literal["turn_each", "roll_each"] = "turn_each"
    snake_eyes: Literal["off", "wipe", "gentle"] = "off"
    travel_number: int | None = None

    @property
    def round_count(self) -> int:
        return self.sets * len(self.targets)

    @property
    def has_babies(self) -> bool:
        return self.baby_points > 0

    def target(self, round_index: int) -> int:
        return self.targets[round_index % len(self.targets)]

    def set_number(self, round_index: int) -> int:
        return round_index // len(self.targets) + 1

    def round_name(self, round_index: int) -> str:
        """Name a round as a score card does, `Set 3, 2s`, with its column if a number repeats."""
        target = self.target(round_index)
        column = round_index % len(self.targets) + 1
        which = f" (column {column})" if self.targets.count(target) > 1 else ""
        return f"Set {self.set_number(round_index)}, {target}s{which}"
