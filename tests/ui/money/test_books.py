"""The books, from the window."""

from dataclasses import replace
from datetime import date, timedelta

import pytest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QTableView

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.domain.model.seasons import Season
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import cards, door, nights, prizes
from bunco_desk.services.reporting import counting
from bunco_desk.services.season import season_keeping
from bunco_desk.ui.money.forms import movement_items
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.cli.test_books import check_totals
from tests.printing.test_sheets import text_of
from tests.services.bookkeeping.support import (
    ANA,
    BEN,
    CLEO,
    DEV,
    POT,
    held,
    movements,
    payouts,
    played,
    voids,
    won_by,
)
from tests.support import DAY, NAMES, start_fundraiser, start_night
from tests.ui.money.test_money import record


def open_night(she, club, night, step=None):
    she.start(club).page.desk.go(NIGHT, NightPlace(night, step))
    she.settle()


def night_menu(she, item):
    she.click("More for this night")
    she.menu(item)


@pytest.fixture
def prepaid(she, club):
    """Ana and Ben have paid for a night next week."""
    members.add_people(club, NAMES[:4])
    night = nights.create_night(club, date.today() + timedelta(7), ANA).id
    door.everyone_here_and_paid(club, night, [ANA, BEN])
    open_night(she, club, night, "Door")
    return night


def test_venmo_or_keeping_the_change_is_two_clicks_and_the_tile_says_so(she, club, prepaid):
    tiles = she.step.tiles
    for tile, item in ((2, "Paid $5 by Venmo"), (3, "Gave $20: keep $15"), (1, "Paid $5 by check")):
        she.click_tile(tiles, tile, "menu")
        she.menu(item)
    assert [tiles.describe(n).split(", ", 2)[2] for n in range(4)] == [
        *("Paid, Cash, Host", "Paid, Check", "Paid, Venmo", "Paid, Cash, $15 credit")
    ]
    assert (held(club), voids(club)) == (
        {"Cash box": 2500, "Checks to deposit": 500, "Venmo": 500},
        [],
    )


def test_deleting_a_paid_night_offers_to_cancel_it_and_she_chooses_who_is_refunded(
    she, club, prepaid
):
    night_menu(she, "Delete")
    assert [row[1:] for row in she.rows("What would be voided")] == [
        [name, "$5.00"] for name in NAMES[:2]
    ]
    she.press("Return")
    she.click("Refund Ben Okafor $5 (Cash)")
    she.click("Cancel the night")
    assert (books.club_books(club).owed, held(club)) == ({ANA: -500}, {"Cash box": 500})
    assert "This night was cancelled" in she.reads()
    she.press("Alt+1")
    assert she.page.place.step == "Money"
    she.click("Nights")
    assert she.rows("Nights")[0][-1] == "Cancelled"


def test_a_postponed_night_moves_no_money(she, club, prepaid):
    before, later = movements(club), date.today() + timedelta(14)
    night_menu(she, "Postpone")
    she.type(f"{later}\n")
    assert (she.night.date, movements(club)) == (later, before)


def test_deleting_a_fundraiser_names_what_went_to_the_cause(she, club):
    night = prizes.finish_night(club, start_night(club, 2, kind="fundraiser").id).id
    money.record(club, Entry("to_cause", DAY, 4000_00, night=night))
    open_night(she, club, night)
    night_menu(she, "Delete")
    assert "$4,000 already handed to the cause" in she.reads()


def test_the_envelopes_show_the_cash_keep_a_debt_back_and_go_by_venmo(she, club):
    both = (Prize("Buncos", "buncos", amount=1400), Prize("Babies", "babies", amount=600))
    night = played(club, ANA, pot=replace(POT, prizes=both))
    cards.set_totals(club, night, {(BEN, "babies"): 1})
    door.mark_paid(club, night, ANA, paid=False)
    door.pay_by(club, night, DEV, "venmo")
    open_night(she, club, night, "Prizes")
    she.click("Envelopes")
    assert "$20 cash to hand out, $10 in the box: $10 short" in she.reads()
    she.click("Keep back $5 owed")
    she.click("More for Ben Okafor")
    she.menu("Pay it another way")
    she.choose("Paid by", "Venmo")
    she.click("Pay it this way")
    assert "$9 cash to hand out, $10 in the box\n" in she.reads()
    assert "The $9 in cash takes 1\xa0×\xa0$5 and 4\xa0×\xa0$1." in she.reads()
    she.click("Finish the night")
    if she.front is not she.window:
        she.click("Finish the night")
    assert (payouts(club), books.club_books(club).owed) == ([(ANA, 1400), (BEN, 600)], {})
    assert held(club) == {"Cash box": 100, "Venmo": -100}


