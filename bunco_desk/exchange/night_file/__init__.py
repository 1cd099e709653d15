"""A night file is one night as JSON: what a stand-in sends, and how a night moves between clubs.

Reading has three steps. `json_text.py` parses the text, `schema.py` checks each key and value, and
`reader.py` with the other readers builds the night and checks what the keys say about each other.
"""

from bunco_desk.exchange.night_file.reader import read_night
from bunco_desk.exchange.night_file.writer import night_document, write_night

__all__ = ["night_document", "read_night", "write_night"]
