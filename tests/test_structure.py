import pkgutil
import re
from pathlib import Path

from bunco_desk import domain, ui


def test_the_map_of_the_domain_lists_every_module():
    listed = set(re.findall(r"^    (\w+) ", domain.__doc__, re.MULTILINE))
    assert listed == {module.name for module in pkgutil.iter_modules(domain.__path__)}


def test_no_widget_composes_a_transaction():
    sources = (Path(ui.__file__).parent).rglob("*.py")
    assert [path.name for path in sources if "club.change(" in path.read_text("utf-8")] == []