def test_a_cash_club_sees_no_accounts_and_no_categories(she, club):
    won_by(club, ANA)
    she.start(club).click("Money")
    assert not she.page.tabs.buttons["Accounts"].isVisible()
    record(she, "Record spending")
    assert not {"Category", "Account", "For"} & set(she.reads().splitlines())
    she.type("4\tSnacks\n")
    she.click("Report")
    assert ["    Food: Snacks", "−$4.00"] in she.rows("Treasurer's report")


def test_a_club_started_in_the_window_splits_ties_in_whole_dollars(she):
    she.start().type("Tuesday Bunco")
    she.click("Start the club")
    assert clubs.club_details(she.club).pot.split_unit == 100


@pytest.mark.parametrize(
    ("answer", "after", "owed"),
    [
        ("Leave", {"Cash box": -500, "Bank": 9000}, {}),
        ("From Bank", {"Cash box": 0, "Bank": 8500}, {}),
        ("The club had it", {"Cash box": 0, "Bank": 9000}, {}),
        ("Ben", {"Cash box": 0, "Bank": 9000}, {BEN: -500}),
    ],
)
def test_a_form_asks_where_money_came_from_and_saves_it_in_one_step(she, club, answer, after, owed):
    start_night(club, 2)
    money.record(club, Entry("income", DAY, 9000, method="zelle"))
    before = held(club)
    she.start(club).click("Money")
    record(she, "Record spending")
    she.type("15\n")
    assert ("Cash box is $5 short" in she.reads(), held(club)) == (True, before)
    she.choose("Where did it come from?", answer)
    she.click("Record it")
    assert (held(club), books.club_books(club).owed) == (after, owed)
    she.press("Ctrl+Z")
    assert held(club) == before


def test_an_overdraft_is_offered_only_the_accounts_that_can_cover_it(she, club):
    start_night(club, 2)
    for method, amount in (("zelle", 501), ("venmo", 500), ("paypal", 499)):
        money.record(club, Entry("income", DAY, amount, method=method))
    she.start(club).click("Money")
    record(she, "Record spending")
    she.type("15\n")
    assert "Cash box is $5 short" in she.reads()
    sources = she.find("Where did it come from?", QComboBox)
    offered = [sources.itemText(place) for place in range(sources.count())]
    assert [text for text in offered if text.startswith("From ")] == ["From Bank", "From Venmo"]
    she.choose("Where did it come from?", "From Venmo")
    she.click("Record it")
    assert held(club) == {"Cash box": 0, "Bank": 501, "Venmo": 0, "PayPal": 499}


@pytest.mark.parametrize(
    ("kind", "route", "after"),
    [
        ("deposit", ("cash", "venmo"), {"Cash box": 700, "Venmo": 1300}),
        ("withdrawal", ("venmo", "cash"), {"Cash box": 1300, "Venmo": 700}),
    ],
)
def test_correcting_an_older_deposit_or_withdrawal_writes_a_transfer(she, club, kind, route, after):
    for method in ("cash", "venmo"):
        money.record(club, Entry("income", DAY, 1000, method=method))
    money.record(club, Entry(kind, DAY, 200, method="venmo"))
    she.start(club).click("Money")
    she.open_row("Ledger", 0)
    she.fill("Amount that arrived", "3\n")
    corrected = movements(club)[-1]
    assert (corrected.kind, corrected.account, corrected.to_account) == ("transfer", *route)
    assert (held(club), [amount for _, amount in voids(club)]) == (after, [200])


@pytest.mark.parametrize(
    ("kind", "route"), [("deposit", ("cash", "other")), ("withdrawal", ("other", "cash"))]
)
def test_the_released_menu_items_for_those_kinds_write_a_transfer(she, club, kind, route):
    for method in route:
        money.record(club, Entry("income", DAY, 1000, method=method))
    she.start(club).click("Money")
    ((_, open_form),) = movement_items(she.page, she.page.desk, kind)
    open_form()
    she.settle()
    she.fill("Amount that arrived", "3\n")
    moved = movements(club)[-1]
    assert (moved.kind, moved.amount, moved.account, moved.to_account) == ("transfer", 300, *route)


