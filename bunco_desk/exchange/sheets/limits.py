"""A sheet of any format is refused when it is larger than these limits."""

from bunco_desk.domain.basics.errors import Refusal

MAX_ROWS = 100_000
MAX_CELLS = 2_000_000
TOO_MANY_ROWS = f"The sheet passes the limit of {MAX_ROWS:,} rows."
TOO_MANY_CELLS = f"The sheet passes the limit of {MAX_CELLS:,} cells in its used range."


def check_size(height: int, width: int) -> None:
    if height * width > MAX_CELLS:
        raise Refusal(TOO_MANY_CELLS)
    if height > MAX_ROWS:
        raise Refusal(TOO_MANY_ROWS)
