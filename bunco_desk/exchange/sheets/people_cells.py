"""A cell among names may hold a couple, a heading or a sentence. These functions tell which."""

import re
from dataclasses import dataclass

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import Role
from bunco_desk.exchange.sheets import values

_GONE_FOR_GOOD = (
    r"deceased|dec['’]?d|passed away|died|r\.?i\.?p\.?|moved away|moved out of \w+|quit|resigned|"
    r"dropped out|left the (club|group)|no longer (plays|playing|a member)"
)
_FORMER = re.compile(
    rf"({_GONE_FOR_GOOD}|former|in-?active|not active|moved|left|retired|past|ex|dropped|passed|"
    r"archived|lapsed|alumn(i|ae|a)|emerit(us|a)|gone|in memoriam|in (loving )?memory( of)?|"
    r"removed|withdrawn|withdrew|previous|non-?active|not playing|no longer [a-z ]+)"
    r"([ /&-]+(inactive|former|members?|players?|subs?|regulars?|the club|the group))*"
    r"([ ,:–-]+((in|to|since|as of) .*|[a-z]* ?\d[\d/. -]*))?"
)
_SECTIONS: dict[Role, str] = {
    "member": r"((our|current|active|full|full[ -]time|regular|club|core|new|honorary|charter|"
    r"founding|original|permanent|life) )*(members?|regulars?)|active",
    "sub": r"((our|current|regular|possible|available|permanent|occasional|emergency|other|extra|"
    r"new|active|frequent|potential|on[ -]call|list of) )*"
    r"(subs?|substitutes?|alts?|alternates?|fill[ -]?ins?|back[ -]?ups?|spares|standbys?)",
    "guest": r"guests?|visitors?",
}
_AFTER_A_SECTION = r"( (players|list|names?|roster|to call|call(ing)? (list|order)|in .*order))*"
_SPEAKS_OF_SUBS = re.compile(r"\b(subs?|substitutes?|alternates)\b.*[:?]$", re.IGNORECASE)
_UNCLEAR_STANDING = re.compile(
    r"(on )?(leave( of absence)?|hiatus|hold|a break)|taking a break|snow ?birds|part[ -]timers|"
    r"wait(ing)? ?list|prospects|(prospective|potential|possible|future) (members|players)|"
    r"interested|maybes|others|extras|do not call"
)
# These stand where a name would: for an empty place, or beside figures that are nobody's.
_LABEL = re.compile(
    r"tb[ad]|vacant|vacancy|open( (spot|seat|slot|place))?|empty( seat)?|blind|"
    r"(high|low)(est)?( score)?|maximum|minimum|median|pot|balance|expenses?|spent|"
    r"paid out|deposit(ed|s)?|in (the )?bank|(cash )?on hand|carried over|(the|to|in) kitty|"
    r"(#|no\.?|number) of \w+|(\w+ ){1,2}team|team( \w+){1,2}|[*†]+ ?=.*"
)
_OFFICE = re.compile(
    r"(co-?|vice[ -])?(president|treasurer|secretary|chair|captain|organi[sz]er|founder)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\s*[(\[]([^()\[\]]{1,60})[)\]]$|\s+[-–—]\s+(.{1,60})$")
_STANDS_IN = re.compile(
    r"(?:sub(?:bing|bed|stitute)?\.?|in|playing|filling in)? ?(?:for|4)\s+(.+)", re.IGNORECASE
)
_HOST_ASIDE = re.compile(r"host(ess)?", re.IGNORECASE)
_SMALL_WORDS = re.compile(r"\b(by|to|if|is|are|at|on|in|for|of|with|will|we|you|be|not|no|or)\b")
_TELLING_WORDS = re.compile(
    r"\b(please|call|bring|the|your|our|must|remember|thanks?|everyone|list|schedule|dues|"
    r"members|players|ladies|hostess|rsvp|season|club|group)\b",
    re.IGNORECASE,
)
_NEVER_IN_A_NAME = re.compile(
    r"\b(bun[ck]o|roster|please|wait ?list|waiting list|\d+ (regulars|subs|members|players))\b",
    re.I,
)
_AND = re.compile(r"\s*[&+]\s*|\s+and\s+|(?<=[^\W\d]{2})\s*/\s*(?=[^\W\d]{2})", re.IGNORECASE)
_PART_OF_A_NAME = re.compile(r"[^\W\d_][^\d<>=@;:()]*")
_COURTESY = re.compile(r"(mr|mrs|ms|dr)\.?", re.IGNORECASE)
_SECOND_GIVEN_NAME = re.compile(r"anne?|jo|lou|beth|sue|jane|ellen|kay|lynne?|marie|jean|pat|joe")


@dataclass(frozen=True, slots=True)
class Section:
    """A heading like “Subs” or “Former members” gives its status to the names under it."""

    role: Role = "member"
    is_former: bool = False


@dataclass(frozen=True, slots=True)
class Remarks:
    """These are a name and what was written after it, like “(sub for Kit)” or “- moved away”."""

    name: str
    role: Role | None = None
    is_former: bool = False
    stands_in_for: str = ""
    is_host: bool = False


