"""A bank's words about a row say what sort of row it is, and whom it names.

The sort goes by which words are there, in any order, and not by any one bank's wording.
"""

import re
from dataclasses import replace

from bunco_desk.domain.reconciling import bank_words as vocabulary
from bunco_desk.domain.reconciling.bank_words import own_words, words_of
from bunco_desk.domain.reconciling.statements import StatementRow
from bunco_desk.exchange.statements.former_names import former_name
from bunco_desk.exchange.statements.parties import Party, party_in

_SELLERS = {
    "Venmo": "venmo",
    "PayPal": "paypal",
    "Cash App": r"cash ?app",
    "Square": r"square inc|squareup|^square\b|(ach|deposit|credit) square\b",
    **{
        name: name.replace(" ", " ?")
        for name in (
            "Eventbrite",
            "Zeffy",
            "Givebutter",
            "Humanitix",
            "Stripe",
            "Ticket Tailor",
            "Cheddar Up",
        )
    },
}
_TO_AN_APP = re.compile(r"transfer|add ?(funds|cash|money)", re.IGNORECASE)
# Each of these phrases means one word of the vocabulary, and not the words that it is made of.
_PHRASES = {
    r"\bcheck ?card\b": "card",
    r"\bcharged? ?back\b": "chargeback",
    r"\be[- ]transfer\b|\bperson[- ]to[- ]person\b": "etransfer",
    r"\b(service|svc|item|maintenance|nsf|bank) (charge|chg)s?\b": "fee",
    r"\bpayment\W+(received\W+)?thank you\b": "transfer",  # as a card's statement has it
    r"\bshare draft\b": "check",
    r"\bdeposited (item|check) (reversal|reversed)|\bdeposit (reversal|reversed)": "returned",
}
_CHECKS_NUMBER = re.compile(
    r"\b(?:che(?:ck|que)\w*|ck|chk|chq|draft)(?: paid)? ?"
    r"(?:#|no\.?|number)?:? ?(\d{1,10})\b(?![/-])",
    re.IGNORECASE,
)


def described(
    row: StatementRow, text: str, memo: str = "", payer: str = "", kind: str = ""
) -> StatementRow:
    """Fill in who and what a row is, from the bank's description and its other columns of words.

    `payer` is from a column of the other party's name, and `kind` is the bank's type for the row.
    """
    row = replace(row, former_who=former_name(text or memo))
    party = party_in(text, row.amount > 0)
    in_column = party_in(payer, row.amount > 0)
    is_between_people = _words(f"{text} {kind}") & vocabulary.BETWEEN_PEOPLE
    if in_column.name:
        party = replace(
            in_column, note=party.note or memo, banks_text=f"{party.banks_text} {payer}"
        )
    elif party.is_directed or (is_between_people and len(own_words(party.name)) > 1):
        party = replace(party, note=f"{party.note} {memo}".strip())  # it is the payer's own
    else:
        party = party_in(f"{text}; {memo}", row.amount > 0)
    shown = next(filter(own_words, (payer, text, memo)), text or memo or kind)
    return _sorted(replace(row, note=shown), shown, _words(f"{party.banks_text} {kind}"), party)


def _words(text: str) -> set[str]:
    for phrase, word in _PHRASES.items():
        text = re.sub(phrase, word, text, flags=re.IGNORECASE)
    return set(words_of(text))


def _sorted(row: StatementRow, text: str, words: set[str], party: Party) -> StatementRow:
    """Give the row its sort. The earlier tests are those that a wording cannot mean otherwise."""
    is_money_out = row.amount < 0
    if words & vocabulary.BETWEEN_PEOPLE and (party.name or not words & vocabulary.FEE):
        is_zelle = bool(words & {"zelle", "zel", "quickpay"})
        return replace(_payment(row, party), method="zelle" if is_zelle else "other")
    seller = _seller_in(party.banks_text)
    if seller and (not is_money_out or _TO_AN_APP.search(party.banks_text)):
        return replace(row, sort="transfer", seller=seller, reference="", is_electronic=True)
    is_by_card = bool(words & vocabulary.BY_CARD)
    is_electronic = bool(seller or words & (vocabulary.ELECTRONIC | vocabulary.TRANSFER))
    number = row.reference or next(iter(_CHECKS_NUMBER.findall(party.banks_text)), "").lstrip("0")
    if is_money_out and words & vocabulary.FEE and (not number or words & vocabulary.RETURNED):
        return replace(row, sort="fee", who=text, reference="")
    if is_money_out and words & vocabulary.RETURNED and not is_by_card:
        return replace(row, sort="returned", reference=number, text=party.words)
    is_a_check = words & vocabulary.CHECK and (number or not party.name) and not is_by_card
    if is_money_out and (row.reference or is_a_check):
        return replace(row, sort="other", method="check", reference=number)
    row = replace(row, reference="")
    if not is_electronic and _is_at_the_counter(row, words, party):
        return replace(row, sort="deposit")
    row = replace(row, is_electronic=is_electronic or is_by_card)
    is_own_account = not vocabulary.OWN_ACCOUNT.isdisjoint(words_of(party.words))
    is_named = party.is_directed and len(own_words(party.name)) > 1 and not is_own_account
    if is_named and (not is_money_out or words & vocabulary.TRANSFER):
        return replace(_payment(row, party), is_electronic=row.is_electronic)
    if words & vocabulary.TRANSFER:
        return replace(row, sort="transfer", text="" if is_own_account else party.words)
    who = text if is_money_out else party.name or text
    return replace(row, sort="other", who="" if seller else who, text=party.words)


def _seller_in(text: str) -> str:
    return next((name for name, words in _SELLERS.items() if re.search(words, text, re.I)), "")


def _payment(row: StatementRow, party: Party) -> StatementRow:
    row = replace(row, who=party.name, text=party.words, note=party.note)
    return replace(row, sort="payment", reference="", is_electronic=True)


def _is_at_the_counter(row: StatementRow, words: set[str], party: Party) -> bool:
    """Some banks write “Deposit” or “Withdrawal” on every row, so that word alone is not enough."""
    if "atm" in words:
        return True
    says_nothing_else = not (party.name or words & vocabulary.BY_CARD)
    if row.amount < 0:
        return bool(words & vocabulary.WITHDRAWAL) and says_nothing_else
    says_where = bool(words & vocabulary.AT_THE_COUNTER)
    return bool(words & vocabulary.DEPOSIT) and (says_where or says_nothing_else)
