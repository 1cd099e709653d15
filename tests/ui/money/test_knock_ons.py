"""A correction that leaves another entry wrong offers to correct that too, or keeps it in step."""

from dataclasses import replace
from datetime import date, timedelta
from zipfile import ZipFile

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.accounts import CASH
from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.domain.model.event import Lot, Ware
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.reconciling.statements import Tie
from bunco_desk.packets.audit import export_audit_packet
from bunco_desk.printing.stationery import read_stationery
from bunco_desk.services.bookkeeping import asking, books, count_offers, deposits, money, payments
from bunco_desk.services.bookkeeping.cautions import Source
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import auction, locking, tickets
from bunco_desk.services.night import door, nights, prizes
from bunco_desk.services.reporting import bank_papers, counting, reports
from bunco_desk.storage.statement_store import save_tie
from tests.printing.test_sheets import sheet_pdf, text_of
from tests.services.bookkeeping.support import ANA, held
from tests.services.bookkeeping.test_asking import asked, attempt
from tests.support import DAY, NAMES, contents, start_fundraiser, start_night
from tests.ui.money.test_books import open_night
from tests.ui.money.test_money import record
from tests.ui.night.test_fundraiser import pick

LATER = DAY + timedelta(3)


def sold_for_450(club, method):
    night = start_fundraiser(club, NAMES[:1])  # with Ana's ticket of $20, in cash
    auction.keep_lot(club, night, Lot(0, 0, "Quilt"))
    auction.sell_lot(club, night, 1, ANA, 45000, method)
    return night


def take_the_offer(club, service, *arguments):
    (reason,) = asked(club, service, *arguments).reasons
    answers = asking.Answers(frozenset([reason]), taken=frozenset([reason.offer]))
    attempt(club, answers, service, *arguments)


@pytest.mark.parametrize(
    ("answer", "cash", "owed"),
    [("$45: correct the payment too", 6500, 0), ("$450: $405 is owed back", 47000, -40500)],
)
def test_a_lowered_bid_asks_what_was_handed_over(she, club, answer, cash, owed):
    open_night(she, club, sold_for_450(club, "cash"), "Auction")
    before = contents(club)
    pick(she, "Lots", "Quilt", "Change the winner")
    she.fill("Winning bid", "45\n")
    assert "$450 is recorded as paid for it, and it now costs $45." in she.reads()
    she.choose("How much was really handed over?", answer)
    she.press("Return")
    assert (held(club), books.balance_of(club, ANA)) == ({"Cash box": cash}, owed)
    she.press("Ctrl+Z")
    assert contents(club) == before


@pytest.mark.parametrize("index", [0, 1])
def test_a_lowered_ticket_corrects_its_share_of_the_buyers_check(club, index):
    night = start_fundraiser(club, [])
    order = tickets.Order("Paula Tabor", 2, 50000, 50000, "", "check", guests=("Dev Rao",))
    tickets.sell(club, night, order)
    take_the_offer(club, tickets.change_ticket, night, index, "", 2500, None)
    assert [check.total for check in deposits.waiting_checks(club)] == [27500]
    assert not any(books.club_books(club).owed.values())


def test_a_deposited_check_is_corrected_with_its_deposit(she, club):
    night = sold_for_450(club, "check")
    (check,) = deposits.waiting_checks(club)
    deposits.make_deposit(club, 2000, [check.id], check.date)
    open_night(she, club, night, "Auction")
    pick(she, "Lots", "Quilt", "Change the winner")
    she.fill("Winning bid", "45\n")
    she.choose("How much was really handed over?", "$45: correct the payment too")
    she.press("Return")
    assert "That check was deposited on" in she.reads()
    she.press("Return")
    assert (held(club)["Bank"], books.balance_of(club, ANA)) == (6500, 0)
    assert {entry.what for entry in transfers(club)} == {"Deposit of $65"}


