"""These forms write several entries at once: dues, and a 50/50 draw."""

from contextlib import suppress
from datetime import date

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping import movements
from bunco_desk.domain.fundraiser.fifty_fifty import FiftyFifty, fifty_fifty_of, sold_as_a_ware
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import check_box, label
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import MoneyField, text_field
from bunco_desk.ui.kit.layout import Flow
from bunco_desk.ui.kit.name_field import NameField
from bunco_desk.ui.kit.notices import notice


def charge_dues(parent: QWidget, desk: Desk, missed: Night | None = None) -> None:
    """Open the form that charges members the season's dues, or for a night that they `missed`."""
    form = Form(
        parent,
        "Charge for a missed night" if missed else "Charge dues",
        f"Dues go to {kitty_name(desk.club)}.",
        640,
    )
    amount = MoneyField("Each", desk.details.currency, missed.pot.pay_in if missed else None)
    what = text_field(
        "What for", f"Missed {missed.name}" if missed else f"Dues {date.today().year}"
    )
    members = [person for person in desk.active() if person.role == "member"]
    charged = movements.who_missed(missed, members) if missed else [p.id for p in members]
    ticks = {person.id: check_box(person.name, person.id in charged) for person in members}
    form.add("Each", amount)
    form.add("What for", what)
    day = DateField("Date", missed.date if missed else date.today())
    form.add("Date", day)
    form.add("", Flow(*ticks.values(), gap=14))

    def save() -> None:
        chosen = [person for person, tick in ticks.items() if tick.isChecked()]
        desk.attempt(
            money.charge_dues,
            chosen,
            amount.cents(),
            what.text(),
            day.day(),
        )

    form.run("Charge them", save, amount)


def fifty_fifty_words(desk: Desk, draw: FiftyFifty) -> str:
    """Say what a night's 50/50 took, and where it went."""
    taken, paid_out, kept = map(desk.money, (draw.taken, draw.paid_out, draw.kept))
    return f"{taken} taken · {paid_out} to {listed(draw.winners) or 'the winner'} · {kept} stays"


def fifty_fifty(parent: QWidget, desk: Desk, night: Night) -> None:
    """Open the form that records what a 50/50 draw took, and the winner's half."""
    intro = "The winner takes half, and the other half stays."
    form = Form(parent, "Record a 50/50 draw", intro, 620)
    taken = MoneyField("Taken in all", desk.details.currency)
    winner = NameField("Winner", desk.names(player.person for player in night.players).values())
    winner.field.setPlaceholderText("Optional")
    half = label(kind="strong")
    if earlier := fifty_fifty_of(night):
        words = f"This night already has a 50/50: {fifty_fifty_words(desk, earlier)}."
        form.add("", notice(words, "warn"))
    if sold := sold_as_a_ware(night):
        words = (
            f"Sales already has {desk.money(sold)} for a 50/50, which this would count again. "
            "Record only the winner's half, as spending."
        )
        form.add("", notice(words, "warn"))
    form.add("Taken in all", taken)
    form.add("Winner", winner)
    form.add("", half)

    def preview() -> None:
        with suppress(Refusal):
            half.setText(
                f"The winner's half is {desk.money(movements.winners_half(taken.cents()))}."
            )

    taken.textChanged.connect(preview)
    day = min(night.date, date.today())
    form.run(
        "Record another" if earlier else "Record it",
        lambda: desk.attempt(money.record_fifty_fifty, night.id, taken.cents(), winner.text(), day),
        taken,
    )
