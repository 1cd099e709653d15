"""A report's long line runs on over several rows, on paper and on the screen."""

from textwrap import wrap

_HANGING = "    "


def wrapped_cells(label: str, amount: str, letters: int) -> list[tuple[str, str]]:
    """Return a line as rows of at most so many letters, with its amount beside the last."""
    if len(label) <= letters:
        return [(label, amount)]
    indent = label[: len(label) - len(label.lstrip())]
    *first, last = wrap(label, letters, subsequent_indent=indent + _HANGING)
    return [*((text, "") for text in first), (last, amount)]
