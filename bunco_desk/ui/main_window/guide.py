"""The secretary's guide, which F1 opens."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlockFormat, QTextDocument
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
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "How to use Bunco Desk", width=1160)
        self._folder = bundled("resources") / "guide"
        _, *parts = re.split(
            r"^## (.*)\n", (self._folder / "README.md").read_text("utf-8"), flags=re.MULTILINE
        )
        self._chapters = dict(zip(parts[::2], parts[1::2], strict=True))
        self.text = QTextBrowser()
        self.text.setAccessibleName("The guide")
        self.text.setOpenLinks(False)
        contents = Rows("Chapters", height=44)
        contents.keeps_selection = True
        contents.horizontalHeader().hide()
        sized(contents, 220)
        contents.fill([words("Chapter", 180)], list(self._chapters), lambda title: [title])
        contents.moved.connect(self._show)
        self.add("", row(contents, (self.text, 1)), grows=True)
        self.run("Close", focus=contents, height=900)
        contents.go_to(parts[0])
        self._show(parts[0])
        follow_look(self, lambda guide: guide._show(guide._title), now=False)

    def _show(self, title: str) -> None:
        self._title = title
        chapter, document = self._chapters[title], self.text.document()
        document.setMarkdown(f"## {title}\n{in_native_keys(chapter)}")
        sharpness, wide = self.devicePixelRatioF(), max(px(240), self.width() - px(340))
        for name in re.findall(r"\]\(([\w-]+\.png)\)", chapter):
            picture = QImage(str(self._folder / name))
            picture = picture.scaledToWidth(
                round(min(wide, px(picture.width())) * sharpness),
                Qt.TransformationMode.SmoothTransformation,
            )
            picture.setDevicePixelRatio(sharpness)
            document.addResource(
                QTextDocument.ResourceType.ImageResource.value, QUrl(name), picture
            )
        cursor = self.text.textCursor()
        cursor.select(cursor.SelectionType.Document)
        spacing = QTextBlockFormat()
        spacing.setBottomMargin(px(_PARAGRAPH_GAP))
        cursor.mergeBlockFormat(spacing)
        self.text.moveCursor(cursor.MoveOperation.Start)
