"""The people that one night file names."""

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_name, name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.exchange.json_fields import items, text


class Cast:
    """Numbers each name from 1, in the order met."""

    def __init__(self) -> None:
        self.names: dict[PersonId, str] = {}
        self.players: set[PersonId] = set()
        self.former: set[PersonId] = set()  # paid a prize, then corrected out of the night
        self.absent: set[PersonId] = set()
        self._by_key: dict[str, PersonId] = {}
        self._by_spelling: dict[str, PersonId] = {}

    def anyone(self, value: object) -> PersonId:
        spelling = text(value)
        if spelling not in self._by_spelling:
            name = clean_name(spelling)
            person = self._by_key.setdefault(name_key(name), len(self._by_key) + 1)
            self.names.setdefault(person, name)
            self._by_spelling[spelling] = person
        return self._by_spelling[spelling]

    def player(self, value: object) -> PersonId:
        person = self.anyone(value)
        if person not in self.players:
            raise Refusal(f"{self.names[person]} is not among the players.")
        return person

    def payee(self, value: object) -> PersonId:
        return self.anyone(value) if self.anyone(value) in self.former else self.player(value)

    def distinct_players(self, value: object) -> tuple[PersonId, ...]:
        people: set[PersonId] = set()
        for person in map(self.payee, items(value)):
            if person in people:
                raise Refusal(f"{self.names[person]} is named twice.")
            people.add(person)
        return tuple(sorted(people))
