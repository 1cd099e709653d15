"""These are the words that banks write, so that what is left of a description may be a name.

No bank's wording is parsed. A word that is missing here makes a stranger's name untidy, and never
hides one of the club's people, who are looked for among all the words.
"""

import re
from functools import lru_cache

from bunco_desk.domain.basics.names import plain_name, search_key


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


BETWEEN_PEOPLE = _set_of("zelle zel quickpay p2p popmoney interac etransfer etrf osko payid")
ELECTRONIC = _set_of(
    "ach eft wire direct directdep directdebit electronic external ppd ccd payroll merchant bacs "
    "sepa interest int intrst dividend div"
)
BY_CARD = _set_of("pos purchase card checkcard chkcard bankcard crd visa mastercard recurring")
AT_THE_COUNTER = _set_of("atm branch teller counter mobile remote night cash check checks cheque")
FROM_AFAR = _set_of("online internet web instant payment pmt from")
DEPOSIT = _set_of("deposit deposits dep edeposit lodgement counter")
WITHDRAWAL = _set_of("withdrawal withdrwl wd")
TRANSFER = _set_of("transfer xfer trf tfr trnsfr")
OWN_ACCOUNT = _set_of("savings saving sav checking chk chequing share shares mma")
CHECK = _set_of("check cheque ck chq draft checkpymt checkpaymt")
RETURNED = _set_of(
    "return returned rtn rtnd ret retn retd chargeback chgbk nsf dishonored dishonour dishonoured "
    "unpaid bounced"
)
GIVEN_BACK = _set_of("return returned refund reversal reversed rebate reward rewards")
FEE = _set_of("fee fees srvchg surcharge")
_OTHERS = _set_of(
    "from to for on at by via of the in with payment payments pmt pymt paid pay sent send received "
    "receive rcvd recd credit cr debit db dr money funds online internet web instant business "
    "personal person bank banking account acct id ref reference conf confirmation number no num "
    "nbr transaction trans txn trace type des descr desc entry indn ind name orig co sec date "
    "item items deposited regular customer misc miscellaneous other memo adjustment download "
    "incoming outgoing in out pending authorized back charge service monthly maintenance td usd"
)
BANK_WORDS = frozenset().union(
    *(BETWEEN_PEOPLE, ELECTRONIC, BY_CARD, AT_THE_COUNTER, DEPOSIT, WITHDRAWAL, TRANSFER),
    *(OWN_ACCOUNT, CHECK, RETURNED, FEE, _OTHERS),
)


@lru_cache(maxsize=2**16)
def words_of(text: str) -> tuple[str, ...]:
    """Return the words of a name or a description, with no case, accents or apostrophes."""
    return tuple(re.findall(r"[^\W_]+", search_key(plain_name(text)).replace("'", "")))


def own_words(text: str) -> list[str]:
    """Return the words that may name someone: all but codes, initials and the bank's own."""
    return [w for w in words_of(text) if len(w) > 1 and w.isalpha() and w not in BANK_WORDS]
