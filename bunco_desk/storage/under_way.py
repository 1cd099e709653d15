"""The stores keep notes on the change under way, for whatever looks at it before its commit."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night


@dataclass(slots=True)
class ChangeUnderWay:
    """These notes last from the start of one change to the start of the next."""

    action: int = 0  # its id in the journal
    label: str = ""
    # The entries that it wrote, as each was and is.
    entries: list[tuple[Entry | None, Entry | None]] = field(default_factory=list)
    may_overdraw: bool = True  # until it writes by an act that must ask first
    payments: dict[Hashable, int] = field(default_factory=dict)  # first lines, by `joining_key`
    # The finished or locked fundraisers that it changed, as they were before it.
    events: dict[int, NightHeading] = field(default_factory=dict)
    unfinished_nights: set[int] = field(default_factory=set)  # that it saved, and may finish
    # The finished nights that it rewrote, as they were before it.
    corrected_nights: dict[int, Night] = field(default_factory=dict)
    # The nights whose takings it may have made someone else's, as they were before it.
    reassigned: dict[int, NightHeading] = field(default_factory=dict)
    confirmed: set[int] = field(default_factory=set)  # the movements that it tied to a statement
    # Each of these runs at its end, by name. A guard may refuse it, and a record comes last.
    guards: dict[str, Callable[[], object]] = field(default_factory=dict)
    records: dict[str, Callable[[], object]] = field(default_factory=dict)

    def finish(self, vets: list[Callable[[], object]]) -> None:
        """Run the guards, the vets, the guards of whatever a vet added, and the records."""
        self._run_guards()
        for vet in vets:
            vet()
        self._run_guards()
        for record in self.records.values():
            record()

    def _run_guards(self) -> None:
        while self.guards:
            self.guards.popitem()[1]()
