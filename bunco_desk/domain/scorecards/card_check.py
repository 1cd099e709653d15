"""This module finds the mis-marked score card. Nothing here changes a card or blocks a night."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.game.paper import overridden, rounds_by_player
from bunco_desk.domain.game.tally import Tally, cards, tally
from bunco_desk.domain.model.night import BLANK, LOSS, MISSED, WIN, Night
from bunco_desk.domain.model.room import TABLE_SIZE, room_for
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import winning_sides
from bunco_desk.domain.scorecards.card_solver import CardSolver, OutOfTime

SECONDS_TO_SOLVE = 1.0
_LARGEST_SOLVED = 200  # players; past this the search is too deep even to start
_FEWEST_UNLIKELY = 6  # rounds that a ghost loses in a row; over more, luck grows as their root
OTHER_MARK = {WIN: LOSS, LOSS: WIN}

Why = Literal["", "strayed", "several", "too_large", "sums_only"]
_NOT_NARROWED: dict[Why, str] = {
    "strayed": "No one mark would mend it, so the room may have strayed from the rotation.",
    "several": "With several wrong marks, the cards could not be narrowed down.",
    "too_large": "The room is too large, so the cards could not be narrowed down.",
    "sums_only": "The cards could not be narrowed down for this kind of night.",
}


@dataclass(frozen=True, slots=True)
class Finding:
    """A finding is a round, or the totals, that cannot add up.

    A hint is milder: everything adds up, but the cards do not fit the rotation.
    """

    round: int | None
    what: str
    marks: tuple[tuple[PersonId, int], ...] = ()  # changing any one would mend the night
    people: tuple[PersonId, ...] = ()
    why_not_narrowed: Why = ""
    prizes: tuple[str, ...] | None = None  # those that the doubt could change, if that is known
    is_hint: bool = False
    doubted: tuple[tuple[PersonId, int], ...] = ()  # with no `marks`, a wrong one is among these
    rules: Rules = Rules()

    def message(self, names: Mapping[PersonId, str]) -> str:
        words = [self.what, _NOT_NARROWED.get(self.why_not_narrowed, "")]
        if self.is_hint and self.marks:
            marks = (f"{names[who]} ({self.rules.round_name(n)})" for who, n in self.marks)
            words.append(f"Changing one of these would mend it: {listed(marks, 'or', most=6)}.")
        elif self.people:
            which = "this card" if len(self.people) == 1 else "these cards"
            words.append(f"Look at {which}: {listed((names[p] for p in self.people), most=6)}.")
        if self.prizes is not None:
            words.append(
                f"It could change {listed(self.prizes)}."
                if self.prizes
                else "No prize would change."
            )
        return " ".join(filter(None, words))


def check_cards(night: Night, seconds: float = SECONDS_TO_SOLVE) -> list[Finding]:
    """Check a night that was entered from cards or totals, within so many seconds.

    Sums are checked only once everyone has results, since until then the rest are unknown.
    """
    tallies = tally(night)
    if night.entry == "tables" or night.partial or len(tallies) < 2:
        return []
    if night.entry == "totals" or not any(player.card for player in night.here):
        return _check_totals(night, tallies)
    marks = cards(night)
    if any(set(card) <= {BLANK, MISSED} and BLANK in card for card in marks.values()):
        return _check_totals(night, tallies)
    return _CardCheck(night, marks, tallies, time.monotonic() + seconds).findings()


def miscounts(night: Night) -> list[Finding]:
    """Return what cannot add up, however the night was entered. It is quick, and names no card."""
    findings = [] if night.entry == "tables" else check_cards(night, seconds=0)
    findings = [
        replace(finding, why_not_narrowed="", doubted=())
        for finding in findings
        if not finding.is_hint
    ]
    if findings or night.partial or not overridden(night):
        return findings
    return _check_totals(night, tally(night))  # what was typed over a finer record counts instead


def wins_in_a_round(headcount: int, rules: Rules) -> tuple[int, int]:
    """Return the fewest and the most wins that a round of this many players can have."""
    if rules.partners == "none" or headcount <= 2:
        wins = sum(winning_sides(room_for(headcount, rules).empty_round()))
        return (wins, wins) if headcount > 1 else (0, headcount)
    most = 2 * -(-headcount // TABLE_SIZE)
    return max(0, headcount - most), most


def _counts(wins: int, losses: int) -> str:
    return f"{count(wins, 'win')} and {count(losses, 'loss', 'losses')}"


class _CardCheck:
    """This checks each round's sum, and then whether the cards fit the rotation."""

    def __init__(
        self,
        night: Night,
        marks: dict[PersonId, list[str]],
        tallies: dict[PersonId, Tally],
        deadline: float,
    ) -> None:
        self._night = night
        self._tallies = tallies
        columns = list(zip(*marks.values(), strict=True))
        # Until the night is finished, a round with a blank is not ready. After that it was missed.
        self._rounds = {
            index: column
            for index, column in enumerate(columns)
            if (night.finished or BLANK not in column) and (WIN in column or LOSS in column)
        }
        length = len(self._rounds)
        self._cards = {person: "".join(card[:length]) for person, card in marks.items()}
        self._solvable = (
            night.rules.partners != "none"
            and len(marks) > 2
            and length > 0
            and all(set(card) <= {WIN, LOSS} for card in self._cards.values())
        )
        in_reach = len(marks) <= _LARGEST_SOLVED
        self._solver = CardSolver(night.rules, len(marks), deadline if in_reach else 0)

    def findings(self) -> list[Finding]:
        excess = {index: self._excess(column) for index, column in self._rounds.items()}
        wrong = {index: n for index, n in excess.items() if n}
        if wrong:
            several = sum(map(abs, wrong.values())) > 1
            return [self._problem(index, n, several) for index, n in wrong.items()]
        try:
            return [self._hint()] if self._solvable and not self._possible() else []
        except OutOfTime:
            return []

    def _excess(self, column: Sequence[str]) -> int:
        """Return how many wins too many a round has, or below zero too few."""
        wins = column.count(WIN)
        fewest, most = wins_in_a_round(wins + column.count(LOSS), self._night.rules)
        return wins - max(fewest, min(wins, most))

    def _possible(
        self, change: tuple[PersonId, int] | None = None, rounds: int | None = None
    ) -> bool:
        """Return whether the first `rounds` fit the rotation, with one mark changed if given."""
        written = dict(self._cards)
        if change:
            person, index = change
            card = written[person]
            written[person] = card[:index] + OTHER_MARK[card[index]] + card[index + 1 :]
        return self._solver.possible([card[:rounds] for card in written.values()])

    def _problem(self, index: int, excess: int, several: bool) -> Finding:
        """Describe a round that does not add up, with the cards whose change would mend it."""
        column = self._rounds[index]
        surplus = WIN if excess > 0 else LOSS
        doubted = [p for p, mark in zip(self._cards, column, strict=True) if mark == surplus]
        suspects: list[PersonId] = []
        why: Why
        if several:
            why = "several"
        elif not self._solvable:
            why = "sums_only"
        else:
            try:
                suspects = [person for person in doubted if self._possible((person, index))]
                why = "" if suspects else "strayed"
            except OutOfTime:
                why = "too_large"
        shifts = [(person, -1 if excess > 0 else 1) for person in suspects or doubted]
        prizes = _prizes_at_stake(self._night, self._tallies, shifts)
        rules = self._night.rules
        return Finding(
            index,
            f"{rules.round_name(index)} has {_counts(column.count(WIN), column.count(LOSS))}.",
            tuple((person, index) for person in suspects),
            tuple(suspects),
            why,
            None if several and not prizes else prizes,
            doubted=() if suspects else tuple((person, index) for person in doubted),
            rules=rules,
        )

    def _hint(self) -> Finding:
        """Name the first round that does not fit the rotation, and the marks that would mend it."""
        first = next(n for n in self._rounds if not self._possible(rounds=n + 1))
        marks = []
        for index in range(first + 1):
            column = list(self._rounds[index])
            for place, person in enumerate(self._cards):
                changed = [*column[:place], OTHER_MARK[column[place]], *column[place + 1 :]]
                if not self._excess(changed) and self._possible((person, index)):
                    marks.append((person, index))
        shifts = [(p, -1 if self._cards[p][index] == WIN else 1) for p, index in marks]
        rules = self._night.rules
        return Finding(
            first,
            f"Every round adds up, but by {rules.round_name(first)} the cards no longer fit "
            "the rotation.",
            tuple(marks),
            tuple(dict.fromkeys(person for person, _ in marks)),
            prizes=_prizes_at_stake(self._night, self._tallies, shifts) if marks else None,
            is_hint=True,
            doubted=() if marks else tuple((person, first) for person in self._cards),
            rules=rules,
        )


