"""Photos reach the window by being chosen, dropped or pasted."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from bunco_desk.exchange.photos.file_type import SUFFIXES, is_photo
from bunco_desk.folders import her_folder

Source = Path | bytes
PATTERNS = " ".join(f"*.{suffix}" for suffix in SUFFIXES)


def chosen(parent: QWidget) -> list[Source]:
    """Ask for photos, and return those that were chosen."""
    kinds = f"Photos and scans ({PATTERNS});;All files (*)"
    names, _ = QFileDialog.getOpenFileNames(
        parent, "Photos of the cards", her_folder(downloads=True), kinds
    )
    return [Path(name) for name in names]


def held_by(data: QMimeData | None) -> list[Source]:
    """Return the photos in a drop or a paste. Cells from Excel come as a picture but are none."""
    if data is None:
        return []
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    if paths:
        return [*paths] if all(map(is_photo, paths)) else []
    if not data.hasImage() or (data.hasText() and not data.hasUrls()):
        return []
    content = QBuffer()
    QImage(data.imageData()).save(content, "JPEG", 97)  # type: ignore[call-overload]
    return [bytes(content.data().data())] if content.size() else []