def test_a_bid_that_was_paid_in_parts_says_what_is_paid_and_offers_nothing(club):
    night = sold_for_450(club, "cash")
    auction.sell_lot(club, night, 1, ANA, 46000, "cash")
    question = asked(club, auction.sell_lot, night, 1, ANA, 4600)
    assert str(question).startswith("$460 is recorded as paid for it, and it now costs $46. If a")
    assert question.reasons[0].offer.less == 0


@pytest.mark.parametrize(("method", "part"), [("check", 0), ("check", 1), ("cash", 0)])
def test_correcting_a_locked_fundraisers_deposit_asks_and_is_listed(club, method, part):
    night = sold_for_450(club, method)
    prizes.finish_night(club, night)
    locking.lock_event(club, night)
    checks = [check.id for check in deposits.waiting_checks(club)]
    day = books.all_entries(club)[-1].date
    attempt(club, asking.Answers(), deposits.make_deposit, 2000, checks, day)
    assert locking.changes_since_locking(club, night) == []
    transfer = transfers(club)[part]
    assert "locked" in {reason.why for reason in asked(club, money.remove, transfer).reasons}
    money.remove(club, transfer)
    changes = locking.changes_since_locking(club, night)
    assert (transfer.amount, None) in {(change.before, change.after) for change in changes}


@pytest.mark.parametrize(
    ("spent", "answer", "cash"),
    [
        ("4", "Yes: take $4 off the difference", 600),
        ("1", "Yes: take $1 off the difference", 600),
        ("5", "Yes: take $4 off the difference", 500),
        ("4", "No: leave the difference as it is", 200),
    ],
)
def test_spending_before_a_count_may_explain_its_shortage(she, club, spent, answer, cash):
    money.record(club, Entry("income", DAY, 1000))
    counting.keep_count(club, Count(LATER, 600))
    she.start(club).click("Money")
    record(she, "Record spending")
    she.fill("Date", DAY.isoformat())
    she.fill("Amount", f"{spent}\n")
    assert "the cash box $4 short, from its count on 13 Sep 2026" in she.reads()
    she.choose("Is this why the box was short?", answer)
    she.press("Return")
    if spent == "5":
        assert "The books would now have $1 less for that day" in she.reads()
        she.press("Return")
    assert held(club) == {"Cash box": cash}


@pytest.mark.parametrize("days_ago", [0, 3])
def test_receipts_that_are_left_with_todays_date_explain_a_shortage_in_parts(she, club, days_ago):
    money.record(club, Entry("income", DAY, 13965))
    counting.keep_count(club, Count(date.today() - timedelta(days_ago), 12790))
    she.start(club).click("Money")
    for amount, explained in (("7.50", "$7.50"), ("4.25", "All")):
        record(she, "Record spending")
        she.fill("Amount", f"{amount}\n")
        if days_ago and amount == "7.50":
            she.choose("Is this why the box was short?", "Yes: take $7.50 off the difference")
        she.press("Return")
        assert held(club) == {"Cash box": 12790}
        assert f"$11.75 short. {explained} of that has since been put right." in she.reads()


@pytest.mark.parametrize(
    ("day", "spent", "is_likely"),
    [
        (DAY, 100, True),
        (DAY, 500, False),
        (LATER + timedelta(9), 400, True),
        (LATER + timedelta(9), 100, False),
    ],
)
def test_yes_is_preselected_only_for_a_receipt_that_fits(club, day, spent, is_likely):
    money.record(club, Entry("income", DAY, 1000))
    counting.keep_count(club, Count(LATER, 600))
    (reason,) = asked(club, money.record, Entry("expense", day, spent)).reasons
    assert reason.offer.is_likely == is_likely


def test_deleting_later_income_explains_no_shortage(club):
    money.record(club, Entry("income", DAY, 1000))
    counting.keep_count(club, Count(LATER, 600))
    income = money.record(club, Entry("income", LATER + timedelta(5), 400))
    assert say_yes(club, money.remove, income) == []


