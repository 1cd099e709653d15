"""Each option in the catalogue that has a control is also a flag of `bunco-desk print`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from bunco_desk.printing.catalogue import Sheet, all_options
from bunco_desk.printing.options import TickBox


def add_flags(parser: ArgumentParser, whole_number: Callable[[str], int]) -> None:
    """Add each flag once. `whole_number` reads the value of a flag that takes a number."""
    by_flag = {option.control.flag: option for option in all_options()}
    for flag, option in by_flag.items():
        control = option.control
        if isinstance(control, TickBox):
            parser.add_argument(flag, action="store_true", help=control.help)
        else:
            parser.add_argument(
                flag,
                metavar=control.metavar,
                type=whole_number if isinstance(option.default, int) else str,
                default=option.default,
                help=control.help,
            )


def choices_in(call: Namespace, sheet: Sheet) -> dict[str, object]:
    """Return what the flags of a parsed command choose for this sheet's options, by their names."""
    choices: dict[str, object] = {}
    for option in sheet.options:
        given = getattr(call, option.control.flag.removeprefix("--").replace("-", "_"), None)
        if given and isinstance(option.control, TickBox):
            choices[option.name] = not option.default
        elif given:
            choices[option.name] = given
    return choices
