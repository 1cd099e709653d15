from PySide6.QtWidgets import QApplication, QFileDialog

from bunco_desk.domain.game.tally import Tally, tally
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import members
from bunco_desk.services.night import door, prizes
from bunco_desk.services.season import seasons
from tests.support import CASES, start_night


def record(she, what):
    she.click("Record")
    she.menu(what)


def test_dues_are_charged_part_paid_reminded_and_forgiven(she, club):
    members.add_people(club, ["Ana Reyes", "Ben Okafor", "Cleo Marsh"])
    she.start(club).click("Money")
    record(she, "Charge dues")
    she.type("$20")
    she.click("Cleo Marsh")
    she.click("Charge them")
    she.click("Who owes")
    she.click("Copy a reminder")
    assert "Hi Ana!" in QApplication.clipboard().text()
    assert "$20 still to pay, for Dues" in QApplication.clipboard().text()
    she.click("Take a payment")
    she.type("15")
    she.choose("Paid by", "Ben")
    she.choose("How", "Zelle")
    she.click("Record it")
    she.click("Forgive it")
    she.click("Record it")
    state = books.club_books(she.club)
    assert (state.held, state.kitty, state.owed) == (1500, 3500, {2: 2000})
    she.click("Ledger")
    assert ["Payment, for Ana Reyes", "Ben Okafor", "Zelle"] in [
        row[1:4] for row in she.rows("Ledger")
    ]


def test_snacks_bought_by_a_member_are_repaid_and_the_pocket_is_named(she, club):
    members.add_person(club, "Ana Reyes")
    she.start(club).click("Money")
    record(she, "Record spending")
    she.type("18,50")
    she.choose("Paid with", "Ana")
    she.click("Record it")
    she.click("Who owes")
    she.click("Pay back")
    she.click("Record it")
    assert "Cash box is $18.50 short of that" in she.reads()
    she.click("Record it")
    she.click("Overview")
    assert "You have paid $18.50 out of your own pocket" in she.reads()


def test_an_absurd_amount_is_questioned_and_a_slip_is_corrected(she, club):
    she.start(club).click("Money")
    she.click("Set an opening balance")
    she.type("12,500.00\n")
    assert "$12,500 is a lot" in she.reads()
    she.press("Return")
    she.click("Ledger")
    she.open_row("Ledger", 0)
    she.fill("Amount", "125\n")
    assert books.club_books(she.club).kitty == 12500
    she.open_row("Ledger", 0)
    she.click("Delete")
    assert books.all_entries(she.club) == ()


def test_the_cash_box_is_counted_apart_from_online_money_and_a_carry_goes_to_the_kitty(she, club):
    night = start_night(
        club, 4, pot=Pot(unwon="carry", prizes=(Prize("Even", "even", amount=500),))
    )
    door.set_pay_in(club, night.id, 1, 500, 500, "venmo")
    prizes.finish_night(club, night.id)
    she.start(club).click("Money")
    she.click("Count the cash box")
    she.click("Float, checks, counters and date")
    she.fill("The float", "10")
    she.choose("It came from", "The club had it")
    she.fill("In the box now", "24")
    assert "$1 short." in she.reads()
    she.click("Record the difference")
    she.click("Move it to the kitty")
    state = books.club_books(she.club)
    assert (state.held, state.kitty, state.carried) == (2900, 2900, 0)
    assert "Cash box\n$24.00\nVenmo\n$5.00" in she.reads()


def test_a_fundraiser_from_the_ticket_list_to_the_cause(she, club, monkeypatch):
    tickets = str(CASES / "sheets" / "tickets-typed.csv")
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([tickets], ""))
    she.start(club).click("New night")
    she.click("This is a fundraiser")
    she.fill("Cause", "The library\t500\t24\n")
    she.click("Tickets")
    she.menu("Import")
    she.click("Import")
    she.click("Close")
    for name in ("No Show", "Wants Refund"):
        she.click("Tickets")
        she.menu("Sell")
        she.type(f"{name}\n")
    she.click_tile(she.step.tiles, 4, "menu")
    she.menu("Refund")
    she.click("Refund")
    she.fill(she.step.search.accessibleName(), "ana\ncleo\nguest\nLena Reyes\n")
    she.choose("Payments are by", "Venmo")
    she.fill(she.step.search.accessibleName(), "Walk In")
    she.press("Shift+Return")
    assert "4 here · 1 to come · 1 table · $120 of $120 paid" in she.reads()
    assert "Prize budget $24, cause $96" in she.reads()

    she.click("Play")
    she.click("From paper")
    she.menu("Enter totals")
    she.type("12\n3\n4\n")
    assert tally(she.night)[2] == Tally()
    she.click("Prizes")
    she.click("Finish the night")
    she.click("See what was raised")
    record(she, "Record other income")
    she.type("100\tRaffle\n")
    record(she, "Record a 50/50")
    she.type("81\n")
    record(she, "Record online fees")
    she.choose("How", "Venmo")
    she.fill("Amount", "1.50\n")
    assert "$235 of $500 raised for The library" in she.reads()
    she.click("Hand money to the cause")
    she.fill("Amount", "200\n")
    state = books.club_books(she.club)
    assert (state.held, state.due_to_causes, state.kitty, state.owed) == (3500, 3500, 0, {})
    assert seasons.season_standings(she.club, seasons.find_season(she.club)) == []
    assert she.window.shell.desk.active() == []


def test_a_fundraiser_says_that_an_unwon_prize_goes_to_the_cause(she, club):
    members.add_people(club, ["Ana Reyes", "Ben Okafor", "Cleo Marsh", "Dee Finch"])
    she.start(club).click("New night")
    she.click("This is a fundraiser")
    she.fill("Cause", "The library\t500\t24\n")
    she.click("Tickets")
    she.menu("Everyone")
    she.click("Play")
    she.click("From paper")
    she.menu("Enter totals")
    she.type("12\n3\n0\n")
    she.click("Prizes")
    assert "the money goes to the cause" in she.reads()
    assert "stays with the club" not in she.reads()
