"""How something was paid."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.ui.kit.fields import Choice, text_field
from bunco_desk.ui.kit.layout import STRETCH, row


class Paying(QWidget):
    """The method, and for a check its number. With `unpaid`, the first choice is none."""

    def __init__(self, method: str = "cash", unpaid: str = "") -> None:
        super().__init__()
        self.method = Choice("Paid by", [*[("", unpaid)] * bool(unpaid), *METHODS.items()], method)
        self._number = text_field("Check number", hint="Check number")
        self.setLayout(row(self.method, self._number, STRETCH))
        self.setFocusProxy(self.method)
        self.method.currentIndexChanged.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._number.setVisible(self.method.value() == "check")

    def values(self) -> tuple[str, str]:
        method = self.method.value()
        return method, self._number.text() * (method == "check")
