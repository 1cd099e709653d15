"""Which credit settles which charge, and whose money it is when the charge goes."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bunco_desk.domain.bookkeeping import following, refunding, settling
from bunco_desk.domain.bookkeeping.attribution import Attribution, in_night_ledgers
from bunco_desk.domain.bookkeeping.settling import Part, settle
from bunco_desk.domain.model.ledger import Entry
from tests.support import DAY


def line(kind, amount, day=0, person=1, **facts):
    return Entry(kind, DAY + timedelta(day), amount, person, **facts)


def stored(*entries):
    return [replace(entry, id=number) for number, entry in enumerate(entries, 1)]


PAY_IN = line("pay_in", 5, night=1)
# One person's entries; then, by ids, what settles each debt, and what is left of each credit.
MATCHES = {
    "the oldest debt first, by its day": (
        [line("dues", 5, 2), line("dues", 5, 1), line("on_account", 7, 3)],
        ({2: {3: 5}, 1: {3: 2}}, {}),
    ),
    "the oldest credit first": (
        [line("on_account", 4, 2), line("on_account", 4, 1), line("dues", 5)],
        ({3: {2: 4, 1: 1}}, {1: 3}),
    ),
    "a named charge before an older one": (
        [line("dues", 5), line("dues", 5, 1), line("on_account", 7, 3, charge=2)],
        ({1: {3: 2}, 2: {3: 5}}, {}),
    ),
    "a lot by its place": (
        [line("dues", 5), *(line("lot", 5, item=n) for n in (1, 2)), line("on_account", 5, item=2)],
        ({1: {}, 2: {}, 3: {4: 5}}, {}),
    ),
    "another's money, then her own, then forgiveness": (
        [
            *(PAY_IN, line("forgiven", 3, charge=1), line("payment", 3, night=1, charge=1)),
            line("payment", 3, night=1, charge=1, payer=2),
        ],
        ({1: {4: 3, 3: 2}}, {2: 3, 3: 1}),
    ),
    "her own money waits for the next pay-in, after what names that": (
        [
            *(line("dues", 9, -1), line("payment", 4, night=1, charge=99), PAY_IN),
            line("payment", 3, night=1, charge=3),
        ],
        ({1: {2: 2}, 3: {4: 3, 2: 2}}, {}),
    ),
    "another's money does not wait for it": (
        [line("dues", 5, -1), line("payment", 5, night=1, charge=99, payer=2), PAY_IN],
        ({1: {2: 5}, 3: {}}, {}),
    ),
    "a past night spares later credit": ([line("on_account", 5, 1), PAY_IN], ({2: {}}, {1: 5})),
    "but not that of its own day": ([line("on_account", 5), PAY_IN], ({2: {1: 5}}, {})),
    "a refund repays a credit of its own amount": (
        [line("on_account", 3), line("bought", 4), line("refund", 3)],
        ({3: {1: 3}}, {2: 4}),
    ),
    "or else a purchase": (
        [line("bought", 4), line("on_account", 5), line("refund", 3)],
        ({3: {1: 3}}, {1: 1, 2: 5}),
    ),
    "or else the latest before it, and before any older debt": (
        [
            *(line("dues", 2, -1), line("on_account", 4), line("on_account", 5)),
            *(line("forgiven", 3), line("refund", 3), line("on_account", 3, 1)),
        ],
        ({1: {2: 2}, 5: {3: 3}}, {2: 2, 3: 2, 4: 3, 6: 3}),
    ),
    "a pay-in's refund gives back its payee's latest line before it": (
        [
            PAY_IN,
            *(line("payment", 2, night=1, charge=1, payer=payer) for payer in (None, None, 2)),
            line("refund", 3, night=1, charge=1),
            line("payment", 2, night=1, charge=1),
        ],
        ({1: {4: 2, 2: 1, 6: 2}, 5: {3: 2, 2: 1}}, {}),
    ),
    "a bounce takes back its own line": (
        [line("on_account", 5), line("on_account", 5), line("bounced", 5, reverses=1)],
        ({3: {1: 5}}, {2: 5}),
    ),
    "what names her own bounce is for the charge": (
        [
            *(line("dues", 5, -1), PAY_IN, line("payment", 5, night=1, charge=2)),
            *(line("bounced", 5, reverses=3), line("on_account", 5, charge=4)),
        ],
        ({1: {}, 2: {5: 5}, 4: {3: 5}}, {}),
    ),
    "too much of a night's prizes is owed under the payout most in error": (
        [
            *(line("award", 5, night=1, prize=1), line("prize_paid", 6, night=1, prize=1)),
            *(line("prize_paid", 3, night=1, prize=2), line("on_account", 9)),
        ],
        ({3: {4: 4}}, {4: 5}),
    ),
}


@pytest.mark.parametrize("case", MATCHES)
def test_credits_are_matched_to_charges(case):
    entries, (parts, credits) = MATCHES[case]
    found = settle(stored(*entries))
    assert {c.entry.id: {p.entry.id: p.amount for p in c.parts} for c in found.charges} == parts
    assert {part.entry.id: part.amount for part in found.credits} == credits
    assert found.owed == sum(part.amount for part in settling.explained(stored(*entries)))


@pytest.mark.parametrize("case", MATCHES)
@pytest.mark.parametrize("day", [-2, 0, 1, 2, 9])
@pytest.mark.parametrize("amount", [1, 20])
def test_what_is_brought_forward_settles_a_new_charge_as_the_whole_history_does(case, day, amount):
    history, new = stored(*MATCHES[case][0]), line("pay_in", amount, day, night=7, id=50)
    whole = settle([*history, new])
    for cut in (new.date, new.date - timedelta(1)):
        short = settle([*settling.brought_forward(history, cut), new])
        assert (short.owed, short.of_night(7).left) == (whole.owed, whole.of_night(7).left)


def test_only_what_is_unpaid_or_unspent_is_brought_forward():
    entries = stored(PAY_IN, line("on_account", 7), line("lot", 6, item=1), line("dues", 1, 5))
    later = DAY + timedelta(5)
    assert settling.brought_forward(entries[:2], later) == [replace(entries[1], amount=2)]
    assert settling.brought_forward(entries, later) == [
        *(entries[3], replace(entries[2], kind="dues", amount=4))
    ]


def test_a_charge_tells_money_for_it_from_credit_and_forgiveness():
    entries = stored(
        *(line("on_account", 1), replace(PAY_IN, amount=9), line("forgiven", 2, charge=2)),
        *(line("payment", 3, night=1, charge=2), line("on_account", 3)),
    )
    charge = settle(entries).of_night(1)
    assert (charge.paid, charge.received, charge.named, charge.left) == (7, 6, 3, 0)
    assert charge.last_payment == entries[4]
    assert [part.entry.id for part in refunding.money_in(charge)] == [4, 1, 5]
    assert settling.received_by_player(entries) == {1: 3}


def test_a_balance_is_explained_oldest_first_without_an_open_nights_prizes():
    entries = stored(line("dues", 5, 1), line("award", 3, night=1), line("pay_in", 0))
    assert settling.explained(entries) == [Part(entries[1], -3), Part(entries[0], 5)]
    assert settling.explained(entries, [1]) == [Part(entries[0], 5)]


def test_forgiveness_is_split_by_charge_and_shrinks_to_what_each_needs():
    entries = stored(line("dues", 2), line("dues", 3), forgiven := line("forgiven", 9))
    assert following.split_by_charge(entries[2], settle(entries)) == [
        replace(forgiven, amount=2, charge=1, id=3),
        replace(forgiven, amount=3, charge=2),
        replace(forgiven, amount=4),
    ]
    named = stored(line("dues", 2), *(replace(forgiven, charge=n) for n in (1, 99, None)))
    assert following.still_forgiven(named, ()) == [replace(named[1], amount=2), named[3]]


@pytest.mark.parametrize(
    ("debts", "pieces"),
    [
        ([], [(9, 2, 1, 7)]),
        ([2, 3], [(2, 1, 20, 7), (3, 1, 21, None), (4, 2, 1, None)]),
        ([12, 3], [(9, 1, 20, 7)]),
    ],
)
def test_forgiveness_goes_with_a_ticket_once_the_givers_own_debts_have_had_theirs(debts, pieces):
    owing = [line("bounced", amount, id=number) for number, amount in enumerate(debts, 20)]
    lines = [line("forgiven", 9, charge=1, id=7), line("payment", 5)]
    *forgiven, payment = following.passed_along(lines, 2, owing)
    assert [(e.amount, e.person, e.charge, e.id) for e in forgiven] == pieces
    assert payment == line("payment", 5, person=2, payer=1)


def test_what_a_charge_does_not_need_goes_back_to_its_payer_or_to_her_bounce():
    entries = stored(PAY_IN, line("payment", 8, what="Ticket", night=1, charge=1, payer=2))
    out = line("returned_out", 3, what="Ticket", follows=2)
    back = replace(out, kind="returned_in", person=2)
    assert following.returns_due(entries, entries[1:], {}) == [out, back]
    bounce = line("bounced", 8, person=3, id=9)
    assert following.returns_due(entries, entries[1:], {2: bounce}) == [
        *(out, replace(back, person=3, charge=9))
    ]


def test_a_line_that_bounced_is_the_first_that_a_charge_does_not_need():
    entries = stored(PAY_IN, *(line("payment", 5, night=1, charge=1, payer=n) for n in (2, 3)))
    returns = following.returns_due(entries, entries[1:], {2: line("bounced", 5, person=2, id=9)})
    assert [(e.amount, e.follows) for e in returns] == [(5, 2), (5, 2)]


def test_a_refund_of_more_than_a_payer_paid_comes_back_the_other_way():
    entries = stored(PAY_IN, line("refund", 3, night=1, charge=1, payer=2))
    assert following.returns_due(entries, entries[1:], {}) == [
        *(line("returned_out", 3, person=2, follows=2), line("returned_in", 3, follows=2))
    ]


def test_a_refund_mirrors_each_payment_and_makes_up_what_they_lack():
    paid = [
        Part(line("payment", 5, method="check", account="checks", payer=2, charge=7), 5),
        *[Part(line("payment", 2, method="venmo", account="bank"), 2)] * 2,
    ]
    refunds = refunding.refunds_of(refunding.first_of(paid, 10, 1), DAY, "Ill", None)
    assert refunds == [
        line("refund", 5, what="Ill", method="check", payer=2, charge=7),
        line("refund", 4, what="Ill", method="venmo", account="bank"),
        line("refund", 1, what="Ill"),
    ]
    assert [part.amount for part in refunding.first_of(paid, 6, 1)] == [5, 1]
    assert refunding.refunds_of(paid[1:], DAY, "", "cash") == [line("refund", 4)]


def test_a_line_stands_in_the_ledger_of_each_night_that_it_is_for():
    entries = stored(
        *(PAY_IN, line("pay_in", 4, 1, night=2)),
        line("on_account", 12, 2, night=3, recorded_in=1),
        *(line("payment", 6, person=2, night=4), line("refund", 2, person=2)),
        *(line("refund", 1, person=2), line("pay_in", 7, person=3, night=5)),
        *(line("on_account", 7, person=3, charge=7), line("bounced", 7, person=4, reverses=8)),
    )
    attribution = Attribution(settling.settle_all(entries))
    assert attribution.night_of(entries[8]) == 5
    assert [[c.entry.id for c in attribution.owed_for(n)] for n in (1, 5)] == [[1], [7, 9]]
    assert in_night_ledgers(entries, attribution, ()) == {
        3: {1: 5, 2: 4, 3: 12},
        4: {4: 6},
        5: {4: 2},
        6: {4: 1},
        8: {5: 7},
        9: {5: 7},
    }
    assert in_night_ledgers(entries, attribution, [3])[3] == {1: 5, 2: 4}
    older = [replace(entry, recorded_in=None) for entry in entries]
    assert in_night_ledgers(older, attribution, [3])[3] == {1: 5, 2: 4, 3: 12}


@pytest.mark.parametrize(
    ("kind", "facts", "place"),
    [
        *((kind, {"night": 7}, (1, 7)) for kind in ("pay_in", "payment", "credit_in", "refund")),
        *((kind, {"night": 7, "item": 3}, (1, 7, 3)) for kind in ("lot", "on_account")),
        ("refund", {}, None),
        ("on_account", {"night": 7}, None),
        ("income", {"night": 7, "item": 3}, None),
    ],
)
def test_a_charge_shares_its_place_with_the_lines_for_it(kind, facts, place):
    assert settling.place_of(line(kind, 5, **facts)) == place


def test_a_prize_owed_back_keeps_its_name_and_its_forgiveness_while_it_is_owed():
    entries = stored(line("prize_paid", 5, night=1), line("forgiven", 5, charge=1))
    assert following.still_forgiven(entries, ()) == entries[1:]
    assert following.still_forgiven(entries, [1]) == []
    debts = stored(
        line("prize_owed", 5, charge=9), line("prize_owed", 5), line("dues", 5, charge=9)
    )
    assert list(map(settling.charge_id, debts)) == [9, 2, 3]


def test_only_a_pay_in_and_its_own_payments_are_plainly_paid():
    entries = stored(
        *(line("pay_in", 5, person=who) for who in (1, 2, 3, 4)),
        *(line("payment", 2), line("payment", 1, charge=1), line("payment", 4, person=5)),
        *(line("payment", 5, person=3, charge=99), line("refund", 1, person=4)),
    )
    assert settling.plainly_paid(entries) == {1: 3, 2: 0, 5: 4}


def test_a_refund_never_gives_back_forgiveness_by_name():
    entries = stored(
        *(PAY_IN, line("payment", 2, night=1, charge=1), line("forgiven", 3, charge=1)),
        line("refund", 2, night=1, charge=1),
    )
    pay_in, refund = settle(entries).charges
    assert [(p.entry.id, p.is_named) for p in (*pay_in.parts, *refund.parts)] == [
        (3, True),
        (2, True),
    ]
    assert (pay_in.named, pay_in.left, pay_in.surplus) == (0, 2, ())


@pytest.mark.parametrize(
    "tied",
    [line("forgiven", 1), line("bounced", 5, reverses=2), line("returned_in", 1, follows=2)],
)
def test_a_history_in_which_it_matters_which_credit_went_where_is_kept_whole(tied):
    history = stored(PAY_IN, line("on_account", 5), tied)
    assert settling.brought_forward(history, DAY + timedelta(9)) == history
