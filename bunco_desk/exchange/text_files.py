"""A text file's bytes become text here, by the encoding that is named or else by a guess."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from charset_normalizer import CharsetMatch, from_bytes

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_text
from bunco_desk.domain.basics.words import listed

# These are the encodings that the window offers, by Python's name and in the secretary's words.
ENCODING_LABELS = {"cp1252": "Windows", "mac-roman": "Old Mac", "utf-8": "Unicode"}

# Without "ascii" here the library never settles early on UTF-8, and reads a lone € as Windows text.
_CANDIDATES = [
    "ascii",
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "cp1252",
    "mac_roman",
]
# At the library's usual 0.2, a short list that is mostly signs and figures fits no encoding.
_MOST_MESS = 1.0
_NOT_TEXT = "The file is not text that Bunco Desk can read. Save it again as UTF-8."
_IN_A_WORD = re.compile(r"(?<=[A-Za-z])[^\x00-\x7f]|[^\x00-\x7f](?=[A-Za-z])")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_END_OF_CELL = re.compile(r'[,;:|"<>\t\r\n]')
_SAMPLE_REACH = 24  # characters on each side of the accent
_MOST_SAMPLES = 3


@dataclass(frozen=True, slots=True)
class TextFile:
    """A text file has its bytes, the encoding that they were read in, and the text that gave."""

    content: bytes
    encoding: str
    text: str

    @property
    def could_be_misread(self) -> bool:
        """Say whether it has accents or signs, in an encoding that the bytes cannot prove."""
        if self.encoding in ("utf-16-le", "utf-16-be"):
            # A few plain letters can pass for these. A real list has a zero byte in each line end.
            return b"\0" not in self.content
        return not (self.encoding.startswith("utf") or self.text.isascii())

    @property
    def label(self) -> str:
        return ENCODING_LABELS.get(self.encoding, self.encoding)

    def samples(self) -> list[str]:
        """Return a few cells with accents in them, by which a person can judge the encoding."""
        pattern = _IN_A_WORD if _IN_A_WORD.search(self.text) else _BEYOND_ASCII
        cells = (self._cell_at(match.start()) for match in islice(pattern.finditer(self.text), 100))
        return list(dict.fromkeys(cells))[:_MOST_SAMPLES] or [self._cell_at(0)]

    def _cell_at(self, place: int) -> str:
        before = self.text[max(0, place - _SAMPLE_REACH) : place]
        after = self.text[place : place + _SAMPLE_REACH]
        return clean_text(_END_OF_CELL.split(before)[-1] + _END_OF_CELL.split(after)[0])

    def possible_readings(self) -> list["TextFile"]:
        """Return the file as read in each encoding that the window offers and its bytes fit."""
        readings = []
        for encoding in ENCODING_LABELS:
            with suppress(Refusal):
                readings.append(read_text(self.content, encoding))
        return readings


def read_text(content: bytes, encoding: str | None = None) -> TextFile:
    """Read bytes in the encoding that is named. With none, charset-normalizer chooses."""
    if encoding is None:
        matches = from_bytes(content, cp_isolation=_CANDIDATES, threshold=_MOST_MESS)
        if not matches:
            raise Refusal(_NOT_TEXT)
        # The library ranks a grid of ticks as a mess, and so below its garbled Windows reading.
        encoding = min(matches, key=lambda match: not _is_utf8(match)).encoding
    codec = codec_named(encoding)
    try:
        text = content.decode(codec).removeprefix("\ufeff")
    except UnicodeError as error:
        raise Refusal(_misfit(content, encoding, error)) from None
    if "\0" in text:
        raise Refusal(_NOT_TEXT)
    return TextFile(content, codec, text)


def _is_utf8(match: CharsetMatch) -> bool:
    return match.encoding in ("ascii", "utf_8") and "\0" not in str(match)


def codec_named(name: str) -> str:
    """Return Python's name for an encoding, which may be given in the secretary's words."""
    for codec, label in ENCODING_LABELS.items():
        if name.casefold().replace("-", " ") == label.casefold():
            return codec
    try:
        "a".encode(name)  # this also refuses the codecs that are not for text, such as base64
    except (LookupError, ValueError):
        raise Refusal(
            f"“{name[:40]}” is not an encoding that Bunco Desk knows. "
            "Try windows, old-mac or utf-8, or a standard name like cp1250."
        ) from None
    return codecs.lookup(name).name


def quoted_samples(file: TextFile) -> str:
    """Return the file's samples for a sentence, like “Zoë Müller” and “Rosa Peña”."""
    return listed(f"“{sample}”" for sample in file.samples())


def _misfit(content: bytes, encoding: str, error: UnicodeError) -> str:
    problem = f"The file does not fit the encoding {encoding}. Name another, or none."
    if not isinstance(error, UnicodeDecodeError):
        return problem
    line = len(content[: error.start + 1].splitlines())
    return f"line {line}: {problem}"
