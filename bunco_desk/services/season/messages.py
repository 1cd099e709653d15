"""These services write the messages about a night, in the club's own wording."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.money import format_amount
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.messages import (
    MESSAGES,
    Message,
    MessageKind,
    checked_wording,
    message,
)
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.club.members import everyone
from bunco_desk.services.season.planning import starts_at
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.habits import load_habits, save_habit


def kinds_of_message(club: ClubFile) -> dict[str, MessageKind]:
    """Return the messages that this club sends. A drop-in group asks for no answers or subs."""
    if not club_details(club).drop_in:
        return MESSAGES
    return {
        key: replace(MESSAGES[key], wording=MESSAGES[key].wording.removesuffix(" [subs]"))
        for key in ("reminder", "cancelled")
    }


def _standard_wording(club: ClubFile, kind: str) -> str:
    return (MESSAGES | kinds_of_message(club))[kind].wording


def wording_of(club: ClubFile, kind: str) -> str:
    """Return the club's wording for one kind of message, or else the standard one."""
    return load_habits(club).get(f"wording {kind}") or _standard_wording(club, kind)


def set_wordings(club: ClubFile, wordings: Mapping[str, str]) -> None:
    """Save the club's wording for each kind of message. An empty one means the standard."""
    with club.change("Change the messages' wording"):
        for kind, text in wordings.items():
            wording = checked_wording(text)
            is_standard = wording == _standard_wording(club, kind)
            save_habit(club, f"wording {kind}", "" if is_standard else wording)


def message_about(club: ClubFile, night: Night, kind: str, today: date | None = None) -> Message:
    """Return one kind of message about a night, filled in and with its recipients."""
    details = club_details(club)
    pay_in = night.pot.pay_in
    facts = {
        "club": details.name,
        "pay-in": format_amount(pay_in, details.currency) if pay_in else "",
        "starts": starts_at(club, night),
    }
    if details.drop_in:
        facts["subs"] = ""
    return message(
        kind, night, everyone(club), facts, today or date.today(), wording_of(club, kind)
    )
