"""The window asks before a change in one way, whether a form, a tick or a slow job makes it."""

import subprocess
import sys
from datetime import date, timedelta

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from bunco_desk._legacy import cautions, overdraft
from bunco_desk.domain.basics.errors import Caution
from bunco_desk.domain.model.event import Lot, Ware
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import Season
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import auction, locking, tickets
from bunco_desk.services.night import cards, door, nights, prizes
from bunco_desk.services.season import season_keeping
from bunco_desk.ui.kit.dialog import Form, QuestionForm
from tests.services.bookkeeping.support import ANA, held, movements, voids
from tests.services.bookkeeping.test_payments import pay_by_statement
from tests.support import DAY, NAMES, contents, start_fundraiser, start_night
from tests.ui.money.test_books import night_menu, open_night
from tests.ui.money.test_money import record
from tests.ui.night.test_fundraiser import pick


def asked(she):
    """Return the lines of the question that is in front, and the words on its button."""
    assert isinstance(she.front, QuestionForm)
    return she.reads().split("\n"), she.front.confirm.accessibleName()


def close_2026(club):
    season_keeping.close_season(club, Season.of_year(2026))


@pytest.fixture
def gala(club):
    """It is finished, and has handed over Ana's ticket of $20 and her bid of $520."""
    night = start_fundraiser(club, NAMES[:1])
    auction.keep_lot(club, night, Lot(0, 0, "Quilt"))
    auction.sell_lot(club, night, 1, ANA, 52000, "cash")
    prizes.finish_night(club, night)
    money.record(club, Entry("to_cause", DAY, 54000, night=night))
    return night


@pytest.mark.parametrize("no", ["Escape", "Cancel"])
def test_a_form_asks_says_what_would_change_and_keeps_what_was_typed(she, club, gala, no):
    before = contents(club)
    open_night(she, club, gala, "Auction")
    pick(she, "Lots", "Quilt", "Change the winner")
    she.fill("Winning bid", "320\n")
    lines, _ = asked(she)
    assert {
        "Gala has already handed money to its cause.",
        "Gala raises $200 less.",
        "The club owes Ana Reyes $200 more.",
    } <= set(lines)
    she.press(no) if no == "Escape" else she.click(no)
    assert (she.find("Winning bid").text(), contents(club)) == ("320", before)
    she.press("Return")  # doing it once more only asks once more
    assert contents(club) == before
    she.click(asked(she)[1])
    assert (she.front, she.rows("Lots")[0][-2]) == (she.window, "$320")


def test_every_reason_and_the_overdraft_are_one_question_and_one_undo_step(she, club):
    start_night(club, 2)
    money.record(club, Entry("income", DAY, 9000_00, method="zelle"))
    close_2026(club)
    before = held(club)
    she.start(club).click("Money")
    record(she, "Record spending")
    she.fill("Date", "2026-09-11")
    she.fill("Amount", "5000\n")
    lines, verb = asked(she)
    assert verb == "Record it"
    assert {
        "$5,000 is a lot.",
        "That money lies in the closed season 2026, so its report would change.",
        "By the books, Cash box is $4,990 short of that.",
        "Cash box holds $5,000 less.",
    } <= set(lines)
    she.choose("Where did it come from?", "From Bank")
    she.press("Return")
    assert (she.front, held(club)) == (she.window, {"Cash box": 0, "Bank": 4010_00})
    she.press("Ctrl+Z")
    assert held(club) == before


def test_a_yes_is_not_remembered_for_the_next_change(she, club):
    night = start_night(club, 4).id
    close_2026(club)
    open_night(she, club, night, "Door")
    for cash in (1500, 2000, 1500):
        she.click_tile(she.step.tiles, 0, "paid")
        she.click(asked(she)[1])
        assert held(club) == {"Cash box": cash}