def is_former(status: str) -> bool:
    """Say whether a status means that someone no longer plays."""
    return bool(_FORMER.fullmatch(status[:100].casefold().strip(" .:*")))


def unknown_status(status: str, role: Role) -> str:
    """Return the warning for a status that is not understood, or nothing."""
    if not status or values.read_role(status) or values.is_yes_or_no(status) or section_of(status):
        return ""
    return f"The status “{status[:40]}” is not known, and was read as {role}."


def says_gone(note: str) -> bool:
    """Say whether a note leaves no doubt that someone has gone. “Moved” alone does not."""
    return is_former(note) and bool(re.match(_GONE_FOR_GOOD, note.casefold()))


def section_of(text: str) -> Section | None:
    """Return what a heading like “SUBS (call in this order)” says of the names under it."""
    if names_after_a_heading(text):
        return None
    words = re.split(r"[(\[:]|\s[-–—]\s|,", text[:100].casefold().strip(" *-=_"))[0]
    words = re.sub(r"\b(19|20)\d\d([-/–]\d+)?|\bbun[ck]o\b", "", words).strip(" *-=_")
    if is_former(words):
        return Section("sub" if "sub" in words else "member", is_former=True)
    roles = (
        r for r, name in _SECTIONS.items() if re.fullmatch(f"({name}){_AFTER_A_SECTION}", words)
    )
    is_about_subs = len(text.split()) > 2 and _SPEAKS_OF_SUBS.search(text[:100])
    return next(map(Section, roles), Section("sub") if is_about_subs else None)


def names_after_a_heading(text: str) -> list[str]:
    """Return the names in a cell like “Subs: Kit Lund, Ines Duarte”."""
    heading, _, rest = text[:1000].partition(":")
    names = [name.strip() for name in re.split(r"[,;]| and ", rest) if name.strip()]
    are_names = all(
        _PART_OF_A_NAME.fullmatch(name) and name.split()[-1].istitle() and not is_sentence(name)
        for name in names
    )
    return names if names and are_names and section_of(heading) else []


def is_unclear_heading(text: str) -> bool:
    """Say whether a heading, like “On leave”, sets people apart without saying what they are."""
    return bool(_UNCLEAR_STANDING.fullmatch(text[:100].casefold().strip(" *-=_:")))


def is_label(text: str) -> bool:
    """Say whether a cell among names is like “Vacant”, “High” or “Red team”."""
    return bool(_LABEL.fullmatch(text[:100].casefold().strip(" :()")))


def is_sentence(text: str) -> bool:
    """Say whether a cell is a title or a sentence, and so is no person."""
    bare = re.sub(r"[(\[].*", "", remarks_in(text[:300]).name).strip()
    if _NEVER_IN_A_NAME.search(bare) or bare.endswith((":", "!")):
        return True
    has_prose = _SMALL_WORDS.search(bare) or _TELLING_WORDS.search(bare)
    return len(bare.split()) > 2 and bool(has_prose) and "@" not in bare


def remarks_in(text: str) -> Remarks:
    """Split a remark that is understood from a name. Any other stays part of the name."""
    if len(text) > 3 and text.endswith(("†", "✝", "*")) and text[0].isalpha():
        return Remarks(text.rstrip("†✝* "), is_former=not text.endswith("*"))
    if aside := _ASIDE.search(text[:400]):
        name, remark = text[: aside.start()], (aside[1] or aside[2]).strip()
        if stands_in := _STANDS_IN.fullmatch(remark):
            return Remarks(name, "sub", stands_in_for=stands_in[1])
        if is_former(remark):
            return Remarks(name, is_former=True)
        if _HOST_ASIDE.fullmatch(remark):
            return Remarks(name, is_host=True)
        if _OFFICE.fullmatch(remark):
            return Remarks(name)
        if role := values.read_role(remark):
            return Remarks(name, role)
    return Remarks(text)


def couple_in(text: str) -> tuple[str, str] | None:
    """Return both names in a cell like “Mary & Tom Smith” or “Finch, Opal & Ray”."""
    bare = re.sub(r"^\d{1,4}[.)]\s+", "", values.name_extras(text)[0])
    parts = _AND.split(bare[:300])
    if len(parts) != 2 or not all(map(_PART_OF_A_NAME.fullmatch, parts)):
        return None
    one, other = parts
    if _COURTESY.fullmatch(one):
        raise Refusal(f"“{bare}” is two people. Give both their first names.")
    if "," in one and "," not in other and not _lacks_a_surname(other):
        raise Refusal(f"“{bare}” may be more than two people. Give each a line.")
    if "," in one and "," not in other:
        other = f"{one.partition(',')[0]}, {other}"
    elif "," not in bare and _lacks_a_surname(one) and not _lacks_a_surname(other):
        given = 2 if _lacks_a_surname(" ".join(other.split()[:2])) else 1
        one = " ".join([one, *other.split()[given:]])
    return values.read_name(one), values.read_name(other)


def _lacks_a_surname(name: str) -> bool:
    """Say whether a name is like “Mary” or “Mary Ann”."""
    _, *rest = name.casefold().split()
    return not rest or (len(rest) == 1 and bool(_SECOND_GIVEN_NAME.fullmatch(rest[0])))
