"""An entry for each expression, value and helper that can be opened: its code, and what it uses."""

import ast
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple, Self, TypedDict

from unroll.live.baking.declared import Baked
from unroll.live.definitions import Definition, Figure, File, Job, Timing
from unroll.live.inputs import Input
from unroll.live.plan import Cell
from unroll.publish.used_python import PublishedPython
from unroll.publish.working.listings import listing
from unroll.publish.working.modules import Function, Modules, in_package, is_abstract, module_of
from unroll.publish.working.packages import description, package_sources
from unroll.publish.working.references import VALUE, Meaning, Reference, References, is_value
from unroll.source.python.dependencies import STEP

_KINDS = {
    Input: "input",
    Baked: "baked",
    File: "file",
    Job: "job",
    Timing: "timing",
    Figure: "figure",
}
_MOST_FROM_PACKAGES = 400  # One function of a large package may lead to thousands.


class Entry(TypedDict, total=False):
    name: str
    kind: str
    about: str
    """What a package says of its function."""
    baked: bool
    """Whether it was worked out in the build, and so has no code here."""
    place: str
    code: str
    needs: list[str]
    """The addresses of the inputs and values that it rests on."""
    uses: list[str]
    """The addresses of its helpers."""
    reads: dict[str, list[str]]
    """The attributes that it reads from each of its needs."""


class Written(NamedTuple):
    """All of a cell that its working depends on."""

    kind: str
    expression: str
    needs: tuple[str, ...]
    variables: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, cell: Cell) -> Self:
        variables = tuple(cell["variables"].items())
        return cls(cell["kind"], cell["expressions"][0], tuple(cell["needs"]), variables)


