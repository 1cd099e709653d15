"""A cash club of twelve sees only what it needs, and can reach the rest."""

from PySide6.QtWidgets import QAbstractButton

from bunco_desk.services.bookkeeping import books
from bunco_desk.services.night import prizes
from tests.support import start_night
from tests.ui.fitting import is_in_view
from tests.ui.night.test_doubts import with_totals


def buttons(she):
    shown = (button for button in she.front.findChildren(QAbstractButton) if button.isVisible())
    return [button.text().strip() for button in shown]


def open_the_count(she, club):
    prizes.finish_night(club, start_night(club, 12).id)
    she.start(club).click("Money")
    she.click("Count the cash box")


def test_a_cash_count_adds_no_tab_and_past_counts_are_a_click_away(she, club):
    open_the_count(she, club)
    she.type("60\n")
    assert "Accounts" not in buttons(she)
    she.click("Past counts")
    assert [row[-2:] for row in she.rows("Cash counts")] == [["$60.00", "Right to the cent"]]
    assert not {"Make a deposit", "Move money"} & set(buttons(she))
    she.click("Overview")
    assert "Accounts" not in buttons(she)


def test_the_count_speaks_of_a_float_only_under_more(she, club):
    open_the_count(she, club)
    assert "float" not in " ".join([she.reads(), *buttons(she)]).lower()
    more = she.find("Float, checks, counters and date")
    assert more.text().strip() == "More"
    she.click_at(more, more.rect().center())
    assert "The float" in she.reads()


def test_a_club_with_a_bank_is_told_what_the_fold_holds(she, sample):
    she.start(sample).click("Money")
    assert "Accounts" in buttons(she)
    she.click("Count the cash box")
    assert "Float, checks, counters and date" in buttons(she)


def test_the_fundraisers_tick_waits_beside_the_buttons_and_leads_to_the_cause(she, club):
    she.start(club).click("New night")
    assert she.find("This is a fundraiser").geometry().bottom() > she.front.confirm.y()
    she.click("This is a fundraiser")
    she.type("The library\n")
    assert (she.night.kind, she.night.cause) == ("fundraiser", "The library")


def test_a_night_with_no_baby_bunco_asks_once_and_names_the_unwon_prize(she, club):
    with_totals(club, [14, 13, 11, 10])
    she.start(club).click("Prizes")
    she.click("Finish the night")
    assert "Nobody won Most Baby Buncos. Any money for that stays with the club." in she.reads()
    she.click("Finish without them")
    assert she.front is she.window and she.night.finished
    assert books.club_books(she.club).kitty > 0


def test_one_tick_leaves_what_can_be_reused_out_of_the_kit(she, club):
    start_night(club, 12)
    she.start(club).click("Print")
    whole = len(she.page.document.pages(she.page.stationery))
    skip = she.find("Skip what you can reuse")
    assert is_in_view(skip, skip.rect())
    she.click("Skip what you can reuse")
    assert f"Page 1 of {whole - 7}" in she.reads()  # a checklist, and three each of rules and signs
    she.click("In the kit: Rules")
    assert f"Page 1 of {whole - 4}" in she.reads() and not skip.isChecked()
    she.open_row("Sheets", 1)
    assert not skip.isVisible()
