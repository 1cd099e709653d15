"""The first bytes of a file tell whether it is a photo or a scan."""

import re
from collections.abc import Sequence
from pathlib import Path

from bunco_desk.domain.basics.errors import Refusal

SUFFIXES = ("jpg", "jpeg", "png", "heic", "heif", "webp", "tif", "tiff", "bmp", "pdf")
NOT_A_LIST = "A list or a statement cannot be read from a PDF. Save it as CSV or .xlsx."
PDF = re.compile(rb"\s*%PDF-")
HEIC = re.compile(rb"....ftyp(hei|hev|mif1|msf1)", re.DOTALL)
_OTHERS = re.compile(
    rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}|GIF8[79]a|....ftypavif",
    re.DOTALL,
)


def beginning(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(32)


def is_photo(path: Path) -> bool:
    """Return whether a file is a photo. Its name counts too, so a damaged one is called so."""
    try:
        start = beginning(path)
    except OSError:
        start = b""
    is_text = start.isascii() and "".join(start.decode().split()).isprintable() and bool(start)
    is_named = path.suffix[1:].lower() in SUFFIXES and not is_text
    return is_named or any(kind.match(start) for kind in (PDF, HEIC, _OTHERS))


def are_photos(paths: Sequence[Path]) -> bool:
    """Return whether the files are photos, and refuse a mixture of photos and other files."""
    photos = [path for path in paths if is_photo(path)]
    others = [path for path in paths if path not in photos]
    if photos and others:
        photo, other = photos[0], others[0]
        raise Refusal(f"{photo.name} is a picture and {other.name} is not. Import them apart.")
    return bool(photos)