def test_the_cash_is_banked_and_the_empty_box_is_right(she, club):
    night = won_by(club, None)
    door.set_pay_in(club, night, ANA, 500, 500, "check")
    she.start(club).click("Money")
    record(she, "Make a deposit")
    she.type("15")
    assert "$20 in all" in she.reads()
    she.press("Return")
    she.click("Count the cash box")
    she.type("0")
    assert "Right to the cent." in she.reads()
    she.press("Return")
    she.click("Save a sheet to sign")
    (sheet,) = club.path.parent.glob("*cash count*.pdf")
    assert "Right to the cent" in text_of(sheet.read_bytes())[0]
    she.click("Accounts")
    assert [row[::2] for row in she.rows("Accounts")] == [
        ["Cash box", "$0.00"],
        ["Checks to deposit", "$0.00"],
        ["Bank", "$20.00"],
    ]
    she.click("Ledger")
    she.fill("Find a name or a purpose", "ana")
    she.open_row("Ledger", 0)
    she.click("It bounced…")
    she.click("Record it")
    assert (held(club)["Bank"], books.club_books(club).owed) == (1500, {ANA: 500})
    she.click("Who owes")
    assert "bounced" in str(she.rows("Balance, line by line")[0]).lower()


def test_a_count_by_notes_knows_of_envelopes_that_are_out(she, club):
    played(club, ANA)
    she.start(club).click("Money")
    she.click("Count the cash box")
    she.click("Count it by notes and coins")
    she.fill("How many $5", "1")
    she.fill("How many $1", "5")
    assert "$10 short." in she.reads()
    she.click("The envelopes, $10, are out of the box already")
    she.click("Keep the count")
    assert [(count.counted, count.over) for count in counting.cash_counts(club)] == [(1000, 0)]


def test_a_late_gift_goes_to_its_fundraiser_and_too_much_for_the_cause_is_questioned(she, club):
    night = start_night(club, 2, title="Benefit", kind="fundraiser", pot=replace(POT, prizes=())).id
    prizes.finish_night(club, night)
    she.start(club).click("Money")
    record(she, "Record other income")
    she.type("50\tDonation")
    she.choose("For", "Benefit")
    she.click("Record it")
    assert books.club_books(club).due_to_causes == 6000
    she.click("Fundraisers")
    she.open_row("Fundraisers", 0)
    she.click("Hand money to the cause")
    she.type("61\n")
    assert "$61 is more than the $60 that is still due to the cause" in she.reads()


def test_a_corrected_line_stays_struck_through_in_no_total_and_goes_out_as_csv(she, club):
    money.record(club, Entry("income", DAY, 800_00, what="Sponsor"))
    money.record(club, Entry("income", DAY, 5_00, what="Raffle"))
    she.start(club).click("Money")
    she.click("Ledger")
    she.choose("Category", "Sponsors")
    she.open_row("Ledger", 0)
    she.fill("Amount", "80\n")
    view = she.find("Ledger", QTableView)
    assert [(row[-2].text, row[-2].struck) for row in map(view.rows.row, view.rows.keys)] == [
        ("$80.00", False),
        ("$800.00", True),
    ]
    assert "These lines: $80.00 in · $0.00 out" in she.reads()
    she.click("Export")
    she.menu("These lines, as a CSV")
    (file,) = club.path.parent.glob("*ledger, All time, Sponsors.csv")
    assert len(file.read_text("utf-8").splitlines()) == 3


def test_changing_money_of_a_closed_season_says_so_first(she, club):
    night = won_by(club, ANA)
    money.record(club, Entry("income", DAY, 700))
    season_keeping.close_season(club, Season.of_year(2026))
    open_night(she, club, night, "Prizes")
    she.click("Handed over")
    assert ("closed season 2026" in she.reads(), voids(club)) == (True, [])
    she.press("Return")
    she.click("Money")
    she.click("Ledger")
    she.open_row("Ledger", 0)
    she.fill("Amount", "8\n")
    assert ("closed season 2026" in she.reads(), len(voids(club))) == (True, 1)
    she.press("Return")
    assert voids(club) == [("prize_paid", 1000), ("income", 700)]


def test_a_settled_prize_is_named_in_who_owes_the_reminder_and_the_seasons_close(she, club):
    night = won_by(club, ANA)
    cards.set_totals(club, night, {(CLEO, "buncos"): 3})
    prizes.settle(club, night, [0])
    door.mark_paid(club, night, BEN, paid=False)
    she.start(club).click("Money")
    she.click("Who owes")
    assert she.rows("Who owes")[0][-1] == "the corrected Buncos prize paid on Sep 10, 2026"
    she.click("Copy a reminder")
    assert "for the corrected Buncos prize" in QApplication.clipboard().text()
    she.page.desk.go("Members", BEN)
    she.settle()
    assert "$0 paid in" in she.reads()
    she.click("Standings")
    she.click("More for the standings")
    she.menu("Close the season")
    while ": Prize money" not in she.reads():
        she.click("Next")
    assert "$10 in prizes has not been handed to Cleo Marsh" in she.reads()


