"""The public names of a source tree, and the arguments that each takes.

To pin a release, with its `bunco_desk` folder unpacked somewhere:

    python -m tests.released_names FOLDER > tests/fixtures/names-COMMIT.txt
"""

import ast
import sys
from pathlib import Path


def public(name):
    return not name.startswith("_")


def arguments(function):
    """Its parameters without annotations. A default is shown as `=`."""
    spec = function.args
    ordered = [*spec.posonlyargs, *spec.args]
    required = len(ordered) - len(spec.defaults)
    parts = [_parameter(one.arg, n >= required) for n, one in enumerate(ordered)]
    if spec.vararg or spec.kwonlyargs:
        parts.append("*" + (spec.vararg.arg if spec.vararg else ""))
    for one, default in zip(spec.kwonlyargs, spec.kw_defaults, strict=True):
        parts.append(_parameter(one.arg, default is not None))
    return "(" + ", ".join(parts + ([f"**{spec.kwarg.arg}"] if spec.kwarg else [])) + ")"


def _decorated(node, word):
    return any(word in ast.unparse(decorator) for decorator in node.decorator_list)


def _assigned(statement):
    if not isinstance(statement, ast.Assign | ast.AnnAssign):
        return []
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    names = (node for one in targets for node in ast.walk(one) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(node.ctx, ast.Store) and public(node.id)]


def attributes(definition):
    """What a class declares, and what its methods set on `self`."""
    own = {
        node.attr
        for node in ast.walk(definition)
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value) == "self"
        and public(node.attr)
    }
    return own | {name for statement in definition.body for name in _assigned(statement)}


def _fields(definition, dataclasses):
    """Give a dataclass's fields in the order of its constructor: inherited ones come first."""
    fields = {}
    for base in reversed(definition.bases):
        if ast.unparse(base) in dataclasses:
            fields |= _fields(dataclasses[ast.unparse(base)], dataclasses)
    for statement in definition.body:
        if isinstance(statement, ast.AnnAssign) and "init=False" not in ast.unparse(statement):
            fields[statement.target.id] = statement.value is not None
    return fields


def _parameter(name, has_default):
    return f"{name}=" if has_default else name


def _members(definition, dataclasses):
    methods = [node for node in definition.body if isinstance(node, ast.FunctionDef)]
    made = next((arguments(node) for node in methods if node.name == "__init__"), "")
    if _decorated(definition, "dataclass"):
        fields = (_parameter(*field) for field in _fields(definition, dataclasses).items())
        made = "(" + ", ".join(["self", *fields]) + ")"
    yield definition.name + made
    for name in sorted(attributes(definition)):
        yield f"{definition.name}.{name}"
    for node in methods:
        if public(node.name):
            taken = "" if _decorated(node, "property") else arguments(node)
            yield f"{definition.name}.{node.name}{taken}"


def names_in(folder):
    for path in sorted((folder / "bunco_desk").rglob("*.py")):
        if path.stem == "__main__":
            continue
        yield ".".join(path.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")
        body = ast.parse(path.read_text("utf-8")).body
        classes = (node for node in body if isinstance(node, ast.ClassDef))
        dataclasses = {node.name: node for node in classes if _decorated(node, "dataclass")}
        for node in body:
            lines = _assigned(node)
            if isinstance(node, ast.FunctionDef) and public(node.name):
                lines = [node.name + arguments(node)]
            elif isinstance(node, ast.ClassDef) and public(node.name):
                lines = _members(node, dataclasses)
            elif isinstance(node, ast.ImportFrom) and path.stem == "__init__":
                lines = [alias.asname or alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):  # `import x as x` passes a name on
                lines = [alias.name for alias in node.names if alias.asname == alias.name]
            elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
                lines = [] if path.stem == "__init__" else ast.literal_eval(node.value)
            yield from (f"  {line}" for line in lines)


if __name__ == "__main__":
    print("\n".join(names_in(Path(sys.argv[1]))))
