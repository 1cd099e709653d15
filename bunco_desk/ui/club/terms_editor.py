"""What the house-rules editor and the prize editor share."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.fold import Fold as Fold
from bunco_desk.ui.kit.notices import Problem
from bunco_desk.ui.kit.trouble import tell

Apply = Callable[[Rules, Pot], object]


class TermsEditor(QWidget):
    """Hands each change to `apply`, whose owner then calls `show_terms`."""

    def __init__(self, desk: Desk, apply: Apply) -> None:
        super().__init__()
        self.desk, self._apply = desk, apply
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
        """A click elsewhere may be what had her typing refused, so the reason goes with her."""
        if (text := self.problem.text) and not event.spontaneous():
            self.problem.say()
            QTimer.singleShot(0, self, lambda: tell(self, f"That was not changed. {text}"))

    def change(self, terms: Callable[[], tuple[Rules, Pot]]) -> None:
        """If the new terms are refused, say why and show the old ones again."""
        try:
            rules, pot = terms()
            if (rules, pot) != (self.rules, self.pot):
                self._apply(rules, pot)
                self.problem.say()
        except Refusal as refusal:
            self.refresh()
            self.problem.say(str(refusal))