def _check_totals(night: Night, tallies: dict[PersonId, Tally]) -> list[Finding]:
    """Check that the players' total wins and losses could have come from one night."""
    known = {
        p: (t.wins, t.losses)
        for p, t in tallies.items()
        if t.wins is not None and t.losses is not None
    }
    rules = night.rules
    headcount = len(tallies)
    if too_many := tuple(p for p, figures in known.items() if sum(figures) > rules.round_count):
        what = f"Wins and losses come to more than the night's {count(rules.round_count, 'round')}."
        return [Finding(None, what, people=too_many)]
    if len(known) < headcount:
        return []
    wins = sum(won for won, _ in known.values())
    losses = sum(lost for _, lost in known.values())
    rounds = max(map(sum, known.values()))
    missed = rounds * headcount - wins - losses
    if rules.partners == "none":
        # A player fewer changes the number of winners by at most two.
        excess_wins = wins - rounds * wins_in_a_round(headcount, rules)[0]
        wrong_marks = abs(excess_wins) - 2 * missed
    else:
        # Each round of a ghost hides a win or a loss, and a missed round adds at most one ghost.
        room = room_for(headcount, rules)
        rests = rules.extra_players == "sit_out" and headcount >= TABLE_SIZE
        ghost_rounds = 0 if rests else min(3 * rounds, room.ghosts * rounds + missed)
        excess_wins = wins - losses
        wrong_marks = (abs(excess_wins) - ghost_rounds + 1) // 2
    if finding := _too_few_losses(night, tallies, known, wrong_marks > 0):
        return [finding]
    if wrong_marks <= 0:
        return []
    shift = -wrong_marks if excess_wins > 0 else wrong_marks
    surplus = "wins" if excess_wins > 0 else "losses"
    what = f"The totals come to {_counts(wins, losses)}: too many {surplus}."
    sets, rest = divmod(2 * wins, headcount * len(rules.targets))
    if excess_wins < 0 and sets and not rest and rules.partners != "none" and sets < rules.sets:
        what += f" If only {count(sets, 'set was', 'sets were')} played, change the night's rules."
    return [
        Finding(None, what, prizes=_prizes_at_stake(night, tallies, [(p, shift) for p in known]))
    ]


