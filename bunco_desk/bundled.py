"""This module finds the folders that ship with the app."""

from functools import cache
from pathlib import Path


@cache
def bundled(folder: str) -> Path:
    """Return the path of `resources` or `migrations`.

    They are inside the package in a wheel, and beside it in a checkout.
    """
    package = Path(__file__).resolve().parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
