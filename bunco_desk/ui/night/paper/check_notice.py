"""The score cards are checked against each other while the secretary types them."""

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
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.layout import Flow, Slot, card, column
from bunco_desk.ui.kit.look import follow_look, look
from bunco_desk.ui.kit.notices import notice

_BETWEEN_KEYS_SECONDS = 0.1
_PAUSE_MILLISECONDS = 600
_MOST_FIXES = 3
_MOST_ROUNDS = 6


def _other_rounds_words(night: Night, findings: list[Finding]) -> str:
    if not findings:
        return ""
    rounds = [night.rules.round_name(finding.round or 0) for finding in findings]
    text = f" Also look at {'; '.join(rounds[:_MOST_ROUNDS])}"
    if len(rounds) > _MOST_ROUNDS:
        text += f"; and {len(rounds) - _MOST_ROUNDS} more"
    return f"{text}."


class CheckNotice(Slot):
    """This notice says what does not add up on the cards, and offers the likely fixes.

    A search that is too slow to fit between keys is run in full once the secretary pauses.
    """

    def __init__(
        self,
        desk: Desk,
        found: Callable[[], object] = lambda: None,
        go_to: Callable[[PersonId, int], object] | None = None,
    ) -> None:
        """Call `found` if a full check has new findings, and `go_to` to show a card's round."""
        super().__init__()
        self._desk = desk
        self._on_found = found
        self._go_to = go_to
        self._night: Night | None = None
        self.findings: list[Finding] = []
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._check_in_full)
        self.hide()
        follow_look(self, CheckNotice._show_afresh, now=False)

    def _show_afresh(self) -> None:
        if self._night:
            findings, self.findings = self.findings, []
            self._show(self._night, findings)

    def show_night(self, night: Night, mid_card: bool = False) -> None:
        """Check the night's cards. In the middle of a card, wait for its end or for a pause."""
        if night is self._night:
            return
        self._night = night
        deadline = time.monotonic() + _BETWEEN_KEYS_SECONDS
        self._pause.stop()
        if not mid_card:
            self._show(night, check_cards(night, _BETWEEN_KEYS_SECONDS))
        if mid_card or time.monotonic() >= deadline:
            self._pause.start()

    def _fix_buttons(
        self, night: Night, finding: Finding, names: dict[PersonId, str]
    ) -> list[Button]:
        """Offer to turn over each mark that may be wrong, if there are only a few."""
        if len(finding.marks) > _MOST_FIXES:
            return []
        marks = cards(night)
        short = short_names(names)
        buttons = []
        for person, index in finding.marks:
            mark = OTHER_MARK[marks[person][index]]
            whose = f"{short[person]}'s"
            if finding.is_hint:
                whose += f" {night.rules.round_name(index)}"
            fix = partial(self._desk.do, mark_card, night.id, person, index, mark)
            buttons.append(Button(f"Make {whose} {mark}", fix))
        return buttons

    def _show_buttons(self, finding: Finding) -> list[Button]:
        """Offer to go to each of the finding's marks in turn, where they can be shown."""
        go_to = self._go_to
        marks = finding.marks or finding.doubted
        if not (go_to and marks):
            return []
        turns = cycle(marks)
        return [Button("Show the next one", lambda: go_to(*next(turns)))]

    def _check_in_full(self) -> None:
        if self._night and (findings := check_cards(self._night)) != self.findings:
            self._show(self._night, findings)
            self._on_found()

    def _show(self, night: Night, findings: list[Finding]) -> None:
        if findings == self.findings:
            return
        self.findings = findings
        if not findings:
            self.hold(None)
            return
        first = findings[0]
        names = self._desk.names(player.person for player in night.players)
        text = first.message(names)
        if first.doubted and self._go_to:
            text += " The marks to check against the paper are lit."
        text += _other_rounds_words(night, findings[1:])
        buttons = self._fix_buttons(night, first, names) or self._show_buttons(first)
        tone = "info" if first.is_hint else "warn"
        most_beside = 0 if look.is_short else 1 if first.is_hint else 2
        if len(buttons) > most_beside:  # they would leave the words no room
            content = column(label(text, wrap=True), Flow(*buttons), gap=6, margin=(12, 7))
            self.hold(card(content, tone))
        else:
            self.hold(notice(text, tone, *buttons))
