"""Some house rules and pot terms were added after the first release.

One is written only where it is not standard. A night that does not use it is then stored as
before, and its night file still opens in a stand-in's older Bunco Desk.
"""

from dataclasses import fields
from typing import Any

from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules

FIRST_KEYS = frozenset(
    {
        *("sets", "targets", "partners", "rotation", "move_every", "extra_players", "ghost"),
        *("ghost_buncos", "bunco_points", "baby_points", "bell_points", "bell", "round_seconds"),
        *("tie", "snake_eyes", "travel_number"),
        *("pay_in", "set_aside", "set_aside_percent", "unit", "ties", "unwon", "one_prize_each"),
        "prizes",
    }
)


def later_keys(terms: Rules | Pot) -> dict[str, Any]:
    """Return the later rules or terms that are not standard here, with their values."""
    later = (field for field in fields(terms) if field.name not in FIRST_KEYS)
    used = (field.name for field in later if getattr(terms, field.name) != field.default)
    return {name: getattr(terms, name) for name in used}
