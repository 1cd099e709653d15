"""Where a page can send her, without knowing the page that is there."""

from dataclasses import dataclass

NIGHT = "Night"
NEW_FUNDRAISER = "New fundraiser"  # for the Nights page to show


@dataclass(frozen=True, slots=True)
class NightPlace:
    """What is left out is wherever the night has got to."""

    night: int
    step: str | None = None
    round: int | None = None
    table: int | None = None


@dataclass(frozen=True, slots=True)
class PrintPlace:
    night: int
    sheet: str
