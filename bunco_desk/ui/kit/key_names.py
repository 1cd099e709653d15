"""This module calls keys by the names that this computer has for them."""

import re
import sys

# Qt takes Ctrl to mean Cmd on a Mac, whose laptops have neither a row of F keys nor Delete.
BELL, COUNTDOWN = ("F9", "Ctrl+B"), ("F8", "Ctrl+T")
_ON_A_MAC = {
    "Ctrl": "Cmd",
    "Alt(?=\\+)": "Option",
    "F9": "Cmd+B",
    "F8": "Cmd+T",
    "F1": "Cmd+/",
    "(?<=\\t)Delete": "Shift+Backspace",
}


def in_native_keys(text: str) -> str:
    """Return the text with a Mac's names for its keys on a Mac, and unchanged elsewhere."""
    if sys.platform == "darwin":
        for name, mac_name in _ON_A_MAC.items():
            text = re.sub(rf"\b{name}\b", mac_name, text)
    return text
