"""This table lists the kinds of import: how each is told from the others, and what reads it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bunco_desk.domain.model.night import FIGURES
from bunco_desk.exchange.sheets.columns import meanings_of, title_words
from bunco_desk.exchange.sheets.loading import RawSheet
from bunco_desk.exchange.sheets.members import MembersReader
from bunco_desk.exchange.sheets.plan import Kind, Plan
from bunco_desk.exchange.sheets.reader import SheetReader
from bunco_desk.exchange.sheets.results import ResultsReader
from bunco_desk.exchange.statements.layouts import find_statement
from bunco_desk.exchange.statements.reader import StatementReader
from bunco_desk.exchange.tickets.reader import TicketsReader
from bunco_desk.exchange.tickets.sources import source_of

_SELLING = {"quantity", "order", "ticket_type", "price", "buyer", "buyer_first"}
_SCORING = re.compile(r"\b(rounds?|scores?|opponents?|opp|hand \d|game \d|set \d)\b")


@dataclass(frozen=True, slots=True)
class ImportKind:
    """An import kind has a label for the preview, a test for its sheets, and a reader.

    `claims` is given a header and its titles' meanings. `known_titles` overrules those meanings. A
    kind whose sheets are no list of names `finds` its own layout, and is told whether the secretary
    has said that the sheet is of this kind.
    """

    label: str
    claims: Callable[[Sequence[str], set[str]], object]
    reader: type[SheetReader]
    known_titles: Callable[[Sequence[str]], Mapping[str, str]] = lambda _: {}
    finds: Callable[[RawSheet, bool], Plan | None] = lambda *_: None


def _has_scores(header: Sequence[str], meanings: set[str]) -> bool:
    if meanings & {*FIGURES, "record", "night"}:
        return True
    if "date" in meanings and any("result" in meanings_of(t, "results") for t in header[:60]):
        return True
    scoring_titles = sum(bool(_SCORING.search(title_words(title)[0])) for title in header[:60])
    return scoring_titles > 1 or (
        scoring_titles == 1 and not meanings & {"email", "phone", *_SELLING}
    )


def _sells(header: Sequence[str], meanings: set[str]) -> bool:
    return bool(meanings & _SELLING or source_of(header).name)


# The first that claims a sheet has it.
KINDS: dict[Kind, ImportKind] = {
    "results": ImportKind("Past results", _has_scores, ResultsReader),
    "tickets": ImportKind("Tickets", _sells, TicketsReader, lambda h: source_of(h).titles),
    "statement": ImportKind("A statement", lambda *_: False, StatementReader, finds=find_statement),
    "members": ImportKind("Members", lambda *_: True, MembersReader),
}


def kind_of(header: Sequence[str], meanings: Sequence[str]) -> Kind:
    """Return the first kind that claims a sheet with this header."""
    return next(key for key, kind in KINDS.items() if kind.claims(header, set(meanings)))
