"""Read which of a site's names may need a late package, without running anything.

It errs towards saying that they do. What it misses still works: Python then fetches the package
itself, and other figures wait meanwhile.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from importlib.util import resolve_name

from unroll.live.walking import reached
from unroll.runtime.archives import Files, module_name

_Node = tuple[str, str]
"""A file and a name in it, or one of these in place of the name."""
_RUNNING, _EVERYTHING = "<import>", "*"
_PACKAGE = "<package>"  # In place of the file.

_Import = ast.Import | ast.ImportFrom
_Function = ast.FunctionDef | ast.AsyncFunctionDef


class Uses:
    def __init__(self, site_files: Files, late: Set[str], plain_modules: Set[str]) -> None:
        """`late` has the packages' top-level names. `plain_modules` is as in `Trace`."""
        self._late, self._plain_modules = late, plain_modules
        self._file_of = {module_name(path): path for path in site_files if path.endswith(".py")}
        self._leads_to: dict[_Node, set[_Node]] = defaultdict(set)
        self._deferred: dict[str, list[str]] = defaultdict(list)
        for file in sorted(self._file_of.values()):
            self._read(file, ast.parse(site_files[file]))

    def deferred_lines(self) -> dict[str, list[str]]:
        """By file, the imports that can wait until they are used, as `LINE MODULE NAME...`."""
        return dict(self._deferred)

    def to_use(self, file: str, name: str) -> set[str]:
        starts = [(file, _RUNNING), (file, name)]
        found = reached(starts, lambda node: self._leads_to.get(node, ()))
        return {package for home, package in found if home == _PACKAGE}

    def _read(self, file: str, tree: ast.Module) -> None:
        mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        running = self._leads_to[file, _RUNNING]
        running |= self._running(str(module_name(file)).rpartition(".")[0])
        starred = {
            self._file_of.get(_source(file, node))
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
        }
        for name in mentioned:
            self._leads_to[file, name] |= {(other, name) for other in starred if other}
        for statement in tree.body:
            if isinstance(statement, _Import) and self._can_wait(statement, mentioned):
                self._deferred[file] += (f"{statement.lineno} {each}" for each in _calls(statement))
            else:
                running |= self._touched(
                    file, _walk(statement, into_functions=False), at_import=True
                )
            for name, needs in self._bindings(file, statement):
                self._leads_to[file, name] |= needs
                self._leads_to[file, _EVERYTHING].add((file, name))

    def _can_wait(self, statement: _Import, mentioned: Set[str]) -> bool:
        """It must name only modules. One that is never used is there for what it does."""
        inside = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
        return not getattr(statement, "level", 0) and all(
            inside + alias.name in self._plain_modules and _bound_by(alias) in mentioned
            for alias in statement.names
        )

    def _bindings(self, file: str, statement: ast.stmt) -> Iterator[tuple[str, set[_Node]]]:
        """The names that it may define or alter, each with what using it may lead to."""
        if isinstance(statement, _Import):
            for alias in statement.names:
                yield _bound_by(alias), self._meaning(file, statement, alias)
            return
        needs = self._touched(file, _walk(statement, into_functions=True), at_import=False)
        if isinstance(statement, _Function | ast.ClassDef):
            yield statement.name, needs
            return
        for node in _walk(statement, into_functions=False):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id, needs
            elif isinstance(node, _Function | ast.ClassDef):
                yield node.name, needs
            elif isinstance(node, _Import):
                yield from self._bindings(file, node)

    def _touched(self, file: str, nodes: Iterable[ast.AST], *, at_import: bool) -> set[_Node]:
        """`at_import` is for a module's own statements: importing a function does not run it."""
        touched: set[_Node] = set()
        for node in nodes:
            if isinstance(node, _Import):
                for alias in node.names:
                    meaning = self._meaning(file, node, alias)
                    touched |= {each for each in meaning if not at_import or each[0] == _PACKAGE}
                    touched |= self._running(f"{_source(file, node)}.{alias.name}".strip("."))
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                touched.add((file, node.id))
        return touched

    def _meaning(self, file: str, statement: _Import, alias: ast.alias) -> set[_Node]:
        source = _source(file, statement)
        module = f"{source}.{alias.name}".strip(".")
        if (top := module.partition(".")[0]) in self._late:
            return {(_PACKAGE, top)}
        if module in self._file_of:
            return {(self._file_of[module], _EVERYTHING)}
        return {(self._file_of[source], alias.name)} if source in self._file_of else set()

    def _running(self, module: str) -> set[_Node]:
        """The site's files that run when this module, or a name in one, is imported."""
        parts = module.split(".")
        names = (".".join(parts[: depth + 1]) for depth in range(len(parts)))
        return {(self._file_of[name], _RUNNING) for name in names if name in self._file_of}


def _calls(statement: _Import) -> list[str]:
    """What it asks of `__import__`, each time that it calls it."""
    names = [alias.name for alias in statement.names]
    return names if isinstance(statement, ast.Import) else [f"{statement.module} {' '.join(names)}"]


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _source(file: str, statement: _Import) -> str:
    """The module after `from`, if there is one."""
    if isinstance(statement, ast.Import):
        return ""
    package = file.rpartition("/")[0].replace("/", ".")
    return resolve_name("." * statement.level + (statement.module or ""), package)


def _walk(node: ast.AST, *, into_functions: bool) -> Iterator[ast.AST]:
    """All that may run. Annotations do not, and a function's parameters are not the module's."""
    if isinstance(node, ast.keyword) and node.arg == "controls":
        return  # A figure only shows these, and does not run them.
    yield node
    is_function = isinstance(node, _Function | ast.Lambda)
    parameters = {each.arg for each in _parameters(node)}
    for field, value in ast.iter_fields(node):
        is_body = is_function and field == "body"
        if field in ("annotation", "returns") or (is_body and not into_functions):
            continue
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                inside = _walk(child, into_functions=into_functions)
                yield from (
                    n for n in inside if not is_body or getattr(n, "id", 0) not in parameters
                )


def _parameters(node: ast.AST) -> list[ast.arg]:
    if not isinstance(node, _Function | ast.Lambda):
        return []
    return [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]
