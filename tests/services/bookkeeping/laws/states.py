"""Starting states. Each is a run of acts, and names the person whom the next acts are about."""

from tests.services.bookkeeping.laws.scene import ANA, BEN, CLEO, DEV, PAULA, Step

OPEN_NIGHT = [
    Step("start_a_club_night"),
    Step("charge_dues", ANA, choice=1),
    Step("everyone_is_here_and_paid", BEN, CLEO),
    Step("check_in", ANA),
    Step("have_most_wins", ANA),
]
FINISHED_NIGHT = [
    Step("start_a_club_night"),
    Step("everyone_is_here_and_paid", ANA, DEV),
    Step("have_most_wins", ANA),
    Step("finish"),
]
PRIZE_SETTLED = [
    *FINISHED_NIGHT[:-1],
    Step("have_most_buncos", DEV),
    Step("finish"),
    Step("have_most_buncos", ANA),
    Step("settle_the_prizes"),
    Step("charge_dues", ANA),
]
LATER_CREDIT = [*FINISHED_NIGHT, Step("pay_ahead", ANA, amount=1000), Step("start_a_club_night")]

WALK_UP = [*FINISHED_NIGHT, Step("start_a_fundraiser"), Step("tick", ANA)]
AT_THE_DOOR = [Step("start_a_fundraiser"), Step("set_the_price_at_the_door")]
CHECK_WAITING = [Step("start_a_fundraiser"), Step("sell_a_table", PAULA, method="check")]
CHECK_DEPOSITED = [*CHECK_WAITING, Step("deposit_cash_and_all_checks")]
CHECK_BOUNCED = [*CHECK_DEPOSITED, Step("bounce_a_payment", PAULA)]
UNPAID = [Step("start_a_fundraiser"), Step("sell_an_unpaid_ticket", ANA), Step("win_a_lot", ANA)]
FROM_CREDIT = [Step("lend_long_ago", ANA, method="venmo"), *UNPAID[:2]]
ON_A_BILL = [
    Step("start_a_fundraiser"),
    Step("sell_an_unpaid_party", ANA, BEN),
    Step("win_a_lot", ANA),
    Step("put_wares_on_a_bill", ANA),
]
CHECKED_OUT = [*ON_A_BILL, Step("pay_a_bill_and_give", ANA, method="check")]
HANDED_OVER = [
    *CHECK_DEPOSITED,
    Step("win_a_lot", ANA),
    Step("pay_for_a_lot", ANA, method="venmo"),
    Step("ring_up_a_ware"),
    Step("take_a_gift", method="check"),
    Step("buy_snacks_out_of_pocket", ANA),
    Step("pay_credit_back", ANA),
    Step("finish"),
    Step("hand_all_to_the_cause"),
]

GIFTS_BOUGHT = [
    Step("start_a_night_of_gifts"),
    Step("everyone_is_here_and_paid", ANA, DEV),
    Step("buy_the_gifts", ANA, amount=200),
]

STATES = {
    "gifts bought by the host": (GIFTS_BOUGHT, ANA),
    "an open night": (OPEN_NIGHT, ANA),
    "a night ticked by check": ([*OPEN_NIGHT, Step("tick", ANA, method="check")], ANA),
    "a finished night": (FINISHED_NIGHT, ANA),
    "a prize left standing": (PRIZE_SETTLED[:-2], ANA),
    "a debt kept back": ([*OPEN_NIGHT, Step("finish"), Step("keep_back_a_debt", ANA)], ANA),
    "a prize settled, for its new winner": (PRIZE_SETTLED, ANA),
    "a prize settled, for its old winner": (PRIZE_SETTLED, DEV),
    "a past night, and later credit": (LATER_CREDIT, ANA),
    "a walk-up, after a club night": (WALK_UP, ANA),
    "a walk-up's ticket, paid": ([*AT_THE_DOOR, Step("tick", ANA)], ANA),
    "a walk-up's ticket, unpaid": (
        [*AT_THE_DOOR, Step("check_in", ANA), Step("sell_a_ticket", DEV)],
        ANA,
    ),
    "a table's check waiting, for a guest": (CHECK_WAITING, ANA),
    "a table's check waiting, for its payer": (CHECK_WAITING, PAULA),
    "a table's check deposited": (CHECK_DEPOSITED, ANA),
    "a table's check bounced, for a guest": (CHECK_BOUNCED, ANA),
    "a table's check bounced, for its payer": (CHECK_BOUNCED, PAULA),
    "a bounce forgiven": ([*CHECK_BOUNCED, Step("forgive_all_debts", PAULA)], ANA),
    "a ticket and a lot unpaid": (UNPAID, ANA),
    "a ticket and a lot forgiven": ([*UNPAID, Step("forgive_all_debts", ANA)], ANA),
    "a ticket paid from credit": (FROM_CREDIT, ANA),
    "a ticket passed on": ([*FROM_CREDIT, Step("pass_a_ticket_on", ANA, DEV)], DEV),
    "a fundraiser with no tickets yet": (ON_A_BILL[:1], ANA),
    "a bill to pay": (ON_A_BILL, ANA),
    "wares on a bill, and credit": ([FROM_CREDIT[0], ON_A_BILL[0], ON_A_BILL[3]], ANA),
    "a bill paid by check": (CHECKED_OUT, ANA),
    "a bill's check bounced": ([*CHECKED_OUT, Step("bounce_a_payment", ANA)], ANA),
    "an event handed over": (HANDED_OVER, ANA),
}
