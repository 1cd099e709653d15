"""These functions lead to the papers for the bank, the board and the auditor."""

from PySide6.QtWidgets import QDialog, QWidget

from bunco_desk.printing.catalogue import statement_choice
from bunco_desk.services.reporting import bank_papers
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.places import PrintPlace


def show_reconciliation(parent: QWidget, desk: Desk, account_key: str) -> None:
    """Show an account's latest reconciliation on the Print page, closing the dialog of `parent`."""
    agreed = [one for one in bank_papers.agreed_statements(desk.club) if one.account == account_key]
    if not agreed:
        desk.say("That account has not yet agreed with a statement.", "warn")
        return
    choice = statement_choice(desk.club, agreed[-1])
    _go(parent, desk, PrintPlace(None, "reconciliation", (("statement", choice),)))


def show_deposit_slip(parent: QWidget | None, desk: Desk, number: int) -> None:
    """Show the slip of the deposit with this number, closing the dialog of `parent`."""
    _go(parent, desk, PrintPlace(None, "deposit-slip", (("deposit", number),)))


def _go(parent: QWidget | None, desk: Desk, place: PrintPlace) -> None:
    if parent is not None and isinstance(dialog := parent.window(), QDialog):
        dialog.reject()
    desk.go("Print", place)
