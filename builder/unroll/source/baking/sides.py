"""Which of a site's statements a baked function needs, and which the page needs."""

import ast
import builtins
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache

import unroll.live as live
from unroll.live.definitions import Definition
from unroll.live.modules import PACKAGE
from unroll.live.walking import reached
from unroll.source.baking.statements import Chain, Function, Statement, statements_of

_HARMLESS = {"numpy", "unroll", *sys.stdlib_module_names}
_SETTINGS = ("seed", "set", "use", "filterwarnings", "simplefilter", "register", "update", "rc")
_ANY_NAME = {("globals",), ("eval",), ("exec",)}

Variable = tuple[str, str]
"""A file, and a name in it. The empty name stands for all of them."""


class Sides:
    def __init__(self, sources: Mapping[str, bytes]) -> None:
        self.statements = {file: statements_of(file, source) for file, source in sources.items()}
        self._files = {_module_of(file): file for file in sources}
        self._binders: dict[Variable, list[Statement]] = defaultdict(list)
        for each in self.all:
            for name in each.binds:
                self._binders[each.file, name].append(each)
        self._needs = cache(self._find_needs)
        self.makers = {each for each in self.all if self._makes_a_definition(each)}
        """Those that make an input, a value or a figure."""
        self._alterers: dict[bool, dict[Variable, list[Statement]]] = {}
        for is_baked in (False, True):
            self._alterers[is_baked] = defaultdict(list)
            for each in self.all:
                for variable in self._altered_by(each, is_baked):
                    self._alterers[is_baked][variable].append(each)

    @property
    def all(self) -> Iterator[Statement]:
        return (each for statements in self.statements.values() for each in statements)

    def binding(self, file: str, name: str) -> list[Statement]:
        """What gives a name its last meaning in the page's copy of a file."""
        return list(self._meaning(file, (name,), False, len(self.statements[file])))

    def baked(self, roots: Iterable[Statement]) -> set[Statement]:
        """All that must run in the build for these to work. When in doubt, a statement runs."""
        found = self._closure(roots, True)
        while extra := {each for s in self._files_of(found) for each in self._setup_of(s)} - found:
            found |= self._closure(extra, True)
        return found

    def live(self, roots: Iterable[Statement]) -> set[Statement]:
        """All that must ship for these to work. When in doubt, a statement stays at home."""
        return self._closure(roots, False)

    def resting_on(self, wanted: Collection[Statement]) -> set[Statement]:
        """Those that need one of these directly."""
        return {each for each in self.all if not self._needs(each, False).isdisjoint(wanted)}

    def is_met(self, user: Statement, chains: Iterable[Chain], kept: Collection[Statement]) -> bool:
        """Whether these names still mean something if only `kept` run."""
        needed = [each for chain in chains for each in self._meaning(user.file, chain, False)]
        return all(each in kept for each in needed)

    def imported_by(self, statement: Statement) -> set[str]:
        """The full names of the imported things that it calls as the module is imported."""
        called = (self._dotted(statement.file, chain) for chain in statement.calls)
        return {name for name in called if name}

    def _closure(self, roots: Iterable[Statement], is_baked: bool) -> set[Statement]:
        def leads_to(statement: Statement) -> Iterator[Statement]:
            yield from self._needs(statement, is_baked)
            for name in statement.binds:
                yield from self._alterers[is_baked].get((statement.file, name), ())

        return reached(roots, leads_to)

    def _find_needs(self, statement: Statement, is_baked: bool) -> set[Statement]:
        file, found = statement.file, set[Statement]()
        for chain in statement.reads:
            found.update(self._meaning(file, chain, is_baked, statement.number))
        for chain in statement.reads_later:
            found.update(self._meaning(file, chain, is_baked))
        for chain in (chain for _, chains in statement.annotations for chain in chains):
            named = list(self._meaning(file, chain, is_baked))
            if is_baked or all(map(_is_harmless_import, named)):
                found.update(named)
        for dotted in statement.imports_later:
            found.update(self._imported(dotted.split("."), is_baked))
        for dotted in statement.imports.values():
            if dotted not in self._files and not dotted.endswith("*"):
                found.update(self._imported(dotted.split("."), is_baked, whole=False))
        if is_baked and _ANY_NAME & (statement.reads | statement.reads_later):
            found.update(self._whole(file, is_baked))
        future = (each for each in self.statements[file][:8] if _is_from_future(each))
        return found.union(future)

    def _meaning(
        self, file: str, chain: Chain, is_baked: bool, before: int | None = None, depth: int = 0
    ) -> Iterator[Statement]:
        """The statements that may have made a name, as of the statement `before` or at any time."""
        other = "stub" if is_baked else "recipe"
        binders = [each for each in self._binders.get((file, chain[0]), ()) if each.role != other]
        if before is not None and (earlier := [each for each in binders if each.number < before]):
            # `import a.b` and `import a.c` both make `a`, and each adds to it.
            fresh = (s for s in earlier if s.replaces and not isinstance(s.node, ast.Import))
            last = max((each.number for each in fresh), default=0)
            binders = [each for each in earlier if each.number >= last]
        if depth > len(self.statements):  # Modules may import one another.
            return
        for each in binders:
            if not _leads_elsewhere(each, chain):
                yield each
                if dotted := each.imports.get(chain[0]):
                    yield from self._imported([*dotted.split("."), *chain[1:]], is_baked, depth)
        for star in [] if binders else self._binders.get((file, "*"), ()):
            module = star.imports["*"].removesuffix(".*")
            if module in self._files:
                found = [*self._meaning(self._files[module], chain, is_baked, None, depth + 1)]
                yield from found and [star, *found]
            elif module == "unroll":
                yield from [star] * (chain[0] in live.__all__)
            elif is_baked or not hasattr(builtins, chain[0]):
                yield star

    def _imported(
        self, parts: list[str], is_baked: bool, depth: int = 0, *, whole: bool = True
    ) -> Iterator[Statement]:
        if variable := self._variable(parts):
            file, rest = variable
            if rest and rest != ("*",):
                chain = rest if whole else rest[:1]
                meant = self._meaning(file, chain, is_baked, len(self.statements[file]), depth + 1)
                yield from meant
            elif whole:
                yield from self._whole(file, is_baked)

    def _variable(self, parts: list[str]) -> tuple[str, Chain] | None:
        """The site's module that a full name leads into, and what is left of the name."""
        for length in range(len(parts), 0, -1):
            if file := self._files.get(".".join(parts[:length])):
                return file, tuple(parts[length:])
        return None

    def _whole(self, file: str, is_baked: bool) -> Iterator[Statement]:
        other = "stub" if is_baked else "recipe"
        return (each for each in self.statements[file] if each.binds and each.role != other)

    def _dotted(self, file: str, chain: Chain, depth: int = 0) -> str:
        """The full name of what a chain stands for, if that is not the site's own."""
        binders = self._binders.get((file, chain[0]), [])
        for each in binders or self._binders.get((file, "*"), []):
            if dotted := each.imports.get(chain[0]) or each.imports.get("*"):
                parts = [*dotted.replace("*", chain[0]).split("."), *chain[1:]]
                if not (own := self._variable(parts)):
                    if binders or chain[0] in live.__all__:
                        return ".".join(parts)
                elif own[1] and depth <= len(self.statements):
                    return self._dotted(*own, depth + 1)
        return ""

    def _functions_run_by(self, statement: Statement) -> set[Statement]:
        """The site's own functions and classes that may be called while it runs."""
        found, waiting = set[Statement](), [(statement.file, chain) for chain in statement.calls]
        for file, chain in waiting:
            for each in set(self._meaning(file, chain, False)) - found:
                if isinstance(each.node, Function | ast.ClassDef):
                    found.add(each)
                    waiting += [(each.file, read) for read in each.reads | each.reads_later]
        return found

    def _makes_a_definition(self, statement: Statement) -> bool:
        called = self.imported_by(statement)
        for each in self._functions_run_by(statement):
            called |= {self._dotted(each.file, chain) for chain in each.reads | each.reads_later}
        return statement.role != "recipe" and any(map(_is_a_maker, called))

    def _altered_by(self, statement: Statement, is_baked: bool) -> Iterator[Variable]:
        if statement.role or (is_baked and statement in self.makers):
            return
        chains = [(statement.file, chain) for chain in statement.alters]
        for function in self._functions_run_by(statement):
            chains += [(function.file, chain) for chain in function.alters_later]
        # Any method may change its owner, as a random generator's do.
        owners = [(statement.file, chain) for chain in statement.calls if chain[1:]]
        for file, chain in chains + owners * is_baked:
            meant = list(self._meaning(file, chain, is_baked))
            for each in meant:
                is_code = isinstance(each.node, Function | ast.ClassDef) and not chain[1:]
                if not each.imports and not is_code:
                    yield from ((each.file, name) for name in each.binds)
            if meant and all(each.imports for each in meant):
                is_setting = chain not in statement.calls or chain[-1].startswith(_SETTINGS)
                if not is_baked and is_setting and chain[1:]:
                    yield file, chain[0]
            elif not meant and not hasattr(builtins, chain[0]):  # Made by way of `global`.
                self._binders[file, chain[0]].append(statement)
                statement.binds.add(chain[0]) if file == statement.file else None

    def _files_of(self, statements: Iterable[Statement]) -> set[str]:
        return {each.file for each in statements}

    def _setup_of(self, file: str) -> Iterator[Statement]:
        """Its checks, and whatever sets a library up, such as `plt.style.use(...)`."""
        statements = self.statements[file]
        read = {
            chain[0]
            for each in statements
            for chains in (each.reads, each.reads_later, *(pair[1] for pair in each.annotations))
            for chain in chains
        }
        for each in statements:
            if each in self.makers:
                continue
            if isinstance(each.node, ast.Import):
                if not each.binds & read and not _is_harmless_import(each):
                    yield each
                    for alias in each.node.names:
                        yield from self._imported(alias.name.split("."), True)
            elif isinstance(each.node, ast.Assert) or self._alters_a_library(each):
                yield each

    def _alters_a_library(self, statement: Statement) -> bool:
        chains = [(statement.file, chain) for chain in statement.alters]
        for function in [] if statement.binds else self._functions_run_by(statement):
            chains += [(function.file, chain) for chain in function.alters_later]
        return any(self._dotted(file, chain) for file, chain in chains)


def _module_of(file: str) -> str:
    return f"{PACKAGE}/{file}".removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _leads_elsewhere(statement: Statement, chain: Chain) -> bool:
    """`import content.a` is no part of the meaning of `content.b.x`."""
    node = statement.node
    if not isinstance(node, ast.Import) or node.names[0].asname or chain[0] != PACKAGE:
        return False
    return any(a != b for a, b in zip(node.names[0].name.split("."), chain, strict=False))


def _is_harmless_import(statement: Statement) -> bool:
    is_import = isinstance(statement.node, ast.Import | ast.ImportFrom)
    return is_import and all(n.partition(".")[0] in _HARMLESS for n in statement.imports.values())


def _is_from_future(statement: Statement) -> bool:
    return isinstance(statement.node, ast.ImportFrom) and statement.node.module == "__future__"


def _is_a_maker(dotted: str) -> bool:
    package, *path = dotted.split(".")
    if package != "unroll" or not path or "marks" in path:
        return False
    found = getattr(live, path[-1], None)
    if isinstance(found, type):
        return issubclass(found, Definition)
    return callable(found) or path[-1] in ("Input", "Value", "Definition")