def test_a_recount_is_not_said_to_be_put_right_by_deleting_the_first_count(club):
    money.record(club, Entry("income", DAY, 10000))
    counting.keep_count(club, Count(LATER, 980))
    money.remove(club, books.all_entries(club)[-1])
    counting.keep_count(club, Count(LATER, 9800))
    assert count_offers.explained_part(club, counting.cash_counts(club)[-1]) == 0


def test_a_forgotten_tick_explains_an_excess_of_just_that_amount_on_the_same_day(club):
    night = start_night(club, 4).id
    door.mark_paid(club, night, ANA, False)
    counting.keep_count(club, Count(DAY, 2000))
    take_the_offer(club, door.mark_paid, night, ANA)
    assert held(club) == {"Cash box": 2000}
    assert "over" not in {entry.kind for entry in books.all_entries(club)}


@pytest.mark.parametrize(
    "entry",
    [
        Entry("expense", LATER, 500),
        Entry("expense", LATER + timedelta(15), 400),
        Entry("transfer", LATER, 100, to_account="bank"),
        Entry("income", LATER, 400),
        Entry("income", DAY, 400, method="venmo"),
    ],
)
def test_what_cannot_be_told_to_explain_a_shortage_is_not_asked_about(club, entry):
    money.record(club, Entry("income", DAY, 1000))
    counting.keep_count(club, Count(LATER, 600))
    attempt(club, asking.Answers(), money.record, entry)
    assert [e.amount for e in books.all_entries(club) if e.kind == "short"] == [400]


@pytest.fixture
def check(club):
    money.record(club, Entry("income", DAY, 30000))
    return money.record(club, Entry("income", DAY, 16000, method="check"))


def transfers(club):
    return [entry for entry in books.all_entries(club) if entry.kind == "transfer"]


def test_a_deposit_before_its_check_is_asked_about(club, check):
    question = asked(club, deposits.make_deposit, 0, [check.id], DAY - timedelta(1))
    assert str(question) == "A check in it is dated 10 Sep 2026, after the deposit on 9 Sep 2026."


@pytest.mark.parametrize("part", [0, 1])
def test_both_parts_of_a_deposit_keep_one_day_and_name_their_total(club, check, part):
    deposits.make_deposit(club, 25000, [check.id], DAY)
    money.correct(club, replace(transfers(club)[part], date=LATER))
    money.correct(club, replace(transfers(club)[1], amount=26000))
    assert [(e.date, e.what) for e in transfers(club)] == [(LATER, "Deposit of $420")] * 2
    money.remove(club, transfers(club)[part])
    (left,) = transfers(club)
    assert (left.amount, left.what) == [(26000, "Deposit of $260"), (16000, "Deposit of $160")][
        part
    ]


def test_a_deposit_that_is_said_to_be_cashed_moves_no_cash_into_its_own_box(club, check):
    deposits.make_deposit(club, 25000, [check.id], DAY)
    with pytest.raises(Refusal, match="two different accounts"):
        money.correct(club, replace(transfers(club)[0], to_account=CASH))


def say_yes(club, service, *arguments, source=None):
    """Take every offer, and return the reasons of each question that is put."""
    questions = []
    while True:
        seen = frozenset(reason for reasons in questions for reason in reasons)
        taken = frozenset(reason.offer for reason in seen if reason.offer)
        answers = asking.Answers(seen, {CASH: source} if source else {}, taken)
        try:
            attempt(club, answers, service, *arguments)
        except asking.Question as question:
            questions.append(question.reasons)
        else:
            return [[reason.why for reason in reasons] for reasons in questions]


