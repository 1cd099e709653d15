"""Forms saved through an `Overdraft` before the desk asked about every change."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.dialog import Form

P = ParamSpec("P")


class Overdraft:
    """Saving through this asks where money came from that an account does not have."""

    def __init__(self, form: Form, desk: Desk) -> None:
        self._desk = desk

    def attempt(
        self,
        service: Callable[Concatenate[ClubFile, P], object],
        *args: P.args,
        **options: P.kwargs,
    ) -> None:
        self._desk.attempt(service, *args, **options)
