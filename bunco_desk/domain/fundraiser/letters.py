"""A thank-you letter fills in the secretary's wording, and always states what was given."""

import re
from collections.abc import Callable
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import clean_label, clean_lines
from bunco_desk.domain.basics.words import day_name, listed
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.fundraiser.supporters import Support
from bunco_desk.domain.model.event import Letter
from bunco_desk.domain.model.night import Night

STANDARD_WORDING = """Dear [name],

Thank you for supporting [event] on [date]. With your help we raised [raised] for [cause].

[gifts]

We could not have done it without you.

With our warmest thanks,"""
BLANKS = ("name", "event", "date", "cause", "raised", "club", "gifts")
_BLANK = re.compile(r"\[([^\[\]\n]{1,20})\]")
_LONGEST = 2500


def checked_letter(letter: Letter) -> Letter:
    """Return the letter cleaned. Refuse an unknown blank, or half of a charity's details."""
    wording = clean_lines(letter.wording, "The wording", _LONGEST)
    for blank in _BLANK.findall(wording):
        if blank.casefold() not in BLANKS:
            known = listed((f"[{name}]" for name in BLANKS), most=len(BLANKS))
            raise Refusal(f"Nothing fills in [{blank}]. The blanks are {known}.")
    charity = clean_label(letter.charity, "A charity's name")
    number = clean_label(letter.number, "A charity's number")
    if bool(charity) != bool(number):
        raise Refusal("A registered charity needs both its legal name and its number.")
    signer = clean_label(letter.signer, "A name")
    return Letter("" if wording == STANDARD_WORDING else wording, signer, charity, number)


def letter_body(
    night: Night,
    club: str,
    support: Support,
    money: Callable[[Cents], str],
    spell: Callable[[date], str] = day_name,
) -> str:
    """Write a letter from greeting to closing.

    If its wording has no [gifts] blank, the gifts come before its last paragraph.
    """
    wording = night.event.letter.wording or STANDARD_WORDING
    if "[gifts]" not in wording.casefold():
        start, _, closing = wording.rpartition("\n\n")
        wording = f"{start}\n\n[gifts]\n\n{closing}" if start else f"{closing}\n\n[gifts]"
    filled = {
        "name": support.supporter.contact or support.supporter.name,
        "event": night.title or "our bunco fundraiser",
        "date": spell(night.date),
        "cause": night.cause or "our cause",
        "raised": money(max(0, progress(night).raised)),
        "club": club,
        "gifts": _gifts(night, support, money, spell),
    }
    return _BLANK.sub(lambda blank: filled.get(blank[1].casefold(), blank[0]), wording)


def _gifts(
    night: Night, support: Support, money: Callable[[Cents], str], spell: Callable[[date], str]
) -> str:
    given = [f"{money(support.kept_of(gift))} on {spell(gift.date)}" for gift in support.money]
    for thing in support.things:
        if thing.day:
            given.append(f"{thing.what} on {spell(thing.day)}")
        else:
            given.append(f"“{thing.what}”, for the auction of {spell(night.date)}")
    if len(given) == 1:
        lines = [f"We gratefully received your gift of {given[0]}."]
    else:
        lines = ["We gratefully received these gifts:", *(f"•  {gift}" for gift in given)]
    if len(support.money) > 1:
        lines.append(f"Your gifts of money come to {money(support.given)}.")
    supporter = support.supporter
    if supporter.in_return or supporter.return_value:
        value = supporter.return_value
        worth = f", which we value at {money(value)}" if value else ""
        lines.append(f"In return you received {supporter.in_return or 'goods or services'}{worth}.")
    else:
        lines.append("You received no goods or services in return.")
    return "\n".join(lines)


def tax_note(night: Night, support: Support, money: Callable[[Cents], str]) -> str:
    """Write what IRS Publication 1771 asks of a receipt, but only for a registered charity."""
    letter = night.event.letter
    supporter = support.supporter
    if not (letter.charity and letter.number):
        return ""
    parts = [f"{letter.charity} is a registered charity, number {letter.number}."]
    if supporter.in_return or supporter.return_value:
        value = money(supporter.return_value) if supporter.return_value else "________"
        parts.append(
            "Your deduction for federal income tax is limited to what you gave beyond the value "
            f"of what you received, which we estimate in good faith at {value}."
        )
    else:
        parts.append("It provided no goods or services in return for this contribution.")
    return " ".join([*parts, "Please keep this letter for your tax records."])
