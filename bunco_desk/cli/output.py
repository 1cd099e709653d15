"""The commands print through these: tables for people, and JSON for programs."""

import json
import sys
from collections.abc import Iterable, Sequence

_UNWRAPPED = 1000


def print_json(report: object) -> None:
    is_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    print(json.dumps(report, indent=2, ensure_ascii=not is_utf8))


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"bunco-desk: warning: {warning}", file=sys.stderr)


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table. A column whose title starts with `>` is set right. Cells are never markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for column in columns:
        table.add_column(
            column.lstrip(">"), justify="right" if column[0] == ">" else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else _UNWRAPPED)
    console.print(Text(title, style="bold"))
    console.print(table if table.row_count else Text("Nothing yet."))
    console.print()
