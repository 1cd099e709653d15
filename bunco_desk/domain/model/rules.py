"""The house rules that a night is played under."""

from dataclasses import dataclass
from typing import Literal

FACES = (1, 2, 3, 4, 5, 6)


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the standard game. Each field is described in `house_rules`."""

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
        """`Set 3, 2s`, as a score card has it. A number that comes twice in a set is placed."""
        target, place = self.target(round_index), round_index % len(self.targets) + 1
        which = f" (column {place})" * (self.targets.count(target) > 1)
        return f"Set {self.set_number(round_index)}, {target}s{which}"
