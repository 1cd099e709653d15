"""This form asks what seats, lots and benefits are worth, which a charity's letters must say."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import capitalised
from bunco_desk.domain.fundraiser.purchases import Valued, valued_words, worth_of
from bunco_desk.domain.model.event import Worth
from bunco_desk.domain.model.night import Night
from bunco_desk.services.fundraiser import supporters
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import MoneyField
from bunco_desk.ui.kit.layout import row

_INTRO = (
    "A charity's letter says what the giver got, and what part was a gift. Estimate what each "
    "would cost elsewhere. For a seat, that is the food, the drink and the game. 0 is an answer."
)


def worth_form(
    parent: QWidget,
    desk: Desk,
    night: Night,
    asked: Sequence[Valued],
    then: Callable[[], object] | None = None,
) -> None:
    """Ask for the worth of each of these, and go on to `then` once all are saved."""
    form = Form(parent, "What are these worth?", _INTRO, 640)
    fields = {}
    for valued in asked:
        name = capitalised(valued_words(valued))
        fields[valued] = MoneyField(name, desk.details.currency, worth_of(night, valued))
        form.add("", row((label(name, wrap=True), 1), fields[valued]))

    def keep() -> None:
        for valued, field in fields.items():
            if not field.text().strip():
                field.setFocus()
                raise Refusal(f"Type the worth of {valued_words(valued)}.")
        worths = [Worth(*valued, field.cents()) for valued, field in fields.items()]
        desk.attempt(supporters.set_worths, night.id, worths)

    if then:
        form.accepted.connect(then)
    form.run("Go on" if then else "Done", keep, fields[asked[0]])
