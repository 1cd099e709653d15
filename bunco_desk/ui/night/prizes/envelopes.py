"""The envelopes: a line for each winner."""

from functools import partial

from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from bunco_desk.domain.finishing import Envelope, envelopes
from bunco_desk.domain.night import Night
from bunco_desk.domain.prizes import Outcome
from bunco_desk.services import prizes
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Line, check_box, label, tip
from bunco_desk.ui.kit.layout import card, column, row, sized
from bunco_desk.ui.kit.paint import RIGHT
from bunco_desk.ui.night.prizes import forms


def envelope_lines(
    page: QWidget, desk: Desk, night: Night, results: list[Outcome]
) -> QWidget | None:
    lines = [_line(page, desk, night, one, results) for one in envelopes(night, results)]
    return card(column(*lines, gap=0, margin=(14, 5))) if lines else None


def _line(
    page: QWidget, desk: Desk, night: Night, envelope: Envelope, results: list[Outcome]
) -> QLayout:
    person = envelope.person
    hers = [n for n, outcome in enumerate(results) if person in dict(outcome.award)]
    what = ", ".join(p.name + (f" ({p.gift})" if p.gift else "") for p, _ in envelope.prizes)
    handed = check_box(
        "Handed over",
        not envelope.held_back,
        lambda has_it: desk.do(prizes.set_handed_over, night.id, person, has_it),
    )
    handed.setEnabled(envelope.amount > 0)
    handed.setToolTip(
        tip("Take the tick off if she does not have it yet. It then stays due to her.")
    )
    differently = Button(
        "Paid differently", partial(forms.paid_differently, page, desk, night, hers), "link"
    )
    for control in (handed, differently):
        control.setObjectName(f"{control.accessibleName()} {person}")
        control.setAccessibleDescription(desk.name(person))
    amount = label(desk.money(envelope.amount) if envelope.amount else "", "figure")
    amount.setAlignment(RIGHT)
    name, prize_names = Line(desk.name(person), "strong"), Line(what, "quiet")
    prize_names.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    prize_names.setMinimumWidth(1)  # or the layout drops its gap, and the ticks are out of line
    return row(name, (prize_names, 1), handed, differently, sized(amount, least=(80, 0)), gap=8)
