"""The small faults that mutmut makes of the code for money, and how one is put into effect."""

import __future__

import ast
import difflib
import inspect
import pkgutil
import re
import textwrap
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import libcst
from mutmut.mutation.file_mutation import Mutation, create_mutations

TARGETS = (
    "domain/bookkeeping/*.py",
    "domain/awarding/*.py",
    "domain/door*.py",
    "domain/fundraiser/tickets.py",
    "domain/fundraiser/passing_on.py",
    "services/bookkeeping/*.py",
    "services/night/door.py",
    "services/night/prizes.py",
    "services/night/envelopes.py",
    "services/night/calling_off.py",
    "services/fundraiser/tickets.py",
    "services/fundraiser/new_tickets.py",
    "services/fundraiser/ticket_money.py",
)


@dataclass(frozen=True)
class Mutant:
    """One change to one function or method."""

    path: Path
    tree: ast.Module
    mutation: Mutation

    @cached_property
    def _statements(self):
        """The statements that hold the change, from the outermost inwards."""
        line = self.mutation.source_span.start_line
        statements = (node for node in ast.walk(self.tree) if isinstance(node, ast.stmt))
        return [node for node in statements if node.lineno <= line <= node.end_lineno]

    @property
    def lines(self):
        """A test can notice the change only if it runs one of these lines."""
        return range(self._statements[-1].lineno, self._statements[-1].end_lineno + 1)

    def _sources(self):
        function = self.mutation.contained_by_top_level_function
        changed = function.deep_replace(self.mutation.original_node, self.mutation.mutated_node)
        return [libcst.Module([]).code_for_node(node) for node in (function, changed)]

    def __str__(self):
        before, after = (source.splitlines() for source in self._sources())
        changes = [line for line in difflib.ndiff(before, after) if line[0] in "+-"]
        place = f"{self.path.as_posix()}:{self.mutation.source_span.start_line}"
        return "\n".join([place, *(f"    {line[0]} {line[1:].strip()}" for line in changes)])

    def without_the_change(self):
        """The same function as it was written, which shows that planting alone breaks nothing."""
        unchanged = replace(self.mutation, mutated_node=self.mutation.original_node)
        return replace(self, mutation=unchanged)

    def plant(self):
        """Change the function in memory, so that whatever has imported it gets the fault too."""
        owner = pkgutil.resolve_name(".".join(self.path.with_suffix("").parts))
        names = dict(vars(owner))
        if isinstance(self._statements[0], ast.ClassDef):
            owner = names[self._statements[0].name]
        name = self.mutation.contained_by_top_level_function.name.value
        function = _undecorated(vars(owner)[name])
        lazy_annotations = __future__.annotations.compiler_flag
        # Only inside a class does a method that calls super() compile as it did before.
        source = "class Holder:\n" + textwrap.indent(self._sources()[1], "    ")
        exec(compile(source, self.path, "exec", lazy_annotations), names)
        changed = vars(names["Holder"])[name]
        for part in ("__code__", "__defaults__", "__kwdefaults__"):
            setattr(function, part, getattr(changed, part))


def _undecorated(member):
    if isinstance(member, property):
        return member.fget
    if isinstance(member, cached_property):
        return member.func
    return inspect.unwrap(member)


def mutants_of(path):
    """Every mutant of the functions in a file."""
    # mutmut passes over what is decorated, and many rules of money are properties.
    source = re.sub(r"(?m)^( {4})?@", r"\1# @", path.read_text("utf-8"))
    tree = ast.parse(source)
    return [
        Mutant(path, tree, mutation)
        for mutation in create_mutations(str(path), source)[1]
        if isinstance(mutation.contained_by_top_level_function, libcst.FunctionDef)
    ]
