"""Keys by the names that this computer has for them."""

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
    for name, there in _ON_A_MAC.items() if sys.platform == "darwin" else ():
        text = re.sub(rf"\b{name}\b", there, text)
    return text
