import ast
import pkgutil
import re
from pathlib import Path

from bunco_desk import domain, ui


def test_the_map_of_the_domain_lists_every_folder():
    listed = set(re.findall(r"^    (\w+) ", domain.__doc__, re.MULTILINE))
    assert listed == {module.name for module in pkgutil.iter_modules(domain.__path__)}


def test_no_widget_composes_a_transaction():
    sources = (Path(ui.__file__).parent).rglob("*.py")
    assert [path.name for path in sources if "club.change(" in path.read_text("utf-8")] == []


def test_a_night_is_saved_only_by_what_names_its_act_on_money():
    """These three let any movement through, for the programs that were written against them."""
    root = Path(ui.__file__).parent.parent
    call = re.compile(r"\b(edit_night|save_night|write_entries)\(")
    callers = {path.name for path in root.rglob("*.py") if call.search(path.read_text("utf-8"))}
    assert callers == {"editing.py", "night_store.py", "ledger_store.py"}


def source_files():
    root = Path(ui.__file__).parent.parent
    return [(path.relative_to(root), ast.parse(path.read_bytes())) for path in root.rglob("*.py")]


def test_every_module_class_and_service_says_what_it_is_for():
    silent = []
    for path, module in source_files():
        kinds = (ast.ClassDef, ast.FunctionDef) if path.parts[0] == "services" else ast.ClassDef
        public = [n for n in module.body if isinstance(n, kinds) and not n.name.startswith("_")]
        for node in (module, *public):
            if not (ast.get_docstring(node) or "").split("\n\n")[0].endswith("."):
                silent.append(f"{path}: {getattr(node, 'name', '')}")
    assert silent == []


def test_no_condition_is_written_as_a_multiplication():
    condition = re.compile(r"(bool|any|all)\(|not |([\w.]+\.)?_?(is|has)_\w+$")
    found = [
        f"{path}:{node.lineno}"
        for path, module in source_files()
        if path.parts[:2] != ("exchange", "photos")  # which multiplies arrays by masks
        for node in ast.walk(module)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
        for side in (node.left, node.right)
        if isinstance(side, ast.Compare) or condition.match(ast.unparse(side))
    ]
    assert found == []
