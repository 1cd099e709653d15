"""A bank's description is cut here into the other party's name, and that party's own note.

Codes, punctuation and a few small words end a stretch of words. The stretch after “from”, or after
“to” for money going out, is the other party's, and the opposite one is the account holder's.
"""

import re
from dataclasses import dataclass

from bunco_desk.domain.reconciling.bank_words import BANK_WORDS, own_words, words_of

_LONGEST = 300
_ENDS_A_STRETCH = re.compile(
    r"""(?: (?<![^\W_]) (?P<lead> from | frm | to | for | indn | ind\ name ) (?![^\W_])
          | \b(?: conf(?:irmation)? | ref ) \ ?\# \ ?[^\s;]+
          | \bon\ (?=\d)
          | [^\s;:/*]* (?: \d | \.com\b ) [^\s;]*
          | [;:/*\#"()|]
        )""",
    re.IGNORECASE | re.VERBOSE,
)
_WORD = re.compile(r"[^\s_-]+")


@dataclass(frozen=True, slots=True)
class Party:
    """This is what a description says of the other party to a row."""

    name: str
    words: str  # all of those that may be the party's name
    note: str
    is_directed: bool  # the bank says that the money came from this name, or went to it
    banks_text: str  # the description without the note


@dataclass(frozen=True, slots=True)
class _Stretch:
    lead: str  # the last of the small words before it, unless a name has come since
    start: int
    end: int
    text: str


def party_in(text: str, is_money_in: bool) -> Party:
    text = text[:_LONGEST]
    stretches, note = _before_the_note(_stretches(text), text)
    banks_text = text[: stretches[-1].end] if note else text
    theirs, holders = ("from", "to") if is_money_in else ("to", "from")
    stretches = [s for s in stretches if s.lead not in (holders, "indn", "ind name")]
    named = [stretch for stretch in stretches if own_words(stretch.text)]
    if directed := next((stretch for stretch in named if stretch.lead == theirs), None):
        others = [stretch for stretch in named if stretch is not directed]
        earlier = [s.text for s in others if s.start < directed.start]
        is_whole = sum(word not in BANK_WORDS for word in words_of(directed.text)) > 1
        words = [directed.text] if is_whole else [*earlier, directed.text]
        later = [s.text for s in others if s.start > directed.start]
        name = _trimmed(directed.text, keeps_the_start=True)
        note = " ".join(filter(None, [*later, note]))
        return Party(name, " # ".join(words), note, True, banks_text)
    names = [_trimmed(stretch.text, keeps_the_start=False) for stretch in named]
    name = next((name for name in names if len(own_words(name)) > 1), names[0] if names else "")
    return Party(name, " # ".join(stretch.text for stretch in stretches), note, False, banks_text)


def is_only_a_name(text: str) -> bool:
    """Say whether a text has two words or more, and no code or word of a bank's among them."""
    is_plain = all(word.isalpha() and word not in BANK_WORDS for word in words_of(text))
    return is_plain and len(own_words(text)) > 1


def _stretches(text: str) -> list[_Stretch]:
    stretches = []
    lead, start = "", 0
    for end in [*_ENDS_A_STRETCH.finditer(text), None]:
        stop = end.start() if end else len(text)
        if words := text[start:stop].strip(" ,-."):
            stretches.append(_Stretch(lead, start, stop, words))
            lead = "" if own_words(words) else lead
        if end:
            lead = (end["lead"] or lead).casefold().replace("frm", "from")
            start = end.end()
    return stretches


def _before_the_note(stretches: list[_Stretch], text: str) -> tuple[list[_Stretch], str]:
    """Split off what follows “for”, once a name has come, as that party's own note."""
    has_a_name = False
    for number, stretch in enumerate(stretches):
        if stretch.lead == "for" and has_a_name:
            note = re.split(r";? ?\b(?:conf|ref)\w* ?#", text[stretch.start :], flags=re.I)[0]
            return stretches[:number], note.strip(' ;"')
        has_a_name = has_a_name or bool(own_words(stretch.text))
    return stretches, ""


def _trimmed(stretch: str, keeps_the_start: bool) -> str:
    """Take the bank's words off the ends of a stretch."""
    kept = [w for w in _WORD.finditer(stretch) if not BANK_WORDS.issuperset(words_of(w[0]))]
    return stretch[0 if keeps_the_start else kept[0].start() : kept[-1].end()].strip(" ,")
