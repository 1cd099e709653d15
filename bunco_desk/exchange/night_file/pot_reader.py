"""The `pot` of a night file."""

import re
from decimal import Decimal

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import clean_name
from bunco_desk.domain.model.pot import BASES, Award, Pot, Prize
from bunco_desk.domain.model.presets import MAX_PRIZES
from bunco_desk.exchange import json_fields as read
from bunco_desk.exchange.json_fields import Fields
from bunco_desk.exchange.night_file.cast import Cast

_POT_KEYS = (
    "pay_in",
    "set_aside",
    "unit",
    "ties",
    "unwon",
    "one_prize_each",
    "prizes",
    "split_unit",
)
_PRIZE_KEYS = ("name", "basis", "share", "amount", "gift")
_DECISION_KEYS = ("winners", "paid_to", "handed_over", "not_handed_to")


def read_pot(value: object, cast: Cast) -> Pot:
    fields, standard = Fields(value, _POT_KEYS), Pot()
    set_aside, percent = fields.get("set_aside", _set_aside, (0, None))
    listed = fields.get("prizes", read.items)
    if len(listed or ()) > MAX_PRIZES:
        raise Refusal(f"A night can have at most {MAX_PRIZES} prizes.")
    prizes = []
    for number, item in enumerate(listed or (), 1):
        with at(f"prize {number}"):
            prizes.append(_prize(Fields(item, _PRIZE_KEYS + _DECISION_KEYS), cast))
    return Pot(
        pay_in=fields.get("pay_in", read.amount, standard.pay_in),
        set_aside=set_aside,
        set_aside_percent=percent,
        unit=fields.get("unit", read.amount, standard.unit),
        ties=fields.get("ties", read.one_of("split", "roll_off"), standard.ties),
        unwon=fields.get("unwon", read.one_of("keep", "carry"), standard.unwon),
        one_prize_each=fields.get("one_prize_each", read.flag, standard.one_prize_each),
        prizes=standard.prizes if listed is None else tuple(prizes),
        split_unit=fields.get("split_unit", read.amount, standard.split_unit),
    )


def _set_aside(value: object) -> tuple[Cents, Decimal | None]:
    if isinstance(value, str) and value.strip().endswith("%"):
        digits = value.strip()[:-1].strip()
        if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,6})?", digits) or Decimal(digits) > 100:
            raise Refusal(f"{read.shown(value)} is not a percentage from 0 to 100.")
        return 0, Decimal(digits)
    return read.amount(value), None


def _share(value: object) -> Decimal:
    if isinstance(value, bool) or not re.fullmatch(r"[0-9]{1,7}(\.[0-9]{1,6})?", str(value)):
        raise Refusal(f"A share is a number like 4 or 12.5, not {read.shown(value)}.")
    return Decimal(str(value))


def _prize(fields: Fields, cast: Cast) -> Prize:
    def paid_to(value: object) -> Award:
        amounts = read.mapping(value)
        cast.distinct_players(list(amounts))
        return tuple(sorted((cast.payee(name), read.amount(n)) for name, n in amounts.items()))

    return Prize(
        name=fields.required("name", lambda name: clean_name(read.text(name), "A prize's name")),
        basis=fields.required("basis", read.one_of(*BASES)),
        share=fields.get("share", _share),
        amount=fields.get("amount", read.amount),
        gift=fields.get("gift", read.label),
        winners=fields.get("winners", cast.distinct_players, ()),
        paid_to=fields.get("paid_to", paid_to),
        handed_over=fields.get("handed_over", read.flag, True),
        held_for=fields.get("not_handed_to", cast.distinct_players, ()),
    )
