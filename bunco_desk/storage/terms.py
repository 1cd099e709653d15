"""Rules and pots are stored as JSON text. Whatever names a person is kept in rows instead."""

import json
from decimal import Decimal
from functools import lru_cache

from bunco_desk.domain.model.house_rules import rules_as_dict, rules_from_dict
from bunco_desk.domain.model.later_keys import later_keys
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.domain.model.rules import Rules


def rules_text(rules: Rules) -> str:
    return json.dumps(rules_as_dict(rules))


@lru_cache(maxsize=32)
def rules_of(text: str) -> Rules:
    return rules_from_dict(json.loads(text))


def pot_text(pot: Pot) -> str:
    prizes = [
        {
            "name": prize.name,
            "basis": prize.basis,
            "share": prize.share,
            "amount": prize.amount,
            "gift": prize.gift,
            "paid_differently": prize.paid_to is not None,
            "stands": prize.stands,
            "handed_over": prize.handed_over,
        }
        | ({} if prize.key in (0, place) else {"key": prize.key})  # a night's is at first its place
        for place, prize in enumerate(pot.prizes, 1)
    ]
    terms = {
        "pay_in": pot.pay_in,
        "set_aside": pot.set_aside,
        "set_aside_percent": pot.set_aside_percent,
        "unit": pot.unit,
        "ties": pot.ties,
        "unwon": pot.unwon,
        "one_prize_each": pot.one_prize_each,
        "prizes": prizes,
    }
    return json.dumps(terms | later_keys(pot), default=str)


@lru_cache(maxsize=32)
def pot_of(text: str) -> Pot:
    terms = json.loads(text)
    terms["set_aside_percent"] = _decimal(terms["set_aside_percent"])
    for prize in terms["prizes"]:
        prize["share"] = _decimal(prize["share"])
        prize["paid_to"] = () if prize.pop("paid_differently") else None
    terms["prizes"] = tuple(Prize(**prize) for prize in terms["prizes"])
    return Pot(**terms)


def _decimal(text: str | None) -> Decimal | None:
    return None if text is None else Decimal(text)
