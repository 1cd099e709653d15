"""Awards, payouts and carries, on a night that is only a value."""

from dataclasses import replace

import pytest

from bunco_desk.domain.awarding import finishing, payouts
from bunco_desk.domain.awarding.prize_keys import identified, linked
from bunco_desk.domain.bookkeeping.books import Carry
from bunco_desk.domain.door_balances import PlayerBalances
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night, Player
from bunco_desk.domain.model.pot import Pot, Prize
from tests.support import DAY, TODAY

WINS, BUNCOS, BABIES = (
    Prize(basis.title(), basis, amount=amount, key=key)
    for key, (basis, amount) in enumerate([("wins", 1000), ("buncos", 600), ("babies", 300)], 1)
)
# The first player has most wins and shares most buncos. Nobody has a baby bunco.
NIGHT = Night(
    DAY,
    entry="totals",
    pot=Pot(unwon="carry", prizes=(WINS, BUNCOS, BABIES)),
    players=(Player(1, wins=5, buncos=1), Player(2, wins=1, buncos=1, prize_method="venmo")),
)
FINISHED = finishing.finished(NIGHT, [])


def lines(night, kind):
    return [(e.prize, e.person, e.amount) for e in night.ledger if e.kind == kind]


def test_finishing_awards_pays_and_carries_each_prize_under_its_name_and_key():
    night = finishing.finished(NIGHT, [Carry(7, "Old name", 50, "WINS"), Carry(7, "Other", 9)])
    awards = [
        Entry("award", DAY, amount, who, prize.name, prize=prize.key)
        for amount, who, prize in ((1050, 1, WINS), (300, 1, BUNCOS), (300, 2, BUNCOS))
    ]
    assert night.ledger == (
        Entry("carry_in", DAY, 50, what="Old name", from_night=7, prize=1),
        Entry("carry_out", DAY, 300, what="Babies", prize=3),
        *awards,
        *(
            replace(e, kind="prize_paid", method=night.player(e.person).prize_method)
            for e in awards
        ),
    )
    assert replace(night, ledger=()) == replace(NIGHT, finished=True)
    assert (
        finishing.with_carries(replace(NIGHT, kind="fundraiser"), [Carry(7, "Wins", 5)]).ledger
        == ()
    )


def test_an_envelope_that_is_held_waits_through_finishing_and_reopening():
    night = finishing.with_envelope(NIGHT, 1, False, TODAY)
    assert [prize.held_for for prize in night.pot.prizes] == [(1,), (1,), ()]
    assert finishing.with_envelope(night, 1, True, TODAY) == NIGHT
    assert finishing.prizes_due(night) == {}
    night = finishing.finished(night, [])
    assert finishing.prizes_due(night) == {("Wins", 1): 1000, ("Buncos", 1): 300}
    assert night.pot == NIGHT.pot
    night = finishing.reopened(night)
    assert [(p.handed_over, p.held_for) for p in night.pot.prizes] == [
        (True, (1,)),
        (True, (1,)),
        (True, ()),
    ]
    night = finishing.with_envelope(night, 1, True, TODAY)
    assert (night.pot, night.ledger[-1].date) == (NIGHT.pot, TODAY)


def test_handing_one_winner_a_prize_that_was_all_held_leaves_it_held_for_the_other():
    night = NIGHT.with_prize(1, replace(BUNCOS, handed_over=False))
    assert finishing.with_envelope(night, 1, True, TODAY).pot.prizes[1] == replace(
        BUNCOS, held_for=(2,)
    )
    assert finishing.finished(night, []).pot == NIGHT.pot


def test_too_much_for_one_prize_counts_toward_her_other_and_the_rest_is_owed_on_reopening():
    night = payouts.with_paid_out(payouts.with_paid_out(FINISHED, 1, 1, 0), 2, 1, 700)
    assert payouts.still_due(night) == {(1, 1): 600}
    night = payouts.with_paid_out(FINISHED, 2, 2, 450)
    night = replace(night, ledger=tuple(replace(e, id=9) for e in night.ledger))
    assert finishing.reopened(night).ledger[-1] == Entry(
        "prize_owed", DAY, 150, 2, "Buncos", charge=9
    )


@pytest.mark.parametrize(("amount", "paid"), [(1300, [1000, 300]), (1100, [1000, 100]), (1, [1])])
def test_a_correction_comes_off_the_latest_payouts(amount, paid):
    night = payouts.with_paid_out(
        payouts.with_payouts(FINISHED, {(1, 1): 200}, TODAY), 1, 1, amount
    )
    assert [n for key, _, n in lines(night, "prize_paid") if key == 1] == paid


