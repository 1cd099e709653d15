"""What a form starts from, and what the acts on money may touch."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bunco_desk.domain.basics.people import Person
from bunco_desk.domain.bookkeeping import acts, movements, payments
from bunco_desk.domain.bookkeeping.books import Books
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night, Player
from tests.support import DAY, TODAY, bare_night

GALA = Night(DAY, 7, kind="fundraiser", cause="The library")
AHEAD = replace(GALA, date=TODAY + timedelta(1))


@pytest.mark.parametrize(
    ("kind", "night", "day", "method", "party"),
    [
        ("expense", None, TODAY, "cash", ""),
        ("expense", GALA, DAY, "cash", ""),
        ("fee", AHEAD, TODAY, "card", ""),
        ("deposit", replace(GALA, finished=True), TODAY, "other", ""),
        ("to_cause", GALA, TODAY, "cash", "The library"),
    ],
)
def test_a_blank_entry_has_the_likely_day_method_and_payee(kind, night, day, method, party):
    expected = Entry(kind, day, 250, 3, "", method, night and night.id, party=party)
    assert movements.blank_entry(kind, TODAY, night, 3, 250) == expected


@pytest.mark.parametrize(
    ("kind", "person", "becomes"),
    [("expense", 2, "bought"), ("bought", None, "expense"), ("income", 2, "income")],
)
def test_spending_from_someones_pocket_is_owed_to_them(kind, person, becomes):
    given = movements.with_person(Entry(kind, DAY, 500, 1), person)
    assert given == Entry(becomes, DAY, 500, person)


@pytest.mark.parametrize(
    ("account", "stored", "method"),
    [("cash", "", "cash"), ("venmo", "venmo", "venmo"), ("bank", "bank", "other")],
)
def test_money_that_only_lies_in_an_account_takes_its_method(account, stored, method):
    placed = movements.in_account(Entry("opening", DAY, 500), account)
    assert placed == Entry("opening", DAY, 500, method=method, account=stored)


def test_five_thousand_is_surprising_and_an_odd_cent_of_a_draw_stays():
    assert [movements.is_surprising(n) for n in (4_999_99, 5_000_00)] == [False, True]
    assert movements.winners_half(1001) == 500


def test_only_money_that_came_in_and_was_not_cash_can_bounce():
    for kind in ("payment", "on_account", "lent", "income"):
        check = Entry(kind, DAY, 500, 1, method="check")
        assert movements.can_bounce(check)
        for change in ({"method": "cash"}, {"prize": 1}, {"void": DAY}, {"kind": "expense"}):
            assert not movements.can_bounce(replace(check, **change))


def test_a_reversal_is_a_new_line_that_names_only_what_it_takes_back():
    line = Entry("payment", DAY, 500, 1, id=9, charge=2, deposit=3, payment=4, payer=5, party="Jo")
    back = Entry("bounced", TODAY, 500, 1, account="bank", reverses=9)
    assert movements.payers_reversal(line, TODAY, "bank", 5) == replace(back, person=5)
    assert movements.reversal(line, TODAY, "bank") == replace(back, payer=5, party="Jo")
    gift = movements.payers_reversal(replace(line, kind="income"), TODAY, "bank", 6)
    assert gift == replace(back, kind="bounced_income", payer=6, party="Jo")


def test_a_member_has_missed_a_night_unless_she_came_or_sent_a_sub():
    people = [*(Person(n, f"Member {n}") for n in (1, 2, 3)), Person(4, "Jo", role="guest")]
    night = Night(DAY, players=(Player(1), Player(5, stands_in_for=2)))
    assert movements.who_missed(night, people) == [3]


def test_the_last_payment_is_that_persons_latest():
    paid = [Entry("payment", DAY, n, who) for n, who in ((100, 1), (200, 1), (300, 2))]
    night = bare_night(3).with_entries(*paid)
    assert [movements.last_payment(night, who) for who in (1, 3)] == [paid[1], None]


def test_the_books_say_in_words_whose_the_money_is():
    books = Books(1000, {1: -1, 2: -30, 3: 1, 4: 70}, 500, 40, 300, 120, 75)
    assert list(books.claims.items()) == [
        ("The kitty", 500),
        ("Carried to later prizes", 40),
        ("Due to causes", 300),
        ("In nights not finished", 120),
        ("Prizes not handed over", 75),
        ("Paid ahead, or to be repaid", 31),
        ("Less what is owed to the club", -71),
    ]
    assert books.imbalance == 5


TICK = Entry("payment", DAY, 500, 1, night=1, id=1)


@pytest.mark.parametrize(
    "pointer", ["charge", "payment", "uses_any_credit", "item", "from_night", "prize", "deposit"]
)
def test_what_a_movement_points_at_may_change_freely(pointer):
    pointing = replace(TICK, **{pointer: 1})
    assert not acts.differ(TICK, pointing)
    assert not acts.differ(pointing, TICK)


@pytest.mark.parametrize(
    ("change", "act"),
    [
        ({"night": 2}, acts.DELETE),
        ({"category": "Raffle"}, acts.RECATEGORISE),
        ({"person": 2}, acts.MERGE),
        ({"payer": 2}, acts.MERGE),
        ({"party": "Jo"}, acts.MERGE),
    ],
)
def test_other_facts_change_only_by_their_own_act(change, act):
    changed = replace(TICK, **change)
    assert not acts.differ(TICK, changed, act)
    assert not acts.differ(changed, TICK, act)
    with pytest.raises(
        acts.SideEffect, match="Cancel may not touch a movement of the kind payment"
    ):
        acts.check(acts.CANCEL, TICK, changed)


PAY_IN = replace(TICK, kind="pay_in")
AFTER_FINISH = replace(acts.NO_MONEY, keeps_old_charges=True)


@pytest.mark.parametrize(
    ("act", "old", "change", "is_kept"),
    [
        (acts.BY_HAND, TICK, None, True),
        (acts.BY_HAND, TICK, {"charge": 3}, False),
        (acts.BY_HAND, replace(TICK, amount=0), None, False),
        (acts.TICK, TICK, None, False),
        (acts.TICK, replace(TICK, what="A note"), None, True),
        (acts.HAND_OVER, replace(TICK, kind="prize_paid"), None, True),
        (acts.NO_MONEY, PAY_IN, None, False),
        (AFTER_FINISH, PAY_IN, None, True),
        (AFTER_FINISH, PAY_IN, {"amount": 1}, True),
        (AFTER_FINISH, replace(PAY_IN, kind="lot"), {"person": 2}, True),
        (AFTER_FINISH, PAY_IN, {"date": TODAY}, False),
        (AFTER_FINISH, replace(PAY_IN, amount=0), {"amount": 1}, False),
    ],
)
def test_what_leaves_a_void(act, old, change, is_kept):
    assert acts.leaves_void(act, old, change and replace(old, **change)) is is_kept


@pytest.mark.parametrize(
    ("change", "joins"),
    [
        ({"amount": 1, "kind": "on_account"}, True),
        ({"person": 2, "payer": 1}, True),
        *(
            ({name: value}, False)
            for name, value in [("night", 2), ("reference", "7"), ("person", 2)]
        ),
        *(
            ({name: value}, False)
            for name, value in [("kind", "refund"), ("party", "Jo"), ("payment", -1)]
        ),
    ],
)
def test_lines_of_one_change_join_only_if_they_say_the_same(change, joins):
    assert (payments.joining_key(replace(TICK, **change)) == payments.joining_key(TICK)) is joins


def test_a_fee_and_a_line_that_names_nobody_stand_alone_unless_marked_together():
    nameless = Entry("income", DAY, 500)
    assert [payments.joining_key(e) for e in (replace(TICK, kind="fee"), nameless)] == [None, None]
    pair = payments.together([nameless, replace(nameless, reference="7")])
    assert [line.payment for line in pair] == [-1, -1]
    assert payments.joining_key(pair[0]) == payments.joining_key(pair[1]) is not None


@pytest.mark.parametrize(
    ("kind", "payer", "party"),
    [("payment", 2, ""), ("bounced", 2, ""), ("income", 2, "Jo"), ("payment", None, "Jo")],
)
def test_a_line_that_becomes_its_own_persons_drops_only_its_old_payers_name(kind, payer, party):
    line = replace(TICK, kind=kind, payer=payer, party="Jo")
    assert payments.with_payer(line, 1) == replace(line, payer=None, party=party)


def test_a_payment_that_no_longer_agrees_is_split_under_each_first_line():
    methods = enumerate(["cash", "card", "cash", "card"], 1)
    lines = payments.regrouped(replace(TICK, id=n, method=m, payment=1) for n, m in methods)
    assert [line.payment for line in lines] == [None, None, 1, 2]


def test_the_latest_lines_are_those_of_the_last_action():
    old, first, second = (replace(TICK, id=n + 1, recorded_in=n or None) for n in range(3))
    new = replace(TICK, id=None)
    assert payments.latest_recorded([second, first, old]) == [second]
    assert payments.latest_recorded([first, old]) == [first]
    assert payments.latest_recorded([new, second]) == [new]
