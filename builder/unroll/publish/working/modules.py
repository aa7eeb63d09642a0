"""Find what a name means in the published modules, without running them.

An address is `FILE:NAME` or `FILE:CLASS.METHOD` for the site's own code, `FILE:` for a whole module
of it, and a dotted name for anything else.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from importlib.util import decode_source, resolve_name

from unroll.live.modules import PACKAGE
from unroll.runtime.archives import module_name

Function = ast.FunctionDef | ast.AsyncFunctionDef


class Module:
    def __init__(self, file: str, source: bytes) -> None:
        text = decode_source(source)
        self.lines, tree = text.split("\n"), ast.parse(text)
        self.statements: dict[str, list[ast.stmt]] = defaultdict(list)
        """Those at the top that make each name, and each `CLASS.METHOD`."""
        self.imports: dict[str, str] = {}
        self.starred: list[str] = []
        for statement in tree.body:
            for name in dict.fromkeys(names_bound(statement)):
                self.statements[name].append(statement)
            if isinstance(statement, ast.ClassDef):
                for method in statement.body:
                    if isinstance(method, Function):
                        self.statements[f"{statement.name}.{method.name}"].append(method)
        package = f"{PACKAGE}/{file}".rpartition("/")[0].replace("/", ".")
        for node in ast.walk(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                with suppress(ImportError):  # One that never runs may lead nowhere.
                    self._add_import(node, package)

    def _add_import(self, node: ast.Import | ast.ImportFrom, package: str) -> None:
        for alias in node.names:
            if isinstance(node, ast.Import):
                top = alias.name.partition(".")[0]
                self.imports.setdefault(alias.asname or top, alias.name if alias.asname else top)
                continue
            module = resolve_name("." * node.level + (node.module or ""), package)
            if alias.name == "*":
                self.starred.append(module)
            else:
                self.imports.setdefault(alias.asname or alias.name, f"{module}.{alias.name}")


_module = lru_cache(maxsize=1024)(Module)  # A rebuild then reads only the file that was edited.


class Modules:
    def __init__(self, published: Mapping[str, bytes]) -> None:
        code = {path: source for path, source in published.items() if path.endswith(".py")}
        self._files = {module_name(path): path.removeprefix(f"{PACKAGE}/") for path in code}
        self._sources = {path.removeprefix(f"{PACKAGE}/"): source for path, source in code.items()}

    def __getitem__(self, file: str) -> Module:
        return _module(file, self._sources[file])

    def statements(self, address: str) -> list[ast.stmt]:
        file, _, name = address.rpartition(":")
        return self[file].statements.get(name, []) if file else []

    def find(self, file: str, name: str, tried: tuple[str, ...] = ()) -> str | None:
        """A global of this file. `tried` keeps modules that import one another from looping."""
        module, address = self[file], f"{file}:{name}"
        if address in tried:
            return None
        if name in module.statements:
            return address
        if name in module.imports:
            return self._imported(module.imports[name], (*tried, address))
        starred = (self._files[each] for each in module.starred if each in self._files)
        return next(filter(None, (self.find(f, name, (*tried, address)) for f in starred)), None)

    def member(self, owner: str, name: str) -> str | None:
        """An attribute of a module, a class or something in a package."""
        file, _, inner = owner.rpartition(":")
        if not file:
            return self._imported(f"{owner}.{name}")
        if not inner:
            return self._imported(f"{module_name(f'{PACKAGE}/{file}')}.{name}")
        if self.statements(f"{owner}.{name}"):
            return f"{owner}.{name}"
        classes = (each for each in self.statements(owner) if isinstance(each, ast.ClassDef))
        bases = (base for each in classes for base in each.bases if isinstance(base, ast.Name))
        parents = filter(None, (self.find(file, base.id) for base in bases if base.id != inner))
        return next(filter(None, (self.member(parent, name) for parent in parents)), None)

    def _imported(self, dotted: str, tried: tuple[str, ...] = ()) -> str | None:
        module, _, name = dotted.rpartition(".")
        if module in self._files and (found := self.find(self._files[module], name, tried)):
            return found
        return f"{self._files[dotted]}:" if dotted in self._files else dotted


def names_bound(node: ast.AST) -> Iterator[str]:
    """In the scope that the node stands in, apart from imports."""
    if isinstance(node, Function | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.Lambda | ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from names_bound(child)
