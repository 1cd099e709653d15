"""This module shows the version, and the licences of what the app is made of."""

from PySide6.QtWidgets import QWidget

from bunco_desk import APP_NAME, __version__
from bunco_desk.bundled import bundled
from bunco_desk.ui.kit.controls import Button
from bunco_desk.ui.kit.dialog import Form, ask
from bunco_desk.ui.kit.fields import lines_field

_ABOUT = (
    f"Version {__version__}. Your club stays on this computer: {APP_NAME} never goes online.\n\n"
    "Made with Qt for Python, which is used under the GNU Lesser General Public License, "
    "version 3. "
    "The icons are from Lucide, and the fonts from Google Fonts."
)


def licence_texts() -> str:
    """Return the licences that ship with the app, as one text.

    A bundle has them all in one file. Installed with pip, each library keeps its own, so only those
    in `resources` are given.
    """
    folder = bundled("resources")
    if (collected := folder / "licences.txt").is_file():
        return collected.read_text("utf-8")
    files = sorted(folder.rglob("*.txt"))
    return "\n\n".join(
        f"{path.parent.name}/{path.name}\n\n{path.read_text('utf-8')}" for path in files
    )


def show_about(parent: QWidget) -> None:
    def show_licences() -> None:
        licence_form = Form(form, "Licences", width=860)
        text = lines_field("Licences", licence_texts())
        text.setReadOnly(True)
        licence_form.add("", text, grows=True)
        licence_form.run("Close", height=640)

    form = ask(parent, APP_NAME, _ABOUT, "Close")
    form.buttons.insertWidget(0, Button("Licences", show_licences))
