"""A cell's text alone shows what sort of thing it is, and what it would mean as a title."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from bunco_desk.domain.model.night import FIGURES
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.columns import meaning_of, meanings_of, title_words
from bunco_desk.exchange.sheets.drawn.records import is_only_an_order
from bunco_desk.exchange.sheets.people_cells import (
    is_label,
    is_sentence,
    is_unclear_heading,
    remarks_in,
    section_of,
)

Sort: TypeAlias = Literal[
    "empty",
    "number",
    "mark",  # a tick, or a word like “absent”
    "contact",
    "date",
    "month",
    "label",  # a night with no date, like “Week 1”
    "part",  # of a night, like “Set 2”
    "host",  # like “Hostess: Mae”
    "title",
    "summary",
    "section",
    "name",
    "words",
]
WHEN: tuple[Sort, ...] = ("date", "month", "label")
_CACHED = 65_536
_NUMBER = re.compile(r"[-−+(]? ?[$£€]? ?-?\d[\d,.]* ?[%$£€)]?")
TICK = re.compile(r"x+|[✓✔✅☑☒√•*ü]\ufe0f?|y|yes|paid|pd\.?|p|true|ok|done", re.IGNORECASE)
NO_TICK = re.compile(r"no?|false|☐|unpaid|not (paid|pd)|owes?|owed|due|\?", re.IGNORECASE)
_HOST = re.compile(
    r"(?i:\bhost(?:ess)?(?:es|s)? ?[:=–-]|\bhosted by:?|(?:^|[-–—(,] *)hostess(?= +(?-i:[A-Z])))"
    r" *([^\W\d][^|;\d]*)"
)
_AT_A_HOME = re.compile(
    r"(?:\bat|@|[-–—(]) *([A-Z][^\d'’()]*(?:['’][A-Z]\w+)?)['’]s?(?: house| place)?\)?$"
)
_PHONE = re.compile(r"(?<!\d)\d{3}[-. ]\d{4}(?!\d)")
RECORD = re.compile(r"\d\d? ?[-–] ?\d\d?")  # in a heading, it is a date
_LONG_RECORD = re.compile(r"(\d\d? ?[-–/] ?){2,3}\d")  # no date has a year of one digit
_SPAN = re.compile(r"(19|20)\d\d ?[-/–] ?(19|20)?\d\d")
_LABEL = re.compile(
    r"(week|wk|w|night|game night|bunco|session|meeting|month|day|event|date)\.? ?#? ?\d{1,3}\b",
    re.I,
)
_PART = re.compile(r"(game|round|rnd|rd|set|hand|match|g|r)\.? ?#? ?\d{1,2}", re.IGNORECASE)
_OF_NO_NIGHT = re.compile(
    r"\b(next|due|updated?|revised|as of|thru|through|to date|by|deadline|since|est|established|"
    r"founded|rsvp|birthdays?|season|joined)\b(?<!hosted by)",
    re.IGNORECASE,
)
_MONTHS_THAT_ARE_NAMES = ("april", "may", "june", "jan", "august")
DITTOS = ('"', "''", "〃", "”", "“")
_GHOST = re.compile(r"(the )?(ghost|dummy)( ?\d)?", re.IGNORECASE)
UNIT = re.compile(r"(?i)\(?([#$£€]|(in )?dollars|usd|amount|games)\)?")
PRIZE_NAME = re.compile(
    r"(most|least|fewest|last|first|high(est)?|low(est)?) "
    r"(wins?|loss(es)?|bun[ck]o.{0,2}|bab(y|ies)( bun[ck]o.{0,2})?|minis?|scores?|points)|"
    r"travell?(er|ing)( prize)?|door prize|booby( prize)?|"
    r"(1st|2nd|3rd|first|second|third|last) (place|prize)|consolation|50/50",
    re.IGNORECASE,
)
# These titles are tried before those of a plain table. Some mean nothing that is imported.
_TITLES = {
    "prizes": r"(total )?(prizes?|winnings|payouts?|prize (money|won|amount|paid)|prizes won|"
    r"(money|amount|cash) won)",
    "hosts": r"(co )?host(ess)?(es|s)?( month| date| in)?|hosted by|hosting( month| date)?",
    "sub_for": r"(sub(bing|bed|stitute)?|playing|played|in) for",
    "dues": r"(\d+ )?dues( paid)?( \d+)?",
    "owes": r"(still |amount |total )?(owes?|owed|owing|due|outstanding)|balance( due| owed)?",
    "paid": r"(total |amount |amt )?(paid|pd)( in)?|(buy|pay) ?in|ante|fee|collected",
    "total": r"((grand|season|year|running) )?(totals?|tot|sum)|"
    r"ytd|season|overall|year( to date)?",
    "statistic": r"(\w+ )?(avg|average|mean|pct|percent(age)?|rate|rank(ing)?|attended|"
    r"attendance|played)( \w+)?|place|pos(ition)?|no|nights|games|weeks|table|seat|present|here|"
    r"order|diff(erence)?|net|standing|((season|personal) )?best( night| score)?|rounds|tables|"
    r"(table|seat|team) (no|number)|h(an)?di?ca?p|hcp",
    "call_order": r"call(ing)? order|order to call",
    "left": r"(date|year) left|left (in|on)",
    "names": r"(player|partner|member|name) ?\d",
    # These head columns that are neither the club's people nor their figures.
    "aside": r"age|years( in( the)? club)?|(member )?since|(date |year )?joined|anniversary|"
    r"(member(ship)? )?(id|number|no|num)|spouse|husband|wife|emergency contact|"
    r"items?|what|snacks?|food|supplies|tasks?|theme",
    "winner": r"winners?|won by",
    "amount": r"amount|amt",
}
_FROM_TABLES = {"name": "names", "first": "names", "date": "dates", "sub": "status"}
_KEPT = (
    *FIGURES,
    "record",
    "last",
    "nickname",
    "phone",
    "email",
    "status",
    "address",
    "birthday",
    "notes",
)


@lru_cache(maxsize=_CACHED)
def sort_of(text: str) -> Sort:
    """Say what sort of thing a cell holds."""
    if values.is_nothing(text) and not text.istitle():  # Nan is someone
        return "empty"
    if RECORD.fullmatch(text) or (_NUMBER.fullmatch(text) and text.count(".") < 2):
        return "number"
    if _LONG_RECORD.fullmatch(text):
        return "number"
    if TICK.fullmatch(text) or NO_TICK.fullmatch(text):
        return "mark"
    if _SPAN.fullmatch(text) or (values.is_note(text) and not title_of(text)):
        return "words"
    return _sort_of_time(text) or _sort_of_words(text)


def _sort_of_time(text: str) -> Sort | None:
    text = text.replace("50/50", "draw")  # which has the shape of a date
    if dates.has_date(text) and not (_PHONE.search(text[:200]) or remarks_in(text).is_former):
        return "words" if _OF_NO_NIGHT.search(text) or values.is_summary(text) else "date"
    if len(dates.months_in(text)) == 1 and not _OF_NO_NIGHT.search(text):
        rest = re.sub(r"[\d'’]+", "", dates.without_months(text)).strip(" -–—/,.:")
        is_a_title = is_sentence(rest) or host_in(text) or _plain_title(rest)
        if not rest or is_a_title or re.search(r"(?i)\b(scores?|results|night|game|party)\b", rest):
            return "month"
    if _LABEL.match(text):
        return "label"
    return "part" if _PART.fullmatch(text) else None


def _sort_of_words(text: str) -> Sort:
    if values.EMAIL.fullmatch(text[:400]) or values.PHONE.match(text):
        return "contact"
    if section_of(text):
        return "section"
    if values.is_away(text):
        return "mark"
    if values.is_summary(text) or _GHOST.fullmatch(text) or text.casefold() == "collected":
        return "summary"
    if title_of(text) or PRIZE_NAME.match(text):
        return "title"
    if is_label(text):
        return "summary"
    if host_in(text) and _HOST.search(text):
        return "host"
    if is_unclear_heading(text):
        return "words"
    bare = values.EMAIL.sub("", values.name_extras(remarks_in(text).name)[0][:400])
    bare = re.sub(r"^\d{1,4}[.)]\s+|\(\d+\)$", "", bare)
    is_name = re.search(r"[^\W\d_]", bare) and not re.search(r"[\d:$]", bare)
    return "name" if is_name and len(bare.split()) < 8 and not is_sentence(text) else "words"


@lru_cache(maxsize=_CACHED)
def title_of(text: str) -> str:
    """Return what the cells under this title would be. A date within it is passed over."""
    if not text or len(text) > 80:
        return ""
    if "%" in text or text in ("#", "No.") or re.fullmatch(r"(?i)(member|player) ?#", text):
        return "statistic"
    if re.fullmatch(r"(?i)\$|\$ ?won|won ?\(?\$\)?", text):
        return "prizes" if len(text) > 1 else "amount"
    undated = _LABEL.sub("", dates.without_months(dates.without_date(text)))
    if title := _plain_title(text):
        return title
    title = _plain_title(re.sub(r"(?i)'?\d{2,4}|^(total|tot|ytd|season)\b(?= \w)", "", undated))
    return title if title in (*FIGURES, "record", "prizes", "dues", "paid", "total") else ""


def _plain_title(text: str) -> str:
    if is_only_an_order(text.strip()):
        return "record"
    for words in title_words(text):
        for title, pattern in _TITLES.items():
            if re.fullmatch(pattern, words):
                return title
    keys = [meaning_of(text), *meanings_of(text, "members")]
    return next((_FROM_TABLES.get(key, key) for key in keys if key in (*_FROM_TABLES, *_KEPT)), "")


@lru_cache(maxsize=_CACHED)
def host_in(text: str) -> str:
    """Return the name in a cell like “January 15 - Hostess: Mae”, or nothing."""
    undated = dates.without_date(text[:200])
    match = _HOST.search(undated) or _AT_A_HOME.search(undated)
    name = re.split(r"\s[-–—]\s|[,(]", match[1])[0].strip(" -–—).") if match else ""
    return "" if is_sentence(name) or name.casefold() in ("schedule", "list", "rotation") else name


def is_a_year(text: str) -> bool:
    """Say whether a cell is just a year, or a span like 2025-26."""
    return bool(_SPAN.fullmatch(text) or re.fullmatch(r"(19|20)\d\d", text))


def could_be_a_name(text: str) -> bool:
    """Say whether a cell is a name, or a month that is also one."""
    return sort_of(text) == "name" or text.casefold() in _MONTHS_THAT_ARE_NAMES