def _too_few_losses(
    night: Night,
    tallies: dict[PersonId, Tally],
    known: dict[PersonId, tuple[int, int]],
    is_impossible: bool,
) -> Finding | None:
    """Find totals that would add up if everyone's losses made up the rounds that they played.

    Missed rounds could explain the same totals, if the ghosts in those seats lost. That is believed
    only as far as luck goes.
    """
    rules = night.rules
    room = room_for(len(known), rules)
    wins, losses = (sum(column) for column in zip(*known.values(), strict=True))
    if rules.partners == "none" or room.resting or wins <= losses:
        return None
    rounds = rounds_by_player(night)
    short = {p: gap for p, figures in known.items() if (gap := rounds[p] - sum(figures)) > 0}
    lacking = sum(short.values())
    ghost_rounds = room.ghosts * rules.round_count
    would_add_up = lacking and abs(wins - losses - lacking) <= ghost_rounds
    is_unlikely = (wins - losses) ** 2 >= _FEWEST_UNLIKELY * (lacking + ghost_rounds)
    if not (would_add_up and (is_impossible or is_unlikely)):
        return None
    filled = {p: replace(tallies[p], losses=known[p][1] + gap) for p, gap in short.items()}
    pairs = zip(outcomes(night, tallies), outcomes(night, tallies | filled), strict=True)
    what = (
        f"The totals come to {_counts(wins, losses)}: too few losses for "
        f"{count(rules.round_count, 'round')}, unless someone came late or left early."
    )
    at_stake = tuple(was.prize.name for was, now in pairs if set(was.in_line) != set(now.in_line))
    return Finding(None, what, people=tuple(short), prizes=at_stake)


def _prizes_at_stake(
    night: Night, tallies: dict[PersonId, Tally], shifts: Iterable[tuple[PersonId, int]]
) -> tuple[str, ...]:
    """Name the prizes that would change if any one of these players had that many more wins."""
    before = outcomes(night, tallies)
    at_stake = set()
    alike = {(tallies[p].wins, tallies[p].losses, n): (p, n) for p, n in shifts}
    for person, more in alike.values():
        was = tallies[person]
        now = replace(was, wins=(was.wins or 0) + more, losses=(was.losses or 0) - more)
        after = outcomes(night, tallies | {person: now})
        at_stake |= {n for n, o in enumerate(after) if set(o.in_line) != set(before[n].in_line)}
    return tuple(before[n].prize.name for n in sorted(at_stake))
