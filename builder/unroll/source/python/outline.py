"""What a Python file names and imports, read without running it."""

import ast
import symtable
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import decode_source
from typing import NamedTuple

_WAYS_TO_IMPORT = ("import_module", "__import__")
_WAYS_TO_ADD_NAMES = ("globals", "locals", "vars", "exec", "setattr")
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_INNER_SCOPES = (ast.Lambda, ast.comprehension)


class Binding(NamedTuple):
    line: int
    imported: str | None = None
    """The full name of what it imports, such as `math.pi`, if that is all that binds it."""
    statement: str = ""
    """That import on its own."""


@dataclass(frozen=True)
class Outline:
    names: dict[str, Binding]
    may_have_other_names: bool
    made_twice: dict[str, tuple[int, int]]
    """The lines of two like statements, of which the second replaces what the first made."""
    computed_imports: list[str]
    """For each `import_module(...)`, as much of the name as is spelled out, then `*`."""


@lru_cache(maxsize=1024)  # A rebuild then reads only the file that was edited.
def outline_of(source: bytes) -> Outline:
    tree = ast.parse(source)
    names: dict[str, Binding] = {}
    for name, binding in _bindings(tree):
        names[name] = Binding(binding.line) if name in names else binding
    nodes = list(ast.walk(tree))
    for node in nodes:
        if isinstance(node, ast.Global):
            names.update(dict.fromkeys(node.names, Binding(node.lineno)))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    return Outline(
        names,
        "*" in names or any(_called(call) in _WAYS_TO_ADD_NAMES for call in calls),
        _made_twice(tree),
        [
            _pattern(call.args[0])
            for call in calls
            if _called(call) in _WAYS_TO_IMPORT and call.args
        ],
    )


def read_by_functions(source: bytes) -> set[str]:
    """The variables of the file that its functions and classes use."""
    scopes = symtable.symtable(decode_source(source), "<file>", "exec").get_children()
    for scope in scopes:
        scopes += scope.get_children()
    return {each.get_name() for scope in scopes for each in scope.get_symbols() if each.is_global()}


def _bindings(node: ast.AST) -> Iterator[tuple[str, Binding]]:
    if isinstance(node, ast.Import):
        for alias in node.names:
            binding = Binding(node.lineno, alias.name, ast.unparse(ast.Import([alias])))
            yield alias.asname or alias.name.partition(".")[0], binding
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            whole = None if node.level else f"{node.module}.{alias.name}"
            statement = ast.unparse(ast.ImportFrom(node.module, [alias], node.level))
            yield alias.asname or alias.name, Binding(node.lineno, whole, statement)
    elif isinstance(node, _SCOPES):
        yield node.name, Binding(node.lineno)
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id, Binding(node.lineno)
    elif not isinstance(node, _INNER_SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _bindings(child)


def _made_twice(tree: ast.Module) -> dict[str, tuple[int, int]]:
    first: dict[tuple[str, str], int] = {}
    twice = {}
    for node in tree.body:
        match node:
            case ast.FunctionDef(name=name, decorator_list=[_, *_]):
                made = name, "def"
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call() as call):
                made = name, _called(call)
            case _:
                continue
        if first.setdefault(made, node.lineno) != node.lineno:
            twice[name] = first[made], node.lineno
    return twice


def _called(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _pattern(name: ast.expr) -> str:
    match name:
        case ast.Constant(value=str(whole)):
            return whole
        case ast.JoinedStr(values=[start, *_]) | ast.BinOp(left=start):
            return _pattern(start).removesuffix("*") + "*"
    return "*"
