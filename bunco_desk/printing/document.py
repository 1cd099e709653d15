"""Every sheet is a document: a frozen value that is read from the club once, and then drawn."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self, TypeAlias

from bunco_desk.domain.model.night import Night
from bunco_desk.printing.canvas import Canvas
from bunco_desk.printing.stationery import Stationery
from bunco_desk.storage.club_file import ClubFile

Page: TypeAlias = Callable[[Canvas], None]


class Document(ABC):
    """A document holds what one sheet says, and no more. Each kind is a frozen dataclass.

    Only `read` sees the club file, so the pages can be drawn on any thread. Code that already has
    the facts can build a document from them without `read`.
    """

    @classmethod
    @abstractmethod
    def read(cls, club: ClubFile, night: Night | None, options: Any) -> Self:
        """Read the facts that this sheet needs. `options` is of the type in its catalogue row.

        Where there is nothing to say, return a sheet to fill in by hand. Only a sheet that the
        Print page would not offer then, by its row in the catalogue, may refuse instead.
        """

    @abstractmethod
    def pages(self, stationery: Stationery) -> list[Page]:
        """Return at least one page, each as a function that draws it."""

    def check_complete(self) -> None:  # noqa: B027 (most documents need nothing more)
        """Refuse if the document lacks something that it must say. It can still be previewed."""

    @property
    def subject(self) -> str:
        """Return what tells this document from others of its kind, if its night does not."""
        return ""

    @property
    def usual_copies(self) -> int:
        """Return how many copies a night needs. Most sheets have a page for each table already."""
        return 1
