"""When a correction changes a prize that was paid: before and after, and the two ways on."""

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
    """`Ana Reyes $10 and Ben Okafor $10`."""
    parts = (desk.name(person) + (f" {desk.money(n)}" if n else "") for person, n in award)
    return listed(parts, most=4) or "nobody"


def rules_words(desk: Desk, outcome: Outcome) -> str:
    if outcome.undecided:
        return listed(map(desk.name, outcome.in_line), "or", most=4)
    return award_words(desk, outcome.due)


class CorrectionNotice(Slot):
    """Letting it stand is already saved; this offers to settle instead."""

    def __init__(self, desk: Desk, go_to_prizes: Handler) -> None:
        super().__init__()
        self._desk, self._go_to_prizes = desk, go_to_prizes
        self._accepted: dict[int, str] = {}
        self._shown: dict[int, str] = {}
        self.hide()

    def start(self, night: Night) -> None:
        """What already stood when she opened the night is not news."""
        self._night = night
        self._accepted = self._changes()

    def show_night(self, night: Night) -> None:
        self._night = night
        changes = self._changes()
        self._accepted = {n: text for n, text in self._accepted.items() if changes.get(n) == text}
        fresh = {n: text for n, text in changes.items() if n not in self._accepted}
        if fresh == self._shown:
            return
        self._shown, lines = fresh, list(fresh.values())
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [f"{len(lines) - _MOST_LINES + 1} more prizes would change."]
        settle = Button("Settle it", self._settle)
        settle.setToolTip("Move the prize. The difference is owed by one and due to the other.")
        stand = Button("Let it stand", self._let_stand, "primary")
        self.hold(notice("\n".join(lines), "warn", stand, settle) if fresh else None)

    def _changes(self) -> dict[int, str]:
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

        which = list(self._shown)
        self._go_to_prizes()
        self._desk.do(prizes.settle, self._night.id, which)
