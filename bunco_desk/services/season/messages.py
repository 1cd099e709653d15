"""These services write the messages about a night, in the club's own wording."""

from collections.abc import Mapping
from datetime import date

from bunco_desk.domain.basics.money import format_amount
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.messages import MESSAGES, Message, checked_wording, message
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.club.members import everyone
from bunco_desk.services.season.planning import starts_at
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.habits import load_habits, save_habit


def wording_of(club: ClubFile, kind: str) -> str:
    """Return the club's wording for one kind of message, or else the standard one."""
    return load_habits(club).get(f"wording {kind}") or MESSAGES[kind].wording


def set_wordings(club: ClubFile, wordings: Mapping[str, str]) -> None:
    """Save the club's wording for each kind of message. An empty one means the standard."""
    with club.change("Change the messages' wording"):
        for kind, text in wordings.items():
            wording = checked_wording(text)
            is_standard = wording == MESSAGES[kind].wording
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
    return message(
        kind, night, everyone(club), facts, today or date.today(), wording_of(club, kind)
    )
