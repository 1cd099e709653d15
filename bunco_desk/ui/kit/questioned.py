"""Fields that keep what she typed when they cannot read it, and say why."""

from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.domain.errors import Refusal
from bunco_desk.ui.kit.controls import set_flag
from bunco_desk.ui.kit.trouble import tell


class Questioned:
    """For a field. A form checks each of its own before it goes on."""

    def check(self) -> object:
        """Refuses what the field holds, if that cannot be read."""
        raise NotImplementedError

    def review(self) -> bool:
        """Whether it can be read. If not it is marked, and she is told."""
        assert isinstance(self, QWidget)
        was_doubted = bool(self.property("doubt"))
        try:
            self.check()
        except Refusal as refusal:
            set_flag(self, "doubt", True)
            # A message now would move the button that she is pressing.
            if not QApplication.mouseButtons():
                tell(self, str(refusal))
            return False
        if was_doubted:
            set_flag(self, "doubt", False)
            tell(self, "")
        return True