@pytest.mark.parametrize("counted", [6500, 6400])
def test_a_mistyped_bid_that_the_count_found_short_comes_off_once(she, club, counted):
    night = sold_for_450(club, "cash")
    counting.keep_count(club, Count(date.today(), counted, night=night))
    open_night(she, club, night, "Auction")
    before = contents(club)
    pick(she, "Lots", "Quilt", "Change the winner")
    she.fill("Winning bid", "45\n")
    she.choose("How much was really handed over?", "$45: correct the payment too")
    she.press("Return")
    she.choose("Is this why the box was short?", "Yes: take $405 off the difference")
    she.press("Return")
    assert held(club) == {"Cash box": counted}
    assert reports.figures_of_night(club, nights.night_of(club, night)).raised == counted
    she.press("Ctrl+Z")
    assert contents(club) == before


def test_a_corrected_payment_that_leaves_the_box_below_zero_is_asked_about(club):
    night = sold_for_450(club, "cash")
    deposits.make_deposit(club, 47000, [], date.today())
    assert say_yes(club, auction.sell_lot, night, 1, ANA, 4500) == [["doubt"], ["overdrawn"]]


def test_a_shortage_that_is_a_locked_fundraisers_is_asked_about_before_it_shrinks(club):
    night = start_fundraiser(club, NAMES[:1])
    counting.keep_count(club, Count(LATER, 1600, night=night))
    prizes.finish_night(club, night)
    money.record(club, Entry("to_cause", LATER, 1600, method="check", night=night))
    locking.lock_event(club, night)
    money.record(club, Entry("income", LATER + timedelta(1), 1000))
    assert say_yes(club, money.record, Entry("expense", DAY, 400)) == [["doubt"], ["locked"]]


def test_an_explained_shortage_needs_no_money_from_elsewhere(club):
    money.record(club, Entry("income", DAY, 1000))
    counting.keep_count(club, Count(LATER, 600))
    deposits.make_deposit(club, 600, [], LATER)
    say_yes(club, money.record, Entry("expense", DAY, 400), source=Source(was_there=True))
    assert (held(club).get("Cash box", 0), held(club)["Bank"]) == (0, 600)


def test_cash_explains_no_difference_in_another_account(club):
    money.record(club, Entry("income", DAY, 1000))
    money.record(club, Entry("short", LATER, 400, method="venmo"))
    counting.keep_count(club, Count(LATER, 1100))
    assert say_yes(club, money.record, Entry("expense", LATER, 400)) == []


@pytest.mark.parametrize("has_another", [False, True])
def test_a_check_that_was_taken_out_and_corrected_goes_back(she, club, check, has_another):
    others = [money.record(club, Entry("income", DAY, 500, method="check"))] if has_another else []
    deposits.make_deposit(club, 25000, [entry.id for entry in (check, *others)], DAY)
    deposits.take_out_of_deposit(club, check.id)
    money.correct(club, replace(check, amount=10600))
    she.start(club).click("Money")
    she.click("Ledger")
    she.open_row("Ledger", 0)
    she.click("Add a check")
    she.menu("$106")
    if has_another:
        assert "Bank holds $106 more." in she.reads()
        she.press("Return")
    total = 361 if has_another else 356
    assert [slip.total for slip in bank_papers.deposit_slips(club)] == [total * 100]
    assert {entry.what for entry in transfers(club)} == {f"Deposit of ${total}"}
    assert (deposits.waiting_checks(club), held(club)["Bank"]) == ([], total * 100)


def test_a_first_check_in_a_deposit_that_a_statement_showed_is_asked_about(club, check):
    deposits.make_deposit(club, 25000, [], DAY)
    (cash,) = transfers(club)
    with club.change("Confirm"):
        save_tie(club, Tie(cash.id, "bank", cash.amount, DAY))
    assert say_yes(club, deposits.put_in_deposit, check.id, cash.id) == [["confirmed"]]


def test_a_check_that_is_added_to_an_earlier_deposit_is_asked_about(club, check):
    deposits.make_deposit(club, 0, [check.id], DAY)
    late = money.record(club, Entry("income", LATER, 500, method="check"))
    question = asked(club, deposits.put_in_deposit, late.id, transfers(club)[0].id)
    assert str(question).startswith("A check in it is dated 13 Sep 2026, after the deposit on 10")


