"""The club's people are looked for among the words of a bank's rows. An app names its payers."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.reconciling.bank_words import own_words, words_of
from bunco_desk.domain.reconciling.payers import Found, Payers, payer_key
from bunco_desk.domain.reconciling.statements import StatementRow

_MANY_NAMES = 3


class RowNames:
    """This says whom each row of one statement names, knowing what the bank writes on them all."""

    def __init__(
        self, rows: Sequence[StatementRow], payers: Payers, people: Mapping[PersonId, Person]
    ) -> None:
        self._payers = payers
        self._people = people
        self._found = {row.text: payers.found_in(row.text) for row in rows if row.text}
        self._holders = _holders(list(self._found.values()))
        self._on_many_rows = _on_many_rows(rows)

    def found_in(self, row: StatementRow) -> list[Found]:
        """Return the known names in a row's words, apart from the account holder's."""
        if row.text not in self._found:
            self._found[row.text] = self._payers.found_in(row.text)
        return [found for found in self._found[row.text] if not found.people & self._holders]

    def named(self, row: StatementRow) -> StatementRow:
        """Return the row as a payment of the one person whom it names, if it names one."""
        if not row.text or row.sort not in ("payment", "other", "transfer"):
            return row
        names = self.found_in(row)
        people = {found.people for found in names}
        if len(people) > 1:
            both = sorted(self._people[min(namesakes)].name for namesakes in people)
            doubt = row.doubt or f"It names {listed(both)}."
            return replace(row, who=listed(both, "or"), doubt=doubt)
        payer = next((found for found in names if found.is_together), None)
        if payer is None or _is_a_purchase(row, payer):
            return self._without_the_banks_words(row)
        if payer_key(row.who) == payer_key(payer.name):
            return replace(row, sort="payment")
        own_name = self._people[min(payer.people)].name
        is_own_name = len(payer.people) == 1 and self._payers.called(payer.name)
        return replace(row, sort="payment", who=own_name if is_own_name else payer.name.title())

    def _without_the_banks_words(self, row: StatementRow) -> StatementRow:
        if row.sort != "payment":
            return row
        if self._payers.called(row.who) & self._holders:
            return replace(row, who="")
        rest = [w for w in row.who.split() if not self._on_many_rows.intersection(words_of(w))]
        return replace(row, who=" ".join(rest)) if len(rest) > 1 else row

    def may_be_remembered(self, row: StatementRow) -> bool:
        """Return whether a `named` row's `who` is surely a name, and not the bank's own words."""
        if row.sort != "payment" or row.doubt:
            return False
        words = own_words(row.who)
        return not row.text or (len(words) > 1 and not self._on_many_rows.intersection(words))


def _is_a_purchase(row: StatementRow, payer: Found) -> bool:
    """Return whether money went to a business, beside whose name a cardholder's is printed."""
    names_another = not set(own_words(row.text)) <= set(words_of(payer.name))
    return row.amount < 0 and row.sort == "other" and names_another


def _holders(names_by_row: Sequence[Sequence[Found]]) -> set[PersonId]:
    """Return whoever is named beside two or more others in turn, as only the holder is."""
    companions: defaultdict[frozenset[PersonId], set[frozenset[PersonId]]] = defaultdict(set)
    for names in names_by_row:
        people = {found.people for found in names if found.is_together}
        if len(people) == 2:
            first, second = people
            companions[first].add(second)
            companions[second].add(first)
    return {who for people, others in companions.items() if len(others) > 1 for who in people}


def _on_many_rows(rows: Sequence[StatementRow]) -> set[str]:
    """Return the words that most of the payers' names have, which must be the bank's."""
    names = {payer_key(row.who) for row in rows if row.text and row.sort == "payment"}
    counts = Counter(word for name in names for word in set(name))
    return {word for word, n in counts.items() if n >= _MANY_NAMES and 2 * n > len(names)}
