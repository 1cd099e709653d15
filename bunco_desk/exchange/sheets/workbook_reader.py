"""Reading .xlsx, .xls and .ods in a child process.

calamine aborts the whole process on a workbook that asks for too much memory, so it never runs in
ours. The child takes the file on standard input and answers in JSON.
"""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import TypeAlias

from bunco_desk.domain.basics.errors import Refusal

CHILD_FLAG = "--read-workbook"
MAX_ROWS, MAX_CELLS = 100_000, 2_000_000
TOO_MANY_ROWS = f"The sheet passes the limit of {MAX_ROWS:,} rows."
TOO_MANY_CELLS = f"The sheet passes the limit of {MAX_CELLS:,} cells in its used range."

# A sheet's name, its cells, and the top, bottom and column of each merged cell.
Page: TypeAlias = tuple[str, list[list[str]], list[tuple[int, int, int]]]

_MOST_LOOKED_AT = 10 * MAX_CELLS
_MAX_UNPACKED = 100 * 1024 * 1024
_CHILD_MEMORY = 1024**3
_CHILD_SECONDS = 20
_UNREADABLE = "The workbook is damaged, locked with a password, or not a spreadsheet."


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(content: bytes) -> list[tuple[str, list[list[str]]]]:
    """Each visible sheet's name and cells, as text. Dates are written like 2026-09-10."""
    return [(name, rows) for name, rows, _ in read_pages(content)]


def read_pages(content: bytes) -> list[Page]:
    with (
        suppress(zipfile.BadZipFile, NotImplementedError),
        zipfile.ZipFile(io.BytesIO(content)) as packed,
    ):
        if sum(member.file_size for member in packed.infolist()) > _MAX_UNPACKED:
            raise Refusal("The workbook passes the limit of 100 MB unpacked.")
    frozen = getattr(sys, "frozen", False)
    try:
        child = subprocess.run(
            [sys.executable, CHILD_FLAG] if frozen else [sys.executable, "-m", __name__],
            input=content,
            capture_output=True,
            timeout=_CHILD_SECONDS,
            cwd=None if frozen else Path(__file__).parents[3],
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except subprocess.TimeoutExpired:
        raise Refusal(f"The workbook took too long to read. {TOO_MANY_CELLS}") from None
    if child.returncode:
        raise Refusal(TOO_MANY_CELLS if b"memory" in child.stderr.lower() else _UNREADABLE)
    answer = json.loads(child.stdout)
    if isinstance(answer, str):
        raise Refusal(answer)
    return [(name, rows, list(map(tuple, merged))) for name, rows, merged in answer]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".")
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    return str(value)


def _used(rows: Iterable[Sequence[object]], top: int, left: int) -> list[list[str]]:
    """Without the rows at the end that only hold empty text, as a formula copied down leaves."""
    used: list[list[str]] = []
    waiting = top
    for row in rows:
        if row.count("") == len(row):
            waiting += 1
            continue
        height = len(used) + waiting + 1
        if height * (left + len(row)) > MAX_CELLS or height > MAX_ROWS:
            raise Refusal(
                TOO_MANY_CELLS if height * (left + len(row)) > MAX_CELLS else TOO_MANY_ROWS
            )
        used += ([] for _ in range(waiting))
        used.append([""] * left + [_text(cell) for cell in row])
        waiting = 0
    return used


def _sheets(content: bytes) -> list[Page] | str:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from bunco_desk.exchange.sheets.unseen import unseen_cells

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        pages: list[Page] = []
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name)
                if sheet.height * sheet.width > _MOST_LOOKED_AT:
                    return TOO_MANY_CELLS
                rows = _used(sheet.to_python(), *(sheet.start or (0, 0)))
                ranges = sheet.merged_cell_ranges or ()
                pages.append((about.name, rows, [(a[0], b[0], a[1]) for a, b in ranges]))
    except CalamineError as error:
        return TOO_MANY_CELLS if "limit" in str(error).lower() else _UNREADABLE
    except Refusal as refusal:
        return str(refusal)
    unseen = unseen_cells(content)
    for name, rows, merged in pages:
        merged += unseen[name].merged
        for row, column, text in unseen[name].errors:
            if row < len(rows) and column < len(rows[row]):
                rows[row][column] = text or "#VALUE!"
    return pages


def child_main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # already lower, or not allowed on this system
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (_CHILD_MEMORY, _CHILD_MEMORY))
    # By number: an app built without a console has no sys.stdin or sys.stdout.
    with open(0, "rb") as source, open(1, "w", encoding="ascii") as answer:
        answer.write(json.dumps(_sheets(source.read())))


if __name__ == "__main__":
    child_main()