@pytest.mark.parametrize("has_another", [False, True])
def test_taking_a_locked_fundraisers_check_out_asks_and_is_listed(club, has_another):
    night = sold_for_450(club, "check")
    (check,) = deposits.waiting_checks(club)
    others = [money.record(club, Entry("income", DAY, 500, method="check"))] if has_another else []
    deposits.make_deposit(club, 0, [one.id for one in (check, *others)], check.date)
    prizes.finish_night(club, night)
    locking.lock_event(club, night)
    assert say_yes(club, deposits.take_out_of_deposit, check.id) == [["locked", "deposited"]]
    assert len(locking.changes_since_locking(club, night)) == 1
    assert [one.id for one in deposits.waiting_checks(club)] == [check.id]


def test_adding_a_check_drops_nothing_that_was_typed(she, club, check):
    deposits.make_deposit(club, 26000, [], DAY)
    she.start(club).click("Money")
    she.click("Ledger")
    she.open_row("Ledger", 0)
    she.fill("Amount that arrived", "100")
    she.click("Add a check")
    she.menu("$160")
    assert "Save what you changed with Correct it first." in she.reads()
    assert held(club)["Bank"] == 26000


def test_payments_after_a_count_may_explain_its_excess_in_parts(club):
    night = start_night(club, 4).id
    for person in (1, 2):
        door.mark_paid(club, night, person, False)
    counting.keep_count(club, Count(DAY, 2000))
    assert say_yes(club, door.mark_paid, night, 1) == [["doubt"]]
    assert say_yes(club, money.record, Entry("on_account", DAY, 500, 2)) == [["doubt"]]
    assert held(club) == {"Cash box": 2000}


def test_wares_that_sell_after_a_count_are_not_asked_about(club):
    night = start_fundraiser(club, NAMES[:1])
    auction.keep_ware(club, night, Ware(0, "Tokens", 200))
    counting.keep_count(club, Count(DAY, 3000, night=night))
    assert say_yes(club, auction.ring_up, night, 1, 1) == []


@pytest.fixture
def bounce(club):
    """Ana's check for two tickets has bounced, and she owes its fee of $12."""
    night = start_fundraiser(club, [])
    money.record(club, Entry("opening", DAY, 5000, account="bank"))
    tickets.sell(club, night, tickets.Order(NAMES[0], 2, 4000, 4000, "", "check", guests=("Dev",)))
    payments.bounce_payment(club, deposits.waiting_checks(club)[0].id, LATER, 1200, pass_on=True)
    return next(entry for entry in books.all_entries(club) if entry.kind == "bounced")


@pytest.mark.parametrize("fee", [1000, 1500])
def test_a_corrected_fee_corrects_what_its_payer_is_charged(club, bounce, fee):
    entry = next(entry for entry in books.all_entries(club) if entry.kind == "fee")
    assert say_yes(club, money.correct, replace(entry, amount=fee)) == [["doubt"]]
    assert (held(club)["Bank"], books.balance_of(club, ANA)) == (5000 - fee, 4000 + fee)


def test_a_deleted_bounce_takes_its_fee_and_the_charge_for_it(club, bounce):
    assert say_yes(club, payments.remove_payment, bounce.payment_id) == [["doubt"], ["doubt"]]
    assert (held(club)["Bank"], books.balance_of(club, ANA)) == (5000, 0)


@pytest.mark.parametrize("price", [0, 500])
def test_a_shortage_comes_back_when_its_explanation_is_lessened(club, price):
    money.record(club, Entry("income", DAY, 6955))
    counting.keep_count(club, Count(LATER, 6225))
    say_yes(club, money.record, Entry("expense", LATER, 730))
    dice = books.all_entries(club)[-1]
    change = (money.correct, replace(dice, amount=price)) if price else (money.remove, dice)
    assert say_yes(club, *change) == [["doubt"]]
    assert held(club) == {"Cash box": 6225}
    assert count_offers.explained_part(club, counting.cash_counts(club)[0]) == price


