"""These services decide the prizes, pay them and finish the night."""

import random
from collections.abc import Collection
from dataclasses import replace
from datetime import date

from bunco_desk.domain.awarding import finishing
from bunco_desk.domain.awarding.payouts import awarded, pays_at_once, with_kept_back
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.game import play
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.ledger import Entry, by_person
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import Award
from bunco_desk.domain.model.table import MARKS, Mark
from bunco_desk.services.bookkeeping.books import standing_at, waiting_for
from bunco_desk.services.bookkeeping.carries import reclaim_carries
from bunco_desk.services.bookkeeping.ledger import night_voids
from bunco_desk.services.club.members import person_of
from bunco_desk.services.club.safekeeping import back_up
from bunco_desk.services.editing import revise_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place
from bunco_desk.storage.night_store import load_night
from bunco_desk.storage.people_store import nights_naming


def as_if_finished(club: ClubFile, night: Night) -> Night:
    """Return the night with the carries that finishing it now would take and leave."""
    return finishing.with_carries(night, waiting_for(club, night))


def _prize_name(club: ClubFile, night_id: int, index: int) -> str:
    return load_night(club, night_id).pot.prizes[index].name


def pick_winners(club: ClubFile, night_id: int, index: int, people: Collection[PersonId]) -> Night:
    """Name the winners of an open prize or a tie. Naming nobody takes the choice back."""

    def edit(night: Night) -> Night:
        outcome = outcomes(night)[index]
        for person in set(people) - set(outcome.in_line):
            name = person_of(club, person).name
            raise Refusal(f"{name} is not in line for {outcome.prize.name}.")
        return night.with_prize(index, replace(outcome.prize, winners=tuple(sorted(set(people)))))

    return revise_night(club, night_id, f"Say who won {_prize_name(club, night_id, index)}", edit)


def draw_winner(
    club: ClubFile, night_id: int, index: int, empty_handed: bool, dice: random.Random | None = None
) -> PersonId:
    """Draw from all in line, or only from those who have won nothing else."""
    results = outcomes(load_night(club, night_id))
    others = {who for n, other in enumerate(results) if n != index for who, _ in other.award}
    hat = [who for who in results[index].in_line if not (empty_handed and who in others)]
    if not hat:
        raise Refusal("There is nobody to draw from: everyone here has won something.")
    winner = (dice or random.SystemRandom()).choice(hat)
    pick_winners(club, night_id, index, [winner])
    return winner


def give_traveler(club: ClubFile, night_id: int, index: int, person: PersonId) -> Night:
    """Give the traveler to a player whose last bunco or baby was not entered, adding that."""
    prize = load_night(club, night_id).pot.prizes[index]
    mark: Mark = "babies" if prize.basis == "baby_traveler" else "buncos"
    label = f"Add {person_of(club, person).name}'s missing {MARKS[mark]}"
    with club.change(label, Place(night_id)):
        revise_night(club, night_id, label, lambda night: _with_last_mark(night, person, mark))
        return pick_winners(club, night_id, index, [person])


def _with_last_mark(night: Night, person: PersonId, mark: Mark) -> Night:
    """Add a mark at the player's table in the last round that had one, or else to the total."""
    player = night.player(person)
    if night.entry == "tables" and player.typed(mark) is None:
        begun = range(night.rounds_begun)
        marked = [n for n in begun if any(table.marks(mark) for table in night.rounds[n])]
        rounds_to_try = begun[marked[-1] :] if marked else begun[::-1]
        for index in rounds_to_try:
            for number, table in enumerate(night.rounds[index]):
                if person in table.seats and not table.rolls:
                    return play.with_mark(night, index, number, person, mark)
    return night.with_player(player.with_typed(mark, (tally(night)[person].get(mark) or 0) + 1))


def pay_differently(club: ClubFile, night_id: int, index: int, paid_to: Award | None) -> Night:
    """Record what was really paid for a prize. `None` says it was just as the rules give."""
    for person, amount in paid_to or ():
        load_night(club, night_id).player(person)
        checked_amount(amount)
    return revise_night(
        club,
        night_id,
        f"Change how {_prize_name(club, night_id, index)} was paid",
        lambda night: finishing.paid_differently(night, index, paid_to, unreturned(club, night)),
        acts.HAND_OVER,
        moves_prizes=True,
    )


