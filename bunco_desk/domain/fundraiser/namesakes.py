"""Two guests of one name are told apart by something that each of them would know."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from bunco_desk.domain.basics.names import name_key, plain_name
from bunco_desk.domain.basics.people import ROLES, Person, PersonId
from bunco_desk.domain.model.night import Night

_PHONE_ENDING = 4  # digits


def telling_details(night: Night, people: Mapping[PersonId, Person]) -> dict[PersonId, str]:
    """Return a short detail, like "With Joan Smith", for each person who has a namesake.

    It is the first of the person's details that no namesake shares. A club night has none.
    """
    details = {}
    for group in _namesakes(people) if night.kind == "fundraiser" else ():
        known = {person.id: _details(night, person, people) for person in group}
        uses = Counter(detail.casefold() for found in known.values() for detail in found)
        for person, found in known.items():
            if own := [detail for detail in found if uses[detail.casefold()] == 1]:
                details[person] = own[0]
    return details


def details_by_name(night: Night, people: Mapping[PersonId, Person]) -> dict[str, str]:
    """Return the telling details by name, for a field in which names are typed."""
    return {people[who].name: detail for who, detail in telling_details(night, people).items()}


def not_told_apart(night: Night, people: Mapping[PersonId, Person], name: str) -> list[Person]:
    """Return the people of this name whom no detail tells from one another, if there are any."""
    details, key = telling_details(night, people), name_key(plain_name(name))
    named = (person for person in people.values() if name_key(plain_name(person.name)) == key)
    alike = [person for person in named if person.id not in details]
    return alike if len(alike) > 1 and night.kind == "fundraiser" else []


def namesakes_in_order(
    found: Sequence[PersonId], people: Mapping[PersonId, Person]
) -> list[PersonId]:
    """Put those of one name together, and always in the order in which the club met them."""
    keys = {person: name_key(plain_name(people[person].name)) for person in found}
    places = {key: place for place, key in enumerate(dict.fromkeys(keys.values()))}
    return sorted(found, key=lambda person: (places[keys[person]], person))


def with_detail(name: str, detail: str | None) -> str:
    """Return a name as a list shows it, with its telling detail if it has one."""
    return f"{name} · {detail}" if detail else name


def _namesakes(people: Mapping[PersonId, Person]) -> list[list[Person]]:
    """Group the people of one name. All but the first of them have a number after it."""
    by_name: defaultdict[str, list[Person]] = defaultdict(list)
    if any(person.name.endswith(")") for person in people.values()):
        for person in people.values():
            by_name[name_key(plain_name(person.name))].append(person)
    return [group for group in by_name.values() if len(group) > 1]


def _details(night: Night, person: Person, people: Mapping[PersonId, Person]) -> list[str]:
    """List what is known of a person, starting with what is easiest to ask at a door."""
    held = night.event.held
    ticket = held.get(person.id)
    guests = (t.holder for t in held.values() if t.buyer == person.id)
    company = (ticket.buyer if ticket else None, person.couple_with, *guests)
    own_name = name_key(plain_name(person.name))
    names = (people[other].name for other in filter(None, company))
    details = [f"With {name}" for name in names if not name_key(name).startswith(own_name)]
    if digits := re.sub(r"\D", "", person.phone or ""):
        details.append(f"Phone ends {digits[-_PHONE_ENDING:]}")
    details += [person.email or "", person.address.partition("\n")[0]]
    if ticket:
        details += [ticket.type, ticket.order and f"Order {ticket.order}"]
        details.append(f"Bought {ticket.day:%b} {ticket.day.day}" if ticket.day else "")
    details += [ROLES[person.role], "Has a ticket" if ticket else "No ticket"]
    return list(dict.fromkeys(filter(None, details)))
