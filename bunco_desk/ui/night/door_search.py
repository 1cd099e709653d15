"""The door's search finds who is meant by a typed name, and who may be meant by a misspelt one."""

from collections.abc import Container, Mapping
from functools import cached_property

from bunco_desk.domain.basics.name_search import (
    Found,
    find_name,
    findable_name,
    with_namesakes_asked,
)
from bunco_desk.domain.basics.near_names import NearNames
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.services.fundraiser.fundraisers import is_unnamed


class DoorSearch:
    """This searches the club's people. It is kept for as long as they stay the same."""

    def __init__(self, people: Mapping[PersonId, Person]) -> None:
        self.people = people
        self.names = {person.id: findable_name(person) for person in people.values()}

    def find(self, typed: str, awaited: Container[PersonId]) -> Found[PersonId]:
        """Find a name. Those who are expected and not yet here are the likeliest to be meant."""
        unlikely = {who for who in self.names if who not in awaited}
        search = find_name(typed, self.names, unlikely)
        if search.sure is None:  # a ticket's holder comes before the guests who bear that name
            unnamed = {who for who in search.matches if is_unnamed(self.people[who])}
            if unnamed:
                search = find_name(typed, self.names, unlikely | unnamed)
        return with_namesakes_asked(search, typed, self.names, awaited)

    def near(self, typed: str) -> list[PersonId]:
        """Return those whose name this may be a misspelling of."""
        return [self._by_name[name] for name in self._near_names.meant_by(typed)]

    @cached_property
    def _by_name(self) -> dict[str, PersonId]:
        return {person.name: person.id for person in self.people.values() if not is_unnamed(person)}

    @cached_property
    def _near_names(self) -> NearNames:
        return NearNames(self._by_name)