@pytest.mark.parametrize("counted", [2000, 1900])
@pytest.mark.parametrize(
    ("answer", "more"),
    [("Yes: the count stands, with $10 short", 0), ("No: the cash box changes now", 1000)],
)
def test_cash_that_is_dated_before_a_count_asks_whether_it_was_counted(
    she, club, counted, answer, more
):
    money.record(club, Entry("income", DAY, 2000))
    counting.keep_count(club, Count(LATER, counted))
    she.start(club).click("Money")
    record(she, "Record other income")
    she.fill("Date", DAY.isoformat())
    she.fill("Amount", "10\n")
    assert "counted later, on 13 Sep 2026. The books would now have $10 more" in she.reads()
    she.choose("Had that cash already moved when you counted?", answer)
    she.press("Return")
    assert held(club) == {"Cash box": counted + more}


def test_what_is_left_over_from_explaining_a_count_is_asked_about_too(club):
    money.record(club, Entry("income", DAY, 5000))
    counting.keep_count(club, Count(LATER, 4600))
    assert say_yes(club, money.record, Entry("expense", DAY, 1000)) == [["doubt"], ["doubt"]]
    assert held(club) == {"Cash box": 4600}


def test_cash_that_is_moved_past_one_count_does_not_count_twice_at_the_next(club):
    gift = money.record(club, Entry("income", DAY, 1000))
    for day in (LATER, LATER + timedelta(7)):
        counting.keep_count(club, Count(day, 1000))
    before, moved = contents(club), replace(gift, date=LATER + timedelta(1))
    assert say_yes(club, money.correct, moved) == [["doubt"], ["doubt"]]
    assert held(club) == {"Cash box": 1000}
    club.undo()
    assert contents(club) == before


def test_a_loan_that_she_names_is_kept_when_the_count_stands(club):
    lender = members.add_person(club, "Lou Lender")
    money.record(club, Entry("income", DAY, 2000))
    counting.keep_count(club, Count(LATER, 2000))
    say_yes(club, money.record, Entry("expense", DAY, 5000), source=Source(lender=lender.id))
    assert (held(club), books.balance_of(club, lender.id)) == ({"Cash box": 2000}, -3000)


@pytest.fixture
def dice(club):
    """Dice for $7.30 have explained why the box was short."""
    money.record(club, Entry("income", DAY, 6955))
    counting.keep_count(club, Count(LATER, 6225))
    say_yes(club, money.record, Entry("expense", LATER, 730))
    return books.all_entries(club)[-1]


def test_only_the_receipt_that_fits_is_taken_for_a_counts_explanation(club, dice):
    slip = money.record(club, Entry("expense", LATER + timedelta(5), 500))
    offers = [asked(club, money.remove, entry).reasons[0].offer for entry in (dice, slip)]
    assert [offer.is_likely for offer in offers] == [True, False]


def test_every_paper_of_a_count_says_how_much_has_been_explained(she, club, dice, tmp_path):
    packet = tmp_path / "audit.zip"
    export_audit_packet(club, Season("Fall", DAY, LATER), packet, read_stationery(club, None))
    with ZipFile(packet) as files:
        (audited,) = (files.read(name) for name in files.namelist() if "Cash counts" in name)
    for pdf in (sheet_pdf(club, None, "cash-count"), audited):
        assert "Short $7.30 Of that, since put right $7.30" in text_of(pdf)[0]
    she.start(club).click("Money")
    she.click("Past counts")
    assert she.rows("Cash counts")[0][-1] == "$7.30 short, now put right"


def test_an_overdrawn_bank_is_not_called_her_own_pocket(she, club):
    money.record(club, Entry("expense", DAY, 5000, method="check"))
    she.start(club).click("Money")
    assert "Bank is $50 below zero" in she.reads()
    assert "own pocket" not in she.reads()


