"""The entry point: runs a command, and turns its end into an exit status."""

import io
import os
import sys
from collections.abc import Sequence

from bunco_desk.cli.arguments import parse
from bunco_desk.domain.errors import Refusal
from bunco_desk.logbook import log_bug
from bunco_desk.starting import undisturbed, without_extras

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """0 is done, 1 refused, 2 a wrong call."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.unraisablehook is sys.__unraisablehook__:
        # After a full disk, openpyxl fails again while it is being tidied away.
        sys.unraisablehook = lambda failure: failure.exc_value and log_bug(failure.exc_value)
    call = parse(list(sys.argv[1:] if argv is None else argv))
    with undisturbed(), without_extras():
        from bunco_desk.cli.commands import COMMANDS  # after parsing, so that --help is quick
        from bunco_desk.storage.failures import Damaged

    try:
        status = COMMANDS[call.command](call) or 0
        if sys.stdout is not None:
            sys.stdout.flush()
        return status
    except Damaged as damage:
        print(f"bunco-desk: {damage} Open it in the window to restore a backup.", file=sys.stderr)
    except Refusal as refusal:
        print(f"bunco-desk: {refusal}", file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as bug:
        print(f"bunco-desk: {log_bug(bug)}", file=sys.stderr)
    return 1