def test_a_tick_that_a_statement_confirmed_asks_and_leaves_a_void(she, club):
    members.add_people(club, NAMES[:1])
    night = nights.create_night(club, DAY).id
    door.mark_paid(club, night, ANA, method="venmo")
    pay_by_statement(club, NAMES[0], 500)
    open_night(she, club, night, "Door")
    she.click_tile(she.step.tiles, 0, "paid")
    she.click("Take it off")
    lines, verb = asked(she)
    assert "A statement of Venmo showed this money on 10 Sep 2026." in lines
    assert ("Venmo holds $5 less." in lines, "Ana Reyes owes $5 more." in lines) == (True, True)
    she.click(verb)
    assert (she.front, voids(club)) == (she.window, [("payment", 500)])


def test_what_follows_a_check_in_happens_after_yes(she, club):
    night = start_night(club, 2).id
    close_2026(club)
    open_night(she, club, night, "Door")
    she.type("Zora Pell\n")
    she.press("Escape")
    assert (she.step.search.text(), len(she.night.here)) == ("Zora Pell", 2)
    she.press("Return")
    assert asked(she)[1] == "Check in Zora Pell"
    she.press("Return")
    assert (she.step.search.text(), len(she.night.here)) == ("", 3)
    assert QApplication.focusWidget() is she.step.search


def test_a_button_on_a_page_asks_and_then_says_what_it_did(she, club, gala):
    auction.keep_ware(club, gala, Ware(0, "Tokens", 200))
    locking.lock_event(club, gala)
    open_night(she, club, gala, "Sales")
    she.click("Tokens: 1 for $2")
    assert "Gala raises $2 more." in asked(she)[0]
    she.press("Return")
    assert "Tokens: 1 for $2, Cash." in she.reads()


def test_delete_in_a_form_asks_and_then_closes_the_form(she, club):
    money.record(club, Entry("income", DAY, 700))
    close_2026(club)
    she.start(club).click("Money")
    she.open_row("Ledger", 0)
    she.click("Delete")
    assert asked(she)[1] == "Delete a payment"
    she.press("Return")
    assert (she.front, voids(club)) == (she.window, [("income", 700)])


def test_a_menu_item_asks_and_then_turns_the_page(she, club):
    night = start_fundraiser(club)
    prizes.finish_night(club, night)
    locking.lock_event(club, night)
    open_night(she, club, night)
    night_menu(she, "Delete")
    assert "No balance changes." in asked(she)[0]
    she.press("Return")
    assert (nights.all_nights(club), "was deleted" in she.reads()) == ([], True)


def test_finishing_asks_after_its_own_form_has_closed(she, club):
    night = start_night(club, 4).id

    cards.set_totals(club, night, {(1, "wins"): 9, (1, "buncos"): 1, (1, "babies"): 1})
    close_2026(club)
    open_night(she, club, night, "Prizes")
    she.click("Finish the night")
    while not isinstance(she.front, QuestionForm):
        she.click("Finish the night")
    she.press("Return")
    assert (she.night.finished, "Well played" in she.reads()) == (True, True)


def test_an_import_asks_keeps_its_preview_on_cancel_and_reports_after_yes(she, club, tmp_path):
    night = start_fundraiser(club, NAMES[:1])
    close_2026(club)
    sold = tmp_path / "tickets.csv"
    sold.write_text("Name,Tickets,Paid\nZora Pell,1,25\n", "utf-8")
    before = contents(club)
    she.start(club).drop(sold)
    she.click("Import")
    she.wait_to_read("closed season 2026")
    assert "Cash box holds $25 more." in asked(she)[0]
    she.press("Escape")
    assert (she.front.windowTitle(), contents(club)) == ("Is this right?", before)
    she.click("Import")
    she.wait_to_read("closed season 2026")
    she.click("Import tickets.csv")
    she.wait_to_read("Imported")
    she.click("Close")
    assert (she.night.id, len(she.night.event.tickets)) == (night, 2)
    assert she.window.findChildren(QDialog) == []


