"""Each prize has a card that says who won it, why and how much, and offers any choice left."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLabel, QWidget

from bunco_desk.domain.awarding.prizes import Outcome
from bunco_desk.domain.basics.names import short_names
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.game.tally import Tally
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import BASES
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.night import prizes
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Handler, Line, label, literal, picture
from bunco_desk.ui.kit.layout import STRETCH, Flow, Item, card, column, row
from bunco_desk.ui.kit.paint import RIGHT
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
_MOST_IN_FULL = 3  # with more buttons than this, the names on them are short


def reason(basis: str, figures: Tally) -> str:
    """Say what earned a prize of this basis, as in `15 wins`."""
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
    """Say what becomes of the money of a prize that nobody won."""
    if night.kind == "fundraiser":
        return "goes to the cause"
    return "waits for the next night" if night.pot.unwon == "carry" else "stays with the club"


class PrizeCard:
    """A card shows one prize, its winner and its amount, and asks if the winner is not known."""

    def __init__(
        self, page: QWidget, desk: Desk, night: Night, index: int, outcome: Outcome
    ) -> None:
        self._page = page
        self._desk = desk
        self._night = night
        self._index = index
        self._outcome = outcome
        self._prize = outcome.prize
        self.choices: list[Button] = []

    def build(self, tallies: dict[PersonId, Tally]) -> QWidget:
        outcome = self._outcome
        prize = self._prize
        asking = outcome.open or (outcome.undecided and prize.stands)
        worth = outcome.cash_words(self._desk.money)
        self._add_choices(asking)
        name = Line(prize.name, "strong")
        lines = [label(text, wrap=True) for text in self._sentences(tallies)]
        if outcome.open:
            text = column(row(name, (lines[0], 1)), Flow(*self.choices, gap=6), gap=2)
        elif asking:
            text = column(name, *lines, Flow(*self.choices, gap=6), gap=2)
        else:
            is_won = outcome.winners and prize.paid_to is None
            why = label(self._why(tallies), "quiet") if is_won else None
            text = column(
                Flow(*filter(None, (name, why, *self.choices)), line_gap=0), *lines, gap=0
            )
        amount = label(worth, "figure") if worth else None
        beside = self._with_odd_money(amount) if amount and outcome.odd_money else amount
        art = picture(_ICONS.get(prize.basis, "medal"), size=26)
        return card(
            row(art, (text, 1), beside, gap=10, margin=(12, 3 if outcome.open else 5)),
            "asking" if outcome.open else "card",
        )

    def _sentences(self, tallies: dict[PersonId, Tally]) -> list[str]:
        desk = self._desk
        outcome = self._outcome
        prize = self._prize
        if prize.paid_to is not None:
            paid = "Stands as paid" if prize.stands else "Paid differently"
            return [
                f"{paid}: {award_words(desk, outcome.award)}.",
                f"By the rules: {rules_words(desk, outcome)}.",
            ]
        carry = f"with {desk.money(outcome.carry)} carried over" if outcome.carry else ""
        extras = [prize.gift or "", carry]
        if outcome.unwon:
            fate = f"the money {unwon_fate(self._night)}" if outcome.amount else ""
            parts = [BASES[prize.basis].unwon, fate]
        elif outcome.open:
            parts = [self._question(self._why(tallies)), *extras]
        else:
            parts = [*self._winner_words(), *extras]
        return [" · ".join(filter(None, parts))]

    def _why(self, tallies: dict[PersonId, Tally]) -> str:
        return reason(self._prize.basis, tallies[self._outcome.in_line[0]])

    def _with_odd_money(self, amount: QLabel) -> Item:
        """Say under the amount of a shared prize who keeps what rounding leaves."""
        is_for_cause = self._night.kind == "fundraiser"
        keeper = "the cause" if is_for_cause else kitty_name(self._desk.club)
        odd = label(f"{self._desk.money(self._outcome.odd_money)} to {keeper}", "quiet", wrap=True)
        for line in (amount, odd):
            line.setAlignment(RIGHT)
        return column(STRETCH, amount, odd, STRETCH, gap=0)

    def _question(self, why: str) -> str:
        basis = self._prize.basis
        if not BASES[basis].counted:
            return "Who wins it?" if basis == "pick" else "Who has it?"
        if basis == "even":
            return "Who won the roll-off?"
        return f"Level on {why}. Who won the roll-off?"

    def _winner_words(self) -> list[str]:
        outcome = self._outcome
        parts = [listed(map(self._desk.name, outcome.winners), most=6)]
        if BASES[self._prize.basis].counted and len(outcome.winners) < len(outcome.in_line):
            parts.append("won the roll-off")
        return parts

    def _add_choices(self, asking: bool) -> None:
        offers = self._answers() if asking else self._changes()
        is_crowded = len(offers) > _MOST_IN_FULL
        full = self._desk.names(p.person for p in self._night.players) if is_crowded else {}
        short = {full[person]: name for person, name in short_names(full).items()}
        for text, handler in offers.items():
            button = Button(text, handler, "" if asking else "link")  # filled, it would look chosen
            button.setText(literal(short.get(text, text)))
            button.setObjectName(f"prize {self._index}")
            button.setAccessibleDescription(self._prize.name)
            self.choices.append(button)

    def _answers(self) -> dict[str, Handler]:
        """Return the ways to say who won a prize that is still undecided."""
        basis = self._prize.basis
        in_line = self._outcome.in_line
        is_counted = BASES[basis].counted
        offers: dict[str, Handler] = {}
        if basis == "pick":
            offers["Draw a name…"] = partial(
                forms.draw, self._page, self._desk, self._night, self._index
            )
        elif len(in_line) <= _MOST_NAMES:
            offers |= {self._desk.name(person): partial(self._pick, [person]) for person in in_line}
        if not is_counted or len(in_line) > _MOST_NAMES:
            offers["Someone else…" if offers and basis != "pick" else "Choose…"] = self._chooser()
        if is_counted and self._prize.gift is None:
            offers["Split"] = partial(self._pick, in_line)
        return offers

    def _changes(self) -> dict[str, Handler]:
        """Return the ways to change a prize that needs no answer."""
        prize = self._prize
        in_line = self._outcome.in_line
        is_counted = BASES[prize.basis].counted
        offers: dict[str, Handler] = {}
        if prize.stands:
            offers["Settle it"] = partial(
                self._desk.do, prizes.settle, self._night.id, [self._index]
            )
        elif prize.paid_to is not None:
            offers["Change…"] = partial(
                forms.paid_differently, self._page, self._desk, self._night, [self._index]
            )
        elif is_counted and len(in_line) > 1:
            if len(self._outcome.winners) < len(in_line) and prize.gift is None:
                offers["Split"] = partial(self._pick, in_line)
            offers["Roll-off…"] = self._chooser()
        elif not is_counted and self._night.here:
            offers["Someone else…" if in_line else "Someone has it…"] = self._chooser()
        return offers

    def _chooser(self) -> Handler:
        return partial(forms.choose_winner, self._page, self._desk, self._night, self._index)

    def _pick(self, people: Sequence[PersonId]) -> None:
        self._desk.do(prizes.pick_winners, self._night.id, self._index, people)