def test_a_report_for_any_dates_adds_up_on_screen(she, sample):
    she.start(sample).click("Money")
    she.click("Report")
    she.choose("Report on", "Other dates")
    she.type("2026-03-01\t2026-09-30\n")

    def cents(text):
        return int("".join(filter(str.isdigit, text)) or 0) * (-1 if "−" in text else 1)

    found = check_totals([(label.strip(), cents(n)) for label, n in she.rows("Treasurer's report")])
    assert (
        found["Opening balance"] + found["Total income"] + found["Total spending"]
        == found["Closing balance"]
    )
    *each, together = ([cents(n) for n in row[1:]] for row in she.rows("Each account"))
    assert [sum(column) for column in zip(*each, strict=True)] == together
    assert together[0] + together[1] - together[2] == together[3] == found["Closing balance"]
    she.click("Export to Excel")
    she.click("Save as PDF")
    assert len(list(sample.path.parent.glob("*report 1 Mar 2026 to 30 Sep 2026.*"))) == 2


def test_a_stray_click_takes_no_payment_that_a_second_click_would_not_bring_back(
    she, club, prepaid
):
    tiles = she.step.tiles
    for item in ("Gave $10", "Gave $20: keep $15"):
        she.click_tile(tiles, 0, "menu")
        she.menu(item)
    she.click_tile(tiles, 0, "paid")
    assert "The $20 that Ana Reyes paid (Cash) leaves the books" in she.reads()
    she.press("Esc")
    she.click_tile(tiles, 1, "paid")
    assert (she.front, held(club)) == (she.window, {"Cash box": 2000})


def test_a_tile_shows_the_credit_that_is_left(she, club, prepaid):
    money.record(club, Entry("on_account", DAY, 1500, CLEO))
    she.page.desk.refresh()
    assert she.step.tiles.describe(2).endswith("Prepaid, $15 credit")
    she.click_tile(she.step.tiles, 2, "here")
    assert she.step.tiles.describe(2).endswith("Paid, Credit, $10 credit")


def test_a_second_click_on_undo_is_not_on_redo(she, club, prepaid):
    night_menu(she, "Postpone")
    she.type("2020-01-09\n")
    assert "has gone by" in she.reads()
    she.press("Return")
    edge = she.find("Undo: Postpone the night to 9 Jan 2020").geometry().right()
    she.press("Ctrl+Z")
    assert she.find("Undo: Everyone's here and paid").geometry().right() == edge


def test_the_envelopes_say_who_owes_a_settled_prize_back(she, club):
    night = won_by(club, ANA)
    cards.set_totals(club, night, {(CLEO, "buncos"): 3})
    money.charge_dues(club, [ANA], 300, "Old dues", date(2026, 1, 1))
    open_night(she, club, night, "Prizes")
    she.click("Settle it")
    assert "Ana Reyes owes $10 back" in she.reads()
    she.click("It was given back…")
    she.press("Return")
    assert ([e.what for e in books.unpaid_charges(club, ANA)], "owes" in she.reads()) == (
        ["Old dues"],
        False,
    )


def test_an_account_below_zero_leads_to_the_move_that_mends_it(she, club):
    start_night(club, 4)
    money.record(club, Entry("expense", DAY, 500, method="venmo"))
    she.start(club).click("Money")
    she.click("Another account…")
    she.click("Move it")
    assert held(club) == {"Cash box": 1500, "Venmo": 0}
    record(she, "Set an opening")
    she.type("30\n")
    assert books.all_entries(club)[-1].date == DAY
    she.click("Ledger")
    she.fill("Find a name or a purpose", "venmo")
    assert len(she.rows("Ledger")) == 2


def test_no_tile_moves_at_a_fundraisers_door_and_the_cause_is_offered_what_has_come_in(she, club):
    members.add_people(club, NAMES[:4])
    night = nights.create_night(
        club, DAY, kind="fundraiser", cause="Books", pot=replace(POT, prizes=())
    )
    open_night(she, club, night.id, "Door")
    for tile, zone in ((3, "here"), (3, "paid"), (2, "here")):
        she.click_tile(she.step.tiles, tile, zone)
    assert (she.step.tiles.people, she.night.payments) == ([ANA, BEN, CLEO, DEV], {DEV: 500})
    she.press("Alt+4")
    she.click("Hand money to the cause")
    assert "$10 is still due. $5 of it has not come in yet." in she.reads()
    she.press("Return")
    assert (movements(club)[-1].amount, movements(club)[-1].party) == (500, "Books")
    money.record(club, Entry("expense", DAY, 200, night=night.id))
    she.click("Hand money to the cause")
    assert "$3 is still due. $5 of the event's income has not come in yet." in she.reads()
    she.press("Escape")


