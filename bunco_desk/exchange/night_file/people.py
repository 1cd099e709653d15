"""The people whom one night file names are numbered here, and each name is checked."""

from collections.abc import Iterable

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.names import clean_name, name_key
from bunco_desk.domain.basics.people import PersonId


class FilePeople:
    """Each name gets a number from 1, in the order met. The club's own ids come later."""

    def __init__(self) -> None:
        self.names: dict[PersonId, str] = {}
        self.players: set[PersonId] = set()
        self.former: set[PersonId] = set()  # paid a prize, then corrected out of the night
        self.absent: set[PersonId] = set()
        self._by_key: dict[str, PersonId] = {}
        self._by_spelling: dict[str, PersonId] = {}

    def anyone(self, spelling: str, /) -> PersonId:
        """Return the number of someone who need not have played, such as the host."""
        if spelling not in self._by_spelling:
            name = clean_name(spelling)
            person = self._by_key.setdefault(name_key(name), len(self._by_key) + 1)
            self.names.setdefault(person, name)
            self._by_spelling[spelling] = person
        return self._by_spelling[spelling]

    def named_under(self, key: str, spelling: str | None) -> PersonId | None:
        """Return whoever an optional key names. A refusal names the key."""
        with at(key):
            return None if spelling is None else self.anyone(spelling)

    def player(self, spelling: str, /) -> PersonId:
        person = self.anyone(spelling)
        if person not in self.players:
            raise Refusal(f"{self.names[person]} is not among the players.")
        return person

    def payee(self, spelling: str, /) -> PersonId:
        """Return someone who can have won a prize: a player, or a former one."""
        person = self.anyone(spelling)
        return person if person in self.former else self.player(spelling)

    def distinct_payees(self, spellings: Iterable[str]) -> tuple[PersonId, ...]:
        people: set[PersonId] = set()
        for person in map(self.payee, spellings):
            if person in people:
                raise Refusal(f"{self.names[person]} is named twice.")
            people.add(person)
        return tuple(sorted(people))
