"""Before a night is finished, the secretary is told of whatever about it looks wrong."""

from datetime import date

from bunco_desk.domain.awarding.finishing import envelopes
from bunco_desk.domain.awarding.payouts import pays_at_once
from bunco_desk.domain.awarding.prizes import Outcome
from bunco_desk.domain.basics.words import count, listed, table_name
from bunco_desk.domain.game.seating import current_round
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.scorecards.warnings import not_entered, skipped_table, surprising_buncos
from bunco_desk.services.night.envelopes import cash_plan
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.night.prizes.cards import unwon_fate


def unwon_words(night: Night, results: list[Outcome]) -> str:
    """Name the prizes that nobody won, if there are any, and say where their money goes."""
    unwon = listed(outcome.prize.name for outcome in results if outcome.unwon)
    return f"Nobody won {unwon}. Any money for that {unwon_fate(night)}." if unwon else ""


def finishing_doubts(desk: Desk, night: Night, results: list[Outcome]) -> list[str]:
    """Return a sentence for each doubt about the night's date, its results or its prizes."""
    doubts = []
    if night.date > date.today():
        doubts.append(f"Its date, {local.short_date(night.date)}, has not come yet.")
    if missing := not_entered(night):
        doubts.append(f"Results are still missing for {listed(map(desk.name, missing), most=4)}.")
    for person, number in surprising_buncos(night).items():
        doubts.append(f"{desk.name(person)} has {number} buncos, which is a lot.")
    if skipped := skipped_table(night):
        index, table = skipped
        doubts.append(f"{table_name(table)} has no result for {night.rules.round_name(index)}.")
    if night.entry == "tables" and current_round(night) < night.rules.round_count:
        played = count(current_round(night), "whole round")
        doubts.append(f"The night ends early, after {played} of {night.rules.round_count}.")
    if unwon := unwon_words(night, results):
        doubts.append(unwon)
    gone = {player.person for player in night.here if player.leaves is not None}
    waiting = [
        desk.name(envelope.person)
        for envelope in envelopes(night, results)
        if envelope.held_back and (envelope.person in gone or pays_at_once(night))
    ]
    if waiting:
        doubts.append(f"Not ticked as handed over, so still due: {listed(waiting, most=4)}.")
    return doubts


def winners_debts(desk: Desk, night: Night) -> str:
    """Name the winners who owe the club, and from whose envelopes nothing is kept back."""
    debts = [
        f"{desk.name(payout.envelope.person)} ({desk.money(payout.debt)})"
        for payout in cash_plan(desk.club, night).payouts
        if payout.owes and not payout.keeps_back
    ]
    return f"Still owing the club: {listed(debts, most=3)}." if debts else ""
