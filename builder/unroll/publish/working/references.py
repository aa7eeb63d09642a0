"""The names in a piece of code that lead somewhere: to a value, a helper or a package."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from unroll.publish.working.modules import Function, Modules, names_bound

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
VALUE = "@"
"""An input's or a value's address is this, and then its name."""


def is_value(address: str | None) -> bool:
    return bool(address and address.startswith(VALUE) and ":" not in address)


class Meaning(NamedTuple):
    address: str | None = None
    kind: str | None = None
    """The address of its class, if an annotation gives it."""


Scope = Mapping[str, Meaning]


class Reference(NamedTuple):
    node: ast.Name | ast.Attribute | ast.arg
    address: str
    is_annotation: bool = False


class References:
    """`file` supplies the globals. An expression of the prose has none."""

    def __init__(self, modules: Modules, file: str | None) -> None:
        self._modules, self._file = modules, file

    def within(self, node: ast.AST, scope: Scope, given: Scope | None = None) -> list[Reference]:
        """`given` says what the parameters are, if the node is a function."""
        if isinstance(node, Function | ast.Lambda):
            return list(self._in_function(node, scope, given or {}))
        if isinstance(node, _COMPREHENSIONS):
            scope = _hiding(scope, (each.target for each in node.generators))
        found = [each for child in ast.iter_child_nodes(node) for each in self.within(child, scope)]
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            address = self._meaning(node, scope).address
            found += [Reference(node, address)] if address else []
        return found

    def kind_in(self, annotation: ast.expr | None) -> str | None:
        if isinstance(annotation, ast.BinOp):  # As in `Trace | None`.
            return self.kind_in(annotation.left)
        return self._meaning(annotation, {}).address if annotation else None

    def _in_function(
        self, node: Function | ast.Lambda, outer: Scope, given: Scope
    ) -> Iterator[Reference]:
        body = [node.body] if isinstance(node, ast.Lambda) else node.body
        scope, spec = _hiding(outer, body), node.args
        parameters = [*spec.posonlyargs, *spec.args, spec.vararg, *spec.kwonlyargs, spec.kwarg]
        annotations = [getattr(node, "returns", None)]
        for each in filter(None, parameters):
            address, kind = given.get(each.arg, Meaning())
            scope[each.arg] = Meaning(address, self.kind_in(each.annotation) or kind)
            annotations.append(each.annotation)
            if address:
                yield Reference(each, address)
        for default in filter(None, [*spec.defaults, *spec.kw_defaults]):
            yield from self.within(default, outer)
        for statement in body:
            yield from self.within(statement, scope)
        for annotation in filter(None, annotations):
            yield from (r._replace(is_annotation=True) for r in self.within(annotation, outer))

    def _meaning(self, node: ast.expr, scope: Scope) -> Meaning:
        if isinstance(node, ast.Name):
            if node.id in scope or not self._file:
                return scope.get(node.id, Meaning())
            return Meaning(self._modules.find(self._file, node.id))
        if isinstance(node, ast.Attribute):
            owner = self._meaning(node.value, scope)
            if found := owner.kind or (None if is_value(owner.address) else owner.address):
                return Meaning(self._modules.member(found, node.attr))
        return Meaning()


def _hiding(scope: Scope, nodes: Iterable[ast.AST]) -> dict[str, Meaning]:
    return {**scope, **{name: Meaning() for node in nodes for name in names_bound(node)}}
