"""Applying the look to the application."""

import re
from dataclasses import asdict

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from bunco_desk.artwork import load_fonts
from bunco_desk.bundled import bundled
from bunco_desk.ui.kit.look import DARK, LIGHT, font, look, px, restyle_followers
from bunco_desk.ui.kit.stamps import forget_stamps


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def apply_style(appearance: str, zoom: float) -> None:
    """`appearance` is `light`, `dark` or `system`. Every widget is restyled where it stands."""
    app = application()
    system_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = appearance == "dark" or (appearance == "system" and system_dark)
    look.colours, look.zoom = DARK if dark else LIGHT, zoom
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
    c, role = look.colours, QPalette.ColorRole
    palette = QPalette(QColor(c.card), QColor(c.page))
    for colour, roles in (
        (c.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (c.card, (role.Base, role.ToolTipBase)),
        (c.hover, (role.AlternateBase,)),
        (c.quiet, (role.PlaceholderText,)),
        (c.accent, (role.Highlight, role.Accent)),
        (c.accent_ink, (role.Link,)),
        ("#FFFFFF", (role.HighlightedText,)),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(c.edge))
    return palette
