"""This module offers the tables at which someone can be kept."""

from bunco_desk.domain.basics.words import table_name
from bunco_desk.domain.model.room import TABLE_SIZE
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.fields import Choice


def most_tables(desk: Desk) -> int:
    """Return how many tables the club's members would fill."""
    members = sum(person.role == "member" for person in desk.active())
    return -(-members // TABLE_SIZE)


def table_choice(name: str, tables: int, chosen: int | None) -> Choice[int | None]:
    """Return a choice of so many tables, or of none. The one that is `chosen` is always offered."""
    offered = range(max(tables, (chosen or 0) + 1))
    return Choice(name, [(None, "Anywhere"), *((n, table_name(n)) for n in offered)], chosen)
