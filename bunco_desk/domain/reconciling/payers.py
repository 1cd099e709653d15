"""Whom a name on a statement means, whatever its case, order or middle initial."""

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
    words = _words(name)
    long = [word for word in words if len(word) > 1]
    return tuple(sorted(long if len(long) > 1 else words))


class Payers:
    def __init__(self, people: Iterable[Person], remembered: Mapping[str, PersonId]) -> None:
        self._people = {person.id: person for person in people}
        self._named: defaultdict[tuple[str, ...], set[PersonId]] = defaultdict(set)
        for person in self._people.values():
            self._named[payer_key(person.name)].add(person.id)
        self._remembered = {payer_key(name): who for name, who in remembered.items()}

    def called(self, name: str) -> set[PersonId]:
        """Those whose own name it is. An initial counts only where both names have one."""
        initials = {word for word in _words(name) if len(word) == 1}

        def fits(who: PersonId) -> bool:
            hers = {word for word in _words(self._people[who].name) if len(word) == 1}
            return not (hers and initials) or hers == initials

        return set(filter(fits, self._named.get(payer_key(name), ()))) if name else set()

    def sure(self, name: str) -> PersonId | None:
        found = self.called(name)
        return (
            min(found)
            if len(found) == 1
            else None
            if found
            else self._remembered.get(payer_key(name))
        )

    def learn(self, name: str, who: PersonId) -> bool:
        """Whether that is new. Somebody's own name is never another's."""
        if not payer_key(name) or self.called(name) or self.sure(name) == who:
            return False
        self._remembered[payer_key(name)] = who
        return True

    def likely(self, name: str, among: Iterable[PersonId]) -> list[PersonId]:
        """Namesakes, a near spelling, or one of the same family."""
        words, found = _words(name), sorted(self.called(name))
        for who in among if words else ():
            hers = _words(self._people[who].name) or [""]
            is_near = fuzz.token_set_ratio(" ".join(words), " ".join(hers)) >= _ALIKE
            if who not in found and (is_near or (len(hers) > 1 and hers[-1] in words)):
                found.append(who)
        return found

    def in_note(self, note: str, among: Iterable[PersonId]) -> list[PersonId]:
        """Those whose first name it has."""
        words = set(re.findall(r"\w+", search_key(note)))
        return [who for who in among if words & set(_words(self._people[who].name)[:1])]
