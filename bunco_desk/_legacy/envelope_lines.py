"""This is the released way to get a night's envelopes as one widget."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.awarding.prizes import Outcome
from bunco_desk.domain.model.night import Night
from bunco_desk.services.night import nights
from bunco_desk.services.night.envelopes import CashPlan, cash_plan
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.layout import column, panel
from bunco_desk.ui.night.prizes.envelopes import envelope_cards


def envelope_lines(
    page: QWidget, desk: Desk, night: Night, results: list[Outcome], plan: CashPlan | None = None
) -> QWidget | None:
    """Return the envelopes and any prize money owed back, or `None` if there are none."""
    plan = plan or cash_plan(desk.club, nights.night_of(desk.club, night.id))
    cards = envelope_cards(page, desk, night, results, plan)
    return panel(column(*cards)) if cards else None
