"""On a small laptop, each form shows all that it holds, with its folds open too."""

from functools import partial

import pytest
from PySide6.QtWidgets import QAbstractButton, QPlainTextEdit

from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.night import nights
from bunco_desk.ui.kit.fold import Fold
from bunco_desk.ui.members import forms as member_forms
from bunco_desk.ui.money import account_forms, batch_forms, cash_count, floats, kitty
from bunco_desk.ui.money import forms as money_forms
from bunco_desk.ui.night import forms, fundraiser_forms, messages, player_forms
from bunco_desk.ui.night.event import (
    auction,
    baskets,
    overview,
    sales,
    supporter_forms,
    table_forms,
    ticket_forms,
    ticket_money_forms,
)
from bunco_desk.ui.nights import plan_forms
from bunco_desk.ui.standings import season_form
from tests.ui.fitting import SMALL_LAPTOP, misfits

OPENERS = {
    "club": (
        *(account_forms.move_money, account_forms.deposit, account_forms.name_account),
        *(batch_forms.charge_dues, cash_count.CashCount, kitty.name_form, kitty.share_form),
        *(forms.NightForm, partial(forms.NightForm, fundraiser=True), plan_forms.PlanForm),
        *(member_forms.paste_form, season_form.edit_season),
        partial(member_forms.person_form, person=None, then=print),
        partial(floats.put_float_back, amount=100_00),
        partial(messages.wording_form, kind="reminder"),
        *(partial(money_forms.new_movement, kind=kind) for kind in ("income", "expense", "lent")),
    ),
    "night": (
        *(batch_forms.fifty_fifty, cash_count.CashCount, forms.NightForm),
        fundraiser_forms.change_door_price,
        *(fundraiser_forms.change_cause, overview.same_again, plan_forms.note_form),
        *(auction.lot_form, sales.ware_form, ticket_forms.type_form, ticket_forms.SaleForm),
        baskets.basket_form,
        *(supporter_forms.details_form, supporter_forms.MoneyForm, supporter_forms.wording_form),
        *(player_forms.came_late, player_forms.left_early, player_forms.name_ghosts),
    ),
    "player": (player_forms.pay_in, player_forms.stand_in, player_forms.pin, table_forms.move_form),
    "ticket": (
        *(ticket_forms.pass_form, ticket_forms.rename_form, ticket_forms.change_form),
        ticket_money_forms.void_form,
    ),
}


def faults_of(she, form):
    """Return what does not fit, as the form opens and with its folds open."""
    faults = misfits(form)
    for fold in form.findChildren(Fold):
        if fold.isVisible() and fold._content.isHidden():
            she.click(fold.findChild(QAbstractButton).accessibleName())
    she.settle()
    faults += misfits(form)
    for box in form.findChildren(QPlainTextEdit):
        if box.isVisible() and box.viewport().height() < 2 * box.fontMetrics().lineSpacing():
            faults.append(f"{box.accessibleName()} is one line high")
    return [f"{form.windowTitle()}: {fault}" for fault in dict.fromkeys(faults)]


@pytest.mark.parametrize("subject", OPENERS)
def test_forms_fit_a_small_laptop(she, sample, subject):
    she.start(sample).window.resize(*SMALL_LAPTOP)
    she.settle()
    night = nights.night_of(she.club, nights.fundraisers(she.club)[0].id)
    line = tickets.ticket_lines(she.club, night)[0]
    arguments = {
        "club": (),
        "night": (night,),
        "player": (night, line.ticket.holder),
        "ticket": (night, line),
    }[subject]
    faults = []
    for opener in OPENERS[subject]:
        opener(she.window, she.window.shell.desk, *arguments)
        she.settle()
        form = she.front
        assert form is not she.window
        faults += faults_of(she, form)
        form.reject()
        she.settle()
    assert not faults, "\n".join(faults)
