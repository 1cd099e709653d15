"""Where the folders that ship with the app are."""

from functools import cache
from pathlib import Path


@cache
def bundled(folder: str) -> Path:
    """`resources` or `migrations`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
