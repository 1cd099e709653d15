"""This module finds whom a name on a statement means, whatever its case, order or initial."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

from rapidfuzz import fuzz, process

from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.reconciling.bank_words import BANK_WORDS, words_of

_ALIKE = 85
_MOST_WORDS = 10  # of those in one text that are anyone's; more is a list, and no payer
_JOINERS = ("and", "or")  # as in a joint account's name


@lru_cache(maxsize=2**16)
def payer_key(name: str) -> tuple[str, ...]:
    """Return a name's words in sorted order, without initials if two longer words remain."""
    words = words_of(name)
    long = [word for word in words if len(word) > 1]
    return tuple(sorted(long if len(long) > 1 else words))


@dataclass(frozen=True, slots=True)
class Found:
    """This is a known name among a text's words. If they stand apart, that may be chance."""

    name: str
    people: frozenset[PersonId]  # several are namesakes
    is_together: bool


def _without_bank_words(remembered: Mapping[str, PersonId]) -> dict[tuple[str, ...], PersonId]:
    """Key remembered names. Version 0.2 kept a bank's word in some, or as the whole of one."""
    as_kept = {
        payer_key(name): who
        for name, who in remembered.items()
        if not BANK_WORDS.issuperset(words_of(name))
    }
    trimmed = {
        tuple(word for word in key if word not in BANK_WORDS): who for key, who in as_kept.items()
    }
    return {key: who for key, who in trimmed.items() if len(key) > 1} | as_kept


class Payers:
    """This index knows people by their own names, and by `remembered` names that pay for them."""

    def __init__(self, people: Iterable[Person], remembered: Mapping[str, PersonId]) -> None:
        self._people = {person.id: person for person in people}
        self._named: defaultdict[tuple[str, ...], set[PersonId]] = defaultdict(set)
        for person in self._people.values():
            self._named[payer_key(person.name)].add(person.id)
        self._remembered = _without_bank_words(remembered)
        self._known_words = {word for key in (*self._named, *self._remembered) for word in key}
        self._resembling: dict[str, set[PersonId]] = {}

    def called(self, name: str) -> set[PersonId]:
        """Return those whose own name it is. An initial counts only where both names have one."""
        initials = {word for word in words_of(name) if len(word) == 1}

        def fits(who: PersonId) -> bool:
            own_initials = {word for word in words_of(self._people[who].name) if len(word) == 1}
            return not (own_initials and initials) or own_initials == initials

        return set(filter(fits, self._named.get(payer_key(name), ()))) if name else set()

    def sure(self, name: str) -> PersonId | None:
        """Return the one person of that name or, with none, whom the name is known to pay for."""
        namesakes = self.called(name)
        if not namesakes:
            return self._remembered.get(payer_key(name))
        return namesakes.pop() if len(namesakes) == 1 else None

    def learn(self, name: str, who: PersonId) -> bool:
        """Remember that a name pays for someone, and return whether that is new.

        Somebody's own name is never taken to be another's.
        """
        if not payer_key(name) or self.called(name) or self.sure(name) == who:
            return False
        self._remembered[payer_key(name)] = who
        self._known_words.update(payer_key(name))
        return True

    def found_in(self, text: str) -> list[Found]:
        """Return the known names of two words or more that are among a text's, in any order.

        A name that is only a part of a longer one that was found is left out.
        """
        words = [word for word in words_of(text) if word not in _JOINERS]
        found: list[Found] = []
        longer: list[set[int]] = []
        for places in self._places_of_names(words):
            name = " ".join(words[place] for place in places)
            around = words[max(0, places[0] - 1) : places[-1] + 2]
            name = " ".join([name, *(word for word in around if len(word) == 1 and word.isalpha())])
            people = self.called(name) or set(filter(None, [self.sure(name)]))
            if people and not any(set(places) < other for other in longer):
                between = [word for word in words[places[0] : places[-1] + 1] if len(word) > 1]
                is_together = len(between) <= len(places) + 1  # with room for a middle name
                found.append(Found(name, frozenset(people), is_together))
                if is_together:
                    longer.append(set(places))
        return found

    def _places_of_names(self, words: list[str]) -> Iterator[tuple[int, ...]]:
        """Yield each choice of the words that makes a known name, the longest first."""
        known = [n for n, word in enumerate(words) if len(word) > 1 and word in self._known_words]
        for length in range(min(len(known), _MOST_WORDS), 1, -1):
            for places in combinations(known[:_MOST_WORDS], length):
                key = tuple(sorted(words[place] for place in places))
                if key in self._named or key in self._remembered:
                    yield places

    def likely(self, name: str, among: Iterable[PersonId]) -> list[PersonId]:
        """Return the name's namesakes, then those `among` with a near spelling or its surname."""
        namesakes = self.called(name)
        resembling = self.resembling(name) - namesakes
        return [*sorted(namesakes), *(who for who in dict.fromkeys(among) if who in resembling)]

    def resembling(self, name: str) -> set[PersonId]:
        """Return those whose name is spelled nearly like this one, or whose surname is in it."""
        if name not in self._resembling:
            near = process.extract(
                " ".join(words_of(name)),
                self._spellings,
                scorer=fuzz.token_set_ratio,
                score_cutoff=_ALIKE,
                limit=None,
            )
            family = (self._by_surname.get(word, ()) for word in words_of(name))
            self._resembling[name] = {who for _, _, who in near}.union(*family)
        return self._resembling[name]

    def in_note(self, note: str, among: Iterable[PersonId]) -> list[PersonId]:
        """Return those `among` whose first name is in the note."""
        named = self.with_first_name_in(note)
        return [who for who in among if who in named]

    def with_first_name_in(self, note: str) -> set[PersonId]:
        words = (*words_of(note), *words_of(note.replace("'", " ").replace("’", " ")))
        return {who for word in words for who in self._by_first_name.get(word, ())}

    @cached_property
    def _spellings(self) -> dict[PersonId, str]:
        return {who: " ".join(words_of(person.name)) for who, person in self._people.items()}

    @cached_property
    def _by_first_name(self) -> dict[str, list[PersonId]]:
        return self._by_word(slice(0, 1), least_words=1)

    @cached_property
    def _by_surname(self) -> dict[str, list[PersonId]]:
        return self._by_word(slice(-1, None), least_words=2)

    def _by_word(self, which: slice, least_words: int) -> dict[str, list[PersonId]]:
        index = defaultdict(list)
        for who, person in self._people.items():
            if len(words := words_of(person.name)) >= least_words:
                index[words[which][0]].append(who)
        return index
