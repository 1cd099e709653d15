"""Each run here once broke a law. It is played under all the laws, and its figures are named."""

import pytest

from bunco_desk.services.bookkeeping import books
from bunco_desk.services.night import door, nights
from tests.services.bookkeeping.laws import states
from tests.services.bookkeeping.laws.running import Run
from tests.services.bookkeeping.laws.scene import ANA, DEV, PAULA, Step
from tests.services.bookkeeping.support import held

TICKED = [Step("start_a_club_night"), Step("tick", ANA)]


@pytest.fixture
def play(club):
    run = Run(club)
    return lambda *steps: all(map(run.play, steps))


def owed(club):
    return dict(books.club_books(club).owed)


def tile(club, person):
    night = nights.night_of(club, nights.all_nights(club)[-1].id)
    return door.accounts(club, night).of(person)


def test_a_buyers_money_cannot_be_put_toward_a_ticket_that_is_not_there(club, play):
    assert play(*states.CHECK_DEPOSITED)
    assert not play(Step("say_a_line_was_for_another", ANA, DEV))
    assert owed(club) == {}


def test_credit_that_paid_for_a_passed_ticket_is_refunded_the_way_that_it_came(club, play):
    assert play(*states.FROM_CREDIT, Step("pass_a_ticket_on", ANA, DEV), Step("cancel_and_refund"))
    assert not held(club).get("Cash box")


def test_passing_a_ticket_back_and_on_again_leaves_its_givers_credit_spent(club, play):
    assert play(*states.FROM_CREDIT, Step("pass_a_ticket_on", ANA, DEV))
    assert play(Step("pass_a_ticket_on_and_back", DEV, ANA))
    assert owed(club) == {ANA: -500}


def test_a_refund_goes_to_whoever_made_a_bounce_good(club, play):
    made_good = Step("have_another_pay_for_a_ticket", ANA, DEV, "venmo")
    assert play(*states.CHECK_BOUNCED, made_good, Step("refund_a_ticket", ANA, method="venmo"))
    assert (owed(club), held(club)["Venmo"]) == ({PAULA: 4000}, 0)


def test_a_payment_from_the_money_page_goes_with_its_ticket(club, play):
    paid = Step("have_another_pay_a_debt", ANA, PAULA)
    passed = Step("pass_a_ticket_on", ANA, DEV)
    assert play(*states.UNPAID[:2], paid, passed, Step("void_a_ticket", DEV))
    assert owed(club) == {PAULA: -2000}


def test_a_guest_who_is_merged_with_the_buyer_keeps_what_was_paid(club, play):
    assert play(*states.CHECK_WAITING, Step("void_a_ticket"), Step("merge_with_the_buyer", ANA))
    assert owed(club) == {ANA: -2000}


def test_the_door_counts_a_later_payment_as_the_books_do_when_the_night_gave_credit(club, play):
    bought = Step("buy_snacks_out_of_pocket", amount=150)
    assert play(*states.OPEN_NIGHT, bought, Step("pay_what_is_owed_in_cash"))
    assert tile(club, ANA).received == 500


def test_the_door_sees_a_pay_in_that_was_also_paid_on_the_money_page(club, play):
    again = Step("pay_all_debts_and_give_with_one_payment", PAULA)
    assert play(*states.CHECK_BOUNCED, again, Step("say_it_did_not_bounce", PAULA))
    assert tile(club, PAULA).received == 4000


def test_a_payment_that_was_refunded_cannot_be_given_another_payer(club, play):
    assert play(*states.CHECK_WAITING, Step("refund_a_ticket", PAULA))
    assert not play(Step("say_another_made_a_payment", PAULA, DEV))
    assert owed(club) == {}


def test_a_mistyped_date_moves_the_change_that_was_left_with_its_payment(club, play):
    assert play(Step("start_a_fundraiser"), Step("keep_the_change"), Step("mend_a_mistyped_date"))
    assert len({entry.date for entry in books.all_entries(club)}) == 1


def test_the_pay_in_form_leaves_money_that_was_paid_over_the_charge_in_its_account(club, play):
    more = Step("say_more_was_paid", method="venmo")
    assert play(*TICKED, Step("charge_dues"), more, Step("change_a_pay_in"))
    assert held(club) == {"Cash box": 500, "Venmo": 300}


def test_the_pay_in_form_leaves_cash_alone_when_the_rest_came_through_a_statement(club, play):
    dearer = Step("change_a_pay_in", amount=800)
    assert play(*TICKED, dearer, Step("pay_a_debt_through_a_statement"), Step("change_a_pay_in"))
    assert held(club) == {"Cash box": 500, "Venmo": 300}


def test_a_postponed_nights_own_credit_pays_an_old_debt_before_a_later_loan_does(club, play):
    assert play(
        *states.FINISHED_NIGHT,
        Step("charge_dues", ANA),
        Step("keep_back_a_debt", ANA),
        Step("say_a_line_was_for_another", ANA, PAULA, choice=1),
        Step("postpone"),
        Step("say_a_loan_covered_the_cash_box", ANA, amount=301),
    )
    assert (tile(club, ANA).paid, tile(club, ANA).received) == (301, 0)


def test_a_declined_check_pays_none_of_its_writers_credit_out(club, play):
    declined = Step("import_a_sale_and_then_that_its_check_failed", DEV, ANA)
    in_credit = *TICKED, Step("cancel_and_keep_as_credit")
    assert play(*in_credit, Step("start_a_fundraiser"), declined)
    assert (held(club)["Cash box"], owed(club)) == (500, {ANA: -500})
