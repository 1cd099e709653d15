"""For a night that is past, the Door leads straight to the way of entering that was used last."""

from bunco_desk.domain.model.night import EntryMode, Night
from bunco_desk.services.night import cards
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.night.step import Step

_WORDS: dict[EntryMode, str] = {"cards": "Enter the cards", "totals": "Enter the totals"}


def paper_words(desk: Desk, night: Night) -> str:
    """Name the Door's next step if that is entering from paper, and otherwise return ""."""
    return _WORDS.get(cards.likely_entry(desk.club, night), "")


def go_to_play(step: Step) -> None:
    """Turn to Play, opened on the night's likely way of entering."""
    entry = cards.likely_entry(step.desk.club, step.night)
    if entry == step.night.entry:
        step.wants_step.emit("Play")
    else:
        step.desk.do_then(
            lambda _: step.wants_step.emit("Play"), cards.set_entry, step.night.id, entry
        )
