"""A card that is in doubt as a whole is offered the marks that it most likely means.

An offer is only shown. Nothing is entered until the secretary takes it.
"""

from collections.abc import Sequence
from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.model.night import BLANK, LOSS, MISSED, WIN
from bunco_desk.domain.model.room import room_for
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.scorecards.card_check import wins_in_a_round
from bunco_desk.domain.scorecards.card_readings import CardReading, Mark

LEFT_UNMARKED = {"only_wins": LOSS, "only_losses": WIN}
_TOO_MANY_FOR_SUMS = 4  # cards written in one column


def habit_words(card: CardReading, name: str) -> str:
    """Say what it is about a card that puts it in doubt as a whole."""
    doubts = [mark for mark in card.marks if mark.value == BLANK]
    rounds = count(len(doubts), "round")
    if card.habit in LEFT_UNMARKED:
        return f"{name} marked only the {'wins' if card.habit == 'only_wins' else 'losses'}."
    if card.habit == "one_column":
        return f"{name} wrote all in one column."
    if all(mark.leans == MISSED for mark in doubts):
        return f"{name} has no mark in {rounds}."
    return f"{name} has {rounds} that could not be made out."


def typing_advice(cards: Sequence[CardReading]) -> str:
    """Advise typing, if the sums cannot tell so many cards in one column. Otherwise return ""."""
    written = sum(card.habit == "one_column" and card.is_asked_whole for card in cards)
    if written < _TOO_MANY_FOR_SUMS:
        return ""
    return (
        f"{written} cards are written all in one column, and handwriting is not read. It is "
        "quicker to type each card's rounds, or just the totals on Play. Next time, ask everyone "
        "to cross the W box or the L box."
    )


def offer_for(card: CardReading, others: Sequence[CardReading] | None, rules: Rules) -> str:
    """Return a card's marks with its doubts filled in, as far as they can be.

    `others` are the rest of the night's cards, or `None` if some of those are missing.
    """
    offer = [_offered(card, others, index, rules) for index in range(len(card.marks))]
    pairs = list(zip(card.marks, offer, strict=True))

    def like_its_kind(kind: int) -> str:
        """Return what the sums make of the marks of one kind, if they all agree."""
        told = {offered for mark, offered in pairs if kind and mark.kind == kind} - {BLANK}
        return told.pop() if len(told) == 1 else BLANK

    by_kind = {kind: like_its_kind(kind) for kind in (1, 2)}
    inked = {mark.leans for mark in card.marks if mark.kind}
    if inked == set(by_kind.values()) == {WIN}:
        marks = tuple(Mark(WIN) if mark.kind else mark for mark in card.marks)  # they are all wins
        return offer_for(replace(card, marks=marks, habit="only_wins"), others, rules)
    if set(by_kind.values()) != {WIN, LOSS}:
        return "".join(offer)
    return "".join(by_kind.get(m.kind, BLANK) if it == BLANK else it for m, it in pairs)


def _meant(card: CardReading, index: int) -> str:
    """Return what a round means by its own card alone. It is blank if that does not tell."""
    mark = card.marks[index]
    if mark.value == BLANK and mark.leans == MISSED:
        return LEFT_UNMARKED.get(card.habit, MISSED)
    return mark.value


def _offered(
    card: CardReading, others: Sequence[CardReading] | None, index: int, rules: Rules
) -> str:
    mark, meant = card.marks[index], _meant(card, index)
    leaning = BLANK if card.habit == "one_column" else mark.leans or BLANK
    if mark.value != BLANK or meant == MISSED:
        return meant
    if others is None:
        return leaning if meant == BLANK else meant
    column = [_meant(other, index) for other in others]
    if meant == BLANK:
        return _left_by_sum(column, rules) or leaning
    resting = room_for(max(2, len(others) + 1), rules).resting - column.count(MISSED)
    if resting <= 0:
        return meant
    unmarked = sum(o.habit in LEFT_UNMARKED and o.marks[index].leans == MISSED for o in others)
    return MISSED if unmarked < resting else BLANK


def _left_by_sum(column: Sequence[str], rules: Rules) -> str:
    """Return the one mark with which the other players' round can add up, or else nothing."""
    fewest, most = wins_in_a_round(len(column) + 1 - column.count(MISSED), rules)
    wins, unknown = column.count(WIN), column.count(BLANK)
    wins_if = {WIN: wins + 1, LOSS: wins}
    fitting = [mark for mark, n in wins_if.items() if n <= most and n + unknown >= fewest]
    return fitting[0] if len(fitting) == 1 else ""


def typed_marks(text: str, rules: Rules) -> str:
    """Return the marks of a whole card as they were typed, in any case and with any spaces."""
    marks = "".join(text.upper().split())
    if strange := [mark for mark in marks if mark not in (WIN, LOSS, MISSED, BLANK)]:
        raise Refusal(f"“{strange[0]}” is not a mark. Type W, L or -.")
    if len(marks) != rules.round_count:
        rounds = count(rules.round_count, "round")
        raise Refusal(f"The card has {rounds}, and that is {count(len(marks), 'mark')}.")
    return marks
