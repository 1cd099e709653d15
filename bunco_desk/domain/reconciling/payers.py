"""This module finds whom a name on a statement means, whatever its case, order or initial."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from rapidfuzz import fuzz

from bunco_desk.domain.basics.names import plain_name, search_key
from bunco_desk.domain.basics.people import Person, PersonId

_ALIKE = 85


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", search_key(plain_name(name)).replace("'", ""))


def payer_key(name: str) -> tuple[str, ...]:
    """Return a name's words in sorted order, without initials if two longer words remain."""
    words = _words(name)
    long = [word for word in words if len(word) > 1]
    return tuple(sorted(long if len(long) > 1 else words))


class Payers:
    """This index knows people by their own names, and by `remembered` names that pay for them."""

    def __init__(self, people: Iterable[Person], remembered: Mapping[str, PersonId]) -> None:
        self._people = {person.id: person for person in people}
        self._named: defaultdict[tuple[str, ...], set[PersonId]] = defaultdict(set)
        for person in self._people.values():
            self._named[payer_key(person.name)].add(person.id)
        self._remembered = {payer_key(name): who for name, who in remembered.items()}

    def called(self, name: str) -> set[PersonId]:
        """Return those whose own name it is. An initial counts only where both names have one."""
        initials = {word for word in _words(name) if len(word) == 1}

        def fits(who: PersonId) -> bool:
            own_initials = {word for word in _words(self._people[who].name) if len(word) == 1}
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
        return True

    def likely(self, name: str, among: Iterable[PersonId]) -> list[PersonId]:
        """Return the name's namesakes, then those `among` with a near spelling or its surname."""
        words = _words(name)
        people = sorted(self.called(name))
        if not words:
            return people
        for who in among:
            own_words = _words(self._people[who].name) or [""]
            is_near = fuzz.token_set_ratio(" ".join(words), " ".join(own_words)) >= _ALIKE
            is_family = len(own_words) > 1 and own_words[-1] in words
            if who not in people and (is_near or is_family):
                people.append(who)
        return people

    def in_note(self, note: str, among: Iterable[PersonId]) -> list[PersonId]:
        """Return those `among` whose first name is in the note."""
        words = set(re.findall(r"\w+", search_key(note)))
        return [who for who in among if words & set(_words(self._people[who].name)[:1])]
