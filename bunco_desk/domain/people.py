"""The people a club knows."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

PersonId: TypeAlias = int
Role: TypeAlias = Literal["member", "sub", "guest"]

ROLES: dict[Role, str] = {"member": "Member", "sub": "Sub", "guest": "Guest"}


@dataclass(frozen=True, slots=True)
class Person:
    id: PersonId
    name: str
    role: Role = "member"
    email: str | None = None
    phone: str | None = None
    couple_with: PersonId | None = None
    archived: bool = False
