"""Reading a file within the limits, and replacing one only when the new one is whole."""

import codecs
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.drafts import draft_in

MAX_FILE_BYTES = 20 * 1024 * 1024

_SAMPLE, _WESTERN = 500_000, ("cp1252", "mac_roman")
_FOREIGN = re.compile(r"[^\x00-\x7f]{4}")  # a word in another alphabet
_LEFT_OVER_AFTER = 24 * 3600  # seconds
_OPENERS = {".xlsx": "Excel", ".csv": "Excel", ".pdf": "a PDF reader"}
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"The file cannot be read: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise Refusal("The file is larger than the limit of 20 MB.")
    if not content.strip():
        raise Refusal("The file is empty.")
    return content


def decode(content: bytes) -> str:
    """Text as Notepad, Excel and their like save it."""
    encodings = [name for bom, name in _BOMS if content.startswith(bom)][:1]
    if not encodings:
        start = content[:400]
        if start.count(0) > len(start) // 4:
            encodings = ["utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"]
        else:
            encodings = ["utf-8"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            text = content.decode(encoding)
            if "\0" not in text:
                return text
    if b"\0" not in content:
        windows, mac = (content[:_SAMPLE].decode(name, "replace") for name in _WESTERN)
        # Every byte is a letter in Mac Roman, so only its words tell it. Old Macs end lines in CR.
        lead = _oddness(windows) - _oddness(mac)
        is_mac = lead > 0 or (lead == 0 and b"\r" in content and b"\n" not in content)
        if is_mac and not _FOREIGN.search(mac):
            return content.decode("mac_roman")
        with suppress(UnicodeDecodeError):
            return content.decode("cp1252")
        from charset_normalizer import from_bytes

        if guess := from_bytes(content).best():
            return str(guess)
    raise Refusal("The file is not text that Bunco Desk can read. Save it again as UTF-8.")


def _oddness(text: str) -> int:
    """How unlike words its characters beyond ASCII are."""
    odd = 0
    for match in re.finditer(r"[^\x00-\x7f]", text):
        char, at = match[0], match.start()
        before, after = text[max(0, at - 1) : at], text[at + 1 : at + 2]
        if char == "\ufffd":
            odd += 5
        elif char.isalpha():
            out_of_case = before.islower() if char.isupper() else after.isupper()
            alone = not (before.isalpha() or after.isalpha())
            odd += 3 * (out_of_case or alone or char in "ˆªºµƒ") + (char.lower() in "õžÿšð")
        elif char in "’‘" and before.isalpha():
            is_apostrophe = re.match(r"s\b|[A-Z]|t\b|ll\b", text[at + 1 : at + 4])
            odd += 0 if is_apostrophe else 2 if after.isalpha() or char == "‘" else 1
        elif char != "\xa0":
            odd += 2 * (before.islower() and after.islower()) + (char not in "“”‘’–—•…€£°®™")
    return odd


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `target` if the block succeeds."""
    try:
        _check_free(target)
        with draft_in(target.parent, target.suffix) as draft:
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        opener = _OPENERS.get(target.suffix.lower(), "another program")
        hint = f" If it is open in {opener}, close it." * isinstance(error, PermissionError)
        kept = " The old file is unchanged." if os.path.isfile(target) else ""
        cause = error.strerror or error
        raise Refusal(f"{target} cannot be written: {cause}.{hint}{kept}") from None


def _check_free(target: Path) -> None:
    if not target.is_file():
        return
    # Windows refuses by itself. Elsewhere an open workbook can be replaced under its reader, and
    # only these files say that it is open. A crash leaves them behind.
    names = (f"~${target.name}", f".~lock.{target.name}#") * (sys.platform != "win32")
    for lock in (target.parent / name for name in names):
        if lock.exists() and time.time() - lock.stat().st_mtime < _LEFT_OVER_AFTER:
            raise Refusal(
                f"{target} is open in Excel or another program. Close it and try again, or choose "
                f"another name. If it is not open, delete {lock.name}. The old file is unchanged."
            )
    if not target.stat().st_mode & stat.S_IWUSR:
        raise Refusal(f"{target} is read-only. Choose another name. The old file is unchanged.")
    with target.open("rb") as file:
        if file.read(15) == b"SQLite format 3":
            raise Refusal(f"{target} is a club file or another database. Choose another name.")
