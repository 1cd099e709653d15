"""One night as JSON: what a stand-in sends, and how a night moves between clubs."""

from bunco_desk.exchange.night_file.reader import read_night
from bunco_desk.exchange.night_file.writer import night_document, write_night

__all__ = ["night_document", "read_night", "write_night"]
