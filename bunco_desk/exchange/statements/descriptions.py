"""A bank's words about a row say what sort of row it is, and whom it names.

The sort goes by which words are there, in any order, and not by any one bank's wording.
"""

import re
from dataclasses import replace

from bunco_desk.domain.reconciling import bank_words as vocabulary
from bunco_desk.domain.reconciling.bank_words import own_words, words_of
from bunco_desk.domain.reconciling.statements import StatementRow
from bunco_desk.exchange.statements.former_names import former_names
from bunco_desk.exchange.statements.parties import Party, is_only_a_name, party_in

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
_ANY_SELLER = re.compile("|".join(_SELLERS.values()), re.IGNORECASE)
_TO_AN_APP = re.compile(r"transfer|add ?(funds|cash|money)", re.IGNORECASE)
# Each of these phrases means one word of the vocabulary, and not the words that it is made of.
_PHRASES = {
    r"\bcheck ?card\b": "card",
    r"\bcharged? ?back\b": "chargeback",
    r"\be[- ]transfer\b|\bperson[- ]to[- ]person\b": "etransfer",
    r"\bpayment\W+(received\W+)?thank you\b": "transfer",  # as a card's statement has it
    r"\b(service|svc|item|check|cheque|maintenance|nsf|bank) (charge|chg)s?\b": "fee",
    r"\bshare draft\b": "check",
    r"\bdeposited (item|check) (reversal|reversed)|\bdeposit (reversal|reversed)": "returned",
}
_ANY_PHRASE = re.compile("|".join(_PHRASES), re.IGNORECASE)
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
    former = former_names(text, memo, payer, kind)
    memo = "" if memo in text else memo
    party = _other_party(text, memo, payer, kind, is_money_in=row.amount > 0)
    shown = next(filter(own_words, (payer, text, memo)), text or memo or kind)
    row = replace(row, note=shown, is_directed=party.is_directed, former_names=former)
    words = _words(f"{party.banks_text} {kind}")
    is_given_back = (words & vocabulary.GIVEN_BACK).difference(words_of(party.note))
    if row.amount > 0 and is_given_back and not _seller_in(party.banks_text):
        return _given_back(row, shown, words, party)
    return _sorted(row, shown, words, party)


def _other_party(text: str, memo: str, payer: str, kind: str, is_money_in: bool) -> Party:
    """Find who is at the other end. Once they are named, a memo is their own note."""
    party = party_in(text, is_money_in)
    if payer and (in_column := party_in(payer, is_money_in)).name:
        note = party.note or memo or "".join(re.findall(r"(?i)\bfor\b.*", text))
        banks_text = f"{party.banks_text} {payer}"
        return replace(in_column, note=note, is_directed=True, banks_text=banks_text)
    is_between_people = _words(f"{text} {kind}") & vocabulary.BETWEEN_PEOPLE
    if party.is_directed or (is_between_people and len(own_words(party.name)) > 1):
        return replace(party, note=f"{party.note} {memo}".strip())
    with_memo = party_in(f"{text}; {memo}", is_money_in)
    if is_money_in and is_only_a_name(text) and not with_memo.is_directed:
        return replace(party, note=memo, banks_text=with_memo.banks_text)
    return with_memo


def _given_back(row: StatementRow, text: str, words: set[str], party: Party) -> StatementRow:
    """Sort money that came back. It is no deposit, and whoever is named has not surely paid it."""
    if words & vocabulary.BETWEEN_PEOPLE or party.is_directed:
        doubt = row.doubt or "The bank's words say that this money was given back."
        return replace(_sorted(row, text, words, party), doubt=doubt)
    return replace(row, sort="other", who=text, reference="", is_electronic=True)


def _words(text: str) -> set[str]:
    for phrase, word in _PHRASES.items() if _ANY_PHRASE.search(text) else ():
        text = re.sub(phrase, word, text, flags=re.IGNORECASE)
    return set(words_of(text))


def _sorted(row: StatementRow, text: str, words: set[str], party: Party) -> StatementRow:
    """Give the row its sort. The earlier tests are those that a wording cannot mean otherwise."""
    is_money_out = row.amount < 0
    if words & vocabulary.BETWEEN_PEOPLE and (party.name or not words & vocabulary.FEE):
        is_zelle = bool(words & {"zelle", "zel", "quickpay"})
        return _payment(row, party, "zelle" if is_zelle else "other", is_electronic=True)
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
    says_check = bool(words & vocabulary.CHECK)
    if row.reference:  # some banks number every row
        is_a_check = says_check or not is_by_card
    elif says_check:
        is_a_check = bool(number or not party.name) and not is_by_card
    else:
        is_a_check = bool(number) and not (party.name or is_by_card or is_electronic)
    if is_money_out and is_a_check:
        return replace(row, sort="other", method="check", reference=number)
    row = replace(row, reference="")
    if not is_electronic and _is_at_the_counter(row, words, party):
        return replace(row, sort="deposit")
    row = replace(row, is_electronic=is_electronic or is_by_card)
    is_own_account = not vocabulary.OWN_ACCOUNT.isdisjoint(words_of(party.words))
    is_named = party.is_directed and len(own_words(party.name)) > 1 and not is_own_account
    if is_named and (not is_money_out or words & vocabulary.TRANSFER):
        return _payment(row, party, row.method, row.is_electronic)
    if words & vocabulary.TRANSFER:
        return replace(row, sort="transfer", text="" if is_own_account else party.words)
    who = text if is_money_out else party.name or text
    note = row.note if is_money_out else party.note or row.note
    return replace(row, sort="other", who="" if seller else who, text=party.words, note=note)


def _seller_in(text: str) -> str:
    if not _ANY_SELLER.search(text):
        return ""
    return next((name for name, words in _SELLERS.items() if re.search(words, text, re.I)), "")


def _payment(row: StatementRow, party: Party, method: str, is_electronic: bool) -> StatementRow:
    return replace(
        row,
        sort="payment",
        who=party.name,
        text=party.words,
        note=party.note,
        reference="",
        method=method,
        is_electronic=is_electronic,
    )


def _is_at_the_counter(row: StatementRow, words: set[str], party: Party) -> bool:
    """Some banks write “Deposit” or “Withdrawal” on every row, so that word alone is not enough."""
    if "atm" in words:
        return "purchase" not in words
    says_nothing_else = not (party.name or words & (vocabulary.BY_CARD | vocabulary.FROM_AFAR))
    if row.amount < 0:
        return bool(words & vocabulary.WITHDRAWAL) and says_nothing_else
    says_where = bool(words & vocabulary.AT_THE_COUNTER) and "payment" not in words
    return bool(words & vocabulary.DEPOSIT) and (says_where or says_nothing_else)
