"""Each form writes just the entries that it should."""

from dataclasses import replace
from datetime import date

import pytest

from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import accounts, books, money
from bunco_desk.services.club import members
from bunco_desk.services.night import nights
from tests.services.bookkeeping.support import ANA, BEN, LATER, held, movements, played, won_by
from tests.support import DAY, NAMES, start_fundraiser


def written(club):
    return [replace(entry, id=None) for entry in books.all_entries(club)]


@pytest.mark.parametrize(("winner", "whose"), [("Jo", "Jo's"), (" ", "winner's")])
def test_a_draw_is_its_takings_and_the_winners_half(club, winner, whose):
    night = start_fundraiser(club)
    assert money.record_fifty_fifty(club, night, 1001, winner, DAY) == 500
    assert written(club) == [
        Entry("income", DAY, 1001, what="50/50 draw", night=night),
        Entry("expense", DAY, 500, what=f"50/50 draw: {whose} half", night=night),
    ]


def test_a_counts_difference_is_over_or_short(club):
    night = start_fundraiser(club)
    for difference, where in ((1, None), (0, None), (-200, None), (-300, night)):
        money.record_count(club, difference, DAY, where)
    assert written(club) == [
        Entry("over", DAY, 1),
        Entry("short", DAY, 200),
        Entry("event_short", DAY, 300, what="Cash box short", night=night),
    ]


def test_a_transfer_and_its_fee_leave_one_account(club):
    money.move_money(club, "venmo", "bank", 900, DAY, 25, "Cash out")
    moved = Entry("transfer", DAY, 900, None, "Cash out", "other", account="venmo")
    fee = replace(moved, kind="fee", amount=25, what="Transfer fee")
    assert written(club) == [replace(moved, to_account="bank"), fee]


def test_texts_are_cleaned_and_a_category_keeps_its_first_spelling(club):
    typed = Entry(
        "expense", DAY, 1, what=" Dice ", party=" Shop ", reference=" 7 ", void=DAY, replaced_by=9
    )
    for category in (" Flowers ", "FLOWERS", "food"):
        money.record(club, replace(typed, category=category))
    clean = Entry("expense", DAY, 1, what="Dice", party="Shop", reference="7")
    assert written(club) == [
        replace(clean, category=name) for name in ("Flowers", "Flowers", "Food")
    ]
    assert money.club_categories(club)[-2:] == ["Other", "Flowers"]


def test_forgiving_takes_the_named_debt_first_and_clearing_takes_the_rest(club):
    members.add_people(club, NAMES[:1])
    for amount, what in ((300, "Spring"), (400, "Summer"), (500, "Fall")):
        money.charge_dues(club, [ANA], amount, what, DAY)
    money.forgive_debts(club, Entry("forgiven", DAY, 600, ANA, charge=3))
    assert [(e.amount, e.charge) for e in written(club)[3:]] == [(500, 3), (100, 1)]
    assert [entry.what for entry in books.unpaid_charges(club, ANA)] == ["Spring", "Summer"]
    money.clear_debt(club, ANA, forgive=False)
    assert written(club)[-1] == Entry("on_account", date.today(), 600, ANA)


def test_a_line_that_moves_to_another_night_or_person_lets_go_of_what_it_named(club):
    night = played(club, ANA)
    sale = money.record(club, Entry("income", DAY, 100, night=night, item=4, quantity=2))
    money.correct(club, replace(sale, amount=200))
    assert money.stored_entry(club, sale) == replace(sale, amount=200)
    money.correct(club, replace(sale, night=None))
    assert money.stored_entry(club, sale) == Entry("income", DAY, 100, id=sale.id)
    anas, bens = movements(club)[:2]
    money.correct(club, replace(anas, person=BEN))
    assert money.stored_entry(club, anas) == replace(bens, id=anas.id)


def test_a_payouts_day_and_method_can_be_corrected(club):
    won_by(club, ANA)
    payout = replace(movements(club)[-1], date=LATER, method="venmo")
    money.correct(club, payout)
    assert movements(club)[-1] == payout


def test_an_added_account_gets_a_free_key_or_that_of_an_unused_usual_one(club):
    assert not accounts.uses_accounts(club)
    money.record(club, Entry("income", DAY, 100))
    assert not accounts.uses_accounts(club)
    added = [
        accounts.keep_account(club, MoneyAccount("", name, True)) for name in ("Jar", "Tin", "BANK")
    ]
    assert added == [
        MoneyAccount("account 1", "Jar", True),
        MoneyAccount("account 2", "Tin", True),
        MoneyAccount("bank", "BANK", True),
    ]
    assert held(club) == {"Cash box": 100, "BANK": 0, "Jar": 0, "Tin": 0}
    assert accounts.uses_accounts(club)


def test_the_cash_box_is_the_same_from_any_night(club):
    night = nights.create_night(club, DAY)
    assert (accounts.cash_in_box(club), accounts.cash_in_box(club, night)) == (0, 0)
    money.record(club, Entry("income", DAY, 100))
    other = nights.night_of(club, played(club, ANA, LATER))
    assert [accounts.cash_in_box(club, n) for n in (None, night, other)] == [2100] * 3


def test_an_opening_balance_is_dated_before_everything_else(club):
    new_year = date(date.today().year, 1, 1)
    assert books.first_day(club) == new_year
    money.record(club, Entry("income", date.today(), 100))
    assert books.first_day(club) == new_year
    nights.create_night(club, date(2020, 5, 6))
    assert books.first_day(club) == date(2020, 5, 6)
    money.record(club, Entry("income", date(2019, 3, 4), 100))
    assert books.first_day(club) == date(2019, 3, 4)


def test_a_carry_that_goes_to_the_kitty_waits_no_longer(club):
    night = won_by(club, None)
    money.move_carry_to_kitty(club, *books.waiting_carries(club))
    kept = Entry("carry_kept", date.today(), 1000, what="Buncos", from_night=night)
    assert (written(club)[-1], books.waiting_carries(club)) == (kept, [])
