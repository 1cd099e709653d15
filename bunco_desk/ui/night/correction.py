"""When a correction changes a paid prize, a notice shows before and after, and the ways on."""

from bunco_desk.domain.awarding.prizes import Outcome, outcomes
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import Award
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Handler
from bunco_desk.ui.kit.layout import Slot
from bunco_desk.ui.kit.notices import notice

_MOST_LINES = 3


def award_words(desk: Desk, award: Award) -> str:
    """Say who got what, as in `Ana Reyes $10 and Ben Okafor $10`."""
    parts = (
        f"{desk.name(person)} {desk.money(amount)}" if amount else desk.name(person)
        for person, amount in award
    )
    return listed(parts, most=4) or "nobody"


def rules_words(desk: Desk, outcome: Outcome) -> str:
    """Say whom the rules give the prize to, or who is in line while that is undecided."""
    if outcome.undecided:
        return listed(map(desk.name, outcome.in_line), "or", most=4)
    return award_words(desk, outcome.due)


class CorrectionNotice(Slot):
    """This notice names the paid prizes that a correction would move, and offers to settle them.

    Letting them stand is what is already saved.
    """

    def __init__(self, desk: Desk, go_to_prizes: Handler) -> None:
        super().__init__()
        self._desk = desk
        self._go_to_prizes = go_to_prizes
        self._accepted: dict[int, str] = {}
        self._shown: dict[int, str] = {}
        self.hide()

    def start(self, night: Night) -> None:
        """Begin on a night. What already stood when the secretary opened it is not news."""
        self._night = night
        self._accepted = self._changes()

    def show_night(self, night: Night) -> None:
        self._night = night
        changes = self._changes()
        self._accepted = {
            index: text for index, text in self._accepted.items() if changes.get(index) == text
        }
        fresh = {index: text for index, text in changes.items() if index not in self._accepted}
        if fresh == self._shown:
            return
        self._shown = fresh
        lines = list(fresh.values())
        if len(lines) > _MOST_LINES:
            kept = lines[: _MOST_LINES - 1]
            lines = [*kept, f"{len(lines) - len(kept)} more prizes would change."]
        settle = Button("Settle it", self._settle)
        settle.setToolTip("Move the prize. The difference is owed by one and due to the other.")
        stand = Button("Let it stand", self._let_stand, "primary")
        self.hold(notice("\n".join(lines), "warn", stand, settle) if fresh else None)

    def _changes(self) -> dict[int, str]:
        """Return a sentence for each prize that stands as paid, by its index in the pot."""
        if not any(prize.stands for prize in self._night.pot.prizes):
            return {}
        return {
            index: f"{outcome.prize.name} was paid to {award_words(self._desk, outcome.award)}. "
            f"Now it would go to {rules_words(self._desk, outcome)}."
            for index, outcome in enumerate(outcomes(self._night))
            if outcome.prize.stands
        }

    def _let_stand(self) -> None:
        self.start(self._night)
        self.show_night(self._night)

    def _settle(self) -> None:
        from bunco_desk.services.night import prizes

        indexes = list(self._shown)
        self._go_to_prizes()
        self._desk.do(prizes.settle, self._night.id, indexes)
