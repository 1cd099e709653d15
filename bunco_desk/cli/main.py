"""The program starts here: it runs a command, and turns its end into an exit status."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout

from bunco_desk import APP_NAME
from bunco_desk.cli.arguments import parse
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.logbook import log_bug
from bunco_desk.starting import undisturbed

_INTERRUPTED, _ERROR_ICON = 130, 0x10


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return 0 if it is done or 1 if refused. A wrong call exits with 2."""
    if sys.stdout is None or sys.stderr is None:
        return _without_a_console(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a file or a pipe its old code page, which lacks most letters.
            is_redirected = sys.platform == "win32" and not stream.isatty()
            to_utf8 = is_redirected and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if to_utf8 else None, errors="replace")
    if sys.unraisablehook is sys.__unraisablehook__:
        # After a full disk, openpyxl fails again while it is being tidied away.
        sys.unraisablehook = lambda failure: failure.exc_value and log_bug(failure.exc_value)
    # numpy, which openpyxl also loads, would set memory aside for a thread on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    call = parse(list(sys.argv[1:] if argv is None else argv))
    with undisturbed():
        from bunco_desk.cli.commands import COMMANDS  # after parsing, so that --help is quick

    try:
        _warn_of_missing_work(call)
        status = COMMANDS[call.command](call) or 0
        sys.stdout.flush()
        return status
    except Refusal as refusal:
        from bunco_desk.storage.failures import Damaged

        advice = (
            " Open it in the window to restore a backup." if isinstance(refusal, Damaged) else ""
        )
        print(f"bunco-desk: {refusal}{advice}", file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as bug:
        print(f"bunco-desk: {log_bug(bug)}", file=sys.stderr)
    return 1


def _warn_of_missing_work(call: Namespace) -> None:
    club = getattr(call, "club", None)
    if club and call.command not in ("open", "new"):
        with undisturbed():
            from bunco_desk.cli.output import print_warnings
            from bunco_desk.services.club.opening import missing_work_warning

        print_warnings(filter(None, [missing_work_warning(club)]))


def _without_a_console(argv: Sequence[str] | None) -> int:
    """Run the windowed app, which has nowhere to print, and show what stops it in a box."""
    errors = io.StringIO()
    with redirect_stdout(sys.stdout or io.StringIO()), redirect_stderr(errors):
        try:
            status = main(argv)
        except SystemExit as stop:
            status = int(stop.code or 0)
        except Exception as bug:  # such as a library that is missing
            status = 1
            print(log_bug(bug), file=errors)
    if status and sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, errors.getvalue()[-1500:], APP_NAME, _ERROR_ICON)
    return status