def test_an_explanation_that_is_only_dated_later_is_not_lost(club, dice):
    assert say_yes(club, money.correct, replace(dice, date=LATER + timedelta(30))) == []
    assert held(club) == {"Cash box": 6225}


def test_deleted_cash_asks_about_the_count_and_not_whether_it_moved(club):
    slip = money.record(club, Entry("income", DAY, 1000))
    counting.keep_count(club, Count(LATER, 1000))
    (reason,) = asked(club, money.remove, slip).reasons
    assert reason.offer.question == "Does that count still stand?"


def test_players_who_arrive_after_a_count_are_not_asked_about(club):
    night = start_night(club, 0).id
    counting.keep_count(club, Count(DAY, 1200))
    person = members.add_person(club, "Lou Late").id
    door.check_in(club, night, person)
    door.mark_paid(club, night, person, False)
    assert say_yes(club, door.mark_paid, night, person) == []
    assert held(club) == {"Cash box": 1700}


@pytest.fixture
def two_bounces(club):
    """Two of Ana's checks have bounced on one day, and she owes a fee of $12 for each."""
    members.add_person(club, NAMES[0])
    money.record(club, Entry("opening", DAY, 5000, account="bank"))
    checks = [money.record(club, Entry("on_account", DAY, n, ANA, method="check")) for n in (1, 2)]
    return [payments.bounce_payment(club, c.id, LATER, 1200, pass_on=True) for c in checks]


def amounts_of(club, kind):
    return [entry.amount for entry in books.all_entries(club) if entry.kind == kind]


@pytest.mark.parametrize("index", [0, 1])
def test_a_deleted_bounce_leaves_the_fee_of_another_that_day(club, two_bounces, index):
    say_yes(club, payments.remove_payment, two_bounces[index].id)
    assert amounts_of(club, "fee") == amounts_of(club, "dues") == [1200]


def test_a_corrected_fee_leaves_the_charge_for_another_that_day(club, two_bounces):
    fee = next(entry for entry in books.all_entries(club) if entry.kind == "fee")
    assert say_yes(club, money.correct, replace(fee, amount=1000)) == [["doubt"]]
    assert amounts_of(club, "fee") == amounts_of(club, "dues") == [1000, 1200]


def test_a_difference_in_another_account_puts_no_count_right(club):
    money.record(club, Entry("short", LATER, 400, method="venmo"))
    count = counting.keep_count(club, Count(LATER, 100))
    assert count_offers.explained_part(club, count) == 0


def test_a_loan_in_place_of_deleted_cash_is_not_also_over_at_the_count(club):
    lender = members.add_person(club, "Lou Lender")
    slip = money.record(club, Entry("income", DAY, 5000))
    counting.keep_count(club, Count(LATER, 5000))
    money.record(club, Entry("expense", LATER + timedelta(2), 4000))
    say_yes(club, money.remove, slip, source=Source(lender=lender.id))
    assert (held(club), books.balance_of(club, lender.id)) == ({"Cash box": 1000}, -4000)


def test_a_deleted_bounce_leaves_the_fee_of_one_whose_date_was_corrected(club, two_bounces):
    money.correct(club, replace(two_bounces[1].lines[0], date=LATER + timedelta(1)))
    say_yes(club, payments.remove_payment, two_bounces[0].id)
    assert amounts_of(club, "fee") == amounts_of(club, "dues") == [1200]


@pytest.mark.parametrize("receipt", [0, 300])
def test_deleting_its_night_puts_no_more_of_a_count_right(club, receipt):
    night = start_night(club, 4).id
    count = counting.keep_count(club, Count(DAY, 1000, night=night))
    if receipt:
        say_yes(club, money.record, Entry("expense", DAY, receipt))
    assert count_offers.explained_part(club, count) == receipt
    nights.delete_night(club, night)
    (count,) = counting.cash_counts(club)
    assert count_offers.explained_part(club, count) == receipt
