"""The app speaks of a player by name, or in words that fit anyone."""

import ast
import re
from pathlib import Path

import bunco_desk
from bunco_desk.bundled import bundled

GENDERED = re.compile(r"\b(she|her|hers|herself|he|him|his|himself)\b", re.IGNORECASE)


def gendered_strings(source):
    """A string that is a whole statement is a docstring, which no user sees."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    values = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
    return [value for value in values if isinstance(value, str) and GENDERED.search(value)]


def test_the_search_finds_labels_and_parts_of_messages_and_passes_over_docstrings():
    source = '"""She types."""\nButton("Seat her")\nsay(f"She owes {owes} here")'
    assert gendered_strings(source) == ["Seat her", "She owes "]


def test_no_string_in_the_app_takes_a_player_for_a_woman_or_a_man():
    sources = Path(bunco_desk.__file__).parent.rglob("*.py")
    found = [(path.name, text) for path in sources for text in gendered_strings(path.read_bytes())]
    assert found == []


def test_the_guide_fits_anyone():
    guide = (bundled("resources") / "guide" / "README.md").read_text("utf-8")
    assert [line for line in guide.splitlines() if GENDERED.search(line)] == []
