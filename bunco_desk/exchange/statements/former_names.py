"""Version 0.2 kept a row's fingerprint under the payer that these patterns read.

They serve only to know such a row again. Never change them.
"""

import re

_NAME = r"(?P<who>[^\W\d][^\d;#:]{1,60}?)"
_ENDS = r"(?= on \d| for |[ ;]+conf(irmation)? ?#| ref ?#|;| \S*\d|\s*$)"
_ZELLE = (
    re.compile(rf"(?:zelle|quickpay).{{0,30}}?\b(?:from|to):? {_NAME}{_ENDS}", re.IGNORECASE),
    re.compile(rf"zelle.{{0,60}}; ?{_NAME}{_ENDS}", re.IGNORECASE),
    re.compile(
        (
            r"(?:zelle|zel\b)[ *:-]*(?:(?:payment|transfer|credit|debit|received|sent|"
            rf"p2p)[ :-]*)*{_NAME}{_ENDS}"
        ),
        re.I,
    ),
)


def former_names(text: str, memo: str, *other_cells: str) -> tuple[str, ...]:
    """Return the name, or the blank, that 0.2 read in each cell that it may have gone by.

    It took one column for the description, and joined an OFX file's name and memo.
    """
    cells = text, f"{text} {memo}".strip(), *filter(None, (memo, *other_cells))
    return tuple(dict.fromkeys(map(_former_name, cells)))


def _former_name(text: str) -> str:
    matches = (pattern.search(text[:300]) for pattern in _ZELLE)
    return next((match["who"].strip(" ,") for match in matches if match), "")
