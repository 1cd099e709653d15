"""Each option in the catalogue that has a control is also a flag of `bunco-desk print`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from functools import partial

from bunco_desk.printing.catalogue import Sheet, all_options
from bunco_desk.printing.options import Option, TickBox, TickList


def add_flags(parser: ArgumentParser, whole_number: Callable[[str], int]) -> None:
    """Add each flag once. `whole_number` reads the value of a flag that takes a number."""
    by_flag = {option.control.flag: option for option in all_options()}
    for flag, option in by_flag.items():
        control = option.control
        if isinstance(control, TickBox):
            parser.add_argument(flag, action="store_true", help=control.help)
        elif isinstance(control, TickList):
            keys = [key for key, _ in control.parts]
            parser.add_argument(
                flag,
                metavar="WHAT,WHAT",
                action="extend",
                type=partial(_named_parts, keys),
                help=f"{control.help}: {', '.join(keys)}",
            )
        else:
            parser.add_argument(
                flag,
                metavar=control.metavar,
                type=whole_number if isinstance(option.default, int) else str,
                default=option.default,
                help=control.help,
            )


def _named_parts(keys: list[str], text: str) -> list[str]:
    named = [key.strip() for key in text.split(",")]
    for key in named:
        if key not in keys:
            raise ArgumentTypeError(f"“{key}” is not one of {', '.join(keys)}")
    return named


def _given(call: Namespace, option: Option) -> object:
    return getattr(call, option.control.flag.removeprefix("--").replace("-", "_"), None)


def idle_flags(call: Namespace, sheet: Sheet) -> list[str]:
    """Return the flags of a parsed command that this sheet does not take."""
    given = (o.control.flag for o in all_options() if _given(call, o) and _is_choice(call, o))
    return sorted(set(given) - {option.control.flag for option in sheet.options})


def _is_choice(call: Namespace, option: Option) -> bool:
    return isinstance(option.control, TickBox) or _given(call, option) != option.default


def choices_in(call: Namespace, sheet: Sheet) -> dict[str, object]:
    """Return what the flags of a parsed command choose for this sheet's options, by their names."""
    choices: dict[str, object] = {}
    for option in sheet.options:
        given = _given(call, option)
        if given and isinstance(option.control, TickBox):
            choices[option.name] = not option.default
        elif given:
            choices[option.name] = given
    return choices
