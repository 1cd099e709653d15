"""A card for each prize: who, why and how much, and any choice that is still to be made."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.awarding.prizes import Outcome
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.game.tally import Tally
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import BASES
from bunco_desk.services.night import prizes
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Handler, Line, label, picture
from bunco_desk.ui.kit.layout import STRETCH, Flow, card, column, row
from bunco_desk.ui.night.correction import award_words, rules_words
from bunco_desk.ui.night.prizes import forms

_ICONS = {
    "wins": "crown",
    "buncos": "star",
    "babies": "baby",
    "traveler": "luggage",
    "losses": "thumbs-down",
    "even": "scale",
    "baby_traveler": "luggage",
    "number_traveler": "luggage",
    "pick": "gift",
}
_MOST_NAMES = 4


def reason(basis: str, figures: Tally) -> str:
    """`15 wins`."""
    return {
        "wins": count(figures.wins or 0, "win"),
        "losses": count(figures.losses or 0, "loss", "losses"),
        "buncos": count(figures.buncos or 0, "bunco"),
        "babies": count(figures.babies or 0, "baby", "babies"),
        "points": count(figures.points or 0, "point"),
        "fewest_points": count(figures.points or 0, "point"),
        "even": "came out even",
        "traveler": "the last bunco",
        "baby_traveler": "the last baby",
    }.get(basis, "")


def unwon_fate(night: Night) -> str:
    """What becomes of the money of a prize that nobody won."""
    if night.kind == "fundraiser":
        return "goes to the cause"
    return "waits for the next night" if night.pot.unwon == "carry" else "stays with the club"


class PrizeCard:
    def __init__(
        self, page: QWidget, desk: Desk, night: Night, index: int, outcome: Outcome
    ) -> None:
        self._page, self._desk, self._night, self._index = page, desk, night, index
        self._outcome, self._prize = outcome, outcome.prize
        self.choices: list[Button] = []

    def build(self, tallies: dict[PersonId, Tally]) -> QWidget:
        outcome, prize = self._outcome, self._prize
        asking = outcome.open or (outcome.undecided and prize.stands)
        worth = self._desk.money(outcome.amount) if prize.gift is None or outcome.amount else ""
        self._offer(asking)
        split = (
            label("· split", "quiet") if len(outcome.award) > 1 and prize.paid_to is None else None
        )
        title = row(
            Line(prize.name, "strong"), split, *([] if asking else self.choices), STRETCH, gap=8
        )
        lines = [label(text, wrap=True) for text in self._sentences(tallies)]
        text = column(
            title, *lines, Flow(*self.choices) if asking else None, gap=4 if asking else 0
        )
        amount = label(worth, "figure") if worth else None
        art = picture(_ICONS.get(prize.basis, "medal"), size=26)
        return card(
            row(art, (text, 1), amount, gap=12, margin=(14, 4)),
            "asking" if outcome.open else "card",
        )

    def _sentences(self, tallies: dict[PersonId, Tally]) -> list[str]:
        desk, outcome, prize = self._desk, self._outcome, self._prize
        if prize.paid_to is not None:
            paid = "Stands as paid" if prize.stands else "Paid differently"
            return [
                f"{paid}: {award_words(desk, outcome.award)}.",
                f"By the rules: {rules_words(desk, outcome)}.",
            ]
        why = reason(prize.basis, tallies[outcome.in_line[0]]) if outcome.in_line else ""
        extras = [
            prize.gift or "",
            f"with {desk.money(outcome.carry)} carried over" * bool(outcome.carry),
        ]
        if outcome.unwon:
            fate = f"the money {unwon_fate(self._night)}"
            parts = [BASES[prize.basis].unwon, fate * bool(outcome.amount)]
        elif not outcome.open:
            each = (
                f"{desk.money(outcome.due[0][1])} each"
                if len(outcome.due) > 1 and outcome.amount
                else ""
            )
            rolled_off = BASES[prize.basis].counted and len(outcome.winners) < len(outcome.in_line)
            names = listed(map(desk.name, outcome.winners), most=6)
            parts = [names, why, "won the roll-off" * rolled_off, each, *extras]
        elif BASES[prize.basis].counted:
            parts = [
                f"Level on {why}. Who won the roll-off?"
                if prize.basis != "even"
                else "Who won the roll-off?",
                *extras,
            ]
        else:
            parts = ["Who wins it?" if prize.basis == "pick" else "Who has it?", *extras]
        return [" · ".join(filter(None, parts))]

    def _offer(self, asking: bool) -> None:
        desk, outcome, prize = self._desk, self._outcome, self._prize
        counted, in_line = BASES[prize.basis].counted, outcome.in_line

        def pick(people: Sequence[PersonId]) -> None:
            desk.do(prizes.pick_winners, self._night.id, self._index, people)

        choose = partial(forms.choose_winner, self._page, desk, self._night, self._index)
        offers: dict[str, Handler] = {}
        if asking:
            if prize.basis == "pick":
                offers["Draw a name…"] = partial(
                    forms.draw, self._page, desk, self._night, self._index
                )
            elif len(in_line) <= _MOST_NAMES:
                offers |= {desk.name(person): partial(pick, [person]) for person in in_line}
            if not counted or len(in_line) > _MOST_NAMES:
                offers["Someone else…" if offers and prize.basis != "pick" else "Choose…"] = choose
            if counted and prize.gift is None:
                offers["Split"] = partial(pick, in_line)
        elif prize.stands:
            offers["Settle it"] = partial(desk.do, prizes.settle, self._night.id, [self._index])
        elif prize.paid_to is not None:
            offers["Change…"] = partial(
                forms.paid_differently, self._page, desk, self._night, [self._index]
            )
        elif counted and len(in_line) > 1:
            if len(outcome.winners) < len(in_line) and prize.gift is None:
                offers["Split"] = partial(pick, in_line)
            offers["Roll-off…"] = choose
        elif not counted and self._night.here:
            offers["Someone else…" if in_line else "Someone has it…"] = choose
        for text, handler in offers.items():  # a filled button would look already chosen
            self.choices.append(Button(text, handler, "" if asking else "link"))
            self.choices[-1].setObjectName(f"prize {self._index}")
