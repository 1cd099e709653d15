"""These rules word the secretary's messages between nights, and choose who gets each."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, time
from urllib.parse import quote

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_lines, short_names
from bunco_desk.domain.basics.people import Person, PersonId, in_calling_order
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.planning import turnout

BLANKS = ("when", "where", "pay-in", "subs", "club")
_BLANK = re.compile(r"\[([^\[\]\n]{1,20})\]")
_ADDRESS = re.compile(r"[^\s@,;<>]+@[^\s@,;<>]+\.[^\s@,;<>]+")
_LONGEST = 1000  # characters
_THIS_WEEK = 6  # days ahead, within which a weekday alone says when
_NUMBERS = ("one sub", "two subs", "three subs", "four subs", "five subs")


@dataclass(frozen=True, slots=True)
class MessageKind:
    """A kind of message has a standard subject and wording, with blanks in square brackets."""

    label: str
    subject: str
    wording: str


MESSAGES = {
    "reminder": MessageKind(
        "the reminder", "Bunco [when]", "Bunco is [when] [where]. [pay-in]. [subs]"
    ),
    "nudge": MessageKind(
        "a nudge for those who have not answered",
        "Are you coming [when]?",
        "Are you coming to bunco [when] [where]? Let me know, so that I can find a sub if need be.",
    ),
    "subs": MessageKind(
        "a call for subs",
        "Can you sub [when]?",
        "Can you sub at bunco [when] [where]? [pay-in]. [subs] Let me know!",
    ),
    "cancelled": MessageKind(
        "a cancellation",
        "No bunco [when]",
        "Sorry, all: bunco [when] is cancelled. See you next time!",
    ),
}


@dataclass(frozen=True, slots=True)
class Message:
    """A message is ready to send: its blanks are filled in, and its recipients chosen."""

    subject: str
    text: str
    to: tuple[Person, ...]

    @property
    def emails(self) -> list[str]:
        return list(
            dict.fromkeys(p.email for p in self.to if p.email and _ADDRESS.fullmatch(p.email))
        )

    @property
    def unreached(self) -> list[str]:
        return [person.name for person in self.to if person.email not in self.emails]

    def link(self, with_addresses: bool = True) -> str:
        """Return the link to an email draft, with everyone in Bcc."""
        bcc = ""
        if with_addresses and self.emails:
            addresses = ",".join(quote(email, safe="@") for email in self.emails)
            bcc = f"bcc={addresses}&"
        body = quote("\r\n".join(self.text.splitlines()), safe="")
        return f"mailto:?{bcc}subject={quote(self.subject, safe='')}&body={body}"


def checked_wording(text: str) -> str:
    """Return the wording cleaned, or refuse it if it has a blank that nothing fills in."""
    wording = clean_lines(text, "The wording", _LONGEST)
    for blank in _BLANK.findall(wording):
        if blank.casefold() not in BLANKS:
            known = listed(f"[{name}]" for name in BLANKS)
            raise Refusal(f"Nothing fills in [{blank}]. The blanks are {known}.")
    return wording


def time_words(starts: str) -> str:
    """Write a time as `7`, `6:30` or `10 am`. An afternoon or an evening goes without saying."""
    if not starts:
        return ""
    at = time.fromisoformat(starts)
    minutes = f":{at.minute:02d}" if at.minute else ""
    morning = " am" if at.hour < 12 else ""
    return f"{at.hour % 12 or 12}{minutes}{morning}"


def clock_words(starts: str) -> str:
    """Write a time for paper, as `7 pm` or `10 am`."""
    return f"{time_words(starts)} pm" if starts >= "12" else time_words(starts)


def place_of(
    night: Night | NightHeading,
    people: Mapping[PersonId, Person],
    with_address: bool = True,
    short: bool = False,
) -> str:
    """Return the night's own place, or its host's (`Gail's, 12 Elm St`), or "" with neither."""
    if night.place:
        return night.place
    hosts = [people[who] for who in (night.host, night.co_host) if who]
    if not hosts:
        return ""
    regulars = {p.id: p.name for p in people.values() if p.role != "guest" or p in hosts}
    names = [short_names(regulars)[hosts[0].id]] if short else [host.name for host in hosts]
    address = hosts[0].address.splitlines() if with_address else []
    return ", ".join([f"{listed(names)}'s", *address])


def _recipients(kind: str, night: Night, people: Mapping[PersonId, Person]) -> list[Person]:
    active = [person for person in people.values() if not person.archived]
    replies = {reply.person: reply.coming for reply in night.replies}
    subs = {reply.sub for reply in night.replies}
    listed_for_it = {player.person for player in night.coming} | subs
    if night.cancelled:
        listed_for_it |= {player.person for player in night.players}
    wanted: dict[str, Callable[[Person], bool]] = {
        "reminder": lambda p: (
            p.id in listed_for_it or (p.role == "member" and replies.get(p.id, True))
        ),
        "nudge": lambda p: p.role == "member" and p.id not in replies and p.id not in listed_for_it,
        "subs": lambda p: p.role == "sub" and p.id not in listed_for_it,
        "cancelled": lambda p: p.id in listed_for_it or p.role == "member",
    }
    recipients = list(filter(wanted[kind], active))
    return in_calling_order(recipients) if kind == "subs" else recipients


def message(
    kind: str,
    night: Night,
    people: Mapping[PersonId, Person],
    facts: Mapping[str, str],
    today: date,
    wording: str = "",
) -> Message:
    """Write one kind of message about a night, in the club's `wording` or the standard one.

    `facts` has the `club`'s name, the `pay-in` in words, and when the night `starts`. Any other
    blank that it has is filled in from there too.
    """
    place = place_of(night, people, short=True)
    blanks = {
        "when": _when(night.date, facts["starts"], today),
        "where": f"at {place}" if place else "",
        "subs": _subs_needed(night, people),
        **facts,
    }
    standard = MESSAGES[kind]
    text = _filled_in(wording or standard.wording, blanks)
    if kind == "reminder" and night.note:  # added last, so that nothing in it is taken for a blank
        text = f"{text} {night.note}"
    return Message(
        _filled_in(standard.subject, blanks),
        text,
        tuple(_recipients(kind, night, people)),
    )


def _when(day: date, starts: str, today: date) -> str:
    """Write `Thursday at 7`, with the date too unless it falls within the coming week."""
    words = f"{day:%A}"
    if not 0 <= (day - today).days <= _THIS_WEEK:
        words += f", {day:%B} {day.day}"
    return f"{words} at {time_words(starts)}" if starts else words


def _subs_needed(night: Night, people: Mapping[PersonId, Person]) -> str:
    members = [p.id for p in people.values() if p.role == "member" and not p.archived]
    needed = turnout(night, members).seats_to_fill
    if night.kind != "club" or needed <= 0:
        return ""
    subs = _NUMBERS[needed - 1] if needed <= len(_NUMBERS) else f"{needed} subs"
    return f"We need {subs}."


def _filled_in(template: str, blanks: Mapping[str, str]) -> str:
    template = re.sub(r"(?i)\bat +(?=\[where\])", "", template)  # the blank brings its own "at"
    for name in BLANKS:
        if not blanks[name]:  # an empty blank takes its space along, and the pay-in its full stop
            stop = r"\.?" if name == "pay-in" else ""
            template = re.sub(rf"(?i) ?\[{name}\]{stop}", "", template)
    text = _BLANK.sub(lambda blank: blanks.get(blank[1].casefold(), blank[0]), template)
    return re.sub(r"(?<!\.)\.\.(?!\.)", ".", text).strip()