def test_the_question_about_an_overdraft_goes_when_she_mends_the_amount(she, club):
    start_night(club, 2)
    she.start(club).click("Money")
    record(she, "Make a deposit")
    she.type("100\n")
    she.choose("Where did it come from?", "Ana")
    she.press("Escape")
    she.fill("Cash", "11")
    assert "short" not in she.reads()
    she.press("Return")
    assert (
        "$1 short" in she.reads(),
        she.find("Where did it come from?", QComboBox).currentIndex(),
    ) == (True, 0)


def test_two_counts_of_one_day_have_a_sheet_each_and_an_earlier_one_expects_what_was_there(
    she, club
):
    start_night(club, 2)
    money.deposit(club, 400, [], date.today())
    she.start(club).click("Money")
    for counted, day in (("6", date.today()), ("6", date.today()), ("10", DAY)):
        she.click("Count the cash box")
        she.click("Float, checks, counters and date")
        she.fill("Counted on", str(day))
        she.fill("In the box now", f"{counted}\n")
        she.click("Save a sheet to sign")
    assert [count.over for count in counting.cash_counts(club)] == [0, 0, 0]
    assert len(list(club.path.parent.glob("*cash count*.pdf"))) == 3


def test_after_settling_an_envelope_shows_what_is_left_and_none_that_went_home_is_kept_back(
    she, club
):
    pot = Pot(500, prizes=(Prize("Most Buncos", "buncos", amount=1000),))
    night = start_night(club, 4, pot=pot).id
    cards.set_totals(club, night, {(1, "buncos"): 2, (2, "buncos"): 2})
    prizes.pick_winners(club, night, 0, [1, 2])
    prizes.finish_night(club, night)
    cards.set_totals(club, night, {(2, "buncos"): 3})
    prizes.settle(club, night, [0])
    open_night(she, club, night, "Prizes")
    assert "$5 more" in she.reads() and "Ana Reyes owes $5 back" in she.reads()
    assert not [t for t in she.step.findChildren(QCheckBox) if t.text().startswith("Keep back")]


def test_finishing_a_night_that_is_still_to_come_is_questioned(she, club):
    night = start_night(club, 4, date.today() + timedelta(300), pot=Pot(500, prizes=())).id
    cards.set_totals(club, night, {(1, "buncos"): 2})
    open_night(she, club, night, "Prizes")
    she.click("Finish the night")
    assert "has not come yet" in she.reads()


def test_counting_an_empty_box_does_not_quietly_take_what_she_paid_herself(she, club):
    members.add_people(club, NAMES[:1])
    money.record(club, Entry("expense", DAY, 140))
    she.start(club).click("Money")
    she.click("Count the cash box")
    she.type("0\n")
    assert "someone may have paid that personally" in she.reads()
    she.press("Escape")
    she.click("Someone's pocket…")
    she.type("ana\t\n")
    assert (books.balance_of(club, 1), books.club_books(club).held) == (-140, 0)


def test_a_helper_who_is_owed_does_not_look_prepaid_at_a_fundraisers_door(she, club):
    members.add_people(club, NAMES[:1])
    night = start_fundraiser(club)
    money.record(club, Entry("bought", DAY, 3000, 1, night=night))
    open_night(she, club, night, "Door")
    she.type("ana")
    assert she.step.tiles.describe(0) == "Ana Reyes, not here, Use credit, $30 credit"


def test_a_short_night_from_totals_is_spotted_and_its_losses_follow_the_rules(she, club):
    night = cards.set_entry(club, start_night(club, 4).id, "totals")
    cards.set_totals(club, night.id, {(n, "wins"): wins for n, wins in enumerate((5, 3, 3, 1), 1)})
    open_night(she, club, night.id, "Play")
    assert "If only 1 set was played" in she.reads()
    she.click("Change")
    she.fill("Sets in a night", "1")
    she.click("Use these rules")
    assert [player.losses for player in she.night.players] == [1, 3, 3, 5]


def test_enter_among_notes_and_coins_goes_on_and_keeps_no_half_count(she, club):
    money.record(club, Entry("income", DAY, 12000))
    she.start(club).click("Money")
    she.click("Count the cash box")
    she.click("Count it by notes and coins")
    she.fill("How many $20", "5\n2\n")
    assert counting.cash_counts(club) == []
    while she.front is not she.window:
        she.press("Return")
    (count,) = counting.cash_counts(club)
    assert (count.pieces, count.over) == (((2000, 5), (1000, 2)), 0)
