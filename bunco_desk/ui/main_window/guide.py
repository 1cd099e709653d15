"""This module shows the secretary's guide, which F1 opens."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from bunco_desk.bundled import bundled
from bunco_desk.ui.kit.cells import words
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.key_names import in_native_keys
from bunco_desk.ui.kit.layout import row, sized
from bunco_desk.ui.kit.look import follow_look, px
from bunco_desk.ui.kit.rows import Rows

_PARAGRAPH_GAP = 10


class Guide(Form):
    """The guide lists its chapters beside the text of the one that is chosen."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "How to use Bunco Desk", width=1160)
        self._folder = bundled("resources") / "guide"
        markdown = (self._folder / "README.md").read_text("utf-8")
        _, *parts = re.split(r"^## (.*)\n", markdown, flags=re.MULTILINE)
        titles, bodies = parts[::2], parts[1::2]
        self._chapters = dict(zip(titles, bodies, strict=True))
        self.text = QTextBrowser()
        self.text.setAccessibleName("The guide")
        self.text.setOpenLinks(False)
        contents = Rows("Chapters", height=44)
        contents.keeps_selection = True
        contents.horizontalHeader().hide()
        sized(contents, 220)
        contents.fill([words("Chapter", 180)], list(self._chapters), lambda title: [title])
        contents.moved.connect(self._show_chapter)
        self.add("", row(contents, (self.text, 1)), grows=True)
        self.run("Close", focus=contents, height=900)
        contents.go_to(titles[0])
        self._show_chapter(titles[0])
        follow_look(self, lambda guide: guide._show_chapter(guide._title), now=False)

    def _show_chapter(self, title: str) -> None:
        self._title = title
        chapter = self._chapters[title]
        self.text.document().setMarkdown(f"## {title}\n{in_native_keys(chapter)}")
        self._load_pictures(chapter)
        self._space_paragraphs()
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _load_pictures(self, chapter: str) -> None:
        """Give the document the chapter's pictures, each scaled to fit and sharp on this screen."""
        document = self.text.document()
        sharpness = self.devicePixelRatioF()
        widest = max(px(240), self.width() - px(340))
        for name in re.findall(r"\]\(([\w-]+\.png)\)", chapter):
            picture = QImage(str(self._folder / name))
            picture = picture.scaledToWidth(
                round(min(widest, px(picture.width())) * sharpness),
                Qt.TransformationMode.SmoothTransformation,
            )
            picture.setDevicePixelRatio(sharpness)
            document.addResource(
                QTextDocument.ResourceType.ImageResource.value, QUrl(name), picture
            )

    def _space_paragraphs(self) -> None:
        cursor = self.text.textCursor()
        cursor.select(cursor.SelectionType.Document)
        spacing = QTextBlockFormat()
        spacing.setBottomMargin(px(_PARAGRAPH_GAP))
        cursor.mergeBlockFormat(spacing)
