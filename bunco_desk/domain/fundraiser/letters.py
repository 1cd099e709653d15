"""A thank-you letter fills in the secretary's wording, and always states what was given."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import clean_label, clean_lines, plain_name
from bunco_desk.domain.basics.words import count, day_name, listed
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.fundraiser.purchases import (
    is_charity,
    unknown_worths,
    valued_words,
    worth_in_return,
)
from bunco_desk.domain.fundraiser.supporters import Purchase, Support, Thing
from bunco_desk.domain.model.event import Letter
from bunco_desk.domain.model.night import Night

STANDARD_WORDING = """Dear [name],

Thank you so much for being part of [event] on [date]. With your help, we raised [raised] for \
[cause].

[gifts]

An event like this happens only because of friends like you. We could not have done it without \
you, and we hope to see you at the next one.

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
        "name": support.supporter.contact or addressed_as(support),
        "event": night.title or "our bunco fundraiser",
        "date": spell(night.date),
        "cause": night.cause or "our cause",
        "raised": money(max(0, progress(night).raised)),
        "club": club,
        "gifts": _gifts(night, support, money, spell),
    }
    return _BLANK.sub(lambda blank: filled.get(blank[1].casefold(), blank[0]), wording)


def addressed_as(support: Support) -> str:
    """Return a giver's name, without the number that tells a guest from a namesake."""
    name = support.supporter.name
    return plain_name(name) if support.purchases else name


def _sums(
    support: Support, money: Callable[[Cents], str], spell: Callable[[date], str]
) -> list[str]:
    return [f"{money(support.kept_of(gift))} on {spell(gift.date)}" for gift in support.money]


def _gifts(
    night: Night, support: Support, money: Callable[[Cents], str], spell: Callable[[date], str]
) -> str:
    sums = _sums(support, money, spell)
    thanks = []
    if len(sums) == 1:
        thanks.append(f"your generous gift of {sums[0]}")
    elif sums:
        thanks.append(f"your generous gifts of {listed(sums)}, {money(support.given)} in all")
    if support.things:
        thanks.append(f"your kindness in giving {listed(map(_thing_words, support.things))}")
    if support.purchases:
        thanks.append(f"your generosity in {_purchase_thanks(support.purchases)}")
    openings = ("We are so grateful for", "Thank you, too, for", "And thank you for")
    sentences = [f"{opening} {words}." for opening, words in zip(openings, thanks, strict=False)]
    supporter = support.supporter
    if is_charity(night) or not support.has_given:  # a charity's note says the rest
        return " ".join(sentences)
    if supporter.in_return or supporter.return_value:
        value = supporter.return_value
        worth = f", which we value at {money(value)}" if value else ""
        benefit = supporter.in_return or "goods or services"
        sentences.append(f"As a small thank-you, you received {benefit}{worth}.")
    else:
        sentences.append("You gave freely, with no goods or services in return.")
    return " ".join(sentences)


def _thing_words(thing: Thing) -> str:
    if thing.day:
        return thing.what
    return f"“{thing.what}” for our {'raffle' if thing.is_basket else 'auction'}"


def _purchase_thanks(purchases: Sequence[Purchase]) -> str:
    kinds = Counter(purchase.benefit for purchase in purchases)
    acts = (
        (
            kinds["seat"],
            f"buying {kinds['seat']} seats" if kinds["seat"] > 1 else "buying a seat",
        ),
        (kinds["lot"], "bidding in our auction"),
        (kinds[None], "making a donation"),
    )
    return listed(words for number, words in acts if number)


def worths_wanted(night: Night, givers: Sequence[Support]) -> str:
    """Say which worths these givers' letters wait for, if any."""
    unknown = listed(map(valued_words, unknown_worths(night, givers)), most=5)
    return unknown and f"A registered charity's letter must give the worth of {unknown}."


def tax_note(
    night: Night,
    support: Support,
    money: Callable[[Cents], str],
    spell: Callable[[date], str] = day_name,
) -> str:
    """Write what IRS Publication 1771 asks of a receipt, but only for a registered charity.

    Refuse if it needs a worth that the secretary has not given.
    """
    if not is_charity(night):
        return ""
    if wanted := worths_wanted(night, [support]):
        raise Refusal(wanted)
    letter = night.event.letter
    lines = [f"{letter.charity} is a registered charity, number {letter.number}."]
    if support.has_given:
        lines.append(_gift_statement(night, support, money, spell))
    if support.purchases:
        lines.append(_purchase_statement(support.purchases, money, spell))
    if worth_in_return(night, support.supporter) or any(p.worth for p in support.purchases):
        lines.append(
            "Your deduction for federal income tax is limited to what you gave beyond the value "
            "of what you received."
        )
    return " ".join([*lines, "Please keep this letter for your tax records."])


def _gift_statement(
    night: Night, support: Support, money: Callable[[Cents], str], spell: Callable[[date], str]
) -> str:
    given = _sums(support, money, spell)
    for thing in support.things:
        what = thing.what if thing.day else f"“{thing.what}”"
        given.append(f"{what} on {spell(thing.day or night.date)}")
    supporter, received = support.supporter, f"It received from you {listed(given)}"
    if not (supporter.in_return or supporter.return_value):
        return f"{received}, and provided no goods or services in return for this contribution."
    worth = worth_in_return(night, supporter) or 0
    words = (
        f"{received}. In return you received {supporter.in_return or 'goods or services'}, "
        f"whose value we estimate in good faith at {money(worth)}."
    )
    if support.given > worth:
        words += f" Of your money, {money(support.given - worth)} is a gift."
    return words


def _purchase_statement(
    purchases: Sequence[Purchase], money: Callable[[Cents], str], spell: Callable[[date], str]
) -> str:
    paid, worth = sum(p.paid for p in purchases), sum(p.worth or 0 for p in purchases)
    days = sorted({purchase.day for purchase in purchases})
    when = f"on {spell(days[0])}"
    if len(days) > 1:
        when = f"between {spell(days[0])} and {spell(days[-1])}"
    seats = sum(purchase.benefit == "seat" for purchase in purchases)
    got = [count(seats, "seat")] if seats else []
    got += (f"“{purchase.name}”" for purchase in purchases if purchase.benefit == "lot")
    if not got:
        return f"You gave {money(paid)} {when}, and received no goods or services in return."
    return (
        f"You paid {money(paid)} {when}, and received {listed(got)}, whose value we estimate in "
        f"good faith at {money(worth)}. The other {money(paid - worth)} is a gift."
    )