class Entries:
    def __init__(self, python: PublishedPython, packages: Sequence[str]) -> None:
        self._definitions, self._packages = python.definitions, packages
        self._modules = Modules(python.files, package_sources(packages))
        self.for_cell, self._at = cache(self._for_cell), cache(self._for_address)

    def _for_cell(self, cell: Written) -> Entry | None:
        if cell.kind == "branch":
            return None
        if cell.kind == "figure":
            return self._at(VALUE + cell.needs[0], False)
        scope = {name: self._value(name) for name in cell.needs}
        for name, file in cell.variables:
            scope[name] = Meaning(self._modules.find(file, name))
        lines = ["(", *cell.expression.strip().split("\n"), ")"]
        tree = ast.parse("\n".join(lines), mode="eval")
        found = self._openable(References(self._modules, None).within(tree, scope))
        entry: Entry = {"kind": "number", "code": listing(lines, 2, len(lines) - 1, found)}
        return entry | _links(cell.needs, found, [tree])

    def named_by(self, cells: Iterable[Entry]) -> dict[str, Entry]:
        """All that these lead to, by address."""
        entries: dict[str, Entry] = {}
        waiting, from_packages = list(cells), 0
        for entry in waiting:
            for address in (*entry.get("needs", ()), *entry.get("uses", ())):
                if address not in entries:
                    from_packages += in_package(address)
                    is_too_far = in_package(address) and from_packages > _MOST_FROM_PACKAGES
                    entries[address] = self._at(address, is_too_far)
                    waiting.append(entries[address])
        return entries

    def _for_address(self, address: str, is_too_far: bool) -> Entry:
        if is_value(address):
            return self._for_value(address.removeprefix(VALUE))
        file, _, name = address.rpartition(":")
        if not file or is_too_far:
            dotted = f"{module_of(file)}.{name}" if file else name
            about = description(dotted, self._packages) or ""
            package, _, name = dotted.partition(".")
            return {"name": name, "kind": "package", "place": package, "about": about}
        statements = self._modules.statements(address)
        owner = f"{file}:{name.partition('.')[0]}"
        is_code = isinstance(statements[-1], Function | ast.ClassDef)
        entry: Entry = {"name": name, "kind": "helper" if is_code else "constant"}
        entry |= self._code(file, statements, {"self": Meaning(kind=owner)})
        if in_package(file):
            methods = self._unknown_methods(file, statements)
            possible = [each for one in methods for each in self._modules.implementations(one)]
            uses = list(dict.fromkeys([*entry["uses"], *possible]))
            # Without its comments, its lines have other numbers.
            entry |= {"kind": "helper", "place": file[1:], "uses": uses}
        return entry

    def _unknown_methods(self, file: str, statements: list[ast.stmt]) -> list[str]:
        """Those that it calls on objects of no known class, and itself if it is abstract."""
        last = statements[-1]
        if isinstance(last, Function) and is_abstract(last):
            return [last.name]
        known = {each.node for each in References(self._modules, file).within(last, {})}
        called = (node.func for node in ast.walk(last) if isinstance(node, ast.Call))
        return [
            each.attr for each in called if isinstance(each, ast.Attribute) and each not in known
        ]

    def _for_value(self, name: str) -> Entry:
        if name == STEP:
            return {"name": name, "kind": "step"}
        definition = self._definitions[name]
        kind = next((word for each, word in _KINDS.items() if isinstance(definition, each)), None)
        entry: Entry = {"name": name, "kind": kind or "value"}
        needs = definition.all_needs
        if kind == "baked" or (isinstance(definition, Figure) and definition.baked):
            entry["baked"] = True
            return entry | _links(needs, [], [])
        given = {need: self._value(need) for need in needs}
        # A figure's description is not part of its working. A job's number of steps is.
        decorated = isinstance(definition, Job)
        return entry | self._code(definition.home, self._made(definition), given, needs, decorated)

    def _code(
        self,
        file: str,
        statements: list[ast.stmt],
        given: dict[str, Meaning],
        needs: Sequence[str] = (),
        decorated: bool = True,
    ) -> Entry:
        lines, references = self._modules[file].lines, References(self._modules, file)
        found = self._openable(r for each in statements for r in references.within(each, {}, given))
        spans = [_span(lines, each, decorated) for each in statements]
        entry = _links(needs, found, statements)
        if spans:  # A name may be made by a computation, which no statement shows.
            entry["code"] = "".join(listing(lines, first, last, found) for first, last in spans)
            entry["place"] = f"{file}:{spans[0][0]}"
        return entry

    def _made(self, definition: Definition) -> list[ast.stmt]:
        return self._modules.statements(f"{definition.home}:{definition.name}")

    def _value(self, name: str) -> Meaning:
        definition = self._definitions.get(name)
        for made in self._made(definition) if definition else []:
            if definition and isinstance(made, Function):
                kind = References(self._modules, definition.home).kind_in(made.returns)
                return Meaning(VALUE + name, kind)
        return Meaning(VALUE + name)

    def _openable(self, references: Iterable[Reference]) -> list[Reference]:
        def can_open(reference: Reference) -> bool:
            file, _, name = reference.address.rpartition(":")
            if in_package(file) and reference.is_annotation:
                return False
            if file:  # An input that is only mentioned, as by `reset_by`, is not a constant.
                definition = self._definitions.get(name)
                made = self._modules.statements(reference.address)
                is_alias = reference.is_annotation and not any(
                    isinstance(each, ast.ClassDef) for each in made
                )
                return bool(made) and not is_alias and not (definition and definition.home == file)
            if is_value(name):
                return True
            return not reference.is_annotation and description(name, self._packages) is not None

        return list(filter(can_open, references))


def _span(lines: Sequence[str], statement: ast.stmt, decorated: bool) -> tuple[int, int]:
    """With the comment above it, unless its decorators are left out."""
    first, decorators = statement.lineno, getattr(statement, "decorator_list", [])
    if decorated and decorators:
        first = decorators[0].lineno
    while first > 1 and lines[first - 2].lstrip().startswith("#"):
        first -= 1
    return first, statement.end_lineno or first


def _links(needs: Sequence[str], found: Sequence[Reference], trees: Sequence[ast.AST]) -> Entry:
    reads: dict[str, list[str]] = {}
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Attribute(value=ast.Name(id=name), attr=attribute) if name in needs:
                reads.setdefault(VALUE + name, []).append(attribute)
    helpers = (each.address for each in found if not is_value(each.address))
    return {
        "needs": [VALUE + name for name in needs],
        "uses": list(dict.fromkeys(helpers)),
        "reads": reads,
    }
