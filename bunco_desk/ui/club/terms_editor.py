"""This module has what the house-rules editor and the prize editor share."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.notices import Problem
from bunco_desk.ui.kit.trouble import tell

Apply = Callable[[Rules, Pot], object]


class TermsEditor(QWidget):
    """An editor of terms hands each change to `apply`, whose owner then calls `show_terms`.

    The terms are the house rules and the pot together.
    """

    def __init__(self, desk: Desk, apply: Apply) -> None:
        super().__init__()
        self.desk = desk
        self._apply = apply
        self.rules, self.pot = Rules(), Pot()
        self.problem = Problem()

    def show_terms(self, rules: Rules, pot: Pot) -> None:
        self.rules, self.pot = rules, pot
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError

    def show_trouble(self, text: str) -> None:
        if self.window().isModal() or not self.isVisible():  # a form says it in its own place
            tell(self, text)
        else:
            self.problem.say(text)

    def hideEvent(self, event: QHideEvent) -> None:
        """Pass any refusal on to the window, since the click that hid this may have caused it."""
        if (text := self.problem.text) and not event.spontaneous():
            self.problem.say()
            QTimer.singleShot(0, self, lambda: tell(self, f"That was not changed. {text}"))

    def change(self, terms: Callable[[], tuple[Rules, Pot]]) -> None:
        """Apply new terms. If they are refused, say why and show the old ones again."""
        try:
            rules, pot = terms()
            if (rules, pot) != (self.rules, self.pot):
                self._apply(rules, pot)
                self.problem.say()
        except Refusal as refusal:
            self.refresh()
            self.problem.say(str(refusal))
