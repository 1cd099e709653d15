"""The window and the printed sheets share these fonts, which come with the app."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from bunco_desk.bundled import bundled

BODY_FONT, HEADING_FONT = "Inter", "Fraunces"


@cache
def load_fonts() -> None:
    for path in sorted((bundled("resources") / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


def bundled_font(family: str, pixels: int, bold: bool = False) -> QFont:
    font = QFont(family)
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