def unreturned(club: ClubFile, night: Night) -> dict[PersonId, Cents]:
    """Return what each person still owes of prizes that this night handed over in error."""
    awards = (
        Entry("award", night.date, amount, who, prize=key)
        for (key, who), amount in awarded(night).items()
    )
    night = replace(
        night.without_entries(lambda e: e.kind in ("award", "prize_owed")), finished=True
    )
    accounts = standing_at(club, night.with_entries(*awards))
    paid = by_person(night.ledger, "prize_paid")
    charges = ((who, accounts.settlement(who).of_night(night.id, "prize_paid")) for who in paid)
    return {who: charge.left for who, charge in charges if charge}


def _handed_on(club: ClubFile, night: Night, person: PersonId) -> date:
    """Return the date for a payout: today, unless its tick was only taken off today.

    Putting such a tick back mends a slip, so the payout keeps its old date.
    """
    today = date.today()
    voids = (e for e in night_voids(club, night.id) if (e.kind, e.person) == ("prize_paid", person))
    return max((e.date for e in voids if e.void == today and not e.replaced_by), default=today)


def set_handed_over(club: ClubFile, night_id: int, person: PersonId, handed: bool) -> Night:
    """Tick or untick a winner's envelope. Handing it over also keeps back any marked debt."""
    name = person_of(club, person).name
    return revise_night(
        club,
        night_id,
        f"Hand over {name}'s prize" if handed else f"{name}'s prize is not handed over yet",
        lambda night: with_handed_over(club, night, person, handed),
        acts.HAND_OVER,
    )


def with_handed_over(club: ClubFile, night: Night, person: PersonId, handed: bool) -> Night:
    """Return the night as `set_handed_over` would save it."""
    after = finishing.with_envelope(night, person, handed, _handed_on(club, night, person))
    added_a_payout = len(after.ledger) > len(night.ledger)
    return with_debts_kept(club, after, person) if added_a_payout else after


def with_debts_kept(club: ClubFile, night: Night, only: PersonId | None = None) -> Night:
    """Take debts out of the prizes already handed to those who are marked `keep_back`."""
    for player in night.players:
        if player.keep_back and only in (None, player.person):
            account = standing_at(club, night).of(player.person)
            night = with_kept_back(night, player.person, account.unpaid, account.before)
    return night


def hand_over_all(club: ClubFile, person: PersonId) -> None:
    """Hand over every prize that is still due to a person, from any night."""
    with club.change(f"Hand over {person_of(club, person).name}'s prize"):
        for night_id in nights_naming(club, person):
            night = load_night(club, night_id)
            if night.finished and any(who == person for _, who in finishing.prizes_due(night)):
                set_handed_over(club, night_id, person, True)


def settle(club: ClubFile, night_id: int, prizes: Collection[int]) -> Night:
    """After a correction, move these prizes to what the rules now say."""

    def edit(night: Night) -> Night:
        for index in prizes:
            night = finishing.settled(night, index)
        return night

    with club.change("Settle the corrected prizes", Place(night_id)):
        night = revise_night(club, night_id, "", edit, moves_prizes=True)
        reclaim_carries(club, night)
    return night


def finish_night(club: ClubFile, night_id: int) -> Night:
    """Award the prizes, take and leave carries, and pay every envelope not held back."""

    def edit(night: Night) -> Night:
        after = finishing.finished(night, waiting_for(club, night))
        return after if pays_at_once(night) else with_debts_kept(club, after)

    with club.change("Finish the night", Place(night_id)):
        night = revise_night(club, night_id, "", edit, acts.FINISH)
        reclaim_carries(club, night)
    return night


def finish_and_back_up(club: ClubFile, night_id: int) -> str | None:
    """Finish the night, back the club up, and return what went wrong with that, if anything.

    The night is finished all the same.
    """
    finish_night(club, night_id)
    return back_up(club, "on finishing a night")


def reopen_night(club: ClubFile, night_id: int) -> Night:
    """Withdraw a finished night's awards. Its carries and payouts stay."""
    return revise_night(club, night_id, "Reopen the night", finishing.reopened, moves_prizes=True)
