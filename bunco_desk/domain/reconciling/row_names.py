"""The club's people are looked for among the words of a bank's rows. An app names its payers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.reconciling.bank_words import BANK_WORDS, own_words, words_of
from bunco_desk.domain.reconciling.identity import names_a_payer
from bunco_desk.domain.reconciling.payers import Found, Payers, payer_key
from bunco_desk.domain.reconciling.statements import StatementRow

_MANY = 3  # rows, or names
_JOINERS = {"and", "or"}  # as in a joint account's name


class RowNames:
    """This says whom each row of one statement names, knowing what the bank writes on them all."""

    def __init__(
        self, rows: Sequence[StatementRow], payers: Payers, people: Mapping[PersonId, Person]
    ) -> None:
        self._payers = payers
        self._people = people
        self._found = {row.text: payers.found_in(row.text) for row in rows if row.text}
        loose = [row for row in rows if names_a_payer(row) and row.text and not row.is_directed]
        self._holders = _holders(list(self._found.values())) | self._on_most_of(loose)
        self._on_many_names = _on_most({payer_key(row.who) for row in rows if _is_a_payment(row)})
        # Where the bank does not say which words are the name, more of them may be its own.
        self._on_most_loose_rows = _on_most([own_words(row.text) for row in loose])
        self._in_loose_rows = self._on_many_names.union(
            self._beside_people(loose),
            self._on_most_loose_rows,
            *(words_of(people[who].name) for who in self._holders),
        )
        self._names_differ = len({payer_key(row.who) for row in loose if _is_a_payment(row)}) > 1

    def _on_most_of(self, rows: Sequence[StatementRow]) -> set[PersonId]:
        """Return whoever is on most of the rows, beside different names, as only the holder is."""
        beside: defaultdict[frozenset[PersonId], list[frozenset[str]]] = defaultdict(list)
        for row in rows:
            named = {found.people: found.name for found in self._found[row.text]}
            for people, name in named.items():
                beside[people].append(frozenset(own_words(row.text)) - set(words_of(name)))
        holders: set[PersonId] = set()
        for people, others in beside.items():
            common = frozenset.intersection(*others)
            names = {words for words in others if len(words - common) > 1}
            if len(names) > 1 and len(others) >= _MANY and 2 * len(others) > len(rows):
                holders |= people
        return holders

    def _beside_people(self, rows: Sequence[StatementRow]) -> set[str]:
        """Return the words that stand beside a payer's name, and so are nobody's name."""
        words: set[str] = set()
        for row in rows:
            names = [found.name for found in self.found_in(row) if found.is_together]
            if names and _JOINERS.isdisjoint(words_of(row.text)):
                words |= set(own_words(row.text)) - set(words_of(" ".join(names)))
        return words

    def _banks_words(self, row: StatementRow) -> set[str]:
        return self._on_many_names if row.is_directed else self._in_loose_rows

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
        if payer is None or _is_a_purchase(row, payer) or self._follows_a_name(row, payer):
            return self._without_the_banks_words(row)
        if self._may_be_the_banks(row, payer):
            doubt = f"The bank writes “{payer.name.title()}” on most rows, so it may be no name."
            row = replace(row, doubt=row.doubt or doubt)
        if payer_key(row.who) == payer_key(payer.name):
            return replace(row, sort="payment")
        own_name = self._people[min(payer.people)].name
        is_own_name = len(payer.people) == 1 and self._payers.called(payer.name)
        return replace(row, sort="payment", who=own_name if is_own_name else payer.name.title())

    def _may_be_the_banks(self, row: StatementRow, payer: Found) -> bool:
        """Return whether a remembered name has turned out to be on most of the bank's rows."""
        is_on_most = self._on_most_loose_rows.issuperset(words_of(payer.name))
        return is_on_most and not (row.is_directed or self._payers.called(payer.name))

    def _follows_a_name(self, row: StatementRow, payer: Found) -> bool:
        """Return whether the bank names someone else first, so that the rest is that one's note."""
        words = own_words(row.who)
        before = list(takewhile(lambda word: word not in words_of(payer.name), words))
        others = set(before) - self._on_many_names
        is_joint = "&" in row.who or not _JOINERS.isdisjoint(before)
        return row.is_directed and len(before) < len(words) and len(others) > 1 and not is_joint

    def _without_the_banks_words(self, row: StatementRow) -> StatementRow:
        """Name a stranger by the first words that are neither the bank's nor the holder's."""
        if not names_a_payer(row):
            return row
        banks_words = self._banks_words(row)
        is_holder = bool(self._payers.called(row.who) & self._holders)
        if not is_holder and banks_words.isdisjoint(words_of(row.who)):
            return row
        for stretch in (row.who, *row.text.split(" # ")):
            rest = " ".join(
                word
                for word in stretch.split()
                if banks_words.isdisjoint(words_of(word)) and word.casefold() not in BANK_WORDS
            )
            if len(own_words(rest)) > 1 and not self._payers.called(rest) & self._holders:
                return replace(row, who=rest)
        return replace(row, who="") if is_holder else row

    def may_be_remembered(self, row: StatementRow) -> bool:
        """Return whether a `named` row's `who` is surely a name, and not the bank's own words."""
        if row.sort != "payment" or row.doubt:
            return False
        if not row.text:
            return True
        # Zelle names its payers. Other rows may name nobody, unless their words are seen to vary.
        if not (row.is_directed or row.method == "zelle" or self._names_differ):
            return False
        words, banks_words = own_words(row.who), self._banks_words(row)
        rest = set() if row.is_directed else set(own_words(row.text)) - {*words, *banks_words}
        return len(words) > 1 and banks_words.isdisjoint(words) and len(rest) < 2


def _is_a_payment(row: StatementRow) -> bool:
    return bool(row.text) and row.sort == "payment"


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


def _on_most(texts: Collection[Sequence[str]]) -> set[str]:
    """Return the words that most of these have, which must be the bank's."""
    counts = Counter(word for words in texts for word in set(words))
    return {word for word, n in counts.items() if n >= _MANY and 2 * n > len(texts)}
