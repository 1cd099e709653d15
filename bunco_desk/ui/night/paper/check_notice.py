"""The card check, run as she types."""

import time
from collections.abc import Callable
from functools import partial
from itertools import cycle

from PySide6.QtCore import QTimer

from bunco_desk.domain.basics.names import short_names
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.game.tally import cards
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.scorecards.card_check import OTHER_MARK, Finding, check_cards
from bunco_desk.services.night.cards import mark_card
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button
from bunco_desk.ui.kit.layout import Slot
from bunco_desk.ui.kit.notices import notice

_BETWEEN_KEYS_SECONDS = 0.1
_PAUSE_MILLISECONDS = 600
_MOST_FIXES, _MOST_ROUNDS = 3, 6


class CheckNotice(Slot):
    """A search that is too slow to fit between keys is run in full once she pauses."""

    def __init__(
        self,
        desk: Desk,
        found: Callable[[], object] = lambda: None,
        go_to: Callable[[PersonId, int], object] | None = None,
    ) -> None:
        """`go_to` shows one round of one card."""
        super().__init__()
        self._desk, self._found, self._go_to = desk, found, go_to
        self._night: Night | None = None
        self.findings: list[Finding] = []
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._check_in_full)
        self.hide()

    def show_night(self, night: Night, mid_card: bool = False) -> None:
        """In the middle of a card, the check waits for its end or for a pause."""
        if night is self._night:
            return
        self._night, deadline = night, time.monotonic() + _BETWEEN_KEYS_SECONDS
        self._pause.stop()
        if not mid_card:
            self._show(night, check_cards(night, _BETWEEN_KEYS_SECONDS))
        if mid_card or time.monotonic() >= deadline:
            self._pause.start()

    def _check_in_full(self) -> None:
        if self._night and (findings := check_cards(self._night)) != self.findings:
            self._show(self._night, findings)
            self._found()

    def _show(self, night: Night, findings: list[Finding]) -> None:
        if findings == self.findings:
            return
        self.findings = findings
        if not findings:
            self.hold(None)
            return
        first, names = findings[0], {p.person: self._desk.name(p.person) for p in night.players}
        text = first.message(names)
        if first.doubted and self._go_to:
            text += " The marks to check against the paper are lit."
        if others := [night.rules.round_name(found.round or 0) for found in findings[1:]]:
            text += f" Also look at {'; '.join(others[:_MOST_ROUNDS])}"
            text += f"; and {len(others) - _MOST_ROUNDS} more." if others[_MOST_ROUNDS:] else "."
        marks, short = cards(night), short_names(names)
        fixes = []
        for person, index in first.marks if len(first.marks) <= _MOST_FIXES else ():
            mark = OTHER_MARK[marks[person][index]]
            which = f"{short[person]}'s" + f" {night.rules.round_name(index)}" * first.is_hint
            fixes.append(
                Button(
                    f"Make {which} {mark}",
                    partial(self._desk.do, mark_card, night.id, person, index, mark),
                )
            )
        if not fixes and self._go_to and (lit := first.marks or first.doubted):
            turns = cycle(lit)
            go_to = self._go_to
            fixes.append(Button("Show the next one", lambda: go_to(*next(turns))))
        self.hold(notice(text, "info" if first.is_hint else "warn", *fixes))
