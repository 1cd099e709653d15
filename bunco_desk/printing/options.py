"""A sheet's option is declared once, and its field and its flag follow from that.

An option is a field of a frozen dataclass, with a default. If its type is annotated with a
control, as in `named_cards: Annotated[bool, TickBox(...)] = True`, the Print page shows that
control and `bunco-desk print` takes its flag. Sheets that name the same control share it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from bunco_desk.storage.club_file import ClubFile


@dataclass(frozen=True, slots=True)
class TickBox:
    """A tick box asks for a yes or a no. Its flag gives the opposite of the option's default."""

    label: str
    flag: str
    help: str
    accessible_name: str = ""  # where the label alone says too little
    needs_players: bool = False  # the Print page hides it when there is nobody to name
    is_private: bool = False  # it is cleared on turning to another sheet, and marks the file's name


@dataclass(frozen=True, slots=True)
class DropDown:
    """A drop-down list offers the values, each with its words, that `choices` gives for the club.

    Its flag takes a whole number from 1 up if the option's default is a number, and otherwise text.
    """

    label: str
    flag: str
    help: str
    metavar: str
    choices: Callable[["ClubFile"], Sequence[tuple[int | str, str]]]


@dataclass(frozen=True, slots=True)
class TickList:
    """A list has a tick box for each of its `parts`. Its value is the keys of those not ticked.

    Its flag names the parts to leave out.
    """

    label: str
    flag: str
    help: str
    parts: tuple[tuple[str, str], ...]  # each a key and its words
    reusable: tuple[str, ...] = ()  # the keys of those that one tick leaves out together


Control: TypeAlias = TickBox | DropDown | TickList


@dataclass(frozen=True, slots=True)
class Option:
    """An option ties a field of a sheet's options to the control that asks for it."""

    name: str
    default: Any
    control: Control


def options_with_controls(options_type: type[Any]) -> list[Option]:
    """Return the fields of an options class that are annotated with a control."""
    return [
        Option(field.name, field.default, control)
        for field in fields(options_type)
        for control in getattr(field.type, "__metadata__", ())
    ]