def test_a_statement_asks_and_keeps_its_review(she, club, tmp_path):
    members.add_people(club, NAMES[:1])
    door.check_in(club, nights.create_night(club, DAY).id, ANA)
    close_2026(club)
    statement = tmp_path / "bank.csv"
    statement.write_text(
        "Date,Description,Amount,Balance\n2026-09-20,ZELLE FROM ANA REYES,5.00,5.00\n", "utf-8"
    )
    she.start(club).drop(statement)
    she.click("Record it all")
    assert ("Ana Reyes owes $5 less." in asked(she)[0], movements(club)) == (True, [])
    she.press("Escape")
    she.click("Record it all")
    she.click("Record it all")
    assert books.club_books(club).owed == {}


def test_the_overdraft_takes_checks_whole_and_says_so(she, club):
    night = start_fundraiser(club)
    tickets.sell(club, night, tickets.Order("Ana Reyes", 2, 5000, 5000, method="check"))
    she.start(club).click("Money")
    record(she, "Record spending")
    she.choose("How", "Check")
    she.fill("Amount", "30\n")
    she.choose("Where did it come from?", "$50 from Checks to deposit, in whole checks")
    she.click("Record it")
    assert held(club) == {"Checks to deposit": 0, "Bank": 2000}


@pytest.mark.parametrize(("why", "moves"), [("The date was mistyped", True), ("The night", False)])
def test_a_new_date_asks_whether_the_money_moves(she, club, why, moves):
    night = start_night(club, 2).id
    later = DAY + timedelta(7)
    open_night(she, club, night, "Door")
    night_menu(she, "Change the date")
    she.type(f"{later}\n")
    assert [row[1] for row in she.rows("Dated with the night")] == NAMES[:2]
    she.choose("Why the date changes", why)
    she.click("Move it to Sep 17, 2026")
    assert (she.front, she.night.date) == (she.window, later)
    assert {entry.date for entry in movements(club)} == {later if moves else DAY}


def test_a_forms_own_doubt_is_the_same_question_with_its_own_verb(she, club):
    open_night(she, club, start_fundraiser(club), "Ticket list")
    she.click("Sell tickets")
    she.type("Ana Reyes")
    she.fill("How many", "2")
    she.fill("Guests", "Pell, Zora")
    she.click("Sell")
    she.click("It is one name: sell")
    assert members.find_person(club, "Pell, Zora") in she.night.event.held


def test_a_cash_clubs_night_asks_nothing_and_its_money_page_has_nothing_new(she, club):
    members.add_people(club, NAMES[:4])
    open_night(she, club, nights.create_night(club, date.today()).id, "Door")
    she.click("Everyone's here and paid")
    for zone in ("paid", "paid", "here", "paid"):
        she.click_tile(she.step.tiles, 0, zone)
        assert she.front is she.window
    she.click("Money")
    buttons = she.page.findChildren(type(she.find("Record")))
    assert {button.accessibleName() for button in buttons if button.isVisible()} == {
        *("Overview", "Who owes", "Ledger", "Report", "Record", "Count the cash box")
    }
    assert she.rows("Ledger")[0][1:] == ["Pay-in", "Ana Reyes", "Cash", "$5.00", ""]


def test_the_start_loads_nothing_of_the_asking():
    program = (
        "import sys, bunco_desk.ui.app\n"
        "print([name for name in sys.modules if name.endswith(('.questions', 'bookkeeping.asking',"
        " '.cautions', 'kit.dialog'))])"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("[]", "")


def test_the_released_ways_of_asking_still_work(she, club):

    spending = Entry("expense", DAY, 500)
    with pytest.raises(cautions.Overdrawn), club.vetted(lambda: cautions.mind_balances(club, {})):
        money.record(club, spending)
    income = money.record(club, Entry("income", DAY, 100))
    close_2026(club)
    with (
        pytest.raises(Caution, match="2026"),
        club.vetted(lambda: cautions.mind_closed_seasons(club)),
    ):
        money.remove(club, income)
    desk = she.start(club).page.desk
    form = Form(she.window, "Snacks")
    form.run("Pay", lambda: overdraft.Overdraft(form, desk).attempt(money.record, spending))
    she.settle()
    she.click("Pay")
    she.choose("Where did it come from?", "The club had it")
    she.click("Pay")
    assert held(club) == {"Cash box": 0}
