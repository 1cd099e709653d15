"""Which of the club's people a list means."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import count

from bunco_desk.domain.basics.names import name_key, plain_name
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.services.club import members
from bunco_desk.services.imports.contents import Listed, details_agree
from bunco_desk.storage.club_file import ClubFile


def identify(club: ClubFile, listed: Mapping[str, Listed]) -> dict[str, PersonId | str]:
    """By her key: who she is, or the name to add her under.

    Among women of one name her email or phone decides, so the order of the rows does not.
    """
    with club.reading():
        people, found = members.everyone(club), _by_details(club, listed)
        taken, used = set(found.values()), listed.keys() - found.keys()
        for key, one in listed.items():
            if key in found:
                continue
            person = members.recognise(club, one.full) if one.full else None
            known = person or members.recognise(club, one.name)
            is_another = (
                known and one.full and not person and details_agree(one, people[known]) == {False}
            )
            if known is None:
                found[key] = one.name
            elif known not in taken and not is_another:
                found[key] = known
            else:
                stem = one.full if one.full and not person else plain_name(one.name)
                names = (stem + f" ({n})" * (n > 1) for n in count(1))
                # The name that the list gives another is free if she turned out to be known.
                free = (n for n in names if not members.recognise(club, n))
                found[key] = name = next(n for n in free if name_key(n) not in used)
                used.add(name_key(name))
    return {key: found[key] for key in listed}


def _by_details(club: ClubFile, listed: Mapping[str, Listed]) -> dict[str, PersonId | str]:
    kin: defaultdict[str, list[Person]] = defaultdict(list)
    for person in members.everyone(club).values():
        kin[name_key(plain_name(person.name))].append(person)
    found: dict[str, PersonId | str] = {}
    taken: set[PersonId] = set()
    for is_exact in (True, False):
        for key, one in listed.items():
            name = one.full or plain_name(one.name) if is_exact else one.short
            if key in found or not name or not (is_exact or name_key(one.full) not in kin):
                continue
            hers = [p for p in kin.get(name_key(name), ()) if True in details_agree(one, p)]
            if hers := [person for person in hers if person.id not in taken]:
                found[key] = who = max(hers, key=lambda p: name_key(p.name) == key).id
                taken.add(who)
    return found
