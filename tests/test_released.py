"""A program written against a release keeps working, and so does a file of its format."""

import ast
import hashlib
import inspect
import json
import textwrap
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from bunco_desk.domain.model.house_rules import rules_as_dict
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.exchange.night_file import night_document
from bunco_desk.storage.terms import pot_text, rules_text
from tests.released_names import attributes, names_in
from tests.support import bare_night

FIXTURES = Path(__file__).parent / "fixtures"
Parameter = inspect.Parameter
STARS = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}


def pinned():
    modules, names = {}, []
    for path in FIXTURES.glob("names-*.txt"):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith(" "):
                names.append(line.strip())
            else:
                names = modules.setdefault(line, [])
    return modules


def takes(function, old):
    """Whether every call that fitted the parameters `old` fits `function`, and means the same."""
    now = inspect.signature(function).parameters
    ordered = [p.name for p in now.values() if p.kind <= Parameter.POSITIONAL_OR_KEYWORD]
    by_position = True
    for place, word in enumerate(old):
        name = word.strip("*=")
        if word.startswith("*"):
            by_position, stars = False, word.removesuffix(name)
            if name and stars not in [STARS.get(p.kind) for p in now.values()]:
                return False
            if name and stars == "*" and len(ordered) != place:
                return False
        elif (
            name not in now
            or (by_position and ordered[place : place + 1] != [name])
            or (word.endswith("=") and now[name].default is Parameter.empty)
        ):
            return False
    known = {word.strip("*=") for word in old}
    return all(
        p.name in known or p.kind in STARS or p.default is not Parameter.empty for p in now.values()
    )


@cache
def declared(kind):
    ours = (base for base in kind.__mro__ if base.__module__.startswith("bunco_desk"))
    sources = (ast.parse(textwrap.dedent(inspect.getsource(base))) for base in ours)
    return {name for source in sources for name in attributes(source.body[0])}


def is_kept(module, line):
    path, has_arguments, listed = line.removesuffix(")").partition("(")
    first, _, member = path.partition(".")
    if not hasattr(module, first):
        return False
    found, old = getattr(module, first), listed.split(", ") if listed else []
    if member and not hasattr(found, member):
        return not has_arguments and member in declared(found)
    if not has_arguments:
        return True
    if inspect.isclass(found):
        found = getattr(found, member or "__init__")
    # A method that Qt now supplies has no signature to read, and takes what ours had to.
    return inspect.ismethoddescriptor(found) or takes(getattr(found, "__func__", found), old)


def test_every_released_name_is_there_and_takes_its_old_arguments():
    modules = pinned()
    lost = [
        f"{module}: {line}"
        for module, lines in modules.items()
        for imported in [import_module(module)]
        for line in lines
        if not is_kept(imported, line)
    ]
    assert (lost, len(modules) > 200) == ([], True)


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        (lambda club, day=None, *, kind="": 0, True),
        (lambda club, day=None, host=None, *, kind="", more=0: 0, True),
        (lambda club, host=None, day=None, *, kind="": 0, False),
        (lambda club, when=None, *, kind="": 0, False),
        (lambda club, day, *, kind="": 0, False),
        (lambda club, day=None: 0, False),
        (lambda club, day=None, *, kind="", more: 0, False),
    ],
)
def test_the_pin_tells_a_break_from_an_addition(now, fits):
    assert takes(now, ["club", "day=", "*", "kind="]) == fits


def test_the_pin_puts_inherited_fields_first(tmp_path):
    (tmp_path / "bunco_desk").mkdir()
    source = "@dataclass\nclass Flows:\n    income: int\n"
    source += "@dataclass\nclass Night(Flows):\n    net: int = 0\n"
    (tmp_path / "bunco_desk" / "reports.py").write_text(source, "utf-8")
    assert "  Night(self, income, net=)" in names_in(tmp_path)


@pytest.mark.parametrize(
    ("path", "digest"),
    [
        ("migrations/versions/0001_club_file.py", "c2dce9a58d7e2879"),
        ("migrations/versions/0002_books.py", "76d6d853b9eca613"),
        ("tests/fixtures/format-0001.bunco", "d16ca66057e753fa"),
        ("tests/fixtures/format-0001.json", "a3e092097918fe37"),
        ("tests/fixtures/format-0002.bunco", "cff00911936212d6"),
        ("tests/fixtures/format-0002.json", "450452f4ede00660"),
    ],
)
def test_a_released_migration_or_fixture_is_never_edited(path, digest):
    content = (FIXTURES.parent.parent / path).read_bytes()
    assert hashlib.sha256(content).hexdigest().startswith(digest)


def test_standard_terms_are_written_with_the_released_keys_and_no_others():
    released = json.loads((FIXTURES / "format-0001.json").read_text("utf-8"))["nights"][-1]
    written = night_document(bare_night(0), {})
    assert (written["rules"], written["pot"]) == (released["rules"], released["pot"])
    assert json.loads(rules_text(Rules())) == released["rules"]
    assert set(json.loads(pot_text(Pot()))) == {*released["pot"], "set_aside_percent"}


def test_a_key_added_later_is_written_only_when_it_is_not_standard():
    @dataclass(frozen=True)
    class LaterRules(Rules):
        mulligans: int = 0

    @dataclass(frozen=True)
    class LaterPot(Pot):
        tip: int = 0

    def written(rules, pot):
        night = night_document(replace(bare_night(0), rules=rules, pot=pot), {})
        return rules_as_dict(rules), night["rules"], json.loads(pot_text(pot)), night["pot"]

    standard = written(Rules(), Pot())
    assert written(LaterRules(), LaterPot()) == standard
    changed = written(LaterRules(mulligans=2), LaterPot(tip=5))
    assert [new.keys() - old.keys() for new, old in zip(changed, standard, strict=True)] == [
        *({"mulligans"}, {"mulligans"}, {"tip"}, {"tip"})
    ]