def test_a_debt_is_kept_back_from_the_account_that_the_envelope_left():
    night = payouts.with_kept_back(payouts.with_method(FINISHED, 1, "check"), 1, 1299, 900)
    kept = Entry(
        "payment", DAY, 1299, 1, "Kept back from a prize", "check", account="bank", prize=2
    )
    assert night.ledger[-2:] == (kept, replace(kept, kind="on_account", amount=1))
    assert payouts.with_kept_back(night, 1, 5, 5) == night
    night = payouts.with_method(night, 1, "venmo")
    assert night.ledger[-2] == replace(kept, method="venmo", account="venmo")
    assert payouts.kept_back(payouts.with_paid_out(night, 1, 1, 0), 1) == 1300
    gone = payouts.with_paid_out(payouts.with_paid_out(night, 1, 1, 0), 2, 1, 0)
    assert (payouts.kept_back(gone, 1), payouts.method_for(gone, 1)) == (0, "venmo")


def test_a_new_method_leaves_the_payout_of_a_prize_that_is_no_longer_hers():
    night = finishing.settled(FINISHED.with_player(Player(2, wins=9, buncos=1)), 0)
    night = payouts.with_method(night, 1, "card")
    assert [e.method for e in night.ledger if e.kind == "prize_paid"] == ["cash", "card", "venmo"]
    assert [payouts.method_for(night, who) for who in (1, 2, 9)] == ["card", "venmo", "cash"]


def test_paid_differently_hands_over_only_what_had_been_handed_over():
    held = finishing.with_envelope(FINISHED, 2, False, TODAY)
    night = finishing.paid_differently(held, 1, ((2, 500), (1, 100)))
    assert night.pot.prizes[1] == replace(BUNCOS, paid_to=((1, 100), (2, 500)))
    assert lines(night, "prize_paid") == [(1, 1, 1000), (2, 1, 100)]
    assert lines(finishing.paid_differently(FINISHED, 2, ((1, 300),)), "carry_out") == [
        (3, None, 0)
    ]


def test_a_prize_that_was_paid_stands_when_it_is_dropped_and_a_new_one_pays_nothing():
    new = Prize("Draw", "pick", amount=200)
    night = finishing.let_stand(FINISHED, FINISHED.with_prizes([BUNCOS, new]))
    assert [(prize, prize.key) for prize in night.pot.prizes] == [
        (BUNCOS, 2),
        (replace(new, paid_to=(), stands=True), 4),
        (Prize("Wins", "pick", amount=0, paid_to=((1, 1000),)), 1),
    ]


def test_an_older_files_entries_find_their_prizes_by_name_and_winner():
    prizes = [Prize("Wins", "wins", amount=n) for n in (9, 5, 2)]
    named = [("award", 2, "Wins"), ("award", 1, "WINS"), ("carry_out", None, "Wins")]
    named += [
        ("prize_paid", 2, "Wins"),
        ("prize_paid", 2, "Wins"),
        ("award", 1, "Gone"),
        ("income", 1, "Wins"),
    ]
    night = NIGHT.with_prizes(prizes).with_entries(
        *(Entry(k, DAY, 1, who, what) for k, who, what in named)
    )
    assert [entry.prize for entry in linked(night).ledger] == [2, 1, 3, 2, 1, 0, None]
    mixed = NIGHT.with_prizes([prizes[0], BABIES, prizes[1]])
    assert [prize.key for prize in linked(mixed).pot.prizes] == [4, 3, 5]


def test_a_prize_keeps_its_key_by_its_name_or_as_the_only_one_of_its_basis():
    prizes = [Prize("Extra", "pick"), Prize("BUNCOS", "points"), Prize("Champion", "wins")]
    before = FINISHED.with_entries(Entry("prize_paid", DAY, 1, 1, prize=6))
    night = identified(before, before.with_prizes(prizes))
    assert [prize.key for prize in night.pot.prizes] == [7, 2, 1]
    names = [e.what for e in night.ledger if e.prize == 1]
    assert names == ["Champion", "Wins"]  # its award, and its payout


def test_what_is_owed_back_is_one_debt_through_reopening_and_finishing_again():
    overpaid = payouts.with_paid_out(FINISHED, 2, 2, 450)
    reopened = finishing.reopened(overpaid)
    again = finishing.finished(reopened, [])
    for night in (overpaid, reopened, again):
        balances = PlayerBalances(night.with_entries(Entry("pay_in", DAY, 0, 2)), {})
        assert [balances.of(who).before for who in (1, 2)] == [0, 150]


def test_a_reopened_night_notes_who_still_waits_after_a_prize_is_paid_differently():
    held = finishing.with_envelope(FINISHED, 2, False, TODAY)
    night = finishing.reopened(held.with_prize(1, replace(BUNCOS, handed_over=False)))
    assert night.pot.prizes[1] == replace(BUNCOS, held_for=(2,))
    night = finishing.paid_differently(night, 1, ((1, 600),))
    assert night.pot.prizes[1] == replace(BUNCOS, paid_to=((1, 600),))
