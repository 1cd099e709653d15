"""What she tells the members between nights, and whom she tells."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, time
from urllib.parse import quote

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_lines, short_names
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.planning import turnout

BLANKS = ("when", "where", "pay-in", "subs", "club")
_BLANK = re.compile(r"\[([^\[\]\n]{1,20})\]")
_ADDRESS = re.compile(r"[^\s@,;<>]+@[^\s@,;<>]+\.[^\s@,;<>]+")
_LONGEST, _THIS_WEEK = 1000, 6
_NUMBERS = ("one sub", "two subs", "three subs", "four subs", "five subs")


@dataclass(frozen=True, slots=True)
class MessageKind:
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
        """An email draft, with everyone in Bcc."""
        bcc = ",".join(quote(email, safe="@") for email in self.emails * with_addresses)
        body = quote("\r\n".join(self.text.splitlines()), safe="")
        return (
            "mailto:?"
            + f"bcc={bcc}&" * bool(bcc)
            + f"subject={quote(self.subject, safe='')}&body={body}"
        )


def checked_wording(text: str) -> str:
    wording = clean_lines(text, "The wording", _LONGEST)
    for blank in _BLANK.findall(wording):
        if blank.casefold() not in BLANKS:
            known = listed(f"[{name}]" for name in BLANKS)
            raise Refusal(f"Nothing fills in [{blank}]. The blanks are {known}.")
    return wording


def time_words(starts: str) -> str:
    """`7`, `6:30` or `10 am`: an afternoon or an evening goes without saying."""
    if not starts:
        return ""
    at = time.fromisoformat(starts)
    return f"{at.hour % 12 or 12}" + f":{at.minute:02d}" * bool(at.minute) + " am" * (at.hour < 12)


def clock_words(starts: str) -> str:
    """`7 pm`, for paper."""
    return time_words(starts) + " pm" * (starts >= "12")


def place_of(
    night: Night | NightHeading,
    people: Mapping[PersonId, Person],
    with_address: bool = True,
    short: bool = False,
) -> str:
    """Its own place, or `Gail's, 12 Elm St`. Empty if it has neither a place nor a host."""
    if night.place:
        return night.place
    hosts = [people[who] for who in (night.host, night.co_host) if who]
    if not hosts:
        return ""
    regulars = {p.id: p.name for p in people.values() if p.role != "guest" or p in hosts}
    names = [short_names(regulars)[hosts[0].id]] if short else [host.name for host in hosts]
    return ", ".join([f"{listed(names)}'s", *hosts[0].address.splitlines() * with_address])


def _recipients(kind: str, night: Night, people: Mapping[PersonId, Person]) -> list[Person]:
    active = [person for person in people.values() if not person.archived]
    replies, subs = {r.person: r.coming for r in night.replies}, {r.sub for r in night.replies}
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
    return list(filter(wanted[kind], active))


def message(
    kind: str,
    night: Night,
    people: Mapping[PersonId, Person],
    facts: Mapping[str, str],
    today: date,
    wording: str = "",
) -> Message:
    """`facts` has the `club`'s name, the `pay-in` in words, and when the night `starts`."""
    day, members = (
        night.date,
        [p.id for p in people.values() if p.role == "member" and not p.archived],
    )
    needed = turnout(night, members).seats_to_fill * (night.kind == "club")
    when = f"{day:%A}" + f", {day:%B} {day.day}" * (not 0 <= (day - today).days <= _THIS_WEEK)
    where, at = place_of(night, people, short=True), time_words(facts["starts"])
    subs = _NUMBERS[needed - 1] if 0 < needed <= len(_NUMBERS) else f"{needed} subs"
    filled = {
        **facts,
        "when": when + f" at {at}" * bool(at),
        "where": f"at {where}" * bool(where),
        "subs": f"We need {subs}." * (needed > 0),
    }

    def written(template: str) -> str:
        template = re.sub(r"(?i)\bat +(?=\[where\])", "", template)  # it brings its own
        for blank in (name for name in BLANKS if not filled[name]):  # it takes its space along
            stop = r"\.?" * (blank == "pay-in")
            template = re.sub(rf"(?i) ?\[{blank}\]{stop}", "", template)
        text = _BLANK.sub(lambda blank: filled.get(blank[1].casefold(), blank[0]), template)
        return re.sub(r"(?<!\.)\.\.(?!\.)", ".", text).strip()

    standard = MESSAGES[kind]
    to = tuple(_recipients(kind, night, people))
    return Message(written(standard.subject), written(wording or standard.wording), to)
