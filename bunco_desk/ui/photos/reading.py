"""Photos are read off the window's thread, and only then are the image libraries loaded."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.photos.sources import Source

if TYPE_CHECKING:
    from bunco_desk.exchange.photos.reader import Photos


def read_in_background(
    desk: Desk, photos: Sequence[Source], then: Callable[["Photos | Refusal"], object]
) -> None:
    """Read the photos, and give `then` their cards, or the refusal that says why there are none."""

    def read(_: ClubFile) -> "Photos | Refusal":
        from bunco_desk.exchange.photos.reader import read_photos

        try:
            return read_photos(photos, desk.tell_progress)
        except Refusal as refusal:
            return refusal

    desk.work("Reading the cards…", read, then)
