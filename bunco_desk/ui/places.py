"""These values let one page send the secretary to another, without importing that page."""

from dataclasses import dataclass

NIGHT = "Night"
NEW_FUNDRAISER = "New fundraiser"  # for the Nights page to show


@dataclass(frozen=True, slots=True)
class NightPlace:
    """A night place is a step of one night, with a round and a table or with a person.

    Whatever is left out is wherever the night has got to.
    """

    night: int
    step: str | None = None
    round: int | None = None
    table: int | None = None
    person: int | None = None


@dataclass(frozen=True, slots=True)
class OwingPlace:
    """An owing place is the Who owes tab, at the first of these people who is on its list."""

    people: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PrintPlace:
    """A print place is one sheet for one night, on the Print page."""

    night: int | None
    sheet: str
    choices: tuple[tuple[str, int | str], ...] = ()  # of its drop-downs, by their options' names
