"""Read the imports of a site's Python without running it, and refuse those that must fail."""

import ast
import sys
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import resolve_name

from unroll.runtime.archives import Files, module_name
from unroll.runtime.errors import BadModule, MissingImport

_CATCHES_IMPORT_ERROR = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}
# The stdlib makes these up as it runs, so no file holds them.
_ALIASES = {"os.path", "collections.abc", "xml.parsers.expat.errors", "xml.parsers.expat.model"}

_Statement = tuple[ast.Import | ast.ImportFrom, bool, bool]


@dataclass(frozen=True)
class Import:
    module: str
    file: str
    line: int
    in_function: bool
    guarded: bool


def modules_in(files: Files) -> set[str]:
    """The modules that `files` hold, and the folders that serve as namespace packages."""
    names = {name for name in map(module_name, files) if name}
    for path in files:
        folders = path.split("/")[:-1]
        names.update(".".join(folders[: depth + 1]) for depth in range(len(folders)))
    return names


def site_imports(site_files: Files, available: Set[str]) -> list[Import]:
    """Each import that names an `available` module. Any other must be guarded."""
    found = []
    for file, source in sorted(site_files.items()):
        if not file.endswith(".py"):
            continue
        for node, in_function, guarded in _statements_in(file, source):
            required, possible = _named_modules(node, file)
            for module in required + possible:
                if module in available or module in _ALIASES:
                    found.append(Import(module, file, node.lineno, in_function, guarded))
                elif module in required and not guarded:
                    raise MissingImport(_why_missing(module, available), file, node.lineno)
    return found


@lru_cache(maxsize=1024)
def modules_named_in(file: str, source: bytes) -> frozenset[str]:
    """Whatever this file's `import` statements may refer to."""
    named = (_named_modules(node, file) for node, _, _ in _statements_in(file, source))
    return frozenset(module for required, possible in named for module in required + possible)


@lru_cache(maxsize=1024)  # A rebuild then reads only the file that was edited.
def _statements_in(file: str, source: bytes) -> list[_Statement]:
    try:
        return list(_statements(ast.parse(source, file), False, False))
    except SyntaxError as error:
        raise BadModule(f"SyntaxError: {error.msg}", file, error.lineno or 1) from None


def _statements(node: ast.AST, in_function: bool, guarded: bool) -> Iterator[_Statement]:
    """The import statements under `node` that can run in a browser, each with its setting."""
    children = list(ast.iter_child_nodes(node))
    protected: list[ast.stmt] = []
    match node:
        case ast.expr():
            return
        case ast.Import() | ast.ImportFrom():
            yield node, in_function, guarded
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            in_function, guarded = True, False
        case ast.If() if _never_true_in_browser(node.test):
            children = list(node.orelse)
        case ast.Try() if any(_covers_import_error(handler.type) for handler in node.handlers):
            protected = node.body + node.orelse
        case ast.With() if any(_suppresses_import_error(item.context_expr) for item in node.items):
            protected = node.body
    for child in children:
        yield from _statements(child, in_function, guarded or child in protected)


def _never_true_in_browser(test: ast.expr) -> bool:
    text = ast.unparse(test)
    return text.rpartition(".")[2] == "TYPE_CHECKING" or text == "__name__ == '__main__'"


def _covers_import_error(caught: ast.expr | None) -> bool:
    return caught is None or any(
        isinstance(node, ast.Name) and node.id in _CATCHES_IMPORT_ERROR for node in ast.walk(caught)
    )


def _suppresses_import_error(manager: ast.expr) -> bool:
    return "suppress(" in ast.unparse(manager) and _covers_import_error(manager)


def _named_modules(node: ast.Import | ast.ImportFrom, file: str) -> tuple[list[str], list[str]]:
    """The names that must be modules, and those that may be: `b` in `from a import b`."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names], []
    package = file.rpartition("/")[0].replace("/", ".")
    try:
        module = resolve_name("." * node.level + (node.module or ""), package)
    except ImportError as error:
        raise MissingImport(str(error), file, node.lineno) from None
    return [module], [f"{module}.{alias.name}" for alias in node.names]


def _why_missing(module: str, available: Set[str]) -> str:
    package = module.partition(".")[0]
    if package in available:
        return f"cannot import '{module}' in the browser: '{package}' has no such module there"
    if package in sys.stdlib_module_names:
        return f"cannot import '{module}' in the browser, whose standard library leaves it out"
    return (
        f"cannot import '{module}' in the browser, which has NumPy, most of the standard library "
        f"and the site's packages. To ship '{package}', add it to the site's packages. "
        "Or use it only in functions marked @baked, which run in the build."
    )
