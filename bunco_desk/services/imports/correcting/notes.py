"""A correction notes what it changed and what it left standing, in words for the report."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed


@dataclass(slots=True)
class Notes:
    """Each change and each warning is a whole sentence. `names` has everyone whom they may name."""

    names: Mapping[PersonId, str]
    warnings: list[str]
    changes: list[str] = field(default_factory=list)

    def change(self, heading: str, things: Iterable[str]) -> None:
        """Note the things that changed in one way, if there are any."""
        self.changes += _sentences(heading, things)

    def warn(self, heading: str, things: Iterable[str]) -> None:
        """Warn of the things that have one trouble, if there are any."""
        self.warnings += _sentences(heading, things)


def _sentences(heading: str, things: Iterable[str]) -> list[str]:
    counts = Counter(things)
    named = listed(thing if times == 1 else f"{thing} ×{times}" for thing, times in counts.items())
    return [f"{heading}: {named}."] if counts else []
