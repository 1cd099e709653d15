"""This module applies the look to the whole application."""

import re
from dataclasses import asdict

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from bunco_desk.bundled import bundled
from bunco_desk.fonts import load_fonts
from bunco_desk.ui.kit.look import DARK, LIGHT, font, look, px, restyle_followers
from bunco_desk.ui.kit.stamps import forget_stamps

_Role = QPalette.ColorRole


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def apply_style(appearance: str, zoom: float) -> None:
    """Restyle every widget where it stands. `appearance` is `light`, `dark` or `system`."""
    app = application()
    system_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = appearance == "dark" or (appearance == "system" and system_dark)
    look.colours = DARK if dark else LIGHT
    look.zoom = zoom
    sheet = _style_sheet()
    if sheet == app.styleSheet():
        return
    forget_stamps()
    if not app.styleSheet():
        load_fonts()
        if QLocale().language() == QLocale.Language.C:
            QLocale.setDefault(QLocale("en_US"))
    app.setFont(font())
    app.setPalette(_palette())
    app.setStyleSheet(sheet)
    restyle_followers()


def _style_sheet() -> str:
    resources = bundled("resources")
    values = asdict(look.colours) | {"icons": (resources / "icons").as_posix()}
    sheet = (resources / "style.qss").read_text(encoding="utf-8")
    sheet = re.sub(r"(\d+)px", lambda size: f"{px(int(size[1]))}px", sheet)
    return re.sub(r"\$(\w+)", lambda name: values[name[1]], sheet)


def _palette() -> QPalette:
    colours = look.colours
    palette = QPalette(QColor(colours.card), QColor(colours.page))
    for colour, roles in (
        (colours.ink, (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText)),
        (colours.card, (_Role.Base, _Role.ToolTipBase)),
        (colours.hover, (_Role.AlternateBase,)),
        (colours.quiet, (_Role.PlaceholderText,)),
        (colours.accent, (_Role.Highlight, _Role.Accent)),
        (colours.accent_ink, (_Role.Link,)),
        ("#FFFFFF", (_Role.HighlightedText,)),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours.faint))
    return palette
