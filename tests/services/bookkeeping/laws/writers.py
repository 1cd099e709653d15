"""This finds whatever writes money in the source, and sees which of it a test really uses."""

import ast
import inspect
from pathlib import Path

from bunco_desk import services
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.storage import ledger_store

SERVICES = Path(services.__file__).parent
# The samples only use other services. Mends need books that break a law, and have their own tests.
LEFT_OUT = ("samples", "mending")
ACT_NAMES = {name for name, value in vars(acts).items() if isinstance(value, acts.Act)}
WRITERS = {
    *("rewrite", "write_entries", "record", "correct", "remove", "move_money", "deposit", "bounce"),
    *("record_payment", "correct_payment", "remove_payment", "bounce_payment"),
}


def declared_acts():
    return {getattr(acts, name).name for name in ACT_NAMES}


def services_that_write():
    """Return the file and name of each function or class that names an act or records money."""
    return {
        (path, definition.name)
        for path in SERVICES.rglob("*.py")
        if not {path.stem, path.parent.name} & set(LEFT_OUT)
        for definition in ast.parse(path.read_text("utf-8")).body
        if isinstance(definition, ast.FunctionDef | ast.ClassDef)
        if any(map(passes_the_club_to_a_writer, ast.walk(definition)))
    }


def passes_the_club_to_a_writer(node):
    if not (isinstance(node, ast.Call) and node.args and "club" in ast.unparse(node.args[0])):
        return False
    parts = [node.func, *node.args, *(keyword.value for keyword in node.keywords)]
    called, *given = (ast.unparse(part).rpartition(".")[2] for part in parts)
    return "NO_MONEY" not in given and (called in WRITERS or bool(ACT_NAMES.intersection(given)))


def watch(monkeypatch):
    """Return a set that gathers each act that writes to the ledger, and the services behind it."""
    seen, rewrite = set(), ledger_store._rewrite

    def watched(club, old, new, act):
        seen.add(act.name)
        frame = inspect.currentframe()
        while frame := frame.f_back:
            seen.add((Path(frame.f_code.co_filename), frame.f_code.co_qualname.split(".")[0]))
        return rewrite(club, old, new, act)

    monkeypatch.setattr(ledger_store, "_rewrite", watched)
    return seen
