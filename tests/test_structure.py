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
