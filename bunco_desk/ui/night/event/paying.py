"""A fundraiser's forms share one field that asks how something was paid."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.ui.kit.fields import Choice, text_field
from bunco_desk.ui.kit.layout import STRETCH, row


class Paying(QWidget):
    """This field takes the method of payment, and for a check its number.

    With `unpaid`, its first choice has those words and stands for no payment.
    """

    def __init__(self, method: str = "cash", unpaid: str = "", name: str = "Paid by") -> None:
        super().__init__()
        options = list(METHODS.items())
        if unpaid:
            options.insert(0, ("", unpaid))
        self.method = Choice(name, options, method)
        self._number = text_field("Check number", hint="Check number")
        self.setLayout(row(self.method, self._number, STRETCH))
        self.setFocusProxy(self.method)
        self.method.currentIndexChanged.connect(self._follow_method)
        self._follow_method()

    def _follow_method(self) -> None:
        self._number.setVisible(self.method.value() == "check")

    def values(self) -> tuple[str, str]:
        """Return the method, which is empty for no payment, and the number of a check."""
        method = self.method.value()
        return method, self._number.text() if method == "check" else ""
